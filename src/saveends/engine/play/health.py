"""Damage, healing and death."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, nearest, unknown
from saveends.basics.names import fold, matches, require_name, stem_of
from saveends.engine.play import durations, effects, lapsing, links
from saveends.engine.play.conditions import derive, refresh
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import answers_to, fire, react, waits_for_the_table
from saveends.engine.state import Creature
from saveends.engine.state.events import Died, Healed, Health, Hurt, Revived, TempGained
from saveends.engine.state.messages import AppliedRule, Reason, because, message
from saveends.engine.state.situation import PLAIN, Situation, addition, modified
from saveends.rules.language import Forbid, Modify

_REGAINED = Situation(frozenset({"regained"}))


class Harm(Struct):
    """Damage on its way to a creature, gathering a reason for each change to it."""

    amount: int
    type: str | None = None
    at: Situation = PLAIN
    reasons: list[Reason] = field(default_factory=list)
    loss: bool = False
    """A loss is not damage: nothing reduces it, and nothing that answers damage answers it."""
    fixed: bool = False
    """It is damage, but nothing changes its amount."""
    met: dict[str, int] = field(default_factory=dict)
    """How much of each defense the blow has used up. Its parts of different types share this."""

    def __post_init__(self) -> None:
        self.at = replace(self.at, facts=_typed(self.at.facts, self.type))


@lru_cache(maxsize=4096)
def _typed(facts: frozenset[str], kind: str | None) -> frozenset[str]:
    return facts | {f"type:{kind or 'none'}"}


def hurt(fight: AnyFight, creature: Creature, harm: Harm) -> None:
    """Deal damage: the game's reductions, then temporary health, then health."""
    if fight.table.asks:
        fight.game.health.ask_limit(fight, creature)
    if not (harm.loss or harm.fixed):
        fight.game.health.mitigate(fight, creature, harm)
    land(fight, (creature,), harm)


def ask_maximum(fight: AnyFight, creature: Creature) -> None:
    """Ask for the health of a creature that has none entered. Its squad gets the same answer."""
    if creature.health is not None or not fight.table.asks:
        return
    stem, word = stem_of(creature.name), fight.game.health.word
    alike = fight.where(lambda it: stem_of(it.name) == stem)
    usual = next((it.max_health for it in alike if it.max_health), None)
    most = fight.ask_limit(creature, f"max-{word.lower()}", f"maximum {word}", usual)
    squad = [it for it in alike if creature.squad and it.squad == creature.squad and not it.dead]
    for each in squad or [creature]:
        if most and each.health is None:
            each.max_health, each.health, each.tally = most, most - each.tally, 0


def land(fight: AnyFight, hit: Sequence[Creature], harm: Harm) -> None:
    """Deal damage whose amount is settled to one creature, or to several who share their health."""
    creature = hit[0]
    limits.within(harm.amount, limits.NUMBER, "for a number (damage)")
    dealt = harm.amount
    landed = dealt > 0 and not harm.loss
    if landed and creature.temp:
        soaked = min(creature.temp, harm.amount)
        creature.temp -= soaked
        harm.amount -= soaked
        harm.reasons.append(message("temp-absorbs", amount=soaked, pool=fight.game.health.word))
    if harm.reasons:
        effects.use_up(fight, harm.reasons)
    fight.game.health.wound(fight, creature, harm)
    if not landed:
        return
    fight.now.dealt += dealt
    dealer = fight.creature(harm.at.actor)
    for each in hit:
        if "damaged" in fight.subjects[each.name]:
            fire(fight, each, "damaged", replace(harm.at, target=each.name, amount=dealt))
        if dealer and "dealt-damage" in fight.subjects[dealer.name]:
            fire(fight, dealer, "dealt-damage", replace(harm.at, target=each.name, amount=dealt))


def apply_modifiers(fight: AnyFight, creature: Creature, harm: Harm) -> None:
    """Change damage as the rules that are on `damage-taken` say."""
    if reasons := fight.rules(Modify, creature, "damage-taken", harm.at):
        change(harm, reasons)


def change(harm: Harm, reasons: Sequence[AppliedRule[Modify]]) -> None:
    """Apply modifiers. What one adds or takes off counts once for a blow of several types."""
    met, counted = {**harm.met}, []
    for reason in reasons:
        rule = reason.rule
        if whole := rule.add and addition(reason):
            key = f"{reason.condition}/{reason.feature}/{rule.says}"
            left = whole - met.get(key, 0)
            harm.met[key] = whole - left + max(left, -harm.amount)
            if left != whole:
                rule = replace(rule, add=left, times=None)
        counted.append(reason if rule is reason.rule else replace(reason, rule=rule))
    harm.amount = max(0, int(modified(harm.amount, counted)))
    harm.reasons += counted


def wound(fight: AnyFight, creature: Creature, harm: Harm, floor: int | None = None) -> None:
    """Take what is left of the harm off a creature's health, or add it to its tally."""
    if creature.health is None:
        creature.tally += harm.amount
    else:
        creature.health -= harm.amount
        if floor is not None:
            creature.health = max(floor, creature.health)
    now = _health_of(fight, creature)
    fight.tell(Hurt(creature.name, harm.amount, now, harm.type, harm.reasons, harm.loss))
    at = replace(harm.at, facts=harm.at.facts | {"loss"}) if harm.loss else harm.at
    check_death(fight, creature, at)


