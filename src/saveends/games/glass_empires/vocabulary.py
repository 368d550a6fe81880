"""The words that Glass Empires adds to the rule language."""

from saveends.engine.play.standard import STANDARD
from saveends.games.glass_empires import grapples, rolls, sheet, wounds
from saveends.games.glass_empires.reactions import REACTIONS
from saveends.rules.vocabulary import Test

_TESTS: dict[str, Test] = {
    "stable": lambda fight, bearer, effect, at: "stable" in bearer.conditions,
    "out-of-hp": lambda fight, bearer, effect, at: bearer.health is not None and bearer.health < 1,
    "halfway": lambda fight, bearer, effect, at: (
        bearer.health is not None and 2 * bearer.health <= (bearer.max_health or 0)
    ),
    # The only facts about a duration are the conditions being gained, and a tag has none.
    "a-condition": lambda fight, bearer, effect, at: at.facts,
}


VOCABULARY = STANDARD.plus(
    values=("travel-speed", "height", "fact", "other-harm"),
    attempts=("turn",),
    events=(
        *("submerged", "rolled", "jolted", "broke-free", "mortality"),
        *("group-harmed", "half-hp", "trample", "spectacle", "spell"),
    ),
    facts=(
        *("strike", "melee", "ranged", "distant", "long-range", "half-cover", "full-cover"),
        *("agility", "grapple", "shove", "more-hd"),
        *(*rolls.RESULTS, *sheet.DEFENSES, *grapples.HEAVIER, *grapples.LIGHTER),
    ),
    tests=_TESTS | grapples.TESTS,
    standing=("stable", "outweighs"),
    reactions=REACTIONS | {"drag": grapples.drag},
    results=dict.fromkeys(("own-roll", "incoming-roll", "save"), rolls.RESULTS),
    stats=sheet.STATS,
    damage_types=(
        *filter(None, wounds.PHYSICAL),
        "acid",
        "cold",
        "fire",
        "lightning",
        "mortal",
        "poison",
    ),
)
