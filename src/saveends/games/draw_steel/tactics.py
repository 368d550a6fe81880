"""How simulated heroes and monsters play."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from saveends.analysis import tactics
from saveends.engine.commands import Command
from saveends.engine.play import actions
from saveends.engine.state.situation import Situation, joined
from saveends.games.draw_steel.attacks import Attack, FreeStrike
from saveends.games.draw_steel.automation import result_runs
from saveends.games.draw_steel.heroes.surges import MOST
from saveends.games.draw_steel.sheet import SURGES, Creature, Fight
from saveends.games.draw_steel.squads import SQUAD_SIZE, squad_of

_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}
_AREA = 2
_ROLES = {"Mark": "marking", "Judgment": "judging"}
"""The condition that a hero has while each of these abilities is on someone."""
_KINDS = ("main", "maneuver", "villain")


class Tactics(tactics.Tactics):
    """A main action, any that a critical hit gives, then a maneuver and a villain action."""

    out = frozenset({"unconscious"})
    remedies = ("escape", "stand")

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        for name, attacks in self.attacks.items():
            user = fight.creatures[name]
            free = [it for it in attacks if not it.reading(fight, user).may_refuse]
            self.attacks[name] = free or self.basic(user)
        self.kinds = {
            name: [kind for kind in _KINDS if any(it.kind == kind for it in attacks)]
            for name, attacks in self.attacks.items()
        }

    def is_usable(self, attack: Attack) -> bool:
        on_foes = not any(word in (attack.aim or "").lower() for word in ("ally", "allies", "self"))
        rolled = attack.roll and any((attack.t1, attack.t2, attack.t3))
        return rolled and on_foes and attack.kind in _KINDS

    def is_automated(self, fight: Fight, attack: Attack) -> bool:
        user = fight.creatures[attack.who]
        speaker, texts = fight.readings.speaker(user), (attack.t1, attack.t2, attack.t3)
        if attack.passages() and not attack.reading(fight, user).runs_unaided:
            return False
        return all(result_runs(fight, text, speaker) for text in texts if text)

    def basic(self, creature: Creature) -> list[Attack]:
        return [FreeStrike(who=creature.name, targets=())]

    def fight_on(
        self, fight: Fight, creature: Creature, foes: Sequence[Creature], random: Random
    ) -> Iterator[Command]:
        if creature.resource:
            yield from self._pick_out(creature, foes, random)
        for kind in self.kinds[creature.name]:
            while foes and (attack := self._pick(fight, creature, kind, random)):
                if creature.resource and "damaging" in attack.facts() and not attack.test:
                    attack = replace(attack, surges=min(MOST, creature.counters.get(SURGES, 0)))
                yield self._aimed_at(fight, creature, attack, foes, random)
                if creature.name not in fight.scene.extra:
                    break

    def _pick_out(
        self, hero: Creature, foes: Sequence[Creature], random: Random
    ) -> Iterator[Command]:
        """Mark or Judgment, whenever nobody bears it."""
        for ability in self.known[hero.name]:
            if (role := _ROLES.get(ability.name)) and role not in hero.conditions:
                yield self.aim(ability, self.targets(hero, foes, random))

    def _pick(self, fight: Fight, who: Creature, kind: str, random: Random) -> Attack | None:
        scene = fight.scene
        purse = who.counters.get(who.resource, 0) if who.resource else scene.malice
        open_to = [
            it
            for it in self.attacks[who.name]
            if it.action == kind
            and it.cost * (SQUAD_SIZE if it.per else 1) <= purse
            and not (who.marks and f"villain/{it.name}" in who.marks)
        ]
        attacked = who.marks.get("squad-attack") == who.begun and who.name not in scene.extra
        if attacked or (kind == "villain" and scene.villain_round == scene.round):
            return None
        attack: Attack | None = tactics.any_of(open_to, random) if open_to else None
        return attack if attack and _able(fight, who, attack) else None

    def _aimed_at(
        self,
        fight: Fight,
        who: Creature,
        attack: Attack,
        foes: Sequence[Creature],
        random: Random,
    ) -> Command:
        if who.kind == "minion" and attack.kind == "main" and not attack.area:
            able = sum(_able(fight, it, attack) for it in squad_of(fight, who))
            names = self.targets(who, foes, random, -(-able // 3))
            counts = [f"{name}:{min(3, able - 3 * place)}" for place, name in enumerate(names)]
            return replace(attack, targets=tuple(counts))
        stated = (attack.aim or "").rpartition("; ")[2].partition(" ")[0].lower()
        count = _COUNTS.get(stated, _AREA if attack.area else 1)
        return self.aim(attack, self.targets(who, foes, random, count))


def _able(fight: Fight, who: Creature, attack: Attack) -> bool:
    at = Situation(joined(attack.facts(), kind := attack.kind), who.name)
    return actions.obstacle(fight, who, kind, at) is None
