"""The panels that open over a fight's page."""

from collections.abc import Callable
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, JSONBody

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.commands import Add, Effect, Finish
from saveends.engine.state.events import Ended
from saveends.notation.parse import command_type
from saveends.store import Entry, SavedEncounter
from saveends.store.pool import PooledStore
from saveends.views import reference
from saveends.views.cards import Card, Chip
from saveends.views.display import display_of
from saveends.web import qr
from saveends.web.live import Live
from saveends.web.network import LOOPBACK, Reach
from saveends.web.pages import controls
from saveends.web.pages.board import context
from saveends.web.pages.desk.handover import seated_in
from saveends.web.pages.desk.summary import summary_of
from saveends.web.pages.desk.taps import at_a_tap
from saveends.web.pages.foresight import foresee
from saveends.web.pages.submission import Sent, Submission
from saveends.web.pages.tracker import FIGHT, in_plain_words
from saveends.web.problems import AnyRequest
from saveends.web.rendering import page

Query = dict[str, str]
Context = dict[str, Any]


def _form(fight: SavedEncounter, query: Query) -> Context:
    kind = command_type(fight.game, query.pop("verb", ""))
    form = controls.CommandForm(fight, kind, query)
    seen = foresee(fight, Submission.of_form(form.verb, query))
    seen.mistake = ""  # nothing has been entered yet
    return {"form": form, "summary": controls.about(kind), "seen": seen}


def _picked(fight: SavedEncounter, query: Query) -> Context:
    """Those whom the tap was on, and then everyone else. Of a squad, none is ticked unasked."""
    tapped = [fight[name].name for name in query.get("who", "").split(",")]
    others = [it.name for it in fight.order if not (it.dead or it.name in tapped)]
    return {"tapped": tapped, "others": others, "title": query.get("row") or tapped[0]}


def _conditions(fight: SavedEncounter, query: Query) -> Context:
    conditions = {name: fight.book.conditions[name] for name in fight.book.names}
    return _picked(fight, query) | {
        "conditions": conditions,
        "detailed": [name for name, it in conditions.items() if it.has_details],
        "usual": {name: controls.usual_duration(fight, name) for name in conditions},
        "durations": controls.durations(fight.game),
    }


def _health(fight: SavedEncounter, query: Query) -> Context:
    form = controls.CommandForm(fight, fight.game.verbs["damage"], {})
    every = [control for section in form.sections.values() for control in section]
    return _picked(fight, query) | {
        "details": [it for it in every if it.key not in ("who", "amount")]
    }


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
                "does": _own_lines(creature.card, chip),
                "durations": controls.durations(fight.game),
            }
    raise InvalidCommand(f"That has ended for {creature.name}.")


def _own_lines(card: Card, chip: Chip) -> list[str]:
    """What an effect does beside its conditions, if it goes by a name that does not say."""
    lines = (*card.cannot, *card.rolls, *card.coming)
    named = (it for it in lines if it.feature and chip.label.startswith(it.feature))
    return [*dict.fromkeys(it.text for it in named)]


def _area(fight: SavedEncounter, query: Query) -> Context:
    for area in fight.view().areas():
        if (area.name, area.owner or "") == (query.get("name"), query.get("of")):
            names = [it.name for it in fight.order if not it.dead and it.name != area.owner]
            return {"area": area, "names": names}
    raise InvalidCommand("That area has ended.")


def _finish(fight: SavedEncounter, query: Query) -> Context:
    """What would end with the fight, which can be kept, and what stays in any case."""
    with in_plain_words():
        events = fight.rehearse(Finish(), table_dice="none", asks=False).events
    ended = [it for it in events if isinstance(it, Ended) and it.effect and not it.still]
    gone = {
        (it.who, name)
        for it in ended
        if it.effect
        for name in it.conditions or [it.effect.effect.text]
    }
    lists: dict[bool, dict[tuple[str, str], Chip]] = {True: {}, False: {}}
    for creature in fight.order:
        for chip in (it for it in creature.chips if not it.derived):
            for name in chip.conditions or [chip.label]:
                lists[(creature.name, name) in gone][creature.name, name] = chip
    form = controls.CommandForm(fight, fight.game.verbs["finish"], {})
    own = [it for it in form.sections["Main"] if it.key != "keep"]
    return {"ending": lists[True], "staying": lists[False], "own": own}


