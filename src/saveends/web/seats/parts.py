"""A seat's state as HTML. Most of it is the same from phone to phone, and from step to step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

import msgspec
from markupsafe import Markup

from saveends.games import load_game
from saveends.views.display import Display
from saveends.web.pages.board import game_context
from saveends.web.rendering import render
from saveends.web.seats.state import SeatState


@dataclass(frozen=True)
class _Values:
    """What a template is filled in with. Two are equal if their JSON is."""

    json: bytes
    values: Mapping[str, object] = field(compare=False)


def parts_of(state: SeatState) -> str:
    """The parts of a seat's page that change."""
    return _piece(state.table.game, "seat/parts.html", state=state)


def _piece(game: str, template: str, **values: object) -> Markup:
    return _rendered(game, template, _Values(msgspec.json.encode(values), values))


@lru_cache(maxsize=64)
def _rendered(name: str, template: str, given: _Values) -> Markup:
    context = {"display": Display(), "piece": partial(_piece, name), **given.values}
    if name:
        context |= game_context(load_game(name))
    return Markup(render(template, **context))
