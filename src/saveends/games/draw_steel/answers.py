"""Reactions and facts that reach into an action: the one answered, or one of this one's targets."""

from saveends.basics.forms import as_key
from saveends.engine.play import probes
from saveends.engine.play.matching import InPlay
from saveends.engine.play.sheets import abilities
from saveends.engine.state.events import Roll
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.language import React
from saveends.rules.vocabulary import Probe, Reaction


def _amend_trigger(fight: Fight, user: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """From a tier of a triggered action: lend rules to the target of the action that it answers."""
    inner = fight.now
    if not (inner.outer and inner.held_back is not None and inner.answering):
        fight.hand_over(message("only-as-reaction", user, text=reason.rule.says))
    elif struck := inner.answering.affected:
        fight.now = inner.outer
        fight.subjects.lend(struck, reason.feature, reason.rule.rules)
        fight.now = inner


def _retarget(fight: Fight, user: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The table picks a new target for the action that is answered."""
    at = fight.now.answering
    others = [it for it in fight.living() if at and it.name not in (at.affected, at.triggerer)]
    if not (at and others and fight.now.held_back is not None):
        fight.hand_over(message("only-as-reaction", user, text=reason.rule.says))
        return
    names = tuple(it.name for it in sorted(others, key=lambda it: it.side == user.side))
    name = fight.choose("target", message("draw-steel.ask-new-target", user), names)
    fight.book.vocabulary.reactions["redirect"](fight, fight.creatures[name], reason, at)


def _amend_one(fight: Fight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Lend rules to one of the ability's targets. Each time, the table picks which."""
    lent = (it for rules in fight.now.lent.values() for it in rules)
    earlier, names = sum(it.rule == reason.rule.rules[0] for it in lent), at.targets
    key, whom = f"target-{earlier + 1}", message("draw-steel.ask-enhanced", user)
    for name in [fight.choose(key, whom, names)] if names[1:] else names:
        fight.subjects.lend(name, reason.feature, reason.rule.rules)


def _rolled_tier(fight: Fight, roller: Creature, play: InPlay, tier: str) -> bool:
    """Whether its last power roll of this step came to this tier, for the creature affected."""
    rolls = (it for it in reversed(fight.events) if isinstance(it, Roll) and it.who == roller.name)
    aimed = (it for it in rolls if it.against and play.at.affected in (None, it.against))
    return next((it.result for it in aimed), "") == f"tier {tier}"


def _is_from(fight: Fight, creature: Creature, play: InPlay, argument: str) -> bool:
    """Whether it has a condition from one ability of the rule's owner.

    An effect does not say which ability put it on, so where several could, the table may deny it.
    """
    name, _colon, title = argument.partition(":")
    sources = (it.source for it in creature.effects if name in it.supplies)
    if not (owner := fight.creature(play.rule.owner)) or owner.name not in sources:
        return False
    known = abilities(fight, owner).items()
    tiers = {as_key(key): " ".join(it.get(t, "") for t in ("t1", "t2", "t3")) for key, it in known}
    rivals = [key for key, text in tiers.items() if name in text and key != title]
    return not rivals or bool(probes.PROBES["allows"](fight, creature, play, title))


REACTIONS: dict[str, Reaction] = {
    "amend-trigger": _amend_trigger,
    "retarget": _retarget,
    "amend-one": _amend_one,
}
DETAILS = {"amend-trigger": ("rules",), "retarget": (), "amend-one": ("rules",)}
PROBES: dict[str, Probe] = {"rolled-tier": _rolled_tier, "from": _is_from}
