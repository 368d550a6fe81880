"""Draw Steel's words for what a later strike does: to its targets, or in another type."""

from msgspec.structs import replace

from saveends.games.draw_steel.swaps import TIER_CONDITION
from saveends.rules.language import AnyRule, React
from saveends.rules.prose.english.clauses import said_of_action
from saveends.rules.prose.english.effects import Measure, modify
from saveends.rules.prose.english.movement import force
from saveends.rules.prose.english.terms import for_this_action
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    Action,
    Becomes,
    Changes,
    Choice,
    Do,
    Duration,
    Has,
    Statement,
    Statements,
    Terms,
    Who,
    do,
    using,
)
from saveends.rules.prose.phrases import Match, Phrases
from saveends.rules.prose.words import Words
from saveends.rules.prose.writing import until_word

_OF_ANYONE = ("potency:", "has:", "keyword:", "size-", "minion")
"""The facts that mean the same whoever makes the strike."""
_ON_A_HIT = ("force", "damage")
_PLAIN_TIMES = (Duration("save"), Duration("eot"), Duration("end", Who("they")))
_AS_PRINTED = (Statement(do("nothing"), ME),)

Pairs = tuple[tuple[AnyRule, ...], ...]
"""For each choice, the rules that give an ability another damage type and another condition."""


def add_phrases(phrases: Phrases) -> None:
    """Add to the sentences and the clauses."""
    _add_victims(phrases)
    _add_swaps(phrases)


def _add_victims(phrases: Phrases) -> None:
    add = phrases.add
    phrases.scan("once_more", _after_that_strike, "the")
    add("that_strike", "that (strike|ability)|{once_more} the strike", ())
    add(
        "later_target",
        "(the|each|any) target of {that_strike}"
        "|(each|any|a) creature [or object] (targeted|damaged|hit) by {that_strike}",
        (),
    )
    add("blow_besides", "{later_target} [who {facts}] {predicates}", _on_its_victims)
    add("blow_besides", "if {later_target} {facts} (they|the target) {predicates}", _on_its_victims)
    add(
        "blow_besides",
        "(they|{speaker}|{that_strike}) [{can}] {way:forces} {later_target} {distance}",
        lambda way, distance, can=False, **_: _forcing(way, distance, optional=can),
    )
    add(
        "sentence",
        "{clauses} [{comma} {more:full_clause}] (and|. [additionally]) {blow_besides}",
        lambda clauses, blow_besides, more=(), comma=None: _riding(clauses + more, blow_besides),
    )
    add(
        "full_clause",
        "{action} deals? {type} damage [instead] [{duration}]",
        lambda action, type, duration=None: (
            said_of_action(action, ((modify("extra-damage", type=type), None),), duration)
            if action.scope == "any" and action.by
            else None
        ),
    )


def _add_swaps(phrases: Phrases) -> None:
    add = phrases.add
    add(
        "pair",
        "{type} damage and {imposable}",
        lambda type, imposable: (
            modify("extra-damage", type=type),
            modify(TIER_CONDITION, result=imposable),
        ),
    )
    add("pairs", "{pair}", lambda pair: (pair,))
    add("pairs", "{pair} [or] {pairs}", lambda pair, pairs: (pair, *pairs))
    add("type_and_condition", "(a|the|this ability 's) damage type and condition [imposed]", ())
    add("of_the_list", "[one of] (the following|these) (combinations|pairs|options) :", ())
    add(
        "sentence",
        "{speaker} chooses {type_and_condition} from {of_the_list} {pairs}",
        lambda pairs, **_: _choosing(pairs),
    )
    add(
        "sentence",
        "[(before|after) making the power roll] {speaker} can [choose to]"
        " (replace|change) {type_and_condition} (with|to) [{of_the_list}] {pairs}",
        lambda pairs, **_: _choosing(pairs, _AS_PRINTED),
    )
    add(
        "sentence",
        "{speaker} (enhances|changes|alters) {its} next use of {title}"
        " (changing|replacing) {type_and_condition} (to|with) [{of_the_list}] {pairs}",
        lambda title, pairs, **_: _for_the_next_use(title, pairs),
    )


def _after_that_strike(sentence: Words, place: int) -> list[Match]:
    """No words, if the sentence has already spoken of `that strike`."""
    return [(place, ())] if "that strike" in " ".join(sentence.words[:place]) else []


def _on_its_victims(
    later_target: object, predicates: Statements, facts: Who = SUBJECT
) -> tuple[React, ...] | None:
    only = tuple(it for it in facts.tests if isinstance(it, str) and it.startswith(_OF_ANYONE))
    steps = [_as_a_step(it) for it in predicates]
    if only != facts.tests or facts.place or not all(steps):
        return None
    return tuple(replace(it, on="hit", to="target", only=only) for it in steps if it)


def _as_a_step(it: Statement) -> React | None:
    if it.checks or it.moments or it.agent or it.instead:
        return None
    match it.effect:
        case Do(reaction=React(times=None, optional=False) as step) if step.do in _ON_A_HIT:
            return step
        case Becomes(invented=False) as status if it.until in _PLAIN_TIMES or status.timeless:
            time = it.until and replace(it.until, whose=it.until.whose and TARGET)
            return do("apply", condition=status.name, until=until_word(time, TARGET)).reaction
    return None


def _forcing(way: str, distance: Measure, *, optional: bool) -> tuple[React, ...]:
    """An offer is made once, for all the targets."""
    on, to = ("acted", "targets") if optional else ("hit", "target")
    return (replace(force(way, distance).reaction, on=on, to=to, optional=optional),)


def _riding(clauses: Statements, steps: tuple[React, ...]) -> Statements | None:
    """The clauses change one later strike, which also does this."""
    later = [(it, it.effect.action) for it in clauses if isinstance(it.effect, Changes)]
    firsts = [(it, action) for it, action in later if action.scope == "next"]
    if len({(it.who, action) for it, action in firsts}) != 1:
        return None
    first, action = firsts[0]
    if any(isinstance(it.effect, Do) and (it.effect.offers or it.effect.against) for it in clauses):
        return None  # `That strike` might be the one that they give.
    if action != Action(("strike",), "next", SUBJECT) or first.moments or first.checks:
        return None
    raised = any(getattr(getattr(it.effect, "rule", None), "on", "") == "potency" for it in clauses)
    if raised and any(it.only for it in steps):
        return None  # It might raise this potency too.
    rules = (*steps, do("use-up", on="acted").reaction)
    has = Has(tuple(restricted(it, action.terms) for it in rules))
    return (*clauses, replace(first, effect=has, until=first.until or Duration("encounter")))


def _choosing(pairs: Pairs, *others: Statements) -> Statements:
    options = ((for_this_action(Has(rules), ME),) for rules in pairs)
    return (Statement(Choice((*others, *options)), ME, early=True),)


def _for_the_next_use(title: str, pairs: Pairs) -> Statements:
    facts: Terms = (using(title),)
    over = restricted(do("use-up", on="used").reaction, facts)
    options = tuple(
        (
            Statement(
                Has((*(replace(it, when=facts) for it in rules), over)),
                ME,
                until=Duration("encounter"),
            ),
        )
        for rules in pairs
    )
    return (Statement(Choice(options), ME),)
