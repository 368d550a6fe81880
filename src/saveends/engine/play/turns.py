"""Rounds and turns, the order that they come in, and the clock."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from msgspec.structs import replace

from saveends.engine.play import durations, effects, lapsing
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.outsiders import assume_outside
from saveends.engine.play.readings import AURAS
from saveends.engine.play.triggers import effect_of, fire, waits_for_the_table
from saveends.engine.state import Creature
from saveends.engine.state.events import Ordered, RoundBegan, TurnBegan
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Effect, Until
from saveends.rules.language import React

KEPT = "kept/"
"""What a mark begins with, if it is to outlast the start and the end of a fight."""

_NAME = attrgetter("name")


def start(fight: AnyFight, surprised: Sequence[Creature]) -> None:
    """Begin the fight, and open its first turn unless that is the table's pick."""
    for creature in fight.where(lambda _: True):
        _forget_turns(creature)
        fight.subjects.note_all(creature)
    fight.scene.round, fight.scene.finished = 1, False
    for creature in surprised:
        fire(fight, creature, "ambushed")
    opens = fight.game.turns.open_fight(fight, surprised)
    _begin_round(fight, 1)
    if opens:
        begin_next(fight)


def _forget_turns(creature: Creature) -> None:
    creature.went = creature.taken = 0
    creature.spent, creature.moved = (), None
    creature.marks = {key: it for key, it in creature.marks.items() if key.startswith(KEPT)}


def reorder(fight: AnyFight, first: Sequence[Creature]) -> None:
    """Put these at the head of the order. Who has had a turn this round does not change."""
    names = [creature.name for creature in first]
    order = tuple(dict.fromkeys([*names, *fight.roster.order]))
    fight.revise_roster(order=order, stated=tuple(dict.fromkeys([*fight.roster.stated, *names])))
    fight.scene.cursor = 0


def place(fight: AnyFight, creature: Creature, after: str | None) -> None:
    """Move one creature to just after another, or to the head of the order."""
    order = [name for name in fight.roster.order if name != creature.name]
    order.insert(order.index(after) + 1 if after else 0, creature.name)
    stated = tuple(dict.fromkeys([*fight.roster.stated, creature.name]))
    fight.revise_roster(order=tuple(order), stated=stated)
    fight.scene.cursor = 0


def place_by_score(fight: AnyFight, creature: Creature) -> None:
    """Move a creature to just after the last one whose initiative beats its own."""
    rank, mine = fight.game.turns.rank, fight.game.turns.rank(fight, creature)
    others = [fight.creatures.peek(name) for name in fight.roster.order]
    ahead = [it.name for it in others if it.score is not None and rank(fight, it) < mine]
    place(fight, creature, ahead[-1] if ahead else None)


def ordering(fight: AnyFight) -> Ordered:
    """The order as it stands, for the log."""
    creatures = map(fight.creatures.peek, fight.roster.order)
    return Ordered(None, [(it.name, it.score) for it in creatures if not it.dead])


def turns_left(fight: AnyFight, creature: Creature) -> int:
    """How many more turns a creature has this round."""
    if creature.dead:
        return 0
    allowed = fight.game.turns.turns_in_round(fight, creature)
    if creature.went != fight.scene.round:
        return allowed
    return allowed - creature.taken if allowed > creature.taken else 0


def first_waiting(fight: AnyFight) -> Creature | None:
    """The first in the order with a turn left. The places of the dead pass on the way."""
    scene, order = fight.scene, fight.roster.order
    while scene.cursor < len(order):
        creature: Creature = fight.creatures[order[scene.cursor]]
        if turns_left(fight, creature):
            return creature
        if creature.dead and creature.timers and creature.went != scene.round:
            why = message("ended.place-passed", creature)
            lapsing.lapse_on(fight, creature, ("start", "end"), why, early=True)
        scene.cursor += 1
    return None


def begin_next(fight: AnyFight) -> None:
    """End any open turn, and open that of whoever the game says is next."""
    begin(fight, fight.game.turns.next_up(fight, end(fight) or next_round(fight)))


def next_round(fight: AnyFight) -> Creature:
    """Go on to the next round, and return the first in its order."""
    _turn_the_round(fight)
    if (first := first_waiting(fight)) is None:
        raise Refused(message("nobody-left"))
    return first


def begin(fight: AnyFight, creature: Creature) -> None:
    """Open a turn, for this creature and any who share it."""
    scene = fight.scene
    crew = fight.game.turns.crew(fight, creature)
    scene.acting = tuple(map(_NAME, crew))
    scene.last, scene.turns = creature.name, scene.turns + 1
    fight.tell(TurnBegan(creature.name, scene.acting))
    for member in crew:
        member.begun += 1
        member.taken = member.taken + 1 if member.went == scene.round else 1
        member.went, member.spent, member.moved = scene.round, (), None
        if member.timers or scene.zones:
            fight.game.turns.prolong(fight, member)
        if member.timers:
            lapsing.lapse_on(fight, member, ("start",), lapsing.TIME_IS_UP)
        if scene.zones:
            effects.close_zones(fight)
        if scene.zones or AURAS in fight.roster.listeners:
            assume_outside(fight, member, "turn-start")
        fight.game.turns.begin_turn(fight, member)


