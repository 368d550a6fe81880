"""Being off the ground, and coming down. Each game says what a fall costs."""

from typing import Annotated, Literal, NamedTuple

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, about
from saveends.engine.commands.creatures import living
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Fell
from saveends.engine.state.messages import AppliedRule, Reason
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.amounts import Amount
from saveends.rules.language import React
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


class Falls(NamedTuple):
    """A fall that costs one `die` for each whole `step` of its height, up to the `most` dice."""

    die: int
    step: int
    most: int = limits.NUMBER
    type: str | None = None

    def fall(self, fight: AnyFight, creature: Flier, height: int, *why: Reason) -> None:
        """Bring a creature down from a height."""
        dice = (self.die,) * min(self.most, height // self.step)
        damage = fight.amount(creature, "falling damage", Amount(dice))
        come_down(fight, creature, height, *why)
        if damage:
            harm = Harm(damage, self.type, Situation(frozenset({"fall"})))
            fight.game.health.hurt_together(fight, [(creature, harm)])
        fire(fight, creature, "fell")

    def reaction(
        self, fight: AnyFight, creature: Flier, reason: AppliedRule[React], _: Situation
    ) -> None:
        """The reaction `fall`."""
        self.fall(fight, creature, creature.elevation, reason)

    def command(self, fight: AnyFight, who: tuple[str, ...], height: int | None) -> None:
        """Have each creature named fall so far, or else from its elevation."""
        for creature in living(fight, who):
            if not (fallen := creature.elevation if height is None else height):
                raise InvalidCommand(f'Say how far, as in: fall "{creature.name}" {2 * self.step}')
            self.fall(fight, creature, fallen)
