"""What Glass Empires makes of a sheet."""

from collections.abc import Mapping
from typing import Any

from saveends.engine.game.sheet_rules import SheetRules
from saveends.games.glass_empires import order, sheet
from saveends.games.glass_empires.sheet import Creature, Fight, Scene, usual


class Sheets(SheetRules[Creature, Scene]):
    """HP follows from Power, and fractions are kept."""

    headings = {
        **dict.fromkeys(("ap", "armor", "armour", "armourpoints"), "armor-points"),
        **dict.fromkeys(("weightst", "weightstone"), "weight"),
        **dict.fromkeys(("loadst", "loadstone"), "load"),
        **dict.fromkeys(("maximumload", "maxloadst", "maxloadstone"), "max-load"),
        **dict.fromkeys(("heightft", "heightfeet"), "height"),
        **dict.fromkeys(("speedft", "speedfeet"), "speed"),
        "hitdice": "hd",
    }
    stat_names = {
        "hd": "number of Hit Dice",
        "damage": "damage on a Pass",
        "max-load": "maximum load, in stone",
    }

    def changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
        sheet.complete(fight, creature, changed)
        if changed.get("kind") == "pc":
            order.join_the_pcs(fight, creature)

    def stats(self, fight: Fight, creature: Creature) -> dict[str, float]:
        stats = super().stats(fight, creature)
        stats["travel-speed"] = fight.value(creature, "travel-speed", usual(creature, "speed"))
        stats["height"] = fight.value(creature, "height", usual(creature, "height"))
        stats["stable"] = int("stable" in creature.conditions)
        stats["armor-points"] = creature.armor_points
        return stats | ({} if creature.hd is None else {"power": sheet.power(creature)})

    def rounded(self, number: float) -> float:
        return int(number) if number == int(number) else number
