"""Firing the reactions that an event sets off, or leaving them as badges."""

from collections.abc import Iterable

from saveends.basics import limits
from saveends.basics.errors import LimitExceeded
from saveends.engine.play.dice import Deferred
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.events import Waiting
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Effect, PendingReaction
from saveends.engine.state.situation import PLAIN, Situation
from saveends.rules.language import EVERYONE, React

WITH_EFFECT = ("save", "end")
"""The reactions whose badges mean nothing once their effect is gone."""


def fire(fight: AnyFight, bearer: Creature, event: str, at: Situation = PLAIN) -> None:
    """Tell a creature's conditions and traits that something has happened to it."""
    if bearer.like and not bearer.dead:
        show_traits(fight, bearer, event)
    for reason in fight.rules(React, bearer, event, at):
        react(fight, bearer, reason, at)


def show_traits(fight: AnyFight, creature: Creature, event: str) -> None:
    """Show, once a command, the imported text that this event makes matter."""
    for trait in fight.blocks.peek(creature.like).traits if creature.like else ():
        if event in trait.moments and (key := f"{creature.like}/{trait.name}") not in fight.fired:
            fight.fired += (key,)
            name, text = trait.name, trait.text
            fight.hand_over(message("trait", creature, owner=creature.name, name=name, text=text))


def react(
    fight: AnyFight, bearer: Creature, reason: AppliedRule[React], at: Situation = PLAIN
) -> None:
    """Carry out a reaction that nobody ordered, if its condition still stands."""
    rule = reason.rule
    if bearer.dead or not (reason.condition == EVERYONE or reason.condition in bearer.conditions):
        return
    if rule.once and not _first_time(fight, bearer, reason):
        return
    fight.firings += 1
    if fight.firings > limits.FIRINGS or fight.automatic_depth >= limits.NESTED_FIRINGS:
        raise LimitExceeded(
            f"Rules keep setting each other off, in a loop or past the limit of {limits.FIRINGS:,}"
            f" trigger firings a command. The last was {reason}"
        )
    fight.automatic_depth += 1
    try:
        if rule.logged and fight.scene.remind:
            raise Deferred
        fight.book.vocabulary.reactions[rule.do](fight, bearer, reason, at)
    except Deferred:
        leave(fight, bearer, reason, at)
    finally:
        fight.automatic_depth -= 1


def settle(fight: AnyFight, bearer: Creature, badges: Iterable[PendingReaction]) -> None:
    """Carry out what badges were waiting for."""
    for pending in list(badges):
        if pending in bearer.pending:
            bearer.pending.remove(pending)
            reason, at = reason_for(bearer, pending), Situation(actor=pending.actor)
            try:
                fight.book.vocabulary.reactions[pending.rule.do](fight, bearer, reason, at)
            except Deferred:
                leave(fight, bearer, reason, at)


def reason_for(bearer: Creature, pending: PendingReaction) -> AppliedRule[React]:
    """The rule behind a badge."""
    return AppliedRule(
        pending.rule, pending.condition, bearer.name, effect_of(bearer, pending.effect)
    )


def waiting(fight: AnyFight, bearer: Creature, reason: AppliedRule[React]) -> Waiting:
    """What a badge is waiting for."""
    effect = reason.effect if reason.rule.do == "save" else None
    return Waiting(bearer.name, reason, refer_to(fight, bearer, effect) if effect else None)


def effect_of(bearer: Creature, number: int | None) -> Effect | None:
    """The bearer's effect with this id, as it now stands."""
    for effect in bearer.effects:
        if effect.id == number:
            return effect
    return None


def leave(
    fight: AnyFight, bearer: Creature, reason: AppliedRule[React], at: Situation = PLAIN
) -> None:
    """Leave a reaction as a badge. A save or a lapse waits once, however often it comes up."""
    pending = PendingReaction(
        reason.rule, reason.condition, reason.effect.id if reason.effect else None, at.actor
    )
    kinds = [
        (it.condition, it.effect, it.rule.do, it.rule.condition)
        for it in (pending, *bearer.pending)
    ]
    if kinds[0] not in kinds[1:] or pending.rule.do not in WITH_EFFECT:
        bearer.pending = [*bearer.pending[1 - limits.EFFECTS :], pending]
    fight.tell(waiting(fight, bearer, reason))


def _first_time(fight: AnyFight, bearer: Creature, reason: AppliedRule[React]) -> bool:
    key = f"{reason.condition}/{reason.rule.do}/{'+'.join(reason.rule.hooks)}"
    if reason.rule.once == "fight":
        return mark(bearer, key, 0)
    if reason.rule.once == "round" and fight.scene.round:
        return mark(bearer, key, fight.scene.round)
    key += f"/{bearer.name}"
    fresh = key not in fight.fired
    fight.fired += (key,)
    return fresh


def mark(creature: Creature, key: str, when: int) -> bool:
    """Record that something is being done at this time. False if it already has been."""
    fresh = creature.marks.get(key) != when
    creature.marks[key] = when
    return fresh
