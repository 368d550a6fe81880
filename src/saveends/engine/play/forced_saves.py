"""Saves that a rule or an action forces, against a number of its own."""

from collections.abc import Sequence

from saveends.basics.names import title
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.matching import InPlay
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.progress import ForcedSave
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.language import EVERYONE, Forbid, React
from saveends.rules.vocabulary import Probe, Test

_FEATURE = "feature:"


def force(
    fight: AnyFight, by: str | None, cause: str, victim: Creature, facts: Sequence[str], dc: int
) -> ForcedSave | None:
    """Have a creature save against a feature or a condition, unless a rule spares it all of it."""
    key = (cause or EVERYONE, victim.name)
    fight.now.saves.pop(key, None)
    at = Situation(frozenset({*facts, _FEATURE + cause}), by, victim.name)
    if bans := fight.rules(Forbid, victim, "forced-save", at):
        fight.note(because(message("unaffected", victim), bans))
        return None
    name = "" if cause == EVERYONE else title(cause) if cause in fight.book.conditions else cause
    short = fight.game.dice.forced_save(fight, victim, facts, dc, name)
    fight.now.saves[key] = made = ForcedSave(tuple(facts), dc, short)
    return made


def made_by(fight: AnyFight, creature: Creature, reason: AppliedRule[React]) -> ForcedSave | None:
    """The save that this rule's own feature or condition has just had a creature make."""
    return fight.now.saves.get((reason.feature or reason.condition, creature.name))


def _outcome(least: int | None, most: int | None = None) -> Probe:
    """A fact about how far a creature fell short. With no `least`, the fact's argument is that."""

    def probe(fight: AnyFight, creature: Creature, play: InPlay, argument: str) -> bool:
        made = made_by(fight, creature, play.rule)
        floor = int(argument) if least is None else least
        return made is not None and floor <= made.short and (most is None or made.short <= most)

    return probe


PROBES: dict[str, Probe] = {
    "rolled-save": _outcome(0),
    "saved": _outcome(0, 0),
    "failed": _outcome(1),
    "failed-by": _outcome(None),
    "in-aura": lambda fight, it, play, _: any(
        effect.inside and (effect.origin, effect.source) == (play.rule.feature, play.rule.bearer)
        for effect in it.effects
    ),
}
TESTS: dict[str, Test] = {
    "same-feature": lambda fight, it, effect, at: (
        effect and f"{_FEATURE}{effect.origin}" in at.facts
    )
}
