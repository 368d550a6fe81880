"""What a command did. Every game's events are of these types, and `views` words them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from saveends.engine.state.messages import AppliedRule, EffectRef, Message, Reason, Told, message
from saveends.rules.language import React


class Event(Told, frozen=True):
    """Something that happened. `who` is the creature that it happened to, if any."""

    who: str | None

    @property
    def kind(self) -> str:
        """Its type, as the word that its JSON has."""
        return str(self.__struct_config__.tag)


# What the table is told


class Noted(Event, frozen=True, tag="note"):
    """An explanation that changes nothing, such as why a condition did not take."""

    message: Message
    why: Sequence[Reason] = ()

    @classmethod
    def of_text(cls, text: str) -> "Noted":
        """A note from outside the rules, such as what a file held, which is already in words."""
        return cls(None, message("text", text=text))


class Flip(Struct, frozen=True, omit_defaults=True):
    """An option that states another case than the one that was assumed."""

    option: str
    value: str | None = None
    """With none, the table gives one: a number or, if `names_creature`, a name."""
    choice: str | None = None
    """If the option is `choose`, which choice the value answers."""
    names_creature: bool = False
    who: str | None = None
    """Whose choice it is, or for which target a fact is given, where there may be several."""
    response: int | None = None
    """In a step with responses, which of them has the option, from 1; 0 for the action itself."""


class Assumed(Event, frozen=True, tag="assumption"):
    """The engine took the usual case. `Encounter.retake` takes any of the `flips`."""

    message: Message
    flips: tuple[Flip, ...] = ()


class ForTheTable(Event, frozen=True, tag="table"):
    """Something that the engine cannot run."""

    message: Message


class Overruled(Event, frozen=True, tag="forced"):
    """A refusal that was forced."""

    message: Message


class Warned(Event, frozen=True, tag="warning"):
    """A refusal that `mode remind` let by."""

    message: Message


class Waiting(Event, frozen=True, tag="due"):
    """A save or a reaction was left for the table, as a badge. A save has its `effect`."""

    rule: AppliedRule[React]
    effect: EffectRef | None = None


# Who is in the fight


class Joined(Event, frozen=True, tag="joined"):
    """Creatures came in: new ones, perhaps from a stat block, or the party of another fight."""

    names: tuple[str, ...]
    block: str | None = None
    party: bool = False


class Left(Event, frozen=True, tag="left"):
    """A creature was dismissed."""


class SheetChanged(Event, frozen=True, tag="sheet"):
    """Fields of a sheet were set, to these values as they were typed."""

    fields: dict[str, str]


class AbilityStored(Event, frozen=True, tag="ability"):
    """A creature has a new ability, or a new version of one."""

    name: str


class Imported(Event, frozen=True, tag="import"):
    """Creatures were made available to `add`."""

    origin: str
    names: tuple[str, ...]


class RulesLoaded(Event, frozen=True, tag="rules"):
    """A homebrew file came into play, in place of any `replaced`, and changed these conditions."""

    file: str
    replaced: tuple[str, ...] = ()
    adds: tuple[str, ...] = ()
    amends: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()


# Rounds and turns


class Ordered(Event, frozen=True, tag="order"):
    """The order was set. Each of `places` is a name, and its initiative if it has one."""

    places: Sequence[tuple[str, int | float | None]]


class RoundBegan(Event, frozen=True, tag="round"):
    """A new round."""

    number: int


class TurnBegan(Event, frozen=True, tag="turn"):
    """A turn opened, for one creature or several together."""

    crew: tuple[str, ...]


class TurnEnded(Event, frozen=True, tag="turn-end"):
    """A turn was closed, and the next is the table's pick."""


class Finished(Event, frozen=True, tag="finish"):
    """The fight is over."""


class TimePassed(Event, frozen=True, tag="time"):
    """The clock moved on."""

    seconds: int


class ModeSet(Event, frozen=True, tag="mode"):
    """The rules are now enforced, or only recalled."""

    mode: Literal["enforce", "remind"]


# Actions and rolls


class Acted(Event, frozen=True, tag="action"):
    """An action was taken, and paid for with one of the kind `cost`."""

    action: Message
    cost: str = ""
    targets: tuple[str, ...] = ()
    squad: str | None = None
    """If several minions acted as one, their squad; `minions` is how many."""
    minions: int = 0


class Roll(Event, frozen=True, tag="roll"):
    """One roll. An announced one has no faces, and no total unless that was announced."""

    purpose: Message
    faces: tuple[int, ...]
    total: int | None
    result: str = ""
    target: int | None = None
    against: str | None = None
    why: Sequence[Reason] = ()
    symbols: "Symbols | None" = None
    """What the dice came to, where they show symbols and only some are kept."""
    kept: int | None = None
    """If its first two faces were rolled for one place, the face that counts."""
    joined: tuple[int, ...] = ()
    """Its last faces, which modifiers brought. One that is taken off is negative."""
    automatic: bool = False
    """Whether a rule gave it its result, with no dice."""

    @property
    def what(self) -> str:
        """What was rolled for, in words."""
        return str(self.purpose)

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why the roll was changed, a sentence for each modifier."""
        return tuple(map(str, self.why))


class Symbols(Struct, frozen=True, omit_defaults=True):
    """The counts of a roll's kept symbols, besides the successes that are its total."""

    counts: dict[str, int]
    shown: tuple[str, ...] = ()
    """The symbols on each die. Those after the first `pool` were earned by the others."""
    pool: int = 0
    kept: tuple[int, ...] = ()
    """Indexes into `shown`."""


