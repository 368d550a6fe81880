"""What a condition or any other effect is worth: the change that it makes to a round's attacks."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec

from saveends.engine.play import effects
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Effect
from saveends.rules.facts import minds_its_source
from saveends.rules.language import AnyRule, Forbid, Limit, Modify, React
from saveends.simulation.deciding import rehearsal
from saveends.simulation.deciding.rehearsal import Changes, Deed, Lasting, Stage
from saveends.simulation.deciding.staples import Staples

HARMS = ("damage", "lose")
"""The reactions that take health."""

_LIMITED, _HINDERED = 0.25, 0.02
"""The share of its harm that a creature is taken to lose by having fewer actions, and by any
hindrance that its usual attack does not show, such as being slowed."""
_BAD_LUCK = 1.5
"""How many times its average a roll of harm may well be."""

Gains = defaultdict[str, float]
"""How much better off each creature is."""
PutOn = Callable[[AnyFight], object]


class Boon(NamedTuple):
    """What an effect is expected to do for its bearer. For a harmful one, both are negative."""

    offence: float
    """The further harm that it deals."""
    defence: float
    """The harm that it is spared."""
    turns: float
    conditions: tuple[str, ...]
    text: str | None


class _Worth(NamedTuple):
    """What an effect does while it lasts."""

    dealt: float
    """The harm that it adds to each of its bearer's turns."""
    spared: float
    """The harm from foes that it wards off in a round."""
    mended: float
    """The health that it gives its bearer on each turn, or takes."""


