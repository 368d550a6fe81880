"""Draw Steel, as the engine sees it."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

from saveends.basics.forms import about
from saveends.basics.names import fold
from saveends.engine import commands
from saveends.engine.commands.conditions import save_now
from saveends.engine.game import Game
from saveends.engine.grammar import grammar_for
from saveends.engine.play import actions, effects, saving_throws, standard, turns
from saveends.engine.play.health import Harm, require_types
from saveends.engine.play.triggers import fire, mark, show_traits
from saveends.engine.state.reasons import Situation
from saveends.engine.state.records import Block, Effect
from saveends.games.draw_steel import maneuvers, order, resources, sheet, squads, stamina
from saveends.games.draw_steel.attacks import Attack, FreeStrike
from saveends.games.draw_steel.sheet import Creature, Fight, Scene, size_of
from saveends.games.draw_steel.tactics import Tactics
from saveends.games.draw_steel.tiers import TierGrammar
from saveends.rules.index import Rulebook, Test
from saveends.rules.language import Forbid


class Apply(commands.Apply, frozen=True, kw_only=True):
    """Put conditions on creatures. Several conditions make one effect."""

    cant_stand: Annotated[bool, about("with prone: the duration is how long it cannot stand")] = (
        False
    )

    def impose(self, fight: Fight, bearer: Any, names: list[str], source: str | None) -> None:
        if self.cant_stand and "prone" in names:
            effects.apply(fight, bearer, ("prone",), source)
            names = [name for name in names if name != "prone"]
        super().impose(fight, bearer, names + ["cant-stand"] * self.cant_stand, source)


class Save(commands.Save, frozen=True, kw_only=True):
    """Make the saves that were left waiting, or else one granted save, now."""

    def run(self, fight: Fight) -> None:
        for bearer in fight.find_all(self.who):
            # "Prone and can't stand" is saved against by either name.
            banned = fold(self.condition or "") == "prone" and "cant-stand" in bearer.conditions
            save_now(fight, bearer, "cant-stand" if banned else self.condition)


class Damage(commands.Damage, frozen=True, kw_only=True):
    """Deal damage."""

    half: Annotated[bool, about("halve it, before weakness and immunity")] = False
    area: Annotated[bool, about("it is from an area, so kills only the minions named")] = False

    def facts(self) -> frozenset[str]:
        return frozenset(["half"] * self.half + ["area"] * self.area)


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Spend the open turn's main action on a result that the table worked out."""

    area: Annotated[bool, about("it is an area ability, and no strike")] = False
    crit: Annotated[bool, about("the roll was a natural 19 or 20")] = False

    def facts(self) -> frozenset[str]:
        return frozenset({"ability", "area" if self.area else "strike"})

    def land(self, fight: Fight, blows: list[Any], parts: Any) -> None:
        for blow in blows:
            show_traits(fight, blow.target, "targeted")
            fire(fight, blow.target, "rolled-against", blow.at)
        super().land(fight, blows, parts)
        if self.crit:
            resources.grant_main_action(fight, [blows[0].actor], "A critical hit")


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
    "halted": lambda fight, bearer, effect, at: fight.game.stats(fight, bearer)["speed"] == 0,
}


