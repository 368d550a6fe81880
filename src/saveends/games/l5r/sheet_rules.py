"""What Legend of the Five Rings makes of a sheet."""

from collections.abc import Mapping
from typing import Any

from saveends.basics.names import fold
from saveends.engine.game.sheet_rules import Preset, SheetRules, WayOut
from saveends.engine.state.records import Scene
from saveends.games.l5r import holds, inflicting, sheet
from saveends.games.l5r.sheet import Creature, Fight


class Sheets(SheetRules[Creature, Scene]):
    """Limits follow from the rings, and a hold offers its escape."""

    tried_as = {"inflict": [("act", {"kind": it, "check": "yes"}) for it in ("attack", "scheme")]}
    headings = {
        **{f"martialarts{it}": it for it in ("melee", "ranged", "unarmed")},
        **{f"{it}ring": it for it in sheet.RINGS},
        **dict.fromkeys(("armour", "resistance", "physicalresistance"), "armor"),
        "schoolrank": "rank",
        "range": "weapon-range",
        "dls": "deadliness",
    }
    stat_names = {ring: f"{ring.title()} ring" for ring in sheet.RINGS} | {
        "hands": "number of hands in use",
        "damage": "weapon damage",
        "deadliness": "weapon deadliness",
        "weapon-range": "weapon range",
        "rank": "school rank",
    }

    def changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
        if "weapon_range" in changed:
            sheet.read_range(changed["weapon_range"])
        creature.qualities = tuple(map(fold, creature.qualities))

    def stats(self, fight: Fight, creature: Creature) -> dict[str, float]:
        stats: dict[str, float] = {"fatigue": creature.fatigue, "strife": creature.strife}
        for name, stat in sheet.DERIVED.items():
            if (value := stat(creature)) is not None:
                stats[name] = value
        return stats | ({"temp": creature.temp} if creature.temp else {})

    def offers(self, fight: Fight, creature: Creature) -> list[str]:
        offers = super().offers(fight, creature)
        return ["escape", *offers] if holds.held(fight, creature) else offers

    def ways_out(self, fight: Fight, creature: Creature) -> list[WayOut]:
        return [holds.way_out(fight, creature, *it) for it in holds.held(fight, creature).items()]

    def presets(self, fight: Fight, verb: str, who: Creature, target: Creature) -> list[Preset]:
        return inflicting.presets(fight, who, target) if verb == "inflict" else []
