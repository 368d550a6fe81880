"""Carrying out a request once, however often it is sent."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from litestar import Response
from litestar.params import HeaderParameter

from saveends.store.server import once
from saveends.web.live import Live
from saveends.web.problems import AnyRequest

RetryKey = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        min_length=1,
        max_length=200,
        description="Any unique text. A retry with it gets the first answer, and does nothing.",
    ),
]


async def carry_out(
    live: Live, request: AnyRequest, key: str | None, work: Callable[[], object]
) -> Response[Any]:
    """Answer with what `work` gives, unless this is a retry."""

    def encoded() -> bytes:
        return msgspec.json.encode(work())

    asked = b"\n".join(
        [request.url.path.encode(), request.url.query.encode(), await request.body()]
    )
    with live.changing():
        answer = once(live.store.database, key, asked, encoded) if key else encoded()
    return Response(answer, media_type="application/json")
