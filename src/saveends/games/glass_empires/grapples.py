"""Grapple and Shove. A grapple of several is everyone joined by a chain of pairwise holds."""

from typing import ClassVar

from saveends.basics.errors import InvalidCommand
from saveends.engine import commands
from saveends.engine.commands import ActionCommand, Who
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions, effects, movement
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Flip, ForceMoved
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.glass_empires import rolls
from saveends.games.glass_empires.sheet import Creature, Fight, usual
from saveends.games.glass_empires.strikes import SAVE_ACTION
from saveends.rules.language import React
from saveends.rules.vocabulary import Test

GRAPPLED = "grappled"
HEAVIER = {"ten-times-weight": 10, "double-weight": 2, "heavier": 1.1}
LIGHTER = {"tenth-weight": 0.1, "half-weight": 0.5, "lighter": 0.9}
_HEIGHTS = {"crit": 4, "pass": 2, "seven": 1}


def partners(character: Creature) -> list[str]:
    """Who holds this character, or is held by it."""
    return [it.source for it in effects.having(character, GRAPPLED) if it.linked and it.source]


def others_in_grapple(fight: Fight, character: Creature) -> list[Creature]:
    """Everyone else in its grapple, however many holds away."""
    members, seen = [character], {character.name}
    for member in members:
        fresh = [name for name in dict.fromkeys(partners(member)) if name not in seen]
        seen.update(fresh)
        members += map(fight.creatures.peek, fresh)
    return members[1:]


def opponents(fight: Fight, character: Creature) -> list[Creature]:
    """Those in its grapple who have hold of it, or are of another side."""
    held = partners(character)
    others = others_in_grapple(fight, character)
    return [it for it in others if it.name in held or it.side != character.side]


def _outweighs(fight: Fight, bearer: Creature, _: Effect | None, __: Situation) -> bool:
    weights = [usual(it, "weight") for it in opponents(fight, bearer)]
    return bool(weights) and usual(bearer, "weight") > 2 * max(weights)


TESTS: dict[str, Test] = {
    "outweighs": _outweighs,
    # A grapple that was applied with no source could be with anyone.
    "from-partner": lambda fight, bearer, effect, at: effect and effect.source in (None, at.target),
}


def drag(fight: Fight, mover: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `drag`: name everyone who comes along."""
    fight.note(message("glass-empires.drags", mover, *others_in_grapple(fight, mover)), reason)


class Move(commands.Move, frozen=True, kw_only=True):
    """Move up to one's speed, in feet, as one action."""

    for_players = ForPlayers("distance", "mode", "toward", "knows", "more")

    def run(self, fight: Fight) -> None:
        mover = fight.find(self.who)
        if against := opponents(fight, mover):
            for member in (mover, *against):
                fight.need(fight.creatures[member.name], "weight")
        super().run(fight)


def _weight_band(fight: Fight, who: Creature, target: Creature) -> list[str]:
    """The fact for the opponent's weight against one's own, if they differ enough."""
    if rolls.is_announced(fight):
        return []
    own = fight.need(who, "weight")
    ratio = round(fight.need(target, "weight") / own, 9)
    bands = [band for band, least in HEAVIER.items() if ratio >= least]
    return (bands or [band for band, most in LIGHTER.items() if ratio <= most])[:1]


def _agrees(fight: Fight, who: Creature, key: str, *others: Creature) -> bool:
    return fight.confirms(key, message(f"glass-empires.ask-{key}", who, *others))


class Tussle(ActionCommand, frozen=True, kw_only=True):
    """A Save of weight against weight. It is not a Strike."""

    args: ClassVar[tuple[str, ...]] = ("who", "target")
    target: Who
    bonus: rolls.Bonus = 0

    def land(self, fight: Fight, who: Creature, target: Creature, result: str) -> None:
        """Do what the result says."""
        raise NotImplementedError

    def run(self, fight: Fight) -> None:
        who, target, verb = fight.find(self.who), fight.find(self.target), self.verb()
        if who is target:
            raise InvalidCommand(f"{who.name} needs someone else to {verb}.")
        if target.dead:
            fight.refuse(message("is-dead", target))
        facts, names, what = (
            frozenset({verb}),
            (target.name,),
            message("glass-empires.tries-to", verb=verb),
        )
        with actions.take(fight, who, SAVE_ACTION, what, facts, targets=names, by=self.by):
            at = Situation(
                facts.union(_weight_band(fight, who, target)), who.name, target.name, names
            )
            save = rolls.prepare_attempt(
                fight, who, message("text", text=verb.capitalize()), at, self.bonus
            )
            self.land(fight, who, target, rolls.roll_now(fight, save))


class Grapple(Tussle, frozen=True, kw_only=True):
    """Take hold of someone, or join their grapple. Both are then grappled."""

    aliases = ("grab",)
    for_players = ForPlayers("target", "bonus")

    def land(self, fight: Fight, who: Creature, target: Creature, result: str) -> None:
        if result not in ("crit", "pass") and not _agrees(fight, target, "agree"):
            return
        if target.name in partners(who):
            fight.note(message("glass-empires.already-grappled", who, target))
        elif GRAPPLED in who.immune:
            fight.note(message("glass-empires.cannot-grapple", who))
        else:
            effects.apply(fight, target, (GRAPPLED,), who.name)
        if result in ("crit", "fumble"):
            winner, loser = (who, target) if result == "crit" else (target, who)
            if _agrees(fight, winner, "floor", loser):
                effects.apply(fight, loser, ("prone",), winner.name)


class Shove(Tussle, frozen=True, kw_only=True):
    """Push someone away. A Seven or better breaks a grapple with them."""

    for_players = ForPlayers("target", "bonus", "apart")
    apart: commands.moves.Apart = None

    def land(self, fight: Fight, who: Creature, target: Creature, result: str) -> None:
        if result == "fumble":
            fight.note(message("glass-empires.moved-instead", who))
        elif result == "fail":
            fight.note(message("glass-empires.does-not-budge", target))
        elif why := movement.cannot_be_forced(fight, target, who.name):
            fight.note(why)
        else:
            height = fight.value(target, "height", fight.need(target, "height"))
            feet = _HEIGHTS[result] * height
            done = message("glass-empires.shoved", feet=feet)
            fight.tell(ForceMoved(target.name, "shove", feet, who.name, done=done))
            fire(fight, target, "force-moved", Situation(actor=who.name))
            self._break_grapple(fight, who, target, result)

    def _break_grapple(self, fight: Fight, who: Creature, target: Creature, result: str) -> None:
        away = Situation(actor=who.name, target=target.name)
        within = fight.rules(React, who, "broke-free", away)
        if self.apart is False or not (within or fight.rules(React, target, "parted", away)):
            return
        if within and self.apart is None and _agrees(fight, who, "keep"):
            return
        if result == "seven" and _agrees(fight, target, "hold"):
            return
        if within:
            fire(fight, who, "broke-free", away)
            fire(fight, target, "broke-free", Situation(actor=who.name, target=who.name))
            return
        if self.apart is None:
            fight.assume(message("glass-empires.parted", target), Flip("apart", "no"))
        fire(fight, target, "parted", away)
