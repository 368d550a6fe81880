"""How subjects, effects, triggers, conditions and durations combine into a sentence.

What leads a sentence governs all that follows it. What trails an effect governs that effect, and
a duration also reaches back to the lasting effects before it. Where that might not be what is
meant, the sentence is turned down.
"""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Forbid
from saveends.rules.prose.english.effects import HALF_DAMAGE, modify
from saveends.rules.prose.english.triggers import Moments, happening_to, once
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SUBJECT,
    TARGET,
    Action,
    Aside,
    Becomes,
    Changes,
    Check,
    Do,
    Duration,
    Effect,
    Has,
    Statement,
    Statements,
    Who,
    alternatives,
    do,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, Words, names_another

Adjunct = Callable[[Statement], Statement | None]
"""What a trigger, a condition or a duration does to a statement that it governs."""


def add_phrases(phrases: Phrases) -> None:
    """Add `sentence`, and the clauses that it is built from."""
    _add_adjuncts(phrases)
    _add_predicates(phrases)
    _add_clauses(phrases)
    add = phrases.add
    add("join", "and|then|and then|;")
    add("clauses", "{full_clause}")
    add("clauses", "{full_clause} {join} {rest:clauses}", _joined)
    add("clauses", "{start:here} {lead} [:] {end:here} {clauses}", _led)
    add("clauses", "{story} {join} {clauses}", _after_story)
    add("clauses", "{story:scenery} {clauses:dealing}", _after_story)
    add("sentence", "[additionally|in addition] {clauses}")
    add("sentence", "{clauses} . this damage can't be reduced in any way", _unreduced)
    add("sentence", "{person} dies? only if {deaths}", _dies_only)
    add("deaths", "{happening}")
    add("deaths", "{happening} [or] if {deaths}", lambda happening, deaths: happening + deaths)

    add("bare", "{predicates}|{elided}")
    add("trait", "{sentence}")
    add("trait", "{bare}", lambda bare: _said_of(0, ME, 0, bare))
    add("result", "{sentence}")
    add("result", "{bare}", lambda bare: _said_of(0, TARGET, 0, bare))
    add("phrase", "{result}", _until_removed)
    add(
        "opening",
        "[additionally] [once {period}|{checks}] ({moments}|if {moments:happening}) {rest}",
        lambda moments, **_: moments,
    )
    phrases.scan("rest", _after_a_comma)

    add("about_speaker", f"{SPEAKER} {{alone}}")
    phrases.scan("alone", _naming_nobody)
    add("scene", "{long_scenery}")
    add("scene", "{long_scenery} (but|while|if|when|who|which|after|before) {more:long_scenery}")
    add("scene", "(while|if|when|whenever) {long_scenery}")
    add("scene", "{bare}", lambda bare: all(_is_scenery(it) for it in bare) or None)
    add("scene", "{long_scenery} {duration} [{more:long_scenery}]")
    add("scene", "{duration} {long_scenery}")
    add("scene", "(a|an|any|each|the) [{ailment}] objects? {predicates}")


def _joined(full_clause: Statements, join: object, rest: Statements) -> Statements | None:
    """What comes after an action that the table runs may be about that action."""
    last = full_clause[-1].effect
    return None if isinstance(last, Aside) and not last.scenery else full_clause + rest


def _is_scenery(it: Statement) -> bool:
    return isinstance(it.effect, Aside) and it.effect.scenery


def _until_removed(result: Statements) -> Statements:
    """What the table puts on a creature by hand needs no duration."""
    forever = Duration("removed")
    return tuple(
        replace(it, during=it.during or forever)
        if it.moments
        else replace(it, until=it.until or forever)
        if isinstance(it.effect, Has | Changes)
        else it
        for it in result
    )


def _naming_nobody(sentence: Words, place: int) -> list[Match]:
    """The rest of a sentence, if it names no other creature for a later `they` to mean."""
    return [] if names_another(sentence.words[place:]) else [(len(sentence.words), ())]