class Boons:
    """The effects of one cast. Every name here is a stand-in's."""

    def __init__(self, staples: Staples) -> None:
        self.staples, self.cast, self.tactics = staples, staples.cast, staples.tactics

    def of(self, bearer: str, source: str | None, lasting: Lasting, chance: float = 1) -> Boon:
        """What an effect is worth to a creature that has this chance of gaining it."""
        cast = self.cast
        effect, rules, is_personal = cast.recall(
            ("rules", lasting.effect), partial(self._read, lasting.effect)
        )
        if source and not is_personal:
            source = None if cast.are_allies(source, bearer) else cast.foes_of(bearer)[0]
        worth = cast.recall(
            ("effect", bearer, source, lasting.effect),
            partial(self._worth, bearer, source, effect, rules, is_personal=is_personal),
        )
        offence = chance * worth.dealt * lasting.turns
        defence = chance * (worth.spared * lasting.rounds + worth.mended * lasting.turns)
        turns = max(lasting.turns, lasting.rounds, 1)
        return Boon(offence, defence, turns, effect.conditions, effect.text)

    def _read(self, record: bytes) -> tuple[Effect, list[AnyRule], bool]:
        """An effect, its rules, and whether those turn on who its source is."""
        effect = msgspec.json.decode(record, type=Effect)
        known = [self.cast.fight.book.conditions[name] for name in effect.conditions]
        rules = [*effect.rules, *(rule for it in known if not it.role for rule in it.rules)]
        return effect, rules, any(map(minds_its_source, rules))

    def _worth(
        self,
        bearer: str,
        source: str | None,
        effect: Effect,
        rules: Sequence[AnyRule],
        *,
        is_personal: bool,
    ) -> _Worth:
        cast, foes = self.cast, self.cast.foes_of(bearer)
        if not (foes and rules):
            return _Worth(0, 0, 0)
        put_on = partial(_put_on, effect, bearer, source)
        foe = source if source and not cast.are_allies(source, bearer) else foes[0]
        friends, enemies = cast.head_count(bearer)
        attacks = {foe: enemies / friends}
        if is_personal and foe == source and (other := cast.ally_of(foe)):
            attacks = {foe: 1, other: max(0.5, enemies / friends - 1)}
        own = self._attack_with(put_on, bearer, foe)
        dealt, spared = -own[foe], 0.0
        for attacker, count in attacks.items():
            theirs = self._attack_with(put_on, attacker, bearer)
            dealt, spared = dealt - count * theirs[attacker], spared + count * theirs[bearer]
        idle = self._difference(put_on, "turn", bearer, partial(_pass_a_turn, bearer))
        dealt -= sum(gain for name, gain in idle.items() if not cast.are_allies(name, bearer))
        if any(isinstance(it, Limit) for it in rules):
            dealt -= _LIMITED * self.staples.output(bearer)
        elif not (dealt or spared or idle[bearer]) and any(map(hinders, rules)):
            dealt -= _HINDERED * self.staples.output(bearer)
        return _Worth(dealt, spared, own[bearer] + idle[bearer])

    def is_at_risk(self, creature: Any) -> bool:
        """Whether its conditions, as bleeding does, may well finish it if it attacks."""
        name, toll = self.cast.stand_in(creature), 0.0
        for condition in creature.conditions:
            find = partial(self._toll, name, condition)
            toll += self.cast.recall(("toll", name, condition), find)
        return _BAD_LUCK * toll >= self.tactics.margin(creature) > 0

    def _toll(self, bearer: str, condition: str) -> float:
        """The harm that a condition does its bearer for attacking."""
        if not any(map(punishes_acting, self.cast.fight.book.conditions[condition].rules)):
            return 0
        put_on = partial(_put_on, Effect(0, (condition,)), bearer, None)
        return -self._attack_with(put_on, bearer, self.cast.foes_of(bearer)[0])[bearer]

    def _attack_with(self, put_on: PutOn, user: str, target: str) -> Gains:
        """The difference that an effect makes to a turn of one creature's attacks on another."""
        if (move := self.staples.of(user)[0]) is None:
            return Gains(float)
        attack = self.staples.making(user, move, target, forced=False)

        def turn(stage: Stage) -> None:
            attack(stage)
            for _ in range(move.times):
                if self.tactics.has_room(stage.fight, stage.fight.creatures[user]):
                    attack(stage)

        return self._difference(put_on, ("staple", target), user, turn)

    def _difference(self, put_on: PutOn, key: Hashable, user: str, deed: Deed) -> Gains:
        """How much better off a deed leaves each creature, if an effect is put on first."""
        stage = self.cast.stage(user)

        def with_it(stage: Stage) -> None:
            stage.carry_out(put_on)
            stage.happened.clear()
            deed(stage)

        found = self._gains(stage.expect(user, with_it))
        without = self.cast.recall((key, user), lambda: self._gains(stage.expect(user, deed)))
        names = dict.fromkeys((*found, *without))
        return Gains(float, {it: round(found[it] - without.get(it, 0), 6) for it in names})

    def _gains(self, changes: Changes) -> Gains:
        found = Gains(float)
        for (who, what, detail), amount in changes.items():
            if who not in self.cast.kinds:
                continue
            if what in (rehearsal.HEALTH, rehearsal.HEALED, rehearsal.TEMP):
                found[who] += amount
            elif what == rehearsal.COUNTER:
                found[who] += amount * self.tactics.counter_worth(self.cast.sheet(who), detail)
        return found


def _put_on(effect: Effect, bearer: str, source: str | None, fight: AnyFight) -> None:
    details = {it: getattr(effect, it) for it in ("amount", "type", "text", "rules", "origin")}
    effects.apply(
        fight, fight.creatures[bearer], effect.conditions, source, ("removed",), **details
    )


def _pass_a_turn(name: str, stage: Stage) -> None:
    def begin_and_end(fight: AnyFight) -> None:
        fight.game.turns.begin_turn(fight, fight.creatures[name])
        fight.game.turns.end_turn(fight, fight.creatures[name])

    stage.carry_out(begin_and_end)


def punishes_acting(rule: AnyRule) -> bool:
    """Whether a rule harms its bearer for taking an action."""
    return isinstance(rule, React) and "acted" in rule.subjects and rule.do in HARMS


def hinders(rule: AnyRule) -> bool:
    """Whether a rule bars its bearer from doing something, or slows it."""
    if isinstance(rule, Forbid):
        return not {"act", "move", "rise", "heal"}.isdisjoint(rule.subjects)
    if not (isinstance(rule, Modify) and "speed" in rule.subjects):
        return False
    return rule.cap is not None or rule.scale < 1 or (isinstance(rule.add, int) and rule.add < 0)