def _commands(fight: SavedEncounter, query: Query) -> Context:
    creature = fight[query["who"]] if "who" in query else None
    verbs = controls.verbs_for(fight.game, creature=creature is not None)
    if fight.is_party and not creature:
        verbs = [it for it in verbs if it in display_of(fight.game).between]
    return {
        "creature": creature,
        "verbs": {it: controls.about(fight.game.verbs[it]) for it in verbs},
    }


_PANELS: dict[str, Callable[[SavedEncounter, Query], Context]] = {
    "form": _form,
    "conditions": _conditions,
    "health": _health,
    "chip": _chip,
    "area": _area,
    "finish": _finish,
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

    def fill(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        more = _PANELS[name](fight, dict(request.query_params.items()))
        return page(
            f"panels/{name}.html",
            **context(fight),
            **more,
            kept=store.settings.phrases(fight.game.name),
            seated=seated_in(store, fight),
        )

    return await live.run(fill)


def _share(store: PooledStore, reach: Reach, request: AnyRequest, fight: Entry) -> Response[str]:
    secret, showing = store.settings.share, store.showing()
    return page(
        "panels/share.html",
        fight=fight,
        showing=showing and store.entry(showing),
        reach=reach,
        desk=summary_of(store),
        loopback=LOOPBACK,
        link=lambda address: address.link(request.url.port or 80, secret),
        qr=qr.as_svg,
    )


@get(f"{FIGHT}/panels/share")
async def share(
    live: NamedDependency[Live],
    reach: NamedDependency[Reach],
    request: AnyRequest,
    id: FromPath[int],
) -> Response[str]:
    """The players' link."""
    return await live.run(lambda store: _share(store, reach, request, store.entry(id)))


@post(f"{FIGHT}/share", status_code=200)
async def change_share(
    live: NamedDependency[Live],
    reach: NamedDependency[Reach],
    request: AnyRequest,
    id: FromPath[int],
    data: JSONBody[Sent],
) -> Response[str]:
    """Renew the link, change something about seats, or turn the players' view to this fight."""
    asked = Submission(data.fields)

    def change(store: PooledStore) -> Response[str]:
        fight = store.entry(id)
        if asked.one("renew"):
            store.settings.renew_share()
        elif asked.under("desk"):
            at_a_tap(store, asked)
        else:
            store.show(id)
        return _share(store, reach, request, fight)

    return await live.run(change)


@post(f"{FIGHT}/phrases", status_code=200)
async def change_phrases(
    live: NamedDependency[Live], id: FromPath[int], data: JSONBody[Sent]
) -> Response[str]:
    """Keep the condition in a form for later fights, or forget one. Show the form with it."""
    asked = Submission(data.fields)

    def change(store: PooledStore) -> Response[str]:
        fight, options = store.fight(id), asked.options
        game, settings = fight.game.name, store.settings
        if name := asked.one("forget"):
            options |= {"name": name, **settings.forget_phrase(game, name)}
            told = f"{name} is no longer kept. It is filled in here, in case you want it back."
        else:
            if not (options.get("name") and options.get("text")):
                raise InvalidCommand("To keep it, say what it does and what it is called.")
            with in_plain_words():
                scratch = Encounter(game)
                scratch.do(Add(name="Anyone"))
                scratch.do(Effect(who=("Anyone",), text=options["text"], name=options["name"]))
            terms = {key: options[key] for key in ("text", "until") if options.get(key)}
            settings.keep_phrase(game, options["name"], terms)
            told = f"{options['name']} is kept, for every {fight.game.title} fight."
        more = _form(fight, {"verb": "effect", **options})
        return page(
            "panels/form.html", **context(fight), **more, kept=settings.phrases(game), told=told
        )

    return await live.run(change)


ROUTES = (change_phrases, panel, share, change_share)
