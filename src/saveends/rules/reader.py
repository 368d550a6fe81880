"""Reading rules files, built-in and homebrew alike, and naming every mistake in them."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any, get_args

import msgspec
from msgspec.structs import FieldInfo, replace

from saveends.basics.errors import InvalidCommand, InvalidFile, unknown
from saveends.basics.forms import Count, as_key
from saveends.basics.names import fold, require_printable
from saveends.rules.amounts import read_amount
from saveends.rules.durations import read_duration
from saveends.rules.facts import ROLES, read_fact
from saveends.rules.index import GAINING, Rulebook, implications
from saveends.rules.language import (
    BLANK,
    BLANKS,
    EVERYONE,
    MEASURES,
    AnyRule,
    Condition,
    Imply,
    Limit,
    Modify,
    React,
    Situational,
    While,
    as_words,
)
from saveends.rules.pinning import Homebrew, Sentences, identity, is_meant, parse
from saveends.rules.vocabulary import HasRules

KINDS: dict[str, type[AnyRule]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyRule)}
_NAME = re.compile(r"[^\W\d_][\w-]{0,59}")
_MOST_MISTAKES = 100
_DEEPEST = 4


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


@cache
def _keys(struct: type[msgspec.Struct]) -> dict[str, FieldInfo]:
    return {f.encode_name: f for f in msgspec.structs.fields(struct) if f.name != "counts"}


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
        self.names = set(self.conditions)
        self.states = set(re.findall(r"""\btext\s*=\s*["']([^"'\n]+)""", source.text.lower()))
        """The states that its rules apply by name, which facts may then speak of."""
        self.mistakes: list[str] = []

    def read(self) -> Rulebook:
        document = parse(self.file, self.source.text)
        self.names |= {fold(name) for name in document if name not in self.words.tables}
        for name, table in document.items():
            if name == "game" and isinstance(table, str):
                if as_key(table) != self.game.name:
                    raise OtherGame(f'{self.file} is for the game "{table}", not {self.game.name}.')
            elif name in self.words.tables:
                self.table(name, table)
            elif not isinstance(table, dict):
                self.mistake(name, f"A condition is a table. Start it with the line [{name}].")
            elif not _NAME.fullmatch(name):
                self.mistake(name, "A name is one word. Join several with hyphens.")
            else:
                self.condition(fold(name), table)
        try:
            TopologicalSorter(implications(self.conditions)).prepare()
        except CycleError as cycle:
            path = cycle.args[1][::-1]
            self.mistake(path[0], f"A cycle of implications: {' implies '.join(path[:12])}.")
        if not self.mistakes:
            book = Rulebook(self.conditions, self.tables, self.words)
            for place, message in self.words.check_tables(book) if self.words.check_tables else ():
                self.mistake(place, message)
        if self.mistakes:
            raise InvalidFile(*self.mistakes)
        return book

    def mistake(self, place: str, message: str) -> None:
        self.mistakes.append(f"{self.file}: {place}: {message}")
        if len(self.mistakes) >= _MOST_MISTAKES:
            raise InvalidFile(*self.mistakes, f"{self.file}: Stopped after this many mistakes.")

    def table(self, name: str, table: object) -> None:
        merged = _overlaid(msgspec.to_builtins(self.tables.get(name)), table)
        if not isinstance(merged, dict):
            self.mistake(name, f"This is a table. Start it with the line [{name}].")
            return
        rows = {}
        for key, row in merged.items():
            struct = self.words.tables[name]
            values = self.values(f"{name}.{key}", struct, row)
            if all(field.name in values for field in _keys(struct).values() if field.required):
                rows[key] = struct(**values)
        self.tables[name] = rows

    def values(
        self, place: str, struct: type[msgspec.Struct], table: object, also: Collection[str] = ()
    ) -> dict[str, Any]:
        """A table's valid keys, converted one by one."""
        if not isinstance(table, dict):
            self.mistake(place, "This should be a table of keys.")
            return {}
        keys = _keys(struct)
        values: dict[str, Any] = {}
        for key, value in table.items():
            if field := keys.get(key):
                values |= self.convert(f"{place}, {key}", field.name, value, field.type)
            elif key not in also:
                self.mistake(place, unknown("key", key, [*keys, *also]))
        lacking = [key for key, field in keys.items() if field.required and key not in table]
        for key in lacking:
            self.mistake(place, f'It needs the key "{key}".')
        return values

    def convert(self, place: str, name: str, value: object, kind: Any) -> dict[str, Any]:
        try:
            for text in value if isinstance(value, list) else [value]:
                require_printable(text if isinstance(text, str) else "")
            return {name: msgspec.convert(value, kind)}
        except InvalidCommand:
            self.mistake(place, "This must be one line of plain text.")
        except msgspec.ValidationError as error:
            info = msgspec.inspect.type_info(kind)
            info = getattr(info, "type", info)
            options = getattr(info, "types", [info])
            choices = [str(word) for option in options for word in getattr(option, "values", ())]
            wrong_word = choices and isinstance(value, str)
            self.mistake(
                place, unknown("value", str(value), choices) if wrong_word else f"{error}."
            )
        return {}

    def condition(self, name: str, table: dict[str, Any]) -> None:
        table = dict(table)
        listed = table.pop("rules", [])
        values = self.values(name, Condition, table, also=["rules"])
        # A built-in that is newer than this file gives way to the file's condition of that name.
        untouched = self.conditions.get(name) == self.built_in.get(name)
        newer = untouched and name not in self.source.amends
        known = name in self.conditions and not newer
        if not known and (values.get("remove") or values.get("without")):
            self.mistake(name, unknown("condition", name, self.conditions))
        elif not known and "summary" not in table and "feature" not in table:
            amended = unknown("condition", name, self.conditions)
            self.mistake(name, f'A new condition needs a "summary". If not new: {amended}')
        afresh = not known or values.get("replace") or values.get("remove")
        old = Condition() if afresh else self.conditions[name]
        rules = list(old.rules)
        for phrase in values.get("without", ()):
            rules = self.without(name, phrase, rules)
        inherited = list(rules)
        if not isinstance(listed, list):
            self.mistake(f"{name}, rules", f"Start each rule with the line [[{name}.rules]].")
            listed = []
        for number, entry in enumerate(listed, 1):
            if (rule := self.rule(f"{name}, rule {number}", entry)) and not any(
                replace(rule, id=other.id) == other for other in inherited
            ):
                rules.append(rule)
        self.conditions[name] = condition = replace(old, **values, rules=tuple(rules))
        self.blanks(f"{name}, label", condition.label or "")
        self.known(f"{name}, link", "condition", [condition.link], self.names)
        self.known(f"{name}, offers", "command", condition.offers, self.game.verbs)
        self.readable(f"{name}, until", read_duration, as_words(condition.until))
        self.readable(f"{name}, otherwise", read_duration, [condition.otherwise])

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
            self.mistake(f"{name}, without", unknown("rule", phrase, [it.says for it in rules]))
        return [rule for rule in rules if not goes(rule)]

    def rule(self, place: str, table: object) -> AnyRule | None:
        if not isinstance(table, dict) or "kind" not in table:
            self.mistake(place, f'A rule is a table with a "kind": {", ".join(KINDS)}.')
            return None
        if (kind := KINDS.get(str(table["kind"]))) is None:
            self.mistake(f"{place}, kind", unknown("kind", str(table["kind"]), KINDS))
            return None
        counters = self.words.counts if kind is Modify else ()
        # Stand-ins for required keys that are lacking or wrong, so that the rest is still checked.
        values: dict[str, Any] = {
            field.name: "" for field in _keys(kind).values() if field.required
        }
        nested: list[str] = [
            key for key in ("rules", "then") if key in _keys(kind) and key in table
        ]
        values |= self.values(
            place, kind, table | {key: [] for key in nested}, also=["kind", *counters]
        )
        for key in nested:
            values[key] = self.nested(
                f"{place}, {key}", table[key], table if key == "then" else None
            )
        for counter in counters:
            if counter in table:
                counts = values.setdefault("counts", {})
                counts |= self.convert(f"{place}, {counter}", counter, table[counter], Count)
        rule = kind(**values)
        self.blanks(f"{place}, says", rule.says)
        if isinstance(rule, Situational):
            self.situation(place, rule, table)
        if isinstance(rule, Imply | React):
            self.known(f"{place}, condition", "condition", [rule.condition], self.names)
        if isinstance(rule, Modify) and rule.dice:
            self.readable(f"{place}, dice", read_amount, [rule.dice.removeprefix("-")])
        if isinstance(rule, Modify | React):
            measures = [
                *MEASURES,
                *self.words.stats,
                *map(as_key, self.game.defaults),
                *self.states,
            ]
            self.known(f"{place}, times", "measure", [rule.times], measures)
        if isinstance(rule, React):
            self.reaction(place, rule)
        if isinstance(rule, While):
            for key in ("stat", "above", "at-most"):
                stat = values.get(key.replace("-", "_"))
                named = [stat] if isinstance(stat, str) else []
                self.known(f"{place}, {key}", "stat", named, self.words.stats)
            if "above" not in table and "at-most" not in table:
                self.mistake(place, 'It needs a range: give "above", "at-most" or both.')
        return None if isinstance(rule, Imply) and rule.condition not in self.names else rule

    def nested(
        self, place: str, listed: object, head: dict[str, Any] | None
    ) -> tuple[AnyRule, ...]:
        """The rules inside a rule. What follows a reaction takes that `head`'s moment and words."""
        if not isinstance(listed, list) or place.count(",") > _DEEPEST:
            self.mistake(place, "This is a list of rules, with few rules inside those.")
            return ()
        shared = {key: it for key, it in (head or {}).items() if key in ("kind", "on", "says")}
        tables = (shared | it if isinstance(it, dict) else it for it in listed)
        return tuple(
            filter(None, (self.rule(f"{place} {n}", it) for n, it in enumerate(tables, 1)))
        )

    def fact(self, place: str, text: str) -> None:
        """Check a fact's role, its name and what follows its colon."""
        fact, words = read_fact(text), self.words
        worked_out = {*words.tests, *words.probes} - ({"has", "held"} - words.tests.keys())
        self.known(place, "role", [fact.role], ROLES)
        if fact.argument and fact.name in ("has", "held", GAINING.rstrip(":")):
            self.known(place, "condition", [fact.argument], self.names | self.states)
        elif fact.name == "type" and not fact.role:
            if not words.other_damage_types:
                self.known(
                    place, "damage type", [fact.argument or " "], (*words.damage_types, "none")
                )
        elif pattern := words.arguments.get(fact.name):
            if not re.fullmatch(pattern.pattern, fact.argument):
                self.mistake(place, f'"{text}" is not written as in {fact.name}:{pattern.example}.')
        else:
            stated = [] if fact.role else [*words.facts, *self.game.actions]
            self.known(place, "fact", [fact.stated], [*stated, *worked_out])

    def situation(self, place: str, rule: Situational, table: dict[str, Any]) -> None:
        game = self.game
        hooks = game.vocabulary.hooks(type(rule))
        if not table.get("on"):
            self.mistake(place, f'It needs the key "on": {", ".join(hooks)}.')
        self.known(f"{place}, on", "subject", rule.hooks, hooks)
        for key in ("when", "any", "unless", "only"):
            for fact in getattr(rule, key, ()):
                self.fact(f"{place}, {key}", fact)
        changes = ["add", "scale", "cap", "dice", "result", *self.words.counts]
        if isinstance(rule, Modify) and table.keys().isdisjoint(changes):
            self.mistake(place, f"It changes nothing. Give one of {', '.join(changes)}.")
        if (
            isinstance(rule, Modify)
            and rule.counts
            and not {*rule.hooks} & {"own-roll", "incoming-roll"}
        ):
            self.mistake(place, f'{next(iter(rule.counts))} is for rolls: put it on "own-roll".')
        if isinstance(rule, Limit) and not set(rule.any) & set(game.actions):
            self.mistake(place, f'It needs "any", the actions to count: {", ".join(game.actions)}.')

    def reaction(self, place: str, rule: React) -> None:
        self.known(f"{place}, do", "reaction", [rule.do], self.words.reactions)
        self.known(f"{place}, plus", "stat", [rule.plus], self.words.stats)
        self.readable(f"{place}, until", read_duration, as_words(rule.until))
        if rule.amount is not None:
            self.readable(f"{place}, amount", read_amount, [str(rule.amount).removeprefix("-")])
        if rule.do == "damage" and not self.words.other_damage_types:
            self.known(f"{place}, type", "damage type", [rule.type], self.words.damage_types)
        if rule.do in ("damage", "lose", "heal") and not (
            rule.amount or rule.plus or "{amount}" in rule.says
        ):
            self.mistake(
                place, 'It needs an "amount", or {amount} in its sentence to use the effect\'s.'
            )
        if rule.do == "apply" and not (rule.condition or rule.text):
            self.mistake(place, 'It needs the key "condition", to say what it applies.')
        if rule.do == "force":
            self.known(
                f"{place}, text",
                "way to move",
                [(rule.text or "push").removeprefix("vertical ")],
                ("push", "pull", "slide"),
            )
        if rule.do in ("mark", "unmark", "counter") and not rule.text:
            self.mistake(place, 'It needs the key "text", to name it.')

    def blanks(self, place: str, sentence: str) -> None:
        self.known(place, "blank", [blank[1] or " " for blank in BLANK.finditer(sentence)], BLANKS)

    def known(
        self, place: str, what: str, used: Iterable[str | None], valid: Collection[str]
    ) -> None:
        for word in used:
            if word and word not in valid:
                self.mistake(place, unknown(what, word, sorted(valid)))

    def readable(
        self, place: str, read: Callable[[str], object], texts: Iterable[str | None]
    ) -> None:
        for text in texts:
            try:
                if text is not None:
                    read(text)
            except InvalidCommand as error:
                self.mistake(place, str(error))
