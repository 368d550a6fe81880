"""Reading rules files, built-in and homebrew alike, and naming every mistake in them."""

import re
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

import msgspec
from msgspec.structs import replace

from saveends.basics.errors import InvalidFile, unknown
from saveends.basics.forms import as_key
from saveends.basics.names import fold
from saveends.rules.checking import Home, RuleChecker, states_in
from saveends.rules.durations import read_duration
from saveends.rules.index import Rulebook, implications
from saveends.rules.language import EVERYONE, AnyRule, Condition, as_words
from saveends.rules.mistakes import Mistakes, keys_of
from saveends.rules.phrased import read_phrase
from saveends.rules.pinning import Homebrew, Sentences, identity, is_meant, parse
from saveends.rules.vocabulary import HasRules

_NAME = re.compile(r"[^\W\d_][\w-]{0,59}")
_OF_A_FEATURE = ("feature", "summary", "rules", "replace", "without")
"""The keys that mean something in the table of a trait or an ability."""


class OtherGame(InvalidFile):
    """A rules file says that it is for another game."""


@lru_cache(maxsize=64)
def load(game: HasRules, homebrew: tuple[tuple[str, Homebrew], ...] = ()) -> Rulebook:
    """The game's rules, overlaid with each named file in turn."""
    if homebrew:
        return _Reader(game, load(game, homebrew[:-1]), load(game, ()), *homebrew[-1]).read()
    empty = Rulebook({EVERYONE: Condition()}, {}, game.vocabulary)
    return _Reader(game, empty, empty, game.name, Homebrew(game.rules, (EVERYONE,))).read()


def sentences(game: HasRules) -> Sentences:
    """What the game's own rules say today."""
    return {
        name: {identity(rule): rule.says for rule in condition.rules}
        for name, condition in load(game, ()).conditions.items()
    }


def _overlaid(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _overlaid(old.get(key), value) for key, value in new.items()}


