"""Assumptions in plain words, and their other cases as things to tap."""

import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.engine.game import AnyGame
from saveends.notation.parse import command_type, forms_for, parse, spell
from saveends.notation.words import split

# The log keeps only an event's words, so its flip has to be read back out of them.
_FLIP = re.compile(r" \(If not: (.*)\)$")
_BLANKS = ("N", "WHO")


class Flip(Struct, frozen=True):
    """The option that states an assumption's other case. With no value, the table gives one."""

    key: str
    value: str

    @classmethod
    def read(cls, option: str) -> "Flip":
        """From `ranged`, `apart=no` or `range=N`."""
        key, value = split(option)[0]
        return cls(key, "" if value in _BLANKS else value) if key else cls(value, "yes")

    @property
    def label(self) -> str:
        """What its button says."""
        word = {"yes": self.key, "no": f"not {self.key}"}.get(self.value, self.value)
        noun = "source" if self.key == "from" else self.key
        return f"Instead: {word.rpartition(':')[2]}" if word else f"Give the {noun}"


def plain(event: object) -> str:
    """An event's words, without what to type."""
    text = str(event)
    return _FLIP.sub("", text) if text.startswith("Assumed: ") else text


def in_form(game: AnyGame, verb: str, option: str) -> Flip | None:
    """The flip as one of a form's controls would state it, if any can."""
    flip = Flip.read(option)
    for form in forms_for(game, command_type(game, verb)):
        if flip.key in form.fields:
            return flip
        if field := form.bare.get(flip.key):
            return Flip(field.key, flip.key)
    return None


def retakes(game: AnyGame, command: str, assumption: str) -> dict[Flip, str]:
    """The commands that could take the place of this one. One with a blank ends where it goes."""
    if not (found := _FLIP.search(assumption)):
        return {}
    option = found[1]
    # What set the assumption off may be a command that has no such option.
    with suppress(InvalidCommand):
        typed = parse(game, command)
        if typed.verb() == "add" and (blocks := re.findall(r'add "(.*?)"', option)):
            return {Flip("name", it): spell(replace(typed, name=it)) for it in blocks}
        flip = Flip.read(option)
        bare = spell(replace(typed, choose={}))
        other = parse(game, f"{bare} {option}" if flip.value else f"{bare} {flip.key}=1")
        if flip.value:
            return {flip: spell(replace(other, choose={**typed.choose, **other.choose}))}
        return {flip: f"{command} {flip.key}="}
    return {}
