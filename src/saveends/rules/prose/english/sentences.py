"""Whole sentences, of each kind of passage."""

from msgspec.structs import replace

from saveends.rules.language import UNREDUCED, Forbid, Modify, React
from saveends.rules.prose.english.adjuncts import checking, govern, is_apart, led
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.parts import (
    ANYONE,
    BY_DAMAGE,
    FRESH,
    ME,
    SAME_TIME,
    TARGET,
    THEY,
    THIS_WAY,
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
    Who,
    alternatives,
    do,
    is_done_at_once,
    mentions,
    opposite,
)
from saveends.rules.prose.phrases import Match, Phrases
from saveends.rules.prose.words import Words, names_another


def add_phrases(phrases: Phrases) -> None:
    """Add `sentence`, and the clauses that it is built from."""
    add = phrases.add
    add("join", "and|then|and then|;")
    add("clauses", "{full_clause}")
    add("clauses", "{full_clause} {join} {rest:clauses}", _joined)
    add("clauses", "{full_clause} {comma} but {rest:clauses}", _but)
    add("clauses", "{full_clause} {comma} {second:full_clause} and {rest:clauses}", _of_three)
    phrases.scan("comma", lambda sentence, place: [(place, ())] if place in sentence.commas else [])
    add("clauses", "{full_clause} {join:pause} while {rest:clauses}", _meanwhile)
    phrases.scan("after_the_target", _after_the_target)
    add(
        "of_the_target",
        "{span:after_the_target} who {predicates}",
        lambda span, predicates: said_of(span[0], TARGET, span[1], predicates),
    )
    add("clauses", "{full_clause} {rest:of_the_target}", _joined)
    add(
        "clauses",
        "{story_part} {of_the_target}",
        lambda story_part, of_the_target: (Statement(story_part, ANYONE), *of_the_target),
    )
    add("clauses", "{start:here} {lead} [:] {end:here} {clauses}", led)
    add("sentence", "[in addition|then|finally|afterward|at the same time] {clauses}", _settled)
    add("sentence", "[in addition|then] {clauses}", _for_one_time)
    add("irreducible", "(can't|cannot) be reduced [in any way]", ())
    add("sentence", "{clauses} . (this|the) damage {irreducible}", _unreduced)
    add("harm", "{harm_once} (that|which) {irreducible}", lambda harm_once, **_: _fixed(harm_once))
    add(
        "before_it",
        "before ({triggering}|the triggering (movement|effect)) (is resolved|resolves)",
        (),
    )
    add("sentence", "{clauses} {before_it}|{before_it} {clauses}", _interrupting)
    add("sentence", "{person} dies? only if {deaths}", _dies_only)
    add(
        "sentence",
        "while {person} (has|have) (a|an) {word} {moments} they can lose their {lost:word}"
        " to [immediately] end that condition [then {effect}]",
        _sheds,
    )
    add(
        "sentence",
        "at the start of (an|the) encounter {person} chooses one creature"
        " [within {its} line of effect] . both {same:person} and (the|that) creature {mutual}",
        _singles_out,
    )
    add("sentence", "{clauses} . {person} loses this trait while {any_condition}", _except_while)
    add(
        "trait",
        "{clauses} . {moments} they lose this (immunity|bonus|benefit)"
        " until the end of the [current] round",
        _lapsing,
    )
    add("deaths", "{happening}")
    add("deaths", "{happening} [or] if {deaths}", lambda happening, deaths: happening + deaths)

    add("bare", "{predicates}|{elided}")
    add("trait", "{sentence}")
    add("trait", "{bare}", lambda bare: said_of(0, ME, 0, bare))
    add("result", "{sentence}")
    add("result", "{bare}", lambda bare: said_of(0, TARGET, 0, bare))
    add("phrase", "{result}", _until_removed)


def _settled(clauses: Statements) -> Statements:
    """`A target made prone this way` may have something else in the place of that."""
    clauses = tuple(sorted(map(_widened, clauses), key=_undoes_its_condition))
    first = clauses[0]
    imposed = [
        (check, term.removeprefix(THIS_WAY))
        for check in first.checks
        for term in (check.who.tests if check.who and check.who.role == "target" else ())
        if isinstance(term, str) and term.startswith(THIS_WAY)
    ]
    if not imposed or not any(mentions(check.terms, "had:") for check in first.checks):
        return clauses
    check, name = imposed[0]
    others = (it for it in (check.who or TARGET).tests if it != THIS_WAY + name)
    fresh = replace(check, who=TARGET, terms=(FRESH + name, *check.terms, *others))
    settled = tuple(
        replace(it, instead=False, checks=tuple(fresh if c == check else c for c in it.checks))
        for it in clauses
    )
    if not first.instead:
        return settled
    return (*settled, replace(settled[0], effect=do("take-back", condition=name), until=None))


