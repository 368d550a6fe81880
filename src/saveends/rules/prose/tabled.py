"""A game's phrases as data: a TOML table for each category, from templates to their meanings.

    [effect]
    "gains? {digits} levels? of dread" = { do = "apply", condition = "dread", amount = "{digits}" }

Text that is just `{slot}` is that slot's meaning, and any other has its slots filled in. A list is
a tuple, into which a slot's tuple is spliced. A table is one of `_KINDS`, by the key that it has.
With `of`, an effect becomes a clause about that creature.

`clauses` lists effects, predicates or whole clauses. They may be said `of` a creature, `when` or
`unless` some checks hold, `until` a duration, `under` a lead, or `early`, before the roll.
A `lead` is the checks that govern whatever follows it.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import replace

from saveends.rules.language import AnyRule, React
from saveends.rules.prose import parts
from saveends.rules.prose.english import adjuncts
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.parts import SUBJECT, Check, Statement, Statements, Who
from saveends.rules.prose.phrases import Phrases

_SLOT = re.compile(r"\{(\w+)\}")
Table = dict[str, Any]


def add_tables(phrases: Phrases, toml: str) -> None:
    """Add every phrase of a file."""
    for category, templates in tomllib.loads(toml).items():
        for template, meaning in templates.items():
            phrases.add(category, template, partial(_meaning, meaning))


def _meaning(pattern: object, /, **slots: Any) -> object:
    """None where a slot holds more than its key can, such as a choice among choices."""
    try:
        return _built(_filled(pattern, slots))
    except msgspec.ValidationError:
        return None


def _filled(pattern: object, slots: Mapping[str, Any]) -> Any:
    """A key whose slot was left out of the sentence is left out too."""
    if isinstance(pattern, str):
        if whole := _SLOT.fullmatch(pattern):
            return slots.get(whole[1])
        return _SLOT.sub(lambda slot: str(slots.get(slot[1], "")), pattern).strip()
    if isinstance(pattern, list):
        items = [(isinstance(it, str), _filled(it, slots)) for it in pattern]
        spliced = (it if slot and isinstance(it, tuple) else (it,) for slot, it in items)
        return tuple(each for it in spliced for each in it if each is not None)
    if isinstance(pattern, dict):
        values = {key: _filled(it, slots) for key, it in pattern.items()}
        return {key: it for key, it in values.items() if it is not None}
    return pattern


def _built(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_built, value))
    if not isinstance(value, dict):
        return value
    if "clauses" in value:
        return _clauses(value)
    key = next(it for it in _KINDS if it in value)
    subject = _who(value.pop("of")) if "of" in value and key not in ("check", "event") else None
    meaning = _KINDS[key](value)
    return (Statement(meaning, subject),) if subject else meaning


def _clauses(table: Table) -> Statements | None:
    items = _built(table["clauses"])
    if None in items:
        return None
    each = chain.from_iterable(it if isinstance(it, tuple) else (it,) for it in items)
    said = tuple(it if isinstance(it, Statement) else Statement(it) for it in each)
    if "of" in table:
        said = said_of(0, _who(table["of"]), 0, said)
    checks = _built(table.get("when", ()))
    if denied := table.get("unless"):
        if denied[1:] or not (terms := parts.opposite(denied[0].terms)):
            return None
        checks += (replace(denied[0], terms=terms),)
    leads = (
        adjuncts.checking(checks) if checks else None,
        adjuncts.lasting(_built(table["until"])) if "until" in table else None,
        adjuncts.beforehand if table.get("early") else None,
        table.get("under"),
    )
    for lead in filter(None, leads):
        said = adjuncts.govern(lead, said) or ()
    return said if said or not items else None


def _check(table: Table) -> Check:
    upkeep = msgspec.convert(tuple(map(_unsaid, table.get("upkeep", ()))), tuple[React, ...])
    return Check(table["check"], _who(table["of"]) if "of" in table else None, upkeep=upkeep)


def _who(who: Who | Table | str) -> Who:
    found: Who = msgspec.convert({"role": who}, Who) if isinstance(who, str) else _built(who)
    return found


def _rule(table: Table) -> AnyRule:
    rule: AnyRule = msgspec.convert(_unsaid(table), AnyRule)
    return rule


def _unsaid(table: Table | AnyRule) -> Table:
    """A rule's table, whose sentence is yet to be filled in. A slot gives a rule ready made."""
    if not isinstance(table, dict):
        return dict(msgspec.to_builtins(table))
    inner = {key: tuple(map(_unsaid, table[key])) for key in ("rules", "then") if key in table}
    return {"says": "", "kind": "react" if "do" in table else "modify"} | table | inner


_KINDS: dict[str, Callable[[Table], Any]] = {
    "do": lambda it: parts.Do(msgspec.convert(_unsaid(it), React)),
    "has": lambda it: parts.Has(tuple(map(_rule, it["has"]))),
    "rule": lambda it: _rule(it["rule"]),
    "amends": lambda it: parts.Changes(
        _rule(it["amends"]), parts.Action(scope="trigger", against=SUBJECT), defends=True
    ),
    "becomes": lambda it: parts.Becomes(it["becomes"], timeless=it.get("timeless", False)),
    "being": lambda it: Who(it.get("role", "subject"), it["being"], it.get("place")),
    "check": _check,
    "lead": lambda it: adjuncts.checking(_built(it["lead"])),
    "event": lambda it: parts.Moment(it["event"], it.get("when", ()), _who(it.get("of", SUBJECT))),
    "aside": lambda it: parts.Aside(it["aside"], it.get("scenery", True)),
    "until": lambda it: parts.Duration(it["until"]),
}
