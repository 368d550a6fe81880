"""The panels that open over a fight's page."""

from collections.abc import Callable
from typing import Any

import segno
from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, JSONBody
from markupsafe import Markup

from saveends import reference
from saveends.engine.commands import Command
from saveends.engine.errors import InvalidCommand
from saveends.notation.helptext import summary
from saveends.notation.parse import command_type
from saveends.store import SavedEncounter
from saveends.web.live import Live
from saveends.web.network import Reach
from saveends.web.pages import controls
from saveends.web.pages.submission import Sent, Submission
from saveends.web.pages.tracker import FIGHT, context, foresee
from saveends.web.problems import AnyRequest
from saveends.web.rendering import page

Query = dict[str, str]
Context = dict[str, Any]


def _about(kind: type[Command]) -> str:
    """The first sentence of its help. The rest is about typing it."""
    return summary(kind).partition(". ")[0].rstrip(".").replace("`", "") + "."


def _form(fight: SavedEncounter, query: Query) -> Context:
    kind = command_type(fight.game, query.pop("verb", ""))
    form = controls.CommandForm(fight, kind, query)
    settled = {key: it for key, it in query.items() if key != "who"} | form.fixed
    fields = [("verb", form.verb), *((f"options.{key}", it) for key, it in settled.items())]
    untouched = foresee(fight, Submission(fields)) | {"mistake": None}
    return {"form": form, "summary": _about(kind), **untouched}


def _picked(fight: SavedEncounter, query: Query) -> Context:
    """Those whom the click was on, and then everyone else who could be ticked."""
    picked = [fight[name].name for name in query.get("who", "").split(",")]
    others = [it.name for it in fight.order if not (it.dead or it.name in picked)]
    return {"picked": picked, "others": others}


def _conditions(fight: SavedEncounter, query: Query) -> Context:
    conditions = {name: fight.book.conditions[name] for name in fight.book.names}
    blanks = ("{amount}", "{text}", "{type}")
    return _picked(fight, query) | {
        "conditions": conditions,
        "detailed": [
            n for n, it in conditions.items() if any(b in (it.label or "") for b in blanks)
        ],
        "usual": {name: controls.usual_duration(fight, name) for name in conditions},
        "durations": controls.durations(fight.game),
    }


def _health(fight: SavedEncounter, query: Query) -> Context:
    form = controls.CommandForm(fight, fight.game.verbs["damage"], {})
    details = [it for it in (*form.shown, *form.folded) if it.key not in ("who", "amount")]
    return _picked(fight, query) | {"details": details}


def _chip(fight: SavedEncounter, query: Query) -> Context:
    bearers = query.get("who", "").split(",")
    creature = fight[bearers[0]]
    for chip in creature.chips:
        if (str(chip), chip.source or "") == (query.get("chip"), query.get("source")):
            return {
                "creature": creature,
                "bearers": bearers,
                "chip": chip,
                "entries": [reference.entry(fight.book, name) for name in chip.conditions],
                "durations": controls.durations(fight.game),
            }
    raise InvalidCommand(f"That has ended for {creature.name}.")


def _add(fight: SavedEncounter, query: Query) -> Context:
    blocks = sorted(fight.library.values(), key=lambda block: not block.members)
    return {"form": controls.CommandForm(fight, fight.game.verbs["add"], {}), "blocks": blocks}


def _commands(fight: SavedEncounter, query: Query) -> Context:
    creature = fight[query["who"]] if "who" in query else None
    verbs = controls.verbs_for(fight.game, creature=creature is not None)
    return {"creature": creature, "verbs": {it: _about(fight.game.verbs[it]) for it in verbs}}


_PANELS: dict[str, Callable[[SavedEncounter, Query], Context]] = {
    "form": _form,
    "conditions": _conditions,
    "health": _health,
    "chip": _chip,
    "add": _add,
    "creature": _commands,
    "menu": _commands,
    "reference": lambda fight, _: {"entries": reference.entries(fight.book)},
    "keys": lambda fight, _: {},
}


@get(f"{FIGHT}/panels/{{name:str}}")
async def panel(
    live: NamedDependency[Live], request: AnyRequest, id: FromPath[int], name: FromPath[str]
) -> Response[str]:
    """One panel, for whatever the query names."""
    if name not in _PANELS:
        raise NotFoundException("There is no such panel.")
    fight = live.fight(id)
    more = _PANELS[name](fight, dict(request.query_params.items()))
    return page(f"panels/{name}.html", **context(fight), **more)


def _share(live: Live, reach: Reach, request: AnyRequest, fight: SavedEncounter) -> Response[str]:
    links, showing = reach.links(request.url.port or 80, live.settings.share), live.showing()
    code = segno.make(links[0], micro=False).svg_inline(omitsize=True, light="#fff", border=3)
    return page(
        "panels/share.html", fight=fight, reach=reach, links=links, qr=Markup(code), showing=showing
    )


@get(f"{FIGHT}/panels/share")
async def share(
    live: NamedDependency[Live],
    reach: NamedDependency[Reach],
    request: AnyRequest,
    id: FromPath[int],
) -> Response[str]:
    """The players' link."""
    return _share(live, reach, request, live.fight(id))


@post(f"{FIGHT}/share", status_code=200)
async def change_share(
    live: NamedDependency[Live],
    reach: NamedDependency[Reach],
    request: AnyRequest,
    id: FromPath[int],
    data: JSONBody[Sent],
) -> Response[str]:
    """Renew the link, or else turn the players' view to this fight."""
    fight = live.fight(id)
    with live.changing():
        if Submission(data.fields).one("renew"):
            live.settings.renew_share()
        else:
            live.settings.show(id)
    return _share(live, reach, request, fight)


@post(f"{FIGHT}/library", status_code=200)
async def change_library(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """Keep a creature in the library, or forget one, and show the library."""
    fight, asked = live.fight(id), Submission(data.fields)
    fight.library.keep(fight[name].as_block() for name in asked.all("keep"))
    for key in asked.all("forget"):
        fight.library.forget(key)
    return page("panels/add.html", **context(fight), **_add(fight, {}))


ROUTES = (panel, share, change_share, change_library)
