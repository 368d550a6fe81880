"""The game master's forms and their previews, made from what a player knows and may give."""

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.commands import Command
from saveends.engine.commands.history import HistoryCommand
from saveends.engine.state.events import Assumed, Event, Warned
from saveends.engine.state.messages import message
from saveends.engine.state.questions import NeedsInput, Question, Refused
from saveends.seats.allowance import Forbidden, ally_keys, open_fields, open_type
from saveends.seats.player import Player
from saveends.views.log import LogLine
from saveends.web.pages.controls import CommandForm, Control, layout_of
from saveends.web.pages.desk import drafts
from saveends.web.pages.foresight import Foreseen
from saveends.web.pages.submission import Submission


def form_for(player: Player, verb: str, ability: str | None) -> CommandForm:
    """A command's form, with only the controls and choices that are open to the player."""
    known, kind = Encounter.known_to(player), open_type(player.game, verb)
    fields, allies = open_fields(player.game, kind), ally_keys(player.game, kind)
    given = {"who": player.name, "ability": ability}
    form = CommandForm(known, kind, {key: it for key, it in given.items() if it and key in fields})
    own_side = {it.name for it in known if it.side == player.hero.side}

    def narrowed(control: Control) -> Control:
        is_condition = control.key in fields and fields[control.key].names == "condition"
        if not (is_condition or control.key in allies):
            return control
        words = {"", *(player.conditions if is_condition else own_side)}
        return replace(control, choices={k: it for k, it in control.choices.items() if k in words})

    form.sections = {
        title: [narrowed(it) for it in section if it.key in (*fields, "choose")]
        for title, section in form.sections.items()
    }
    return form


def command_from(player: Player, submission: Submission) -> Command:
    """The command that a form's fields make. A seat's page sends nothing else."""
    if not (verb := submission.one("verb")):
        raise Forbidden("Only the game master can do that.")
    open_type(player.game, verb)
    command = submission.command(Encounter.known_to(player), {})
    assert isinstance(command, Command)
    return command


def foresee_form(player: Player, submission: Submission) -> Foreseen:
    """The foot of a player's form."""
    game, verb, options = player.game, submission.one("verb"), submission.options
    kind, known = open_type(game, verb), Encounter.known_to(player)
    placed = {key for section in layout_of(game, kind).values() for key in section}
    keys = placed & open_fields(game, kind).keys()
    found = Foreseen(verb, options, submission.lacking(game), keys)
    try:
        if options.get("target") in player.known.roster.names:
            ways = known.ways(verb, player.name, options["target"])
            # Their chances would be those against a blank sheet.
            found.presets = [replace(it, terms=message("text", text="")) for it in ways]
        if not found.lacking:
            foresee(player, player.read(command_from(player, submission)), found)
    except Forbidden:
        raise
    except InvalidCommand as mistake:
        found.mistake = mistake.plain
    return found


def foresee(player: Player, command: Command, found: Foreseen) -> None:
    """Fill in what a command would meet before the player next has something to say."""
    if isinstance(command, HistoryCommand):
        raise InvalidCommand("A reaction has no preview. The seat's offers are those that fit.")

    def reply(question: Question) -> str | None:
        if question.dice or question.who == player.name:
            return None
        found.lacks_stats |= question.prompt.code == "ask.stat"
        return ""

    command, _ = drafts.sort_choices(player, replace(command, dice=(), called={}))
    events: list[Event] = []
    try:
        if why := player.obstacle(command):
            raise Refused(why)
        known = Encounter.known_to(player)
        events += known.rehearse(command, reply, table_dice="all", asks=True).events
    except NeedsInput as need:
        events += need.so_far
        if need.question.dice and need.question.who == player.name:
            found.question = drafts.told(player, need.question)
        # It goes without saying that the number to reach is the target's own.
        found.lacks_stats &= need.question.target is None
    except Refused as error:
        said = message("text", text=str(drafts.refused(player, error)))
        found.refusal = Refused(said, forceable=True).refusal
    own = (it for it in events if isinstance(it, Assumed | Warned) and it.who == player.name)
    found.lines = [LogLine.of(it) for it in own]
