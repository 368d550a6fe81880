"""Saving throws against effects that a save ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from saveends.engine.play import effects, triggers
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import effect_of, leave, react
from saveends.engine.state import Creature
from saveends.engine.state.messages import AppliedRule, Message, message
from saveends.engine.state.records import SAVE, Effect, PendingReaction
from saveends.engine.state.situation import Situation
from saveends.rules.language import EVERYONE, React

_TURN_END_SAVE = React(says="A save at the end of each turn.", do="save")
SAVED = message("ended.saved")


def save_ends(bearer: Creature) -> list[Effect]:
    """The effects that a save would end, in the order that they were gained."""
    return [effect for effect in bearer.effects if SAVE in effect.until]


def choose_effect(
    fight: AnyFight, bearer: Creature, among: Sequence[Effect], key: str, prompt: Message
) -> Effect:
    """One of a creature's effects, by the table's choice if there are several."""
    labels = {str(refer_to(fight, bearer, effect)): effect for effect in reversed(among)}
    options = tuple(reversed(labels))
    return labels[fight.choose(key, prompt, options) if options[1:] else options[0]]


def roll_saves(fight: AnyFight, bearer: Creature) -> None:
    """Make a turn's saves. What any of them leaves behind starts only after the last."""
    if bearer.effects and (open_to := save_ends(bearer)):
        fight.sequels = []
        for effect in open_to:
            react(fight, bearer, AppliedRule(_TURN_END_SAVE, EVERYONE, bearer.name, effect))
        _start_sequels(fight)


def settle(
    fight: AnyFight,
    bearer: Creature,
    waiting: list[PendingReaction],
    named: Sequence[Creature] = (),
) -> None:
    """Carry out what these badges were waiting for, as one batch of saves."""
    fight.sequels = []
    triggers.settle(fight, bearer, waiting, named)
    _start_sequels(fight)


def _start_sequels(fight: AnyFight) -> None:
    held_back, fight.sequels = fight.sequels or (), None
    for start in held_back:
        start()


def turn_end_save(
    fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation
) -> None:
    """The reaction `save`. Failing this save, unlike a granted one, can worsen the effect."""
    effect = effect_of(bearer, reason.effect.id if reason.effect else None)
    if not effect or save(fight, bearer, effect):
        return
    if "failed-save" in fight.subjects[bearer.name]:
        for answer in fight.rules(React, bearer, "failed-save"):
            if answer.effect.id == effect.id if answer.effect else answer.feature:
                react(fight, bearer, answer)
    if effect.failed:
        bearer.store(effect, replace(effect, after=()))
        effects.end(fight, bearer, effect, message("ended.worsens"))
        effects.follow(fight, bearer, effect.failed, effect.source, effect.after)


def save(fight: AnyFight, bearer: Creature, effect: Effect) -> bool:
    """Roll one save, and end the effect if it succeeds."""
    saved = fight.game.dice.saving_throw(fight, bearer, effect)
    if saved:
        effects.end(fight, bearer, effect, SAVED)
    return saved


def leave_save(fight: AnyFight, bearer: Creature, effect: Effect) -> None:
    """Leave a save as a badge."""
    leave(fight, bearer, AppliedRule(_TURN_END_SAVE, EVERYONE, bearer.name, effect))