def _for_one_time(clauses: Statements) -> Statements | None:
    """A sentence's only duration is also that of any rule in it which could not do without one."""
    timed = [it for it in clauses if it.until not in (None, SAME_TIME)]
    endless = [it for it in clauses if _has_no_end(it)]
    if not (timed and endless) or len({it.until for it in timed}) > 1:
        return None
    lender = timed[0]
    time, spent = (
        lender.until,
        isinstance(lender.effect, Changes) and lender.effect.action.scope == "next",
    )
    if not time or spent or lender.moments or lender.early:
        return None
    if time.word in ("save", "eot") and not (time.whose or _closes(clauses, endless)):
        return None
    if any(it.checks != lender.checks for it in endless):
        return None
    if time.whose == THEY and any(it.who not in (THEY, lender.who) for it in endless):
        if lender.who not in (ME, TARGET):
            return None
        time = replace(time, whose=lender.who)
    lent = (
        (replace(it, during=time) if it.moments else replace(it, until=time))
        if it in endless
        else it
        for it in clauses
    )
    return _settled(tuple(lent))


def _closes(clauses: Statements, endless: list[Statement]) -> bool:
    """Whether a last `(save ends)` is on the one creature that the whole sentence is about."""
    alone = clauses[0].who == TARGET and all(it.who in (TARGET, THEY) for it in clauses)
    return alone and bool(clauses[-1].until) and not any(it.moments for it in endless)


def _has_no_end(it: Statement) -> bool:
    if it.moments:
        return it.during in (None, SAME_TIME) and not any(m.next_only for m in it.moments)
    lasts = isinstance(it.effect, Has) or (
        isinstance(it.effect, Changes) and it.effect.action.scope == "any"
    )
    return lasts and it.until in (None, SAME_TIME)


def _undoes_its_condition(it: Statement) -> bool:
    """In `a hidden target is revealed and dazed`, the first must wait, lest nobody fit."""
    ends = it.effect.reaction if isinstance(it.effect, Do) else None
    if not ends or ends.do != "end":
        return False
    asked = it.who.tests + tuple(term for check in it.checks for term in check.terms)
    return any(str(term).endswith(f":{ends.condition or ends.text}") for term in asked)


def _widened(it: Statement) -> Statement:
    """`Until the round ends, it deals an extra 2 damage` is about all that it does."""
    effect = it.effect
    lasts = it.until or (not it.moments and it.who != ME and any(c.ongoing for c in it.checks))
    if not (isinstance(effect, Changes) and effect.may_last and lasts):
        return it
    return replace(it, effect=replace(effect, action=replace(effect.action, scope="any")))


def _joined(full_clause: Statements, rest: Statements, join: object = None) -> Statements | None:
    """What comes after an action that the table runs may be about that action."""
    last = full_clause[-1].effect
    counts = isinstance(rest[0].effect, Do) and rest[0].effect.reaction.amount is not None
    leans = full_clause[-1].of_whoever or (full_clause[-1].moments and counts)
    if leans and is_done_at_once(rest[0]) and not rest[0].moments:
        return _at_its_moments(full_clause, rest)
    if isinstance(last, Do) and last.reaction.do == "use":
        return full_clause + rest if all(map(is_apart, rest)) else None
    return None if isinstance(last, Aside) and not last.scenery else full_clause + rest


def _at_its_moments(clause: Statements, rest: Statements) -> Statements | None:
    """`Whoever enters takes 3 damage, and they are slowed`. Much else may be meant for now."""
    last = clause[-1]
    same = last.of_whoever and all(it.who.role in ("they", "that") for it in rest)
    if not (same or all(map(_feeds, rest))) or any(it.moments or it.during for it in rest):
        return None
    moments = tuple(
        replace(m, who=last.who) if m.who == THEY != last.who else m for m in last.moments
    )
    timed = (replace(it, moments=moments, during=last.during, of_whoever=same) for it in rest)
    return (*clause, *timed) if same or last.who != THEY else None


def _feeds(it: Statement) -> bool:
    return (
        it.who == ME and isinstance(it.effect, Do) and it.effect.reaction.do in ("heal", "malice")
    )


def _but(full_clause: Statements, comma: object, rest: Statements) -> Statements | None:
    """Only if one side is about the speaker is the other no exception to it."""
    plain = not any(is_apart(it) or it.checks or it.instead for it in full_clause + rest)
    apart = (full_clause[-1].who == ME) != (rest[0].who == ME) and rest[0].who != THEY
    return _joined(full_clause, rest) if plain and apart else None


def _of_three(
    full_clause: Statements, comma: object, second: Statements, rest: Statements
) -> Statements | None:
    """`A, B, and C`. A first part with no rule in it might be a condition in other words."""
    if all(isinstance(it.effect, Aside) and it.who != ME for it in full_clause):
        return None
    later = _joined(second, rest)
    return later and _joined(full_clause, later)


