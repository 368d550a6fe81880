"""A player's step until its first roll, tried on a fight that holds only what they know.

Up to there they may change their mind, so nothing that they are told may come from the real one.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.encounter import Encounter
from saveends.engine.commands import Command
from saveends.engine.state.events import Assumed
from saveends.engine.state.messages import Reason
from saveends.engine.state.questions import NeedsInput, Question, Refused
from saveends.seats.allowance import SeatRefused
from saveends.seats.player import Player
from saveends.seats.questions import as_asked, is_plain_rule, is_theirs_to_say, refusal_text
from saveends.web.pages.exchange import ROLL

Said = list[tuple[Question, str]]


class Tried(NamedTuple):
    """What a player has `said` of their draft, and the `question` that is open, if one is."""

    said: Said
    question: Question | None


def gist(question: Question) -> tuple[str, bool]:
    """What a question of the draft and the same one of the real fight have in common."""
    return re.sub(r"\d+", "", question.key) if question.dice else question.key, bool(question.dice)


def told(player: Player, question: Question) -> Question:
    """A question of the player's own copy of the fight, as they are shown it."""
    plain = replace(question, why=_plain_rules(player, question.why))
    return as_asked(player.known_screen, plain, tells_target=True) or question


def refused(player: Player, error: Refused) -> SeatRefused:
    """A refusal of that copy, as they are shown it."""
    plain = replace(error.refusal, why=_plain_rules(player, error.refusal.why))
    return SeatRefused(refusal_text(player.known_screen, plain))


def _plain_rules(player: Player, why: Iterable[Reason]) -> tuple[Reason, ...]:
    return tuple(it for it in why if is_plain_rule(player.screen, it))


def sort_choices(player: Player, command: Command) -> tuple[Command, dict[str, str]]:
    """A command with only such choices as are never asked, and the rest, to answer questions with.

    In `choose`, a choice would be made for whoever it is put to, and could name anyone.
    """
    if not command.choose:
        return command, {}
    try:
        plain = replace(command, choose={})
        events = Encounter.known_to(player).rehearse(plain, lambda _: "", asks=True).events
    except SaveEndsError:
        events = ()
    flips = [flip for it in events if isinstance(it, Assumed) for flip in it.flips]
    offered = {(it.choice, it.value) for it in flips}
    stated = {key: it for key, it in command.choose.items() if (key, it) in offered}
    others = {key: it for key, it in command.choose.items() if key not in stated}
    return replace(command, choose=stated), others


def try_draft(
    player: Player, command: Command, said: Said, chosen: Mapping[str, str], roll: str = ""
) -> Tried:
    """Run a draft on what has been `said` of it. `roll` answers its first roll, if that is open."""
    unused, used = [*said], Said()
    unanswered: list[Question] = []

    def reply(question: Question) -> str | None:
        if used and used[-1][0].dice:
            return None
        if question.who != player.name or not is_theirs_to_say(player.hero, question):
            return None if question.dice else ""
        answer = next((it for it in unused if gist(it[0]) == gist(question)), None)
        if answer:
            unused.remove(answer)
        elif question.dice and roll:
            answer = question, roll
        elif question.options and question.key in chosen:
            answer = question, chosen[question.key]
        else:
            unanswered.append(question)
            return None
        used.append(answer)
        return None if question.dice and answer[1] == ROLL else answer[1]

    try:
        if why := player.obstacle(command):
            raise Refused(why)
        Encounter.known_to(player).rehearse(command, reply, table_dice="all", asks=True)
    except NeedsInput:
        pass
    except Refused as error:
        raise refused(player, error) from None
    if roll and not (unanswered or (used and used[-1][0].dice)):
        raise InvalidCommand(f"{player.name} has no roll to make here.")
    return Tried(used, next(iter(unanswered), None))
