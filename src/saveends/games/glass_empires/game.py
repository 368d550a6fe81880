"""Glass Empires, as the engine sees it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from saveends.engine import commands
from saveends.engine.game import Game
from saveends.engine.play import effects
from saveends.engine.play.health import Harm
from saveends.engine.state.reasons import Situation, modified
from saveends.engine.state.records import Effect
from saveends.games.glass_empires import grapples, hazards, order, rolls, sheet, strikes, wounds
from saveends.games.glass_empires.reactions import REACTIONS
from saveends.games.glass_empires.sheet import Creature, Fight, Scene, usual
from saveends.games.glass_empires.strikes import SAVE_ACTION
from saveends.games.glass_empires.tactics import Tactics
from saveends.rules.index import Test
from saveends.rules.language import Forbid, Modify

_TESTS: dict[str, Test] = {
    "stable": lambda fight, bearer, effect, at: "stable" in bearer.conditions,
    "out-of-hp": lambda fight, bearer, effect, at: bearer.health is not None and bearer.health < 1,
    # The only facts about a duration are the conditions being gained, and a tag has none.
    "a-condition": lambda fight, bearer, effect, at: at.facts,
}


class GlassEmpires(Game[Creature, Scene]):
    """Saves with five results, two actions a turn, and the PCs before the NPCs."""

    name = "glass-empires"
    title = "Glass Empires"
    credit = (
        "Glass Empires is by Saki, published by Cyclopean. Save Ends runs its mechanics, describes"
        " them in its own words, and is not affiliated with or endorsed by either."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    creature = Creature
    scene = Scene
    tactics = Tactics
    grammar = strikes.StrikeGrammar
    commands = (
        *commands.COMMON,
        *(strikes.Attack, strikes.Hit, grapples.Grapple, grapples.Shove, grapples.Move),
        *(hazards.Apply, hazards.Check, hazards.Extinguish, hazards.Submerge, hazards.Jolt),
        hazards.Panic,
    )

    health = "HP"
    defaults = sheet.DEFAULTS
    calls = {"result": "crit, pass, seven, fail or fumble, for each Save in turn", **Game.calls}
    results = rolls.RESULTS
    actions = ("action", SAVE_ACTION, "full-turn", "free")
    slots = {
        "action": ("first", "second"),
        SAVE_ACTION: ("first", "second"),
        "full-turn": ("first",),
    }
    costs = {"hit": SAVE_ACTION, "move": "action", "stand": "action", "lie": "free"}
    round_seconds = 10

    values = (*Game.values, "travel-speed", "height", "fact", "other-harm")
    attempts = (*Game.attempts, "turn")
    events = (
        *Game.events,
        *("submerged", "rolled", "jolted", "broke-free", "mortality"),
        *("group-harmed", "half-hp", "trample", "spectacle", "spell"),
    )
    facts = (
        *Game.facts,
        *("strike", "melee", "ranged", "distant", "long-range", "half-cover", "full-cover"),
        *("agility", "grapple", "shove", "more-hd"),
        *(*rolls.RESULTS, *sheet.DEFENSES, *grapples.HEAVIER, *grapples.LIGHTER),
    )
    tests = {**Game.tests, **_TESTS, **grapples.TESTS}
    standing = (*Game.standing, "stable", "outweighs")
    reactions = {**Game.reactions, **REACTIONS, "drag": grapples.drag}
    measures = sheet.MEASURES

    # Sheets

    def sheet_changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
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

    def gauge(self, fight: Fight, creature: Creature) -> str:
        armor = f" +{creature.armor_points} AP" if creature.armor_points else ""
        return (super().gauge(fight, creature) + armor).strip()

    def rounded(self, number: float) -> float:
        return int(number) if number == int(number) else number

    # Turns

    def open_fight(self, fight: Fight, surprised: Sequence[Creature]) -> bool:
        fight.scene.harmed = ()
        super().open_fight(fight, surprised)
        if fight.scene.ordered or fight.where(lambda it: it.score is not None):
            return True
        fight.note(None, "The table picks which PC goes first.")
        return False

    def rank(self, fight: Fight, creature: Creature) -> tuple[float, ...]:
        score, added = super().rank(fight, creature)
        return score, creature.kind != "pc", added

    def turns_in_round(self, fight: Fight, creature: Creature) -> int:
        return 0 if creature.conditions and fight.rules(Forbid, creature, "turn") else 1

    def out_of_turn(self, fight: Fight, creature: Creature, first: Creature) -> str | None:
        return None if creature is first else order.too_soon(fight, creature)

    def close_fight(self, fight: Fight) -> None:
        fight.scene.harmed = ()
        order.pcs_first(fight)

    # Actions

    def cannot_afford(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> str | None:
        if kind in self.slots and "full-turn" in actor.spent and actor.name in fight.scene.acting:
            return f"{actor.name} has spent this turn on a full-turn action."
        return super().cannot_afford(fight, actor, kind, at)

    def saving_throw(self, fight: Fight, bearer: Creature, effect: Effect) -> bool:
        what = f"Save against {effects.Label(fight.book, bearer.name, effect)}"
        reasons = fight.rules(Modify, bearer, "save")
        save = rolls.prepare(fight, bearer, what, Situation(actor=bearer.name), why=reasons)
        save.bonus = int(modified(save.bonus, reasons))
        return fight.roll(save).result in rolls.SUCCESSES

    # Health

    def mitigate(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        wounds.note_defenses(creature, harm)
        super().mitigate(fight, creature, harm)

    def wound(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        wounds.wound(fight, creature, harm)

    def is_slain(self, creature: Creature) -> bool:
        return creature.health is not None and creature.health <= -sheet.power(creature)
