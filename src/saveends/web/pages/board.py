"""The parts of a fight's page that change. A row or step that it holds is not sent again."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from saveends.encounter import Encounter
from saveends.engine.game import AnyGame
from saveends.notation.parse import positional
from saveends.store.saved_encounter import SavedEncounter
from saveends.views.board import Board, Row
from saveends.views.display import display_of
from saveends.views.log import LogLine
from saveends.views.sentences import action_name
from saveends.web.pages.controls import needs_form

T = TypeVar("T")

LOG_STEPS = 25


class RowPiece(NamedTuple):
    """All that one row's HTML depends on."""

    row: Row
    picked: bool
    may_go: bool


class StepPiece(NamedTuple):
    """All that one step's HTML depends on."""

    number: int
    lines: list[LogLine]
    retaken: bool
    """Whether a later step took its place."""
    sources: list[str] | None
    """If it can be taken again, who could be named in that."""
    taken_by: str | None


class Pieces(Generic[T]):
    """A list on the page: the digest of each piece in order, and the pieces that the page lacks."""

    def __init__(self, pieces: Sequence[T], held: Collection[str]) -> None:
        digests = [blake2b(msgspec.json.encode(it), digest_size=5).hexdigest() for it in pieces]
        self.digests = " ".join(digests)
        self.fresh = [pair for pair in zip(digests, pieces, strict=True) if pair[0] not in held]


def context(fight: SavedEncounter) -> dict[str, Any]:
    """What every template about a fight has."""
    return {"fight": fight, **game_context(fight.game)}


def game_context(game: AnyGame) -> dict[str, Any]:
    """What a template needs in order to show a game's buttons."""
    return {
        "display": display_of(game),
        "needs_form": lambda verb: needs_form(game, verb),
        "dial": lambda verb: positional(game.verbs[verb])[-1],
    }


def board_context(
    fight: SavedEncounter, query: Mapping[str, str], held: Collection[str]
) -> dict[str, Any]:
    """The query says whose card was picked and in which turn, and how much log is wanted."""
    board, moment = fight.view().board(), f"{fight.round}/{fight.turn or ''}"
    picked = query.get("card") if query.get("moment") == moment else None
    shown = _whose_card(fight, board, picked)
    going = {row.lead for row in board.may_go}
    rows = [
        RowPiece(row, any(it.name == shown for it in row.members), row.lead in going)
        for row in board.rows
    ]
    wanted = query.get("log", "")
    steps = _steps(fight, board, int(wanted[:6]) if wanted.isdecimal() else LOG_STEPS)
    return context(fight) | {
        "board": board,
        "moment": moment,
        "offers": fight.offers(),
        "purses": fight.view().purses(),
        "areas": fight.view().areas(),
        "creature": fight[shown] if shown else None,
        "kinds": {kind: action_name(kind) for kind in fight.game.actions},
        "rows": Pieces(rows, set(held)),
        "steps": Pieces(steps, set(held)),
        "steps_shown": len(steps),
    }


def _whose_card(fight: Encounter, board: Board, picked: str | None) -> str | None:
    if any(member.name == picked for row in board.rows for member in row.members):
        return picked
    acting = [it.name for row in board.acting for it in row.living if fight[it.name].acting]
    return fight.turn if fight.turn in acting else next(iter(acting), None)


def _steps(fight: Encounter, board: Board, count: int) -> list[StepPiece]:
    """The latest steps, the last first."""
    view, first, pieces, retaken = fight.view(), max(0, fight.steps - count), [], False
    for number, step in reversed([*enumerate(fight.log(first), first)]):
        lines, sources = view.lines(step), None
        if step.attempt and number + 1 == fight.steps:
            naming = any(flip.names_creature for line in lines for flip in line.flips)
            sources = [it.name for row in board.rows for it in row.living] if naming else []
        pieces.append(StepPiece(number, lines, retaken, sources, step.taken_by))
        retaken = bool(step.attempt and step.attempt.retakes)
    return pieces
