"""Moving by the foot, standing up and falling."""

from typing import Annotated, Literal

from saveends.basics.forms import Positive, Quantity, about
from saveends.engine import commands
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.situation import Modifiers, Situation, modified
from saveends.games.common.falling import Falls
from saveends.games.dnd5e.sheet import Creature, Fight, allowance, movement_left, speed_of
from saveends.rules.language import Modify, React

FALLS = Falls(die=6, step=10, most=20, type="bludgeoning")


class Move(commands.ActionCommand, frozen=True, kw_only=True):
    """Move so many feet. A turn's movement can be taken in any pieces."""

    args = ("who", "distance")
    for_players = ForPlayers("distance", "mode", "toward", "difficult")

    distance: Annotated[Quantity, about("how many feet")]
    mode: Annotated[
        Literal["walk", "fly", "swim", "climb", "burrow"], about("how it moves", bare=True)
    ] = "walk"
    toward: Annotated[str | None, about("who or what it ends nearer to", names="creature")] = None
    difficult: Annotated[bool, about("it is difficult terrain", states="difficult")] = False

    def run(self, fight: Fight) -> None:
        mover, toward = fight.find(self.who), self.toward and fight.find_source(self.toward)
        untrained = not getattr(mover, self.mode, True)
        facts = self.stated() | ({self.mode, "untrained"} if untrained else {self.mode})
        at = Situation(facts, mover.name, toward)
        ban = message("cannot.move", mover, mode=self.mode, toward=toward)
        fight.permit(mover, "move", at, ban)
        if untrained and self.mode in ("fly", "burrow"):
            fight.refuse(ban)
        what = message("does.move", mode=self.mode, distance=self.distance, toward=toward)
        with actions.take(fight, mover, "", what, facts, by=self.by):
            dearer = fight.rules(Modify, mover, "step-cost", at)
            _spend(fight, mover, self.distance * modified(1, dearer), self.mode, dearer)
            fire(fight, mover, "moved", at)


def allow_move(fight: Fight, mover: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `allow-move`: some feet or a share of a speed, to use in anyone's turn."""
    rule = reason.rule
    feet = int(rule.amount or speed_of(fight, mover, rule.text or "walk") * rule.scale)
    mover.allowed = (fight.scene.turns, feet)
    fight.note(message("dnd5e.may-move", mover, feet=feet), reason)


def spend_move(fight: Fight, mover: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `spend-move`: what a leap costs."""
    _spend(fight, mover, int(reason.rule.amount or 0))
    fight.note(message("rule", mover, rule=reason))


def _spend(
    fight: Fight, mover: Creature, feet: float, mode: str = "walk", dearer: Modifiers = ()
) -> None:
    """Use up movement. Outside a fight, only a speed of 0 stops it."""
    allowed, left = allowance(fight, mover), movement_left(fight, mover, mode)
    if not allowed:
        actions.require_turn(fight, mover)
    if not speed_of(fight, mover, mode) or (fight.scene.round and feet > left):
        refusal = message("dnd5e.too-far", mover, left=left, feet=feet)
        fight.refuse(because(refusal, [*fight.rules(Modify, mover, "speed"), *dearer]))
    if fight.scene.round:
        mover.moved = (mover.moved or 0) + max(0, feet - allowed)
        mover.allowed = (fight.scene.turns, allowed - feet) if allowed > feet else None


class Stand(commands.Stand, frozen=True, kw_only=True):
    """Stand up, for half of its speed."""

    for_players = ForPlayers()

    def spend(self, fight: Fight) -> actions.Action:
        creature = fight.find(self.who)
        _spend(fight, creature, speed_of(fight, creature) // 2)
        return super().spend(fight)


class Fall(commands.Command, frozen=True, kw_only=True):
    """Fall: 1d6 damage for every 10 feet, up to 20d6, and land prone."""

    args = ("who", "feet")

    who: commands.Whom
    feet: Annotated[Positive | None, about("how far; else its elevation")] = None

    def run(self, fight: Fight) -> None:
        FALLS.command(fight, self.who, self.feet)
