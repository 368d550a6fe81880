"""The Save: 2d6, modifiers and five results."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, about, read_choice, read_whole
from saveends.engine.game.dice_rules import DiceRules
from saveends.engine.play.dice import Check, Deferred
from saveends.engine.play.durations import refer_to
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import Message, Reason, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation, addition, modified
from saveends.games.glass_empires.sheet import Creature, Fight, Scene
from saveends.rules.language import Modify

Bonus = Annotated[Number, about("added to the Save: +1 or -1 for each Fact")]

RESULTS = ("crit", "pass", "seven", "fail", "fumble")
SUCCESSES = RESULTS[:3]
"""The results that make a yes-or-no Save."""
_SAVED = {"yes": "pass", "no": "fail"}
_SIGNS = {"hinders": -1, "helps": 1, "no": 0}


class Save(Check):
    """The game's one roll."""

    calls: ClassVar[tuple[str, ...]] = ("result", "total", "saved")
    passes = SUCCESSES

    def judge(self, natural: int | None, total: int) -> str:
        if natural == 2:
            return "fumble"
        if natural == 12 or total >= 12:
            return "crit"
        if total >= 7:
            return "pass" if total > 7 else "seven"
        return "fail" if total > 2 else "fumble"

    def announced(self, called: dict[str, str]) -> tuple[int | None, str]:
        total = read_whole("total", called["total"]) if "total" in called else None
        key = next((key for key in ("result", "saved") if key in called), None)
        if key is None:
            return super().announced(called)
        word = read_choice(key, called[key], (*RESULTS, *_SAVED, "later"))
        if word == "later":
            raise Deferred
        return total, _SAVED.get(word, word)


class Attempt(Save):
    """A Save whose own roll was given, so that `saved=` is left for those that it sets off."""

    calls = ("result", "total")


def is_announced(fight: Fight) -> bool:
    """Whether the table has called the next Save's outcome, which then needs no stats."""
    return fight.table.announces(_kind(fight))


def _kind(fight: Fight) -> type[Save]:
    return Attempt if fight.table.faces_left() or fight.table.announces(Attempt) else Save


def prepare(
    fight: Fight,
    who: Creature,
    what: Message,
    at: Situation,
    bonus: int = 0,
    why: Sequence[Reason] = (),
    kind: type[Save] = Save,
) -> Save:
    """A Save against `at.target`, if it has one, with every modifier counted."""
    rules = fight.roll_modifiers(who, fight.creature(at.target), at)
    reasons: list[Reason] = [*why, *rules]
    if bonus:
        reasons.append(message("glass-empires.from-the-table", bonus=bonus))
    for fact in fight.rules(Modify, who, "fact", at):
        if stated := _sign(fight, who, fact.condition) * addition(fact):
            bonus += stated
            reasons.append(
                message("glass-empires.fact", who, condition=fact.condition, bonus=stated)
            )
    return kind(who, what, (6, 6), int(modified(bonus, rules)), None, at.target, reasons)


def _sign(fight: Fight, who: Creature, condition: str) -> int:
    """Which way the table counts a condition as a Fact. Unless it says, not at all."""
    if (word := fight.table.stated(condition)) is None:
        said = message("glass-empires.no-fact", who, condition=condition)
        fight.assume(said, *(Flip("choose", word, condition) for word in ("hinders", "helps")))
        return 0
    return _SIGNS[read_choice(condition, word or "hinders", tuple(_SIGNS))]


def prepare_attempt(fight: Fight, who: Creature, what: Message, at: Situation, bonus: int) -> Save:
    """The Save of something that a character sets out to do."""
    return prepare(fight, who, what, at, bonus, kind=_kind(fight))


def roll_now(fight: Fight, save: Save) -> str:
    """The result of a Save that cannot wait."""
    try:
        return fight.roll(save).result
    except Deferred:
        raise InvalidCommand(f"This {save.purpose} cannot wait. Give its dice or result.") from None


class Dice(DiceRules[Creature, Scene]):
    """Every roll is a Save."""

    calls = {
        "result": "crit, pass, seven, fail or fumble, for each Save in turn",
        **DiceRules.calls,
    }
    results = RESULTS

    def saving_throw(self, fight: Fight, bearer: Creature, effect: Effect) -> bool:
        what = message("glass-empires.save-against", what=refer_to(fight, bearer, effect))
        reasons = fight.rules(Modify, bearer, "save")
        save = prepare(fight, bearer, what, Situation(actor=bearer.name), why=reasons)
        save.bonus = int(modified(save.bonus, reasons))
        return fight.roll(save).result in SUCCESSES
