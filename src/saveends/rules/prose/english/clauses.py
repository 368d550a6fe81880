"""Clauses: a subject with its predicates, or an action with what changes it."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Forbid
from saveends.rules.prose.english import effects
from saveends.rules.prose.english.adjuncts import (
    at_moments,
    checking,
    govern,
    is_apart,
    lasting,
    led,
)
from saveends.rules.prose.english.effects import HALF_DAMAGE, counted, modify
from saveends.rules.prose.english.modifiers import fixed, measured, shifted
from saveends.rules.prose.english.triggers import Moments, happening_to
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SUBJECT,
    TARGET,
    THEY,
    Action,
    Aside,
    Changes,
    Check,
    Do,
    Duration,
    Effect,
    Has,
    Moment,
    Statement,
    Statements,
    Terms,
    Who,
    being,
    is_done_at_once,
    using,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.words import Span, names_another

Verdicts = tuple[tuple[AnyRule, Who | None], ...]
"""Changes to an action, each perhaps only against some creatures."""
Whoever = Callable[[Statements], Statements | None]
"""A subject with a trigger in it, which makes a clause of any predicates."""
_KIND = re.compile(r"!?(?:keyword:|(?:minion|pc|ally|enemy|self)$)")


def add_phrases(phrases: Phrases) -> None:
    """Add `full_clause`."""
    add = phrases.add
    add("full_clause", "{start:here} {who} {end:here} {predicates}", said_of)
    add(
        "full_clause",
        "{start:here} {who:group} ([and] (who|that) {events}|{events:undergone})"
        " [and [who] {facts}|while {facts:being}|while {facts:beside_it}]"
        " [{during:duration}] {end:here} {predicates}",
        _said_of_whoever,
    )
    add("full_clause", "{start:here} [any] {described} {end:here} {predicates}", _said_of_all)
    add("undergone", "{passive}", lambda passive: (passive,))
    add(
        "full_clause",
        "{start:here} {who:group} {end:here} {predicate} while {place}"
        "|while {place} {start:here} {who:group} {end:here} {predicates}",
        _while_there,
    )
    add(
        "full_clause",
        "{dealer} deals {harm} to {whoever}",
        lambda dealer, harm, whoever: whoever((Statement(harm),)),
    )
    add(
        "dealer",
        "{speaker}|(the|this) {plain_word}",
        lambda speaker=None, plain_word="": None if names_another((plain_word,)) else (),
    )
    add(
        "whoever",
        "{start:here} {who:group} (who|that) {events} {end:here}",
        lambda **subject: lambda predicates: _said_of_whoever(predicates=predicates, **subject),
    )
    add(
        "full_clause",
        "{scene:happening_around} {duration} {end:here} (dealing|and deals) {harm} to {whoever}",
        _while_it_lasts,
    )
    add(
        "full_clause",
        "{start:here} the first {who:described} (to|who|that) {event} {end:here} {predicates}",
        lambda event, **clause: (
            _said_of_whoever(events=(replace(event, once="fight"),), **clause)
            if event.event == "entered" and event.who.place == "area"
            else None
        ),
    )
    add(
        "full_clause",
        "while {start:here} {who:group} {end:here} {_:be} {place}"
        " that (creature|enemy|ally) {predicates}",
        _while_there,
    )
    add("beside_it", "adjacent to them", being(place="adjacent"))
    add("full_clause", "{clause} [{duration}] [{checks}]", _trailed)
    add("full_clause", "{action} {verdicts} [{duration}] [{checks}]", said_of_action)
    add("full_clause", "{action} {duration} {verdicts}", said_of_action)
    add(
        "full_clause",
        "the next time {person} (uses?|makes?) {next_use} [{duration}] {same:person} {verdicts}",
        _next_time,
    )
    add("next_use", "[{its}] {title} [ability]", lambda title, its=None: (using(title),))
    add("next_use", "{one_deed}")
    add(
        "full_clause",
        "{action} {first:verdicts} {if_first:checks} and {second:verdicts} {if_second:checks}",
        _each_on_its_terms,
    )
    add("verdict", "{gets} {change}", lambda gets, change: (change, None))
    add("verdict", "{gets} {change} {aimed}", lambda gets, change, aimed: (change, aimed))
    add("verdict", "deals? {extra} [(to|against) {who}]", lambda extra, who=None: (extra, who))
    add(
        "full_clause",
        "{start:here} {moments} {end:here} {_:comma} it {verdicts}",
        lambda start, moments, end, verdicts: (
            (it := said_of_action(Action(scope="trigger"), verdicts))
            and (led(start, at_moments(moments), end, it) if _are_deeds(moments) else None)
        ),
    )
    add("doubles", "doubles", 2)
    add("verdicts", "[also] {verdict}", lambda verdict: (verdict,))
    add("verdicts", "{verdict} [and] {verdicts}", _more_verdicts)

    add(
        "clause",
        "(the|any) damage dealt by {triggering} {lessened}|{triggering} deals [only] half damage",
        lambda triggering, lessened=HALF_DAMAGE: (
            Statement(Changes(lessened, Action(scope="trigger", against=ANYONE)), ME),
        ),
    )
    add(
        "clause",
        "{whose} {stat} (is [reduced to]|becomes|drops to) {digits}",
        lambda whose, stat, digits: (it := fixed(stat, digits)) and (Statement(it, whose),),
    )
    add(
        "clause",
        "{whose} {stats} {shift} [{floor}]",
        lambda whose, **change: (Statement(shifted(**change), whose),),
    )
    add(
        "clause",
        "{whose} {stat} (is {scale:scaled}|{scale:doubles})",
        lambda whose, stat, scale: (Statement(Has((modify(stat, scale=scale),)), whose),),
    )
    add(
        "clause",
        "{whose} {stat} gains a bonus equal to {measure}",
        lambda whose, stat, measure: (
            (it := measured(stat, measure)) and (Statement(Has((it,)), whose),)
        ),
    )
    add(
        "clause",
        "{start:here} ({action}|{person}) (deals? {extra}|{gets} {change}) [with {deeds} used]"
        " (to|against) objects {end:here}",
        lambda start, end, **_: (Statement(Aside((start, end)), ME),),
    )
    add(
        "clause",
        "{person} chooses? {who} who {predicates}",
        lambda person, who, predicates: (
            said_of(0, who, 0, predicates) if person == ME and who.role == "some" else None
        ),
    )
    add("full_clause", "{clause} {moments}", _whenever)
    add(
        "full_clause",
        "{start:here} {_:this_one} {end:here} [{verdicts} [and]] {predicates}",
        _done_by_it,
    )
    # A second predicate might be said of either creature.
    add(
        "made_to",
        "{start:here} {who} {end:here} to {predicate}",
        lambda predicate, **subject: said_of(predicates=(predicate,), **subject),
    )
    add("let_to", "{made_to}", lambda made_to: made_to if all(map(is_apart, made_to)) else None)
    add("causing", "(causing|forcing) {made_to}|allowing {let_to}")
    add(
        "full_clause",
        "{speaker} ((causes?|forces?|commands?|orders?|compels?) {made_to}|allows?"
        " {made_to:let_to})",
        lambda speaker, made_to: made_to if all(it.who.role != "they" for it in made_to) else None,
    )
    add("causing", "causing {action} to {verdicts}", said_of_action)
    add("dealing", "(dealing|to deal) {harm} to {who}", lambda harm, who: (Statement(harm, who),))
    add(
        "dealing",
        "dealing {extra} [to {who}]",
        lambda extra, who=None: (Statement(Changes(extra, Action((), "this", SUBJECT, who)), ME),),
    )
    add(
        "full_clause",
        "[both] {start:here} ({person} and {who}|{who:group} including {person:speaker})"
        " {end:here} [both] {predicates}",
        _said_of_both,
    )


def said_of(start: int, who: Who, end: int, predicates: Statements) -> Statements:
    """The predicates with their subject, whose words run from `start` to `end`."""
    return tuple(_by_the_square(_with_subject(it, who, (start, end))) for it in predicates)


def _said_of_all(start: int, described: Who, end: int, predicates: Statements) -> Statements | None:
    """`Enemies take a bane on strikes` is about each of them."""
    lasting = (isinstance(it.effect, Has) or _is_on_all(it.effect) for it in predicates)
    everyone = _all_such(described)
    return said_of(start, everyone, end, predicates) if everyone and all(lasting) else None


def _is_on_all(effect: Effect) -> bool:
    return isinstance(effect, Changes) and effect.action.scope == "any"


def _all_such(who: Who) -> Who | None:
    """Every creature of a kind, if no creature can join or leave that kind."""
    fixed_kind = who.tests and all(_KIND.match(str(it)) for it in who.tests)
    return replace(who, role="each") if who.role == "any" and fixed_kind and not who.place else None


def _with_subject(it: Statement, who: Who, words: Span) -> Statement:
    if it.agent:
        return replace(it, agent=who, who=who if it.who == SUBJECT else it.who)
    return replace(it, who=who, setting=(words,))


def _by_the_square(it: Statement) -> Statement:
    """What is so much for each square happens as the subject moves."""
    if not isinstance(it.effect, Do) or it.moments or it.who.role == "that":
        return it
    match it.effect.reaction.times:
        case "distance":
            return replace(it, moments=(Moment("moved", who=it.who),))
        case effects.ANY_DISTANCE:
            moments = (Moment("moved", who=it.who), Moment("force-moved", who=it.who))
            return replace(it, effect=counted(it.effect, "distance"), moments=moments)
        case "squares" if it.who.place in (None, "area"):
            inside = replace(it.who, place="area")
            return replace(
                it, who=inside, moments=(Moment("entered", who=inside), Moment("moved", who=inside))
            )
    return it


def _done_by_it(
    start: int, end: int, predicates: Statements, verdicts: Verdicts = ()
) -> Statements | None:
    """What an ability does to a creature, as in `this ability pushes the target`, its user does."""
    changes = said_of_action(Action((), "this", ME), verdicts) if verdicts else ()
    if changes is None or not all(it.agent and not it.moments for it in predicates):
        return None
    return changes + said_of(start, ME, end, predicates)


def _are_deeds(moments: Moments) -> bool:
    return all(it.event in ("acted", "targeted") for it in moments)


def _whenever(clause: Statements, moments: Moments) -> Statements | None:
    return govern(at_moments(moments), clause) if isinstance(clause[0].effect, Do) else None


def _said_of_both(
    start: int, person: Who, who: Who, end: int, predicates: Statements
) -> Statements | None:
    if (person, who) == (TARGET, ME):
        person, who = who, person
    if person != ME and not (person == TARGET and who.place and who.role != "target"):
        return None
    who = replace(who, role="each") if who.role == "any" and who.place else who
    if who.role not in ("target", "each", "some") or (who.tests == ("ally",) and not who.place):
        return None
    if any(
        isinstance(it.effect, Changes) and it.effect.action.scope == "this" for it in predicates
    ):
        return None
    if all(isinstance(it.effect, Aside) for it in predicates):
        return said_of(start, person, end, predicates)
    running = tuple(it for it in predicates if not isinstance(it.effect, Aside))
    return said_of(start, person, end, predicates) + said_of(start, who, end, running)


def _said_of_whoever(
    start: int,
    who: Who,
    events: Moments,
    end: int,
    predicates: Statements,
    facts: Who = SUBJECT,
    during: Duration | None = None,
) -> Statements | None:
    """`Any enemy who enters the area takes 3 damage.`"""
    subject = None if facts.place == "elsewhere" else who.that_is(facts)
    moments = subject and happening_to(subject, events)
    if not moments or (
        facts.place == "adjacent" and moments[0].other_first and moments[0].who != ME
    ):
        return None
    if subject and any(
        isinstance(it.effect, Do) and it.effect.reaction.times in ("distance", effects.ANY_DISTANCE)
        for it in predicates
    ):
        # Only the table knows how much of a move was inside the area.
        match moments, predicates:
            case (Moment(event="moved", who=Who(place="area")),), (
                Statement(effect=Do() as harm) as only,
            ) if not during:
                return said_of(
                    start, subject, end, (replace(only, effect=counted(harm, "squares")),)
                )
        return None
    if all(it.event == "turn-start" for it in moments):
        # `Whoever starts their turn there can't shift` is for that turn.
        predicates = tuple(
            replace(it, until=Duration("eot")) if _is_bare_ban(it) else it for it in predicates
        )
    of_two = all(it.other_first and it.who.role == "any" for it in moments)
    whoever = subject if subject and of_two else Who("that")
    said = govern(at_moments(moments), said_of(start, whoever, end, predicates))
    said = said and tuple(replace(it, of_whoever=True) for it in said)
    return govern(lasting(during), said) if during and said else said


def _while_it_lasts(
    scene: Aside, duration: Duration, end: int, harm: Do, whoever: Whoever
) -> Statements | None:
    """`The fire burns until the round ends, dealing 3 damage to any enemy who enters the area.`"""
    hurt = whoever((Statement(harm),))
    timed = hurt and govern(lasting(duration), hurt)
    return timed and (Statement(replace(scene, span=(scene.span[0], end)), ANYONE), *timed)


def _while_there(
    start: int,
    who: Who,
    end: int,
    place: Who,
    predicate: Statement | None = None,
    predicates: Statements = (),
) -> Statements | None:
    """`While adjacent to the ogre, enemies can't shift` is about the enemies who are."""
    placed = (
        who.that_is(place) if who.role != "target" and place.place in ("adjacent", "near") else None
    )
    said = (predicate,) if predicate else predicates
    if not placed or any(is_done_at_once(it) for it in said):
        return None
    return said_of(start, placed, end, said)


def _is_bare_ban(it: Statement) -> bool:
    bans = isinstance(it.effect, Has) and all(isinstance(x, Forbid) for x in it.effect.rules)
    return bans and not it.until


def _trailed(
    clause: Statements, duration: Duration | None = None, checks: tuple[Check, ...] = ()
) -> Statements | None:
    checked = govern(checking(checks), clause)
    return govern(lasting(duration), checked) if duration and checked else checked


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
        who = (action.scope == "any" and _all_such(action.by)) or action.by
        action = replace(action, by=SUBJECT)
    elif action.against:
        who, action = action.against, replace(action, against=SUBJECT)
    elif action.scope == "trigger":
        who = ME
    else:
        return None
    clause = tuple(Statement(Changes(change, action), who) for change, _ in verdicts)
    return _trailed(clause, duration, checks)


def _next_time(
    person: Who, next_use: Terms, same: Who, verdicts: Verdicts, duration: Duration | None = None
) -> Statements | None:
    """`The next time the ogre uses a strike, they deal an extra 3 damage.`"""
    if same not in (person, THEY) or verdicts[0][1] not in (None, TARGET):
        return None
    unaimed = tuple((rule, None) for rule, _ in verdicts)
    return said_of_action(Action(next_use, "next", person), unaimed, duration)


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
