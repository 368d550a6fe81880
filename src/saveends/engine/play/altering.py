"""The reactions that force a save, and those that alter an effect which is already there."""

from msgspec.structs import replace

from saveends.engine.play import effects, forced_saves
from saveends.engine.play.conditions import refresh
from saveends.engine.play.durations import refer_to, schedule
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.reactions import AMOUNT, amount_of, cause_of, cite
from saveends.engine.play.triggers import effect_of
from saveends.engine.state.events import Ended, Gained
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import SAVE, Creature, Effect
from saveends.engine.state.situation import Situation
from saveends.rules.language import React, as_words
from saveends.rules.vocabulary import Reaction


def _force_save(
    fight: AnyFight, victim: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    dc, cause = amount_of(fight, victim, reason, at), reason.feature or reason.condition
    if reason.feature:
        cite(fight, victim, reason)
    facts = as_words(reason.rule.save)
    forced_saves.force(fight, cause_of(victim, reason), cause, victim, facts, dc)


def extend(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Give rules, endings or a DC to the last effect imposed, or to that with some condition."""
    rule = reason.rule
    imposed = (effect_of(bearer, it) for name, it in fight.now.imposed if name == bearer.name)
    fitting = [
        it
        for it in filter(None, imposed)
        if (rule.condition in it.conditions if rule.condition else not _is_posture(fight, it))
    ]
    for effect in fitting[-1:]:
        ends = schedule(fight, as_words(rule.until), bearer, effect.source, effect.conditions)
        changed = replace(
            effect,
            until=tuple(dict.fromkeys(effect.until + ends)),
            rules=effect.rules + tuple(it for it in rule.rules if it not in effect.rules),
            origin=reason.feature or None,
            dc=effect.dc if rule.dc is None else rule.dc,
        )
        if SAVE in ends and (made := forced_saves.made_by(fight, bearer, reason)):
            changed = replace(changed, save=made.facts, dc=made.dc)
        cite(fight, bearer, reason)
        _put(fight, bearer, effect, changed)


def _is_posture(fight: AnyFight, effect: Effect) -> bool:
    """Whether it is such as being prone, which only standing up ends."""
    return any("stand" in fight.book.conditions[it].offers for it in effect.conditions)


def _change(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Alter the rule's own effect in place, so that it still hangs on whatever it did."""
    rule = reason.rule
    if not (old := effect_of(bearer, reason.effect.id if reason.effect else None)):
        return
    ends = schedule(fight, as_words(rule.until), bearer, old.source, old.conditions)
    kept = (it for it in old.until if it != SAVE and (it.kind == "while" or not ends))
    new = replace(old, until=(*ends, *kept), rules=old.rules + rule.rules)
    if rule.condition in bearer.immune:
        fight.note(message("immune", bearer, condition=rule.condition))
        effects.end(fight, bearer, old, reason)
    elif rule.condition:
        effects.unlink(fight, old)
        new = replace(new, conditions=(rule.condition,), rules=rule.rules, linked=False)
        why = message("ended.worsens")
        fight.tell(Ended(bearer.name, old.conditions, refer_to(fight, bearer, old), why))
        fight.tell(Gained(bearer.name, new.conditions, refer_to(fight, bearer, new)))
        _put(fight, bearer, old, new, told=old.conditions + new.conditions)
    else:
        _put(fight, bearer, old, new)


def _put(
    fight: AnyFight, bearer: Creature, old: Effect, new: Effect, told: tuple[str, ...] = ()
) -> None:
    effects.store(bearer, old, new)
    fight.subjects.note_rules(bearer, new.rules)
    refresh(fight, bearer, told)


REACTIONS: dict[str, Reaction] = {"force-save": _force_save, "extend": extend, "change": _change}
DETAILS = {
    "force-save": (*AMOUNT, "save"),
    "extend": ("condition", "rules", "until", "dc"),
    "change": ("condition", "rules", "until"),
}
