"""The reactions about an action as a whole: its limits, its choices, and answers to it."""

from msgspec.structs import replace

from saveends.basics.names import fold
from saveends.engine.play import (
    actions,
    effects,
    matching,
)
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.reactions.terms import AMOUNT, amount_of
from saveends.engine.play.triggers import reason_for
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.language import (
    AnyRule,
    Modify,
    React,
    chain,
)
from saveends.rules.vocabulary import Reaction


def _take_back(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation
) -> None:
    """End what the ability under way has put on, and leave what was there before."""
    earlier = [it.id for it in fight.now.before.get(recipient.name, ((), ()))[1]]
    for effect in effects.having(recipient, reason.rule.condition or ""):
        if effect.id not in earlier:
            effects.end(fight, recipient, effect, reason, only=reason.rule.condition)
    for effect in list(recipient.effects):
        needs = (_needed_by(fight, name) for name in effect.conditions)
        if effect.id not in earlier and any(reason.rule.condition in it for it in needs):
            effects.end(fight, recipient, effect, reason)


def _needed_by(fight: AnyFight, name: str) -> set[str]:
    """The conditions without which this one ends, as being unable to stand needs prone."""
    rules = (it for it in fight.book.conditions[name].rules if isinstance(it, React))
    ending = (it for it in rules if (it.subjects, it.do) == (("changed",), "end"))
    return {fact.removeprefix("has:") for it in ending for fact in it.unless}


def _choose(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    options = {it.says: it for it in reason.rule.rules if isinstance(it, React)}
    prompt = message("ask.option", recipient, rule=reason)
    for step in chain(options[fight.choose("option", prompt, tuple(options))]):
        taken = replace(reason, rule=replace(step, says=reason.rule.says))
        fight.book.vocabulary.reactions[step.do](fight, recipient, taken, at)


def _refuse(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], _: Situation) -> None:
    if recipient.name == reason.bearer:
        refusal = message("cannot.use", recipient, name=fight.now.ability or reason.feature)
    else:
        refusal = message("cannot.use-on", recipient, name=reason.feature)
    fight.refuse(because(refusal, [reason]))


def _ration(fight: AnyFight, user: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Refuse an ability that has already been used in this turn, round or fight."""
    if reason.rule.text == "two-rounds":
        _rest_a_round(fight, user, reason, at)
        return
    counted = replace(reason, rule=replace(reason.rule, once=reason.rule.text))
    if matching.is_spent(fight, user, counted):
        _refuse(fight, user, reason, at)
    matching.spend(fight, user, counted)


def _rest_a_round(
    fight: AnyFight, user: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    """Refuse a feature that anyone on its user's side used in the round before."""
    now = fight.scene.round
    last, this = (f"used-in/{number}/{reason.feature}" for number in (now - 1, now))
    if fight.where(lambda it: it.side == user.side and last in it.marks):
        _refuse(fight, user, reason, at)
    if now:
        user.marks[this] = 1


def _keep(fight: AnyFight, holder: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Leave a condition or a state from this creature on so many others. The oldest goes first."""
    name = reason.rule.condition or fold(reason.rule.text or "")
    held = [
        (effect, it.name)
        for it in fight.where(lambda it: it.effects and not it.dead)
        for effect in it.effects
        if effect.source == holder.name and name in (*effect.conditions, fold(effect.text or ""))
    ]
    held.sort(key=lambda it: it[0].id)
    names = list(dict.fromkeys(whom for _, whom in held))
    prompt = message("ask.let-go", holder, rule=reason)
    for number in range(1, len(names) - amount_of(fight, holder, reason, at) + 1):
        names.remove(freed := fight.choose(f"let-go-{number}", prompt, tuple(names)))
        for effect in (it for it, whom in held if whom == freed):
            effects.end(fight, fight.creatures[freed], effect, reason, only=reason.rule.condition)


def _retract(fight: AnyFight, bearer: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Drop the last offer of some reaction that this same feature has left."""
    offers = (it for it in bearer.pending if it.feature == reason.feature)
    for badge in [it for it in offers if _may_do(it.rule, reason.rule.text)][-1:]:
        bearer.pending = [it for it in bearer.pending if it is not badge]
        fight.note(message("badge-dropped", bearer, rule=reason_for(bearer, badge), effect=None))


def _may_do(rule: AnyRule, name: str | None) -> bool:
    """Whether a rule is that reaction, or has it among its options."""
    return isinstance(rule, React) and (
        rule.do == name or any(_may_do(it, name) for it in rule.rules)
    )


def _count_use(fight: AnyFight, user: Creature, reason: AppliedRule[React], _: Situation) -> None:
    key = f"uses/{reason.feature}"
    user.marks[key] = user.marks.get(key, 0) + 1


def _act(fight: AnyFight, actor: Creature, reason: AppliedRule[React], _: Situation) -> None:
    actions.take(fight, actor, reason.rule.text or "").finish()


def _amend(fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Lend it rules for the action that is answered. Any that adds `amount` adds this one's."""
    rules = reason.rule.rules
    if reason.rule.amount is not None:
        add = amount_of(fight, recipient, reason, at)
        rules = tuple(
            replace(it, add=add) if isinstance(it, Modify) and it.add == "amount" else it
            for it in rules
        )
    fight.subjects.lend(recipient.name, reason.feature, rules)


def _redirect(
    fight: AnyFight, recipient: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    if at.affected and at.affected != recipient.name:
        fight.now.redirects[at.affected] = recipient.name
        fight.note(message("redirected", recipient, at.affected), reason)
        if fight.now.answering:
            fight.now.answering = replace(fight.now.answering, affected=recipient.name)


REACTIONS: dict[str, Reaction] = {
    "take-back": _take_back,
    "choose": _choose,
    "refuse": _refuse,
    "ration": _ration,
    "keep": _keep,
    "retract": _retract,
    "count-use": _count_use,
    "act": _act,
    "amend": _amend,
    "redirect": _redirect,
}
DETAILS: dict[str, tuple[str, ...]] = {
    "take-back": ("condition",),
    "choose": ("rules",),
    "refuse": (),
    "ration": ("text",),
    "keep": (*AMOUNT, "condition", "text"),
    "retract": ("text",),
    "count-use": (),
    "act": ("text",),
    "amend": (*AMOUNT, "rules"),
    "redirect": (),
}