def _health_of(fight: AnyFight, creature: Creature) -> Health:
    if creature.health is None:
        return Health(creature.tally)
    return Health(creature.health, fight.game.health.word)


def check_death(fight: AnyFight, creature: Creature, at: Situation = PLAIN) -> None:
    """See what a creature's health now means for it. `at` is of the damage that it just took."""
    is_slain, hurt_now = fight.game.health.is_slain, at is not PLAIN
    if not creature.dead and is_slain(creature):
        if bans := fight.rules(Forbid, creature, "die", at):
            creature.health = creature.health and max(0, creature.health)
            if hurt_now:
                fight.note(because(message("does-not-die", creature), bans))
        else:
            if hurt_now:
                fire(fight, creature, "dropping", at)
            if is_slain(creature) and not creature.dead:
                kill(fight, creature, at)
                return
    refresh(fight, creature)


def heal(fight: AnyFight, creature: Creature, amount: int) -> None:
    """Restore health, up to the maximum."""
    if creature.health is None:
        amount = min(amount, creature.tally)
        creature.tally -= amount
    else:
        amount = max(0, min(amount, (creature.max_health or 0) - creature.health))
        creature.health += amount
    fight.tell(Healed(creature.name, amount, _health_of(fight, creature)))
    refresh(fight, creature)
    fire(fight, creature, "healed", replace(_REGAINED, amount=amount) if amount else PLAIN)


def give_temp(fight: AnyFight, creature: Creature, amount: int) -> None:
    """Give temporary health. The larger pool stays."""
    had, creature.temp = creature.temp, max(creature.temp, amount)
    fight.tell(TempGained(creature.name, amount, had, creature.temp, fight.game.health.word))
    if amount:
        fire(fight, creature, "temp-gained")


def heal_if_able(fight: AnyFight, creature: Creature, amount: int) -> None:
    """Heal as part of something larger, which goes on even if the healing is forbidden."""
    if bans := fight.rules(Forbid, creature, "heal"):
        fight.note(because(message("regains-nothing", creature), bans))
    elif not creature.dead:
        fight.game.health.heal(fight, creature, amount)


def kill(fight: AnyFight, creature: Creature, at: Situation = PLAIN) -> None:
    """A creature dies."""
    fight.tell(Died(creature.name))
    at = replace(at, target=creature.name)
    # Its conditions answer while it has them. Its traits may hurt it again, so they wait.
    answers = answers_to(fight, creature, "died", at)
    for reason, seen in answers:
        if not reason.feature:
            react(fight, fight.creatures[reason.bearer], reason, seen)
    last_words = [
        replace(it, effect=None)
        for it in creature.pending
        if "died" in it.rule.subjects and waits_for_the_table(it.rule)
    ]
    for effect in creature.effects:
        if effect.linked:
            for name in effect.conditions:
                creature.marks[links.died_with(name, effect.source)] = 1
    withdraw(fight, creature, message("ended.death", creature))
    creature.pending += last_words
    for reason, seen in answers:
        if reason.feature:
            react(fight, fight.creatures[reason.bearer], reason, seen)
    if killer := fight.creature(at.actor):
        fire(fight, killer, "killed", at)


def withdraw(fight: AnyFight, creature: Creature, why: Reason) -> None:
    """Take a creature out of play, with everything that hangs on it."""
    creature.dead = True
    creature.conditions, creature.waived = derive(fight, creature), ()
    creature.marks[durations.LOST] = fight.scene.round
    for effect in creature.effects:
        effects.end(fight, creature, effect, why)
    creature.pending = []
    creature.temp = 0
    drop(fight, creature, why)
    if fight.scene.zones:
        effects.close_zones(fight)
    fight.game.health.left_or_returned(fight, creature)


def drop(fight: AnyFight, creature: Creature, why: Reason) -> None:
    """End the effects that last until this creature is down."""
    if creature.timers:
        lapsing.lapse_on(fight, creature, ("down",), why)


def revive(fight: AnyFight, creature: Creature) -> None:
    """Bring a dead creature back into the fight."""
    creature.dead = False
    fight.scene.cursor = 0
    fight.tell(Revived(creature.name))
    fight.game.health.left_or_returned(fight, creature)


def read_type(fight: AnyFight, word: str | None) -> str | None:
    """A typed type of damage. One that the game does not have needs `force`."""
    if not word:
        return None
    vocabulary = fight.book.vocabulary
    known, typed = vocabulary.damage_types, fold(require_name(word))
    if len(found := matches(typed, known)) == 1 and (
        typed in known or not vocabulary.other_damage_types
    ):
        return found[0]
    if fight.forced or (vocabulary.other_damage_types and not nearest(typed, known, 0.75)):
        return typed
    raise InvalidCommand(unknown("damage type", word, known))
