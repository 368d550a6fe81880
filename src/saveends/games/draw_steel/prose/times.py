"""Draw Steel's words for when a thing happens, and for what ends it early."""

from msgspec.structs import replace

from saveends.basics.limits import EFFECTS
from saveends.rules.prose.english.adjuncts import Adjunct, at_moments, govern
from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.parts import (
    ME,
    SAME_TIME,
    SUBJECT,
    TARGET,
    THEY,
    THIS_WAY,
    Aside,
    Becomes,
    Changes,
    Do,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    being,
    do,
    is_offer,
    is_scenery,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.timing import WHILE_SO

_FOR_THE_FIGHT = Duration("encounter")
_ENDS_EFFECTS = ("damaged", "acted", "targeted", "healed", "force-moved", "teleported", "became")
"""The events that are always logged, so that an effect which waits for one is sure to end."""
_NEXT_TURN = (Moment("turn-start", who=THEY, next_only=True),)
_OWN_TURN = Moment("turn-start", who=ME)


def add_phrases(phrases: Phrases) -> None:
    """Add to the durations, the events and the leads."""
    add = phrases.add
    add("thing", "(the|this|that) {plain_word} [{kind:plain_word}]", ())
    add(
        "duration",
        "until {thing} (disappears?|ends?|dissipates?|fades?|clears?|vanish|vanishes)"
        "|(while|[for] as long as) {thing} ({be} (active|up|in effect)|lasts?|remains?|persists?)"
        "|while in (this|that) (stance|form|state|frenzy|rage|trance|shape|guise)"
        "|for the (same duration|duration [of {thing}])",
        SAME_TIME,
    )
    add(
        "duration",
        "while [({_:speaker}|they) [is|are]] {plain_word} [this way] {_:comma}",
        lambda plain_word: Duration(WHILE_SO + plain_word),
    )
    add("duration", "until {downfall}", replace(_FOR_THE_FIGHT, or_down=True))
    add("own_death", "they (die|are (killed|destroyed))", ())
    add(
        "duration",
        "{term} or until {own_death}|until {own_death} or {term}",
        lambda term, **_: term,
    )
    add("stop", "{happening}", lambda happening: happening if _can_end(happening) else None)
    add("stop", "{happening} or [if|when|until] {stop}", _either_stop)
    add(
        "duration",
        "until {stop}|{term} or until {stop}|until {stop} or {term}",
        lambda stop, term=_FOR_THE_FIGHT: replace(term, ending=stop),
    )
    add(
        "sentence",
        "{clauses} . (this|the|that) (effect|condition|invisibility|bonus|benefit|penalty)"
        " [also|immediately] ends [early] (if|when|once) {stop}",
        _ended_by,
    )

    # An effect hears only of the saves against itself, and a trait of its bearer's.
    add(
        "trait",
        "(when|whenever|each time) {speaker} fails a saving throw {clauses}",
        lambda speaker, clauses: govern(at_moments((Moment("failed-save", who=ME),)), clauses),
    )
    add(
        "event",
        "(is|are) no longer {ailment} this way",
        lambda ailment: Moment("ended", who=being(THIS_WAY + ailment)),
    )
    add("event", "(becomes?|falls?) {ills}", lambda ills: Moment("imposed", ills))
    add(
        "damage",
        "({digits} or more|at least {digits}|more than {over:digits}) [{types}] damage",
        lambda digits=0, over=0, types=(): (*types, f"amount-at-least:{digits or over + 1}"),
    )
    add("one_deed", "a single {deeds}")
    add(
        "event",
        "(strikes?|hits?) {who} [with {one_deed}]",
        lambda who, one_deed=("strike",): Moment(
            "targeted", one_deed, who, SUBJECT, other_first=True
        ),
    )
    add(
        "event",
        "deals? {damage} (with|using) {one_deed}",
        lambda damage, one_deed: Moment("dealt-damage", damage + one_deed, once="action"),
    )
    add(
        "moments",
        "the first time [{period}] [that] {speaker} {be} winded [{period}]",
        lambda period="fight", **_: (Moment("became", ("gaining:winded",), ME, once=period),),
    )
    add("event", "stands? up", Moment("stood"))
    add(
        "event", "(is|are) damaged [by {one_deed}]", lambda one_deed=(): Moment("damaged", one_deed)
    )
    for way, word in (("push", "pushed"), ("pull", "pulled"), ("slide", "slid")):
        add("event", f"(is|are) {word}", Moment("force-moved", (way,)))
    add("event", "(is|are) teleported", Moment("teleported"))
    add("period", "in (a|the) (combat|encounter)|during (an|the) encounter", "fight")
    add("period", "every round", "round")
    add("period", "(during a|on any|every) turn", "turn")

    add("sentence", "{clauses} and (the|this) effect ends?", _sprung)

    add("next_turn", "(on|during) {its} next turn", ())
    add("predicate", "{step} {next_turn}", lambda step, next_turn: _next_turn(step))
    add(
        "predicate",
        "{step} on each of {its} turns",
        lambda step, its: _next_turn(step, (Moment("turn-start", who=THEY),)),
    )
    add("lead", "{next_turn}", lambda next_turn: _next_turn)
    add("lead", "if {happening} {next_turn}", _on_that_turn)
    add("habit", "once (per|each|a) (turn|round)|(on|during) (each of {its} turns|{its} turn)", ())
    add("trait", "{habit} {clauses:habitual}", _on_its_turns)
    add("habitual", "{clauses}|{picking}")
    add(
        "habitual",
        "{clauses} . {more:clauses}",
        lambda clauses, more: clauses + more if all(map(is_scenery, clauses)) else None,
    )

    add(
        "savable_ones", "(any|each) effect on {speaker} that (would|can) be ended by a saving throw"
    )
    add(
        "trait",
        "{savable_ones} instead ends [automatically] at the end of {its} next turn",
        (
            Statement(
                do("end-effect", amount=EFFECTS, until="end:bearer"),
                ME,
                moments=(Moment("imposed", who=ME), Moment("changed", who=ME)),
            ),
        ),
    )


def _can_end(happening: Moments) -> bool:
    roles = {who.role for it in happening for who in (it.who, it.other) if who}
    return roles <= {"they", "speaker", "target"} and all(
        it.event in _ENDS_EFFECTS and not (it.once or it.who.place) for it in happening
    )


def _either_stop(happening: Moments, stop: Moments) -> Moments | None:
    return happening + stop if _can_end(happening) else None


def _ended_by(clauses: Statements, stop: Moments) -> Statements | None:
    """The one lasting effect among the clauses also ends at these moments."""
    lasting = [it for it in clauses if not isinstance(it.effect, Do | Aside)]
    if len({(it.who, it.until) for it in lasting}) != 1 or not (until := lasting[0].until):
        return None
    sooner = replace(until, ending=until.ending + stop)
    return tuple(replace(it, until=sooner) if it in lasting else it for it in clauses)


def _sprung(clauses: Statements) -> Statements | None:
    """An area that goes off once is over by then in any case."""
    traps = ([(m.event, m.once) for m in it.moments] == [("entered", "fight")] for it in clauses)
    return clauses if all(traps) else None


def _next_turn(it: Statement, moments: Moments = _NEXT_TURN) -> Statement | None:
    """What is for a later turn comes as that turn starts, and goes as it ends."""
    effect = it.effect
    if isinstance(effect, Do) and effect.reaction.do == "extra-action":
        return at_moments(moments)(it)
    lasts = isinstance(effect, Has) or (
        isinstance(effect, Changes) and effect.action.scope == "any"
    )
    return (
        at_moments(moments)(replace(it, until=Duration("eot"))) if lasts and not it.until else None
    )


def _on_that_turn(happening: Moments, next_turn: object) -> Adjunct | None:
    """`If the target moves on their next turn` waits for the first such move."""
    if happening[1:] or happening[0].who != TARGET:
        return None
    moment = replace(happening[0], terms=(*happening[0].terms, "own-turn"), next_only=True)
    return lambda it: (
        None if it.moments else replace(it, moments=(moment,), during=Duration("end", TARGET))
    )


def _on_its_turns(habit: object, clauses: Statements) -> Statements | None:
    """What it may do once a turn is offered as each of its turns starts."""
    running = [it for it in clauses if not isinstance(it.effect, Aside)]
    named = any(it.who.role == "some" or it.who.place == "elsewhere" for it in clauses)
    if any(it.checks or (isinstance(it.effect, Becomes) and not it.until) for it in running):
        return None
    if not (named or all(map(is_offer, running))):
        return None
    return govern(at_moments((_OWN_TURN,)), clauses)
