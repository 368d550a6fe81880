"""The Steel Compendium's format."""

from collections.abc import Mapping, Sequence
from typing import Any

from saveends.engine.game.stat_blocks import StatBlockFormat
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block
from saveends.games.draw_steel.automation import report
from saveends.games.draw_steel.forge_steel.files import ForgeSteel
from saveends.games.draw_steel.old_traits import standing
from saveends.games.draw_steel.statblocks import Reading

_DESCRIBING = {"type", "features", "abilities", "traits", "speed", "stats", "characteristics"}


class Compendium(StatBlockFormat):
    """Stat blocks as JSON, as YAML or in a note's fence."""

    fences = ("ds-statblock", "ds-sb", "ds-featureblock", "ds-fb")
    needs = "stamina or features"
    builder = ForgeSteel()

    def is_block(self, keys: set[str]) -> bool:
        return "stamina" in keys or ("name" in keys and not keys.isdisjoint(_DESCRIBING))

    def read(self, raw: Mapping[str, Any]) -> Block:
        return Reading(raw).block()

    def from_format_1(self, block: dict[str, Any]) -> dict[str, Any]:
        return standing(block)

    def automation(self, fight: AnyFight, blocks: Sequence[Block]) -> str:
        return report(fight, blocks)