class DrawSteel(Game[Creature, Scene]):
    """Power rolls, alternating sides, and saves at the end of one's own turn."""

    name = "draw-steel"
    title = "Draw Steel"
    credit = (
        "Save Ends is an independent product published under the DRAW STEEL Creator License and is"
        " not affiliated with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC."
    )
    rules = Path(__file__).with_name("conditions.toml").read_text(encoding="utf-8")
    creature = Creature
    scene = Scene
    tactics = Tactics
    grammar = TierGrammar
    commands = (
        *commands.COMMON,
        *(Apply, Save, Damage, Hit, Attack, FreeStrike, maneuvers.Check, maneuvers.Grab),
        *(maneuvers.Knockback, maneuvers.Escape, maneuvers.Release, maneuvers.Stand),
        *(
            maneuvers.Aid,
            maneuvers.Defend,
            resources.CatchBreath,
            resources.Recovery,
            resources.Tend,
        ),
        *(resources.Respite, resources.Malice, resources.Tokens),
    )

    fences = ("ds-statblock", "ds-sb")
    health = "Stamina"
    defaults = sheet.DEFAULTS
    calls = {"tier": "1, 2 or 3, for all targets or for each", **Game.calls}
    actions = ("main", "maneuver", "move", "triggered", "free-triggered", "free-maneuver")
    slots = {"main": ("main",), "maneuver": ("maneuver", "main"), "move": ("move", "main")}
    costs = {"hit": "main", "move": "move", "stand": "maneuver", "lie": "free-maneuver"}
    carried = ("tokens",)
    save_dice = (10,)

    values = (*Game.values, "weakness")
    events = (*Game.events, "rolled-against")
    facts = (
        *Game.facts,
        *sheet.CHARACTERISTICS,
        *(
            "ability",
            "test",
            "melee",
            "ranged",
            "area",
            "strike",
            "damaging",
            "opportunity",
            "half",
        ),
        *("flanking", "cover", "concealment", "high-ground", "no-line-of-effect", "villain"),
        *("grab", "knockback", "escape", "catch-breath"),
    )
    tests = {**Game.tests, **standard.FALLING_TESTS, **_TESTS}
    standing = (*Game.standing, "smaller", "no-larger")
    reactions = {**Game.reactions, "fall": stamina.fall}
    counters = ("edge", "bane")
    measures = {
        "stamina": attrgetter("health"),
        "half-stamina": lambda it: it.max_health and it.max_health // 2,
        "level": lambda it: it.level,
    }

    def read_block(self, raw: Mapping[str, Any]) -> Block:
        from saveends.games.draw_steel.statblocks import Reading

        return Reading(raw).block()

    def automation(self, book: Rulebook, blocks: Sequence[Block]) -> str:
        from saveends.games.draw_steel.statblocks import automation

        return automation(grammar_for(self, book), blocks)

    def describe_ability(self, user: Creature, options: Mapping[str, str]) -> str:
        action = options.get("action", "main")
        tiers = " / ".join(options[key] for key in ("t1", "t2", "t3") if key in options)
        parts = [
            "" if action == "none" else actions.action_name(action),
            f"{options['cost']} {resources.currency(user)}" if "cost" in options else "",
            options.get("aim", ""),
        ]
        text = tiers or options.get("effect", "").replace("\n", " ")
        return ". ".join(filter(None, [", ".join(filter(None, parts)), text]))

    # Sheets

    def sheet_changed(self, fight: Fight, creature: Creature, changed: Mapping[str, Any]) -> None:
        if creature.size:
            sheet.read_size(creature.size)
            creature.size = creature.size.strip().upper()
        require_types(sheet.DAMAGE_TYPES, creature.immunity, creature.weakness)
        if creature.recoveries is not None and "max_recoveries" in changed:
            creature.recoveries = min(creature.recoveries, changed["max_recoveries"])
        elif creature.recoveries is not None:
            creature.max_recoveries = max(creature.max_recoveries or 0, creature.recoveries)

    def organize(
        self, fight: Fight, creatures: Sequence[Creature], changed: Mapping[str, Any]
    ) -> None:
        squads.organize(fight, creatures, changed)

    def stats(self, fight: Fight, creature: Creature) -> dict[str, float]:
        stats = super().stats(fight, creature)
        if stamina.shares_pool(creature) and not creature.dead:
            stats["stamina"], stats["max-stamina"] = squads.pool_of(fight, creature)
        stats["elevation"] = creature.elevation
        return stats | ({} if creature.recoveries is None else {"recoveries": creature.recoveries})

    def status(self, fight: Fight) -> dict[str, int]:
        scene = fight.scene
        return {"Malice": scene.malice} | ({"Hero tokens": scene.tokens} if scene.tokens else {})

    # Turns

    def open_fight(self, fight: Fight, surprised: Sequence[Creature]) -> bool:
        order.choose_opener(fight, surprised)
        return fight.scene.ordered

    def begin_round(self, fight: Fight) -> None:
        resources.gain_malice(fight)

    def turns_in_round(self, fight: Fight, creature: Creature) -> int:
        return creature.turns

    def next_up(self, fight: Fight, first: Creature) -> Creature:
        return order.next_up(fight)

    def out_of_turn(self, fight: Fight, creature: Creature, first: Creature) -> str | None:
        allowed, (may_go, why) = order.claimant(fight)
        return None if may_go(creature) else f"{why} {allowed.name} could go."

    def crew(self, fight: Fight, creature: Creature) -> Sequence[Creature]:
        return order.crew(fight, creature)

    def end_turn(self, fight: Fight, creature: Creature) -> None:
        fight.scene.extra.clear()
        turns.lapse_at_turn_end(fight, creature)
        fire(fight, creature, "turn-end")
        saving_throws.roll_saves(fight, creature)
        resources.offer_end_effect(fight, creature)

    def ends_with_fight(self, effect: Effect) -> bool:
        return True

    def close_fight(self, fight: Fight) -> None:
        scene = fight.scene
        scene.malice, scene.villain_round, scene.extra = 0, 0, {}
        for creature in fight.where(lambda it: it.temp):
            creature.temp = 0
            fight.note(creature, f"{creature.name}'s temporary Stamina goes with the fight.")

    # Actions

    def cannot_afford(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> str | None:
        if kind == "triggered" and actor.marks.get(kind) == fight.scene.round:
            return f"{actor.name} has taken a triggered action this round."
        if kind == "free-maneuver" and actor.name not in fight.scene.acting:
            return f"It is not {actor.name}'s turn."
        if kind in self.slots and actor.name in fight.scene.extra:
            return None
        return super().cannot_afford(fight, actor, kind, at)

    def pay(self, fight: Fight, actor: Creature, kind: str, at: Situation) -> None:
        extra = fight.scene.extra
        if kind == "triggered":
            mark(actor, kind, fight.scene.round)
        if actor.name in extra and (kind == "main" or actions.over_budget(fight, actor, kind, at)):
            if left := extra.pop(actor.name) - 1:
                extra[actor.name] = left
        else:
            super().pay(fight, actor, kind, at)

    def resist_force(self, fight: Fight, target: Creature, distance: float) -> tuple[float, str]:
        stability = fight.need(target, "stability")
        return max(0, distance - stability), f"stability {stability}" if stability else ""

    def save_target(self, creature: Creature) -> int:
        return creature.save_on

    def saving_throw(self, fight: Fight, bearer: Creature, effect: Effect) -> bool:
        for other in fight.where(lambda it: it.like and not it.dead) if fight.blocks.saved else ():
            show_traits(fight, other, "save")
        saved = super().saving_throw(fight, bearer, effect)
        return saved or resources.offer_hero_token(fight, bearer)

    # Health

    def mitigate(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        stamina.mitigate(fight, creature, harm)

    def hurt_together(self, fight: Fight, harms: Sequence[tuple[Creature, Harm]]) -> None:
        stamina.hurt_together(fight, harms)

    def wound(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        if stamina.shares_pool(creature):
            stamina.wound_squad(fight, creature, harm)
        else:
            super().wound(fight, creature, harm)

    def is_slain(self, creature: Creature) -> bool:
        if creature.kind != "pc" or creature.health is None:
            return super().is_slain(creature)
        return creature.health <= -((creature.max_health or 0) // 2)
