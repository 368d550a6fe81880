"""Effects that do not say how long they last, and so last as a condition would."""

import re

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Area, React
from saveends.rules.prose.parts import TARGET, Changes, Duration, Has, Statements
from saveends.rules.prose.phrases import Phrases

_UNSTATED = Duration("unstated")
_FIGHT = re.compile(r"(?i)of the (?:encounter|fight|combat)")


def add_phrases(phrases: Phrases) -> None:
    """Add a last reading of each sentence, in which what lasts needs no duration."""
    phrases.add("sentence", "{clauses}", lambda clauses: _timed(clauses))
    phrases.add(
        "result", "{bare}", lambda bare: _timed(tuple(replace(it, who=TARGET) for it in bare))
    )


def _timed(statements: Statements) -> Statements:
    return tuple(
        replace(it, until=it.until or _UNSTATED) if isinstance(it.effect, Has | Changes) else it
        for it in statements
    )


def untimed(rule: AnyRule) -> AnyRule:
    """The rule, with no `until` wherever its sentence stated none."""
    if isinstance(rule, Area):
        return replace(rule, rules=tuple(map(untimed, rule.rules)))
    return _reaction(rule, rule.says) if isinstance(rule, React) else rule


def _reaction(rule: React, says: str) -> React:
    # The shared grammar gives `its next attack roll` the whole fight, unless the words limit it.
    assumed = (rule.do, rule.until) == ("apply", "encounter") and not _FIGHT.search(says)
    return replace(
        rule,
        until=() if assumed or rule.until == _UNSTATED.word else rule.until,
        rules=tuple(map(untimed, rule.rules)),
        then=tuple(_reaction(it, says) for it in rule.then),
    )
