"""The words that Draw Steel adds to the rule language."""

from operator import attrgetter

from saveends.engine.play.standard import STANDARD
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.common.falling import FALLING_TESTS
from saveends.games.draw_steel import sheet, stamina
from saveends.games.draw_steel.sheet import Creature, Fight, size_of
from saveends.rules.language import Forbid
from saveends.rules.vocabulary import Test


def _compare_sizes(fight: Fight, bearer: Creature, effect: Effect | None) -> int | None:
    """Below 0 if the bearer is the smaller, above if the source is. A thing has no size."""
    if (source := fight.creature(effect.source if effect else None)) is None:
        return None
    mine, theirs = size_of(fight, bearer), size_of(fight, source)
    return (mine > theirs) - (mine < theirs)


_REACTING = Situation(frozenset({"triggered"}))
_TESTS: dict[str, Test] = {
    "smaller": lambda fight, bearer, effect, at: _compare_sizes(fight, bearer, effect) == -1,
    "no-larger": lambda fight, bearer, effect, at: _compare_sizes(fight, bearer, effect) in (-1, 0),
    "can-react": lambda fight, bearer, effect, at: (
        not fight.rules(Forbid, bearer, "act", _REACTING)
    ),
    "halted": lambda fight, bearer, effect, at: (
        fight.game.sheets.stats(fight, bearer)["speed"] == 0
    ),
}


VOCABULARY = STANDARD.plus(
    values=("weakness",),
    events=("rolled-against",),
    facts=(
        *sheet.CHARACTERISTICS,
        *("ability", "test", "melee", "ranged", "area", "strike", "damaging", "opportunity"),
        *("flanking", "cover", "concealment", "high-ground", "no-line-of-effect", "villain"),
        *("half", "grab", "knockback", "escape", "catch-breath"),
    ),
    tests=FALLING_TESTS | _TESTS,
    standing=("smaller", "no-larger"),
    reactions={"fall": stamina.fall},
    counts=("edge", "bane"),
    stats={
        "stamina": attrgetter("health"),
        "half-stamina": lambda it: it.max_health and it.max_health // 2,
        "level": attrgetter("level"),
    },
    damage_types=sheet.DAMAGE_TYPES,
    other_damage_types=False,
)
