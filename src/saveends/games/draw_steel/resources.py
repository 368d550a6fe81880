"""What is spent and counted: Malice, hero tokens, Recoveries, villain and extra actions."""

from collections.abc import Sequence
from typing import Annotated, Any

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import about, read_whole
from saveends.engine.commands import ActionCommand, Command, Who, Whom
from saveends.engine.commands.conditions import save_now
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers, unless_granted, unless_spending
from saveends.engine.play import actions, effects, health, saving_throws
from saveends.engine.play.durations import refer_to
from saveends.engine.play.triggers import fire, mark
from saveends.engine.state.events import CounterChanged
from saveends.engine.state.messages import Message, message
from saveends.engine.state.situation import PLAIN, Situation
from saveends.games.common.resting import health_lost
from saveends.games.draw_steel.malice import is_monster
from saveends.games.draw_steel.sheet import Creature, Fight

CRITICAL_HIT = message("draw-steel.critical-hit")


def gain_malice(fight: Fight) -> None:
    """The Director's Malice as a round starts; in the first, the heroes' Victories too."""
    scene = fight.scene
    heroes = fight.where(lambda it: it.kind == "pc" and not it.dead)
    victories = sum(it.victories for it in heroes) // (len(heroes) or 1) if scene.round == 1 else 0
    cause = message(
        "draw-steel.round-malice", heroes=len(heroes), round=scene.round, victories=victories
    )
    change_malice(fight, len(heroes) + scene.round + victories, cause)


def change_malice(fight: Fight, change: int, cause: Message) -> None:
    """Give the Director Malice, or take some."""
    fight.scene.malice += change
    fight.tell(CounterChanged(None, "Malice", change, fight.scene.malice, cause))


def lose_recoveries(fight: Fight, creature: Creature, count: int, cause: Message) -> None:
    """Take Recoveries off a sheet that has them."""
    left = max(0, (creature.recoveries or 0) - count)
    change, creature.recoveries = left - (creature.recoveries or 0), left
    fight.tell(CounterChanged(creature.name, "recoveries", change, left, cause))


def currency(user: Creature) -> str:
    """What a creature's abilities are paid for in. Malice is only for the Director's."""
    return "Malice" if is_monster(user) else user.resource or "heroic resource"


def pay_malice(fight: Fight, user: Creature, cost: int, facts: frozenset[str]) -> None:
    """Pay for a monster's ability. Outside a fight there is no budget to run out of."""
    scene = fight.scene
    if cost > scene.malice and scene.round:
        fight.refuse(message("draw-steel.too-little-malice", user, cost=cost, malice=scene.malice))
    if spent := min(cost, scene.malice):
        change_malice(fight, -spent, message("draw-steel.malice-spent"))
    if "malice-spent" in fight.subjects[user.name]:
        fire(fight, user, "malice-spent", Situation(facts, user.name))


def use_villain_action(fight: Fight, user: Creature, name: str) -> None:
    """Each is used once a fight, and only one in a round."""
    scene = fight.scene
    if scene.round and not mark(user, f"villain/{name}", 0):
        fight.refuse(message("draw-steel.villain-used", user, name=name))
    if scene.round and scene.villain_round == scene.round:
        fight.refuse(message("draw-steel.villain-this-round", user))
    scene.villain_round = scene.round


def grant_main_action(fight: Fight, creatures: Sequence[Creature], cause: Message) -> None:
    """An extra main action, to be taken at once."""
    if fight.scene.round:
        for creature in creatures:
            fight.scene.extra[creature.name] = fight.scene.extra.get(creature.name, 0) + 1
    fight.note(message("draw-steel.extra-main", creatures[0], *creatures, cause=cause))


def bring_tokens(party: Fight, newcomers: Sequence[Creature]) -> None:
    """A hero token for each hero with a sheet, so a table of names alone is asked about none."""
    if count := sum(it.kind == "pc" and bool(it.resource or it.max_recoveries) for it in newcomers):
        party.scene.tokens += count
        cause = message("draw-steel.tokens-brought")
        party.tell(CounterChanged(None, "Hero tokens", count, party.scene.tokens, cause))


def offer_hero_token(fight: Fight, hero: Creature) -> bool:
    """Whether a hero spends a token to turn a failed save into a success, once a turn."""
    turn = fight.scene.turns if fight.scene.round else -1
    if hero.kind != "pc" or not fight.scene.tokens or hero.marks.get("hero-token") == turn:
        return False
    prompt = message("draw-steel.ask-token", hero, tokens=fight.scene.tokens)
    if not fight.confirms("hero-token", prompt):
        return False
    fight.scene.tokens -= 1
    if fight.scene.round:
        hero.marks["hero-token"] = turn
    cause = message("draw-steel.token-spent", hero)
    fight.tell(CounterChanged(None, "Hero tokens", -1, fight.scene.tokens, cause))
    return True


