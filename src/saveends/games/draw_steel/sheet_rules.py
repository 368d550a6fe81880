"""What Draw Steel makes of a sheet."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from saveends.basics.names import fold
from saveends.engine.game.sheet_rules import SheetRules
from saveends.games.common.defenses import require_types
from saveends.games.draw_steel import malice, passages, resources, sheet, squads, stamina
from saveends.games.draw_steel.heroes import gains, traits
from saveends.games.draw_steel.heroes.abilities import benefits_of, rules_of
from saveends.games.draw_steel.sheet import Creature, Fight, Scene
from saveends.rules.language import AnyRule, Situational
from saveends.rules.prose.readings import Reading

WITH_CAPTAIN = "With Captain"
ASIDES = ("Kit", "Disengage", "Skills", "Behind the Numbers", "Player's Notes")


def _only_if(fact: str, rule: AnyRule) -> AnyRule:
    return replace(rule, when=(fact, *rule.when)) if isinstance(rule, Situational) else rule


class Sheets(SheetRules[Creature, Scene]):
    """Sizes, Recoveries, squads and the Director's Malice."""

    carried = ("tokens",)
    of_heroes = ("recoveries", "max-recoveries", "victories")
    asides = ("Movement", *ASIDES)
    stat_names = {"free-strike": "free strike damage"}

    def changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
        if creature.size:
            sheet.read_size(creature.size)
            creature.size = creature.size.strip().upper()
        require_types(sheet.DAMAGE_TYPES, creature.immunity, creature.weakness)
        if creature.recoveries is not None and "max_recoveries" in changed:
            creature.recoveries = min(creature.recoveries, changed["max_recoveries"])
        elif creature.recoveries is not None:
            creature.max_recoveries = max(creature.max_recoveries or 0, creature.recoveries)
        if changed.get("side") and "retainer" in fold(creature.role or "").split():
            creature.companion = changed.get("companion", creature.side == "heroes")
        if creature.kind == "pc" or creature.traits or not traits.FIELDS.isdisjoint(changed):
            traits.settle(fight, creature, changed)

    def organize(
        self, fight: Fight, creatures: Sequence[Creature], changed: Mapping[str, Any]
    ) -> None:
        squads.organize(fight, creatures, changed)

    def welcome(self, party: Fight, newcomers: Sequence[Creature]) -> None:
        resources.bring_tokens(party, newcomers)

    def offers(self, fight: Fight, creature: Creature) -> list[str]:
        is_hurt = (creature.health or 0) < (creature.max_health or 0)
        offers = super().offers(fight, creature)
        return [*offers, "catch-breath"] if is_hurt and creature.recoveries else offers

    def prose_of(self, ability: Mapping[str, str]) -> Iterable[str]:
        yield from (ability[key] for key in ("t1", "t2", "t3") if key in ability)
        yield from (it.text for it in passages.split(ability.get("effect", "")) if it.runs)

    def shared_with(self, creature: Creature, keys: tuple[str, ...]) -> Sequence[str]:
        return malice.lists_for(creature, keys)

    def common_abilities(self, creature: Creature) -> Mapping[str, dict[str, str]]:
        return malice.BASIC_FEATURES if malice.is_monster(creature) else benefits_of(creature)

    def rules_of(self, fight: Fight, creature: Creature, name: str) -> Sequence[AnyRule] | None:
        is_heroic = creature.kind == "pc" or creature.side == "heroes" or creature.resource
        return rules_of(fight, creature, name) if is_heroic else None

    def own_counters(self, creature: Creature) -> Mapping[str, int]:
        return gains.floors(creature) if creature.kind == "pc" or creature.resource else {}

    def trait(self, name: str, reading: Reading) -> Reading:
        fact = "captained" if name == WITH_CAPTAIN else traits.threshold_in(name)
        if fact is None:
            return reading
        return Reading(
            tuple(
                replace(it, rules=tuple(_only_if(fact, rule) for rule in it.rules))
                for it in reading.sentences
            )
        )

    def stats(self, fight: Fight, creature: Creature) -> dict[str, float]:
        stats = super().stats(fight, creature)
        if stamina.shares_pool(creature) and not creature.dead:
            stats["stamina"], stats["max-stamina"] = squads.pool_of(fight, creature)
        stats["elevation"] = creature.elevation
        if creature.kind == "pc":
            stats["victories"] = creature.victories
        return stats | ({} if creature.recoveries is None else {"recoveries": creature.recoveries})

    def counters(self, fight: Fight) -> dict[str, int]:
        scene = fight.scene
        return {"Malice": scene.malice} | ({"Hero tokens": scene.tokens} if scene.tokens else {})
