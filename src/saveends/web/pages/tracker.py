"""The page of one fight, and the commands that it sends."""

from collections.abc import Sequence
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from saveends.basics.errors import InvalidCommand
from saveends.engine.state.questions import NeedsInput, Refused
from saveends.history.steps import Line
from saveends.notation.parse import positional
from saveends.store import SavedEncounter
from saveends.store.desks import Desk
from saveends.views.display import display_of
from saveends.views.sentences import action_name
from saveends.web.api.shapes import Forecast
from saveends.web.live import Live
from saveends.web.pages.controls import needs_form
from saveends.web.pages.exchange import EVERYONE, Exchange
from saveends.web.pages.submission import Sent, Submission
from saveends.web.problems import AnyRequest
from saveends.web.rendering import page

FIGHT = "/fights/{id:int}"
LOG_STEPS = 25


def context(fight: SavedEncounter) -> dict[str, Any]:
    """What every template about a fight has."""
    hints = display_of(fight.game)
    return {
        "fight": fight,
        "hints": hints,
        "everyone": EVERYONE,
        "meters": lambda creature: meters_of(creature, hints),
        "needs_form": lambda verb: needs_form(fight, verb),
        "dial_choices": lambda verb: positional(fight.game.verbs[verb])[-1].choices,
    }


def _board(
    template: str, fight: SavedEncounter, request: AnyRequest, said: Sequence[Line] | None = None
) -> Response[str]:
    """The query says whose card was picked and in which turn, and how much log is wanted."""
    query, moment = request.query_params, f"{fight.round}/{fight.turn or ''}"
    rows = rows_of(fight.order)
    acting = [it for row in rows for it in row.living if it.acting]
    acting.sort(key=lambda it: it.name != fight.turn)
    picked = query.get("card") if query.get("moment") == moment else None
    shown = [it for row in rows for it in row.members if it.name == picked] or acting
    wanted = query.get("log", "")
    first = max(0, fight.steps - (int(wanted[:6]) if wanted.isdecimal() else LOG_STEPS))
    return page(
        template,
        **context(fight),
        rows=rows,
        moment=moment,
        creature=shown[0] if shown else None,
        acting=[row for row in rows if row.standing(True) == "now"],
        kinds={kind: action_name(kind) for kind in fight.game.actions},
        steps=list(enumerate(fight.log(first), first))[::-1],
        finished=any(step.command.lower().startswith("finish") for step in fight.log(-1)),
        said=said,
    )


@get(FIGHT)
async def tracker(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int]
) -> Response[str]:
    """The whole page."""
    return await live.run(lambda desk: _board("fight.html", desk.fight(id), request))


@get(f"{FIGHT}/board")
async def board(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int]
) -> Response[str]:
    """The parts of the page that change."""
    return await live.run(lambda desk: _board("board.html", desk.fight(id), request))


@post(f"{FIGHT}/do", status_code=200)
async def do(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """The board after a command, or else the question or refusal that it met."""
    return await live.run(lambda desk: _do(desk, desk.fight(id), request, data))


def _do(desk: Desk, fight: SavedEncounter, request: AnyRequest, data: Sent) -> Response[str]:
    fight.table_dice, fight.asks = data.dice, True
    exchange = Exchange(fight, Submission(data.fields))
    revision, steps, last = fight.revision, fight.steps, fight.log(-1)
    try:
        with desk.changing(), fight.expecting(data.revision):
            outcome = exchange.play()
            latest = fight.log(-1)
    except NeedsInput as need:
        question, saves = need.question, exchange.saves_ahead()
        more: dict[str, Any] = {"question": question, "so_far": need.so_far, "waits": bool(saves)}
        if len(saves) == 1 and display_of(fight.game).announce.keys() & question.calls:
            saves = []
        more["saves"] = saves
        return page("ask.html", **context(fight), exchange=exchange, refusal=None, **more)
    except Refused as refusal:
        if not refusal.forceable:
            raise
        return page("ask.html", **context(fight), exchange=exchange, refusal=refusal)
    if fight.revision == revision:
        return page("answer.html", text=exchange.text, outcome=outcome)
    if fight.steps < steps:
        undone = [Line("note", f"Undone: {it}") for it in last[0].lines[:1]]
        return _board("board.html", fight, request, undone)
    return _board("board.html", fight, request, latest[0].lines)


def foresee(fight: SavedEncounter, submission: Submission) -> dict[str, Any]:
    """What a form, as it is filled in so far, would meet."""
    verb, options = submission.one("verb"), submission.options
    lacking = submission.lacking(fight.game)
    found = dict.fromkeys(("mistake", "refusal", "question", "preview"))
    found |= {"verb": verb, "options": options, "lacking": lacking, "events": (), "ways": ()}
    fight.table_dice, fight.asks = "all", False
    try:
        if "who" in options and "target" in options:
            found["ways"] = fight.ways(verb, options["who"], options["target"])
        if not lacking:
            found["events"] = fight.rehearse(submission.command(fight.game)).events
    except NeedsInput as need:
        preview = Forecast.of(fight.preview(submission.command(fight.game)))
        found |= {"question": need.question, "events": need.so_far, "preview": preview}
    except Refused as refusal:
        found["refusal"] = refusal
    except InvalidCommand as mistake:
        found["mistake"] = mistake
    return found


@post(f"{FIGHT}/preview", status_code=200)
async def preview(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """The foot of a form: what bears on it, and the ways to settle its roll."""

    def foot(desk: Desk) -> Response[str]:
        fight = desk.fight(id)
        return page("preview.html", **context(fight), **foresee(fight, Submission(data.fields)))

    return await live.run(foot)


ROUTES = (tracker, board, do, preview)
