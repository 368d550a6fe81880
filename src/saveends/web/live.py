"""Running requests side by side, and telling those who follow a fight that it has changed.

The event loop only passes bytes. All work on the saves goes through `Live.run`, which gives it a
thread and a store of its own, so that nothing but SQLite's write lock is ever waited for.
"""

import asyncio
import math
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread
from litestar.exceptions import NotFoundException
from litestar.response import ServerSentEvent, ServerSentEventMessage

from saveends.basics.errors import SaveEndsError
from saveends.store import Store, StoreError
from saveends.store.pool import PooledStore, StorePool
from saveends.web import interpreter

T = TypeVar("T")
P = ParamSpec("P")

POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 15
RETRY_SECONDS = 1


class Live:
    """The saves, as a running server holds them."""

    def __init__(self, store: Store) -> None:
        self.pool = StorePool(store)
        self._shared: dict[Hashable, asyncio.Task[Any]] = {}
        self._news = asyncio.Event()
        self._closing = False
        self._told: int | None = None
        """The version of the saves that the followers last heard of, so that they hear it once."""
        self._reading_version = threading.Lock()
        # With a limit, enough commands waiting for the lock would leave none for the readers.
        self._threads = CapacityLimiter(math.inf)

    async def run(
        self,
        work: Callable[Concatenate[PooledStore, P], T],
        *arguments: P.args,
        **options: P.kwargs,
    ) -> T:
        """What `work` gives when it is handed a store. If it wrote, the followers are told."""

        def with_a_store() -> tuple[T, bool, int | None]:
            with self.pool.borrow() as store:
                writes = store.writes
                result, wrote = work(store, *arguments, **options), store.writes != writes
            return result, wrote, self._version() if wrote else None

        try:
            result, wrote, version = await self._in_thread(with_a_store)
        except asyncio.CancelledError:
            if self._closing:
                raise StoreError("The tracker was stopped before it could answer.") from None
            raise
        if wrote:
            self._told = version
            self._tell()
        return result

    async def shared(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """Like `run`, but done once for each change, however many ask. A failure is not kept."""
        task = self._shared.get(key := (work, *arguments))
        if task is None or (task.done() and task.exception()):
            task = self._shared[key] = asyncio.create_task(self.run(work, *arguments))
        result: T = await asyncio.shield(task)
        return result

    def stream(self, event: str, read: Callable[[], Awaitable[str]]) -> ServerSentEvent:
        """Send what `read` gives, at once and whenever it differs, until it fails."""

        async def messages() -> AsyncIterator[ServerSentEventMessage]:
            sent, quiet = None, 0
            with suppress(NotFoundException, SaveEndsError):
                while not self._closing:
                    news = self._news
                    if (now := await read()) != sent:
                        sent, quiet = now, 0
                        yield ServerSentEventMessage(now, event, retry=1000 * RETRY_SECONDS)
                    elif quiet >= HEARTBEAT_SECONDS:
                        quiet = 0
                        yield ServerSentEventMessage("{}", "ping")
                    if not await _comes_soon(news):
                        quiet += RETRY_SECONDS

        return ServerSentEvent(messages())

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Within this, what other processes do to the saves is noticed."""
        chores = [asyncio.create_task(it) for it in (self._watch(), self._keep_settings())]
        yield
        self.close()
        chores[1].cancel()  # it may be waiting for the lock
        await asyncio.wait(chores)
        await self._in_thread(self.pool.close_idle)

    @property
    def is_closing(self) -> bool:
        """Whether the server is stopping, so that a stream should end."""
        return self._closing

    def close(self) -> None:
        """End the streams, which would otherwise keep the server from stopping."""
        self._closing = True
        self._tell()

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await to_thread.run_sync(work, abandon_on_cancel=True, limiter=self._threads)

    def _version(self) -> int | None:
        with self._reading_version:
            return self.pool.version()

    def _tell(self) -> None:
        self._shared.clear()
        self._news.set()
        self._news = asyncio.Event()

    async def _watch(self) -> None:
        """Notice what the terminal, or another server, writes."""
        while not self._closing:
            if (version := await self._in_thread(self._version)) != self._told:
                self._told = version
                self._tell()
            if not self._threads.borrowed_tokens:
                interpreter.sweep()
            await asyncio.sleep(POLL_SECONDS)

    async def _keep_settings(self) -> None:
        """Do the writing that reads would otherwise have to."""

        def keep(store: PooledStore) -> None:
            store.settings.make_secrets()
            store.follow_play()

        with suppress(StoreError):
            await self.run(PooledStore.upgrade_fights)
        while not self._closing:
            news = self._news
            try:
                await self.run(keep)
            except StoreError:
                await _comes_soon(news)
            else:
                await news.wait()


async def _comes_soon(news: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(RETRY_SECONDS):
            await news.wait()
    return news.is_set()
