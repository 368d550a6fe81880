"""The facts by which a creature's own rules give it cover, or keep it from being hidden."""

from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.language import Forbid
from saveends.rules.vocabulary import Test

HINDERS = {"cover": "damaging", "concealment": "strike"}
"""The abilities that take a bane from each."""


def _counts(screen: str) -> Test:
    """Whether it would hinder this roll, and the table has not already said that it does."""

    def test(fight: Fight, _: Creature, __: Effect | None, at: Situation) -> bool:
        if screen in at.facts or HINDERS[screen] not in at.facts:
            return False
        actor = fight.creature(at.actor)
        return not (actor and fight.rules(Forbid, actor, screen, at))

    return test


def _is_exposed(fight: Fight, bearer: Creature, _: Effect | None, at: Situation) -> bool:
    """Whether it cannot be hidden from the other creature in this action."""
    other = at.target if at.actor == bearer.name else at.actor
    return bool(fight.rules(Forbid, bearer, "be-hidden", Situation(actor=other)))


TESTS: dict[str, Test] = {f"in-{it}": _counts(it) for it in HINDERS} | {"exposed": _is_exposed}
