"""A command's form: controls from its type, with their words and places from the display."""

from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec
from msgspec import Struct, inspect

from saveends.basics.forms import Field, as_text, form_of
from saveends.basics.names import title
from saveends.encounter import Encounter
from saveends.engine.commands import Amendment, AttackCommand, Command
from saveends.engine.game.definition import AnyGame
from saveends.notation.helptext import options_of, summary
from saveends.notation.parse import positional
from saveends.views.display import Layout, display_of

Kind = Literal["toggle", "pills", "ticks", "shares", "select", "number", "text", "sentences"]

_FEW = 6
_PILLS = 4
_ELSEWHERE = {
    "add",
    "use",
    "next",
    "undo",
    "redo",
    "retake",
    "mode",
    "edit",
    "react",
    "enter",
    "leave",
    "reading",
}
"""The verbs that have a place of their own on the page, and so are in no list."""
_SETTLED = ("who", "ability", "conditions")
"""If the tap that opened a form gave one of these, it is in the title and has no control."""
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
    """One field of a form. The page sends it only if its `value` is not the `usual` one."""

    key: str
    label: str
    kind: Kind
    choices: dict[str, str] = {}
    value: str = ""
    usual: str = ""
    example: str = ""
    required: bool = False


def durations(game: AnyGame) -> dict[str, str]:
    """The durations to offer, each with its name."""
    saves = game.dice.save_dice or "save" in form_of(game.verbs["apply"]).fields
    return {word: it for word, it in _DURATIONS.items() if word != "save" or saves}


def usual_duration(fight: Encounter, condition: str) -> str:
    """How long a condition lasts if nobody says, in a few words."""
    until = fight.book.conditions[condition].until
    return "" if until == "removed" else _DURATIONS.get(as_text(until), "").lower()


def about(kind: type[Command]) -> str:
    """The first sentence of a command's help. The rest is about typing it."""
    return summary(kind).partition(". ")[0].rstrip(".").replace("`", "") + "."


def needs_form(game: AnyGame, verb: str) -> bool:
    """Whether a command wants more than the name of whoever does it."""
    fields = form_of(game.verbs[verb]).fields.values()
    return any(it.required and it.key != "who" for it in fields) or verb in display_of(game).forms


def verbs_for(game: AnyGame, *, creature: bool) -> list[str]:
    """The commands that one creature does or undergoes, or else those for the whole table."""
    verbs = [it for it, kind in game.verbs.items() if ("who" in form_of(kind).fields) == creature]
    return sorted({*verbs} - _ELSEWHERE, key=display_of(game).label)


def fields_of(game: AnyGame, kind: type[Command]) -> dict[str, Field]:
    """A command's arguments and options, by key."""
    return {it.key: it for it in (*positional(kind), *options_of(game, kind))}


def layout_of(game: AnyGame, kind: type[Command], variant: str = "") -> Layout:
    """The game's layout for a command or, if it has none, one with the lesser options folded."""
    fields, forms = fields_of(game, kind), display_of(game).forms
    if layout := forms.get(f"{kind.verb()}.{variant}") or forms.get(kind.verb()):
        return {title: tuple(filter(fields.__contains__, keys)) for title, keys in layout.items()}
    main = [key for key in fields if key in kind.args or (len(fields) <= _FEW and key != "by")]
    return {"Main": tuple(main), "More": tuple(key for key in fields if key not in main)}


