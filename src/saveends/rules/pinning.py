"""Fixing what a homebrew file means when it is loaded, so that no later release changes it."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand, InvalidFile
from saveends.basics.names import fold
from saveends.rules.language import Condition, Rule

Sentences = Mapping[str, Mapping[str, str]]
"""For each condition, what each of its rules says, by the rule's id."""


class DroppedRules(Struct, frozen=True, array_like=True):
    """The built-in rules, by id, that one entry of a condition's `without` stood for."""

    condition: str
    phrase: str
    ids: tuple[str, ...]


class Homebrew(Struct, frozen=True, omit_defaults=True):
    """A rules file, and what it meant when it was loaded, which no later release may change."""

    text: str
    amends: tuple[str, ...] = ()
    """The built-in conditions that it names. Any other name in it is the user's own."""
    drops: tuple[DroppedRules, ...] = ()
    phrases: tuple[tuple[str, str], ...] = ()
    """Each phrase in it, and as JSON the condition that it was read as."""


def pin(file: str, text: str, built_in: Sentences) -> Homebrew:
    """A rules file, with what it says of the built-in rules turned into their names and ids."""
    amended = {
        fold(name): table
        for name, table in parse(file, text).items()
        if fold(name) in built_in and isinstance(table, dict)
    }
    drops = [
        DroppedRules(
            name, phrase, tuple(i for i, says in rules.items() if is_meant(phrase, i, says))
        )
        for name, table in amended.items()
        if isinstance(table.get("without"), list) and (rules := built_in[name])
        for phrase in map(str, table["without"])
    ]
    return Homebrew(text, tuple(amended), tuple(drops))


def pin_phrases(name: str, file: Homebrew, readings: Mapping[str, Condition]) -> Homebrew:
    """A rules file that has loaded, with how its phrases were read, so that they always are."""
    tables = parse(name, file.text).values()
    texts = [it["phrase"] for it in tables if isinstance(it, dict) and "phrase" in it]
    return replace(file, phrases=tuple((it, json.encode(readings[it]).decode()) for it in texts))


def parse(file: str, text: str) -> dict[str, Any]:
    """The tables of a rules file. Text from a web page may have spaces that TOML does not take."""
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        limits.within(len(text.encode()), limits.RULES_BYTES, "bytes in a rules file")
        for number, line in enumerate(text.split("\n"), 1):
            what = f"bytes in a line (line {number})"
            limits.within(len(line.encode()), limits.RULES_LINE_BYTES, what)
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (InvalidCommand, ValueError) as error:
        hint = ' TOML takes only straight quotes (").' if re.search("= *[“„‘]", text) else ""
        raise InvalidFile(f"{file}: {error}{hint}") from None
    except RecursionError:
        raise InvalidFile(f"{file}: Its brackets are nested too deeply.") from None


def identity(rule: Rule) -> str:
    return rule.id or rule.says


def is_meant(phrase: str, rule_id: str, says: str) -> bool:
    """Whether an entry of `without` means this rule."""
    return fold(phrase) in fold(says) or phrase == f"#{rule_id}"
