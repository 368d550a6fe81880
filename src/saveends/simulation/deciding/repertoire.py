"""The moves that are of use to one kind of creature, and whom each is for."""

from collections.abc import Hashable, Iterator
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from saveends.analysis.tactics import Move
from saveends.engine.commands import AttackCommand
from saveends.engine.play.conditions import derive
from saveends.engine.play.readings import AURAS
from saveends.engine.state.questions import Question
from saveends.engine.state.records import SAVE, Creature, Effect
from saveends.rules.language import Condition, Note, React
from saveends.simulation.deciding import rehearsal
from saveends.simulation.deciding.appraisal import Appraisal, Forecast
from saveends.simulation.deciding.boons import HARMS
from saveends.simulation.deciding.follow_ups import FollowUps
from saveends.simulation.deciding.rehearsal import Change, Changes, Stage

Aim = Literal["foe", "ally", "self", "nobody"]

_GOOD_BLOW = 1.5
"""How many times its average harm a creature may hope to deal."""
_TRIFLE = 0.3
"""A move that does nothing to its target, and is worth no more than this besides, is not made."""
_MOST_ANSWERS = 4
"""Of the answers to a choice that a move brings, so many are tried."""


class Option(Struct):
    """A move that does some good."""

    move: Move
    key: int
    aim: Aim
    usual: Forecast
    """What it did on the first creature for which it was of use."""
    cures: bool = False
    """Whether it can end a condition on its target."""
    on: dict[str | None, Forecast] = field(default_factory=dict)
    """What it does to each creature that it has been weighed for; under None, to its user."""

    @property
    def only_heals(self) -> bool:
        """Whether it is for those who are low on health, and for nobody else."""
        return self.aim != "foe" and bool(self.usual.target.healing or self.usual.user.healing)


class Phase(Struct):
    """The options that take one kind of action."""

    kind: str
    options: list[Option]
    is_main: bool
    heals: bool
    """Whether any is for healing."""
    when_low: bool
    """Whether all are for their user when it is low on health."""
    steady: dict[Hashable, Move | None] | None
    """If all are attacks on one foe that are always ready: the best, by foe and its conditions."""


