"""Conditions: what the engine can test, and facts that only the table knows."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.language import React
from saveends.rules.prose.parts import (
    FRESH,
    ME,
    SUBJECT,
    TARGET,
    THEY,
    Aside,
    Check,
    Terms,
    Who,
    alternatives,
    being,
    either,
    mentions,
    opposite,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, Words, names_another

_MAP_TEXT = """
    adjacent within underground ground water sunlight darkness light terrain hidden invisible moved
    moves shifts shifted swimming climbing burrowing submerged mounted riding line object objects
    wall space squares destroyed outdoors cover concealment flanked square beneath above below
    jump land lands shift teleport teleports ceiling touching wearing unaware observed surface
"""
_FILLER_TEXT = """
    a an the any is are was has have of to in on at by or their its they them it 's this turn start
    direct
"""
_MAP_WORDS = frozenset(_MAP_TEXT.split())
_FILLER = frozenset(_FILLER_TEXT.split())
_LOCATING = frozenset({"in", "on", "at", "inside", "under", "beneath", "behind", "along", "caught"})
_SHAPES = frozenset({"area", "areas", "path", "cube", "burst", "center", "edge"})
_PREDICATES = frozenset({"is", "are", "can", "can't", "has", "have", "falls", "who"})
_LONGEST_NAME = 3
_KILLED = ("dead",)


def add_phrases(phrases: Phrases) -> None:
    """Add `checks`."""
    add = phrases.add
    add("condition", "{who} {facts}", lambda who, facts: _about(who, facts))
    add("condition", "{being}", lambda being: _about(SUBJECT, being))
    add(
        "condition",
        "{person} (has|have) {who} {named}",
        lambda person, who, named: (
            Check((f"held:{named}",), who, speaker_first=True) if person == ME else None
        ),
    )
    add(
        "condition",
        "{person} ({has_taken}|{denial:has_not_taken}) {damage} {lately}",
        _harmed_lately,
    )
    add(
        "condition",
        "{speaker} {be} grabbing the target",
        Check(("held:grabbed",), TARGET, speaker_first=True),
    )
    add("condition", "{speaker} {be} [still] (alive|in the encounter)", Check(("!dead",), ME))
    add("has_taken", "took|(has|have) taken", ())
    add("has_not_taken", "(hasn't|haven't) taken|(didn't|did not) take", "!")
    add("lately", "since the start of {its} (previous|last) turn", "turn-start")
    add("lately", "since [the end of] {its} (previous|last) turn", "turn-end")
    add("lately", "[during|in] (this|the current) round", "round-end")
    add(
        "condition",
        "({person} {be} {forced}|{_:this_one} {forces} {person}) adjacent to {other:person}",
        lambda person, **_: Check(("given:moved-adjacent",), person),
    )
    _add_outcomes(phrases)
    add(
        "condition",
        "{_:this_one} {imposes} {who}",
        lambda imposes, who: _about(who, being(FRESH + imposes)),
    )
    add(
        "condition",
        "{_:this_one} (makes|knocks|leaves) {who} {named:imposable}",
        lambda who, named: _about(who, being(FRESH + named)),
    )
    phrases.scan("table_fact", _table_fact(phrases.scanners["occasion"]))
    phrases.scan("tallied", _countable(phrases.scanners["plain_words"]))
    phrases.scan("bystander", _bystander(phrases.scanners["occasion_with_conditions"]))
    add("fact", "{be} (force moved|{forced}) into {whereabouts}", being("given:collision"))
    add("fact", "takes? damage from (this|the) forced movement", being("given:collision"))
    add("any_condition", "{bystander}")
    phrases.scan("locator", _locator(phrases.scanners["route"]))
    add(
        "any_condition",
        "{condition} [when {person} uses? this {deed}]",
        lambda condition, **_: condition,
    )
    add("any_condition", "{table_fact} [{on_this_occasion}]", lambda table_fact, **_: table_fact)
    add("on_this_occasion", "[(on {its}|this) turn] (when|before) {using_it}|(on {its}|this) turn")
    add("on_this_occasion", "who also has this trait")
    add("conditions", "{first:any_condition} or [if|while] {second:any_condition}", _either)
    add("conditions", "{any_condition}", lambda any_condition: (any_condition,))
    add(
        "conditions",
        "{any_condition} and [if] {conditions}",
        lambda any_condition, conditions: (any_condition, *conditions),
    )
    add("conditions", "{any_condition} and {facts}", _and_besides)
    add("checks", "if {conditions}")
    add(
        "checks",
        "([made] while|[for] as long as) {conditions}",
        lambda conditions: tuple(replace(it, ongoing=True) for it in conditions),
    )
    add("checks", "unless {any_condition}", _unless)


def _add_outcomes(phrases: Phrases) -> None:
    """What an ability's own damage has done to a target, in any voice."""
    add = phrases.add
    add("this_blow", "{_:this_one}|this damage|the damage (from|of|dealt by) {_:this_one}")
    add("by_this_blow", "[in] this way|(by|from) {_:this_blow}")
    add("victim", "(the|a|any) target [creature]", ())
    add("victim", "(a|an|any) {noun}", lambda noun: noun.tests)
    add("undone", "reduced to {zero} {_:health}")
    add("undone", "killed|slain", _KILLED)
    add("succumbs", "{_:be} {undone}|drops? to {zero} {_:health}")
    add("succumbs", "dies?", _KILLED)
    add("undoes", "reduces {victim} (to {zero} {_:health}|'s {_:health} to {zero})", _of_a_victim)
    add("undoes", "kills {victim}", _of_a_victim)
    add("downed", "{_:this_blow} {undoes}|the target {succumbs}")
    add("downed", "{victim} {zero:succumbs} {_:by_this_blow}", _of_a_victim)
    add("condition", "{downed}", lambda downed: Check(downed, TARGET, after_the_roll=True))
    add(
        "detail",
        "({undone}|(who|that) {undone:succumbs}) {_:by_this_blow}",
        lambda undone: Who("target", undone),
    )


