"""The reactions that put text before the table, which the engine cannot run."""

import re
from typing import Any

from msgspec.structs import replace

from saveends.engine.play import effects
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import ForTheTable
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.language import React
from saveends.rules.vocabulary import Reaction


def remind(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `remind`: leave the rule to the table."""
    if reason.feature:
        if _is_old_news(fight, reason):
            return
        if fight.events and (opening := _opening_of(fight.events[-1], reason)):
            fight.events.pop()
            reason = replace(
                reason, rule=replace(reason.rule, says=f"{opening} {reason.rule.says}")
            )
    fight.hand_over(message("rule", recipient, rule=reason))


def _is_old_news(fight: AnyFight, reason: AppliedRule[React]) -> bool:
    """Many creatures have the same text but for their names, and once is enough for them all."""
    bearer = fight.creatures[reason.bearer]
    name = fight.readings.speaker(bearer).name.lower().split()
    words = (it for it in re.findall(r"\w+", reason.rule.says.lower()) if it not in name)
    key = f"shown/{reason.feature}/{' '.join(words)}"
    if key in fight.fired:
        return True
    fight.fired += (key,)
    if reason.rule.once != "fight":
        return False
    if any(key in it.marks for it in fight.creatures.peek_all(fight.roster.names)):
        return True
    bearer.marks[key] = 1
    return False


def _opening_of(last: object, reason: AppliedRule[React]) -> str | None:
    """What the last event says, if that is an earlier sentence of the same text."""
    earlier = last.message.details.get("rule") if isinstance(last, ForTheTable) else None
    if isinstance(earlier, AppliedRule) and replace(earlier, rule=reason.rule) == reason:
        return str(earlier.rule.says)
    return None


def _hand_on(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Give the rule's effect to an ally, as what it says outlasts the creature that bore it."""
    heir = next((it for it in fight.living() if it.side == bearer.side and it is not bearer), None)
    if heir and (effect := reason.effect):
        until = [it.kind for it in effect.until if not it.who] or ["round"]
        details: dict[str, Any] = {
            "text": effect.text,
            "rules": effect.rules,
            "origin": effect.origin,
        }
        effects.apply(fight, fight.creatures[heir.name], (), heir.name, until, **details)


REACTIONS: dict[str, Reaction] = {"remind": remind, "hand-on": _hand_on}
