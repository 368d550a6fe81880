"""Letting a seat's request in: whose it is, how often it comes, and what its errors may say."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from litestar.exceptions import (
    NotAuthorizedException,
    NotFoundException,
    ServiceUnavailableException,
    TooManyRequestsException,
)

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.basics.names import pick
from saveends.seats.allowance import SeatRefused
from saveends.store import StaleRevision
from saveends.store.pool import PooledStore
from saveends.store.seats import Seat, Seating, load_seating
from saveends.web.guard import same_secret
from saveends.web.live import Live
from saveends.web.pages.desk.desk import Desk, at_the_desk
from saveends.web.problems import AnyRequest
from saveends.web.seats.state import SeatState, states_of

T = TypeVar("T")

BODY_BYTES = 8 * 1024
AWAY = "The fight cannot be shown just now. This view will catch up by itself."
NO_LINK = "This link no longer works. Ask the game master for the new one."
NO_SEAT = "This phone has no seat. Open the players' link to ask for one."


class Throttle:
    """Lets each sender make a `burst` of requests, and then so many `a_second`."""

    def __init__(self, burst: int, a_second: float) -> None:
        self._gap, self._slack = 1 / a_second, burst / a_second
        self._busy_until: dict[object, float] = {}

    def admit(self, sender: object) -> None:
        """Count a request, or refuse it."""
        now = monotonic()
        self._busy_until = {key: it for key, it in self._busy_until.items() if it > now}
        until = self._busy_until.get(sender, now) + self._gap
        if until - now > self._slack:
            wait = {"Retry-After": str(1 + int(self._gap))}
            raise TooManyRequestsException(
                "That is too many requests. Wait a moment.", headers=wait
            )
        self._busy_until[sender] = until


class Door:
    """The way in for all seats."""

    def __init__(self, live: Live) -> None:
        self.live = live
        self.requests, self.asks = Throttle(60, 10), Throttle(20, 0.5)

    async def seat(self, token: str) -> Seat | None:
        """The seat that a token is for. It is shared, so is not to be changed."""
        with discreetly():
            return (await self.live.shared(_seating)).with_token(token)

    async def let_in(self, token: str) -> Seat:
        """The seat that a request is from, if it may make one now."""
        if (seat := await self.seat(token)) is None:
            raise NotAuthorizedException(NO_SEAT)
        self.requests.admit(seat.id)
        return seat

    async def state(self, seat: Seat) -> SeatState:
        """What a seat is told. It is worked out for all of them at once."""
        with discreetly():
            if state := (await self.live.shared(_states)).get(seat.id):
                return state
        raise NotFoundException(NO_SEAT)

    async def look(self, seat: Seat, work: Callable[[Desk, Seat], T]) -> T:
        """Do something for a seat that changes nothing."""

        def looking(store: PooledStore) -> T:
            with store.database.transaction(write=False):
                desk = Desk(store)
                return work(desk, still_there(desk, seat))

        with discreetly():
            return await self.live.run(looking)

    async def change(self, seat: Seat, work: Callable[[Desk, Seat], None]) -> None:
        """Do something for a seat under the write lock."""

        def changing(store: PooledStore) -> None:
            with at_the_desk(store) as desk:
                work(desk, still_there(desk, seat))

        with discreetly():
            await self.live.run(changing)

    async def leave(self, token: str) -> None:
        """End the seat that a token is for."""
        await self.change(await self.let_in(token), lambda desk, seat: desk.seating.remove(seat))

    async def ask(self, request: AnyRequest, link: str, hero: str) -> tuple[Seat, str]:
        """A new seat that waits to be admitted, and its token."""

        def asking(store: PooledStore) -> tuple[Seat, str]:
            with at_the_desk(store) as desk:
                _require_link(link, store.settings.share)
                rows = desk.room.table.order if desk.room else []
                heroes = [it.name for it in rows if desk.room and desk.room.player(it.name)]
                return desk.seating.ask(pick("hero", hero, heroes))

        with discreetly():
            _require_link(link, await self.live.shared(link_secret))
            self.asks.admit(request.client and request.client.host)
            return await self.live.run(asking)


def link_secret(store: PooledStore) -> str:
    """The secret in the players' link."""
    return store.settings.share


def _require_link(given: str, secret: str) -> None:
    if not same_secret(given, secret):
        raise NotFoundException(NO_LINK)


def _seating(store: PooledStore) -> Seating:
    return load_seating(store.database)


def _states(store: PooledStore) -> dict[int, SeatState]:
    with store.database.transaction(write=False):
        desk = Desk(store)
        return states_of(desk, desk.seating.seats)


def still_there(desk: Desk, seat: Seat) -> Seat:
    """A seat as it is at this desk. It may have been ended since its request was let in."""
    if found := desk.seating.with_id(seat.id):
        return found
    raise NotAuthorizedException(NO_SEAT)


def require_revision(seat: Seat, revision: int | None) -> None:
    """Refuse a second step that was made from the same view as the first."""
    if revision not in (None, seat.revision):
        raise StaleRevision("That has been sent already.")


@contextmanager
def discreetly() -> Iterator[None]:
    """Any error but a player's own could hold a path, a fight's name or a secret."""
    try:
        yield
    except (InvalidCommand, SeatRefused, StaleRevision):
        raise
    except SaveEndsError:
        raise ServiceUnavailableException(AWAY) from None
