"""When something happens, and on what conditions."""

import re

from msgspec.structs import replace

from saveends.rules.language import React
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SUBJECT,
    Aside,
    Check,
    Moment,
    Terms,
    Who,
    alternatives,
    being,
    either,
    opposite,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, Words, names_another

Moments = tuple[Moment, ...]

_MAP_TEXT = """
    adjacent within underground ground water sunlight darkness light terrain hidden invisible moved
    moves shifts shifted swimming climbing burrowing submerged mounted riding line object objects
    wall space squares destroyed disguised outdoors
"""
_FILLER_TEXT = "a an the any is are was has have of to in on at by or their its they them it 's"
_MAP_WORDS = frozenset(_MAP_TEXT.split())
_FILLER = frozenset(_FILLER_TEXT.split())
_LONGEST_NAME = 3


def add_phrases(phrases: Phrases) -> None:
    """Add `moments` and `checks`."""
    _add_events(phrases)
    _add_moments(phrases)
    _add_conditions(phrases)


def _add_events(phrases: Phrases) -> None:
    add = phrases.add
    add("damage", "[any] damage", ())
    add("damage", "{types} damage")
    add("damage", "damage that isn't {types} damage", lambda types: opposite(types))
    add("one_deed", "[a|an|any] {deeds}")
    add("one_deed", "an (enemy|enemy 's) {deeds}", lambda deeds: ("actor.enemy", *deeds))

    add("event", "(takes?|would take) {damage}", lambda damage: Moment("damaged", damage))
    add(
        "event",
        "(takes?|would take) {damage} from {one_deed}",
        lambda damage, one_deed: Moment("damaged", damage + one_deed),
    )
    add(
        "event",
        "(takes? {damage} from|(is|are) damaged by) {who}",
        lambda who, damage=(): Moment("damaged", damage, other=who),
    )
    add(
        "event",
        "(deals? {damage} to|damages?) {who} [with {one_deed}]",
        lambda who, damage=(), one_deed=(): _done_to(who, "damaged", damage + one_deed),
    )
    add(
        "event",
        "(is|are) targeted (by|with) {one_deed}",
        lambda one_deed: Moment("targeted", one_deed),
    )
    add(
        "event",
        "(makes?|uses?) {one_deed} {who:aimed}|targets? {who} with {one_deed}",
        lambda one_deed, who: _done_to(who, "targeted", one_deed),
    )
    add("event", "(makes?|uses?) {one_deed}", lambda one_deed: Moment("acted", one_deed))
    add(
        "event",
        "(makes?|uses?) {one_deed} that doesn't (target|include) {person}",
        lambda one_deed, person: (
            Moment("acted", (*one_deed, "!targets-source")) if person == ME else None
        ),
    )
    add(
        "event",
        "(is|are|would be) reduced to 0 {health} [by {damage}]",
        lambda health, damage=(): Moment("dropping", damage),
    )
    add("event", "dies?|(is|are) killed", Moment("died"))
    add(
        "event",
        "reduces? {who} to 0 {health}",
        lambda who, health: Moment("killed", other=who, other_role="target"),
    )
    add("event", "regains? {health}", Moment("healed"))
    add("event", "(is|are) (force|forced) moved", Moment("force-moved"))
    add("event", "force moves? {who}", lambda who: _done_to(who, "force-moved"))
    add(
        "event",
        "(is|are) (made|knocked) {named}",
        lambda named: Moment("imposed", (f"gaining:{named}",)),
    )

    add("event", "(is|are) {qualities}", _gaining)
    add(
        "event",
        "imposes? a condition on {who}",
        lambda who: _done_to(who, "imposed"),
    )
    add("event", "[willingly] moves?", Moment("moved"))

    add("turn_edge", "(starts?|begins?) {its} turn", "turn-start")
    add("turn_edge", "ends? {its} turn", "turn-end")
    add("event", "{turn_edge}", lambda turn_edge: Moment(turn_edge))
    add(
        "event",
        "{turn_edge} [while] {being}",
        lambda turn_edge, being: Moment(turn_edge, who=being),
    )
    add("event", "{turn_edge} there", lambda turn_edge: Moment(turn_edge, who=_INSIDE))
    add(
        "event",
        "{turn_edge} (with|at) 0 {health}",
        lambda turn_edge, health: Moment(turn_edge, who=being("spent")),
    )
    add(
        "event",
        "takes? {damage} while at 0 {health}",
        lambda damage, health: Moment("damaged", damage, being("spent")),
    )
    add(
        "event",
        "(comes?|moves?) {place}",
        lambda place: None if place.place == "elsewhere" else Moment("entered", who=place),
    )
    add("event", "(enters?|moves? into) {zone}", Moment("entered", who=_INSIDE))


_INSIDE = being(place="area")


def _gaining(qualities: Who) -> Moment | None:
    """`Whenever it is dazed or slowed` means as it becomes so."""
    facts = alternatives(qualities.tests[0])
    if not all(fact.startswith("has:") for fact in facts):
        return None
    return Moment("imposed", (tuple(fact.replace("has:", "gaining:") for fact in facts),))


def _done_to(who: Who, event: str, terms: Terms = ()) -> Moment:
    """The subject does something, which is an event that happens to another."""
    return Moment(event, terms, who, SUBJECT, other_first=True)


