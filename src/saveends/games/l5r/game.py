"""Legend of the Five Rings, as the engine sees it."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from pathlib import Path
from typing import Any

from saveends.engine import commands, effects
from saveends.engine.game import Game, Way
from saveends.engine.health import Harm
from saveends.engine.names import fold
from saveends.engine.reasons import Situation
from saveends.engine.rulebook import Rulebook, Test
from saveends.engine.state import Effect, Scene
from saveends.engine.triggers import mark
from saveends.games.l5r import (
    dice,
    holds,
    inflicting,
    methods,
    sheet,
    skirmish,
    strain,
    strikes,
    wounds,
)
from saveends.games.l5r.phrases import SkirmishGrammar
from saveends.games.l5r.sheet import ACTIONS, RINGS, Character, Skirmish
from saveends.games.l5r.tactics import Tactics


def _in_stance(ring: str) -> Test:
    return lambda fight, bearer, effect, at: (bearer.stance or sheet.USUAL_STANCE) == ring


def _took(kind: str) -> Test:
    return lambda fight, bearer, effect, at: kind in bearer.spent


def _time_is_up(fight: Skirmish, bearer: Character, effect: Effect | None, _: Situation) -> bool:
    return effect is not None and any(
        until.kind == "end" and until.who == bearer.name and until.at <= bearer.begun
        for until in effect.until
    )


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
    "wounded-ring": lambda fight, bearer, effect, at: (
        effect is None or effect.type is None or effect.type in at.facts
    ),
}


class FiveRings(Game[Character, Scene]):
    """Roll and keep, a stance and one action a turn, and conditions that lapse by abstaining."""

    name = "l5r"
    title = "Legend of the Five Rings"
    credit = (
        "Legend of the Five Rings is by Fantasy Flight Games. Inflicting Actions is a fan house"
        " rule whose author is not known to us. Save Ends is not affiliated with either, and"
        " describes their mechanics in its own words."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    creature = Character
    scene = Scene
    tactics = Tactics
    grammar = SkirmishGrammar
    commands = (
        *commands.COMMON,
        *(skirmish.Stance, skirmish.Act, skirmish.Check, skirmish.Move, skirmish.Maneuver),
        *(skirmish.Guard, skirmish.CalmingBreath, strikes.Attack, strikes.Hit),
        *(inflicting.Inflict, inflicting.Methods, holds.Apply, holds.Escape, holds.Release),
        *(wounds.Damage, wounds.Strife, wounds.Critical),
    )

    health = "fatigue"
    defaults = sheet.DEFAULTS
    calls = {
        "successes": "the successes kept, for each roll in turn",
        "strife": "the strife symbols kept",
        "opportunity": "the opportunity kept",
        **Game.calls,
        "total": "the same as successes",
    }
    actions = ACTIONS
    slots = {kind: (kind,) for kind in ACTIONS}
    costs = {"hit": "attack", "move": "movement", "stand": "", "lie": ""}

    values = (
        *Game.values,
        *("actions", "severity", "strife-taken", "bonus-per-strife", "fatigue-per-strife"),
    )
    attempts = (*Game.attempts, "stance", "keep-strife", "defend", "suffer-opportunity")
    events = (*Game.events, "undefended")
    facts = (
        *(*Game.facts, *RINGS, *sheet.SKILLS),
        *("check", "strike", "inflict", "guard", "resist", "initiative", "invocation", "spoken"),
        *("target-obscured", "cumbersome", "past-armor"),
    )
    tests = {**Game.tests, **_TESTS}
    standing = (*Game.standing, "timed")
    reactions = {
        **Game.reactions,
        "strife": strain.strife_reaction,
        "critical": wounds.critical_reaction,
        "resist": holds.resist_reaction,
        "slip-free": holds.slip_free,
        "die": wounds.die,
    }
    measures = {
        **{stat: attrgetter(stat) for stat in (*sheet.LIMITS, *RINGS, "rank")},
        **sheet.DERIVED,
    }
    tables = {"methods": methods.Method, "resist": methods.ResistRow}

    def check_tables(self, book: Rulebook) -> Iterable[tuple[str, str]]:
        return methods.mistakes(book)

    # Sheets

    def sheet_changed(
        self, fight: Skirmish, creature: Character, changed: Mapping[str, Any]
    ) -> None:
        if "weapon_range" in changed:
            sheet.read_range(changed["weapon_range"])
        creature.qualities = tuple(map(fold, creature.qualities))

    def stats(self, fight: Skirmish, creature: Character) -> dict[str, float]:
        stats: dict[str, float] = {"fatigue": creature.fatigue, "strife": creature.strife}
        for name, stat in sheet.DERIVED.items():
            if (value := stat(creature)) is not None:
                stats[name] = value
        return stats | ({"temp": creature.temp} if creature.temp else {})

    def gauge(self, fight: Skirmish, creature: Character) -> str:
        composure = sheet.composure(creature)
        strife = f"strife {strain.out_of(creature.strife, composure)}"
        parts = [
            strain.out_of(creature.fatigue, sheet.endurance(creature)),
            strife if creature.strife or composure is not None else "",
            (creature.stance or "").capitalize(),
        ]
        return " · ".join(filter(None, parts))

    def offers(self, fight: Skirmish, creature: Character) -> list[str]:
        return ["escape"] * bool(holds.held(fight, creature)) + super().offers(fight, creature)

    def ways(self, fight: Skirmish, verb: str, who: Character, target: Character) -> list[Way]:
        return inflicting.ways(fight, who, target) if verb == "inflict" else []

    def read_face(self, word: str, sides: int) -> int:
        if word.isdecimal() or sides not in dice.FACES:
            return super().read_face(word, sides)
        return dice.read_letters(word, sides)

    # Turns

    def initiative(self, fight: Skirmish, creature: Character, surprised: bool) -> float:
        return skirmish.initiative(fight, creature, surprised)

    def ends_with_fight(self, effect: Effect) -> bool:
        if "dying" in effect.conditions:
            return False
        lapses = effect.conditions and not effect.until and effect.text != holds.UNTIL_REMOVED
        return bool(lapses) or super().ends_with_fight(effect)

    def close_fight(self, fight: Skirmish) -> None:
        for creature in fight.living():
            strain.end_scene(fight, creature)

    # Actions

    def cannot_afford(
        self, fight: Skirmish, actor: Character, kind: str, at: Situation
    ) -> str | None:
        why = super().cannot_afford(fight, actor, kind, at)
        return why or (skirmish.over_budget(fight, actor, kind, at) if actor.spent else None)

    def pay(self, fight: Skirmish, actor: Character, kind: str, at: Situation) -> None:
        super().pay(fight, actor, kind, at)
        if skirmish.needs_check(kind, at):
            mark(actor, "checked", actor.begun)

    # Fatigue

    def mitigate(self, fight: Skirmish, creature: Character, harm: Harm) -> None:
        super().mitigate(fight, creature, harm)
        wounds.subtract_armor(fight, creature, harm)

    def wound(self, fight: Skirmish, creature: Character, harm: Harm) -> None:
        wounds.suffer(fight, creature, harm)

    def heal(self, fight: Skirmish, creature: Character, amount: int) -> None:
        strain.ease(fight, creature, "fatigue", amount)

    def down(self, fight: Skirmish, creature: Character) -> None:
        limit = sheet.endurance(creature)
        if limit is None:
            effects.apply(fight, creature, ("incapacitated",))
        else:
            strain.take_fatigue(fight, creature, Harm(max(0, limit + 1 - creature.fatigue)))
