"""The log, as an audience reads it. Players get only the kinds of event that are listed here."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.state import events
from saveends.engine.state.ledger import reversal
from saveends.engine.state.messages import message
from saveends.history.steps import Line, Step
from saveends.views import narration
from saveends.views.audience import Screen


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
    lines = []
    for entry in step.events:
        if event := entry.event if isinstance(entry, Line) else entry:
            if seen := event if screen.is_open else _for_players(screen, event):
                lines.append(LogLine.of(seen, tips=tips))
        elif screen.is_open:
            head, *reasons = str(entry).split("\n  ")
            lines.append(LogLine(entry.kind, head, reasons, None))
    return lines


def log_of(screen: Screen, steps: Sequence[Step]) -> list[LogLine]:
    """What the audience may know of all the steps in effect."""
    if screen.is_open:
        return [line for step in steps for line in lines_of(screen, step)]
    screen_for = cache(lambda hiding: Screen(screen.fight, screen.audience, hiding))
    told, retaken = [], False
    for step, hiding in _looking_back(screen.fight, steps):
        told += [] if retaken else [lines_of(screen_for(hiding), step)]
        retaken = bool(step.attempt and step.attempt.retakes)
    return [line for lines in reversed(told) for line in lines]


def _looking_back(fight: AnyFight, steps: Sequence[Step]) -> Iterator[tuple[Step, frozenset[str]]]:
    """The steps from last to first, each with those who were out of the players' sight."""
    past: AnyFight = Fight(fight.game, fight.ledger.snapshot())
    for step in reversed(steps):
        everyone, was_fighting = [*map(past.creatures.peek, past.roster.order)], past.scene.round
        past.restore(reversal(step.changes))
        fighting = was_fighting or past.scene.round
        unseen = (it for it in everyone if it.hidden or not (fighting or it.side == "heroes"))
        yield step, frozenset(it.name for it in unseen)


def _for_players(screen: Screen, event: events.Event) -> events.Event | None:
    """The event with nothing in it that is not theirs to know, or None if that leaves nothing."""
    if isinstance(event, events.RoundBegan | events.Finished):
        return event
    if isinstance(event, events.TurnBegan):
        crew = screen.names(event.crew)
        return events.TurnBegan(crew[0], crew) if crew else None
    if not screen.fight.creatures.has(event.who) or (who := screen.name(event.who)) is None:
        return None
    is_hero = screen.shows_numbers(screen.fight.creatures.peek(event.who or ""))
    match event:
        case events.Died() | events.Revived():
            return replace(event, who=who)
        case events.Gained() | events.Ended():
            return _condition_changed(screen, event, who)
        case events.Acted():
            targets = screen.names(event.targets)
            plain = message("does.act", aimed=bool(targets))
            whole = is_hero and len(targets) == len(event.targets)
            return events.Acted(
                who, (whole and screen.message(event.action)) or plain, event.cost, targets
            )
        case events.Roll() if is_hero and (purpose := screen.message(event.purpose)):
            against = screen.name(event.against)
            if against or not event.against:
                target = None if event.against else event.target
                return replace(
                    event, who=who, purpose=purpose, against=against, target=target, why=()
                )
        case events.Hurt() if is_hero:
            return replace(event, who=who, type=screen.text(event.type), why=())
        case events.Healed() | events.TempGained() if is_hero:
            return replace(event, who=who)
    return None


def _condition_changed(
    screen: Screen, event: events.Gained | events.Ended, who: str
) -> events.Event | None:
    effect = event.effect and screen.effect(event.effect)
    if (event.effect and not effect) or not all(map(screen.shows_condition, event.conditions)):
        return None
    if isinstance(event, events.Gained):
        return events.Gained(who, event.conditions, effect)
    return events.Ended(who, event.conditions, effect, still=event.still)