class _Reader:
    """Reads one file on top of a rulebook."""

    def __init__(
        self, game: HasRules, base: Rulebook, built_in: Rulebook, file: str, source: Homebrew
    ) -> None:
        self.game = game
        self.words = game.vocabulary
        self.built_in = built_in.conditions
        self.file = file
        self.source = source
        self.conditions = dict(base.conditions)
        self.tables = dict(base.tables)
        self.mistakes = Mistakes(file)
        self.document = parse(file, source.text)
        self.readings = dict(base.phrases)
        self.phrases: dict[str, str] = {}
        """The phrase of each condition that gives one."""
        features = {name for name, it in self.conditions.items() if it.feature}
        features |= {
            fold(name)
            for name, table in self.document.items()
            if isinstance(table, dict) and "feature" in table
        }
        own = (fold(name) for name in self.document if name not in self.words.tables)
        self.names = {*self.conditions, *own} - features
        states = {*states_in(self.document), *base.states}
        self.checker = RuleChecker(game, self.mistakes, self.names, states)

    def read(self) -> Rulebook:
        mistakes = self.mistakes
        for name, table in self.document.items():
            if name == "game" and isinstance(table, str):
                if as_key(table) != self.game.name:
                    raise OtherGame(f'{self.file} is for the game "{table}", not {self.game.name}.')
            elif name in self.words.tables:
                self.table(name, table)
            elif not isinstance(table, dict):
                mistakes.add(name, f"A condition is a table. Start it with the line [{name}].")
            elif not _NAME.fullmatch(name):
                mistakes.add(name, "A name is one word. Join several with hyphens.")
            else:
                self.condition(fold(name), table)
        if self.phrases and not mistakes.found:
            self.read_phrases()
        try:
            TopologicalSorter(implications(self.conditions)).prepare()
        except CycleError as cycle:
            path = cycle.args[1][::-1]
            mistakes.add(path[0], f"A cycle of implications: {' implies '.join(path[:12])}.")
        mistakes.stop_if_any()
        book = self.book()
        book.phrases = self.readings
        if self.words.check_tables:
            for place, message in self.words.check_tables(book):
                mistakes.add(place, message)
        mistakes.stop_if_any()
        return book

    def book(self) -> Rulebook:
        return Rulebook(dict(self.conditions), self.tables, self.words, self.checker.states)

    def table(self, name: str, table: object) -> None:
        merged = _overlaid(msgspec.to_builtins(self.tables.get(name)), table)
        if not isinstance(merged, dict):
            self.mistakes.add(name, f"This is a table. Start it with the line [{name}].")
            return
        rows = {}
        for key, row in merged.items():
            struct = self.words.tables[name]
            values = self.mistakes.values(f"{name}.{key}", struct, row)
            if all(field.name in values for field in keys_of(struct).values() if field.required):
                rows[key] = struct(**values)
        self.tables[name] = rows

    def condition(self, name: str, table: dict[str, Any]) -> None:
        mistakes = self.mistakes
        keys = {key: value for key, value in table.items() if key != "rules"}
        values = mistakes.values(name, Condition, keys, also=["rules"])
        # A built-in that is newer than this file gives way to the file's condition of that name.
        untouched = self.conditions.get(name) == self.built_in.get(name)
        newer = untouched and name not in self.source.amends
        redefined = "summary" in table and self.conditions.get(name, Condition()).gives_way
        known = name in self.conditions and not (newer or redefined)
        if not known and (values.get("remove") or values.get("without")):
            mistakes.add(name, unknown("condition", name, self.conditions))
        elif not known and table.keys().isdisjoint(("summary", "feature", "phrase")):
            amended = unknown("condition", name, self.conditions)
            mistakes.add(name, f'A new condition needs a "summary". If not new: {amended}')
        if known and "feature" in table and not self.conditions[name].feature:
            mistakes.add(name, f"{name} is a condition. Give this table another name.")
        afresh = not known or values.get("replace") or values.get("remove")
        old = Condition() if afresh else self.conditions[name]
        condition = replace(old, **values)
        home: Home = "everyone" if name == EVERYONE else "condition"
        inherited = list(old.rules)
        for phrase in values.get("without", ()):
            inherited = self.without(name, phrase, inherited)
        added = [
            rule
            for rule in self.rules(name, table, "feature" if condition.feature else home)
            if not any(replace(rule, id=other.id) == other for other in inherited)
        ]
        self.conditions[name] = replace(condition, rules=(*inherited, *added))
        if "phrase" in values:
            self.phrases[name] = values["phrase"]
        self.check(name, table)

    def rules(self, name: str, table: dict[str, Any], home: Home) -> list[AnyRule]:
        if not isinstance(listed := table.get("rules", []), list):
            self.mistakes.add(f"{name}, rules", f"Start each rule with the line [[{name}.rules]].")
            return []
        numbered = enumerate(listed, 1)
        read = (self.checker.rule(f"{name}, rule {n}", entry, home) for n, entry in numbered)
        return [rule for rule in read if rule]

    def check(self, name: str, table: dict[str, Any]) -> None:
        """Check the keys of a condition itself."""
        mistakes, condition = self.mistakes, self.conditions[name]
        mistakes.blanks(f"{name}, label", condition.label or "")
        mistakes.known(f"{name}, link", "condition", [condition.link], self.names)
        mistakes.known(f"{name}, leaves", "condition", [condition.leaves], self.names)
        mistakes.known(f"{name}, offers", "command", condition.offers, self.game.verbs)
        mistakes.readable(f"{name}, until", read_duration, as_words(condition.until))
        mistakes.readable(f"{name}, otherwise", read_duration, [condition.otherwise])
        if condition.feature is not None:
            idle = (key for key in keys_of(Condition) if key not in _OF_A_FEATURE)
            mistakes.idle(name, table, idle, "for a trait or an ability")
            if not (condition.feature.strip() and (condition.rules or table.get("rules"))):
                mistakes.add(name, 'It needs the name of a trait or an ability, and its "rules".')
        elif condition.repeat != "stack":
            mistakes.idle(name, table, ("levels",), 'without repeat = "stack"')

    def read_phrases(self) -> None:
        """Phrases come last, as they may name any of the file's conditions."""
        prose, pinned = self.game.prose(self.book()), dict(self.source.phrases)
        for name, text in self.phrases.items():
            kept = pinned.get(text)
            read = msgspec.json.decode(kept, type=Condition) if kept else read_phrase(prose, text)
            if read is None:
                self.mistakes.add(
                    f"{name}, phrase",
                    f'"{text}" cannot be read as a condition. Reword it, or give it "rules".',
                )
                continue
            old, self.readings[text] = self.conditions[name], read
            self.conditions[name] = replace(
                old,
                summary=old.summary or text,
                until=read.until if old.until == Condition().until else old.until,
                rules=old.rules + read.rules,
            )

    def without(self, name: str, phrase: str, rules: list[AnyRule]) -> list[AnyRule]:
        """The rules that are left. Built-in ones go by their ids, whatever they now say."""
        built_in = self.built_in.get(name, Condition()).rules
        ids = [
            i
            for it in self.source.drops
            if (it.condition, it.phrase) == (name, phrase)
            for i in it.ids
        ]

        def goes(rule: AnyRule) -> bool:
            return (
                identity(rule) in ids if rule in built_in else is_meant(phrase, rule.id, rule.says)
            )

        if not (ids or any(map(goes, rules))):
            sayings = [it.says for it in rules]
            self.mistakes.add(f"{name}, without", unknown("rule", phrase, sayings))
        return [rule for rule in rules if not goes(rule)]
