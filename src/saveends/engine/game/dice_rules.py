"""How a game's dice are typed and announced, and how it rolls a saving throw."""

from collections.abc import Mapping, Sequence
from typing import Generic

from saveends.basics.errors import InvalidCommand
from saveends.engine.play import effects, results
from saveends.engine.play.dice import Check, Deferred, SavingThrow
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import C, Fight, S
from saveends.engine.play.kept_checks import KeptCheck
from saveends.engine.state.events import Roll
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation, modified
from saveends.rules.language import Modify


class DiceRules(Generic[C, S]):
    """As it stands: numbered dice, and saves that only the table can settle."""

    calls: Mapping[str, str] = {"total": "the roll's final total", "saved": "yes, no or later"}
    """What may be announced in place of dice."""
    results: Sequence[str] = ()
    """Words that may stand alone for `result=WORD`, in a game that has that call."""
    save_dice: tuple[int, ...] = ()

    def read_face(self, word: str, sides: int) -> int:
        """A typed face of a die."""
        if word in ("0", "00") and sides in (10, 100):
            return sides
        if not (word.isdecimal() and len(word) < 4 and 1 <= int(word) <= sides):
            raise InvalidCommand(f'A d{sides} has no face "{word}". Give 1 to {sides}.')
        return int(word)

    def prepare(self, fight: Fight[C, S], check: Check) -> None:
        """Roll the dice that modifiers add to a check, and note any result that one fixes."""
        if not check.reasons:
            return
        if isinstance(check, KeptCheck):
            check.gather()
            return
        for reason in check.reasons:
            if isinstance(reason, AppliedRule) and isinstance(reason.rule, Modify):
                if reason.rule.dice and fight.table.foresees:
                    check.unrolled += (reason.rule.dice,)
                elif reason.rule.dice and not fight.table.announces(type(check)):
                    # An announced result has its modifiers in it already.
                    check.bonus += results.extra_dice(fight, check.who, reason)
                check.fixed = reason.rule.result or check.fixed

    def report(self, fight: Fight[C, S], roll: Roll) -> None:
        """Log a roll, and use up the modifiers that were good for only one."""
        fight.tell(roll)
        if not roll.why:
            return
        if fight.now.thrown:
            for reason in roll.why:
                if isinstance(reason, AppliedRule):
                    fight.now.thrown.pop(id(reason.rule), None)  # the next roll has dice of its own
        effects.use_up(fight, roll.why)

    def save_target(self, creature: C) -> int:
        """The total that a saving throw must reach."""
        return 0

    def saving_throw(self, fight: Fight[C, S], bearer: C, effect: Effect) -> bool:
        """Roll a save against an effect. In a game with no such roll the table announces it."""
        reasons = fight.rules(Modify, bearer, "save")
        purpose = message("roll.save", effect=refer_to(fight, bearer, effect))
        bonus, target = int(modified(0, reasons)), self.save_target(bearer)
        check = SavingThrow(bearer, purpose, self.save_dice, bonus, target, reasons=reasons)
        if not self.save_dice and not fight.table.has_called("saved"):
            raise Deferred
        return fight.roll(check).result == "success"

    def forced_save(
        self, fight: Fight[C, S], creature: C, facts: Sequence[str], dc: int | None, cause: str
    ) -> int:
        """Roll a save against a number. Return how far it fell short, or 0 if it did not."""
        reasons = fight.rules(Modify, creature, "save", Situation(frozenset(facts)))
        purpose, bonus = message("roll.forced-save", cause=cause), int(modified(0, reasons))
        check = SavingThrow(creature, purpose, self.save_dice, bonus, dc, reasons=reasons)
        if not self.save_dice and not fight.table.has_called("saved"):
            raise Deferred
        return shortfall(fight.roll(check))


def shortfall(roll: Roll) -> int:
    """How far a save fell short: 0 if it did not, and 1 if it failed with no total."""
    if roll.result != "failure":
        return 0
    return 1 if roll.total is None else max(1, (roll.target or 0) - roll.total)
