"""How a game would like to be shown. One with no hints still gets a working page."""

from functools import cache
from pathlib import Path

import msgspec

from saveends.engine.game import AnyGame
from saveends.engine.state.reasons import title

_LABELS = {"end": "End the turn", "finish": "Finish the fight", "order": "Move in the order"}
_LABELS |= {"stand": "Stand up", "hit": "Announce a hit", "set": "Sheet", "init": "Initiative"}


class Hints(msgspec.Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """One table of hints.toml."""

    meters: tuple[tuple[str, str, str], ...] = ()
    """Each bar's label, its stat, and the stat that fills it."""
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
    squad_attack: int = 0
    """How many of a squad can attack one target together."""
    picks_turns: bool = False
    """Whether the table picks who goes next."""
    target: str = "Needs"
    """What the number to reach is called."""
    symbols: dict[str, str] = {}
    """What each letter on a die stands for."""

    def label(self, verb: str) -> str:
        """A verb, on a button."""
        return (_LABELS | self.labels).get(verb) or title(verb)


def _all() -> dict[str, Hints]:
    text = Path(__file__).with_suffix(".toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, Hints])


@cache
def hints_for(game: AnyGame) -> Hints:
    """A game's hints, with a bar for its health unless it names others."""
    hints = _all().get(game.name, Hints())
    health = game.health.lower()
    label = game.health.upper() if len(health) < 3 else game.health
    return msgspec.structs.replace(
        hints, meters=hints.meters or ((label, health, f"max-{health}"),)
    )
