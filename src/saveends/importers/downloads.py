"""Fetching a bestiary's files. This is the only code that makes a request over the network."""

import asyncio
import os
import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from urllib.parse import quote

import httpx

from saveends.basics import limits
from saveends.basics.characters import harmless
from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.engine.game.bestiary import Bestiary

HOME = "https://raw.githubusercontent.com"
_AT_ONCE = 4


class DownloadFailed(SaveEndsError):
    """A file did not arrive as it was published, so none is used."""


class Download:
    """From the mirror that is given, else the one in SAVEENDS_MIRROR, else GitHub."""

    def __init__(self, bestiary: Bestiary, mirror: str | None = None) -> None:
        self.bestiary = bestiary
        usual = os.environ.get("SAVEENDS_MIRROR") or HOME
        self._root = _web_address(usual if mirror is None else mirror)
        self.host = self._root.netloc.decode()
        self._received = 0

    async def files(self, progress: Callable[[int], None]) -> dict[str, bytes]:
        """Every file, by its path, checked. `progress` is told how many have come so far."""
        paths = list(self.bestiary.sha256)
        arrived: dict[str, bytes] = {}
        waiting = iter(paths)

        async def work(client: httpx.AsyncClient) -> None:
            for path in waiting:
                arrived[path] = await self._file(client, path)
                progress(len(arrived))

        try:
            async with (
                asyncio.timeout(limits.DOWNLOAD_SECONDS),
                self._client() as client,
                asyncio.TaskGroup() as group,
            ):
                for _ in range(_AT_ONCE):
                    group.create_task(work(client))
        except* TimeoutError:
            raise self._failure(f"It took over {limits.DOWNLOAD_SECONDS} seconds.") from None
        except* DownloadFailed as failures:
            raise failures.exceptions[0] from None
        return {path: arrived[path] for path in paths}

    def _client(self) -> httpx.AsyncClient:
        try:
            return httpx.AsyncClient(timeout=limits.DOWNLOAD_SILENCE_SECONDS, follow_redirects=True)
        except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
            raise self._failure(
                f"This computer's proxy or certificate settings cannot be used ({error})."
            ) from None

    async def _file(self, client: httpx.AsyncClient, path: str) -> bytes:
        try:
            async with client.stream("GET", self._address(str(self._root), path)) as answer:
                if not answer.is_success:
                    status = f"{answer.status_code} {answer.reason_phrase[:40]}".strip()
                    raise self._failure(f"{self.host} answered {status} for {path}.")
                data = b"".join([self._counted(chunk) async for chunk in answer.aiter_bytes()])
        except httpx.TimeoutException:
            seconds = limits.DOWNLOAD_SILENCE_SECONDS
            raise self._failure(f"{self.host} sent nothing for {seconds} seconds.") from None
        except httpx.ConnectError as error:
            why = f"{self.host} cannot be reached ({error}). Is this computer online?"
            raise self._failure(why) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            why = str(error).rstrip(".") or "the connection was lost"
            raise self._failure(f"{path} did not arrive from {self.host}: {why}.") from None
        if sha256(data).hexdigest() != self.bestiary.sha256[path]:
            raise self._failure(
                f"What {self.host} sent for {path} is not the published file: its SHA-256 differs."
            )
        return data

    def _counted(self, chunk: bytes) -> bytes:
        self._received += len(chunk)
        if self._received > limits.IMPORT_BYTES:
            megabytes = limits.IMPORT_BYTES >> 20
            raise self._failure(f"{self.host} sent more than the limit of {megabytes} MB.")
        return chunk

    def _address(self, root: str, path: str) -> str:
        return f"{root.rstrip('/')}/{self.bestiary.repository}/{self.bestiary.commit}/{quote(path)}"

    def _failure(self, why: str) -> DownloadFailed:
        first, *others = self.bestiary.sha256
        lines = [
            f"Nothing was added. {harmless(why)}",
            f"To do it by hand, bring {first.rpartition('/')[2]} from a computer that is online,"
            " and import it or drop it on the page:",
            f"  {self._address(HOME, first)}",
        ]
        if others:
            lines += [f"The rest, such as {others[0]}, are at:", f"  {self.bestiary.page}"]
        return DownloadFailed("\n".join(lines))


def _web_address(mirror: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        url = httpx.URL(mirror.strip())
        has_place = re.fullmatch(r"[\w.:-]+", url.host) and 0 <= (url.port or 0) < 2**16
        if url.scheme in ("http", "https") and has_place and not (url.query or url.fragment):
            return url
    raise InvalidCommand(
        f'The mirror "{harmless(mirror)}" is not the address of a folder on the web,'
        " such as https://example.org/github."
    )