def end(fight: AnyFight) -> Creature | None:
    """Close any open turn, and the round if that was its last. Return the first left waiting."""
    scene = fight.scene
    for name in scene.acting:
        if scene.zones or AURAS in fight.roster.listeners:
            assume_outside(fight, fight.creatures[name], "turn-end")
        fight.game.turns.end_turn(fight, fight.creatures[name])
    was_open, scene.acting = scene.acting, ()
    if scene.zones:
        effects.close_zones(fight)
    if (first := first_waiting(fight)) or not was_open:
        return first
    _turn_the_round(fight)
    return first_waiting(fight)


def lapse_at_turn_end(fight: AnyFight, creature: Creature) -> None:
    """End the effects that lasted until the end of this turn."""
    if creature.timers:
        lapsing.lapse_on(fight, creature, ("end",), lapsing.TIME_IS_UP)


def _turn_the_round(fight: AnyFight) -> None:
    scene = fight.scene
    scene.time += fight.game.turns.round_seconds
    _tell_everyone(fight, "round-end")
    for creature in fight.where(attrgetter("pending")):
        creature.pending = [
            it for it in creature.pending if it.rule.after_death or not it.rule.optional
        ]
    now = {"round": scene.round, "time": scene.time}
    for bearer in fight.where(attrgetter("effects")):
        for effect in bearer.effects:
            for until in effect.until:
                if until.kind in now and until.at <= now[until.kind]:
                    _run_out(fight, bearer, effect, until)
    _begin_round(fight, scene.round + 1)


def _run_out(fight: AnyFight, bearer: Creature, effect: Effect, until: Until) -> None:
    """End an effect with the round, or else leave it the part of a round that it began without."""
    if not (until.kind == "time" and effect.in_fight and fight.game.turns.whole_rounds):
        effects.end(fight, bearer, effect, lapsing.TIME_IS_UP)
    elif current := effect_of(bearer, effect.id):
        last = "start:source" if fight.creatures.has(effect.source) else "start:bearer"
        ends = durations.schedule(fight, (last,), bearer, effect.source, effect.conditions)
        others = (it for it in current.until if it != until)
        bearer.store(current, replace(current, until=(*others, *ends)))


def _begin_round(fight: AnyFight, number: int) -> None:
    fight.scene.round, fight.scene.cursor, fight.scene.last = number, 0, None
    fight.tell(RoundBegan(None, number))
    if fight.scene.zones:
        effects.close_zones(fight)
    fight.game.turns.begin_round(fight)
    _tell_everyone(fight, "round-start")


def _tell_everyone(fight: AnyFight, event: str) -> None:
    subjects, peek = fight.subjects, fight.creatures.peek
    listed = [peek(name) for name in fight.roster.names if event in subjects[name]]
    for creature in [it for it in listed if not it.dead and fight.rules(React, it, event)]:
        fire(fight, fight.creatures[creature.name], event)


def wait(fight: AnyFight, seconds: int) -> None:
    """Let clock time pass. Where rounds have a length, it runs out turns as well."""
    fight.scene.time += seconds
    round_seconds = fight.game.turns.round_seconds

    def due(until: Until) -> bool:
        left = durations.wait_for(fight, until)
        if until.kind in ("start", "end"):
            return 0 < max(1, left) * round_seconds <= seconds
        return until.kind == "time" and left <= 0

    for bearer in fight.where(lambda creature: creature.effects):
        lapsing.lapse(fight, bearer, due, lapsing.TIME_IS_UP)
    effects.close_zones(fight)


def finish(fight: AnyFight, keep: Collection[tuple[int, str]]) -> None:
    """End the fight and what ends with it, but for these (effect id, condition or tag)."""
    scene = fight.scene
    scene.round, scene.acting, scene.last, scene.ordered = 0, (), None, False
    scene.finished = True
    for creature in fight.where(lambda _: True):
        _forget_turns(creature)
        creature.score = None
        creature.pending = [it for it in creature.pending if not waits_for_the_table(it.rule)]
        for effect in creature.effects:
            _finish_effect(fight, creature, effect, keep)
    effects.close_zones(fight, every=True)
    fight.revise_roster(order=fight.roster.names, stated=())
    fight.game.turns.close_fight(fight)


def _finish_effect(
    fight: AnyFight, bearer: Creature, effect: Effect, keep: Collection[tuple[int, str]]
) -> None:
    conditions, why = fight.book.conditions, message("ended.fight-over")
    if (current := effect_of(bearer, effect.id)) is None:
        return
    kept = tuple(until for until in effect.until if until.kind not in ("encounter", "round"))
    ends = kept != effect.until or (effect.in_fight and fight.game.turns.ends_with_fight(effect))
    after = () if ends else current.after
    kept = tuple(until for until in kept if not (until.who and fight.creatures[until.who].dead))
    bearer.store(effect, replace(current, in_fight=False, until=kept, after=after))
    if not ends:
        return
    if not effect.conditions and (effect.id, effect.text) not in keep:
        effects.end(fight, bearer, effect, why)
    for name in effect.conditions:
        timed = conditions[name].lasting and not effect.until
        if not (timed or conditions[name].role or (effect.id, name) in keep):
            effects.end(fight, bearer, effect, why, only=name)
