"""The inflicting action: an attack for a condition, and the roll that resists it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from saveends.basics.forms import about
from saveends.basics.names import matches
from saveends.engine import commands
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers
from saveends.engine.game.sheet_rules import Preset
from saveends.engine.play import actions, effects
from saveends.engine.play.dice import Chance, Deferred
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import Message, because, message
from saveends.games.l5r import holds, methods, odds, rolls, strikes
from saveends.games.l5r.checks import Resistance, SkillCheck
from saveends.games.l5r.methods import Method, Opening
from saveends.games.l5r.sheet import Creature, Fight, read_range


class InflictingCheck(SkillCheck):
    """It knows the roll that would answer it, so that odds can be had before any dice."""

    resistance: Resistance | None = None
    immune: bool = False

    def odds(self) -> dict[str, Chance]:
        tn, against = self.target or 0, self.resistance
        hit = self.pool.reaches(tn)
        inflicted = 0.0 if self.immune else hit
        if against:
            inflicted = odds.inflicting(self.pool, tn, against.pool, against.target or 0)
        return {"miss": 1 - hit, "resisted": max(0.0, hit - inflicted), "inflicted": inflicted}


class Inflict(commands.ActionCommand, frozen=True, kw_only=True):
    """Attack to inflict a condition. It rolls the attack, then the target's resistance."""

    args = ("who", "target", "condition")
    for_players = ForPlayers(
        *("target", "condition", "how", "method", "range", "item", "obscuring", "quietly"),
        *("sustain", *rolls.PLAYERS_SAY),
        allies=("assist",),
    )
    target: Annotated[str, about("its target", names="creature")]
    condition: Annotated[str, about("what to inflict", names="condition")]
    how: Annotated[str, about("what the attacker does, in the player's words")] = ""
    method: Annotated[str | None, about("unarmed, weapon, ranged or scheme")] = None
    range: strikes.Range = None
    item: Annotated[str | None, about("the item to use up; else the first")] = None
    obscuring: strikes.Obscuring = "no"
    quietly: Annotated[bool, about("it is done without a sound")] = False
    sustain: Annotated[bool, about("hold the condition once it lands")] = False
    resist: Annotated[bool, about("whether the target resists")] = True
    keep: rolls.Keep = ()
    spend: rolls.Spends = ()
    resist_keep: Annotated[rolls.Positions, about("the dice that the target keeps")] = ()
    assist: rolls.Assist = ()
    void_point: rolls.VoidPoint = False

    def run(self, fight: Fight) -> None:
        attacker = fight.find(self.who)
        [target] = living(fight, (fight.find(self.target).name,))
        method = methods.find_method(fight.book, fight.book.find(self.condition), self.method)
        facts = strikes.attack_facts(attacker, self.obscuring, method.with_weapon) | {"inflict"}
        if not method.item:
            self.reject("item", because="this method uses no item")
        if not self.resist:
            self.reject("resist-keep", because="the target does not resist")
        what = message("l5r.inflicts", condition=method.condition)
        with actions.take(
            fight, attacker, method.action, what, facts, targets=(target.name,), by=self.by
        ):
            band = self._allow(fight, attacker, target, method)
            if self.how.strip():
                fight.note(message("l5r.how", attacker, how=self.how.strip()))
            if method.item and (item := self._item(attacker)):
                place = attacker.items.index(item)
                attacker.items = attacker.items[:place] + attacker.items[place + 1 :]
                fight.note(message("l5r.item-used", attacker, item=item))
            check = self.prepare(fight, attacker, target, method, facts | {method.action})
            roll = rolls.make(fight, check, self.keep, self.spend)
            if not roll.passed:
                return
            self._land(fight, attacker, target, method, check, roll.bonus // 2)
            if band == method.backfires_at:
                fight.note(message("l5r.backfires", attacker, range=band))
                effects.apply(fight, attacker, (method.condition,))

    def _allow(self, fight: Fight, who: Creature, target: Creature, method: Method) -> int:
        """Refuse with everything that is wrong at once, or return the range."""
        if who.stance is None:
            who.stance = method.ring
            fight.assume(message("l5r.no-stance", who, ring=method.ring))
        if method.free_hand:
            fight.need(who, "hands")
        reach = fight.need(who, "weapon_range") if method.range == methods.WEAPON else method.range
        band = self.range
        if band is None:
            band = read_range(reach)[0] if method.usual_range is None else method.usual_range
            fight.assume(message("l5r.range", who, range=band), Flip("range"))
        whys = [*methods.lacks(who, method), *self._objections(who, target, method)]
        if band not in read_range(reach):
            whys.append(message("l5r.method-range", reach=reach, range=band))
        if whys:
            fight.refuse(
                because(message("l5r.cannot-inflict", who, condition=method.condition), whys)
            )
        return band

    def _objections(self, who: Creature, target: Creature, method: Method) -> Iterator[Message]:
        if target is who:
            yield message("l5r.needs-another")
        if not self.how.strip():
            yield message("l5r.needs-how", how=method.how)
        if method.item and who.items and not self._item(who):
            yield message("l5r.no-such-item", who, item=self.item, items=who.items)
        if method.obscuring and self.obscuring == "no":
            yield message("l5r.needs-obscuring")
        if method.loud and self.quietly:
            yield message("l5r.never-quiet")
        if self.sustain and (why := methods.cannot_sustain(method, target)):
            yield why

    def _item(self, who: Creature) -> str | None:
        return next(iter(who.items if self.item is None else matches(self.item, who.items)), None)

    def prepare(
        self,
        fight: Fight,
        who: Creature,
        target: Creature,
        method: Method,
        facts: frozenset[str],
    ) -> InflictingCheck:
        """The attack roll, knowing the roll that would answer it."""
        what, skill = message("l5r.inflicting", condition=method.condition), method.skill
        check = rolls.prepare(
            *(fight, InflictingCheck, who, what, skill, method.tn, facts),
            target=target,
            ring=method.ring,
        )
        rolls.reinforce(fight, check, skill, self.assist, self.void_point)
        check.immune = method.condition in target.immune
        if self.resist and not check.immune and not fight.table.announces(InflictingCheck):
            check.resistance = holds.resistance(fight, target, method.condition, method.resist)
        return check

    def _land(
        self,
        fight: Fight,
        who: Creature,
        target: Creature,
        method: Method,
        check: InflictingCheck,
        increase: int,
    ) -> None:
        name, later = method.condition, False
        if self.resist and not check.immune:
            # What opportunity has bought may bear on the roll that was foreseen.
            foreseen = None if check.bought else check.resistance
            resistance = foreseen or holds.resistance(fight, target, name, method.resist)
            try:
                with fight.automatic():
                    resisted = holds.resists(fight, resistance, increase, self.resist_keep)
                if resisted:
                    fight.note(message("l5r.resists", target))
                    return
            except Deferred:
                later = True
        if self.sustain:
            made = holds.hold(fight, who, target, name, amount=increase, type=method.resist)
        else:
            made = effects.apply(
                fight, target, (name,), who.name, amount=increase, type=method.resist
            )
        if later:
            for effect in made:
                holds.resist_later(fight, target, name, effect)


def _chance(fight: Fight, attacker: Creature, target: Creature, method: Method) -> float:
    """The chance of inflicting by a method, were the attacker in its stance."""
    who = replace(attacker, stance=method.ring)
    facts = strikes.attack_facts(who, "no", method.with_weapon) | {"inflict", method.action}
    command = Inflict(who=who.name, target=target.name, condition=method.condition)
    return float(command.prepare(fight, who, target, method, facts).odds()["inflicted"])


def ranked(fight: Fight, attacker: Creature, target: Creature) -> list[tuple[Opening, float]]:
    """Every method with its chance: the open ones, then the closed, each from the likeliest."""
    found = methods.openings(fight, attacker, target)
    chances = [(it, _chance(fight, attacker, target, it.method)) for it in found]
    return sorted(chances, key=lambda pair: (bool(pair[0].obstacles), -pair[1]))


def presets(fight: Fight, attacker: Creature, target: Creature) -> list[Preset]:
    """The methods, for a form to offer."""
    return [
        Preset(
            {"condition": method.condition, "method": method.method, "how": method.how},
            message("l5r.method-name", condition=method.condition, method=method.method),
            message("l5r.method-odds", terms=method.terms, chance=chance),
            obstacles,
            suggested=("how",),
        )
        for (method, obstacles), chance in ranked(fight, attacker, target)
    ]


class Methods(commands.Command, frozen=True, kw_only=True):
    """Rank the inflicting methods by their chance against a target, and say why any is closed."""

    args = ("who", "target")
    who: commands.Who
    target: Annotated[str, about("its target", names="creature")]

    def run(self, fight: Fight) -> None:
        attacker = fight.find(self.who)
        for (method, obstacles), chance in ranked(fight, attacker, fight.find(self.target)):
            said = message(
                "l5r.method",
                attacker,
                closed=bool(obstacles),
                condition=method.condition,
                method=method.method,
                terms=method.terms,
                chance=chance,
            )
            fight.note(said, *obstacles or [message("l5r.ready-how", how=method.how)])
