"""Commands for moving, being moved, standing up and lying down."""

from typing import Annotated, ClassVar, Literal

from saveends.basics.forms import Quantity, about
from saveends.engine.commands.base import ActionCommand, Command, Whom
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions, movement
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Teleported
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import PLAIN, Situation
from saveends.rules.language import React

Mode = Literal["walk", "shift", "climb", "swim", "jump", "fly", "teleport"]
Distance = Annotated[Quantity, about("how far")]
Apart = Annotated[bool | None, about("whether forced movement parts a grab; yes if not said")]


class Move(ActionCommand, frozen=True, kw_only=True):
    """Take a move action."""

    args = ("who", "distance")
    for_players = ForPlayers("distance", "mode", "toward", "knows", "more")
    distance: Distance
    mode: Annotated[Mode, about("how it moves", bare=True)] = "walk"
    toward: Annotated[str | None, about("who or what it ends nearer to", names="creature")] = None
    knows: Annotated[bool, about("whether it knows where that is")] = True
    more: Annotated[bool, about("continue the last move action")] = False

    def situation(self, fight: AnyFight, mover: Creature) -> Situation:
        """What the rules should know about it."""
        toward = fight.find_source(self.toward) if self.toward else None
        facts = frozenset({self.mode} if self.knows else {self.mode, "unaware"})
        return Situation(facts, mover.name, toward)

    def run(self, fight: AnyFight) -> None:
        mover = fight.find(self.who)
        at = self.situation(fight, mover)
        toward = at.target
        ban = message("cannot.move", mover, mode=self.mode, toward=toward)
        fight.permit(mover, "move", at, ban)
        if not self.more:
            mover.moved = None
        elif mover.moved is None:
            fight.refuse(message("no-move-to-continue", mover))
        else:
            actions.require_turn(fight, mover)
        what = message(
            "does.move", mode=self.mode, distance=self.distance, more=self.more, toward=toward
        )
        kind = "" if self.more else fight.game.costs["move"]
        with actions.take(fight, mover, kind, what, at.facts, by=self.by):
            movement.travel(fight, mover, self.distance, at)


class Teleport(Command, frozen=True, kw_only=True):
    """Be teleported by some effect, at no cost."""

    args = ("who",)
    who: Whom

    def run(self, fight: AnyFight) -> None:
        for creature in living(fight, self.who):
            fight.tell(Teleported(creature.name))
            fire(fight, creature, "teleported")


class Push(Command, frozen=True, kw_only=True):
    """Force creatures away, at no cost."""

    args: ClassVar[tuple[str, ...]] = ("who", "distance")
    who: Whom
    distance: Distance
    by: Annotated[str | None, about("who or what moves them", names="creature")] = None
    apart: Apart = None

    def run(self, fight: AnyFight) -> None:
        acting = fight.scene.acting
        by = fight.find_source(self.by) if self.by else acting[0] if acting else None
        for target in living(fight, self.who):
            if why := movement.cannot_be_forced(fight, target, by):
                fight.refuse(why)
            movement.force(fight, target, self.verb(), self.distance, by, self.apart)


class Pull(Push, frozen=True, kw_only=True):
    """Force creatures nearer, at no cost."""


class Slide(Push, frozen=True, kw_only=True):
    """Force creatures in any direction, at no cost."""


class Stand(ActionCommand, frozen=True, kw_only=True):
    """Stand up."""

    aliases = ("stand-up",)
    for_players = ForPlayers()

    def spend(self, fight: AnyFight) -> actions.Action:
        """Take the action that standing costs."""
        kind, facts = fight.game.costs["stand"], frozenset({"stand"})
        return actions.take(
            fight, fight.find(self.who), kind, message("does.stand"), facts, by=self.by
        )

    def run(self, fight: AnyFight) -> None:
        creature = fight.find(self.who)
        if not fight.rules(React, creature, "stood"):
            raise Refused(message("not-lying-down", creature))
        fight.permit(creature, "rise", PLAIN, message("cannot.stand", creature))
        with self.spend(fight):
            fire(fight, creature, "stood")


class Lie(ActionCommand, frozen=True, kw_only=True):
    """Drop to the ground."""

    for_players = ForPlayers()

    def run(self, fight: AnyFight) -> None:
        creature = fight.find(self.who)
        with actions.take(
            fight, creature, fight.game.costs["lie"], message("does.lie"), by=self.by
        ):
            fire(fight, creature, "lay-down")
