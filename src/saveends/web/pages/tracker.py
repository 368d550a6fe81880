"""The page of one fight, and the commands that it sends."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from saveends.basics.errors import InvalidCommand
from saveends.engine.state.questions import Refused
from saveends.store.fights import Entry
from saveends.store.pool import PooledStore
from saveends.store.saved_encounter import SavedEncounter
from saveends.views.display import display_of
from saveends.views.log import LogLine
from saveends.views.wording import sentence
from saveends.web.live import Live
from saveends.web.pages.board import board_context, context
from saveends.web.pages.desk import handover
from saveends.web.pages.desk.relay import Relay
from saveends.web.pages.desk.summary import summary_of
from saveends.web.pages.desk.taps import at_a_tap
from saveends.web.pages.exchange import EVERYONE, Exchange, Unanswered
from saveends.web.pages.foresight import foresee
from saveends.web.pages.lineups import lineups
from saveends.web.pages.submission import Sent, Submission
from saveends.web.problems import AnyRequest
from saveends.web.rendering import page

FIGHT = "/fights/{id:int}"


def _board(
    template: str,
    store: PooledStore,
    fight: SavedEncounter,
    request: AnyRequest,
    held: Sequence[str],
    said: Sequence[LogLine] | None,
) -> Response[str]:
    shown = board_context(fight, request.query_params, held)
    prepared = _prepared_after(store, fight)
    shown |= {"prepared": prepared, "lineups": lineups(store, prepared)}
    return page(template, **shown, said=said, desk=summary_of(store))


def _prepared_after(store: PooledStore, fight: SavedEncounter) -> list[Entry]:
    """Once a fight is finished, those that are waiting for its party, oldest first."""
    if not (party := fight.party if fight.phase == "finished" else None):
        return []
    waiting = (it for it in store.fights() if (it.party, it.phase) == (party.id, "preparing"))
    return sorted(waiting, key=lambda it: it.id)


@get(FIGHT)
async def tracker(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int]
) -> Response[str]:
    """The whole page."""
    return await live.run(
        lambda store: _board("fight.html", store, store.fight(id), request, (), [])
    )


@post(f"{FIGHT}/board", status_code=200)
async def board(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """The parts of the page that have changed."""
    return await live.run(
        lambda store: _board("board.html", store, store.fight(id), request, data.held, None)
    )


@post(f"{FIGHT}/do", status_code=200)
async def do(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """The board after a command, or else the question or refusal that it met."""

    def carry_out(store: PooledStore) -> Response[str]:
        submission = Submission([*data.fields, *_kept_phrase(store, id, data)])
        with in_plain_words(typed=bool(submission.one("text"))):
            return _do(store, store.fight(id), request, data, submission)

    return await live.run(carry_out)


def _kept_phrase(store: PooledStore, number: int, data: Sent) -> list[tuple[str, str]]:
    """The options that the button of a kept condition stands for. An end that was picked wins."""
    asked = Submission(data.fields)
    if not (name := asked.one("kept")) or "text" in asked.options:
        return []
    kept = {"name": name, **store.settings.phrases(store.entry(number).game).get(name, {})}
    return [(f"options.{key}", it) for key, it in kept.items() if not asked.options.get(key)]


@contextmanager
def in_plain_words(*, typed: bool = False) -> Iterator[None]:
    """Unless a command was typed, what goes wrong with it says nothing of how to type it."""
    try:
        yield
    except InvalidCommand as mistake:
        raise (mistake if typed else InvalidCommand(mistake.plain)) from None
    except Refused as error:
        raise InvalidCommand(sentence(error.refusal, tips=typed)) from None


def _do(
    store: PooledStore,
    fight: SavedEncounter,
    request: AnyRequest,
    data: Sent,
    submission: Submission,
) -> Response[str]:
    def board() -> Response[str]:
        return _board("board.html", store, store.fight(fight.id), request, data.held, None)

    if submission.under("desk"):
        relay = at_a_tap(store, submission)
        return _ask(fight, relay, relay.stopped) if relay and relay.stopped else board()
    exchange = _exchange(fight, submission, data)
    if not handover.make_way(store, fight, exchange):
        return board()
    revision = fight.revision
    exchange.leave_to(phones := handover.phones_for(store, fight, exchange, submission))
    try:
        with store.changing(), fight.expecting(None if data.revision is None else revision):
            outcome = exchange.play()
    except Unanswered as stop:
        if stop.asked.question.who in phones and handover.hand_over(store, fight, exchange):
            return board()
        return _ask(fight, exchange, stop)
    except Refused as error:
        if not error.forceable:
            raise
        return page("refusal.html", **context(fight), exchange=exchange, refusal=error.refusal)
    if fight.revision == revision:
        title = submission.one("text") or display_of(fight.game).label(submission.one("verb"))
        return page("answer.html", title=title, outcome=outcome)
    return _board(
        "board.html", store, fight, request, data.held, [*map(LogLine.of, outcome.events)]
    )


def _exchange(fight: SavedEncounter, submission: Submission, data: Sent) -> Exchange:
    """A player's step does not make stale the answers that the game master is entering."""
    if data.revision not in (None, fight.revision) and submission.one("answering"):
        exchange = Exchange(fight, submission, data.dice)
        if handover.is_unshaken(fight, exchange, data.revision):
            return exchange
    fight.require_revision(data.revision)
    return Exchange(fight, submission, data.dice)


def _ask(fight: SavedEncounter, exchange: Exchange, stop: Unanswered) -> Response[str]:
    saves, carried = exchange.saves(), [*exchange.fields, ("answering", "yes")]
    if isinstance(exchange, Relay):  # The desk keeps all the rest.
        carried = [("desk.answer", str(exchange.step.id))]
    return page(
        "ask.html",
        **context(fight),
        exchange=exchange,
        carried=carried,
        asked=saves or [stop.asked],
        waits=bool(saves),
        so_far=[LogLine.of(event) for event in stop.so_far],
        mistake=stop.mistake,
        everyone=EVERYONE,
    )


@post(f"{FIGHT}/preview", status_code=200)
async def preview(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """The foot of a form: what bears on it, and the ways to settle its roll."""

    def foot(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        seen = foresee(fight, Submission(data.fields))
        return page(
            "preview.html", **context(fight), seen=seen, seated=handover.seated_in(store, fight)
        )

    return await live.run(foot)


ROUTES = (tracker, board, do, preview)
