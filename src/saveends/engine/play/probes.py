"""The facts that the engine works out, in any game."""

from saveends.basics.forms import as_key, read_choice
from saveends.basics.names import fold
from saveends.engine.play import counters
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.links import died_with
from saveends.engine.play.matching import InPlay
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import message
from saveends.engine.state.records import Creature, Effect
from saveends.engine.state.situation import Situation
from saveends.rules.facts import AMONG_TARGETS
from saveends.rules.vocabulary import Probe, Test


def _by_enemy(fight: AnyFight, bearer: Creature, _: Effect | None, at: Situation) -> bool:
    actor = fight.creature(at.actor)
    return actor is not None and actor.side != bearer.side


def _by_source_ally(fight: AnyFight, _: Creature, effect: Effect | None, at: Situation) -> bool:
    actor, source = fight.creature(at.actor), fight.creature(effect.source if effect else None)
    return bool(actor and source and actor is not source and actor.side == source.side)


TESTS: dict[str, Test] = {
    "pc": lambda fight, bearer, effect, at: bearer.kind == "pc",
    "npc": lambda fight, bearer, effect, at: bearer.kind != "pc",
    "minion": lambda fight, bearer, effect, at: bearer.kind == "minion",
    "own-turn": lambda fight, bearer, effect, at: bearer.name in fight.scene.acting,
    "in-fight": lambda fight, bearer, effect, at: fight.scene.round,
    "linked": lambda fight, bearer, effect, at: effect and effect.linked,
    "has-source": lambda fight, bearer, effect, at: effect and effect.source,
    "by-source": lambda fight, bearer, effect, at: effect and effect.source == (at.actor or ""),
    "against-source": lambda fight, bearer, effect, at: (
        effect and effect.source == (at.target or "")
    ),
    # A creature is the source of its own traits and triggers.
    "targets-source": lambda fight, bearer, effect, at: (
        (effect.source if effect else bearer.name) in at.targets
    ),
    AMONG_TARGETS: lambda fight, bearer, effect, at: bearer.name in (at.target, *at.targets),
    "by-enemy": _by_enemy,
    "by-source-ally": _by_source_ally,
}
TESTS["toward-source"] = TESTS["against-source"]


def _has(creature: Creature, name: str, source: str | None = None) -> bool:
    """Whether it has a condition, or a state or a tag of that name, and if given from whom."""
    named = (it for it in creature.effects if name in it.supplies or fold(it.text or "") == name)
    if source is None:
        return name in creature.conditions or any(named)
    if creature.dead:
        return died_with(name, source) in creature.marks
    return any(effect.source == source for effect in named)


def _is_inside(_: AnyFight, creature: Creature, play: InPlay, name: str) -> bool:
    """Whether it is inside the area of this name that the rule's bearer owns."""
    areas = (it for it in creature.effects if it.inside and it.source == play.rule.bearer)
    return any(as_key(it.origin or "") == name for it in areas)


def _in_first_area(_: AnyFight, creature: Creature, play: InPlay, __: str) -> bool:
    """Whether it was in no other area of the same name before the one that has this rule."""
    own = play.rule.effect
    if not (own and own.inside):
        return True
    alike = (it.id for it in creature.effects if it.inside and it.origin == own.origin)
    return next(alike, own.id) == own.id


def _reached(fight: AnyFight, creature: Creature, _: InPlay, argument: str) -> bool:
    name, _colon, least = argument.rpartition(":")
    return counters.peak(fight, creature, as_key(name)) >= int(least)


def _chooses(fight: AnyFight, creature: Creature, play: InPlay, key: str) -> bool:
    """A choice that the table is asked, and that is otherwise declined."""
    return fight.confirms(key, message("ask.rule", creature, rule=play.rule))


def _allows(fight: AnyFight, creature: Creature, play: InPlay, key: str) -> bool:
    """A choice that is taken unasked, unless the command declines it."""
    if stated := fight.table.stated(key):
        return read_choice(key, stated, ("yes", "no")) == "yes"
    said = message("assumed.allowed", creature, name=play.rule.feature or key)
    fight.assume(said, Flip("choose", "no", key))
    return True


def _had(fight: AnyFight, creature: Creature, _: InPlay, name: str) -> bool:
    """Whether it had a condition or a state before the ability under way was used on it."""
    if (before := fight.now.before.get(creature.name)) is None:
        return _has(creature, name)
    return name in before[0] or any(fold(it.text or "") == name for it in before[1])


def _fresh(fight: AnyFight, creature: Creature, _: InPlay, name: str) -> bool:
    """Whether the action under way has put a condition on it, even one that it had."""
    having = (it for it in creature.effects if name in it.conditions)
    return any((creature.name, it.id) in fight.now.imposed for it in having)


def _has_trait(fight: AnyFight, creature: Creature, _: InPlay, name: str) -> bool:
    """Whether it has a trait of this name, or a kind of one: Silent Phasing is a Phasing trait."""
    names = (as_key(trait.name) for trait in fight.readings.printed_traits(creature))
    return any(f"-{it}".endswith(f"-{name}") for it in names)


def _at_least(_: AnyFight, creature: Creature, __: InPlay, argument: str) -> bool:
    name, _colon, least = argument.rpartition(":")
    return creature.level_in(as_key(name)) >= int(least)


def _sides(fight: AnyFight, creature: Creature, other: str | None) -> str | None:
    """Whether a creature is another `self`, an `ally` or an `enemy`; None if that is a thing."""
    if other is None or not fight.creatures.has(other):
        return None
    if creature.name == other:
        return "self"
    return "ally" if creature.side == fight.creatures.peek(other).side else "enemy"


def _related(relation: str, role: str) -> Probe:
    return lambda fight, it, play, _: _sides(fight, it, getattr(play.rule, role)) == relation


PROBES: dict[str, Probe] = {
    "has": lambda fight, it, play, name: _has(it, name),
    "held": lambda fight, it, play, name: _has(it, name, play.rule.bearer),
    "imposes": lambda fight, it, play, name: fight.where(
        lambda one: one.effects and not one.dead and _has(one, name, it.name)
    ),
    "had": _had,
    "fresh": _fresh,
    "trait": _has_trait,
    "using": lambda fight, it, play, name: as_key(fight.now.ability) == name,
    "has-any": lambda fight, it, play, _: any(
        not fight.book.conditions[n].minor and not fight.book.conditions[n].role
        for n in it.conditions
    ),
    "self": _related("self", "bearer"),
    "ally": _related("ally", "bearer"),
    "enemy": _related("enemy", "bearer"),
    "is-source": _related("self", "source"),
    "source-ally": _related("ally", "source"),
    "source-enemy": _related("enemy", "source"),
    "hurt": lambda fight, it, play, _: it.tally or (it.health or 0) < (it.max_health or 0),
    "spent": lambda fight, it, play, _: it.health is not None and it.health <= 0,
    "just-spent": lambda fight, it, play, _: (
        it.health is not None and it.health <= 0 < it.health + play.at.amount
    ),
    "has-mark": lambda fight, it, play, name: f"mark/{fold(name)}" in it.marks,
    "at-least": _at_least,
    "reached": _reached,
    "inside": _is_inside,
    "first-area": _in_first_area,
    "is-actor": lambda fight, it, play, _: it.name == play.at.actor,
    "dead": lambda fight, it, play, _: it.dead,
    "chooses": _chooses,
    "allows": _allows,
    "went": lambda fight, it, play, _: it.went and it.went == fight.scene.round,
}
