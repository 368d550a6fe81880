"""The log, as an audience reads it. Players get only the kinds of event that are listed here."""

from collections.abc import Iterator
from functools import cache, partial
from typing import cast

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from saveends.basics.names import fold
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.state import events
from saveends.engine.state.ledger import reversal
from saveends.engine.state.messages import Message, message
from saveends.history.steps import History, Line, Step
from saveends.views import narration
from saveends.views.audience import Screen
from saveends.views.display import display_of

_STEPS_A_READ = 16


class LogLine(Struct, frozen=True):
    """One event for a reader: its sentence, the lines under it, and the event itself."""

    kind: str
    sentence: str
    reasons: list[str]
    event: events.AnyEvent | None
    """None in a step that an earlier release saved, which kept only its words."""

    @classmethod
    def of(cls, event: events.Event, *, tips: bool = False) -> "LogLine":
        """An event in words. With `tips`, they say what to type for another case."""
        head, reasons = narration.headline(event, tips=tips), narration.reasons(event, tips=tips)
        return cls(event.kind, head, reasons, cast(events.AnyEvent, event))

    @property
    def flips(self) -> tuple[events.Flip, ...]:
        """The other cases, if this is an assumption."""
        return self.event.flips if isinstance(self.event, events.Assumed) else ()


def lines_of(screen: Screen, step: Step, *, tips: bool = False) -> list[LogLine]:
    """What the audience may know of a step."""
    lines, aimed_at = [], set[str]()
    for entry in step.events:
        if event := entry.event if isinstance(entry, Line) else entry:
            seen = event if screen.is_open else _for_players(screen, event, aimed_at)
            lines += [LogLine.of(seen, tips=tips)] if seen else []
        elif screen.is_open:
            head, *reasons = str(entry).split("\n  ")
            lines.append(LogLine(entry.kind, head, reasons, None))
    return lines


class LogEntry(Struct, frozen=True):
    """What an audience may know of one step, and the hero whose player took it, if one did."""

    lines: list[LogLine]
    taken_by: str | None


def log_of(screen: Screen, history: History) -> list[LogLine]:
    """What the audience may know of all the steps in effect."""
    if screen.is_open:
        return [line for step in history.steps(0, history.done) for line in lines_of(screen, step)]
    return [line for entry in reversed([*looking_back(screen, history)]) for line in entry.lines]


def looking_back(screen: Screen, history: History) -> Iterator[LogEntry]:
    """The steps that players know of, from last to first. None that was retaken is among them."""
    fight = screen.fight
    screen_for = cache(partial(Screen, fight, screen.audience))
    past: AnyFight = Fight(fight.game, fight.ledger.snapshot())
    retaken = False
    for number, step in _last_first(history):
        everyone, was_fighting = [*map(past.creatures.peek, past.roster.order)], past.scene.round
        past.restore(reversal(step.changes))
        fighting = was_fighting or past.scene.round
        unseen = (it.name for it in everyone if it.hidden or not (fighting or it.side == "heroes"))
        retakes = step.attempt.retakes if step.attempt else 0
        if not retaken:
            first = history.steps(max(0, number - retakes), number + 1)[0] if retakes else step
            echoes = echoes_of(first.attempt.command) if first.taken_by and first.attempt else ()
            if lines := lines_of(screen_for(frozenset(unseen), echoes), step):
                yield LogEntry(lines, screen.name(step.taken_by))
        retaken = bool(retakes)


def _last_first(history: History) -> Iterator[tuple[int, Step]]:
    for stop in range(history.done, 0, -_STEPS_A_READ):
        start = max(0, stop - _STEPS_A_READ)
        yield from reversed([*enumerate(history.steps(start, stop), start)])


def echoes_of(command: object) -> frozenset[str]:
    """The words of a player's command, which are never kept from the players."""
    return frozenset(fold(it) for it in to_builtins(command).values() if isinstance(it, str))


def _for_players(screen: Screen, event: events.Event, aimed_at: set[str]) -> events.Event | None:
    """The event with nothing in it that is not theirs to know, or None if that leaves nothing.

    `aimed_at` gathers those whom heroes have acted on in this step, and who may roll to resist.
    """
    if isinstance(event, events.RoundBegan | events.Finished):
        return event
    if isinstance(event, events.TurnBegan):
        crew = screen.names(event.crew)
        return events.TurnBegan(crew[0], crew) if crew else None
    if isinstance(event, events.CounterChanged) and event.who is None:
        is_public = event.counter in display_of(screen.fight.game).public
        return _counter_changed(screen, event, None) if is_public else None
    if not screen.fight.creatures.has(event.who) or (who := screen.name(event.who)) is None:
        return None
    is_hero = screen.shows_numbers(screen.fight.creatures.peek(event.who or ""))
    match event:
        case events.Died() | events.Revived():
            return replace(event, who=who)
        case events.Gained() | events.Ended():
            return _condition_changed(screen, event, who)
        case events.Acted():
            aimed_at.update(event.targets if is_hero else ())
            targets = screen.names(event.targets)
            plain = message("does.act", aimed=bool(targets))
            whole = is_hero and len(targets) == len(event.targets)
            return events.Acted(
                who, (whole and screen.message(event.action)) or plain, event.cost, targets
            )
        case events.Roll() if is_hero and (purpose := screen.message(event.purpose)):
            against = screen.name(event.against)
            if against or not event.against:
                is_open = display_of(screen.fight.game).open_targets and not event.against
                target = event.target if is_open else None
                return replace(
                    event, who=who, purpose=purpose, against=against, target=target, why=()
                )
        case events.Roll() if event.who in aimed_at and event.result in ("success", "failure"):
            return events.Noted(who, message("seat.rolled", who, made=event.result == "success"))
        case events.Hurt() if is_hero:
            return replace(event, who=who, type=screen.text(event.type), why=())
        case events.Hurt():
            return events.Noted(who, message("seat.damaged", who))
        case events.CounterChanged() if is_hero:
            return _counter_changed(screen, event, who)
        case events.ForceMoved():
            return replace(event, who=who, by=screen.name(event.by), why=())
        case events.Teleported():
            return replace(event, who=who)
        case events.Noted() | events.ForTheTable() if is_hero and _is_heard(screen, event.message):
            said = screen.message(event.message)
            return events.Noted(who, said) if said else None
        case events.Healed() | events.TempGained() if is_hero:
            return replace(event, who=who)
    return None


def _is_heard(screen: Screen, said: Message) -> bool:
    game, _, code = said.code.partition(".")
    return game == screen.fight.game.name and code in display_of(screen.fight.game).heard


def _counter_changed(
    screen: Screen, event: events.CounterChanged, who: str | None
) -> events.Event | None:
    cause = screen.text(event.counter) and screen.message(event.cause)
    return replace(event, who=who, cause=cause, why=()) if cause else None


def _condition_changed(
    screen: Screen, event: events.Gained | events.Ended, who: str
) -> events.Event | None:
    effect = event.effect and screen.effect(event.effect)
    if (event.effect and not effect) or not all(map(screen.shows_condition, event.conditions)):
        return None
    if isinstance(event, events.Gained):
        return events.Gained(who, event.conditions, effect)
    return events.Ended(who, event.conditions, effect, still=event.still)
