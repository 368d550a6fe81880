"""Triggers: the events at which something happens."""

from msgspec.structs import replace

from saveends.rules.facts import AMONG_TARGETS
from saveends.rules.prose.parts import (
    ANOTHER,
    ANYONE,
    BY_DAMAGE,
    ME,
    SUBJECT,
    TARGET,
    THEY,
    Check,
    Moment,
    Terms,
    Who,
    being,
    either,
    opposite,
    using,
)
from saveends.rules.prose.phrases import Phrases

Moments = tuple[Moment, ...]


def add_phrases(phrases: Phrases) -> None:
    """Add `moments`."""
    _add_events(phrases)
    _add_moments(phrases)


def _add_events(phrases: Phrases) -> None:
    add = phrases.add
    add("damage", "[any] damage", ())
    add("damage", "{types} damage")
    add("damage", "damage that isn't {types} damage", lambda types: opposite(types))
    add("damage", "damage that (has a damage type|isn't untyped)", ("!type:none",))
    add("one_deed", "[a|an|any] {deeds}")
    add("one_deed", "an (enemy|enemy 's) {deeds}", lambda deeds: ("actor.enemy", *deeds))
    add("one_deed", "another creature 's {deeds}")

    add("event", "(takes?|would take) {damage}", lambda damage: Moment("damaged", damage))
    add(
        "event",
        "(takes?|would take) {damage} from {one_deed}",
        lambda damage, one_deed: Moment("damaged", damage + one_deed),
    )
    add(
        "event",
        "takes? {damage} from {who}",
        lambda who, damage: Moment("damaged", damage, other=who),
    )
    add(
        "event",
        "takes? {damage} from {own_deed}",
        lambda damage, own_deed: _by_it("damaged", damage + own_deed),
    )
    add("own_deed", "[one of|any of] {speaker} 's {deeds}", lambda speaker, deeds: deeds)
    add("event", "{_:be} {befallen}")
    add(
        "events",
        "{_:be} {first:befallen} [{second:befallen}] or {last:befallen}",
        lambda **each: (
            tuple(each.values()) if len({it.event for it in each.values()}) > 1 else None
        ),
    )
    add("befallen", "{passive}")
    add(
        "event",
        "(takes? {damage} from|{_:be} damaged by) {who:group} 's {deeds}",
        lambda who, deeds, damage=(): Moment("damaged", damage + deeds, other=who),
    )
    add("by_deed", "{_:be} targeted (by|with)", Moment("targeted"))
    add("by_deed", "(takes?|would take) {damage} from", lambda damage: Moment("damaged", damage))
    add("by_deed", "makes?|uses?", Moment("acted"))
    add("events", "{by_deed} {first:one_deed} or {second:one_deed}", _by_either)
    add("passive", "damaged by {who}", lambda who: Moment("damaged", other=who))
    add("passive", "force moved by {who}", lambda who: Moment("force-moved", other=who))
    add("passive", "damaged by {own_deed}", lambda own_deed: _by_it("damaged", own_deed))
    add("undergone", "[who|that] {speaker} (damages|deals damage to)", (_by_it("damaged", ()),))
    add("undergone", "[who|that] {speaker} force moves", (_by_it("force-moved", ()),))
    add(
        "undergone",
        "[who|that] {speaker} ((makes|uses) {one_deed} against|targets with {one_deed})",
        lambda speaker, one_deed: (_by_it("targeted", one_deed),),
    )
    add("passive", "targeted by {own_deed}", lambda own_deed: _by_it("targeted", own_deed))
    add(
        "event",
        "(deals? {damage} to|damages?) {who} [(with|using) {one_deed}]",
        lambda who, damage=(), one_deed=(): _done_to(who, "damaged", damage + one_deed),
    )
    add(
        "befallen",
        "targeted (by|with) {one_deed}",
        lambda one_deed: Moment("targeted", one_deed),
    )
    add(
        "event",
        "(makes?|uses?) {one_deed} {who:aimed}|targets? {who} with {one_deed}",
        lambda one_deed, who: _done_to(who, "targeted", one_deed),
    )
    add(
        "event",
        "(makes?|uses?) {one_deed}",
        lambda one_deed: Moment("acted", one_deed) if one_deed else None,
    )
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
        lambda health, damage=None: Moment(
            "dropping", () if damage is None else (*damage, BY_DAMAGE)
        ),
    )
    add("event", "dies?|(is|are) killed", Moment("died"))
    add(
        "event",
        "reduces? {who} to 0 {health}",
        lambda who, health: Moment("killed", other=who, other_role="target"),
    )
    add("event", "kills? {who}", lambda who: Moment("killed", other=who, other_role="target"))
    add(
        "event",
        "(makes?|knocks?) {who} {ills}",
        lambda who, ills: _done_to(who, "imposed", ills),
    )
    add("event", "regains? {health}", Moment("healed"))
    add(
        "event",
        "(is|are|would be) (force|forced) moved [by another creature]",
        Moment("force-moved"),
    )
    add("event", "force moves? {who}", lambda who: _done_to(who, "force-moved"))
    add("befallen", "[made|knocked] {ills}", lambda ills: Moment("imposed", ills))
    add("befallen", "force moved", Moment("force-moved"))
    add(
        "event",
        "imposes? a condition on {who}",
        lambda who: _done_to(who, "imposed"),
    )
    add("event", "[willingly] moves?", Moment("moved"))
    add("event", "shifts?", Moment("moved", ("shift",)))
    add("event", "shifts? adjacent to (a|an) {noun}", Moment("moved", ("shift", "given:adjacent")))
    add(
        "event",
        "(is|are) vertical force moved [by another creature]",
        Moment("force-moved", ("vertical",)),
    )
    add("event", "teleports?", Moment("teleported"))
    add(
        "event",
        "(enters?|(moves?|{be} force moved) into) it|touches {zone}",
        Moment("entered", who=_INSIDE),
    )
    add("event", "moves? (in|into or within|within|through) {zone}", Moment("moved", who=_INSIDE))
    add(
        "event",
        "(makes?|uses?) {one_deed} that targets? {who}",
        lambda one_deed, who: _done_to(who, "targeted", one_deed),
    )
    add(
        "event",
        "(makes?|uses?) {one_deed} that includes? {who} [as a target]",
        lambda one_deed, who: _done_to(
            who, "targeted", (*one_deed, AMONG_TARGETS) if who == ME else one_deed
        ),
    )
    add(
        "event",
        "uses? [{its}] {title} [ability|maneuver]",
        lambda title, **_: Moment("used", (using(title),)),
    )

    add("turn_edge", "(starts?|begins?) {its} turn", "turn-start")
    add("turn_edge", "ends? {its} turn", "turn-end")
    add("event", "{turn_edge}", lambda turn_edge: Moment(turn_edge))
    add(
        "event",
        "{turn_edge} [while] {being}",
        lambda turn_edge, being: Moment(turn_edge, who=being),
    )
    add(
        "event",
        "{_:be} {being:place} at the {edge} of {_:its} turn",
        lambda being, edge: Moment(f"turn-{edge}", who=being),
    )
    add(
        "event",
        "{turn_edge} ({qualities} {place}|{place} [while] {qualities})",
        lambda turn_edge, qualities, place: (
            Moment(turn_edge, who=replace(qualities, place=place.place))
            if not place.tests
            else None
        ),
    )
    add("next_edge", "(starts?|begins?) {its} next turn", "turn-start")
    add("next_edge", "ends? {its} next turn", "turn-end")
    add(
        "event",
        "{next_edge} [{table_fact}]",
        lambda next_edge, table_fact=None: Moment(
            next_edge, table_fact.terms if table_fact else (), next_only=True, next_turn=True
        ),
    )
    add(
        "event",
        "{turn_edge} with {amassed}",
        lambda turn_edge, amassed: Moment(turn_edge, who=amassed),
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
    add(
        "event",
        "(comes?|moves?) adjacent to {them_again}",
        Moment("entered", who=being(place="adjacent")),
    )
    add("through", "(moves?|pass|passes) through {who}")
    add("through", "(enters?|moves? through) {who} 's space")
    add("trampling", "{person} {through}", lambda person, through: _trampled(person, through))
    add("through", "(enters?|moves? through) the space of {who}")
    add(
        "event",
        "(enters?|(moves?|steps?|is force moved) into) {zone}",
        Moment("entered", who=_INSIDE),
    )


_INSIDE = being(place="area")


def _felling(who: Who, health: object) -> Moments | None:
    """Most creatures die at 0 health, but a hero only falls."""
    hero = who.that_is(being("pc", "just-spent"))
    killed = Moment("killed", ("!target.pc",), other=who, other_role="target")
    return (killed, Moment("dealt-damage", other=hero, other_role="target")) if hero else None


def _trampled(person: Who, who: Who) -> Moment | None:
    """The speaker's space is an area, which a creature enters as the speaker moves through it."""
    inside = who.that_is(being(place="adjacent")) if person == ME and who.role == "any" else None
    return Moment("entered", who=inside, fleeting=True) if inside else None


def _by_either(by_deed: Moment, first: Terms, second: Terms) -> Moments | None:
    """Two kinds of action that no one list of facts can tell: `a melee strike or a test`."""
    if not (first and second) or either(first, second):
        return None
    return tuple(replace(by_deed, terms=by_deed.terms + it) for it in (first, second))


def _by_it(event: str, terms: Terms) -> Moment:
    return Moment(event, terms, other=ME)


def _done_to(who: Who, event: str, terms: Terms = ()) -> Moment:
    """The subject does something, which is an event that happens to another."""
    return Moment(event, terms, who, SUBJECT, other_first=True)


def _add_moments(phrases: Phrases) -> None:
    add = phrases.add
    add("period", "(in a|in|each|per|a|during a) [combat] round", "round")
    add("period", "(on a|in a|each|per|a) turn", "turn")
    add("period", "(in an|in the|each|per) encounter", "fight")
    add("limited", "{event}")
    add(
        "limited",
        "{event} for the first time {period}",
        lambda event, period: replace(event, once=period),
    )
    add("limited", "first {event}", lambda event: replace(event, once="fight"))
    add("limited", "reduced to 0 {health}", Moment("dropping"))
    add("events", "reduces? {who} to 0 {health}", _felling)
    add("events", "{limited}", lambda limited: (limited,))
    add(
        "event",
        "{imposes} {who}",
        lambda imposes, who: _done_to(who, "imposed", (f"gaining:{imposes}",)),
    )
    add("events", "{limited} or [who] {events}", lambda limited, events: (limited, *events))
    add(
        "events",
        "starts? or ends? {its} turn {being}",
        lambda its, being: (Moment("turn-start", who=being), Moment("turn-end", who=being)),
    )
    add(
        "events",
        "deals? damage to or takes? damage from {who}",
        lambda who: (_done_to(who, "damaged"), Moment("damaged", other=who)),
    )
    add("happening", "{who} {events}", happening_to)
    add(
        "happening",
        "{who} {events} while {being}",
        lambda who, events, being: (it := who.that_is(being)) and happening_to(it, events),
    )

    add(
        "happening",
        "{speaker} {turn_edge} {table_fact}",
        lambda speaker, turn_edge, table_fact: (Moment(turn_edge, table_fact.terms, ME),),
    )
    add(
        "happening",
        "{speaker} {event} (on|during) {_:its} turn",
        lambda speaker, event: (
            None
            if event.other_first
            else happening_to(ME, (replace(event, terms=(*event.terms, "own-turn")),))
        ),
    )
    add("trigger", "{happening}")
    add("trigger", "{happening} while {condition}", _so_long_as)

    add("moments", "{whenever} {happening}", lambda whenever, happening: happening)
    add("whenever", "when|whenever|(each|every|any) time [that]|after", ())
    add(
        "moments",
        "the first time {trampling} during this (movement|move|shift)",
        lambda trampling: once((trampling,), "turn"),
    )
    add(
        "moments",
        "the first time ({period} [that] {trampling}|{trampling} {period})"
        "|({whenever}|if) {trampling} for the first time {period}",
        lambda period, trampling, whenever=None: once((trampling,), period),
    )
    add("moments", "{whenever} {happening} {place}", _somewhere)
    add(
        "moments",
        "the next time {happening}",
        lambda happening: None if happening[1:] else (replace(happening[0], next_only=True),),
    )
    add(
        "moments",
        "at the end of {whose} next turn",
        lambda whose: (
            (Moment("turn-end", who=whose, next_only=True),) if whose in (TARGET, THEY) else None
        ),
    )
    add(
        "moments",
        "the first time {period} [that] {person:who} {first:event} or {second:event}",
        lambda period, person, first, second: (
            happening_to(person, (replace(first, once=period), second))
            if second.event == "turn-start"
            else None
        ),
    )
    add(
        "moments",
        "at the start of (the|an) encounter",
        (Moment("round-start", who=ME, once="fight"),),
    )
    add("moments", "at the end of (this|the) round", (Moment("round-end", who=ME, next_only=True),))
    add(
        "moments",
        "at the start of the next round",
        (Moment("round-start", who=ME, next_only=True),),
    )
    add(
        "moments",
        "at the start of {whose} next turn",
        lambda whose: (Moment("turn-start", who=whose, next_only=True),),
    )
    add(
        "moments",
        "the first time [{period}] [that] {happening}",
        lambda happening, period="fight": once(happening, period),
    )
    add(
        "moments",
        "at the {edge} of ([each of|any of] {whose} turns|{whose} turn)",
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
    for event in (each for it in events for each in _of_any_side(who, it)):
        if event.other_first:
            # Nobody does these things to themself, so `another` asks nothing more.
            tests = tuple(it for it in event.who.tests if it != ANOTHER)
            moment = replace(event, who=replace(event.who, tests=tests), other=who)
            if event.who.role == "they" and moments:
                moment = replace(moment, who=moments[-1].who)
        elif subject := who.that_is(event.who):
            moment = replace(event, who=subject)
        else:
            return None
        if moment in moments:
            continue
        if moments and replace(moments[-1], terms=moment.terms) == moment:
            if terms := either(moments[-1].terms, moment.terms):
                moments.pop()
            elif others := opposite(moments[-1].terms):
                terms = others + moment.terms  # One event must not count twice.
            else:
                return None
            moment = replace(moment, terms=terms)
        moments.append(moment)
    return tuple(moments)


def _of_any_side(who: Who, event: Moment) -> Moments:
    """Of those who are brought to 0 health, a hero only falls, and any other dies."""
    may_be_a_hero = who.role == "any" and (not who.tests or "enemy" in who.tests)
    if event != Moment("dropping") or not may_be_a_hero:
        return (event,)
    return Moment("died", who=being("!pc")), Moment("damaged", who=being("pc", "just-spent"))


def _so_long_as(happening: Moments, condition: Check) -> Moments | None:
    """A triggered action's trigger, which also asks something of its own user."""
    if condition.who != ME or condition.place or condition.upkeep:
        return None
    return tuple(replace(it, terms=it.terms + condition.terms) for it in happening)


def _somewhere(whenever: object, happening: Moments, place: Who) -> Moments | None:
    """`Whenever an ally dies within 5 squares`."""
    (moment, *more), who = happening, happening[0].who.that_is(place)
    return None if more or moment.other or not who else (replace(moment, who=who),)


def once(moments: Moments, period: str) -> Moments | None:
    """A limit on a moment. Several moments would each keep their own count."""
    return (replace(moments[0], once=period),) if len(moments) == 1 else None
