"""Gamma World, as the engine sees it."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any, get_args

from saveends.basics.forms import form_of
from saveends.engine import commands
from saveends.engine.game import Game
from saveends.engine.play import actions, effects, standard
from saveends.engine.play.health import Harm, require_types
from saveends.engine.play.triggers import fire
from saveends.engine.state.reasons import Situation
from saveends.engine.state.records import Effect
from saveends.games.gamma_world import falling, hit_points, rolls, sheet
from saveends.games.gamma_world.attacks import Attack, Hit
from saveends.games.gamma_world.powers import PowerGrammar
from saveends.games.gamma_world.sequels import Apply
from saveends.games.gamma_world.sheet import Creature, Fight, Scene, bloodied_value
from saveends.games.gamma_world.tactics import Tactics
from saveends.rules.index import Test


def _by_dominator(fight: Fight, bearer: Creature, _: Effect | None, at: Situation) -> bool:
    """Any of several dominators may pick. For one that is no creature, anyone else may."""
    return "picked" in at.facts and any(
        effect.source == at.actor or not fight.creature(effect.source)
        for effect in effects.having(bearer, "dominated") or [Effect(0)]
    )


_NOBODY: dict[str, Any] = {"who": "", "targets": ()}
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


class GammaWorld(Game[Creature, Scene]):
    """A d20 against a defense, initiative, and effects timed on whoever imposed them."""

    name = "gamma-world"
    title = "Gamma World"
    credit = (
        "Gamma World is a game by Wizards of the Coast. Save Ends runs its mechanics, described in"
        " words of its own, and is not affiliated with or endorsed by Wizards of the Coast."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    creature = Creature
    scene = Scene
    tactics = Tactics
    grammar = PowerGrammar
    commands = (
        *commands.COMMON,
        *(Apply, Attack, Hit, rolls.Check, falling.Stand, falling.Fall),
        *(hit_points.Damage, hit_points.SecondWind, hit_points.Rest),
    )

    health = "hp"
    defaults = sheet.DEFAULTS
    actions = get_args(sheet.ActionKind)
    slots = {
        "standard": ("standard",),
        "move": ("move", "standard"),
        "minor": ("minor", "move", "standard"),
    }
    costs = {"hit": "standard", "move": "move", "stand": "move", "lie": "minor"}
    round_seconds = 6
    save_dice = rolls.D20

    values = (*Game.values, *sheet.DEFENSES, "damage-dealt")
    attempts = (*Game.attempts, "flank", "advantage", "miss-damage")
    events = (*Game.events, "fell")
    facts = (
        *Game.facts,
        *("attack", "melee", "ranged", "close", "area", "at-will", "encounter", "miss", "half"),
        *("flanking", "advantage", "adjacent", "distant", "cover", "superior-cover"),
        *("concealment", "total-concealment", "initiative", "death-save", "second-wind"),
        *("check", "hearing", "sight", *sheet.SKILLS),
    )
    tests = {**Game.tests, **standard.FALLING_TESTS, **_TESTS}
    standing = (*Game.standing, "elite", "solo")
    reactions = {
        **Game.reactions,
        "death-save": hit_points.death_save,
        "fall": falling.fall,
        "land": falling.land,
    }
    counters = ("advantage", "concealment")
    measures = {
        "hp": attrgetter("health"),
        "bloodied": bloodied_value,
        "level": lambda it: it.level,
    }

    def describe_ability(self, user: Creature, options: Mapping[str, str]) -> str:
        attack = Attack(**form_of(Attack).read(options) | _NOBODY)
        roll = f"{attack.bonus or 0:+} vs {sheet.DEFENSE_NAMES[attack.vs]}"
        head = f"{actions.action_name(attack.action)}, {attack.usage}, {attack.reach}, {roll}"
        texts = [
            f"{key}: {text}" for key, text in (("Hit", attack.hit), ("Miss", attack.miss)) if text
        ]
        return ". ".join([head, *texts])

    # Sheets

    def sheet_changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
        require_types(sheet.DAMAGE_TYPES, creature.resist, creature.vulnerable)
        if creature.kind == "minion":
            if changed.get("health", 1) > 1 or changed.get("max_health", 1) > 1:
                fight.note(creature, f"{creature.name} is a minion, so has 1 hit point.")
            creature.max_health = 1
            creature.health = 1 if creature.health is None else min(1, creature.health)

    def stats(self, fight: Fight, creature: Creature) -> dict[str, float]:
        stats = super().stats(fight, creature)
        for defense in sheet.DEFENSES:
            if (base := getattr(creature, defense)) is not None:
                stats[defense] = fight.value(creature, defense, base)
        stats["elevation"] = creature.elevation
        return stats | ({"failures": creature.failures} if creature.failures else {})

    def gauge(self, fight: Fight, creature: Creature) -> str:
        failed = f" ({creature.failures} failed)" if creature.failures else ""
        return (super().gauge(fight, creature) + failed).strip()

    # Turns

    def open_fight(self, fight: Fight, surprised: Sequence[Creature]) -> bool:
        unready = fight.where(lambda it: "surprised" in it.conditions)
        for creature in unready:
            if creature not in surprised:
                fire(fight, creature, "ambushed")
            # Surprise put on before the start would otherwise wait for a save.
            for effect in effects.having(creature, "surprised"):
                if not effect.in_fight:
                    effects.end(fight, creature, effect, "the fight begins", only="surprised")
        fight.scene.surprise = bool(unready)
        return super().open_fight(fight, surprised)

    def initiative(self, fight: Fight, creature: Creature, surprised: bool) -> float | None:
        return rolls.roll_initiative(fight, creature)

    def rank(self, fight: Fight, creature: Creature) -> tuple[float, ...]:
        score, added = super().rank(fight, creature)
        return score, 0 if creature.score is None else -(creature.initiative or 0), added

    def begin_round(self, fight: Fight) -> None:
        if fight.scene.round > 1:
            fight.scene.surprise = False
        elif fight.scene.surprise:
            fight.note(
                None, "This is the surprise round: one action each, for those not surprised."
            )

    def close_fight(self, fight: Fight) -> None:
        fight.scene.surprise = False

    # Actions

    def cannot_afford(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> str | None:
        if kind == "immediate" and kind in actor.spent:
            return f"{actor.name} has taken an immediate action since its last turn began."
        if kind == "opportunity" and actor.marks.get(_opportunity(fight)) == fight.scene.round:
            return f"{actor.name} has taken an opportunity action on this turn."
        return actions.over_budget(fight, actor, kind, at)

    def pay(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> None:
        actor.spent += (kind,)
        if kind == "opportunity":
            actor.marks[_opportunity(fight)] = fight.scene.round

    def save_target(self, creature: Creature) -> int:
        return hit_points.SAVES_ON

    # Health

    def mitigate(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        hit_points.mitigate(fight, creature, harm)

    def heal(self, fight: Fight, creature: Creature, amount: int) -> None:
        if amount and creature.health is not None:
            creature.health = max(0, creature.health)
        super().heal(fight, creature, amount)

    def is_slain(self, creature: Creature) -> bool:
        if creature.health is None or creature.health > 0:
            return False
        return creature.kind != "pc" or creature.health <= -(bloodied_value(creature) or 0)


def _opportunity(fight: Fight) -> str:
    """The mark for an opportunity action on the latest turn."""
    return f"opportunity/{fight.scene.last}"