class Repertoire:
    """One kind of creature's options. `user` is the one that stands in for that kind."""

    def __init__(self, appraisal: Appraisal, user: str) -> None:
        self.appraisal, self.user = appraisal, user
        self.cast, self.tactics = cast, tactics = appraisal.cast, appraisal.tactics
        self.follow_ups = FollowUps(appraisal, lambda _: True)
        phases: list[Phase] = cast.recall(("phases", user), self._phases)
        self.phases = [it for it in phases if it.kind != tactics.off_turn]
        self.off_turn = next((it for it in phases if it.kind == tactics.off_turn), None)
        staple = appraisal.staples.of(user)[0]
        self.is_melee = staple is not None and staple.is_melee
        self.blow = _GOOD_BLOW * appraisal.staples.blow(user)
        """A foe with no more health than this is worth finishing off."""
        sheet = cast.sheet(user)
        self.has_aura = bool(sheet.like or sheet.traits) and AURAS in cast.fight.readings.traits(
            sheet
        )

    @property
    def names(self) -> set[str | None]:
        """The abilities that are among its options."""
        phases = (*self.phases, *filter(None, [self.off_turn]))
        return {option.move.name for it in phases for option in it.options}

    def _phases(self) -> list[Phase]:
        kinds = self.tactics.kinds
        if self.tactics.off_turn is not None:
            kinds += (self.tactics.off_turn,)
        found: list[Option] = []
        for move in self.appraisal.staples.moves(self.user):
            if move.kind not in kinds:
                continue
            for option in self._options(move):
                if not any(_outdoes(it, option) for it in found):
                    found.append(replace(option, key=len(found)))
        phases = []
        for kind in kinds:
            if options := [it for it in found if it.move.kind == kind]:
                is_main = kind == self.tactics.kinds[-1]
                heals = any(it.only_heals for it in options)
                when_low = all(
                    it.only_heals and it.aim != "ally" and not it.cures for it in options
                )
                steady = is_main and all(map(_is_plain, options))
                phases.append(
                    Phase(kind, options, is_main, heals, when_low, {} if steady else None)
                )
        return phases

    def _options(self, move: Move) -> list[Option]:
        """A move with the best answers to its choices, and without them if those hurt its user."""
        if not (found := self._aim(move)):
            return []
        option, target, asked = found
        best = option
        for question in {it.key: it for it in asked if it.who == self.user}.values():
            if any(it in self.cast.kinds for it in question.options):
                continue  # it asks whom, and these are only stand-ins
            plain = best.move.command
            for answer in question.options[1:_MOST_ANSWERS]:
                command = replace(plain, choose=plain.choose | {question.key: answer})
                other = replace(move, command=command)
                usual = self.appraisal.forecast(self._try(other, target), self.user, target)
                if _worth(usual, best.aim) > _worth(best.usual, best.aim) + 1e-6:
                    best = replace(best, move=other, usual=usual, on={})
        return [option, best] if best.usual.user.harm > option.usual.user.harm else [best]

    def _aim(self, move: Move) -> tuple[Option, str | None, list[Question]] | None:
        """Aim harm at a foe, and help at an ally or the user. Say on whom, and what was asked."""
        user, best, most, skips_foes = self.user, None, 0.0, False
        for aim, target in self._candidates(move):
            if skips_foes and aim == "foe":
                continue
            changes = self._try(move, target)
            asked = self.cast.stage(user, follows_up=True).asked
            option = Option(move, 0, aim, self.appraisal.forecast(changes, user, target))
            good = option.usual.target.good
            option.cures = aim != "foe" and good >= 0 and self._cures_any(move, target)
            is_of_use = good < 0 if aim == "foe" else (good > 0 or option.cures)
            if is_of_use:
                return option, target, asked
            skips_foes = skips_foes or good > 0 or not changes
            if not good and (worth := _worth(option.usual, aim)) > _TRIFLE and worth >= most:
                best, most = (option, target, asked), worth
        return best

    def _candidates(self, move: Move) -> Iterator[tuple[Aim, str | None]]:
        cast, user = self.cast, self.user
        if isinstance(move.command, AttackCommand) or "target" in move.command.args:
            every: list[tuple[Aim, str | None]] = [("foe", it) for it in cast.foes_of(user)]
            for aim, name in (*every, ("ally", cast.ally_of(user)), ("self", user)):
                if name and self.may_target(move, cast.sheet(name)):
                    yield aim, name
        yield "nobody", None

    def may_target(self, move: Move, other: Creature) -> bool:
        """Whether a move's printed target could be this creature of the set-up's."""
        return self.tactics.may_target(move, self.cast.sheet(self.user), other)

    def _try(self, move: Move, target: str | None, ailments: tuple[str, ...] = ()) -> Changes:
        """What a move and all that follows it come to, for a target with these conditions."""
        make = self.appraisal.staples.making(self.user, move, target)

        def deed(stage: Stage) -> None:
            fight = stage.fight
            if ailments:
                patient = fight.creatures[target or self.user]
                patient.effects = [
                    Effect(-n, (it,), until=(SAVE,)) for n, it in enumerate(ailments, 1)
                ]
                patient.conditions = derive(fight, patient)
                fight.subjects.note_all(patient)
            make(stage)
            self.follow_ups.on_stage(stage)

        return self.cast.stage(self.user, follows_up=True).expect(self.user, deed)

    def _cures_any(self, move: Move, target: str | None) -> bool:
        book = self.cast.fight.book
        every = (it for it in book.names if _is_an_ailment(book.conditions[it]))
        ailments = tuple(it for it in every if it not in self.tactics.out)
        changes = self._try(move, target, ailments)
        patient = target or self.user
        return any(changes[Change(patient, rehearsal.LOSES, it)] > 0 for it in ailments)

    def cure(self, option: Option, condition: str) -> float:
        """The chance that an option ends a condition on its target."""
        ally = self.cast.ally_of(self.user) if option.aim == "ally" else None
        target = ally or (None if option.aim == "nobody" else self.user)

        def chance() -> float:
            changes = self._try(option.move, target, (condition,))
            return changes[Change(target or self.user, rehearsal.LOSES, condition)]

        return self.cast.recall(("cure", self.user, option.key, condition), chance)

    def forecast(self, option: Option, target: Any) -> Forecast:
        """What an option does to a creature in play, or with None to its user."""
        name = target and target.name
        if (found := option.on.get(name)) is None:
            user = self.user
            stand_in = self.cast.stand_in(target, user) if target else user
            found = option.on[name] = self.cast.recall(
                ("move", user, option.key, stand_in),
                lambda: self.appraisal.forecast(self._try(option.move, stand_in), user, stand_in),
            )
        return found


def _worth(forecast: Forecast, aim: Aim) -> float:
    return forecast.good(friendly=aim != "foe")


def _outdoes(one: Option, other: Option) -> bool:
    """Whether another way to use the same ability, as with an enhancement, adds nothing."""
    is_same = one.move.name and (one.move.name, one.aim) == (other.move.name, other.aim)
    return bool(is_same) and _worth(one.usual, one.aim) >= _worth(other.usual, other.aim)


def _is_plain(option: Option) -> bool:
    move, usual = option.move, option.usual
    is_simple = not (usual.overruled or usual.healing or usual.user.healing or usual.user.harm)
    return option.aim == "foe" and move.count == 1 and not move.limited and is_simple


def _is_an_ailment(condition: Condition) -> bool:
    """Whether it is a condition proper, with a rule that may hamper or harm its bearer."""
    bites = any(
        it.do.endswith(HARMS) if isinstance(it, React) else not isinstance(it, Note)
        for it in condition.rules
    )
    return bites and not (condition.role or condition.minor)
