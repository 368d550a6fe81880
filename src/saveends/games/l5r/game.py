"""Legend of the Five Rings, as the engine sees it."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from pathlib import Path
from typing import Any

from saveends.basics.names import fold
from saveends.engine import commands
from saveends.engine.game import Game
from saveends.engine.game.definition import Preset
from saveends.engine.play import effects
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import mark
from saveends.engine.state import Scene
from saveends.engine.state.reasons import Situation
from saveends.engine.state.records import Effect
from saveends.games.l5r import (
    dice,
    holds,
    inflicting,
    methods,
    sheet,
    strain,
    strikes,
    turn,
    wounds,
)
from saveends.games.l5r.phrases import StrainGrammar
from saveends.games.l5r.sheet import ACTIONS, RINGS, Creature, Fight
from saveends.games.l5r.tactics import Tactics
from saveends.rules.index import Rulebook, Test


def _in_stance(ring: str) -> Test:
    return lambda fight, bearer, effect, at: (bearer.stance or sheet.USUAL_STANCE) == ring


def _took(kind: str) -> Test:
    return lambda fight, bearer, effect, at: kind in bearer.spent


def _time_is_up(fight: Fight, bearer: Creature, effect: Effect | None, _: Situation) -> bool:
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


class FiveRings(Game[Creature, Scene]):
    """Roll and keep, a stance and one action a turn, and conditions that lapse by abstaining."""

    name = "l5r"
    title = "Legend of the Five Rings"
    credit = (
        "Legend of the Five Rings is by Fantasy Flight Games. Inflicting Actions is a fan house"
        " rule whose author is not known to us. Save Ends is not affiliated with either, and"
        " describes their mechanics in its own words."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    creature = Creature
    scene = Scene
    tactics = Tactics
    grammar = StrainGrammar
    commands = (
        *commands.COMMON,
        *(turn.Stance, turn.Act, turn.Check, turn.Move, turn.Maneuver),
        *(turn.Guard, turn.CalmingBreath, strikes.Attack, strikes.Hit),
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

    def sheet_changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
        if "weapon_range" in changed:
            sheet.read_range(changed["weapon_range"])
        creature.qualities = tuple(map(fold, creature.qualities))

    def stats(self, fight: Fight, creature: Creature) -> dict[str, float]:
        stats: dict[str, float] = {"fatigue": creature.fatigue, "strife": creature.strife}
        for name, stat in sheet.DERIVED.items():
            if (value := stat(creature)) is not None:
                stats[name] = value
        return stats | ({"temp": creature.temp} if creature.temp else {})

    def gauge(self, fight: Fight, creature: Creature) -> str:
        composure = sheet.composure(creature)
        strife = f"strife {strain.out_of(creature.strife, composure)}"
        parts = [
            strain.out_of(creature.fatigue, sheet.endurance(creature)),
            strife if creature.strife or composure is not None else "",
            (creature.stance or "").capitalize(),
        ]
        return " · ".join(filter(None, parts))

    def offers(self, fight: Fight, creature: Creature) -> list[str]:
        return ["escape"] * bool(holds.held(fight, creature)) + super().offers(fight, creature)

    def ways(self, fight: Fight, verb: str, who: Creature, target: Creature) -> list[Preset]:
        return inflicting.ways(fight, who, target) if verb == "inflict" else []

    def read_face(self, word: str, sides: int) -> int:
        if word.isdecimal() or sides not in dice.FACES:
            return super().read_face(word, sides)
        return dice.read_letters(word, sides)

    # Turns

    def initiative(self, fight: Fight, creature: Creature, surprised: bool) -> float:
        return turn.initiative(fight, creature, surprised)

    def ends_with_fight(self, effect: Effect) -> bool:
        if "dying" in effect.conditions:
            return False
        lapses = effect.conditions and not effect.until and effect.text != holds.UNTIL_REMOVED
        return bool(lapses) or super().ends_with_fight(effect)

    def close_fight(self, fight: Fight) -> None:
        for creature in fight.living():
            strain.end_scene(fight, creature)

    # Actions

    def cannot_afford(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> str | None:
        why = super().cannot_afford(fight, actor, kind, at)
        return why or (turn.over_budget(fight, actor, kind, at) if actor.spent else None)

    def pay(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> None:
        super().pay(fight, actor, kind, at)
        if turn.needs_check(kind, at):
            mark(actor, "checked", actor.begun)

    # Fatigue

    def mitigate(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        super().mitigate(fight, creature, harm)
        wounds.subtract_armor(fight, creature, harm)

    def wound(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        wounds.suffer(fight, creature, harm)

    def heal(self, fight: Fight, creature: Creature, amount: int) -> None:
        strain.ease(fight, creature, "fatigue", amount)

    def down(self, fight: Fight, creature: Creature) -> None:
        limit = sheet.endurance(creature)
        if limit is None:
            effects.apply(fight, creature, ("incapacitated",))
        else:
            strain.take_fatigue(fight, creature, Harm(max(0, limit + 1 - creature.fatigue)))
