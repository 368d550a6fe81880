"""Resisting a condition, sustaining it as a hold, and getting out of one."""

from typing import Annotated, Any

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Positive, about, read_choice
from saveends.basics.names import fold
from saveends.engine import commands
from saveends.engine.commands.players import ForPlayers
from saveends.engine.game.sheet_rules import WayOut
from saveends.engine.play import actions, effects, links, triggers
from saveends.engine.play.dice import Deferred
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.l5r import methods, rolls, wounds
from saveends.games.l5r.checks import Resistance
from saveends.games.l5r.sheet import RINGS, Creature, Fight, Ring
from saveends.rules.language import React

ROLE = "sustaining"
UNTIL_REMOVED = "until removed"
"""The text of an effect that was given `until=removed`, which no `Until` records."""

_LATE_RESISTANCE = React(says="The roll to resist it.", do="resist")


def resistance(fight: Fight, who: Creature, condition: str, skill: str) -> Resistance:
    """The check against a condition in the present stance, before the attacker's increase."""
    tn = methods.stance_tn(fight.book, condition, fight.need(who, "stance"))
    what = message("l5r.resisting", condition=condition)
    return rolls.prepare(fight, Resistance, who, what, skill, tn, frozenset({"resist"}))


def resists(
    fight: Fight,
    check: Resistance,
    increase: int,
    keep: tuple[int, ...] = (),
    spend: tuple[str, ...] = (),
) -> bool:
    """Make that check, with its TN raised by what the inflicting roll earned."""
    _stiffen(check, increase)
    return rolls.make(fight, check, keep, spend).passed


def _stiffen(check: Resistance, increase: int) -> None:
    if increase:
        check.target = max(1, (check.target or 0) + increase)
        check.reasons = [*check.reasons, message("l5r.tn-increase", increase=increase)]


def way_out(fight: Fight, who: Creature, condition: str, effect: Effect) -> WayOut:
    """The check that would escape a hold now."""
    check = resistance(fight, who, condition, _skill(effect))
    _stiffen(check, effect.amount or 0)
    how = message("l5r.way-out", skill=_skill(effect), tn=check.target, ring=who.stance)
    return WayOut(effect, condition, how)


def resist_later(fight: Fight, who: Creature, condition: str, effect: Effect) -> None:
    """Leave the roll against a condition as a badge."""
    triggers.leave(fight, who, AppliedRule(_LATE_RESISTANCE, condition, who.name, effect))


