"""The text of an ability's result, such as `5 fire damage; slowed (save ends)`, made runnable.

A clause, the text between semicolons, is read whole or not at all. One that is not read is
shown for the table to apply.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import ClassVar

from saveends.basics.forms import read_whole
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.results import Choice, Damage, Forced, Impose, Manual, Parts
from saveends.rules.amounts import AMOUNT, read_amount
from saveends.rules.index import Rulebook
from saveends.rules.language import as_words

Phrase = tuple[str, Callable[[re.Match[str]], Parts | None]]
"""A pattern for lower-case text, and what a match of it does."""

_JOINT = re.compile(r", and |, | and | \+ | plus ")
_SUBJECT = re.compile(r"^(?:the target )?(?:is |falls )?")
_AFTERTHOUGHT = re.compile(r"(?i),? (?:and|then) (?=the )|, (?:and|then) |, (?=the target )")
"""What follows one of these, after damage, is a thing apart, and cannot cost the damage."""
_JOTTED = re.compile(r"(?i),? and |, ")
_QUALIFYING = re.compile(
    r"(?i)\b(?:or|if|unless|when|only|instead|plus|per|each|extra|more|half|halved|doubled?"
    r"|damage|ignor\w+|which|to (?:the|an?|any|all|one) (?!defenses))\b"
)
"""After any other joint, only what could not bear on the damage is a thing apart."""
_NO_TAG = r"\b(if|or|unless)\b|[<(]|^(?:the|this) effect\b"
_DMG = re.compile(r"(?i)\bdmg\b")
_BARE_SAVE = re.compile(r"(?i),? (save ends(?: both| all)?)$")
_PLAIN = str.maketrans("’‘−–", "''--", "*_")
_MOST_PHRASES = 12


class Grammar:
    """Reads results. A game subclasses it to add phrases, durations and kinds of clause."""

    durations: ClassVar[dict[str, str]] = {
        "(save ends)": "save",
        "(save ends both)": "save",
        "(save ends all)": "save",
        "(eot)": "eot",
        "until the end of your next turn": "end:source",
        "until the start of your next turn": "start:source",
        "until the end of its next turn": "end:bearer",
        "until the end of their next turn": "end:bearer",
        "until the start of its next turn": "start:bearer",
        "until the start of their next turn": "start:bearer",
        "until the end of the encounter": "encounter",
    }

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.wordings = {
            normal(wording): name
            for name in (*book.names, *book.removed)
            for wording in (name, name.replace("-", " "), *book.conditions[name].aliases)
        }
        self.untimed = {
            n for n, it in book.conditions.items() if as_words(it.until) == ("removed",)
        }
        others = ["(?!damage)[a-z]+(?= damage)"] if book.vocabulary.other_damage_types else []
        self.type = f"(?:{'|'.join([*book.vocabulary.damage_types, *others])})"
        self.lasting = f"(?: (?P<until>{'|'.join(map(re.escape, self.durations))}))?"
        """A pattern for an optional duration; `until` reads what it matched."""
        self._phrases = [(re.compile(pattern), build) for pattern, build in self.phrases()]
        self.read = lru_cache(maxsize=4096)(self._read)
        self._clause = lru_cache(maxsize=4096)(self.clause)  # Results differ, but share clauses.

    @classmethod
    @lru_cache(maxsize=64)
    def of(cls, book: Rulebook) -> "Grammar":
        """The grammar that knows these conditions."""
        return cls(book)

    def phrases(self) -> Iterator[Phrase]:
        """The wordings that it knows."""
        yield "no effect|nothing|-", lambda _: ()
        yield (
            rf"(?:the target takes )?({AMOUNT})(?: ({self.type}))?(?: damage)?",
            lambda m: (Damage(read_amount(m[1]), m[2]),),
        )
        yield (
            r"(push|pull|slide) (\d+)(?: squares?)?",
            lambda m: (Forced(m[1], read_whole(m[1], m[2])),),
        )
        yield rf"(.+?){self.lasting}", self._conditions

    def until(self, match: re.Match[str]) -> tuple[str, ...]:
        """The duration that a pattern ending in `lasting` found."""
        return (self.durations[match["until"]],) if match["until"] else ()

    def _conditions(self, match: re.Match[str]) -> Parts | None:
        wordings = _JOINT.split(match[1])
        names = [
            self.wordings.get(w) or self.wordings.get(_SUBJECT.sub("", w), "") for w in wordings
        ]
        if not all(names):
            return None
        names = list(dict.fromkeys(names))
        # In "prone and dazed (save ends)" the save is not for what has no duration of its own.
        apart = [name for name in names if name in self.untimed]
        timed = tuple(name for name in names if name not in apart)
        if not (apart and timed and match["until"]):
            return (Impose(tuple(names), self.until(match)),)
        return Impose(tuple(apart)), Impose(timed, self.until(match))

    def _read(self, text: str) -> Parts:
        parts: list[Parts] = []
        for clause in filter(None, map(str.strip, text.split(";"))):
            self.add_clause(parts, _spelled_out(clause))
        return tuple(part for clause in parts for part in clause)

    def add_clause(self, clauses: list[Parts], text: str) -> None:
        """Read one more clause of a result. Some games have clauses that amend the last."""
        clauses.append(self._clause(text))

    def clause(self, text: str) -> Parts:
        """What one clause does; or, if any of it is unknown, the clause for the table."""
        plain = self.plain(text)
        if (parts := self.sequence(plain)) is not None:
            return parts
        if choice := self.choice(plain):
            return (choice,)
        if "instead" not in plain and (parts := self._damage_and_more(text)):
            return parts
        timed = re.fullmatch(rf"(?:the target (?:is )?)?(.+?){self.lasting}", plain)
        if timed and timed["until"] and not re.search(_NO_TAG, timed[1]):
            return (Manual(text, timed[1], self.until(timed)),)
        return (Manual(text),)

    def _damage_and_more(self, text: str) -> Parts | None:
        """Damage at the head of a clause is dealt, whatever becomes of the rest."""
        for joint in (_AFTERTHOUGHT, _JOTTED):
            first, *rest = joint.split(text, maxsplit=1)
            if not rest or (joint is _JOTTED and _QUALIFYING.search(rest[0])):
                continue
            damage = self.sequence(self.plain(first))
            if damage and all(isinstance(part, Damage) for part in damage):
                return damage + self.clause(rest[0])
        return None

    def plain(self, text: str) -> str:
        """Text in the form that the phrases are written for."""
        return normal(text)

    def choice(self, text: str) -> Choice | None:
        """`a or b`, and `a, b, or c`. A duration at the end is for all that can have one."""
        listing = ", or " in text and text.count(",") > 1
        wordings = re.split(", or | or |, " if listing else ", or | or ", text)
        if not 1 < len(wordings) <= _MOST_PHRASES or wordings[0].isdigit():
            return None
        endings = tuple(self.durations)
        shared = next((f" {ending}" for ending in endings if text.endswith(ending)), "")
        options = {}
        for wording in wordings:
            whole = (
                wording
                if wording.endswith(endings) or wording in self.untimed
                else wording + shared
            )
            if (parts := self.phrase(whole)) is None:
                return None
            options[whole] = parts
        return Choice(tuple(options.items())) if len(options) > 1 else None

    def sequence(self, text: str) -> Parts | None:
        """Phrases joined by commas or `and`, each taken as long as it can be."""
        joints = [*_JOINT.finditer(text)]
        if len(joints) > _MOST_PHRASES:
            return None
        ends = [(len(text), len(text)), *(joint.span() for joint in reversed(joints))]
        parts: Parts = ()
        start = 0
        while start < len(text):
            for stop, resume in ends:
                if stop > start and (found := self.phrase(text[start:stop])) is not None:
                    parts, start = parts + found, resume
                    break
            else:
                return None
        return parts

    def phrase(self, text: str) -> Parts | None:
        """What one phrase does, if it is known."""
        for pattern, build in self._phrases:
            if (match := pattern.fullmatch(text)) and (parts := build(match)) is not None:
                return parts
        return None


def _spelled_out(clause: str) -> str:
    """A clause as it would be printed, without the shorthand of someone typing at the table."""
    return _BARE_SAVE.sub(r" (\1)", _DMG.sub("damage", clause))


def listed_states(text: str) -> list[str]:
    """`the target is slowed and dazed`, as `slowed` and `dazed`."""
    return [_SUBJECT.sub("", wording) for wording in _JOINT.split(text)]


@lru_cache(maxsize=256)  # Each kind of clause asks for it in turn.
def normal(text: str) -> str:
    """Printed text without its case, emphasis, curly quotes or full stop."""
    return " ".join(text.translate(_PLAIN).lower().split()).removesuffix(".")


def read_result(fight: AnyFight, text: str) -> Parts:
    """What a result's text does in this fight."""
    return fight.game.grammar.of(fight.book.for_text).read(text)
