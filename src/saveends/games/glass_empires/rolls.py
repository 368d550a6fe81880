"""The Save: 2d6, modifiers and five results."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, about, read_choice, read_whole
from saveends.engine.play.dice import Check, Deferred
from saveends.engine.state.reasons import Situation, addition, modified, title
from saveends.games.glass_empires.sheet import Creature, Fight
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
    called = fight.table.called
    return Attempt if fight.table.faces or called.get("result") or called.get("total") else Save


def prepare(
    fight: Fight,
    who: Creature,
    what: str,
    at: Situation,
    bonus: int = 0,
    why: Sequence[object] = (),
    kind: type[Save] = Save,
) -> Save:
    """A Save against `at.target`, if it has one, with every modifier counted."""
    rules = fight.roll_modifiers(who, fight.creature(at.target), at)
    reasons = [*why, *rules]
    if bonus:
        reasons.append(f"From the table: {bonus:+}.")
    for fact in fight.rules(Modify, who, "fact", at):
        if stated := _sign(fight, who, fact.condition) * addition(fact):
            bonus += stated
            reasons.append(f"{title(fact.condition)} ({who.name}) is a Fact here: {stated:+}.")
    return kind(who, what, (6, 6), int(modified(bonus, rules)), None, at.target, reasons)


def _sign(fight: Fight, who: Creature, condition: str) -> int:
    """Which way the table counts a condition as a Fact. Unless it says, not at all."""
    if (word := fight.table.stated(condition)) is None:
        text = f"being {condition} is no Fact for or against {who.name}'s Save."
        fight.assume(who, text, f"choose={condition}:hinders")
        return 0
    return _SIGNS[read_choice(condition, word or "hinders", tuple(_SIGNS))]


def prepare_attempt(fight: Fight, who: Creature, what: str, at: Situation, bonus: int) -> Save:
    """The Save of something that a character sets out to do."""
    return prepare(fight, who, what, at, bonus, kind=_kind(fight))


def roll_now(fight: Fight, save: Save) -> str:
    """The result of a Save that cannot wait."""
    try:
        return fight.roll(save).result
    except Deferred:
        raise InvalidCommand(f"This {save.what} cannot wait. Give its dice or result.") from None
