"""Asking for a fight as the players may see it."""

from typing import Annotated

from litestar.params import QueryParameter

from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.names import fold
from saveends.encounter import Encounter
from saveends.views.audience import GAME_MASTER, ROOM, Audience

AudienceQuery = Annotated[
    str | None,
    QueryParameter(description="`room`, or a hero's name. By default, the game master."),
]


def audience_of(fight: Encounter, word: str | None) -> Audience:
    """The audience that a query names."""
    if word is None:
        return GAME_MASTER
    known = {it.name: Audience(hero=it.name) for it in fight if it.is_hero} | {"room": ROOM}
    if found := {fold(name): audience for name, audience in known.items()}.get(fold(word)):
        return found
    raise InvalidCommand(unknown("audience", word, known))