def _after_a_comma(sentence: Words, place: int) -> list[Match]:
    """The rest of a sentence, whatever it says."""
    return [(len(sentence.words), ())] if place in sentence.commas else []


def _add_adjuncts(phrases: Phrases) -> None:
    add = phrases.add
    add("lead", "{checks}", lambda checks: _checking(checks))
    add("lead", "{duration}", lambda duration: _lasting(duration))
    add("lead", "{moments} [and {conditions}]", _at)
    add("lead", "if {moments:happening}", _at)
    add("lead", "once {period}", lambda period: _limiting(period))
    add("lead", "against {who}", lambda who: _against(who))
    add("lead", "after {triggering} (resolves|is resolved)", lambda triggering: _afterwards)


def _checking(checks: tuple[Check, ...]) -> Adjunct:
    return lambda it: replace(it, checks=checks + it.checks)


def _lasting(duration: Duration) -> Adjunct:
    def govern(it: Statement) -> Statement | None:
        if it.moments:
            return None if it.during else replace(it, during=duration)
        return None if it.until or isinstance(it.effect, Do) else replace(it, until=duration)

    return govern


def _at(moments: Moments, conditions: tuple[Check, ...] = ()) -> Adjunct:
    return lambda it: (
        None if it.moments else replace(it, moments=moments, checks=conditions + it.checks)
    )


def _limiting(period: str) -> Adjunct:
    return lambda it: (
        ((moments := once(it.moments, period)) and replace(it, moments=moments)) or None
    )


def _against(who: Who) -> Adjunct:
    def govern(it: Statement) -> Statement | None:
        if not isinstance(it.effect, Changes) or it.effect.action.against:
            return None
        return replace(it, effect=replace(it.effect, action=replace(it.effect.action, against=who)))

    return govern


def _afterwards(it: Statement) -> Statement | None:
    """What is done at one moment comes after the action in any case."""
    return it if isinstance(it.effect, Do | Aside) else None


def _govern(adjunct: Adjunct, statements: Statements) -> Statements | None:
    governed = tuple(filter(None, map(adjunct, statements)))
    return governed if len(governed) == len(statements) else None


def _led(start: int, lead: Adjunct, end: int, clauses: Statements) -> Statements | None:
    governed = _govern(
        lead, tuple(replace(it, setting=((start, end), *it.setting)) for it in clauses)
    )
    if governed and len(governed[0].checks) > len(clauses[0].checks) and not governed[0].moments:
        # In `if A, B, and if C, D`, there is no telling whether D needs A.
        return None if any(it.checks != clauses[0].checks for it in clauses) else governed
    return governed


def _add_predicates(phrases: Phrases) -> None:
    add = phrases.add
    for adjuncts in (
        "[{duration}] [{checks}]",
        "{checks} {duration}",
        "[{duration}] {moments} [{checks}]",
        "{moments} {during:duration}",
    ):
        add("predicate", f"{{effect}} {adjuncts} {{end:here}}", _timed)
    add("predicate", "{effect} after {triggering} (resolves|is resolved)", _afterwards_only)
    add("predicates", "{predicate}", lambda predicate: (predicate,))
    add("predicates", "{predicate} [{join}] {rest:predicates}", _listed)
    add("predicates", "{predicate} [and] {rest:elided}", _listed)
    add(
        "elided",
        "({effect:status}|{effect:having}) [{duration}] [and] {rest:predicates}",
        lambda rest, **first: _listed(_elided(**first)[0], rest),
    )
    add("elided", "({effect:status}|{effect:having}) [{duration}]", _elided)
    add(
        "elided",
        "{effect:status} [and] {rest:elided}",
        lambda effect, rest: _listed(Statement(effect), rest),
    )


def _timed(
    effect: Effect,
    duration: Duration | None = None,
    checks: tuple[Check, ...] = (),
    moments: Moments = (),
    during: Duration | None = None,
    end: int | None = None,
) -> Statement | None:
    if isinstance(effect, Aside) and end:
        effect = replace(effect, span=(effect.span[0], end))
    if (duration and isinstance(effect, Do)) or (during and not isinstance(effect, Do)):
        return None
    return Statement(effect, SUBJECT, checks, moments, duration, during)


