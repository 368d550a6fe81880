"""Fixing a duration to the moment at which it runs out."""

from collections.abc import Iterable

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.messages import EffectRef, message
from saveends.engine.state.records import SAVE, Effect, Until, Zone
from saveends.engine.state.situation import Situation, modified
from saveends.rules.durations import read_duration
from saveends.rules.index import gaining
from saveends.rules.language import Modify

LOST = "lost"
"""The mark of the round in which a creature died or left."""


def can_time(fight: AnyFight, texts: Iterable[str], source: str | None) -> bool:
    """Whether there is the source, or the fight, that these durations hang on."""
    for text in texts:
        kind, who, _ = read_duration(text)
        if who == "source" and not fight.creatures.has(source):
            return False
        if kind == "encounter" and not fight.scene.round:
            return False
    return True


def schedule(
    fight: AnyFight,
    texts: Iterable[str],
    bearer: Creature,
    source: str | None,
    conditions: tuple[str, ...],
) -> tuple[Until, ...]:
    """Fix each duration to its moment, counting from now."""
    scene = fight.scene
    ends = []
    for text in texts:
        kind, who, count = read_duration(text)
        if count:
            at = Situation(gaining(conditions))
            reasons = fight.rules(Modify, bearer, "duration", at)
            count = int(modified(count, reasons))
            for reason in reasons:
                fight.note(message("rule", bearer, rule=reason))
        match kind:
            case "save":
                ends.append(SAVE)
            case "eot":
                ends.append(_on("end", bearer, bearer, 0 if bearer.name in scene.acting else 1))
            case "turn":
                acting = fight.creature(next(iter(scene.acting), None))
                ends.append(_on("end", acting or bearer, bearer, 0 if acting else 1))
            case "rounds":
                ends.append(_on("end", bearer, bearer, count))
            case "end" | "start" | "down":
                ends.append(_on(kind, _named(fight, who, bearer, source), bearer, 1))
            case "round" | "next-round":
                ends.append(Until("round", at=max(1, scene.round) + (kind != "round")))
            case "time":
                ends.append(Until("time", at=scene.time + count))
            case "encounter":
                ends.append(Until("encounter"))
    return tuple(ends)


def _named(fight: AnyFight, word: str, bearer: Creature, source: str | None) -> Creature:
    if word == "bearer":
        return bearer
    named: Creature | None = fight.creature(source) if word == "source" else fight.find(word)
    if named is None:
        raise InvalidCommand(
            "This lasts by its source's turns. Name a creature with from=.",
            plain="This lasts by its source's turns, so say who it is from.",
        )
    return named


def _on(kind: str, clock: Creature, bearer: Creature, turns: int) -> Until:
    if bearer.name not in clock.timers:
        clock.timers += (bearer.name,)
    if kind == "down":
        return Until("down", clock.name)
    return Until("start" if kind == "start" else "end", clock.name, clock.begun + turns)


def wait_for(fight: AnyFight, until: Until) -> int:
    """How many more turns must begin, or seconds pass, before this moment."""
    if until.kind == "time":
        return int(until.at - fight.scene.time)
    if not until.who or until.kind == "while":
        return 0
    return int(until.at - fight.creatures.peek(until.who).begun)


def has_come(fight: AnyFight, until: Until) -> bool:
    """Whether a moment of the clock, or of someone's turns, has been reached."""
    scene, left = fight.scene, wait_for(fight, until)
    match until.kind:
        case "start" | "time":
            return left <= 0
        case "end":
            return left < 0 or (left == 0 and until.who not in scene.acting)
        case "round":
            return bool(scene.round > until.at)
        case "down":
            return bool(fight.creatures.peek(until.who).dead)
    return False


def zone_lasts(fight: AnyFight, zone: Zone) -> bool:
    """Whether an area still has time left, and the condition that it needs."""
    if zone.condition and zone.condition not in fight.creatures.peek(zone.owner or "").conditions:
        return False
    return not any(_is_over(fight, until) for until in zone.until)


def _is_over(fight: AnyFight, until: Until) -> bool:
    """An area that is timed on the turns of the dead ends with the round in which they died."""
    clock = fight.creatures.peek(until.who) if until.who else None
    stopped = clock and clock.dead and clock.marks.get(LOST, 0) < fight.scene.round
    return bool(stopped) or has_come(fight, until)


def refer_to(fight: AnyFight, bearer: Creature, effect: Effect) -> EffectRef:
    """An effect as it stands now, for an event or a message to name."""
    waits: tuple[int, ...] = ()
    for until in effect.until:
        waits += (wait_for(fight, until),)
    bare = replace(effect, rules=()) if effect.rules else effect
    return EffectRef(
        bearer.name, bare, fight.book.labels(effect.conditions), waits, bool(effect.rules)
    )
