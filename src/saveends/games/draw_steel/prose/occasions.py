"""Draw Steel's words for a trigger that only the table can see, such as touching a wall.

The table tells of a creature's deed by putting it in the feature's area, for an instant.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.prose.english.adjuncts import at_moments, govern, lasting, led
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.conditions import declared_fact
from saveends.rules.prose.english.triggers import Moments, happening_to
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    THEY,
    Aside,
    Becomes,
    Do,
    Duration,
    Moment,
    Place,
    Statement,
    Statements,
    Who,
    is_done_at_once,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, Words, names_another

_VERBS = (
    "touch|touches|cross|crosses|pass|passes|approach|approaches|reach|reaches|breach|breaches"
    "|fly|flies|enters?|leaves?|exits?|steps?|walks?|runs?|climbs?|swims?|jumps?|lands?|falls?"
    "|moves?|comes?|collides?|opens?|picks? up|drinks?|eats?|disturbs?|destroys?|breaks?|looks? at"
)
_PREDICATES = frozenset({"is", "are", "can", "can't", "has", "have", "falls", "slides", "becomes"})
_NO_PLACE = frozenset({"prone", "during", "movement", "next", "unconscious", "asleep", "0"})
"""What makes a deed one that the engine hears of, or one of this action alone."""
_NOT_TOLD = frozenset({"area", "aura", "cube", "burst"})
"""The table keeps track of who is in these."""
_DEED = re.compile(
    r"(?!(?:is|has|was|does|moves|shifts|enters|leaves|comes|starts|begins|ends|falls|stands"
    r"|teleports|flies|targets|hits|misses|fails|succeeds|becomes|spends|hides|drops)$)[a-z]+s"
)
"""A verb for something that the table never logs."""
_DEFINITE = frozenset({"the", "this", "these", "it", "there"})
_HARM = ("damage", "lose", "force", "die", "test")
_THAT = Who("that")

Deeds = tuple[tuple[str, ...], Moments]
"""The words of what the table tells of, and any events that count as well."""


def add_phrases(phrases: Phrases) -> None:
    """Add to the clauses, the events and the sentences of a trait."""
    phrases.scan("how_and_where", _how_and_where(phrases.scanners["occasion"]))
    _add_deeds_of_others(phrases)
    _add_own_deeds(phrases)


def _add_deeds_of_others(phrases: Phrases) -> None:
    add = phrases.add
    add(
        "map_deed",
        f"[willingly] ({_VERBS}|{{be}} (force moved|{{forced}}|knocked|thrown)) {{how_and_where}}",
        lambda how_and_where, **_: how_and_where,
    )
    add(
        "map_deed",
        "starts? and ends? {its} turn in the same (space|square)|(leaves?|exits?) {zone}",
        ("there",),
    )
    add("map_deeds", "{map_deed}", lambda map_deed: _unless_tracked(map_deed, ()))
    add("map_deeds", "{map_deed} or [who] {events}|{events} or [who] {map_deed}", _unless_tracked)
    add(
        "map_deeds",
        "{map_deed} or [who] {other:map_deed}",
        lambda map_deed, other: _unless_tracked(map_deed + other, ()),
    )
    add(
        "full_clause",
        "{start:here} {group} (who|that) {map_deeds} [for the first time {period}]"
        " [and [who] {facts}] [{duration}] {end:here} {predicates}",
        _of_whoever,
    )
    add("each_time", "{whenever}|if", "")
    add("each_time", "the first time {period} [that]")
    add(
        "clauses",
        "{start:here} {each_time} {group} {map_deeds} [for the first time {period}] {end:here}"
        " {comma} {upshot}",
        _whenever,
    )
    add(
        "passing",
        "(enters?|leaves?|moves? (into|through)|ends? {its} movement in)"
        " ({group} 's (space|square)|the space of {group})"
        "|((moves?|comes?|shifts?|fly|flies) (adjacent to|past|through|over)|lands? on"
        "|collides? with|{be} (force moved|{forced}) (into|through)) {group}",
        lambda group, **_: group,
    )
    add(
        "clauses",
        "{start:here} {each_time} {mover} {group:passing} [for the first time {period}] {end:here}"
        " {comma} {upshot}",
        lambda mover, **rest: _whenever(map_deeds=((SPEAKER,), ()), **rest),
    )
    phrases.scan("deed_of_story", _deed_of_story(phrases.scanners["scenery"]))
    add(
        "trait",
        "{start:here} (if|when|whenever) {group} {deed_of_story} {end:here} {upshot}",
        lambda deed_of_story, **rest: _whenever(map_deeds=(deed_of_story, ()), **rest),
    )
    add("mover", "{speaker}|(a|an) {own_kind}", ())


def _add_own_deeds(phrases: Phrases) -> None:
    add = phrases.add
    add("own_event", "[willingly] moves?", Moment("moved", who=ME))
    add("own_event", "shifts?", Moment("moved", ("shift",), ME))
    add("own_event", "teleports?", Moment("teleported", who=ME))
    add("own_event", "{be} force moved", Moment("force-moved", who=ME))
    add("own_event", "{turn_edge}", lambda turn_edge: Moment(turn_edge, who=ME))
    add(
        "event",
        "{next_edge} adjacent to (the other|another) target",
        lambda next_edge: Moment(
            next_edge, declared_fact(("adjacent",)).terms, next_only=True, next_turn=True
        ),
    )
    add("own_deed_of_story", "{deed_of_story}|(destroys?|breaks?|eats?|lands?) {how_and_where}")
    add(
        "trait",
        "{start:here} {whenever} {speaker} {own_deed_of_story} {end:here} {comma} {clauses}",
        _offered_each_turn,
    )
    add("own_occasion", "{own_event} {how_and_where}", _qualified)
    add(
        "own_occasion",
        "(doesn't|don't) {turn_edge} {how_and_where}",
        lambda turn_edge, how_and_where: _qualified(
            Moment(turn_edge, who=ME), ("not", *how_and_where)
        ),
    )
    add(
        "trait",
        "{start:here} ({whenever}|if) {speaker} {own_occasion} {end:here} {comma} {clauses}",
        lambda start, own_occasion, end, clauses, **_: (
            None
            if any(it.who.role == "that" for it in clauses)
            else led(start, at_moments((own_occasion,)), end, clauses)
        ),
    )


def _how_and_where(scenery: Scanner) -> Scanner:
    """Finds the rest of a deed, which has no rule and no other creature in it: `the wall`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        last = max((end for end, _ in scenery(sentence, start)), default=start)
        for end in range(start + 1, last + 1):
            words, following = sentence.words[start:end], sentence.words[end : end + 2]
            if names_another(words[-1:]) or words[-1] in _NO_PLACE | _PREDICATES:
                return
            if words[-1] == "or" and following[:1] != ("more",):
                return
            stops = following in (("for", "the"), ()) or following[0] in (*_PREDICATES, "or")
            if end == last or stops:
                yield end, words

    return scan


