"""The panel that tries a fight, and its figures as they come in."""

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, FromQuery, JSONBody

from saveends.basics import files, limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import stem_of
from saveends.store import SavedEncounter
from saveends.store.pool import PooledStore
from saveends.views.charts import Charts
from saveends.web.live import Live
from saveends.web.pages.drops import Dropped
from saveends.web.pages.submission import Submission
from saveends.web.pages.tracker import FIGHT, in_plain_words
from saveends.web.rendering import page
from saveends.web.trials import BODY_BYTES, Change, RulesFile, TrialRequest, Trials, TrialState

_LIBRARY_CHOICES = 2000


def _figures(state: TrialState | None, obstacle: str = "", *, gone: bool = False) -> Response[str]:
    found = state and (state.comparison or state.report)
    charts = Charts.of(found, state.change or "") if state and found else None
    return page("trial/figures.html", trial=state, charts=charts, obstacle=obstacle, gone=gone)


def _kinds(fight: SavedEncounter, *, heroes: bool) -> list[str]:
    living = (it for it in fight if not it.dead and (it.side == "heroes") == heroes)
    return list(dict.fromkeys(stem_of(it.name).strip() for it in living))


@get(f"{FIGHT}/panels/trial")
async def trial_panel(
    live: NamedDependency[Live],
    id: FromPath[int],
    back: FromQuery[bool] = False,
) -> Response[str]:
    """The controls. With `back`, it was opened from the panel that adds creatures."""

    def fill(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        foes, conditions = _kinds(fight, heroes=False), fight.book.conditions
        found = fight.library.catalogue().search(
            limit=_LIBRARY_CHOICES, among=lambda it: not (it.is_hero or it.members)
        )
        return page(
            "panels/trial.html",
            fight=fight,
            foes=foes,
            heroes=_kinds(fight, heroes=True),
            library=sorted(it.key for it in found.blocks if it.key not in foes),
            conditions=[name for name in fight.book.names if not conditions[name].minor],
            minor=[name for name in fight.book.names if conditions[name].minor],
            back=back,
        )

    return await live.run(fill)


def _change(data: Dropped) -> Change | None:
    """The change that a form asks for. Its field `compare` says which of the others counts."""
    asked = Submission(data.fields)
    match asked.one("compare"):
        case "more" | "fewer" | "without" as kind:
            return Change(**{kind: asked.one(kind)})  # type: ignore[arg-type]
        case "rules" if data.files:
            file = data.files[0]
            limits.within(len(file.data), limits.RULES_BYTES, "bytes in a rules file")
            return Change(rules=RulesFile(files.decode(file.data, file.name), file.name))
        case "rules":
            return Change(overlay=asked.one("overlay"))
    return None


@post(f"{FIGHT}/trials", status_code=200, request_max_body_size=BODY_BYTES)
async def start(
    live: NamedDependency[Live],
    trials: NamedDependency[Trials],
    id: FromPath[int],
    data: JSONBody[Dropped],
) -> Response[str]:
    """Start a trial, or say why not. With the field `warm`, only get ready for one."""

    def begin(store: PooledStore) -> Response[str]:
        fight = store.fight(id)
        if Submission(data.fields).one("warm"):
            trials.warm(fight)
            return Response("")
        try:
            with in_plain_words():
                return _figures(trials.start(fight, TrialRequest(compare=_change(data))))
        except InvalidCommand as obstacle:
            return _figures(None, str(obstacle))

    return await live.run(begin)


@get(f"{FIGHT}/trials/{{trial:int}}")
async def figures(
    live: NamedDependency[Live],
    trials: NamedDependency[Trials],
    id: FromPath[int],
    trial: FromPath[int],
) -> Response[str]:
    """A trial's charts, as they stand."""
    try:
        return await live.run(lambda store: _figures(trials.look(store.fight(id), trial)))
    except NotFoundException as error:
        return _figures(None, error.detail, gone=True)


ROUTES = (trial_panel, start, figures)