class ForceMoved(Event, frozen=True, tag="forced-move"):
    """A push, pull or slide, and how far it went after `why` had shortened it."""

    how: str
    distance: int | float
    by: str | None = None
    why: Sequence[Reason] = ()
    done: Message | None = None
    """What is done to it, if the game has its own words for that."""


class Teleported(Event, frozen=True, tag="teleport"):
    """A creature was teleported by some effect."""


class Fell(Event, frozen=True, tag="fall"):
    """A creature came down from a height, `safely` or not."""

    height: int
    safely: bool = False
    why: Sequence[Reason] = ()


# Health and other numbers


class Health(Struct, frozen=True, omit_defaults=True):
    """A creature's health after a change."""

    value: int
    pool: str = ""
    """The game's word for it. With none, nobody entered it, and `value` is the damage so far."""
    counts_up: bool = False
    """Whether harm adds to it, towards `limit`."""
    limit: int | None = None


class Hurt(Event, frozen=True, tag="damage"):
    """Damage, or a loss that is not damage."""

    amount: int
    now: Health
    type: str | None = None
    why: Sequence[Reason] = ()
    loss: bool = False


class Healed(Event, frozen=True, tag="healing"):
    """Health regained."""

    amount: int
    now: Health


class TempGained(Event, frozen=True, tag="temp"):
    """Temporary health was given. The creature has `now`: the larger of that and what it `had`."""

    amount: int
    had: int
    now: int
    pool: str


class CounterChanged(Event, frozen=True, tag="counter"):
    """A named number went up or down by `change`. With no `who`, it is the whole table's."""

    counter: str
    change: int
    value: int
    cause: Message
    limit: int | None = None
    why: Sequence[Reason] = ()


class Dropped(Event, frozen=True, tag="down"):
    """The table dropped a creature."""


class Died(Event, frozen=True, tag="death"):
    """A creature is out of the fight for good."""


class Revived(Event, frozen=True, tag="revival"):
    """A dead creature is back."""


# Conditions


class Gained(Event, frozen=True, tag="gained"):
    """Conditions, or a tag, took hold: by an `effect`, a stat or what `implied_by` names."""

    conditions: tuple[str, ...]
    effect: EffectRef | None = None
    implied_by: str | None = None


class Ended(Event, frozen=True, tag="ended"):
    """An effect, or a derived condition, ended. `still` is what something else keeps in force."""

    conditions: tuple[str, ...]
    effect: EffectRef | None = None
    cause: Reason | None = None
    still: tuple[str, ...] = ()


class Corrected(Event, frozen=True, tag="edit"):
    """An effect has another source or duration. `name` is the condition, or the tag's text."""

    name: str
    effect: EffectRef


# The history


class Band(Struct, frozen=True):
    """One of a game's words for a fight, and the highest total that earns it, if there is one."""

    word: str
    most: int | None = None


class Rated(Event, frozen=True, tag="difficulty"):
    """How hard the fight is: the foes are worth `total`, in the game's `unit`."""

    word: str | None
    """None, with no `bands`, while the heroes' side is empty."""
    total: int
    unit: str
    bands: tuple[Band, ...] = ()
    uncounted: tuple[str, ...] = ()
    """The foes whose sheets do not say what they are worth."""


class Rewound(Event, frozen=True, tag="history"):
    """A step was undone or redone. `gist` is the event that best says what it was."""

    direction: Literal["undo", "redo"]
    command: str
    gist: "AnyEvent | None" = None

    @property
    def summary(self) -> str:
        """The gist, as one sentence."""
        return str(self.gist).partition("\n")[0] if self.gist else ""


class Retaken(Event, frozen=True, tag="retake"):
    """The step before was taken back, and taken again on the same dice with these options."""

    options: dict[str, str] = field(default_factory=dict)


AnyEvent = (
    Noted | Assumed | ForTheTable | Overruled | Warned | Waiting
    | Joined | Left | SheetChanged | AbilityStored | Imported | RulesLoaded
    | Ordered | RoundBegan | TurnBegan | TurnEnded | Finished | TimePassed | ModeSet
    | Acted | Roll | ForceMoved | Teleported | Fell
    | Hurt | Healed | TempGained | CounterChanged | Dropped | Died | Revived
    | Gained | Ended | Corrected | Rewound | Retaken | Rated
)  # fmt: skip
"""Every type of event, for reading them from JSON."""
