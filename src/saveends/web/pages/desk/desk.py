"""The open steps of a fight: moving each along until it takes effect or must wait for someone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import msgspec

from saveends.basics.errors import InvalidCommand
from saveends.engine.commands import Command, Start
from saveends.engine.state.events import Event
from saveends.engine.state.questions import Refused
from saveends.history.steps import Outcome, Step
from saveends.notation import parse
from saveends.seats.player import Player, Room
from saveends.store import SavedEncounter
from saveends.store.pool import PooledStore
from saveends.store.seats import Asking, OpenStep, Seat, Wait, load_seating, save_seating
from saveends.views.log import LogLine, lines_of
from saveends.views.wording import sentence
from saveends.web.pages.desk.relay import Relay
from saveends.web.pages.exchange import Unanswered

_LINES = 6


class Desk:
    """The seating, and the fight that the players see. Change it only within `at_the_desk`."""

    def __init__(self, store: PooledStore) -> None:
        self.store = store
        self.seating = load_seating(store.database)

    @cached_property
    def fight(self) -> SavedEncounter | None:
        """The fight that seats act in."""
        number = self.store.showing()
        return self.store.fight(number) if number else None

    @cached_property
    def room(self) -> Room | None:
        """That fight from the players' seats."""
        return self.fight.room() if self.fight else None

    @cached_property
    def players(self) -> dict[int, Player]:
        """The player of each admitted seat whose hero is in the fight."""
        seats = (it for it in self.seating.seats if it.admitted)
        found = ((it.id, self.room and self.room.player(it.hero)) for it in seats)
        return {number: player for number, player in found if player}

    @cached_property
    def steps(self) -> list[OpenStep]:
        """The open steps that have not lapsed, oldest first."""
        return [it for it in self.seating.steps if self._stands(it)]

    @cached_property
    def on_hold(self) -> list[OpenStep]:
        """The open steps of unfinished fights that the players have been turned away from."""
        elsewhere = [it for it in self.seating.steps if it.fight != (self.fight and self.fight.id)]
        if not elsewhere:
            return []
        unfinished = {it.id for it in self.store.fights() if it.phase != "finished"}
        return [it for it in elsewhere if it.fight in unfinished]

    def notice_for(self, seat: Seat) -> str:
        """Why a seat's last step came to nothing, or is not being asked about."""
        step = next((it for it in self.seating.steps if it.seat == seat.id), None)
        if step is None or step in self.steps:
            return seat.notice
        if step in self.on_hold:
            return (
                f"{step.title} is on hold until the game master goes back to the other fight."
                " If you do something here, it is called off."
            )
        return f"{step.title} did not happen, as play has moved on."

    def drop_lapsed(self) -> None:
        """Leave in the seating only the steps that stand, and tell each player who loses one."""
        held = {it.seat for it in self.on_hold}
        for seat in (it for it in self.seating.seats if it.id not in held):
            seat.notice = self.notice_for(seat)
        self.seating.steps = self.steps

    def _stands(self, step: OpenStep) -> bool:
        if not (self.fight and self.room and step.fight == self.fight.id):
            return False
        command = parse.from_data(self.fight.game, step.command)
        return step.basis == self.room.basis(command) and step.seat in (None, *self.players)

    def step_of(self, seat: Seat | None) -> OpenStep | None:
        """A seat's open step, or the game master's."""
        return next((it for it in self.steps if it.seat == (seat and seat.id)), None)

    def open(self, command: Command, seat: Seat | None = None) -> OpenStep:
        """Begin a step, in place of any other of the same person's."""
        assert self.fight and self.room
        if earlier := self.step_of(seat):
            self.close(earlier)
        if seat:
            self.on_hold = [it for it in self.on_hold if it.seat != seat.id]
        data, basis = msgspec.to_builtins(command), self.room.basis(command)
        step = OpenStep(
            self.seating.new_id(), self.fight.id, data, basis, seat=seat.id if seat else None
        )
        self.steps.append(step)
        return step

    def close(self, step: OpenStep, notice: str = "") -> None:
        """Be done with a step, and perhaps tell its player why."""
        self.steps.remove(step)
        if seat := self.seating.with_id(step.seat):
            seat.notice = notice

    def relay(
        self, step: OpenStep, entered: Sequence[tuple[str, str]] = (), ahead_to: str | None = None
    ) -> Relay:
        """The exchange about a step, with something more said."""
        assert self.fight
        seated = {it.hero.name: it for it in self.players.values()}
        return Relay(self.fight, step, seated, self.players.get(step.seat or 0), entered, ahead_to)

    def advance(self, relay: Relay) -> Outcome | None:
        """Take a step if nothing more is needed. Otherwise note what it waits for."""
        step, player = relay.step, relay.player
        try:
            why = player and player.obstacle(relay.typed, really=True)
            if why and not relay.typed.force:
                raise Refused(why, forceable=True)
            outcome = relay.play()
            is_held = step.in_own_words or (self.seating.confirm and not step.allowed)
            if not (player and is_held):
                return self._take(relay)
            self._wait(relay, Wait("approval", lines=_words(outcome.events)))
        except Unanswered as stop:
            relay.stopped = stop
            self._wait_for_answer(relay, stop)
        except Refused as error:
            says = sentence(error.refusal, tips=False)
            self._wait(relay, Wait("ruling" if error.forceable else "mistake", says))
        except InvalidCommand as mistake:
            self._wait(relay, Wait("mistake", mistake.plain))
        return None

    def _take(self, relay: Relay) -> Outcome:
        outcome = relay.commit()
        self.close(relay.step)
        del self.room, self.players  # They were of the fight as it stood.
        return outcome

    def _wait(self, relay: Relay, wait: Wait) -> None:
        step = relay.step
        step.fields, step.wait, step.asking, step.ahead = relay.fields, wait, None, []

    def _wait_for_answer(self, relay: Relay, stop: Unanswered) -> None:
        """Put a step's next question to the game master, and to each phone what it can answer."""
        step, (slot, question) = relay.step, stop.asked
        numbers = {(it.seat, it.slot): it.number for it in step.on_phones}
        says = sentence(question.prompt, tips=False)
        self._wait(relay, Wait("answer", says, _words(stop.so_far[:1]), slot))
        for seat_id, player in self.players.items():
            asker, asked = relay, stop.asked if player.hero.name == question.who else None
            if not asked and (question.dice or isinstance(relay.command, Start)):
                asker = self.relay(step, ahead_to=player.hero.name)
                asked = asker.question_beside(stop.asked)
            if not (asked and (seen := asker.for_its_player(asked.question))):
                continue
            lines = lines_of(relay.screen_of(player), Step("", stop.so_far, ()))
            so_far = tuple(it.sentence for it in lines[-_LINES:])
            # A question that was open already keeps its number, and so what was typed.
            number = numbers.get((seat_id, asked.slot)) or self.next_question(seat_id)
            asking = Asking(seat_id, number, seen, so_far, asked.slot)
            if asker is relay:
                step.asking = asking
            else:
                step.ahead.append(asking)

    def next_question(self, seat_id: int) -> int:
        """The number for a new question on a phone."""
        seat = self.seating.with_id(seat_id)
        assert seat
        seat.questions += 1
        return seat.questions


@contextmanager
def at_the_desk(store: PooledStore) -> Iterator[Desk]:
    """The desk, under the write lock. Its changes and the fight's stand or fall together."""
    with store.changing(), store.database.transaction():
        desk = Desk(store)
        desk.drop_lapsed()
        yield desk
        owners = (None, *(it.id for it in desk.seating.seats))
        desk.seating.steps = [*desk.steps, *(it for it in desk.on_hold if it.seat in owners)]
        save_seating(store.database, desk.seating)


def _words(events: Sequence[Event]) -> tuple[str, ...]:
    return tuple(LogLine.of(it).sentence for it in events)
