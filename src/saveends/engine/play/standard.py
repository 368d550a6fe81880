"""The facts, subjects and reactions that a rules file may name in any game."""

from saveends.engine.play import effects, health, movement, saving_throws
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Effect
from saveends.engine.state.situation import Situation
from saveends.rules.amounts import Amount, read_amount
from saveends.rules.language import React, as_words
from saveends.rules.vocabulary import Test, Vocabulary


def _by_enemy(fight: AnyFight, bearer: Creature, _: Effect | None, at: Situation) -> bool:
    actor = fight.creature(at.actor)
    return actor is not None and actor.side != bearer.side


def _by_source_ally(fight: AnyFight, _: Creature, effect: Effect | None, at: Situation) -> bool:
    actor, source = fight.creature(at.actor), fight.creature(effect.source if effect else None)
    return bool(actor and source and actor is not source and actor.side == source.side)


_TESTS: dict[str, Test] = {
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
_TESTS["toward-source"] = _TESTS["against-source"]


def amount_of(fight: AnyFight, bearer: Creature, reason: AppliedRule[React]) -> int:
    """A reaction's amount, rolled if it has dice: its own, else its effect's, plus a stat."""
    rule, plus = reason.rule, 0
    if rule.plus:
        stat = fight.book.vocabulary.stats[rule.plus](bearer)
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
            effects.end(fight, bearer, effect, reason, only=name)


def apply_condition(
    fight: AnyFight, bearer: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    name = reason.rule.condition or reason.condition
    effects.apply(fight, bearer, (name,), reason.source or at.actor, as_words(reason.rule.until))


def _damage(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    kind = reason.rule.type or (reason.effect.type if reason.effect else None)
    at = Situation(actor=reason.source)
    health.hurt(fight, bearer, health.Harm(amount_of(fight, bearer, reason), kind, at, [reason]))


def _lose(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    harm = health.Harm(amount_of(fight, bearer, reason), reasons=[reason], loss=True)
    health.hurt(fight, bearer, harm)


def _heal(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    amount = amount_of(fight, bearer, reason)
    fight.note(message("rule", bearer, rule=reason))
    health.heal_if_able(fight, bearer, amount)


def _drop(fight: AnyFight, bearer: Creature, _: AppliedRule[React], __: Situation) -> None:
    health.drop(fight, bearer, message("ended.down", bearer))


def _say(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    fight.note(message("rule", bearer, rule=reason))


def _remind(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    fight.hand_over(message("rule", bearer, rule=reason))


def _die(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], at: Situation) -> None:
    _say(fight, bearer, reason, at)
    health.kill(fight, bearer)


STANDARD = Vocabulary(
    values=("own-roll", "incoming-roll", "save", "speed", "step-cost", "damage-taken", "duration"),
    attempts=("act", "move", "forced-move", "rise", "heal", "temp", "remove"),
    events=(
        *("gained", "changed", "ambushed", "turn-start", "turn-end", "acted", "damaged", "healed"),
        *("moved", "force-moved", "parted", "teleported", "stood", "lay-down", "dropped", "died"),
    ),
    facts=(*movement.MODES, "stand", "unaware", "picked"),
    tests=_TESTS,
    standing=("pc", "npc", "minion", "linked", "has-source", "in-fight"),
    reactions={
        "end": _end,
        "apply": apply_condition,
        "damage": _damage,
        "lose": _lose,
        "heal": _heal,
        "save": saving_throws.turn_end_save,
        "drop": _drop,
        "die": _die,
        "say": _say,
        "remind": _remind,
    },
)
