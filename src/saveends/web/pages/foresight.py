"""What a form would meet, as it is filled in so far."""

from collections.abc import Sequence

from msgspec import Struct

from saveends.basics.errors import InvalidCommand
from saveends.encounter import AnyCommand, Encounter
from saveends.engine.game.sheet_rules import Preset
from saveends.engine.state.events import Acted, Event
from saveends.engine.state.questions import NeedsInput, Question, Refusal, Refused
from saveends.notation.parse import command_type
from saveends.views.log import LogLine
from saveends.web.api.shapes import Forecast
from saveends.web.pages.controls import layout_of
from saveends.web.pages.exchange import Answerer
from saveends.web.pages.submission import Submission


class Foreseen(Struct):
    """The foot of a form. `question` is its first roll, if it has one."""

    verb: str
    options: dict[str, str]
    lacking: list[str]
    keys: set[str]
    """The options that the form has controls for."""
    presets: Sequence[Preset] = ()
    lines: Sequence[LogLine] = ()
    lacks_stats: bool = False
    """Whether stats will be asked for before that roll. It takes their usual values for now."""
    question: Question | None = None
    odds: Forecast | None = None
    refusal: Refusal | None = None
    mistake: str = ""


def foresee(fight: Encounter, submission: Submission) -> Foreseen:
    """Rehearse a form's command up to its first roll."""
    verb, options = submission.one("verb"), submission.options
    layout = layout_of(fight.game, command_type(fight.game, verb))
    keys = {key for section in layout.values() for key in section}
    found = Foreseen(verb, options, submission.lacking(fight.game), keys)
    answerer = Answerer(lambda asked: None if asked.question.dice else "")
    events: Sequence[Event] = ()
    try:
        if all(key in options and options[key] in fight for key in ("who", "target")):
            found.presets = fight.ways(verb, options["who"], options["target"])
        if not found.lacking:
            command = submission.command(fight, {})
            events = fight.rehearse(command, answerer, table_dice="all", asks=True).events
    except NeedsInput as need:
        found.question, found.odds = need.question, _odds(fight, command)
        events = [event for event in need.so_far if not isinstance(event, Acted)]
    except InvalidCommand as mistake:  # Unread text is both, and this has its wording for a form.
        found.mistake = mistake.plain
    except Refused as error:
        found.refusal = error.refusal
    found.lacks_stats = any(it.question.prompt.code == "ask.stat" for it in answerer.asked)
    found.lines = [LogLine.of(event) for event in events]
    return found


def _odds(fight: Encounter, command: AnyCommand) -> Forecast:
    """The forecast, with each condition under the label that its chip has."""
    odds = Forecast.of(fight.preview(command))
    lands, odds.lands = odds.lands, {}
    for key, chance in lands.items():
        who, _, name = key.rpartition(": ")
        odds.lands[f"{who}: {fight.book.labels((name,))[0]}"] = chance
    return odds
