"""Reactions that give a creature an action to take, or that make it roll a test."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from saveends.basics.forms import Options
from saveends.basics.names import fold
from saveends.engine.commands.abilities import attack_from
from saveends.engine.grammar import read_result
from saveends.engine.play import health, results, sheets
from saveends.engine.play.matching import in_role
from saveends.engine.play.reactions import AMOUNT, amount_of, apply_condition
from saveends.engine.play.triggers import NOTHING, leave
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel import rolls
from saveends.games.draw_steel.attacks import Attack, strike_back
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.facts import ROLES
from saveends.rules.language import Modify, React
from saveends.rules.prose.parts import using
from saveends.rules.vocabulary import Reaction

SIGNATURE = "signature"
"""In the place of an ability's name: any of the creature's signature abilities."""
THIS_ABILITY = "this ability"
"""In the place of a name: the one whose rule it is."""
_OWNER = re.compile(r"^.*?[’']s ")
_COSTING = re.compile(r"any ability up to cost (\d{1,3})")
"""In the place of a name: any of its main actions and maneuvers that costs no more than that."""


def _free_strike(
    fight: Fight, striker: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    rule = reason.rule
    if (whom := rule.against or "target") == "targets":
        at_one = replace(reason, rule=replace(rule, against="target"))
        for name in at.targets:
            _free_strike(fight, striker, at_one, replace(at, target=name))
    elif whom not in ROLES:
        says = str(message("draw-steel.strikes-whom", text=rule.says))
        choice = React(says=says, on="used", do="take-free-strike", to="named", rules=rule.rules)
        choice = replace(choice, up_to=rule.against_up_to)
        leave(fight, striker, replace(reason, rule=choice, bearer=striker.name, effect=None))
    elif (target := in_role(fight, whom, reason, at)) and not target.dead:
        _take_free_strike(
            fight, fight.creatures[target.name], replace(reason, bearer=striker.name), at
        )


def _take_free_strike(
    fight: Fight, target: Creature, reason: AppliedRule[React], _: Situation
) -> None:
    striker = fight.creatures[reason.bearer]
    _with_its_rules(fight, reason, lambda: strike_back(fight, striker, target))


def _with_its_rules(fight: Fight, reason: AppliedRule[React], act: Callable[[], None]) -> None:
    """Take an action with the rules that come with it, and none that were lent for another."""
    outer, fight.now.lent = fight.now.lent, {}
    fight.subjects.lend(reason.bearer, reason.feature, reason.rule.rules)
    try:
        act()
    finally:
        fight.now.lent = outer


def _last_strike(fight: Fight, target: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """A free strike as the bearer dies. With an amount, felling the target brings it back."""
    striker, stood = fight.creatures[reason.bearer], not _is_felled(target)
    was_dead, striker.dead = striker.dead, False
    strike_back(fight, striker, target)
    striker.dead = was_dead or striker.dead
    if reason.rule.amount is not None and was_dead and stood and _is_felled(target):
        striker.health = amount_of(fight, striker, reason, at)
        health.revive(fight, striker)


def _is_felled(creature: Creature) -> bool:
    return creature.dead or (creature.health is not None and creature.health <= 0)


def _use(fight: Fight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Offer each ability that the rule names, as a badge that takes its targets and its dice."""
    rule, text = reason.rule, reason.rule.text or SIGNATURE
    text = reason.feature if text == THIS_ABILITY else text
    names = [text] if _fitting(fight, user, text) else text.split(" and ")
    if not all(_fitting(fight, user, name) for name in names):
        fight.hand_over(message("rule", user, rule=reason))
        return
    aim = rule.against or "named"
    if aim in ROLES:
        target = in_role(fight, aim, reason, at)
        at = replace(at, targets=(target.name,) if target else ())
    at, aim = (
        (at, "targets") if at.targets and aim != "named" else (replace(at, targets=()), "named")
    )
    for name in names:
        take = React(
            says="",
            do="take-ability",
            text=name,
            rules=rule.rules,
            amount=rule.amount,
            type=rule.type,
        )
        says = f"{name}: {rule.says}" if names[1:] else rule.says
        offer = React(says=says, on="used", do=NOTHING, to=aim, optional=True, then=(take,))
        offer = replace(offer, up_to=rule.against_up_to)
        leave(fight, user, replace(reason, rule=offer, bearer=user.name, effect=None), at)


def _fitting(fight: Fight, user: Creature, name: str) -> dict[str, dict[str, str]]:
    """The creature's abilities that a rule means by a name."""
    known = sheets.abilities(fight, user).items()
    if name == SIGNATURE:
        return {key: it for key, it in known if SIGNATURE in it.get("keywords", "").lower()}
    if most := _COSTING.fullmatch(name):
        own = (it for it in known if it[1].get("action", "main") in ("main", "maneuver"))
        dearest_first = sorted(own, key=lambda it: -_cost(it[1]))
        return {key: it for key, it in dearest_first if _cost(it) <= int(most[1])}
    wanted = _letters(name)
    named = {key: it for key, it in known if _letters(key) == wanted}
    # `Their own Howl` may be printed as `Hunter's Howl`.
    named = named or {key: it for key, it in known if _letters(_OWNER.sub("", key)) == wanted}
    first, either, rest = name.partition(" or ")
    return (
        named if named or not either else _fitting(fight, user, first) | _fitting(fight, user, rest)
    )


