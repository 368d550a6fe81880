"""How a game would like to be shown: its display.toml. A game with none still works."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from saveends.basics.names import fold, title
from saveends.engine.game.definition import AnyGame

_COMMON = Path(__file__).with_name("display.toml")


class Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a form presents one option."""

    label: str = ""
    example: str = ""
    choices: dict[str, str] = {}
    """The values to offer, each with its name. The key "" names leaving it unsaid."""
    squad: str = ""
    """The label for a minion, if its squad may pick several where others pick one."""
    long: bool = False
    """Whether it takes a sentence or more, and so needs a box that wraps."""


class Filter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One way to narrow the library, by a field of the sheet."""

    field: str
    words: tuple[str, ...] = ()
    """The words to look for in the field. With none, commas part its values."""
    names: dict[str, str] = {}
    """What to call some values. The key "" names the field left blank."""

    def values(self, text: str) -> tuple[str, ...]:
        """The values that a stat block has, given its field."""
        if self.words:
            held = re.findall(r"\w+", fold(text))
            return tuple(word for word in self.words if fold(word) in held)
        parts = (" ".join(part.split()) for part in text.split(","))
        return tuple(
            filter(None, (self.names.get(fold(it), it[:1].upper() + it[1:]) for it in parts))
        )


class Library(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How the library lists a game's stat blocks."""

    summary: tuple[str, ...] = ()
    """The line under a name. A part is left out unless the block has the fields in its blanks."""
    filters: dict[str, Filter] = {}
    """Each filter, by its label. The first also orders the list."""
    counts: dict[str, int] = {}
    """How many of a kind of creature one tap adds, if not one."""


Layout = dict[str, tuple[str, ...]]
"""A form's sections, each a title and its options. `Main` shows no title, and `More` is folded."""


class Display(msgspec.Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """The keys of display.toml."""

    meters: tuple[tuple[str, str, str], ...] = ()
    """Each bar's label, its stat, and the stat that fills it."""
    beside_health: dict[str, str] = {}
    """Stats that follow a creature's health when they are not 0. `#` is the number."""
    facts: dict[str, str] = {}
    """The head of a stat block: each label, and a sentence whose blanks are stats, keys of the
    sheet or names of traits. It is left out while nothing is entered for its first blank."""
    actions: tuple[str, ...] = ("hit", "attack", "move")
    """The verbs that are always on a card."""
    between: tuple[str, ...] = ("rest", "wait")
    """The verbs that a party has buttons for between its fights, if the game has them."""
    labels: dict[str, str] = {}
    """What to call a verb, where its own word is too bare."""
    forms: dict[str, Layout] = {}
    """Each verb's form, or as `VERB.CONDITION` its form once a condition is picked, or as
    `set.KIND` the sheet of one kind of creature. One that is not here has all of its options."""
    options: dict[str, Wording | str] = {}
    """The wording, or just the label, of an option: by `VERB.KEY`, or else by `KEY`."""
    library: Library = Library()
    phrases: tuple[str, ...] = ()
    """Phrases that `effect` reads, to make a condition from by tapping. `#` is a number."""
    accent: Literal["rust", "moss", "teal", "rose", "violet", "blue"] = "rust"
    announce: dict[str, tuple[str, ...]] = {}
    """Results that take one tap, with their values."""
    beside: tuple[str, ...] = ()
    """Counts that are announced along with such a result."""
    counters: dict[str, str] = {}
    """The verb that changes each of the table's numbers."""
    public: tuple[str, ...] = ()
    """The table's numbers that players see."""
    heard: tuple[str, ...] = ()
    """The game's own sentences that players are told when they are about a hero."""
    dials: tuple[str, ...] = ()
    """Verbs that pick the value of the sheet's field of the same name."""
    target: str = "Needs"
    """What the number to reach is called."""
    open_targets: bool = False
    """Whether a player is told that number, unless the roll is against a foe."""
    symbols: dict[str, str] = {}
    """What each letter on a die stands for."""
    sentences: dict[str, str] = {}
    """The sentence for each of the game's own codes, which the engine says as `GAME.CODE`."""

    def label(self, verb: str) -> str:
        """A verb, on a button."""
        return self.labels.get(verb) or title(verb)

    def wording(self, verb: str, key: str) -> Wording:
        """How one option of a verb is presented."""
        found = self.options.get(f"{verb}.{key}") or self.options.get(key) or ""
        wording = Wording(found) if isinstance(found, str) else found
        return replace(wording, label=wording.label or title(key))


@cache
def display_of(game: AnyGame) -> Display:
    """A game's display hints, with a bar for its health unless it names others."""
    display = msgspec.toml.decode(game.display, type=Display)
    common = msgspec.toml.decode(_COMMON.read_bytes(), type=Display)
    for part in ("labels", "forms", "options"):
        display = replace(display, **{part: getattr(common, part) | getattr(display, part)})
    if display.library == Library():
        display = replace(display, library=common.library)
    key = game.health.word.lower()
    label = key.upper() if len(key) < 3 else game.health.word
    return replace(display, meters=display.meters or ((label, key, f"max-{key}"),))
