"""What puts one thing in another's place: a condition in a tier, or a creature under a blow."""

import re

from msgspec.structs import replace

from saveends.engine.play import matching
from saveends.engine.play.reactions import AMOUNT, amount_of
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.language import SAME_TYPE, Modify, React
from saveends.rules.vocabulary import Reaction

TIER_CONDITION = "tier-condition"
"""What a rule modifies, to make an ability's tiers impose its `result` as their condition."""
SWAPPABLE = ("bleeding", "dazed", "frightened", "restrained", "slowed", "taunted", "weakened")
_TIMED = re.compile(rf"\b(?:chosen condition|{'|'.join(SWAPPABLE)})(?= \((?:save ends|EoT)\))")


def with_its_condition(fight: Fight, user: Creature, tier: str) -> str:
    """A tier's text, with the condition that its user's rules put in the place of its own."""
    for reason in fight.rules(Modify, user, TIER_CONDITION)[-1:]:
        fight.note(message("rule", user, rule=reason))
        return _TIMED.sub(reason.rule.result or "", tier, count=1)
    return tier


def _pick(fight: Fight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Do each of `rules` to one creature that its `only` fits. The table picks among several."""
    for step in (it for it in reason.rule.rules if isinstance(it, React)):
        taken = replace(reason, rule=step)
        names = tuple(it.name for it in fight.living() if _fits(fight, it, taken, at))
        if not names:
            fight.hand_over(message("rule", user, rule=reason))
            continue
        prompt = message("ask.option", user, rule=reason)
        name = fight.choose("creature", prompt, names) if names[1:] else names[0]
        fight.book.vocabulary.reactions[step.do](fight, fight.creatures[name], taken, at)


def _fits(fight: Fight, creature: Creature, reason: AppliedRule[React], at: Situation) -> bool:
    clauses = fight.book.clauses_of(reason.rule.only, creature.conditions, at.facts)
    return matching.passes(fight, clauses, reason, creature, at)


def _share(fight: Fight, bearer: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Pass on some of the blow that is answered. One feature passes on no more than there was."""
    key = f"shared/{reason.bearer}/{reason.feature}/{bearer.name}/"
    passed = sum(int(it.removeprefix(key)) for it in fight.fired if it.startswith(key))
    if amount := min(amount_of(fight, bearer, reason, at), at.amount - passed):
        fight.fired += (f"{key}{amount}",)
        harm = React(says=reason.rule.says, do="damage", amount=amount, type=SAME_TYPE)
        fight.book.vocabulary.reactions["damage"](fight, bearer, replace(reason, rule=harm), at)


REACTIONS: dict[str, Reaction] = {"pick": _pick, "share": _share}
DETAILS = {"pick": ("rules",), "share": AMOUNT}
