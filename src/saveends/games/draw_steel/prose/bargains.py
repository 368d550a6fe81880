"""Draw Steel's words for what a creature may have, if it pays for it."""

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Modify
from saveends.rules.prose.english.clauses import Verdicts, said_of
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.terms import for_this_action
from saveends.rules.prose.parts import (
    ME,
    TARGET,
    Aside,
    Becomes,
    Choice,
    Do,
    Has,
    Statement,
    Statements,
    Who,
    do,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.writing import incoming

_NOTHING = (Statement(do("nothing"), ME),)
_PRONE = Becomes("prone", timeless=True)


def add_phrases(phrases: Phrases) -> None:
    """Add to the clauses and the sentences."""
    add = phrases.add
    add("payer", "{speaker}|the director|he|she", ME)
    add("bought", "{predicate}", lambda predicate: said_of(0, ME, 0, (predicate,)))
    add(
        "bought",
        "(let|make|have|force|allow|cause) {who} [to] {predicate}",
        lambda who, predicate: said_of(0, who, 0, (predicate,)),
    )
    add("clause", "{payer} can spend {digits} (malice|{resource}) to {bought}", _for_a_price)

    add(
        "loss", "(take {harm}|deal {harm} to (yourself|themself))", lambda harm: Statement(harm, ME)
    )
    add(
        "loss",
        "lose {amount} {health}",
        lambda amount, health: Statement(do("lose", amount=amount), ME),
    )
    add(
        "loss",
        "(become|be) {status} {duration}",
        lambda status, duration: Statement(status, ME, until=duration),
    )
    add("loss", "(fall|drop) prone", Statement(_PRONE, ME))
    add("loss", "take {change} on {this_ability}", lambda change, this_ability: _meanwhile(change))
    add("prize", "deal {extra} [to the target]", lambda extra: (_meanwhile(extra),))
    add(
        "prize", "(gain|have) {change} on {this_ability}", lambda change, **_: (_meanwhile(change),)
    )
    add("prize", "(have|make) {this_ability} {verdicts}", _changing_it)
    add("prize", "{retyping}")
    add(
        "retyping",
        "(have|make) {this_ability} deal {type} damage [instead]",
        lambda this_ability, type: (_meanwhile(modify("extra-damage", type=type)),),
    )
    add("sentence", "{speaker} can [choose to] {loss} to {prize}", _bargain)
    add("sentence", "{speaker} can [choose to] {prize:retyping}", _bargain)
    add(
        "sentence",
        "{who} can choose to (drop|fall) prone in which case {this_ability} {gets} {change}"
        " [against them]",
        _ducking,
    )
    add(
        "predicates",
        "takes? {harm} or ({less:harm} if they choose to {instead:submission}"
        "|[they|a creature] can choose to {instead:submission} instead)",
        lambda harm, instead, less=None: (
            Statement(
                Choice(((Statement(harm),), (Statement(less), instead) if less else (instead,)))
            ),
        ),
    )
    add("submission", "(drop|fall|be knocked) prone", Statement(_PRONE))


def _for_a_price(
    payer: Who, digits: int, bought: Statements, resource: object = None
) -> Statements | None:
    (it,) = bought
    if (
        it.moments
        or isinstance(it.effect, Aside)
        or (isinstance(it.effect, Do) and it.effect.riders)
    ):
        return None
    return (replace(it, price=do("spend", amount=digits).reaction),)


def _ducking(who: Who, change: Modify, **_: object) -> Statements | None:
    """Each target chooses for itself, before the roll."""
    if who != TARGET or change.on != "own-roll":
        return None
    ducks = (Statement(_PRONE), for_this_action(Has((incoming(change),)), TARGET))
    return (Statement(Choice((_NOTHING, ducks)), TARGET, early=True),)


def _meanwhile(rule: AnyRule) -> Statement:
    return for_this_action(Has((rule,)), ME)


def _changing_it(this_ability: object, verdicts: Verdicts) -> Statements | None:
    aimed = any(who for _, who in verdicts)
    return None if aimed else tuple(_meanwhile(rule) for rule, _ in verdicts)


def _bargain(speaker: Who, prize: Statements, loss: Statement | None = None) -> Statements:
    """A choice that the user makes before the roll. Unasked, it declines."""
    taken = (loss, *prize) if loss else prize
    return (Statement(Choice((_NOTHING, taken)), ME, early=True),)
