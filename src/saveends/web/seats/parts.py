"""A seat's state as HTML. Most of it is the same from phone to phone, and from step to step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

import msgspec
from markupsafe import Markup

from saveends.games import load_game
from saveends.notation.parse import positional
from saveends.views.display import Display, display_of
from saveends.web.pages.controls import needs_form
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
    if game := load_game(name) if name else None:
        context |= {
            "display": display_of(game),
            "needs_form": partial(needs_form, game),
            "dial": lambda verb: positional(game.verbs[verb])[-1],
        }
    return Markup(render(template, **context))
