"""A command's form, derived from its type, so that a new command or game needs no page."""

from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec
from msgspec import Struct, inspect

from saveends.basics.forms import Field, as_text, form_of
from saveends.encounter import Encounter
from saveends.engine.commands import Command
from saveends.engine.game import AnyGame
from saveends.notation.helptext import options_of
from saveends.notation.parse import positional
from saveends.views.display import display_of

Kind = Literal["toggle", "pills", "ticks", "shares", "select", "number", "text"]

_FEW = 6
_ELSEWHERE = {"add", "next", "undo", "redo", "mode"}
_CAPITALS = {"pc": "PC", "npc": "NPC", "ac": "AC"}
_SETTLED = ("who", "ability")
"""If the click that opened a form gave these, they are in its title and not among its controls."""
_DURATIONS = {
    "save": "Save ends",
    "eot": "End of its turn",
    "end:source": "End of source's next turn",
    "start:source": "Start of source's next turn",
    "round": "End of the round",
    "rounds:2": "2 rounds",
    "rounds:3": "3 rounds",
    "encounter": "End of the fight",
    "removed": "Until removed",
}


class Control(Struct):
    """One field of a form. The page sends it only if it no longer has its usual `value`."""

    key: str
    about: str
    kind: Kind
    choices: dict[str, str] = {}
    value: str = ""
    required: bool = False
    given: bool = False
    """The value is not the usual one, and so is always sent."""


def durations(game: AnyGame) -> dict[str, str]:
    """The durations to offer, each with its name."""
    return {word: it for word, it in _DURATIONS.items() if word != "save" or game.save_dice}


def usual_duration(fight: Encounter, condition: str) -> str:
    """How long a condition lasts if nobody says, in a few words."""
    until = fight.book.conditions[condition].until
    return "" if until == "removed" else _DURATIONS.get(as_text(until), "").lower()


def needs_form(fight: Encounter, verb: str) -> bool:
    """Whether a command wants more than the name of whoever does it."""
    fields = form_of(fight.game.verbs[verb]).fields.values()
    lacking = any(field.required and field.key != "who" for field in fields)
    return lacking or verb in display_of(fight.game).shown


def verbs_for(game: AnyGame, *, creature: bool) -> list[str]:
    """The commands that one creature does or undergoes, or else those for the whole table."""
    verbs = [it for it, kind in game.verbs.items() if ("who" in form_of(kind).fields) == creature]
    return sorted({*verbs} - _ELSEWHERE, key=display_of(game).label)


class CommandForm:
    """The controls of one command. `given` holds what the click that opened it has settled."""

    def __init__(self, fight: Encounter, kind: type[Command], given: Mapping[str, str]) -> None:
        self.fight = fight
        self.verb = kind.verb()
        self.hints = display_of(fight.game)
        fields = [*positional(kind), *options_of(fight.game, kind)]
        self.given = given
        self.fixed = {key: given[key] for key in _SETTLED if key in given}
        self.who = fight[given["who"]] if given.get("who", "") in fight else None
        self.usual = _defaults(kind.borrows(fight.game)) | _defaults(kind)
        if self.verb == "set" and self.who:
            self.usual = self.who.sheet
        self.living = self._living()
        self.shown: list[Control] = []
        self.folded: list[Control] = []
        self._lay_out(kind, [it for it in fields if it.key not in self.fixed])
        if self.verb == "hit" and self.who and self.who.name == fight.turn:
            del self.fixed["who"]  # the engine then picks among those who share the turn

    def _living(self) -> list[str]:
        """Everyone's name, with the other side's first."""
        living = [creature for creature in self.fight.order if not creature.dead]
        if self.who:
            side = self.who.sheet["side"]
            living.sort(key=lambda it: it.sheet["side"] == side)
        return [creature.name for creature in living]

    def _lay_out(self, kind: type[Command], fields: list[Field]) -> None:
        hinted = self.hints.shown.get(self.verb)
        by_key = {field.key: field for field in fields}
        first = [it.key for it in fields if it.required or it.key in kind.args]
        few = [] if len(fields) > _FEW else [it.key for it in fields if it.key != "by"]
        wanted = dict.fromkeys([*first, *(few if hinted is None else hinted)])
        keys = [key for key in wanted if key not in self.hints.folded.get(self.verb, ())]
        self.shown = [self._control(by_key[key], True) for key in keys if key in by_key]
        self.folded = [self._control(it, False) for it in fields if it.key not in keys]
        rest = form_of(kind).rest
        if rest and not kind.borrows(self.fight.game):
            self.shown += [Control(name, "", "number") for name in self.living]

    def _control(self, field: Field, shown: bool) -> Control:
        key, usual = field.key, self.usual.get(field.key, "")
        choices = self._choices(field)
        many = isinstance(field.type, inspect.VarTupleType)
        kind: Kind = "text"
        if field.choices == ("yes", "no") and usual:
            kind = "toggle"
        elif key == "targets" and self._in_squad():
            kind = "shares"
        elif choices and key != "from" and field.names != "block":
            kind = "ticks" if many and field.names != "duration" else "select"
            if kind == "select" and shown and (field.required or len(choices) <= _FEW):
                kind = "pills"
        elif isinstance(field.type, inspect.IntType | inspect.FloatType):
            kind = "number"
        value = self.given.get(key, usual)
        needed = field.required or key == "targets"
        return Control(key, field.about, kind, choices, value, needed, key in self.given)

    def _in_squad(self) -> bool:
        minion = self.who is not None and self.who.sheet["kind"] == "minion"
        return minion and bool(self.hints.squad_attack) and self.verb != "hit"

    def _choices(self, field: Field) -> dict[str, str]:
        names: Iterable[str]
        match field.names:
            case "creature":
                return {name: name for name in self.living}
            case "ability":
                return {name: name for name in (self.who.card.abilities if self.who else ())}
            case "duration":
                return durations(self.fight.game)
            case "condition":
                names = self.fight.book.names
            case "action":
                names = self.fight.game.actions
            case _:
                words = field.choices or self.hints.usual.get(field.key, ())
                names = sorted(words, key=lambda word: (word != "no", word != "yes"))
        return {name: _CAPITALS.get(name) or name.replace("-", " ") for name in names}


def _defaults(struct: type[Struct] | None) -> dict[str, str]:
    fields = msgspec.structs.fields(struct) if struct else ()
    return {
        field.encode_name: as_text(field.default)
        for field in fields
        if field.default not in (None, msgspec.NODEFAULT)
    }
