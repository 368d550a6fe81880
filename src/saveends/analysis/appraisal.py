"""What moves and effects are worth, in points of health. Each is found once, by trying it."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from saveends.analysis import rehearsal
from saveends.analysis.cast import Cast
from saveends.analysis.rehearsal import Change, Changes, Deed, Lasting, Stage
from saveends.analysis.tactics import Move, aimed
from saveends.engine.play import effects
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Effect
from saveends.rules.language import Forbid, Limit, Modify, React

_LIMITED, _HINDERED = 0.25, 0.02
"""The share of its harm that a creature is taken to lose by having fewer actions, and by any
hindrance that its usual attack does not show, such as being slowed."""
_BAD_LUCK = 1.5
"""How many times its average a roll of harm may well be."""
OWED = 0.5
"""The share of a creature's harm in a turn that an offer to it is taken to be worth."""


class Boon(NamedTuple):
    """What an effect is expected to do for its bearer. For a harmful one, both are negative."""

    offence: float
    """The further harm that it deals."""
    defence: float
    """The harm that it is spared."""
    turns: float
    conditions: tuple[str, ...]
    text: str | None


class Share(Struct):
    """What one creature is expected to get from a deed."""

    harm: float = 0
    healing: float = 0
    temp: float = 0
    assets: float = 0
    """The worth of what it gains or spends besides."""
    boons: tuple[Boon, ...] = ()

    @property
    def good(self) -> float:
        """How much better off it is, were it to need all of this."""
        lasting = sum(it.offence + it.defence for it in self.boons)
        return self.healing + self.temp + self.assets + lasting - self.harm


class Forecast(Struct):
    """What a deed is expected to do: to its target, to its user, and to any others."""

    target: Share
    user: Share
    others: float
    """For the user's side, but for the `healing` that goes to allies."""
    healing: float
    overruled: bool
    """Whether the rules would refuse it, so long as nobody bears any effect."""

    def good(self, *, friendly: bool) -> float:
        """What it comes to for its user's side, if its target is on that side or is not."""
        on_target = self.target.good if friendly else -self.target.good
        return on_target + self.user.good + self.others + self.healing