class CommandForm:
    """The controls of one command. `given` holds all that was chosen on the way to it."""

    def __init__(self, fight: Encounter, kind: type[Command], given: Mapping[str, str]) -> None:
        self.fight, self.kind, self.verb, self.given = fight, kind, kind.verb(), given
        alone = given.get("who", "") in fight and "," not in given["who"]
        self.who = fight[given["who"]] if alone else None
        self.ability = given.get("ability")
        attack = fight.game.verbs["attack"] if self.verb == "use" else kind
        self._attack = attack if issubclass(attack, AttackCommand) else None
        self.most_to_a_target = self._attack.most_to_a_target if self._attack else 0
        self._display = display_of(fight.game)
        self._usual = self._usual_values()
        self._living = self._living_names()
        fields = fields_of(fight.game, kind)
        variant = self.who.kind if self.verb == "set" and self.who else given.get("conditions", "")
        layout = layout_of(fight.game, kind, variant)
        spends = self._spends()
        unwanted = {*spends, *(self.who.idle_options(self.ability) if self.who else ())}
        layout = {
            title: tuple(key for key in keys if key not in unwanted)
            for title, keys in layout.items()
        }
        placed = {*spends, *(key for keys in layout.values() for key in keys)}
        several = {it for it in placed if it != "ability" and "," in given.get(it, "")}
        settled = [it for it in _SETTLED if it in given and it not in several]
        self.sections = {
            title: [self._control(fields[key]) for key in keys if key not in settled]
            for title, keys in layout.items()
        }
        if spends:
            self.sections["Main"] += spends.values()
        self.carried = {key: it for key, it in given.items() if key in settled or key not in placed}
        """What was chosen earlier and has no control here. It is sent all the same."""
        if form_of(kind).rest and not kind.borrows(fight.game):
            self.sections["Main"] += [Control(name, name, "number") for name in self._living]

    def _spends(self) -> dict[str, Control]:
        """What the user has to put into an attack."""
        found = {}
        if self.who:
            for key, label, names in self.who.spends(self.verb, self.ability):
                choices = {value: str(name) for value, name in names.items()}
                value, usual = self.given.get(key, next(iter(choices))), self._usual.get(key, "")
                found[key] = Control(key, str(label), "pills", choices, value, usual)
        return found

    def _usual_values(self) -> dict[str, str]:
        if self.verb == "set" and self.who:
            return {key: as_text(value) for key, value in self.who.sheet.items()}
        usual = _defaults(self.kind.borrows(self.fight.game)) | _defaults(self.kind)
        return usual | (self.who.options_of(self.ability) if self.who and self.ability else {})

    def _living_names(self) -> list[str]:
        """Everyone's name, with an ability's printed targets first, and then the other side."""
        living = [creature for creature in self.fight.order if not creature.dead]
        if who := self.who:
            unfit = who.unfit_targets(self.ability)
            living.sort(key=lambda it: (it.name in unfit, it.side == who.side))
        return [creature.name for creature in living]

    def _control(self, field: Field) -> Control:
        key, wording = field.key, self._display.wording(self.verb, field.key)
        usual = self._usual.get(key, "")
        value = self.given.get(key, usual)
        required = field.required or (key == "targets" and self._attack is not None)
        named = {word: it for word, it in wording.choices.items() if word}
        choices = self._choices(field, named)
        kind, label = self._kind(field, choices, usual), wording.label
        if wording.long:
            kind = "sentences"
        if wording.squad and self.who and self.who.kind == "minion":
            kind, label = "ticks", wording.squad
        if kind in ("pills", "select"):
            choices |= {it: title(it) for it in (usual, value) if it and it not in choices}
            if not (required or usual):
                choices = {"": wording.choices.get("", "Not said"), **choices}
        return Control(key, label, kind, choices, value, usual, wording.example, required)

    def _choices(self, field: Field, named: dict[str, str]) -> dict[str, str]:
        words: Iterable[str]
        match field.names:
            case "creature" if field.key == "targets" and issubclass(self.kind, Amendment):
                return {name: name for name in self.fight.struck() or self._living}
            case "creature":
                return named | {name: name for name in self._living}
            case "ability" | "reaction":
                return {name: name for name in (self.who.card.abilities if self.who else ())}
            case "duration":
                return durations(self.fight.game)
            case "condition":
                held = self.kind.about_held
                words = sorted(self.who.conditions) if self.who and held else self.fight.book.names
            case "action":
                words = self.fight.game.actions
            case _:
                if named:
                    return named
                words = sorted(field.choices, key=lambda word: word != "yes")
        return {word: title(word) for word in words}

    def _kind(self, field: Field, choices: Mapping[str, str], usual: str) -> Kind:
        many = isinstance(field.type, inspect.VarTupleType) and field.names != "duration"
        if field.key == "targets" and self._attack:
            if self.most_to_a_target and self.who and self.who.kind == "minion":
                return "shares"
            many = not self._attack.one_target
        if field.choices == ("yes", "no") and usual:
            return "toggle"
        if choices and many:
            return "ticks"
        if choices or field.names in ("creature", "condition"):
            chosen_often = field.required or field.key == "targets"
            return "pills" if chosen_often or len(choices) <= _PILLS else "select"
        is_number = isinstance(field.type, inspect.IntType | inspect.FloatType)
        return "number" if is_number else "text"


def _defaults(struct: type[Struct] | None) -> dict[str, str]:
    fields = msgspec.structs.fields(struct) if struct else ()
    return {
        field.encode_name: as_text(field.default)
        for field in fields
        if field.default not in (None, msgspec.NODEFAULT)
    }