def _elided(effect: Effect, duration: Duration | None = None) -> Statements:
    """An effect that shares the verb before it: `is dazed and slowed`."""
    return (Statement(effect, until=duration),)


def _afterwards_only(effect: Effect, triggering: object) -> Statement | None:
    return _afterwards(Statement(effect))


def _listed(predicate: Statement, rest: Statements, join: object = None) -> Statements | None:
    effect, following = predicate.effect, rest[0]
    if isinstance(effect, Aside):
        return (predicate, *rest) if effect.scenery else None
    if following.checks and not predicate.checks:
        return None
    if isinstance(effect, Do):
        unsure = following.moments or (_is_apart(predicate) and not _is_apart(following))
        return None if unsure else (predicate, *rest)
    if not (predicate.until or (isinstance(effect, Becomes) and effect.timeless)):
        predicate = replace(predicate, until=following.until)
    return (predicate, *rest)


def _is_apart(it: Statement) -> bool:
    """Whether it stands even if an optional effect before it is not taken."""
    return isinstance(it.effect, Aside) or (
        isinstance(it.effect, Do) and (it.effect.reaction.optional or it.effect.offers)
    )


def _add_clauses(phrases: Phrases) -> None:
    add = phrases.add
    add("full_clause", "{start:here} {who} {end:here} {predicates}", _said_of)
    add(
        "full_clause",
        "{start:here} {who:group} (who|that) {events} [and [who] {facts}] {end:here} {predicates}",
        _said_of_whoever,
    )
    add("full_clause", "{clause} [{duration}] [{checks}]", _trailed)
    add("full_clause", "{action} {verdicts} [{duration}] [{checks}]", said_of_action)
    add(
        "full_clause",
        "{action} {first:verdicts} {if_first:checks} and {second:verdicts} {if_second:checks}",
        _each_on_its_terms,
    )
    add("verdict", "{gets} {change}", lambda gets, change: (change, None))
    add("verdict", "{gets} {change} {aimed}", lambda gets, change, aimed: (change, aimed))
    add("verdict", "deals? {extra} [(to|against) {who}]", lambda extra, who=None: (extra, who))
    add("verdicts", "[also] {verdict}", lambda verdict: (verdict,))
    add("verdicts", "{verdict} and {verdicts}", _more_verdicts)

    add(
        "clause",
        "{blow} is halved",
        (Statement(Changes(HALF_DAMAGE, Action(scope="trigger")), ME),),
    )
    add(
        "clause",
        f"({SPEAKER}|you|he|she|they) deals? {{harm}} to {{who}}",
        lambda harm, who, **_: (Statement(harm, who),),
    )
    add(
        "clause",
        "(the|any) damage dealt by {triggering} is halved",
        (Statement(Changes(HALF_DAMAGE, Action(scope="trigger", against=ANYONE)), ME),),
    )
    add(
        "clause",
        "[any] damage dealt to {who} is halved",
        lambda who: (Statement(Has((HALF_DAMAGE,)), who),),
    )
    add(
        "clause",
        "{whose} speed is {digits}",
        lambda whose, digits: (Statement(Has((modify("speed", add=digits, cap=digits),)), whose),),
    )
    add(
        "clause",
        "{start:here} ({action}|{person}) (deals? {extra}|{gets} {change}) [with {deeds} used]"
        " (to|against) objects {end:here}",
        lambda start, end, **_: (Statement(Aside((start, end)), ME),),
    )
    add("dealing", "(dealing|to deal) {harm} to {who}", lambda harm, who: (Statement(harm, who),))
    add("full_clause", f"({SPEAKER}|you) and {{who}} {{predicates}}", _said_of_both)
    phrases.scan("story", _story(phrases.scanners["scenery"]))


def _said_of(start: int, who: Who, end: int, predicates: Statements) -> Statements:
    return tuple(replace(it, who=who, setting=((start, end),)) for it in predicates)


