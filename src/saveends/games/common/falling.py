"""Being off the ground, and coming down. Each game says what a fall costs."""

from typing import Annotated, Literal

from saveends.basics.forms import Count, about
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import Fell
from saveends.engine.state.messages import Reason
from saveends.engine.state.records import Creature
from saveends.rules.vocabulary import Test


class Flier(Creature, kw_only=True):
    """A creature of a game that has falling."""

    aloft: Annotated[
        Literal["no", "fly", "climb", "swim", "jump"], about("how it is off the ground")
    ] = "no"
    elevation: Annotated[Count, about("how far off the ground")] = 0
    hover: Annotated[bool, about("it stays up when others would fall")] = False


FALLING_TESTS: dict[str, Test] = {
    "aloft": lambda fight, bearer, effect, at: bearer.aloft != "no",
    "flying": lambda fight, bearer, effect, at: bearer.aloft == "fly",
    "hovers": lambda fight, bearer, effect, at: bearer.hover,
}


def come_down(
    fight: AnyFight, flier: Flier, height: int, *why: Reason, safely: bool = False
) -> None:
    """Put a creature on the ground."""
    flier.elevation, flier.aloft = 0, "no"
    fight.tell(Fell(flier.name, height, safely, why))
