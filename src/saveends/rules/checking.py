"""Reading one rule of a rules file, and checking that all of it can run where it stands."""

import re
from collections.abc import Collection, Iterator
from typing import Any, Literal, get_args

from saveends.basics.errors import unknown
from saveends.basics.forms import Count, as_key
from saveends.basics.names import fold, listed
from saveends.rules.amounts import read_amount
from saveends.rules.durations import read_duration
from saveends.rules.facts import ROLES, read_fact
from saveends.rules.index import GAINING
from saveends.rules.language import (
    MEASURES,
    OFFER,
    OWNER,
    SAME_TYPE,
    AnyRule,
    Area,
    Forbid,
    Imply,
    Limit,
    Modify,
    React,
    Situational,
    While,
    as_words,
)
from saveends.rules.mistakes import Mistakes, keys_of
from saveends.rules.vocabulary import COUNTER, HasRules

KINDS: dict[str, type[AnyRule]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyRule)}
SHARED = ("kind", "on", "says")
"""What a reaction under `then` takes from the one that it follows."""
NAMING = ("has", "had", "fresh", "held", "imposes", GAINING.rstrip(":"))
"""The facts that name a condition or a state."""

Home = Literal["condition", "everyone", "feature", "effect", "area", "amendment"]
"""What a rule belongs to."""

_HOMES: dict[Home, str] = {
    "condition": "in a condition",
    "everyone": "under [everyone]",
    "feature": "in a trait or an ability",
    "effect": "in the rules of an effect",
    "area": "in the rules of an area",
    "amendment": "in the rules of an amendment",
}
_ENDABLE = ("condition", "effect", "area")
_KINDS_AT_HOME: dict[type[AnyRule], tuple[Home, ...]] = {
    Area: ("condition", "feature"),
    Imply: ("condition", "everyone", "effect", "area"),
    While: ("condition", "everyone"),
}
_EVENTS_AT_HOME: dict[str, tuple[Home, ...]] = {
    "gained": ("condition", "everyone"),
    "entered": ("area",),
    "failed-save": ("condition", "effect"),
    "ended": ("effect",),
    "answer": ("feature",),
    "declared": ("feature",),
}
_WHAT_ON_NAMES: dict[type[Situational], str] = {
    Modify: "thing to change",
    Forbid: "thing to forbid",
    Limit: "thing to limit",
    React: "moment",
}
_NEVER_OVERHEARD = ("gained", "ended", "entered", "answer", "declared", "round-start", "round-end")
_EXTRA_DAMAGE = ("extra-damage", "incoming-extra")
_DETAILS = (
    *("amount", "plus", "times", "scale", "type", "condition", "text", "rules", "until"),
    *("against", "against-up-to", "least", "most", "save", "dc"),
)
_MOVES = ("push", "pull", "slide")
_PERIODS = ("turn", "round", "fight", "two-rounds")
_DEEPEST = 4


def states_in(value: object) -> Iterator[str]:
    """The states and counters that the rules in some tables name, at any depth."""
    if isinstance(value, dict):
        if isinstance(value.get("text"), str):
            yield fold(value["text"])
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from states_in(inner)


