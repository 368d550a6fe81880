"""A copy of a fight that holds only what one audience knows.

It has no unseen creature, no hidden effect and no foe's numbers, and its creatures go by the names
that the players know. So a form, a preview or a refusal that is made from it cannot tell a secret.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from saveends.engine.play import turns
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import ONLY
from saveends.engine.play.triggers import reason_for
from saveends.engine.state.ledger import Records
from saveends.engine.state.records import Creature, Effect, PendingReaction, Roster
from saveends.views.audience import Screen

_encode = msgspec.json.encode

_SOME_DC = 10
"""Stands in for one that is not known, as an effect that has one brings another kind of roll."""


def known_badges(screen: Screen, creature: Creature) -> list[tuple[int, PendingReaction]]:
    """The badges that the audience knows of, each with its place among them all, from 1."""
    found = []
    for place, badge in enumerate(creature.pending, 1):
        reason = reason_for(creature, badge)
        seen = screen.rule(reason)
        if seen and (seen.effect or not reason.effect):
            found.append((place, badge))
    return found


class Knowledge:
    """Makes the records of such a copy."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._fight = screen, screen.fight
        everyone = map(self._fight.creatures.peek, self._fight.roster.order)
        self._seen = [it for it in everyone if screen.shows(it)]
        self._effects = {it.name: self._known_effects(it) for it in self._seen}
        ids = sorted({it.id for effects in self._effects.values() for it in effects})
        self._ids = {old: new for new, old in enumerate(ids, 1)}
        """Numbered afresh, as a gap would tell of a hidden effect."""

    def records(self) -> Records:
        """What to open the copy from."""
        fight, screen = self._fight, self._screen
        creatures = [self._creature(it) for it in self._seen]
        blocks = {*fight.roster.shared, *(it.like for it in creatures if it.like)}
        saved = fight.ledger.records
        listeners = {event: self._held(it) for event, it in fight.roster.listeners.items()}
        roster = Roster(
            names=screen.names(fight.roster.names),
            order=tuple(it.name for it in creatures),
            stated=screen.names(fight.roster.stated),
            homebrew=fight.roster.homebrew,
            shared=fight.roster.shared,
            listeners=listeners,
        )
        return {
            "scene": {ONLY: _encode(self._scene())},
            "roster": {ONLY: _encode(roster)},
            "creatures": {it.name: _encode(it) for it in creatures},
            "blocks": {key: saved["blocks"][key] for key in blocks},
            "homebrew": saved["homebrew"],
        }

    def _held(self, names: Iterable[str]) -> tuple[str, ...]:
        """Those whom the copy holds. One who has left may be known, and yet not be in the order."""
        return self._screen.names(it for it in names if it in self._effects)

    def _scene(self) -> Any:
        scene, screen = self._fight.scene, self._screen
        last = screen.name(scene.last)
        if scene.last and not last:  # All that the players know is that it was none of them.
            last = next((screen.name(it.name) for it in self._seen if it.side != "heroes"), None)
        return replace(
            scene,
            seed=0,
            rolled=0,
            effects=len(self._ids),
            acting=screen.names(scene.acting),
            last=last,
            cursor=0,
            zones=(),
        )

    def _creature(self, creature: Creature) -> Creature:
        screen = self._screen
        known = self._hero(creature) if screen.shows_numbers(creature) else self._other(creature)
        return replace(
            known,
            name=screen.name(creature.name),
            hidden=False,
            effects=[replace(it, id=self._ids[it.id]) for it in self._effects[creature.name]],
            conditions=tuple(filter(screen.shows_condition, creature.conditions)),
            timers=self._held(creature.timers),
        )

    def _hero(self, hero: Creature) -> Creature:
        screen = self._screen
        pending = [
            replace(
                badge,
                effect=self._ids.get(badge.effect or 0),
                actor=screen.name(badge.actor),
                targets=screen.names(badge.targets),
                affected=screen.name(badge.affected),
                triggerer=screen.name(badge.triggerer),
            )
            for _, badge in known_badges(screen, hero)
        ]
        counters = {name: it for name, it in hero.counters.items() if screen.text(name)}
        return replace(hero, pending=pending, counters=counters)

    def _other(self, creature: Creature) -> Creature:
        """A blank sheet, with the creature's place in the round."""
        fight = self._fight
        blank: Creature = fight.game.creature(
            name=creature.name,
            side="heroes" if creature.side == "heroes" else "foes",
            dead=creature.dead,
            gone=creature.gone,
            begun=creature.begun,
            went=0 if turns.turns_left(fight, creature) else fight.scene.round,
            taken=1,
        )
        return blank

    def _known_effects(self, bearer: Creature) -> list[Effect]:
        screen, known = self._screen, []
        for effect in bearer.effects:
            if ref := screen.effect(refer_to(self._fight, bearer, effect)):
                seen = ref.effect
                has_secret_origin = effect.origin and not seen.origin
                rules = () if has_secret_origin else effect.rules
                known.append(
                    replace(
                        seen,
                        id=effect.id,
                        dc=seen.dc or (effect.dc and _SOME_DC),
                        linked=effect.linked and seen.source is not None,
                        rules=tuple(it for it in rules if screen.text(it.says) is not None),
                    )
                )
        return known
