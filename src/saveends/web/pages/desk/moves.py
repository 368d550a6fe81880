"""What a player does at the desk: begins a step, answers a question, or withdraws."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_text
from saveends.basics.names import fold, listed, require_printable
from saveends.engine.commands import Command, TakeTriggered
from saveends.engine.commands.history import HistoryCommand
from saveends.engine.play.fight import NOTHING
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Question, Refused
from saveends.notation import parse
from saveends.rules.amounts import dice_text
from saveends.seats.allowance import Forbidden, SeatRefused
from saveends.seats.player import Player
from saveends.seats.questions import refusal_text
from saveends.store import StaleRevision
from saveends.store.seats import Asking, OpenStep, Seat, Wait
from saveends.views.display import display_of
from saveends.web.pages.desk import drafts
from saveends.web.pages.desk.desk import Desk
from saveends.web.pages.desk.relay import Relay, real_answer
from saveends.web.pages.exchange import ROLL, Unanswered


def player_of(desk: Desk, seat: Seat) -> Player:
    """The player in a seat that may act."""
    if not seat.admitted:
        raise Forbidden("The game master has yet to admit you.")
    if seat.id not in desk.players:
        raise InvalidCommand(f"{seat.hero} is not in this fight.")
    return desk.players[seat.id]


def send(
    desk: Desk,
    seat: Seat,
    sent: str | Command | Mapping[str, Any],
    *,
    roll: str = "",
    is_request: bool = False,
) -> None:
    """Begin a step. `roll` answers its first. If refused, a request goes to the game master."""
    player = player_of(desk, seat)
    command = player.read(sent)
    called = (f"{key}={as_text(it)}" for key, it in command.called.items())
    roll = _tidied(roll or " ".join(map(str, command.dice)) or " ".join(called))
    command, chosen = drafts.sort_choices(player, replace(command, dice=(), called={}))
    step = _open(desk, seat, player, command)
    step.chosen = chosen
    try:
        if isinstance(command, HistoryCommand):
            _require_offer(player, command, roll)
            desk.advance(desk.relay(step))
        else:
            step.draft = msgspec.to_builtins(command)
            _try(desk, seat, step, roll)
    except SeatRefused as refusal:
        if not is_request:
            raise
        step.draft, step.wait = msgspec.to_builtins(command), Wait("ruling", str(refusal))


def take_offer(desk: Desk, seat: Seat, offer: str, targets: Sequence[str] = ()) -> None:
    """Begin the step that an offer stands for, on these `targets` if it takes several."""
    player = player_of(desk, seat)
    for it, command in player.taps:
        if it.id == offer:
            aimed = targets and it.several and isinstance(command, TakeTriggered)
            taken = player.read(replace(command, target=tuple(targets))) if aimed else command
            step = _open(desk, seat, player, taken)
            step.title = it.label
            desk.advance(desk.relay(step))
            return
    raise StaleRevision("The moment for that has passed.")


def _open(desk: Desk, seat: Seat, player: Player, command: Command) -> OpenStep:
    assert desk.fight
    if desk.fight.phase == "finished" and desk.fight.is_left_behind:
        raise InvalidCommand(f"This fight is over, and {player.name} has moved on from it.")
    if (earlier := desk.step_of(seat)) and not earlier.draft:
        raise StaleRevision(f"{earlier.title} is not finished yet.")
    step = desk.open(player.real(command), seat)
    step.title, step.dice = (
        title_of(player, command),
        "pcs" if desk.seating.roll_for_foes else "all",
    )
    seat.revision, seat.notice = seat.revision + 1, ""
    return step


def title_of(player: Player, command: Command) -> str:
    """A command in a few words: what is done, and to whom."""
    given = msgspec.to_builtins(command)
    what = given.get("ability") or display_of(player.game).label(command.verb())
    rest = [as_text(given[key]) for key in command.args if key in given.keys() - {"who", "ability"}]
    return f"{what}: {listed(it.replace(',', ', ') for it in rest)}" if rest else str(what)


def _require_offer(player: Player, command: HistoryCommand, roll: str) -> None:
    """Nothing but an offer takes the last step again, as that is done on the real fight."""
    if roll:
        raise InvalidCommand("Any dice for that are asked for afterwards.")
    if not isinstance(command, TakeTriggered):
        raise Forbidden(f"A player can {command.verb()} only by taking an offer.")
    reactions = (it for _, it in player.taps if isinstance(it, TakeTriggered))
    if offered := [it for it in reactions if fold(it.ability) == fold(command.ability)]:
        if any(it.benefit != offered[0].benefit for it in offered):
            raise InvalidCommand(f"{command.ability} has several benefits. Take one's offer.")
        return
    said = message("seat.no-offer", name=command.ability)
    raise SeatRefused(refusal_text(player.screen_for(command), said))


def _try(desk: Desk, seat: Seat, step: OpenStep, roll: str = "") -> None:
    """Ask the draft's next question or, once its first roll is made, take the step in earnest."""
    player = player_of(desk, seat)
    draft = parse.from_data(player.game, step.draft)
    step.said, question = drafts.try_draft(player, draft, step.said, step.chosen, roll)
    if question:
        step.foreseen = question
        step.asking = Asking(seat.id, desk.next_question(seat.id), drafts.told(player, question))
        return
    step.draft = step.foreseen = None
    step.in_own_words = any(_is_a_result(*it) for it in step.said)
    occasion = "step", seat.id, seat.revision
    step.said = [(it, _rolled(player, occasion, it, answer)) for it, answer in step.said]
    desk.advance(desk.relay(step))


