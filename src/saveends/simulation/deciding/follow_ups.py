"""What the rules leave to the table: whom a waiting rule reaches, and who is inside an area."""

from collections.abc import Callable, Sequence
from random import Random

import msgspec
from msgspec.structs import replace

from saveends.analysis.tactics import NARROW, command_for
from saveends.engine.commands import Command
from saveends.engine.play import areas, saving_throws, triggers
from saveends.engine.play.auras import is_own_aura
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Creature, PendingReaction, Zone
from saveends.rules.language import chain
from saveends.simulation.deciding.appraisal import Appraisal, Forecast
from saveends.simulation.deciding.boons import HARMS
from saveends.simulation.deciding.rehearsal import Stage

Do = Callable[[Command], bool]
"""Carries out a command, and says whether the rules allowed it."""

_MOST_BADGES = 40
"""So many are settled at one time, as each may leave another."""
_CURES = ("end-effect", "end-condition")


class FollowUps:
    """Speaks for the table, in a simulated fight or on a stage."""

    def __init__(self, appraisal: Appraisal, needs_healing: Callable[[Creature], bool]) -> None:
        self.needs_healing = needs_healing
        self.appraisal, self.cast, self.tactics = appraisal, appraisal.cast, appraisal.tactics

    def on_stage(self, stage: Stage) -> None:
        """See to all that follows what has just been tried."""
        fight = stage.fight
        if any(it.pending for it in fight.creatures.values()):
            self.settle(fight, stage.run, Random(0))
        if fight.scene.zones:
            self.fill(fight, fight.scene.zones, stage.run, Random(0))

    def settle(self, fight: AnyFight, do: Do, random: Random) -> None:
        """Carry out or drop every badge."""
        for _ in range(_MOST_BADGES):
            everyone = map(fight.creatures.peek, fight.roster.names)
            if not (bearer := next((it for it in everyone if it.pending), None)):
                return
            whom = self._whom(fight, bearer, bearer.pending[0], random)
            if whom is None or not do(
                command_for(fight, "resolve", who=(bearer.name,), badge=1, on=whom)
            ):
                do(command_for(fight, "resolve", who=(bearer.name,), badge=1, skip=True))

    def _whom(
        self, fight: AnyFight, bearer: Creature, badge: PendingReaction, random: Random
    ) -> tuple[str, ...] | None:
        """The names that a badge wants, if it wants any; None if it is better dropped."""
        steps = [*chain(badge.rule)]
        is_an_action = any(it.do in self.tactics.attacking for it in steps)
        if is_an_action and self.appraisal.boons.is_at_risk(bearer):
            return None
        if not any(it.to == "named" for it in steps):
            if not badge.rule.optional:
                return ()
            forecast = self._forecast(fight, bearer, badge, None)
            return () if forecast.good(friendly=True) >= 0 else None
        open_to = triggers.within_reach(fight, triggers.reason_for(bearer, badge))
        near = [fight.creatures.peek(it) for it in open_to if it not in badge.targets]
        near = near or [*map(fight.creatures.peek, open_to)]
        foes = [it for it in near if it.side != bearer.side and not self.tactics.is_out(it)]
        allies = [it for it in near if it.side == bearer.side]
        random.shuffle(foes)
        allies.sort(key=lambda it: self.tactics.left(it) / self.tactics.full(it))
        ways = []
        for group in filter(None, (foes, allies)):
            forecast = self._forecast(fight, bearer, badge, group[0])
            heals = group is allies and (forecast.target.healing or forecast.user.healing)
            fit = [it for it in group if not heals or self.needs_healing(it)]
            if fit and (worth := forecast.good(friendly=group is allies)):
                ways.append((worth, fit))
        if any(it.do in _CURES for it in steps):
            ways.append((1, [it for it in allies if saving_throws.save_ends(it)]))
        elif not ways and any(it.do in HARMS for it in steps):
            ways.append((1, foes))
        worth, group = max(ways, key=lambda it: it[0], default=(0, []))
        # Only harm that can reach nobody but its own side is forced on it.
        if worth < 0 and (badge.rule.optional or foes or len(group) < 2):
            return None
        reach = self.tactics.reach_of(badge)
        reach = min(reach, triggers.room_in(badge) or reach)
        return tuple(it.name for it in group[:reach]) or None

    def _forecast(
        self, fight: AnyFight, bearer: Creature, badge: PendingReaction, named: Creature | None
    ) -> Forecast:
        cast = self.cast
        user = cast.stand_in(bearer)

        def stand_in(name: str | None) -> str | None:
            other = fight.creature(name)
            return other and (user if name == bearer.name else cast.stand_in(other, user))

        roles = {it: stand_in(getattr(badge, it)) for it in ("actor", "affected", "triggerer")}
        targets = tuple(filter(None, map(stand_in, badge.targets[:1])))
        alike = replace(badge, effect=None, targets=targets, **roles)
        target = stand_in(named.name) if named else None

        def deed(stage: Stage) -> None:
            stage.fight.creatures[user].pending = [alike]
            stage.run(
                command_for(stage.fight, "resolve", who=(user,), on=(target,) if target else ()),
                forced=False,
            )

        def find() -> Forecast:
            return self.appraisal.forecast(cast.stage(user).expect(user, deed), user, target)

        return cast.recall(("badge", user, target, msgspec.json.encode(alike)), find)

    def fill(self, fight: AnyFight, zones: Sequence[Zone], do: Do, random: Random) -> None:
        """See that each area holds a few of those whom its owner would want there."""
        for zone in zones:
            if not (owner := fight.creature(zone.owner)):
                continue
            everyone = [it for it in fight.living() if not self.tactics.is_out(it)]
            for friendly in (False, True):
                group = [it for it in everyone if (it.side == owner.side) == friendly]
                outside = [
                    it for it in group if not (areas.membership(it, zone) or is_own_aura(it, zone))
                ]
                room = NARROW - sum(areas.membership(it, zone) is not None for it in group)
                if outside and room > 0 and self._is_for(zone, owner, outside[0]):
                    for creature in random.sample(outside, min(room, len(outside))):
                        do(
                            command_for(
                                fight, "enter", who=(creature.name,), area=zone.name, of=owner.name
                            )
                        )

    def _is_for(self, zone: Zone, owner: Creature, creature: Creature) -> bool:
        """Whether it goes inside: an ally if that helps it, and a foe unless that does."""
        cast = self.cast
        user = cast.stand_in(owner)
        target = cast.stand_in(creature, user)

        def enter(fight: AnyFight) -> None:
            areas.enter(fight, fight.creatures[target], Zone(zone.name, user, zone.rules))

        def helps() -> bool:
            changes = cast.stage(user).expect(user, lambda stage: stage.carry_out(enter))
            forecast = self.appraisal.forecast(changes, user, target)
            return (forecast.user if target == user else forecast.target).good > 0

        key = ("area", user, target, msgspec.json.encode(zone.rules))
        return cast.recall(key, helps) == (creature.side == owner.side)
