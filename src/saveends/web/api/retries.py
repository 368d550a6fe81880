"""Carrying out a request once, however often it is sent."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from litestar import Response
from litestar.params import HeaderParameter

from saveends.basics.errors import SaveEndsError
from saveends.store.pool import PooledStore
from saveends.store.receipts import Receipt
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
    live: Live, request: AnyRequest, key: str | None, work: Callable[[PooledStore], object]
) -> Response[Any]:
    """Answer with what `work` gives, unless this is a retry.

    The change and its receipt are one transaction, so neither is ever kept without the other.
    """
    asked = [request.url.path.encode(), request.url.query.encode(), await request.body()]

    def anew(store: PooledStore, receipt: Receipt | None = None) -> bytes:
        with store.changing():
            answer = msgspec.json.encode(work(store))
            if receipt:
                receipt.write(answer)
        return answer

    def once(store: PooledStore, key: str) -> bytes:
        receipt = Receipt(store.database, key, b"\n".join(asked))
        try:
            return receipt.answer() or anew(store, receipt)
        except SaveEndsError:
            if answer := receipt.answer():  # the first try was still at work when this one came
                return answer
            raise

    answer = await (live.run(once, key) if key else live.run(anew))
    return Response(answer, media_type="application/json")