def _meanwhile(full_clause: Statements, join: object, rest: Statements) -> Statements | None:
    """`Each ally regains 5, while each enemy takes 5 damage` has no condition in it."""
    at_once = all(is_done_at_once(it) and not it.moments for it in rest)
    return _joined(full_clause, rest) if at_once else None


def _after_the_target(sentence: Words, place: int) -> list[Match]:
    """No words, after `the target,`, if no other creature has been named."""
    named = sentence.words[:place][-2:] in (("the", "target"), ("each", "target"))
    alone = named and not names_another(sentence.words[: place - 2])
    return [(place, (place - 2, place))] if alone and place in sentence.commas else []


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


def _except_while(clauses: Statements, person: Who, any_condition: Check) -> Statements | None:
    terms = opposite(any_condition.terms)
    if person != ME or any_condition.who not in (ME, THEY) or any_condition.place or not terms:
        return None
    return govern(checking((Check(terms, ME),)), clauses)


def _lapsing(clauses: Statements, moments: Moments) -> Statements | None:
    """What it has is lost for the round, whenever it acts in some way."""
    moment, *more = moments
    facts = tuple(term for term in moment.terms if isinstance(term, str))
    if more or moment != Moment("acted", facts, THEY) or len(clauses) != 1:
        return None
    if clauses[0].who != ME or not isinstance(clauses[0].effect, Has):
        return None
    flag = "-".join(("used", *facts))
    upkeep = (
        React(says="", on="acted", when=facts, do="mark", text=flag),
        React(says="", on="round-end", do="unmark", text=flag),
    )
    return govern(checking((Check((f"!has-mark:{flag}",), ME, upkeep=upkeep),)), clauses)


def _sheds(
    person: Who, word: str, moments: Moments, lost: str, effect: Effect | None = None
) -> Statements | None:
    """It may give up a part of itself, which it has only one of, to end a condition just gained."""
    moment, *more = moments
    if person != ME or word != lost or more or moment.event != "imposed" or moment.who != THEY:
        return None
    if len(moment.terms) != 1 or not (effect is None or isinstance(effect, Aside)):
        return None
    flag = f"lost-{word}"
    gone = (do("mark", text=flag).reaction,)
    # It is asked as the offer is made, and again as it is taken up.
    whole = (Check((f"!has-mark:{flag}",)), Check((f"!has-mark:{flag}",), ME))
    offers = tuple(
        Statement(
            do("end", condition=fact.removeprefix("gaining:"), optional=True, then=gone),
            ME,
            whole,
            (replace(moment, who=ME, terms=(fact,)),),
        )
        for fact in alternatives(moment.terms[0])
    )
    return (*offers, Statement(effect, ME)) if effect else offers


def _singles_out(person: Who, same: Who, mutual: Modify, its: object = None) -> Statements | None:
    """It picks a creature as the fight starts, and the rolls of each against the other change."""
    if person != ME or same != ME:
        return None
    rules = (
        replace(mutual, when=("against-source",)),
        replace(mutual, on="incoming-roll", when=("by-source",)),
    )
    start = Moment("round-start", who=ME, once="fight")
    return (Statement(do("apply", rules=rules, until="encounter"), Who("some"), moments=(start,)),)


def _interrupting(clauses: Statements, before_it: object) -> Statements | None:
    if len({it.who for it in clauses}) > 1 or any(it.moments for it in clauses):
        return None
    return tuple(replace(it, interrupts=True) for it in clauses)


def _fixed(harm: Do) -> Do:
    return replace(harm, reaction=replace(harm.reaction, text=UNREDUCED))


def _unreduced(clauses: Statements, irreducible: object) -> Statements | None:
    """The clauses, with their one harm made one that nothing reduces."""
    harms = [
        it for it in clauses if isinstance(it.effect, Do) and it.effect.reaction.do == "damage"
    ]
    if len(harms) != 1 or not isinstance(harm := harms[0].effect, Do):
        return None
    return tuple(replace(it, effect=_fixed(harm)) if it is harms[0] else it for it in clauses)


def _dies_only(person: Who, deaths: Moments) -> Statements | None:
    """It stays at 0 health unless the blow is of a fatal kind, and dies at the other moments."""
    blows = [it for it in deaths if it.event == "dropping"]
    if person != ME or any(it.terms[1:] != (BY_DAMAGE,) for it in blows):
        return None
    fatal = tuple(fact for it in blows for fact in alternatives(it.terms[0]))
    later = tuple(
        replace(it, who=replace(it.who, role="speaker")) for it in deaths if it not in blows
    )
    lives = Statement(Has((Forbid(says="", on="die", unless=fatal),)), ME)
    return (lives, Statement(do("die"), ME, moments=later)) if later else (lives,)