def _add_moments(phrases: Phrases) -> None:
    add = phrases.add
    add("period", "(in a|in|each|per|a) round", "round")
    add("period", "(on a|in a|each|per|a) turn", "turn")
    add("period", "(in an|in the|each|per) encounter", "fight")
    add("limited", "{event}")
    add(
        "limited",
        "{event} for the first time {period}",
        lambda event, period: replace(event, once=period),
    )
    add("events", "{limited}", lambda limited: (limited,))
    add("events", "{limited} or {events}", lambda limited, events: (limited, *events))
    add(
        "events",
        "starts? or ends? {its} turn {being}",
        lambda its, being: (Moment("turn-start", who=being), Moment("turn-end", who=being)),
    )
    add("happening", "{who} {events}", happening_to)

    add("moments", "(when|whenever|each time|after) {happening}")
    add("moments", "(when|whenever) {happening} {place}", _somewhere)
    add(
        "moments",
        "the first time [{period}] [that] {happening}",
        lambda happening, period="fight": once(happening, period),
    )
    add(
        "moments",
        "at the {edge} of (each of {whose} turns|{whose} turn)",
        lambda edge, whose: (Moment(f"turn-{edge}", who=whose),),
    )
    add(
        "moments",
        "at the {edge} of (each|every) round",
        lambda edge: (Moment(f"round-{edge}", who=ME),),
    )
    add(
        "moments",
        "at the {edge} of (each|every) turn",
        lambda edge: (Moment(f"turn-{edge}", who=ANYONE),),
    )


def happening_to(who: Who, events: Moments) -> Moments | None:
    """The events with their subject. Those that differ only in one fact become one."""
    moments: list[Moment] = []
    for event in events:
        if event.other_first:
            moment = replace(event, other=who)
            if event.who.role == "they" and moments:
                moment = replace(moment, who=moments[-1].who)
        elif subject := who.that_is(event.who):
            moment = replace(event, who=subject)
        else:
            return None
        if moments and replace(moments[-1], terms=moment.terms) == moment:
            terms = either(moments.pop().terms, moment.terms)
            if terms is None:
                return None
            moment = replace(moment, terms=terms)
        moments.append(moment)
    return tuple(moments)


def _somewhere(happening: Moments, place: Who) -> Moments | None:
    """`Whenever an ally dies within 5 squares`."""
    (moment, *more), who = happening, happening[0].who.that_is(place)
    return None if more or moment.other or not who else (replace(moment, who=who),)


def once(moments: Moments, period: str) -> Moments | None:
    """A limit on a moment. Several moments would each keep their own count."""
    return (replace(moments[0], once=period),) if len(moments) == 1 else None


def _add_conditions(phrases: Phrases) -> None:
    add = phrases.add
    add("condition", "{who} {facts}", lambda who, facts: _about(who, facts))
    add("condition", "{being}", lambda being: _about(SUBJECT, being))
    add(
        "condition",
        "{person} (has|have) {who} {named}",
        lambda person, who, named: Check((f"held:{named}",), who) if person == ME else None,
    )
    add(
        "condition",
        "{person} (took|has taken|have taken) {types} damage since the start of {its}"
        " (previous|last) turn",
        _harmed_lately,
    )
    phrases.scan("table_fact", _table_fact(phrases.scanners["circumstance"]))
    add("any_condition", "{condition}")
    add("any_condition", "{table_fact} [{on_this_occasion}]", lambda table_fact, **_: table_fact)
    add("on_this_occasion", "when {person} uses? this {deed}|(on {its}|this) turn")
    add("on_this_occasion", "who also has this trait")
    add("conditions", "{any_condition}", lambda any_condition: (any_condition,))
    add(
        "conditions",
        "{any_condition} and [if] {conditions}",
        lambda any_condition, conditions: (any_condition, *conditions),
    )
    add("checks", "(if|while|as long as) {conditions}")
    add("checks", "unless {any_condition}", _unless)


def _about(who: Who, facts: Who) -> Check | None:
    if who.role in ("each", "some") or who.place or facts.place not in (None, "area"):
        return None
    return Check(facts.tests, who, facts.place)


def _unless(any_condition: Check) -> tuple[Check] | None:
    terms = None if any_condition.place else opposite(any_condition.terms)
    return (replace(any_condition, terms=terms),) if terms else None


def _harmed_lately(person: Who, types: Terms, its: object) -> Check:
    facts = alternatives(types[0])
    flag = "took-" + "-or-".join(fact.removeprefix("type:") for fact in facts)
    upkeep = (
        React(says="", on="damaged", any=facts, do="mark", text=flag),
        React(says="", on="turn-start", do="unmark", text=flag),
    )
    return Check((f"marked:{flag}",), person, upkeep=upkeep)


def _table_fact(scenery: Scanner) -> Scanner:
    """Finds a condition that is only about the map, and names it for the table to declare."""

    def scan(sentence: Words, start: int) -> list[Match]:
        found: list[tuple[int, Aside]] = list(scenery(sentence, start))
        if not found or _MAP_WORDS.isdisjoint(words := sentence.words[start : found[-1][0]]):
            return []
        alone = words[0] == SPEAKER and not names_another(words)
        return [(found[-1][0], Check((_declared(words),), ME if alone else None))]

    return scan


def _declared(words: tuple[str, ...]) -> str:
    """The fact for some words, such as `given:deep-water`. It does not hold unless declared."""
    plain = [it for it in words if it not in _FILLER and re.fullmatch(r"[a-z0-9'-]+", it)]
    denial = [it for it in plain if it in ("not", "no") or it.endswith("n't")]
    name = "-".join([it.replace("'", "") for it in plain if it not in denial][-_LONGEST_NAME:])
    if denial and "destroyed" in plain:
        return f"!given:{name}"  # Things are whole until the table says otherwise.
    return f"given:not-{name}" if denial else f"given:{name}"