def offer_end_effect(fight: Fight, creature: Creature) -> None:
    """Let a leader or solo pay Stamina to end what a save would."""
    if creature.end_effect is None:
        return
    for picked in range(creature.end_effects):
        open_to = {
            str(refer_to(fight, creature, it)): it for it in saving_throws.save_ends(creature)
        }
        if not open_to:
            return
        prompt = message("draw-steel.ask-end-effect", creature, cost=creature.end_effect)
        key = f"end-effect-{picked + 1}" if picked else "end-effect"
        answer = fight.choose(
            key, message("draw-steel.ask-another", creature) if picked else prompt, ("no", *open_to)
        )
        if answer == "no":
            return
        effects.end(fight, creature, open_to[answer], message("draw-steel.end-effect"))
        if not picked:
            pay_for_end_effect(fight, creature)


def pay_for_end_effect(fight: Fight, creature: Creature) -> None:
    """End Effect is damage that nothing reduces, though temporary Stamina takes it first."""
    why = message("draw-steel.end-effect-damage")
    health.hurt(
        fight, creature, health.Harm(creature.end_effect or 0, None, PLAIN, [why], fixed=True)
    )


def spend_recovery(fight: Fight, creature: Creature, healed: Creature | None = None) -> None:
    """Regain its recovery value or, if another is `healed`, give that one as much."""
    healed = healed or creature
    if creature.max_health is None:
        health.ask_maximum(fight, creature)
    if creature.max_health is None:
        raise InvalidCommand(
            f"A Recovery is a third of {creature.name}'s Stamina: enter that first."
        )
    fight.permit(healed, "heal", PLAIN, message("draw-steel.cannot-regain", healed))
    if creature.recoveries is None:
        fight.assume(message("draw-steel.has-a-recovery", creature))
    else:
        if not creature.recoveries:
            fight.refuse(message("draw-steel.no-recoveries", creature))
        lose_recoveries(fight, creature, 1, message("draw-steel.recovery-spent", creature))
    fight.game.health.heal(fight, healed, creature.recovery_value)


class Malice(Command, frozen=True, kw_only=True):
    """Show or set the Director's Malice. Change it with +N or -N."""

    args = ("amount",)
    amount: Annotated[str | int, about("N, +N or -N")] = "+0"

    def changed(self, fight: Fight, old: int, what: str) -> int:
        """The new amount."""
        text = str(self.amount)
        new = read_whole(what, text) + (old if text.startswith(("+", "-", "−")) else 0)
        if new < 0:
            fight.refuse(message("counter.below-zero", counter=what, value=old))
        new = max(0, new)
        fight.tell(CounterChanged(None, what, new - old, new, message("counter.set")))
        return new

    def run(self, fight: Fight) -> None:
        had = fight.scene.malice
        fight.scene.malice = self.changed(fight, had, "Malice")
        # Taking some off is spending it, on something that the engine was not told of.
        if fight.scene.malice < had and str(self.amount).startswith(("-", "−")):
            for monster in fight.where(is_monster)[:1]:
                fire(fight, monster, "malice-spent")


class Tokens(Malice, frozen=True, kw_only=True):
    """Show or set the hero tokens. Change them with +N or -N."""

    for_players = ForPlayers("amount", obstacle=unless_spending)

    def run(self, fight: Fight) -> None:
        fight.scene.tokens = self.changed(fight, fight.scene.tokens, "Hero tokens")


class CatchBreath(ActionCommand, frozen=True, kw_only=True):
    """Spend a Recovery, as a maneuver."""

    for_players = ForPlayers()

    def run(self, fight: Fight) -> None:
        who, facts = fight.find(self.who), frozenset({"catch-breath"})
        with actions.take(
            fight, who, "maneuver", message("draw-steel.catches-breath"), facts, by=self.by
        ):
            spend_recovery(fight, who)


def _unless_at_rest(command: Command, fight: Fight, hero: Any) -> Message | None:
    return unless_granted(command, fight, hero) if fight.scene.round else None


class Recovery(Command, frozen=True, kw_only=True):
    """Spend a Recovery that some ability allows, at no cost in actions."""

    args = ("who",)
    for_players = ForPlayers(obstacle=_unless_at_rest)
    who: Whom

    def run(self, fight: Fight) -> None:
        for creature in living(fight, self.who):
            spend_recovery(fight, creature)


class Tend(ActionCommand, frozen=True, kw_only=True):
    """The Heal main action: an adjacent creature spends a Recovery or, given a condition, saves."""

    args = ("who", "target", "condition")
    aliases = ("first-aid",)
    for_players = ForPlayers("condition", allies=("target",))
    target: Who
    condition: Annotated[str | None, about("what it saves against", names="condition")] = None

    def run(self, fight: Fight) -> None:
        who, target = fight.find(self.who), living(fight, (self.target,))[0]
        with actions.take(
            fight, who, "main", message("draw-steel.tends"), targets=(target.name,), by=self.by
        ):
            if self.condition:
                save_now(fight, target, self.condition)
            else:
                spend_recovery(fight, target)


class Respite(Command, frozen=True, kw_only=True):
    """Rest between fights: the heroes regain all Stamina and Recoveries, and cash in Victories."""

    def run(self, fight: Fight) -> None:
        if fight.scene.round:
            fight.refuse(message("draw-steel.respite-in-fight"))
        fight.note(message("draw-steel.respite"))
        for hero in fight.where(lambda it: it.is_of_the_party and not it.dead):
            hero.recoveries, hero.victories = hero.max_recoveries, 0
            health.heal(fight, hero, health_lost(hero))
