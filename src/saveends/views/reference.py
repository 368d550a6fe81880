"""What each condition does and how it ends, written from the data that the engine runs."""

from collections.abc import Iterable, Iterator

import msgspec

from saveends.rules.blanks import in_general
from saveends.rules.durations import read_duration, time_text
from saveends.rules.index import Rulebook
from saveends.rules.language import (
    EVERYONE,
    Area,
    Condition,
    React,
    Rule,
    Situational,
    While,
    as_words,
    ends_itself,
)
from saveends.views.sentences import capitalised

_ENDINGS = {
    "save": "a save ends it",
    "eot": "it ends with the bearer's turn",
    "end": "it lasts to the end of the {who}'s next turn",
    "start": "it lasts to the start of the {who}'s next turn",
    "down": "it lasts until the {who} drops",
    "round": "it ends with the round",
    "next-round": "it ends with the next round",
    "rounds": "it lasts {count} of the bearer's turns",
    "time": "it lasts {time}",
    "encounter": "it ends with the fight",
    "removed": "it has no time limit",
}
_FEATURE = "The rules of any trait or ability with this name."
_REPEATS = {
    "replace": "A new source displaces the old.",
    "highest": "Of each type, only the highest counts.",
    "move": "A new source displaces the old, and a source can have it on only one creature.",
    "stack": "Gaining it again adds to its level.",
    "ignore": "Gaining it again changes nothing.",
}


class Entry(msgspec.Struct, frozen=True):
    """One condition, in plain sentences."""

    name: str
    summary: str
    does: list[str]
    ends: list[str]
    minor: bool


def entry(book: Rulebook, name: str) -> Entry:
    """The reference for a condition."""
    condition = book.conditions[name]
    ending = [rule for rule in condition.rules if _ends_it(name, rule)]
    does = list(dict.fromkeys(_sentences(it for it in condition.rules if it not in ending)))
    if condition.feature:
        return Entry(condition.feature, condition.summary or _FEATURE, does, [], minor=True)
    if condition.link and condition.link != name:
        does += [
            f"The source: {in_general(rule, 'the source', 'the bearer')}"
            for rule in book.conditions[condition.link].rules
            if not _ends_it(condition.link, rule)
        ]
    does += [_REPEATS[condition.repeat]] if condition.repeat in _REPEATS else []
    does += [f"Its level is at most {condition.levels}."] if condition.levels else []
    ends = [*_usual_ending(condition), *map(in_general, ending)]
    ends += ["It ends at level 0."] if condition.repeat == "stack" else []
    ends += ["It ends once it has been used."] if any(map(_uses_up, condition.rules)) else []
    ends += ["It ends when its source dies or leaves."] if condition.link else []
    ends += [f"{it.capitalize()} ends it." for it in book.names if _ended_by(book, name, it)]
    return Entry(name, condition.summary, does, ends if name != EVERYONE else [], condition.minor)


def entries(book: Rulebook) -> list[Entry]:
    """The reference for a whole game: conditions, minor ones, features, rules for everyone."""
    names = sorted(book.names, key=lambda name: book.conditions[name].minor)
    names += [name for name, condition in book.conditions.items() if condition.feature]
    return [
        entry(book, name) for name in (*names, EVERYONE) if book.conditions[name] != Condition()
    ]


def _uses_up(rule: Rule) -> bool:
    return isinstance(rule, Situational) and rule.uses_up


def _sentences(rules: Iterable[Rule], lead: str = "") -> Iterator[str]:
    """What these rules say, and the rules inside them where those say more."""
    for rule in rules:
        yield lead + capitalised(in_general(rule))
        if isinstance(rule, React):
            yield from _sentences(rule.then, lead)
        if isinstance(rule, Area | React):
            inside = isinstance(rule, Area) or rule.do == "area"
            more = (it for it in rule.rules if it.says != rule.says)
            yield from _sentences(more, "Inside: " if inside else "Meanwhile: ")


def _ends_it(name: str, rule: Rule) -> bool:
    return ends_itself(name, rule) or isinstance(rule, While)


def _ended_by(book: Rulebook, name: str, other: str) -> bool:
    return other != name and any(
        isinstance(rule, React)
        and (rule.do, rule.condition, rule.subjects) == ("end", name, ("gained",))
        for rule in book.conditions[other].rules
    )


def _usual_ending(condition: Condition) -> list[str]:
    if as_words(condition.until) == ("removed",):
        derived = any(isinstance(rule, While) for rule in condition.rules)
        return [] if derived else ["It has no time limit, unless one is stated."]
    usual = _durations(as_words(condition.until))
    needs = "outside a fight" if "encounter" in as_words(condition.until) else "with no source"
    otherwise = f"; {needs}, {_durations([condition.otherwise])}" if condition.otherwise else ""
    return [f"Unless a duration is stated, {usual}{otherwise}."]


def _durations(texts: Iterable[str]) -> str:
    return ", or ".join(
        _ENDINGS[kind].format(who=who, count=count, time=time_text(count))
        for kind, who, count in map(read_duration, texts)
    )
