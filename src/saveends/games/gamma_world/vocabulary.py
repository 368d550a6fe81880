"""The words that Gamma World adds to the rule language."""

from operator import attrgetter

from saveends.engine.play import effects
from saveends.engine.play.standard import STANDARD
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.common.falling import FALLING_TESTS
from saveends.games.gamma_world import (
    aftermath,
    falling,
    grants,
    hit_points,
    lasting,
    renewal,
    sheet,
)
from saveends.games.gamma_world.sheet import Creature, Fight, bloodied_value
from saveends.rules.vocabulary import Test


def _by_dominator(fight: Fight, bearer: Creature, _: Effect | None, at: Situation) -> bool:
    """Any of several dominators may pick. For one that is no creature, anyone else may."""
    return "picked" in at.facts and any(
        effect.source == at.actor or not fight.creature(effect.source)
        for effect in effects.having(bearer, "dominated") or [Effect(0)]
    )


_TESTS: dict[str, Test] = {
    "elite": lambda fight, bearer, effect, at: bearer.rank == "elite",
    "solo": lambda fight, bearer, effect, at: bearer.rank == "solo",
    "climbing": lambda fight, bearer, effect, at: bearer.aloft == "climb",
    "surprise-round": lambda fight, bearer, effect, at: fight.scene.surprise,
    "off-turn": lambda fight, bearer, effect, at: (
        fight.scene.round and bearer.name not in fight.scene.acting
    ),
    "by-dominator": _by_dominator,
}


VOCABULARY = STANDARD.plus(
    values=(*sheet.DEFENSES, "damage-dealt", "resist", "vulnerable", "regeneration"),
    attempts=("flank", "be-flanked", "advantage", "miss-damage"),
    facts=(
        *("attack", "melee", "ranged", "close", "area", "at-will", "encounter", "miss", "half"),
        *("flanking", "advantage", "adjacent", "distant", "cover", "superior-cover"),
        *("concealment", "total-concealment", "initiative", "death-save", "second-wind"),
        *("recharge", "had-advantage", "crit"),
        *("check", "hearing", "sight", *sheet.SKILLS),
    ),
    tests=FALLING_TESTS | _TESTS,
    standing=("elite", "solo"),
    reactions={
        "death-save": hit_points.death_save,
        "fall": falling.FALLS.reaction,
        "land": falling.land,
        "recharge": renewal.RECHARGE.reaction,
        "ready": renewal.ready,
        "use": grants.use,
        "take-power": grants.take_power,
        "extra-save": grants.extra_save,
        "sequel": aftermath.follow,
        "apply": lasting.apply,
        "drop": lasting.drop,
    },
    counts=("advantage", "concealment", "critical"),
    results=dict.fromkeys(("own-roll", "incoming-roll"), ("crit", "hit", "miss")),
    stats={"hp": attrgetter("health"), "bloodied": bloodied_value, "level": attrgetter("level")},
    damage_types=sheet.DAMAGE_TYPES,
    other_damage_types=False,
)
