"""The facts, subjects and reactions that a rules file may name in any game."""

from collections.abc import Callable
from typing import Any

from saveends.engine.play import effects, health, movement, saving_throws
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.events import ForTheTable
from saveends.engine.state.reasons import AppliedRule, Situation
from saveends.engine.state.records import Effect
from saveends.rules.amounts import Amount, read_amount
from saveends.rules.index import Test
from saveends.rules.language import React, words

Reaction = Callable[[Any, Any, AppliedRule[React], Situation], None]
"""Takes the fight, the bearer, the rule and the situation. It rolls before it changes anything."""

VALUES = ("own-roll", "incoming-roll", "save", "speed", "step-cost", "damage-taken", "duration")
ATTEMPTS = ("act", "move", "forced-move", "rise", "heal", "temp", "remove")
EVENTS = (
    *("gained", "changed", "ambushed", "turn-start", "turn-end", "acted", "damaged", "healed"),
    *("moved", "force-moved", "parted", "teleported", "stood", "lay-down", "dropped", "died"),
)
FACTS = (*movement.MODES, "stand", "unaware", "picked")


def _by_enemy(fight: AnyFight, bearer: Creature, _: Effect | None, at: Situation) -> bool:
    actor = fight.creature(at.actor)
    return actor is not None and actor.side != bearer.side


def _by_source_ally(fight: AnyFight, _: Creature, effect: Effect | None, at: Situation) -> bool:
    actor, source = fight.creature(at.actor), fight.creature(effect.source if effect else None)
    return bool(actor and source and actor is not source and actor.side == source.side)


TESTS: dict[str, Test] = {
    "pc": lambda fight, bearer, effect, at: bearer.kind == "pc",
    "npc": lambda fight, bearer, effect, at: bearer.kind != "pc",
    "minion": lambda fight, bearer, effect, at: bearer.kind == "minion",
    "own-turn": lambda fight, bearer, effect, at: bearer.name in fight.scene.acting,
    "in-fight": lambda fight, bearer, effect, at: fight.scene.round,
    "linked": lambda fight, bearer, effect, at: effect and effect.linked,
    "has-source": lambda fight, bearer, effect, at: effect and effect.source,
    "by-source": lambda fight, bearer, effect, at: effect and effect.source == (at.actor or ""),
    "against-source": lambda fight, bearer, effect, at: (
        effect and effect.source == (at.target or "")
    ),
    "targets-source": lambda fight, bearer, effect, at: effect and effect.source in at.targets,
    "by-enemy": _by_enemy,
    "by-source-ally": _by_source_ally,
}
TESTS["toward-source"] = TESTS["against-source"]
STANDING = ("pc", "npc", "minion", "linked", "has-source", "in-fight")

FALLING_TESTS: dict[str, Test] = {
    "aloft": lambda fight, bearer, effect, at: bearer.aloft != "no",
    "flying": lambda fight, bearer, effect, at: bearer.aloft == "fly",
    "hovers": lambda fight, bearer, effect, at: bearer.hover,
}
"""For games whose creatures are `Flier`s."""


def amount_of(fight: AnyFight, bearer: Creature, reason: AppliedRule[React]) -> int:
    """A reaction's amount, rolled if it has dice: its own, else its effect's, plus a stat."""
    rule, plus = reason.rule, 0
    if rule.plus:
        stat = fight.game.measures[rule.plus](bearer)
        has_default = stat is None and rule.plus in fight.game.defaults
        plus = int(fight.need(bearer, rule.plus) if has_default else stat or 0)
    if rule.amount is None:
        amount = Amount((), (reason.effect and reason.effect.amount) or 0)
    else:
        amount = read_amount(str(rule.amount))
    return fight.amount(bearer, reason.condition, amount, plus)


def _end(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    name = reason.rule.condition or reason.condition
    own = reason.rule.each and reason.effect and name == reason.condition
    for effect in effects.having(bearer, name):
        if not own or (reason.effect and effect.id == reason.effect.id):
            effects.end(fight, bearer, effect, _lower(reason.says), only=name)


def _lower(sentence: str) -> str:
    first = sentence.split(" ", 1)[0]
    return sentence[0].lower() + sentence[1:] if first in ("A", "It", "The") else sentence


def _apply(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], at: Situation) -> None:
    name = reason.rule.condition or reason.condition
    effects.apply(fight, bearer, (name,), reason.source or at.actor, words(reason.rule.until))


def _damage(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    kind = reason.rule.type or (reason.effect.type if reason.effect else None)
    at = Situation(actor=reason.source)
    health.hurt(fight, bearer, health.Harm(amount_of(fight, bearer, reason), kind, at, [reason]))


def _lose(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    harm = health.Harm(amount_of(fight, bearer, reason), reasons=[reason], loss=True)
    health.hurt(fight, bearer, harm)


def _heal(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    amount = amount_of(fight, bearer, reason)
    fight.note(bearer, str(reason))
    health.heal_if_able(fight, bearer, amount)


def _drop(fight: AnyFight, bearer: Creature, _: AppliedRule[React], __: Situation) -> None:
    health.drop(fight, bearer, f"{bearer.name} is down")


def _say(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    fight.note(bearer, str(reason))


def _remind(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    fight.events.append(ForTheTable(bearer.name, str(reason)))


REACTIONS: dict[str, Reaction] = {
    "end": _end,
    "apply": _apply,
    "damage": _damage,
    "lose": _lose,
    "heal": _heal,
    "save": saving_throws.turn_end_save,
    "drop": _drop,
    "say": _say,
    "remind": _remind,
}