def _deed_of_story(scenery: Scanner) -> Scanner:
    """Finds something with no rule in it that a creature does: `rings the bell,`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        if _DEED.fullmatch("".join(sentence.words[start : start + 1])):
            ends = (end for end, _ in scenery(sentence, start) if end in sentence.commas)
            yield from ((end, sentence.words[start:end]) for end in ends)

    return scan


def _unless_tracked(map_deed: tuple[str, ...], events: Moments) -> Deeds | None:
    tracked = not _NOT_TOLD.isdisjoint(map_deed) or any(it.who.place or it.once for it in events)
    return None if tracked else (map_deed, events)


def told(who: Who, period: str | None = None, place: Place = "area") -> Moments:
    """The moment at which the table tells that something has happened to such a creature."""
    return (replace(Moment("entered", who=replace(who, place=place), fleeting=True), once=period),)


def _at_each(who: Who, deeds: Deeds, period: str | None) -> list[Moments] | None:
    """What is told, and apart from that, what the engine hears of."""
    words, events = deeds
    if who.role != "any" or period == "fight" or (events and (period or who.place)):
        return None
    # Only a deed at something that the text has made can last for as long as that does.
    place: Place = "adjacent" if SPEAKER in words or _DEFINITE.isdisjoint(words) else "area"
    if SPEAKER in words:
        events = tuple(replace(it, who=ME) if it.who == THEY else it for it in events)
    heard = happening_to(who, events)
    return None if heard is None else [told(who, period, place), *filter(None, [heard])]


def _of_whoever(
    start: int,
    group: Who,
    map_deeds: Deeds,
    end: int,
    predicates: Statements,
    period: str | None = None,
    facts: Who = SUBJECT,
    duration: Duration | None = None,
) -> Statements | None:
    """`Any creature who touches the wall takes 3 damage.`"""
    who, said = group.that_is(facts), said_of(start, _THAT, end, predicates)
    occasions = who and _at_each(who, map_deeds, period)
    if not occasions or not all(map(_is_for_one_moment, said)):
        return None
    timed = tuple(replace(_of(it, each), moments=each) for each in occasions for it in said)
    return govern(lasting(duration), timed) if duration else timed


def _whenever(
    start: int,
    group: Who,
    map_deeds: Deeds,
    end: int,
    upshot: Statements,
    each_time: str = "",
    comma: object = None,
    period: str | None = None,
) -> Statements | None:
    """`Whenever an enemy touches the ogre, they take 3 damage.` Only harm is sure to be theirs."""
    occasions = _at_each(group, map_deeds, period or each_time or None)
    unsure = SPEAKER in map_deeds[0] and any(it.who == THEY and not _harms(it) for it in upshot)
    if not occasions or unsure or not all(map(_is_for_one_moment, upshot)):
        return None
    said = (led(start, at_moments(each), end, upshot) or () for each in occasions)
    return tuple(_of(it, it.moments) for group in said for it in group)


def _of(it: Statement, moments: Moments) -> Statement:
    """`That creature` is whoever has done this deed, and not the other."""
    doer = moments[0].other if moments[0].other_first else moments[0].who
    return replace(it, who=doer) if doer and it.who.role == "that" else it


def _is_for_one_moment(it: Statement) -> bool:
    lasting = not (is_done_at_once(it) or isinstance(it.effect, Aside))
    return not (it.moments or lasting or it.who.place or it.who.role == "target")


def _harms(it: Statement) -> bool:
    if isinstance(it.effect, Do):
        return it.effect.reaction.do in _HARM and not it.effect.reaction.optional
    return isinstance(it.effect, Becomes) and not it.agent


def _offered_each_turn(start: int, end: int, clauses: Statements, **_: object) -> Statements | None:
    """No command tells of the speaker's deed, so what follows waits as each of its turns starts."""
    match [it for it in clauses if not isinstance(it.effect, Aside)]:
        case [Statement(effect=Do(against=None) as done, moments=(), checks=(), agent=None) as it]:
            if it.who in (ME, THEY) and not _harms(it):
                offer = replace(done, reaction=replace(done.reaction, optional=not done.offers))
                clauses = tuple(replace(x, effect=offer, who=ME) if x is it else x for x in clauses)
            elif not it.who.place:
                return None
            return led(start, at_moments((Moment("turn-start", who=ME),)), end, clauses)
    return None


def _qualified(own_event: Moment, how_and_where: tuple[str, ...]) -> Moment:
    """The engine hears of the event, and the table says whether it was of that kind."""
    return replace(own_event, terms=own_event.terms + declared_fact(how_and_where).terms)
