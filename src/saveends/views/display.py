"""How a game would like to be shown: its display.toml. A game with none still works."""

from functools import cache

import msgspec
from msgspec.structs import replace

from saveends.basics.names import title
from saveends.engine.game.definition import AnyGame

_LABELS = {"end": "End the turn", "finish": "Finish the fight", "order": "Move in the order"}
_LABELS |= {"stand": "Stand up", "hit": "Announce a hit", "set": "Sheet", "init": "Initiative"}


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
    shown: dict[str, tuple[str, ...]] = {}
    """For a verb's form, the options that matter. The rest are folded away."""
    folded: dict[str, tuple[str, ...]] = {}
    """Arguments to fold away as well, because the game's ready ways fill them in."""
    labels: dict[str, str] = {}
    """What to call a verb, where its own word is too bare."""
    usual: dict[str, tuple[str, ...]] = {}
    """The few values that a number nearly always has, so that it takes a tap."""
    announce: dict[str, tuple[str, ...]] = {}
    """Results that take one tap, with their values."""
    beside: tuple[str, ...] = ()
    """Counts that are announced along with such a result."""
    counters: dict[str, str] = {}
    """The verb that changes each of the table's numbers."""
    public: tuple[str, ...] = ()
    """The table's numbers that players see."""
    dials: tuple[str, ...] = ()
    """Verbs that pick the value of the sheet's field of the same name."""
    target: str = "Needs"
    """What the number to reach is called."""
    symbols: dict[str, str] = {}
    """What each letter on a die stands for."""
    sentences: dict[str, str] = {}
    """The sentence for each of the game's own codes, which the engine says as `GAME.CODE`."""

    def label(self, verb: str) -> str:
        """A verb, on a button."""
        return (_LABELS | self.labels).get(verb) or title(verb)


@cache
def display_of(game: AnyGame) -> Display:
    """A game's display hints, with a bar for its health unless it names others."""
    display = msgspec.toml.decode(game.display, type=Display)
    key = game.health.word.lower()
    label = key.upper() if len(key) < 3 else game.health.word
    return replace(display, meters=display.meters or ((label, key, f"max-{key}"),))
