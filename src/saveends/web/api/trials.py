"""Trying a fight: playing it out many times in the background, which changes nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from litestar import delete, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, JSONBody
from litestar.response import ServerSentEvent, ServerSentEventMessage

from saveends.basics.errors import SaveEndsError
from saveends.web.api.description import problems
from saveends.web.api.encounters import ONE
from saveends.web.live import Live
from saveends.web.trials import BODY_BYTES, TrialRequest, Trials, TrialState

_TRIAL = f"{ONE}/trials/{{trial:int}}"
_STREAM_SECONDS = 0.25


@post(
    f"{ONE}/trials",
    status_code=202,
    request_max_body_size=BODY_BYTES,
    responses=problems(404, 413, 415),
)
async def start_trial(
    live: NamedDependency[Live],
    trials: NamedDependency[Trials],
    id: FromPath[int],
    data: JSONBody[TrialRequest | None] = None,
) -> TrialState:
    """Start playing the fight out from where it stands. It stops any earlier trial of the fight."""
    return await live.run(lambda store: trials.start(store.fight(id), data or TrialRequest()))


@get(_TRIAL, responses=problems(404))
async def read_trial(
    live: NamedDependency[Live],
    trials: NamedDependency[Trials],
    id: FromPath[int],
    trial: FromPath[int],
) -> TrialState:
    """The figures so far. A running trial that nobody reads is soon abandoned."""
    return await live.run(lambda store: trials.look(store.fight(id), trial))


@delete(_TRIAL, status_code=200, responses=problems(404))
async def cancel_trial(
    live: NamedDependency[Live],
    trials: NamedDependency[Trials],
    id: FromPath[int],
    trial: FromPath[int],
) -> TrialState:
    """Stop a trial, and give its figures."""
    return await live.run(lambda store: trials.cancel(store.fight(id), trial))


@get(f"{_TRIAL}/events", media_type="text/event-stream", responses=problems(404))
async def follow_trial(
    live: NamedDependency[Live],
    trials: NamedDependency[Trials],
    id: FromPath[int],
    trial: FromPath[int],
) -> ServerSentEvent:
    """Server-sent events: `trial`, four times a second, and a last one when it has stopped."""

    async def look() -> TrialState:
        return await live.run(lambda store: trials.look(store.fight(id), trial))

    async def messages(state: TrialState) -> AsyncIterator[ServerSentEventMessage]:
        with suppress(NotFoundException, SaveEndsError):
            while not live.is_closing:
                yield ServerSentEventMessage(msgspec.json.encode(state).decode(), "trial")
                if state.status != "running":
                    return
                await asyncio.sleep(_STREAM_SECONDS)
                state = await look()

    return ServerSentEvent(messages(await look()))


ROUTES = (start_trial, read_trial, cancel_trial, follow_trial)