def answer(desk: Desk, seat: Seat, number: int, reply: str) -> None:
    """Answer the question of this number, which may be of anyone's step."""
    player, reply = player_of(desk, seat), _tidied(reply)
    step, asking = _numbered(desk, seat, number)
    seen, slot = asking.question, asking.slot
    if not (reply := reply or seen.default or ""):
        raise InvalidCommand("Give the dice, or have them rolled here.")
    if seen.picks and len(reply.replace(",", " ").split()) > seen.most:
        raise InvalidCommand(f"Keep at most {seen.most}.")
    if step.draft and step.foreseen:
        step.said.append((step.foreseen, reply))
        _try(desk, seat, step)
        return
    ahead_to = None if asking is step.asking else player.hero.name
    asked = desk.relay(step, ahead_to=ahead_to).open_question()
    if asked is None or asked.slot != slot:
        desk.advance(desk.relay(step))  # Another step has come between, and changed this one.
        return
    reply = _rolled(
        player, ("answer", seat.id, number), seen, real_answer(player, asked.question, seen, reply)
    )
    step.in_own_words |= _is_a_result(seen, reply)
    entered = [(f"answered.{slot}", reply)]
    _require_fitting(desk.relay(step, entered, ahead_to), player, slot, seen, reply)
    desk.advance(desk.relay(step, entered))


def _numbered(desk: Desk, seat: Seat, number: int) -> tuple[OpenStep, Asking]:
    for step in desk.steps:
        for asking in step.on_phones:
            if (asking.seat, asking.number) == (seat.id, number):
                return step, asking
    raise StaleRevision("That question is no longer open.")


def _require_fitting(relay: Relay, player: Player, slot: str, seen: Question, reply: str) -> None:
    """Complain of a reply that will not do, in words that owe nothing to the real fight."""
    try:
        relay.play()
    except Unanswered as stop:
        if stop.mistake and stop.asked.slot == slot:
            what = f"a roll of {dice_text(seen.dice)}" if seen.dice else "an answer to this"
            raise InvalidCommand(f"That is not {what}.") from None
    except Refused as error:
        is_choice = seen.picks or "=" in reply  # such as to keep what may not be kept
        is_cause = [it.slot for it in relay.last_asked[-1:]] == [slot]
        if is_choice and is_cause and error.refusal.who == player.hero.name:
            raise InvalidCommand(refusal_text(relay.screen_of(player), error.refusal)) from None
    except InvalidCommand:
        pass  # It is none of the player's doing, so the game master will be told.


def withdraw(desk: Desk, seat: Seat) -> None:
    """Take back a step that does not yet bind its player."""
    if step := desk.step_of(seat):
        if not step.draft:
            raise Forbidden("That is under way. Only the game master can call it off.")
        desk.close(step)


def _tidied(reply: str) -> str:
    limits.within(len(reply), limits.COMMAND_BYTES, "bytes in an answer")
    require_printable(reply)
    return ROLL if fold(reply) == ROLL else reply.strip()


def _rolled(player: Player, occasion: object, question: Question, reply: str) -> str:
    """The faces, if the reply asks for the dice to be rolled. So they fall once and for all."""
    if not (question.dice and reply == ROLL):
        return reply
    return player.room.roll(question.dice, occasion)


def _is_a_result(question: Question, reply: str) -> bool:
    return question.default == NOTHING and not question.options and fold(reply) != NOTHING
