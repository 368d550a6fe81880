"""Draw Steel's words for a tier that changes the action answered, and for how that action went."""

from saveends.rules.language import AnyRule
from saveends.rules.prose.english.adjuncts import checking, govern
from saveends.rules.prose.english.effects import HALF_DAMAGE, modify
from saveends.rules.prose.parts import (
    ME,
    UNHURT,
    Check,
    Statement,
    Statements,
    Who,
    do,
    is_done_at_once,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.writing import incoming


def add_phrases(phrases: Phrases) -> None:
    """Add to the results, the conditions and the clauses."""
    add = phrases.add
    add(
        "result",
        "{speaker} (halves|takes half [of]) the triggering damage|the triggering damage is halved",
        _amending(HALF_DAMAGE),
    )
    add("result", "{speaker} ignores the triggering damage", _amending(UNHURT.rules[0]))
    add(
        "result",
        "the target {gets} {change} on the (strike|triggering (strike|ability))"
        "|the triggering (strike|ability) {gets} {change}",
        lambda gets, change: _amending(incoming(change)) if change.on == "own-roll" else None,
    )
    add(
        "result",
        "{speaker} chooses a (new|different) target for the (strike|triggering (strike|ability))",
        (Statement(do("retarget"), ME),),
    )
    add(
        "condition",
        "the triggering (strike|ability|power roll) {scores} a tier {digits} outcome",
        lambda scores, digits: _went(digits),
    )
    add(
        "sentence",
        "{clauses} . if (it|{_:triggering}) {scores} a tier {digits} outcome {more:clauses}",
        _if_it_went,
    )
    add(
        "clause",
        "one target (can be|is) (force moved|{forced})"
        " ({number} additional|an additional {number}) squares?",
        _one_further,
    )
    add("hanging_on", "(remains?|stays?) at|{be} (reduced to|left (at|with))", ())
    add("sentence", "{person} {hanging_on} {digits} stamina instead", _surviving)


def _amending(rule: AnyRule) -> Statements:
    return (Statement(do("amend-trigger", rules=(rule,)), ME),)


def _went(tier: int) -> Check:
    return Check((f"rolled-tier:{tier}",), Who("triggerer"))


def _if_it_went(
    clauses: Statements, digits: int, more: Statements, scores: object
) -> Statements | None:
    """After a change to the triggering action, `the strike` is that one."""
    actions = (getattr(it.effect, "action", None) for it in clauses)
    if not all(it and it.scope == "trigger" for it in actions):
        return None
    then = govern(checking((_went(digits),)), more)
    return clauses + then if then and all(map(is_done_at_once, then)) else None


def _one_further(number: int, forced: object = None) -> Statements:
    further = do("amend-one", rules=(modify("incoming-forced", add=number),))
    return (Statement(further, ME, early=True),)


def _surviving(person: Who, hanging_on: object, digits: int) -> Statements | None:
    """A triggered action leaves a creature with some Stamina, where it would have died."""
    if person.role not in ("speaker", "target", "triggerer") or not digits:
        return None
    lives = do("survive", on="dropping", amount=digits).reaction
    return (Statement(do("amend", rules=(lives,)), person, interrupts=True),)
