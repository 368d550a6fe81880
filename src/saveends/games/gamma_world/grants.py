"""The reactions by which a power gives a creature more attacks, or a saving throw out of turn."""

from typing import Any

from msgspec.structs import replace

from saveends.basics.names import fold
from saveends.engine.commands import Use
from saveends.engine.play import saving_throws, sheets
from saveends.engine.play.matching import in_role
from saveends.engine.play.reactions import amount_of
from saveends.engine.play.triggers import leave
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation
from saveends.games.gamma_world.sheet import Creature, Fight
from saveends.rules.language import Modify, React

BASIC = "basic attack"
"""In the place of a power's name, after `melee` or `ranged` or alone: the first such at-will."""
LATEST = "latest"
"""The text of an `extra-save` that is against the newest effect, with no choice."""

Powers = dict[str, dict[str, str]]


def powers_meant(powers: Powers, words: str) -> list[str]:
    """The power of that name, or the basic attacks that these words allow."""
    if not words.endswith(BASIC):
        return [name for name in powers if fold(name) == fold(words)]
    basic: dict[str, str] = {}
    for name, it in powers.items():
        plain = it.get("action", "standard") == "standard" and "hit" in it
        if plain and it.get("usage", "at-will") == "at-will" and "recharge" not in it:
            basic.setdefault(it.get("reach", "melee"), name)
    reaches = words.removesuffix(BASIC).split() or ("melee", "ranged")
    return [basic[it] for it in reaches if it in basic]


def use(fight: Fight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """The reaction `use`. The attacks go to the targets in turn. With none, they wait as badges."""
    rule = reason.rule
    powers = sheets.abilities(fight, user)
    names = powers_meant(powers, rule.text or "")
    # A burst or a blast has one roll of damage for all, so is for the table to aim.
    if not names or powers[names[0]].get("reach") in ("close", "area"):
        fight.hand_over(message("rule", user, rule=reason))
        return
    targets: list[Any] = [*filter(None, map(fight.creature, at.targets))]
    if rule.against not in (None, "targets", "named"):
        targets = [*filter(None, [in_role(fight, rule.against, reason, at)])]
    elif rule.against == "named" or user.name != reason.bearer:
        targets = []
    once = React(says=rule.says, on="used", do="take-power", to="named", text=rule.text)
    each = replace(reason, rule=once, bearer=user.name, effect=None)
    for place in range(1 if rule.amount is None else amount_of(fight, user, reason, at)):
        if targets and not (target := targets[place % len(targets)]).dead:
            take_power(fight, target, each, at)
        else:
            leave(fight, user, each)


def take_power(fight: Fight, target: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `take-power`: the rule's bearer attacks this creature, and spends no action."""
    user = fight.creatures[reason.bearer]
    names = powers_meant(sheets.abilities(fight, user), reason.rule.text or "")
    if names[1:]:
        names = [fight.choose("power", message("gamma-world.which-power", user), tuple(names))]
    answering, fight.now.answering = fight.now.answering, None
    for name in names:
        Use(who=user.name, ability=name, targets=(target.name,), options={"action": "free"}).run(
            fight
        )
    fight.now.answering = answering


def extra_save(fight: Fight, who: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `extra-save`, whose amount is a bonus. To fail it makes nothing worse."""
    if not (open_to := saving_throws.save_ends(who)):
        fight.note(message("nothing-to-save", who))
        return
    among = open_to[-1:] if reason.rule.text == LATEST else open_to
    effect = saving_throws.choose_effect(fight, who, among, "save", message("ask.which-save", who))
    outer, fight.now.lent = fight.now.lent, {**fight.now.lent}
    if reason.rule.amount is not None:
        bonus = Modify(says=reason.rule.says, on="save", add=amount_of(fight, who, reason))
        fight.subjects.lend(who.name, reason.feature, (bonus,))
    saving_throws.save(fight, who, effect)
    fight.now.lent = outer
