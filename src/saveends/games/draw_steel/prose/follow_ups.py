"""Draw Steel's words for what a creature's later abilities do besides, and for what spreads."""

from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.rules.prose.english.acts import Patient, done_to
from saveends.rules.prose.english.adjuncts import at_moments, govern, lasting
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.clauses import Verdicts, said_of, said_of_action
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    THEY,
    Action,
    Becomes,
    Check,
    Do,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    Terms,
    UnclearError,
    Who,
    being,
    do,
    mentions,
    using,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.writing import until_word

_PLAIN_TIMES = (Duration("save"), Duration("eot"))
_NO_OPENING = forbid("act", "opportunity", "targets-source")


def add_phrases(phrases: Phrases) -> None:
    """Add to the clauses."""
    add = phrases.add
    add("besides", "in addition to {its} (usual|other|normal) effects", ())
    add("extra_act", "{act} [{duration}] [{besides}]", _extra_act)
    add(
        "extra_act",
        "{way:forces} {digits} [{besides}]",
        lambda way, digits, besides=None: Statement(do("force", text=way, amount=digits), TARGET),
    )
    add("full_clause", "{action} {extra_act} [{duration}]", _following)
    add("full_clause", "{action} [{duration}] {verdicts} [and] {extra_act}", _changed_and_followed)
    add(
        "full_clause",
        "the next time {person} (uses?|makes?) {next_use} {same:person} {extra_act}",
        lambda person, next_use, same, extra_act: (
            _following(Action(next_use, "next", person), extra_act)
            if same in (person, THEY)
            else None
        ),
    )
    add(
        "ban",
        "use [{its}] {title} [ability]",
        lambda title, its=None: Has((do("refuse", on="declared", when=(using(title),)).reaction,)),
    )
    add("unprovoking", "((doesn't|don't) provoke|ignores?) opportunity attacks from {patient}")
    add("for_the_turn", "(during|for the rest of) (that|this|the current) turn|this turn", ())
    add(
        "predicate",
        "{unprovoking} {for_the_turn}",
        lambda unprovoking, for_the_turn: _unprovoking(unprovoking),
    )
    add(
        "full_clause",
        "until the end of {its} turn {speaker} {unprovoking}",
        lambda its, speaker, unprovoking: (replace(_unprovoking(unprovoking), agent=ME),),
    )
    add(
        "full_clause",
        "{start:here} {group} who {turn_edge} {beside} (a|the|any) target {imposable} this way"
        " [and [who] {facts}] {end:here} {predicates}",
        _spreading,
    )
    add("own_ability", "({speaker} 's|{its}) {title} [ability]", lambda title, **_: as_key(title))
    add("caused", "{imposable} [or {other:imposable}] (by|from) {own_ability}", _from)
    add(
        "effect",
        "(has|have|gains?) {screen} that {speaker} ignores",
        lambda screen, speaker: Has((replace(screen.rules[0], unless=("by-source",)),)),
    )
    add("clauses", "{unchanged} but {clauses}", lambda unchanged, clauses: clauses)
    add("unchanged", "(that|the) condition (continues|remains)", ())


def _extra_act(
    act: Statement, duration: Duration | None = None, besides: object = None
) -> Statement | None:
    """Something done to each target of an action, which needs no more said of it."""
    if act.who != TARGET:
        return None
    if isinstance(act.effect, Becomes):
        timed = duration in _PLAIN_TIMES or (act.effect.timeless and not duration)
        return replace(act, until=duration) if timed and not act.effect.invented else None
    is_push = isinstance(act.effect, Do) and act.effect.reaction.do == "force"
    return act if is_push and not duration else None


def _following(
    action: Action, extra_act: Statement, duration: Duration | None = None
) -> Statements | None:
    """It is done to each target as the action lands. An offer is made once, for them all."""
    effect, once = extra_act.effect, action.scope == "next"
    if not (action.by and action.terms) or action.against or action.once:
        return None
    if isinstance(effect, Becomes):
        lasts = until_word(extra_act.until, TARGET)
        effect = do("apply", condition=effect.name, until=lasts, optional=effect.optional)
    assert isinstance(effect, Do)
    # An ability's name is known only while it is resolved, and `acted` is heard before that.
    over = "used" if mentions(action.terms, "using:") else "acted"
    on, to = (over, "targets") if effect.reaction.optional else ("hit", "target")
    rules = [replace(effect.reaction, on=on, to=to), do("use-up", on=over).reaction][: 1 + once]
    until = duration or (Duration("encounter") if once else None)
    try:
        has = Has(tuple(restricted(it, action.terms) for it in rules))
    except UnclearError:
        return None
    return (Statement(has, action.by, until=until),) if once or action.scope == "any" else None


def _changed_and_followed(
    action: Action, verdicts: Verdicts, extra_act: Statement, duration: Duration | None = None
) -> Statements | None:
    changed = said_of_action(action, verdicts, duration)
    followed = _following(action, extra_act, duration)
    return changed and followed and changed + followed


def _from(imposable: str, own_ability: str, other: str | None = None) -> Who:
    facts = tuple(f"from:{it}:{own_ability}" for it in (imposable, other) if it)
    return being(facts if other else facts[0])


def _unprovoking(patient: Patient) -> Statement:
    return replace(done_to(_NO_OPENING, patient), until=Duration("turn"))


def _spreading(
    start: int,
    group: Who,
    turn_edge: str,
    imposable: str,
    end: int,
    predicates: Statements,
    facts: Who = SUBJECT,
    **_: object,
) -> Statements | None:
    """Those who stand near such a target are in one area, which works while there is any."""
    if group.role != "any" or group.place or facts.place:
        return None
    tests: Terms = group.tests + facts.tests
    near = (Moment(turn_edge, who=Who("any", tests, "area")),)
    caught = Check((f"imposes:{imposable}",), ME)
    said = tuple(
        replace(it, checks=(caught, *it.checks))
        for it in said_of(start, Who("that"), end, predicates)
    )
    timed = govern(at_moments(near), said)
    return timed and govern(lasting(Duration("encounter")), timed)
