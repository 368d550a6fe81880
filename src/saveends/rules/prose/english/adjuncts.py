"""Triggers, conditions and durations that lead a sentence, and so govern all that follows."""

from collections.abc import Callable

from msgspec.structs import replace

from saveends.rules.prose.english.triggers import Moments, once
from saveends.rules.prose.parts import (
    ME,
    THEY,
    Aside,
    Becomes,
    Changes,
    Check,
    Choice,
    Do,
    Duration,
    Statement,
    Statements,
    Who,
    is_offer,
    mentions,
)
from saveends.rules.prose.phrases import Phrases

Adjunct = Callable[[Statement], Statement | None]
"""What a trigger, a condition or a duration does to a statement that it governs."""
_SUMS = ("heal", "temp", "damage", "malice")


def add_phrases(phrases: Phrases) -> None:
    """Add `lead`."""
    add = phrases.add
    add("lead", "{checks}", lambda checks: checking(checks))
    add("lead", "{duration}", lambda duration: lasting(duration))
    add("lead", "{moments} [and {conditions}]", at_moments)
    add("lead", "if {moments:happening}", at_moments)
    add("lead", "{awaited}|{timely}")
    add("awaited", "{happening:moments} {duration}", _for_a_time)
    add(
        "awaited",
        "(the next time|the first time|if) {happening} {duration}",
        lambda happening, duration: (
            None
            if happening[1:]
            else _for_a_time((replace(happening[0], next_only=True),), duration)
        ),
    )
    add("lead", "once {period}", lambda period: _limiting(period))
    add("lead", "{pause} against {who}", lambda pause, who: _against(who))
    add("lead", "from the start of the encounter", lambda: lambda it: it if it.moments else None)
    add("lead", "{_:pause} for (each|every) {tally} {_:comma}", _so_much_each)
    add("lead", "if {_:person} (do|does) [so]|{_:point_in_an_action} {_:comma}", lambda: offered)
    add("lead", "as a free triggered action", lambda: afterwards)

    add("resolved", "resolves|is (resolved|used|made|completed)|ends")
    add("this_move", "(the|this|that) {_:journey}")
    add("using_it", "(using|making|{_:person} (uses?|makes?)) ({_:this_one}|the [power] roll)")
    add("timely", "{_:while_moving}", lambda: offered)
    add(
        "timely",
        "after ({_:triggering}|it|{_:this_one}|the [power] roll|{_:this_move}) {_:resolved}"
        "|after ({_:using_it}|{_:this_one}|the (power roll|strike))"
        "|(after|at the end of) {_:this_move}"
        "|afterward|when ({_:this_move} ends|{_:person} ends? {_:this_move})",
        lambda: afterwards,
    )
    add(
        "timely",
        "before ({_:using_it}|the [power] roll [is made]|{_:this_one} is (used|made))",
        lambda: beforehand,
    )


def checking(checks: tuple[Check, ...]) -> Adjunct:
    """It holds only on these conditions."""
    return lambda it: replace(it, checks=checks + it.checks)


def lasting(duration: Duration) -> Adjunct:
    """It lasts so long, or if it has a trigger, that counts for so long."""

    def change(it: Statement) -> Statement | None:
        if it.moments:
            return None if it.during else replace(it, during=duration)
        momentary = isinstance(it.effect, Do | Choice)
        return None if it.until or momentary else replace(it, until=duration)

    return change


def at_moments(moments: Moments, conditions: tuple[Check, ...] = ()) -> Adjunct:
    """It happens at these moments."""
    return lambda it: (
        replace(it, moments=moments, checks=conditions + it.checks) if _fits(it, moments) else None
    )


def _fits(it: Statement, moments: Moments) -> bool:
    """So much for each square moved already waits for a move, and a lead may say which."""
    by_the_square = isinstance(it.effect, Do) and it.effect.reaction.times == "distance"
    moves = all(m.event == "moved" and not m.who.place for m in (*moments, *it.moments))
    return not it.moments or (by_the_square and moves)


def _for_a_time(happening: Moments, duration: Duration) -> Adjunct:
    return lambda it: (
        replace(it, moments=happening, during=duration)
        if _fits(it, happening) and not it.during
        else None
    )


def _limiting(period: str) -> Adjunct:
    def change(it: Statement) -> Statement | None:
        if is_apart(it) and it.moments:  # Whoever takes up offers can count them.
            return replace(it, moments=tuple(replace(m, once=period) for m in it.moments))
        return replace(it, moments=moments) if (moments := once(it.moments, period)) else None

    return change


def _so_much_each(tally: str) -> Adjunct:
    def change(it: Statement) -> Statement | None:
        done = it.effect.reaction if isinstance(it.effect, Do) else None
        if not done or done.do not in _SUMS or done.times or not isinstance(done.amount, int):
            return None
        alone = it.who == ME and not (it.checks or it.moments) and tally in ("count", "targets")
        return replace(it, effect=Do(replace(done, times=tally))) if alone else None

    return change


def _against(who: Who) -> Adjunct:
    def change(it: Statement) -> Statement | None:
        if not isinstance(it.effect, Changes) or it.effect.action.against:
            return None
        return replace(it, effect=replace(it.effect, action=replace(it.effect.action, against=who)))

    return change


def afterwards(it: Statement) -> Statement | None:
    """What is done at one moment comes after the action in any case."""
    return it if isinstance(it.effect, Do | Becomes | Choice | Aside) else None


def beforehand(it: Statement) -> Statement | None:
    """It is done before the roll."""
    return replace(it, early=True) if isinstance(it.effect, Do | Aside) else None


def offered(it: Statement) -> Statement | None:
    """An offer can be taken up at whatever point in a move the text says."""
    return it if is_apart(it) else None


def is_apart(it: Statement) -> bool:
    """Whether it stands even if an optional effect before it is not taken."""
    if isinstance(it.effect, Becomes):
        return it.effect.optional
    return isinstance(it.effect, Aside) or is_offer(it)


def govern(adjunct: Adjunct, statements: Statements) -> Statements | None:
    """The statements under an adjunct, if it makes sense for all of them."""
    governed = tuple(filter(None, map(adjunct, statements)))
    return governed if len(governed) == len(statements) else None


def _is_only_resisted(it: Statement) -> bool:
    """Whether it has no condition of its own, but that the same creature fails to resist it."""
    return all(c.who == it.who == THEY and mentions(c.terms, "potency:") for c in it.checks)


def led(start: int, lead: Adjunct, end: int, clauses: Statements) -> Statements | None:
    """The clauses under a lead, whose words run from `start` to `end`."""
    governed = govern(
        lead, tuple(replace(it, setting=((start, end), *it.setting)) for it in clauses)
    )
    if governed and len(governed[0].checks) > len(clauses[0].checks) and not governed[0].moments:
        # In `if A, B, and if C, D`, there is no telling whether D needs A.
        alike = all(it.checks == clauses[0].checks for it in clauses)
        rival = any(mentions(check.terms, "potency:") for check in governed[0].checks)
        nested = not (rival or clauses[0].checks) and all(map(_is_only_resisted, clauses))
        return governed if alike or nested else None
    return governed