def _of_a_victim(victim: Terms, zero: Terms = _KILLED) -> Terms:
    return zero + victim


def _about(who: Who, facts: Who) -> Check | None:
    if who.role in ("each", "some") or who.place or facts.place not in (None, "area"):
        return None
    return Check(facts.tests, who, facts.place)


def _either(first: Check, second: Check) -> tuple[Check] | None:
    """Two conditions on one creature, or one on a creature and one that only the table knows."""
    terms = either(first.terms, second.terms)
    alike = second.who in (first.who, THEY) or mentions(second.terms, "given:")
    if not (terms and alike) or first.place or second.place or first.upkeep or second.upkeep:
        return None
    return (replace(first, terms=terms),)


def _and_besides(any_condition: Check, facts: Who) -> tuple[Check, ...] | None:
    """`If the target is pulled adjacent to the ogre and is prone` asks both of the target."""
    more = _about(TARGET, facts) if TARGET in (any_condition.who, any_condition.topic) else None
    return (any_condition, more) if more else None


def _unless(any_condition: Check) -> tuple[Check] | None:
    terms = None if any_condition.place else opposite(any_condition.terms)
    return (replace(any_condition, terms=terms),) if terms else None


def _harmed_lately(
    person: Who, damage: Terms, lately: str, has_taken: object = None, denial: str = ""
) -> Check | None:
    """The speaker notes such damage, and forgets it at the event that `lately` names."""
    facts = tuple(fact for term in damage for fact in alternatives(term))
    if damage[1:] or any(not fact.startswith("type:") for fact in facts):
        return None
    flag = "took-" + ("-or-".join(fact.removeprefix("type:") for fact in facts) or "damage")
    upkeep = (
        React(says="", on="damaged", any=facts, do="mark", text=flag),
        React(says="", on=lately, do="unmark", text=flag),
    )
    return Check((f"{denial}has-mark:{flag}",), person, upkeep=upkeep)


def _table_fact(scenery: Scanner) -> Scanner:
    """Finds a condition that is only about the map, and names it for the table to declare."""

    def scan(sentence: Words, start: int) -> list[Match]:
        found: list[tuple[int, Aside]] = list(scenery(sentence, start))
        if not found or _MAP_WORDS.isdisjoint(words := sentence.words[start : found[-1][0]]):
            return []
        return [(found[-1][0], declared_fact(words))]

    return scan


def declared_fact(words: tuple[str, ...]) -> Check:
    """A condition in these words, which holds if the table says that it does."""
    alone = words[0] == SPEAKER and not names_another(words)
    foes = any(it.startswith(("target", "creature", "enem")) for it in words[2:])
    topic = TARGET if words[:2] == ("the", "target") and not foes else None
    if words[0] == "they" and not names_another(words) and SPEAKER not in words:
        topic = THEY
    elif words[0] == SPEAKER and words[1:2] != ("'s",):
        topic = ME
    elif words[:2] == ("the", "attacker") and not foes:
        topic = Who("attacker")
    return Check((_declared(words),), ME if alone else None, topic=topic)


def _countable(scenery: Scanner) -> Scanner:
    """Finds something that the table can count on the map: `goblin adjacent to them`."""
    return lambda sentence, start: [
        it
        for it in scenery(sentence, start)
        if not (_MAP_WORDS | {"area"}).isdisjoint(words := sentence.words[start : it[0]])
        # Squares that are yet to be moved cannot be counted now.
        if words[0] != "square"
        or any(word.endswith("ed") or word in ("fell", "dove") for word in words)
    ]


def _locator(route: Scanner) -> Scanner:
    """Finds words that pick creatures out on the map: `beneath the falling pillar`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        last = max((end for end, _ in route(sentence, start)), default=start)
        for end in range(start + 2, last + 1):
            words, following = sentence.words[start:end], sentence.words[end : end + 1]
            whole = end == last or _PREDICATES.issuperset(following)
            if whole and words[0] in _LOCATING and not (_MAP_WORDS | _SHAPES).isdisjoint(words):
                yield end, ()
            if whole:
                return

    return scan


def _bystander(scenery: Scanner) -> Scanner:
    """Finds a condition on whoever stands somewhere: `any ally within 3 squares is prone`."""

    def scan(sentence: Words, start: int) -> list[Match]:
        found = list(scenery(sentence, start))
        words = sentence.words[start : found[-1][0]] if found else ()
        placed = not {"within", "adjacent"}.isdisjoint(words) and "target" not in words[:3]
        if not placed or words[0] not in ("a", "an", "any", "another", "one"):
            return []
        return [(found[-1][0], Check((_declared(words),)))]

    return scan


def _declared(words: tuple[str, ...]) -> str:
    """The fact for some words, such as `given:deep-water`. It does not hold unless declared."""
    plain = [it for it in words if it not in _FILLER and re.fullmatch(r"[a-z0-9'-]+", it)]
    denial = [it for it in plain if it in ("not", "no") or it.endswith("n't")]
    name = "-".join([it.replace("'", "") for it in plain if it not in denial][-_LONGEST_NAME:])
    if denial and "destroyed" in plain:
        return f"!given:{name}"  # Things are whole until the table says otherwise.
    return f"given:not-{name}" if denial else f"given:{name}"
