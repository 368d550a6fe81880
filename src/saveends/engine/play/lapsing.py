"""Ending the effects whose time is up."""

from collections.abc import Callable

from saveends.engine.play.effects import end
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.messages import Reason, message
from saveends.engine.state.records import Until

TIME_IS_UP = message("ended.time")


def lapse(fight: AnyFight, bearer: Creature, due: Callable[[Until], object], why: Reason) -> None:
    """End each of the bearer's effects that has a way of ending which is due."""
    for effect in bearer.effects:
        if any(map(due, effect.until)):
            end(fight, bearer, effect, why)


def lapse_on(
    fight: AnyFight, clock: Creature, kinds: tuple[str, ...], why: Reason, *, early: bool = False
) -> None:
    """End what was waiting for this moment of a creature's; if `early`, for a later one too."""
    timers, clock.timers = clock.timers, ()
    for name in timers:
        bearer = fight.creatures[name]
        for effect in bearer.effects:
            for until in effect.until:
                if until.who != clock.name:
                    continue
                if until.kind in kinds and (early or until.at <= clock.begun):
                    end(fight, bearer, effect, why)
                elif name not in clock.timers:
                    clock.timers += (name,)
