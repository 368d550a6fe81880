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


def _is_invisible(fight: Fight, bearer: Creature, effect: Effect | None, at: Situation) -> bool:
    """Whether being invisible would hinder this roll against it."""
    actor = fight.creature(at.actor)
    seen = fight.rules(Forbid, bearer, "be-invisible", at) or (
        actor and fight.rules(Forbid, actor, "invisibility", at)
    )
    return not seen and bool(_counts("concealment")(fight, bearer, effect, at))


def _is_exposed(fight: Fight, bearer: Creature, _: Effect | None, at: Situation) -> bool:
    """Whether it cannot be hidden from the other creature in this action."""
    other = at.target if at.actor == bearer.name else at.actor
    if fight.rules(Forbid, bearer, "be-hidden", Situation(actor=other)):
        return True
    seeker, seeking = fight.creature(other), Situation(actor=other, target=bearer.name)
    return bool(seeker and fight.rules(Forbid, seeker, "hiding", seeking))


TESTS: dict[str, Test] = {f"in-{it}": _counts(it) for it in HINDERS} | {
    "exposed": _is_exposed,
    "invisible": _is_invisible,
}
