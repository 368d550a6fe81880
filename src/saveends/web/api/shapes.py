"""What the API takes and gives."""

from typing import Annotated, Self

from msgspec import Struct, convert

from saveends.analysis.previews import Preview
from saveends.basics.errors import LimitExceeded
from saveends.basics.forms import doc
from saveends.engine.commands.history import Purse
from saveends.engine.play.table import TableDice
from saveends.engine.state.events import Flip, Rated
from saveends.engine.state.messages import Message, Reason
from saveends.engine.state.questions import Refusal
from saveends.history.attempts import Offer
from saveends.history.steps import Line, Outcome
from saveends.store import Party, SavedEncounter
from saveends.views.board import Phase
from saveends.views.creatures import Summary

Chances = dict[str, float]


class NewEncounter(Struct, forbid_unknown_fields=True):
    """A fight to start."""

    game: Annotated[str, doc("A name from /api/games.")]
    name: Annotated[str | None, doc("By default, the game's title and a number.")] = None
    seed: Annotated[int | None, doc("Makes the engine's dice repeatable.")] = None
    party: Annotated[
        bool | int, doc("The id of a party to bring, or true for the heroes last played.")
    ] = False
    overlays: Annotated[list[str], doc("Some of the game's `overlays`, to play by.")] = []


class NewParty(Struct, forbid_unknown_fields=True):
    """A party to start."""

    game: Annotated[str | None, doc("A name from /api/games.")] = None
    name: str | None = None
    encounter: Annotated[int | None, doc("The id of a fight whose heroes it starts with.")] = None


class Renaming(Struct, forbid_unknown_fields=True):
    """A fight's new name."""

    name: str


class CommandRequest(Struct):
    """`text`, or else `verb` with that command's own keys beside it."""

    text: Annotated[str | None, doc("A line of the command language.")] = None
    verb: Annotated[str | None, doc("A typed command: see /api/games/{game}/commands.")] = None
    answers: Annotated[
        list[str | int | list[str | int]], doc("Replies to its questions so far, in order.")
    ] = []
    revision: Annotated[int | None, doc("Do it only if the fight is at this revision.")] = None
    table_dice: Annotated[TableDice, doc("Whose dice to ask for instead of rolling.")] = "none"
    asks: Annotated[bool, doc("Ask about choices and missing stats as well.")] = False


class GameInfo(Struct):
    """An installed game."""

    name: str
    title: str
    credit: str
    overlays: Annotated[list[str], doc("The optional rules that come with it.")]


class State(Struct):
    """A fight as it stands now."""

    id: int
    name: str
    game: str
    revision: Annotated[int, doc("Rises with every change, undo included.")]
    phase: Phase
    round: Annotated[int, doc("0 before `start` and after `finish`.")]
    turn: str | None
    order: list[str]
    status: dict[str, str]
    creatures: list[Summary]
    party: Annotated[Party | None, doc("Its party, and what that was last played in.")]
    difficulty: Annotated[Rated | None, doc("Before it starts, in a game that rates fights.")]

    @classmethod
    def of(cls, fight: SavedEncounter) -> Self:
        """The state of this fight."""
        return cls(
            *(fight.id, fight.name, fight.game.name, fight.revision),
            *(fight.phase, fight.round, fight.turn),
            [creature.name for creature in fight.order],
            fight.status,
            [creature.summary() for creature in fight],
            fight.party,
            fight.difficulty if fight.phase == "preparing" else None,
        )


class RollMade(Struct):
    """One roll. An announced one has no faces."""

    who: str | None
    what: str
    faces: list[int]
    total: int | None
    target: int | None
    result: str
    reasons: list[str]


class Assumption(Struct):
    """A usual case that was taken. The command `retake` takes any of its `flips` instead."""

    text: str
    message: Message
    flips: tuple[Flip, ...]


class Result(Struct):
    """What a command did, and the fight after it."""

    text: str
    events: list[Line]
    rolls: list[RollMade]
    assumptions: list[Assumption]
    revision: int
    encounter: State
    offers: Annotated[list[Offer], doc("The triggered actions that fit it, for `react`.")]
    purses: Annotated[list[Purse], doc("What its rolls have left to spend, for `amend`.")]

    @classmethod
    def of(cls, fight: SavedEncounter, outcome: Outcome) -> Self:
        """The result of a command that this fight has just carried out."""
        events = [Line.of(event) for event in outcome.events]
        rolls = convert(outcome.rolls, list[RollMade], from_attributes=True)
        assumed = [Assumption(str(it), it.message, it.flips) for it in outcome.assumptions]
        state, purses = State.of(fight), fight.view().purses()
        return cls(
            str(outcome), events, rolls, assumed, fight.revision, state, fight.offers(), purses
        )


class Forecast(Struct):
    """What a command would meet, and those of its chances that can be worked out."""

    refusal: str | None
    reasons: tuple[str, ...]
    assumptions: tuple[str, ...]
    notes: tuple[str, ...]
    refused: Annotated[Refusal | None, doc("`refusal`, as data.")]
    why: Annotated[list[Reason], doc("`reasons`, as data.")]
    events: Annotated[list[Line], doc("What would happen before the first roll.")]
    odds: Annotated[Chances, doc("Each result of the first roll.")] = {}
    baseline: Annotated[Chances, doc("The same, if no condition had any effect.")] = {}
    lands: Annotated[Chances, doc("Each condition that may land, as `Ogre: dazed`.")] = {}
    damage: Annotated[Chances, doc("The damage that each target can expect.")] = {}
    incomplete: Annotated[
        str | None, doc("Which chances were past a limit, if any. It is in `notes` too.")
    ] = None

    @classmethod
    def of(cls, preview: Preview) -> Self:
        """The preview, with its fractions as plain numbers."""
        self = cls(
            *(preview.refusal, preview.reasons, preview.assumptions, preview.notes),
            *(preview.refused, list(preview.why), [Line.of(event) for event in preview.events]),
        )
        try:
            for name in ("odds", "baseline", "lands", "damage"):
                setattr(self, name, {key: float(it) for key, it in getattr(preview, name).items()})
        except LimitExceeded as limit:
            lacking = "Damage and conditions" if self.odds else "The odds"
            self.incomplete = f"{lacking} could not be worked out. {limit}"
            self.notes += (self.incomplete,)
        return self


class LogStep(Struct):
    """One command, and what came of it."""

    number: int
    command: str
    lines: list[Line]
    taken_by: Annotated[str | None, doc("The hero whose player took it; else the game master did.")]


class LogPage(Struct):
    """Some of the steps in effect, oldest first."""

    steps: list[LogStep]
    total: int
    next: Annotated[int | None, doc("The `start` of the next page, if there is one.")]


class Suggestion(Struct):
    """`text` takes the place of the line's last `replaces` characters."""

    text: str
    replaces: int
    about: str