class RuleChecker:
    """`conditions` and `states` are the names that the rules may speak of."""

    def __init__(
        self,
        game: HasRules,
        mistakes: Mistakes,
        conditions: Collection[str],
        states: Collection[str],
    ) -> None:
        self.game = game
        self.words = game.vocabulary
        self.mistakes = mistakes
        self.conditions = conditions
        self.states = states

    def rule(self, place: str, table: object, home: Home, depth: int = 0) -> AnyRule | None:
        """The rule that a table gives, as far as it can be read."""
        mistakes = self.mistakes
        if not isinstance(table, dict) or "kind" not in table:
            mistakes.add(place, f'A rule is a table with a "kind": {", ".join(KINDS)}.')
            return None
        if (kind := KINDS.get(str(table["kind"]))) is None:
            mistakes.add(f"{place}, kind", unknown("kind", str(table["kind"]), KINDS))
            return None
        if home not in _KINDS_AT_HOME.get(kind, (home,)):
            mistakes.add(f"{place}, kind", f'"{table["kind"]}" does nothing {_HOMES[home]}.')
        rule = kind(**self._values(place, kind, table, home, depth))
        mistakes.blanks(f"{place}, says", rule.says)
        if isinstance(rule, Situational):
            self._situation(place, rule, table, home)
        if isinstance(rule, Imply | React):
            mistakes.known(f"{place}, condition", "condition", [rule.condition], self.conditions)
        match rule:
            case Modify():
                self._modifier(place, rule, table)
            case React():
                self._occasion(place, rule, table, home)
                self._reaction(place, rule, table, home)
            case While():
                self._range(place, rule, table)
            case Imply() if rule.condition not in self.conditions:
                return None
        return rule

    def _values(
        self, place: str, kind: type[AnyRule], table: dict[str, Any], home: Home, depth: int
    ) -> dict[str, Any]:
        keys, counters = keys_of(kind), self.words.counts if kind is Modify else ()
        nested = [key for key in ("rules", "then") if key in keys and key in table]
        # Stand-ins for required keys that are lacking or wrong, so that the rest is still checked.
        values: dict[str, Any] = {field.name: "" for field in keys.values() if field.required}
        flat: dict[str, Any] = table | {key: [] for key in nested}
        values |= self.mistakes.values(place, kind, flat, also=["kind", *counters])
        for key in nested:
            values[key] = tuple(self._nested(f"{place}, {key}", table, key, home, depth + 1))
        for counter in counters:
            if counter in table:
                count = self.mistakes.convert(f"{place}, {counter}", counter, table[counter], Count)
                values["counts"] = values.get("counts", {}) | count
        return values

    def _nested(
        self, place: str, head: dict[str, Any], key: str, home: Home, depth: int
    ) -> Iterator[AnyRule]:
        if not (head[key] and isinstance(head[key], list)):
            self.mistakes.add(place, "This is a list of one rule or more.")
            return
        if depth > _DEEPEST:
            self.mistakes.add(place, f"Rules are nested at most {_DEEPEST} deep.")
            return
        is_option = head.get("do") in ("choose", "pick")
        if key == "rules" and not is_option:
            home = self._home_made_by(str(head.get("do", head["kind"])))
        for number, entry in enumerate(head[key], 1):
            table, where = entry, f"{place} {number}"
            if (key == "then" or is_option) and isinstance(entry, dict):
                self.mistakes.idle(where, entry, ("on", "of", "once", "each"), f'under "{key}"')
                self.mistakes.known(
                    f"{where}, kind", "kind", [str(entry.get("kind", ""))], ["react"]
                )
                table = {it: head[it] for it in SHARED if it in head} | entry | {"kind": "react"}
            if rule := self.rule(where, table, home, depth):
                yield rule

    def _home_made_by(self, maker: str) -> Home:
        """What the `rules` of this reaction, or of this kind of rule, belong to."""
        if maker in self.words.lending:
            return "amendment"
        return "area" if maker == "area" else "feature" if maker == OFFER else "effect"

    def _situation(self, place: str, rule: Situational, table: dict[str, Any], home: Home) -> None:
        mistakes, actions = self.mistakes, self.game.actions
        subjects = self.words.subjects(type(rule))
        if not table.get("on"):
            mistakes.add(place, f'It needs the key "on": {", ".join(subjects)}.')
        mistakes.known(f"{place}, on", _WHAT_ON_NAMES[type(rule)], rule.subjects, subjects)
        for key in ("when", "any", "unless", "only"):
            for fact in getattr(rule, key, ()):
                self._fact(f"{place}, {key}", fact)
        if isinstance(rule, Limit) and not set(rule.any) & set(actions):
            mistakes.add(place, f'It needs "any", the actions to count: {", ".join(actions)}.')
        for subject in rule.subjects:
            refusal = isinstance(rule, Forbid | Limit) and subject != "gain"
            if refusal or (isinstance(rule, Modify) and subject in self.words.never_spent):
                mistakes.idle(place, table, ("once", "uses-up"), f'on "{subject}"')
        if not rule.once:
            mistakes.idle(place, table, ("shares",), 'without "once"')
        if home not in _ENDABLE:
            mistakes.idle(place, table, ("uses-up",), _HOMES[home])

    def _fact(self, place: str, text: str) -> None:
        """Check a fact's role, its name and what follows its colon."""
        fact, words, known = read_fact(text), self.words, self.mistakes.known
        known(place, "role", [fact.role], ROLES)
        if fact.name in NAMING and (fact.argument or fact.name not in words.tests):
            if fact.role and fact.name not in words.probes:
                self.mistakes.add(place, f'"{fact.name}" is about the moment, so it takes no role.')
            known(place, "condition", [fact.argument or " "], {*self.conditions, *self.states})
        elif fact.name == "type" and not fact.role:
            if not (words.other_damage_types and fact.argument):
                known(place, "damage type", [fact.argument or " "], (*words.damage_types, "none"))
        elif pattern := words.arguments.get(fact.name):
            if not re.fullmatch(pattern.pattern, fact.argument):
                example = f"{fact.name}:{pattern.example}"
                self.mistakes.add(place, f'"{text}" is not written as in {example}.')
        else:
            stated = [] if fact.role else [*words.facts, *self.game.actions]
            known(place, "fact", [fact.stated or " "], [*stated, *words.tests, *words.probes])

    def _measure(self, place: str, times: str | None) -> None:
        times = times and times.removeprefix(OWNER)
        if not re.fullmatch(rf"{COUNTER}[\w-]+", times or ""):
            numbers = [key for key, it in self.game.defaults.items() if type(it) is int]
            measures = [*MEASURES, *self.words.stats, *map(as_key, numbers), f"{COUNTER}NAME"]
            self.mistakes.known(f"{place}, times", "measure", [times], measures)

    def _damage_type(self, place: str, kind: str | None) -> None:
        if not self.words.other_damage_types:
            self.mistakes.known(f"{place}, type", "damage type", [kind], self.words.damage_types)

    def _modifier(self, place: str, rule: Modify, table: dict[str, Any]) -> None:
        mistakes, words = self.mistakes, self.words
        changes = ["add", "scale", "cap", "dice", "result", *words.counts]
        if table.keys().isdisjoint(changes) and not rule.type:
            mistakes.add(place, f"It changes nothing. Give one of {', '.join(changes)}.")
        if rule.counts and not {*rule.subjects} & {"own-roll", "incoming-roll"}:
            mistakes.add(place, f'{next(iter(rule.counts))} is for rolls: put it on "own-roll".')
        dice = rule.dice and rule.dice.removeprefix("-")
        mistakes.readable(f"{place}, dice", read_amount, [dice])
        self._measure(place, rule.times)
        self._damage_type(place, rule.type)
        if not (rule.add and isinstance(rule.add, int)):
            mistakes.idle(place, table, ("times",), 'without a number in "add"')
        elif rule.times in ("taken", "other-half", "distance"):
            what = "move's" if rule.times == "distance" else "damage"
            mistakes.add(f"{place}, times", f'Only a reaction knows the {what} "{rule.times}".')
        if not rule.add:
            mistakes.idle(place, table, ("stacking",), 'without "add"')
        for subject in (it for it in rule.subjects if it in words.values):
            results, is_extra = words.results.get(subject), subject in _EXTRA_DAMAGE
            reads = {"type": is_extra, "dice": is_extra or results, "result": results}
            mistakes.idle(place, table, (key for key in reads if not reads[key]), f'on "{subject}"')
            if results:
                mistakes.known(f"{place}, result", "result", [rule.result], results)

    def _occasion(self, place: str, rule: React, table: dict[str, Any], home: Home) -> None:
        """Check that a reaction's event can reach it."""
        mistakes = self.mistakes
        for subject in rule.subjects:
            if home not in _EVENTS_AT_HOME.get(subject, (home,)):
                mistakes.add(f"{place}, on", f'"{subject}" never happens {_HOMES[home]}.')
            if subject in _NEVER_OVERHEARD:
                mistakes.idle(place, table, ("of",), f'on "{subject}"')
        if home in ("everyone", "amendment"):
            mistakes.idle(place, table, ("of",), _HOMES[home])
        if home in ("everyone", "feature") and "source" in (rule.of, rule.to):
            mistakes.add(place, f'There is no "source" {_HOMES[home]}.')
        if rule.do in ("refuse", "ration") and rule.subjects != ("declared",):
            mistakes.add(f"{place}, do", f'"{rule.do}" stops an ability, so it is on "declared".')
        if rule.to != "named":
            mistakes.idle(place, table, ("up-to",), 'without to = "named"')
        if rule.against != "named":
            mistakes.idle(place, table, ("against-up-to",), 'without against = "named"')
        if not rule.up_to:
            mistakes.idle(place, table, ("per-target",), 'without "up-to"')
        if home != "feature":
            mistakes.idle(place, table, ("after-death",), _HOMES[home])
            if rule.do == OFFER:
                mistakes.add(f"{place}, do", f'"{OFFER}" does nothing {_HOMES[home]}.')
        amends = rule.do == "redirect" or (rule.do == "amend" and rule.subjects != ("declared",))
        if amends and rule.subjects != ("answer",):
            mistakes.add(f"{place}, do", f'"{rule.do}" changes an action, so it is on "answer".')

    def _reaction(self, place: str, rule: React, table: dict[str, Any], home: Home) -> None:
        mistakes, words, do = self.mistakes, self.words, rule.do
        mistakes.known(f"{place}, do", "reaction", [do or " "], words.reactions)
        mistakes.known(f"{place}, plus", "stat", [rule.plus], [*words.stats, "taken"])
        mistakes.known(f"{place}, save", "fact", as_words(rule.save), words.facts)
        mistakes.readable(f"{place}, until", read_duration, as_words(rule.until))
        self._measure(place, rule.times)
        if rule.amount is not None:
            amount = str(rule.amount).removeprefix("-" if do == "counter" else "")
            mistakes.readable(f"{place}, amount", read_amount, [amount])
        if (reads := words.details.get(do)) is not None:
            idle = (key for key in _DETAILS if key not in reads)
            mistakes.idle(place, table, idle, f'with do = "{do}"')
        has_amount = rule.amount is not None or rule.plus or "{amount}" in rule.says
        if do in words.need_amounts and not has_amount:
            mistakes.add(
                place, 'It needs an "amount", or {amount} in its sentence to use the effect\'s.'
            )
        elif not has_amount and "times" in (reads or ()):
            mistakes.idle(place, table, ("times", "scale"), 'without an "amount"')
        if do in ("extend", "change") and table.keys().isdisjoint(("condition", "rules", "until")):
            mistakes.add(place, 'It changes nothing. Give "condition", "rules" or "until".')
        if do == "change" and home not in _ENDABLE:
            mistakes.add(f"{place}, do", f"There is no effect to change {_HOMES[home]}.")
        nameless = do in ("end", "lower") and home == "feature"
        needed = ("condition", "text") if nameless else words.need_one_of.get(do, ())
        if needed and not any(map(table.get, needed)):
            keys = listed([f'"{key}"' for key in needed], "or")
            mistakes.add(place, f"It needs the key {keys}, to say which.")
        if do in ("attach", "area", "amend", "choose", "pick") and "rules" not in table:
            mistakes.add(place, 'It needs the key "rules".')
        if rule.condition and rule.text:
            mistakes.add(place, 'Give "condition" or "text", not both.')
        match do:
            case "damage" if rule.type != SAME_TYPE:
                self._damage_type(place, rule.type)
            case "force":
                way = rule.text and rule.text.removeprefix("vertical ")
                mistakes.known(f"{place}, text", "way to move", [way], _MOVES)
            case "ration":
                mistakes.known(f"{place}, text", "period", [rule.text], _PERIODS)
            case "act":
                mistakes.known(f"{place}, text", "action", [rule.text or " "], self.game.actions)
            case "area":
                mistakes.known(f"{place}, text", "kind of area", [rule.text], ["aura"])
                if "save" in as_words(rule.until):
                    mistakes.add(f"{place}, until", "No save can end an area.")

    def _range(self, place: str, rule: While, table: dict[str, Any]) -> None:
        for key, stat in (("stat", rule.stat), ("above", rule.above), ("at-most", rule.at_most)):
            if isinstance(stat, str):
                self.mistakes.known(f"{place}, {key}", "stat", [stat], self.words.stats)
        if "above" not in table and "at-most" not in table:
            self.mistakes.add(place, 'It needs a range: give "above", "at-most" or both.')
