"""The open fights, and telling those who follow them that something has changed.

Everything here runs on the event loop, so the one connection to the saves needs no lock.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from litestar.exceptions import NotFoundException
from litestar.response import ServerSentEvent, ServerSentEventMessage

from saveends.store import Entry, SavedEncounter, Store, StoreError
from saveends.store.server import Settings

T = TypeVar("T")

POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 15
RETRY_MILLISECONDS = 1000


class Live:
    """The saves, as a running server holds them."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.settings = Settings(store.database)
        self._open: dict[int, SavedEncounter] = {}
        self._shared: dict[object, object] = {}
        self._news = asyncio.Event()
        self._closing = False

    def entry(self, number: int, *, deleted: bool = False) -> Entry:
        """A fight's line in the list of saves."""
        for entry in self.store.fights(deleted=deleted):
            if entry.id == number:
                return entry
        raise NotFoundException(f"There is no {'deleted ' * deleted}fight {number}.")

    def fight(self, number: int) -> SavedEncounter:
        """A fight, caught up with whatever other processes have done to it."""
        self.entry(number)
        if number not in self._open:
            self._open[number] = self.store.open(number)
        self._open[number].refresh()
        return self._open[number]

    def showing(self) -> SavedEncounter | None:
        """The fight that the players see: the one chosen for them, else the last one played."""
        numbers, chosen = [entry.id for entry in self.store.fights()], self.settings.showing
        if chosen is None:
            return self.fight(numbers[0]) if numbers else None
        return self.fight(chosen) if chosen in numbers else None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make changes that stand or fall together, then tell the followers."""
        revisions = {number: fight.revision for number, fight in self._open.items()}
        try:
            with self.store.database.transaction():
                yield
                self._follow_play(revisions)
        except BaseException:
            # A fight that took a step which the file has now dropped must be read afresh.
            self._open = {n: it for n, it in self._open.items() if it.revision == revisions.get(n)}
            raise
        self._tell()

    def _follow_play(self, revisions: dict[int, int]) -> None:
        """The players follow the fight that is being played, not one that is being prepared."""
        for number, fight in self._open.items():
            if fight.round and fight.revision != revisions.get(number):
                self.settings.show(number)

    def _tell(self) -> None:
        self._shared.clear()
        self._news.set()
        self._news = asyncio.Event()

    def shared(self, make: Callable[["Live"], T]) -> T:
        """What `make` gives, worked out once for each change however many ask."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return self._shared[make]  # type: ignore[return-value]

    def stream(self, event: str, read: Callable[[], str]) -> ServerSentEvent:
        """Send what `read` gives, at once and whenever it differs, until it is not found."""
        read()

        async def messages() -> AsyncIterator[ServerSentEventMessage]:
            sent = None
            with suppress(NotFoundException, StoreError):
                while not self._closing:
                    news = self._news
                    if (now := read()) != sent:
                        yield ServerSentEventMessage(sent := now, event, retry=RETRY_MILLISECONDS)
                    try:
                        await asyncio.wait_for(news.wait(), HEARTBEAT_SECONDS)
                    except TimeoutError:
                        yield ServerSentEventMessage("{}", "ping")

        return ServerSentEvent(messages())

    async def watch_other_processes(self) -> None:
        """Notice what the terminal, or another server, writes to the saves."""
        run = self.store.database.run
        seen, since = run("PRAGMA data_version"), time.time()
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(StoreError, NotFoundException):
                if (version := run("PRAGMA data_version")) != seen:
                    seen = version
                    self._tell()
                    for last in self.store.fights()[:1]:
                        if last.played > since and self.fight(last.id).round:
                            self.settings.show(last.id)
                        since = last.played

    def close(self) -> None:
        """End the streams, which would otherwise keep the server from stopping."""
        self._closing = True
        self._tell()