def resist_reaction(fight: Fight, who: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `resist`: make the roll against this condition, and end it on a pass."""
    if effect := reason.effect:
        check = resistance(fight, who, reason.condition, _skill(effect))
        if resists(fight, check, effect.amount or 0):
            effects.end_condition(fight, who, reason.condition, message("l5r.resisted"))


def _skill(effect: Effect) -> str:
    """An inflicted effect has its resisting skill for `type`, and its increase for `amount`."""
    return effect.type or "fitness"


def held(fight: Fight, who: Creature) -> dict[str, Effect]:
    """The conditions that someone is sustaining on this character."""
    return {
        name: effect
        for effect in who.effects
        if effect.linked and _sustains(fight.creatures.peek(effect.source or ""), effect)
        for name in effect.conditions
    }


def _sustains(holder: Creature, effect: Effect) -> bool:
    twin = triggers.effect_of(holder, effect.id)
    return twin is not None and ROLE in twin.conditions


def hold(
    fight: Fight,
    holder: Creature,
    victim: Creature,
    name: str,
    until: tuple[str, ...] = (),
    **details: Any,
) -> list[Effect]:
    """Impose a condition and sustain it. A copy that nobody sustains gives way to this one."""
    for loose in effects.having(victim, name):
        if not loose.linked:
            rest = tuple(other for other in loose.conditions if other != name)
            victim.store(loose, replace(loose, conditions=rest) if rest else None)
    made = effects.apply(fight, victim, (name,), holder.name, until, **details)
    return [links.link(fight, victim, effect, (ROLE,)) for effect in made]


def slip_free(fight: Fight, who: Creature, _: AppliedRule[React], __: Situation) -> None:
    """The reaction `slip-free`: every hold on the bearer ends, and its conditions stay."""
    for effect in held(fight, who).values():
        holder = fight.creatures[effect.source or ""]
        effects.end(fight, holder, effect, message("l5r.parted"))


class Escape(commands.ActionCommand, frozen=True, kw_only=True):
    """Repeat the roll against a sustained condition: once a turn for each, and no action."""

    args = ("who", "condition")
    about_held = True
    for_players = ForPlayers("condition", *rolls.PLAYERS_SAY, allies=("assist",))
    condition: Annotated[str | None, about("which hold", names="condition")] = None
    keep: rolls.Keep = ()
    spend: rolls.Spends = ()
    assist: rolls.Assist = ()
    void_point: rolls.VoidPoint = False

    def run(self, fight: Fight) -> None:
        self.reject("by", because="an escape is no action for another to pick")
        who = fight.find(self.who)
        holds = held(fight, who)
        name = self._which(fight, who, tuple(holds))
        if fight.scene.round:
            actions.require_turn(fight, who)
            if not triggers.mark(who, f"escape/{name}", who.begun):
                fight.refuse(message("l5r.tried-to-escape", who, condition=name))
        effect = holds[name]
        check = resistance(fight, who, name, _skill(effect))
        rolls.reinforce(fight, check, _skill(effect), self.assist, self.void_point)
        try:
            if resists(fight, check, effect.amount or 0, self.keep, self.spend):
                effects.end_condition(fight, who, name, message("ended.escaped"))
        except Deferred:
            resist_later(fight, who, name, effect)

    def _which(self, fight: Fight, who: Creature, names: tuple[str, ...]) -> str:
        if self.condition:
            name = commands.conditions.find_held(fight, who, self.condition)[0]
            if name not in names:
                raise Refused(message("l5r.not-held", who, condition=name))
            return name
        if not names:
            raise Refused(message("l5r.not-held", who))
        untried = tuple(it for it in names if who.marks.get(f"escape/{it}") != who.begun) or names
        if len(untried) == 1:
            return untried[0]
        return fight.choose("escape", message("l5r.ask-escape", who), untried)


class Release(commands.ActionCommand, frozen=True, kw_only=True):
    """Let go. The condition stays, and lapses by its usual rule."""

    aliases = ("let-go",)
    for_players = ForPlayers()

    def run(self, fight: Fight) -> None:
        self.reject("by", because="letting go is no action for another to pick")
        holder = fight.find(self.who)
        if not (holds := effects.having(holder, ROLE)):
            raise Refused(message("l5r.holds-nobody", holder))
        for effect in holds:
            effects.end(fight, holder, effect, message("l5r.let-go"))


class Apply(commands.Apply, frozen=True, kw_only=True):
    """Put conditions on creatures. A stated duration takes the place of the usual lapse."""

    sustain: Annotated[bool, about("its source holds it")] = False
    tn: Annotated[Positive | None, about("a hold's TN to escape, in the present stance")] = None
    ring: Annotated[Ring | None, about("the ring of a wound; else the stance's")] = None

    def details(self, fight: Fight) -> dict[str, Any]:
        kept = any(fold(word) == "removed" for word in self.until)
        return super().details(fight) | {"text": UNTIL_REMOVED if kept else None}

    def check(self, fight: Fight, names: list[str]) -> None:
        super().check(fight, names)
        if not self.sustain:
            self.reject("tn", because="it is for escaping a hold, so it goes with sustain")
        if set(names).isdisjoint(wounds.WOUNDS):
            self.reject("ring", because="only a wound has a ring")
        elif self.ring:
            self.reject("type", because="the ring already says where the wound is")

    def reads(self, fight: Fight, name: str, key: str) -> bool:
        counts_rounds = (name, key) == ("dying", "amount") and not self.until
        return counts_rounds or super().reads(fight, name, key)

    def impose(self, fight: Fight, bearer: Any, names: list[str], source: str | None) -> None:
        plain = []
        for name in dict.fromkeys(names):
            if self.sustain:
                self._hold(fight, bearer, name, source)
            elif name in wounds.WOUNDS:
                ring = self.ring or (self.type and read_choice("ring", self.type, RINGS))
                wounds.wound(fight, bearer, name, ring, self.until)
            elif name == "dying" and self.amount and not self.until:
                effects.apply(fight, bearer, (name,), source, (f"rounds:{self.amount}",))
            else:
                plain.append(name)
        if plain:
            super().impose(fight, bearer, plain, source)

    def _hold(self, fight: Fight, victim: Creature, name: str, source: str | None) -> None:
        holder = fight.creature(source)
        if holder is None or holder is victim or holder.dead:
            raise InvalidCommand(
                "A hold needs another living creature to sustain it: from=WHO",
                plain="A hold must be from another living creature.",
            )
        ways = [it for it in methods.all_methods(fight.book) if it.condition == name and it.sustain]
        if not ways:
            fight.refuse(message("l5r.never-sustained", condition=name))
        elif why := methods.cannot_sustain(ways[0], victim):
            fight.refuse(why)
        increase = 0
        if self.tn:
            increase = self.tn - methods.stance_tn(fight.book, name, fight.need(victim, "stance"))
        skill = ways[0].resist if ways else None
        hold(fight, holder, victim, name, self.until, amount=increase, type=skill)