def _cost(options: dict[str, str]) -> int:
    return int(options.get("cost", "0"))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _note_use(fight: Fight, user: Creature, reason: AppliedRule[React], _: Situation) -> None:
    if fight.scene.round:
        user.marks[f"used/{_letters(reason.rule.text or '')}"] = fight.scene.turns


def is_yet_to_use(fight: Fight, creature: Creature, _: object, name: str) -> bool:
    """Whether it has an ability of this name, neither used on this turn nor already on offer."""
    used = fight.scene.round and creature.marks.get(f"used/{_letters(name)}") == fight.scene.turns
    steps = (step for badge in creature.pending for step in badge.rule.then)
    offered = any(_letters(it.text or "") == _letters(name) for it in steps)
    return not (used or offered) and bool(_fitting(fight, creature, name))


def _take_ability(fight: Fight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    rule = reason.rule
    if not (fitting := _fitting(fight, user, rule.text or SIGNATURE)):
        fight.hand_over(message("rule", user, rule=reason))
        return
    # Where any ability will do, the one that has given this use comes last.
    fitting = dict(sorted(fitting.items(), key=lambda it: it[0] == reason.feature))
    name, *others = fitting
    if others:
        name = fight.choose("ability", message("ask.option", user, rule=reason), tuple(fitting))
    terms: Options = {"name": name, "action": "none", "feature": "no"}
    terms |= {"charge": "yes"} if rule.type == "charge" else {}
    terms |= {} if rule.amount is None else {"cost": str(rule.amount)}
    alive = (it for it in at.targets if not fight.creatures.peek(it).dead)
    targets = tuple(alive) if at.targets else fight.now.named
    attack = attack_from(fight, fitting[name], terms, who=user.name, targets=targets, aim=None)
    if targets or fitting[name].get("roll") == "no":
        _with_its_rules(fight, reason, lambda: attack.run(fight))


def _pin(fight: Fight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Leave the user of the ability under way with rules that bear on that ability alone."""
    if not (name := fight.now.ability):
        fight.hand_over(message("rule", user, rule=reason))
        return
    rule = reason.rule
    rules = tuple(
        replace(it, when=(*it.when, using(name))) for it in rule.rules if isinstance(it, Modify)
    )
    pinned = replace(rule, rules=rules, text=f"{rule.text} {name}")
    apply_condition(fight, user, replace(reason, rule=pinned), at)


def _extra_action(fight: Fight, actor: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Make room for one more action, even out of turn, until the open turn ends."""
    if fight.scene.round:
        fight.scene.extra[actor.name] = fight.scene.extra.get(actor.name, 0) + 1
    fight.note(message("extra-action", actor, action=reason.rule.text), reason)


def _test(fight: Fight, tested: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Roll the test that the rule's ability prints, and land its tier."""
    owner = fight.creature(reason.owner)
    known = sheets.abilities(fight, owner) if owner else {}
    # A feature's second roll is stored as an ability of its own.
    stored = (known.get(name, {}) for name in (reason.feature, f"{reason.feature} 2"))
    options = next((it for it in stored if "test" in it), None)
    printed = options.get("test") if options else None
    if not (owner and options and printed and reason.rule.text in (None, printed)):
        fight.hand_over(message("rule", tested, rule=reason))
        return
    ability = attack_from(fight, options, who=owner.name, targets=(), name=reason.feature)
    assert isinstance(ability, Attack)
    at = Situation(ability.facts(), owner.name, tested.name, (tested.name,))
    reading, outer = ability.reading(fight, owner), fight.now.lent
    fight.now.lent = {**outer}
    try:
        lent = (it for it in reading.on_declared if (it.do, it.to) == ("amend", "targets"))
        results.run_now(fight, owner, reason.feature, lent, at)
        tier = rolls.test(fight, tested, ability.test)
    finally:
        fight.now.lent = outer
    text = (ability.t1, ability.t2, ability.t3)[tier - 1] or ""
    results.deliver([(results.Blow(fight, owner, tested, at), read_result(fight, text))])
    riding = (it for it in reading.on_use if it.do == "attach")
    results.run_now(fight, owner, reason.feature, riding, at)


REACTIONS: dict[str, Reaction] = {
    "free-strike": _free_strike,
    "take-free-strike": _take_free_strike,
    "last-strike": _last_strike,
    "use": _use,
    "take-ability": _take_ability,
    "note-use": _note_use,
    "extra-action": _extra_action,
    "test": _test,
    "pin": _pin,
}

DETAILS: dict[str, tuple[str, ...]] = {
    "free-strike": ("against", "against-up-to", "rules"),
    "last-strike": AMOUNT,
    "pin": ("text", "rules", "until"),
    "use": ("text", "against", "against-up-to", "rules", "amount", "type"),
    **dict.fromkeys(("extra-action", "test", "note-use"), ("text",)),
}