class Appraisal:
    """The findings on one cast. Every name here is a stand-in's."""

    def __init__(self, cast: Cast) -> None:
        self.cast, self.tactics = cast, cast.tactics

    def moves(self, user: str) -> list[Move]:
        """All that a creature might do."""
        cast = self.cast
        return cast.recall(
            ("moves", user), lambda: [*self.tactics.moves(cast.fight, cast.sheet(user))]
        )

    def making(self, user: str, move: Move, target: str | None, *, forced: bool = True) -> Deed:
        """The deed of making a move."""
        command = aimed(move.command, user, (target,) if target else ())

        def deed(stage: Stage) -> None:
            self.tactics.afford(stage.fight, stage.fight.creatures[user], move)
            stage.run(command, forced=forced)

        return deed

    def tried(self, key: Hashable, user: str, deed: Callable[[], Deed]) -> Changes:
        """What a deed comes to, with nothing following it up."""
        return self.cast.recall((key, user), lambda: self.cast.stage(user).expect(user, deed()))

    # The usual attack

    def staple(self, user: str) -> tuple[Move | None, float]:
        """A creature's most harmful main move of those that are always ready, and that harm."""
        return self.cast.recall(("staple", user), lambda: self._staple(user))

    def _staple(self, user: str) -> tuple[Move | None, float]:
        best: tuple[Move | None, float] = (None, 0)
        main = [it for it in self.moves(user) if it.kind == self.tactics.kinds[-1]]
        for foe in self.cast.foes_of(user):
            for move in [it for it in main if not it.limited] or main:
                deed = self.making(user, move, foe, forced=False)
                changes = self.cast.stage(user).expect(user, deed)
                reach = min(move.count, self.cast.head_count(user)[1])
                harm = -changes[Change(foe, rehearsal.HEALTH)] * move.times * reach
                best = (move, harm) if harm > best[1] else best
            if best[0]:
                break
        return best

    def output(self, user: str) -> float:
        """The harm that a creature deals in a turn."""
        return self.staple(user)[1]

    def blow(self, user: str) -> float:
        """The harm that it deals to one foe."""
        move, harm = self.staple(user)
        return harm / min(move.count, self.cast.head_count(user)[1]) if move else 0

    def side_output(self, side: str) -> float:
        """The harm that a whole side deals in a round."""
        cast = self.cast

        def total() -> float:
            names = cast.sides.get(side, ())
            return sum(self.output(cast.stand_in(cast.sheet(it))) for it in names)

        return cast.recall(("output", side), total)

    def rate(self, side: str) -> float:
        """What a point of this side's health is worth, in its foes'.

        A turn that is not spent attacking draws the fight out, and the foes deal harm meanwhile.
        """

        def ratio() -> float:
            theirs = sum(self.side_output(it) for it in self.cast.sides if it != side)
            return min(1.5, max(0.2, self.side_output(side) / theirs)) if theirs else 1

        return self.cast.recall(("rate", side), ratio)

    # Effects

    def boon(self, bearer: str, source: str | None, lasting: Lasting, chance: float = 1) -> Boon:
        """What an effect is worth to a creature that has this chance of gaining it."""
        key = ("effect", bearer, source, lasting.effect)
        dealt, spared, mended, effect = self.cast.recall(
            key, lambda: self._in_a_round(bearer, source, lasting.effect)
        )
        offence = chance * dealt * lasting.turns
        defence = chance * (spared * lasting.rounds + mended * lasting.turns)
        turns = max(lasting.turns, lasting.rounds, 1)
        return Boon(offence, defence, turns, effect.conditions, effect.text)

    def is_at_risk(self, creature: Any) -> bool:
        """Whether its conditions, as bleeding does, may well finish it if it attacks."""
        name = self.cast.stand_in(creature)
        toll = sum(self._toll(name, it) for it in creature.conditions)
        return _BAD_LUCK * toll >= self.tactics.margin(creature) > 0

    def _toll(self, bearer: str, condition: str) -> float:
        """The harm that a condition does its bearer for attacking."""

        def put_on(fight: AnyFight) -> None:
            effects.apply(fight, fight.creatures[bearer], (condition,), None, ("removed",))

        def find() -> float:
            rules = self.cast.fight.book.conditions[condition].rules
            if not any(isinstance(it, React) and "acted" in it.hooks for it in rules):
                return 0
            return -self._attack_with(put_on, bearer, self.cast.foes_of(bearer)[0])[bearer]

        return self.cast.recall(("toll", bearer, condition), find)

    def _in_a_round(
        self, bearer: str, source: str | None, record: bytes
    ) -> tuple[float, float, float, Effect]:
        """The harm that an effect adds to its bearer's, that it wards off, and that it mends."""
        cast, effect = self.cast, msgspec.json.decode(record, type=Effect)
        known = [cast.fight.book.conditions[name] for name in effect.conditions]
        rules = [*effect.rules, *(rule for it in known for rule in it.rules)]
        foes = cast.foes_of(bearer)
        if not (foes and rules) or any(it.role for it in known):
            return 0, 0, 0, effect

        def put_on(fight: AnyFight) -> None:
            details = {it: getattr(effect, it) for it in ("amount", "type", "text", "rules")}
            until, origin = ("removed",), effect.origin
            creature = fight.creatures[bearer]
            effects.apply(
                fight, creature, effect.conditions, source, until, origin=origin, **details
            )

        def pass_a_turn(fight: AnyFight) -> None:
            fight.game.turns.begin_turn(fight, fight.creatures[bearer])
            fight.game.turns.end_turn(fight, fight.creatures[bearer])

        # What a source's allies gain, the source itself may not.
        is_hostile = source is not None and cast.sheet(source).side != cast.sheet(bearer).side
        attacker = (cast.ally_of(source) or source) if source and is_hostile else foes[0]
        victim = source if source and is_hostile else foes[0]
        own = self._attack_with(put_on, bearer, victim)
        theirs = self._attack_with(put_on, attacker, bearer)
        idle = self._difference(put_on, "turn", bearer, lambda stage: stage.carry_out(pass_a_turn))
        friends, enemies = cast.head_count(bearer)
        attacks = enemies / friends
        dealt = -own[victim] - theirs[attacker] * attacks
        if any(isinstance(it, Limit) for it in rules):
            dealt -= _LIMITED * self.output(bearer)
        elif not (dealt or theirs[bearer] or idle[bearer]) and any(map(_hinders, rules)):
            dealt -= _HINDERED * self.output(bearer)
        dealt -= sum(idle[it] for it in idle if cast.sheet(it).side != cast.sheet(bearer).side)
        return dealt, theirs[bearer] * attacks, own[bearer] + idle[bearer], effect

    def _attack_with(
        self, put_on: Callable[[AnyFight], None], user: str, target: str
    ) -> Counter[str]:
        if (move := self.staple(user)[0]) is None:
            return Counter()
        deed = self.making(user, move, target, forced=False)
        found = self._difference(put_on, ("staple", target), user, deed)
        return Counter({name: it * move.times for name, it in found.items()})

    def _difference(
        self, put_on: Callable[[AnyFight], None], key: Hashable, user: str, deed: Deed
    ) -> Counter[str]:
        """How much better off a deed leaves each creature, if an effect is put on first."""

        def with_it(stage: Stage) -> None:
            stage.carry_out(put_on)
            stage.happened.clear()
            deed(stage)

        found = self._gains(self.cast.stage(user).expect(user, with_it))
        found.subtract(self._gains(self.tried(key, user, lambda: deed)))
        return found

    def _gains(self, changes: Changes) -> Counter[str]:
        found: Any = Counter()
        for (who, what, detail), amount in changes.items():
            if who not in self.cast.kinds:
                continue
            if what in (rehearsal.HEALTH, rehearsal.HEALED, rehearsal.TEMP):
                found[who] += amount
            elif what == rehearsal.COUNTER:
                found[who] += amount * self.tactics.counter_worth(self.cast.sheet(who), detail)
        return Counter({name: round(amount, 6) for name, amount in found.items()})

    # Deeds

    def forecast(self, changes: Changes, user: str, target: str | None) -> Forecast:
        """Changes on a stage, as those who choose a move need them."""
        cast = self.cast
        everyone = dict.fromkeys(it.who for it in changes)
        shares = {name: self.share(changes, name) for name in everyone if name in cast.kinds}
        others = healing = 0.0
        for name, share in shares.items():
            if name in (user, target):
                continue
            if cast.sheet(name).side == cast.sheet(user).side:
                others, healing = others + share.good - share.healing, healing + share.healing
            else:
                others -= share.good
        others += self.output(user) * sum(name not in cast.kinds for name in everyone)
        on_target = Share() if target in (None, user) else shares.get(target or "", Share())
        overruled = changes[Change(user, rehearsal.OVERRULED)] > 0.5
        return Forecast(on_target, shares.get(user, Share()), others, healing, overruled)

    def share(self, changes: Changes, name: str) -> Share:
        """What changes on a stage come to for one creature."""
        share, sheet = Share(), self.cast.sheet(name)
        for (who, what, detail), amount in changes.items():
            if who != name or abs(amount) < 1e-9:
                continue
            match what:
                case rehearsal.HEALTH:
                    share.harm -= amount
                case rehearsal.HEALED:
                    share.healing += amount
                case rehearsal.TEMP:
                    share.temp += amount
                case rehearsal.COUNTER:
                    share.assets += amount * self.tactics.counter_worth(sheet, detail)
                case rehearsal.OWED:
                    share.assets += amount * OWED * self.output(name)
                case rehearsal.GAINS:
                    source = detail.source if detail.source in self.cast.kinds else None
                    boon = self.boon(name, source, detail, amount)
                    share.boons += (boon,) if boon.offence or boon.defence else ()
        if self.tactics.can_drop(sheet):
            felled = changes[Change(name, rehearsal.FALLS)] * self.tactics.full(sheet)
            share.harm = max(share.harm, felled)
        return share


def _hinders(rule: object) -> bool:
    """Whether a rule bars its bearer from doing something, or slows it."""
    if isinstance(rule, Forbid):
        return not {"act", "move", "rise", "heal"}.isdisjoint(rule.hooks)
    if not (isinstance(rule, Modify) and "speed" in rule.hooks):
        return False
    return rule.cap is not None or rule.scale < 1 or (isinstance(rule.add, int) and rule.add < 0)
