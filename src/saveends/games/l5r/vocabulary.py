"""The words that Legend of the Five Rings adds to the rule language."""

from operator import attrgetter

from saveends.engine.play.matching import SUFFER
from saveends.engine.play.standard import STANDARD
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.games.l5r import holds, methods, sheet, spends, strain, wounds
from saveends.games.l5r.sheet import ACTIONS, RINGS, Creature, Fight
from saveends.rules.vocabulary import Test


def _in_stance(ring: str) -> Test:
    return lambda fight, bearer, effect, at: (bearer.stance or sheet.USUAL_STANCE) == ring


def _took(kind: str) -> Test:
    return lambda fight, bearer, effect, at: kind in bearer.spent


def _time_is_up(fight: Fight, bearer: Creature, effect: Effect | None, _: Situation) -> bool:
    return effect is not None and any(
        until.kind == "end" and until.who == bearer.name and until.at <= bearer.begun
        for until in effect.until
    )


def _uses_its_ring(fight: Fight, bearer: Creature, effect: Effect | None, at: Situation) -> bool:
    return effect is None or effect.type is None or effect.type in at.facts


_TESTS: dict[str, Test] = {
    **{f"{ring}-stance": _in_stance(ring) for ring in RINGS},
    **{f"took-{kind}": _took(kind) for kind in ACTIONS},
    "spoke": lambda fight, bearer, effect, at: sheet.this_turn(bearer, "spoke"),
    "has-moved": lambda fight, bearer, effect, at: bearer.moved,
    "rank-4": lambda fight, bearer, effect, at: fight.need(bearer, "rank") >= 4,
    "held": lambda fight, bearer, effect, at: bearer.effects and holds.held(fight, bearer),
    "timed": lambda fight, bearer, effect, at: (
        effect and (effect.until or effect.text == holds.UNTIL_REMOVED)
    ),
    "time-is-up": _time_is_up,
    **dict.fromkeys(("wounded-ring", "its-ring"), _uses_its_ring),
}


VOCABULARY = STANDARD.plus(
    values=(
        *("actions", "armor", "severity"),
        *("strife-taken", "bonus-per-strife", "fatigue-per-strife"),
    ),
    attempts=("stance", "keep-strife", "defend", "suffer-opportunity", SUFFER),
    events=("checked", "undefended"),
    facts=(
        *(*RINGS, *sheet.SKILLS),
        *("check", "strike", "inflict", "guard", "resist", "initiative", "invocation", "spoken"),
        *("technique", "critical", "target-obscured", "cumbersome", "past-armor"),
    ),
    tests=_TESTS,
    standing=("timed",),
    reactions={
        "strife": strain.strife_reaction,
        "calm": strain.calm_reaction,
        "critical": wounds.critical_reaction,
        "resist": holds.resist_reaction,
        "slip-free": holds.slip_free,
    },
    stats={stat: attrgetter(stat) for stat in (*sheet.LIMITS, *RINGS, "rank")} | sheet.DERIVED,
    damage_types=("physical", "supernatural"),
    other_damage_types=False,
    tables={"methods": methods.Method, "resist": methods.ResistRow, "spends": spends.Spend},
    check_tables=lambda book: (*methods.mistakes(book), *spends.mistakes(book)),
)