def _said_of_whoever(
    start: int, who: Who, events: Moments, end: int, predicates: Statements, facts: Who = SUBJECT
) -> Statements | None:
    """`Any enemy who enters the area takes 3 damage.`"""
    subject = who.that_is(facts)
    moments = subject and happening_to(subject, events)
    if not moments:
        return None
    return _govern(_at(moments), _said_of(start, Who("that"), end, predicates))


def _trailed(
    clause: Statements, duration: Duration | None = None, checks: tuple[Check, ...] = ()
) -> Statements | None:
    checked = _govern(_checking(checks), clause)
    return _govern(_lasting(duration), checked) if duration and checked else checked


Verdicts = tuple[tuple[AnyRule, Who | None], ...]
"""Changes to an action, each perhaps only against some creatures."""


def _more_verdicts(verdict: tuple[AnyRule, Who | None], verdicts: Verdicts) -> Verdicts | None:
    return (verdict, *verdicts) if verdict[1] == verdicts[0][1] else None


def said_of_action(
    action: Action,
    verdicts: Verdicts,
    duration: Duration | None = None,
    checks: tuple[Check, ...] = (),
) -> Statements | None:
    """`Ranged strikes against the ogre take a -2 penalty.`"""
    if action.against and verdicts[0][1]:
        return None
    action = replace(action, against=action.against or verdicts[0][1])
    if action.by:
        who, action = action.by, replace(action, by=SUBJECT)
    elif action.against:
        who, action = action.against, replace(action, against=SUBJECT)
    elif action.scope == "trigger":
        who = ME
    else:
        return None
    clause = tuple(Statement(Changes(change, action), who) for change, _ in verdicts)
    return _trailed(clause, duration, checks)


def _each_on_its_terms(
    action: Action,
    first: Verdicts,
    if_first: tuple[Check, ...],
    second: Verdicts,
    if_second: tuple[Check, ...],
) -> Statements | None:
    one = said_of_action(action, first, checks=if_first)
    other = said_of_action(action, second, checks=if_second)
    return one and other and one + other


def _said_of_both(who: Who, predicates: Statements) -> Statements | None:
    if who.role not in ("target", "each", "some") or (who.tests == ("ally",) and not who.place):
        return None
    if not all(isinstance(it.effect, Do | Has) for it in predicates):
        return None
    return _said_of(0, ME, 0, predicates) + _said_of(0, who, 0, predicates)


def _story(scenery: Scanner) -> Scanner:
    """Finds something that the speaker does, with no rule in it: `the ogre roars`."""

    def scan(sentence: Words, place: int) -> Iterable[Match]:
        match sentence.words[place : place + 2]:
            case (subject, verb) if subject == SPEAKER and re.fullmatch("[a-z]+s", verb):
                return scenery(sentence, place)
        return ()

    return scan


def _after_story(story: Aside, clauses: Statements, join: object = None) -> Statements | None:
    """`The ogre roars, and each target is dazed.` A pronoun might mean anything in the story."""
    unsure = clauses[0].who.role in ("they", "that") and not clauses[0].checks
    return None if unsure else (Statement(story, ME), *clauses)


def _unreduced(clauses: Statements) -> Statements | None:
    """Damage that cannot be reduced is a loss of health."""
    match clauses:
        case (Statement(effect=Do(reaction=reaction)) as only,) if reaction.do == "damage":
            return (replace(only, effect=Do(replace(reaction, do="lose", type=None))),)
    return None


def _dies_only(person: Who, deaths: Moments) -> Statements | None:
    """It stays at 0 health unless the blow is of a fatal kind, and dies at the other moments."""
    blows = [it for it in deaths if it.event == "dropping"]
    if person != ME or any(len(it.terms) != 1 for it in blows):
        return None
    fatal = tuple(fact for it in blows for fact in alternatives(it.terms[0]))
    later = tuple(
        replace(it, who=replace(it.who, role="speaker")) for it in deaths if it not in blows
    )
    lives = Statement(Has((Forbid(says="", on="die", unless=fatal),)), ME)
    return (lives, Statement(do("die"), ME, moments=later)) if later else (lives,)
