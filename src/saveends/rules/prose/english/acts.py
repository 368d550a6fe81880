"""What the subject does to another creature: `pushes the target`, `deals 3 damage to them`."""

from msgspec.structs import replace

from saveends.rules.prose.english.effects import ONLY_GOOD, Measure, shedding, status
from saveends.rules.prose.english.movement import force
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    THEY,
    Becomes,
    Choice,
    Do,
    Effect,
    Statement,
    Statements,
    Who,
    do,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.words import Span

Patient = tuple[Who, Span]
"""The creature that something is done to, and the words that name it."""


def add_phrases(phrases: Phrases) -> None:
    """Add `act`, and the participles that go with it."""
    add = phrases.add
    add("patient", "{start:here} {who} {end:here}", _patient)
    add("felled", "prone", Becomes("prone", timeless=True))
    add("seizes", "{imposes}", lambda imposes: status(imposes))
    add("act", "{way:forces} {patient} {distance}", forcing)
    add("act", "deals? {effect:harm} to {patient}", done_to)
    add("act", "(makes?|leaves?) {patient} {effect:status}", done_to)
    add("act", "knocks? {patient} {effect:felled}|{effect:seizes} {patient}", done_to)
    add(
        "act",
        "(grants?|gives?) {patient} {effect:boon}|(grants?|gives?|imposes?) {effect:boon}"
        " (to|on) {patient}",
        done_to,
    )
    add(
        "act",
        "ends? {how_many} effects? on {patient} {savable}",
        lambda how_many, patient, savable: (
            None
            if patient[0].role in ("that", "subject")
            else done_to(shedding(how_many, savable), patient)
        ),
    )
    add(
        "act",
        "restores? {quantum} to {patient}|heals? {patient} for {quantum}",
        lambda quantum, patient: done_to(do("heal", **dict(quantum)), patient),
    )
    add("act", "can [choose to] {act}", _optional)
    add("act", "then {act}")
    add(
        "predicates", "can [choose to] [either] {first:act} or [to] {second:act}", _one_or_the_other
    )
    add(
        "predicates",
        "can [either] {first:forces} [{second:forces}] or {last:forces} {patient} {distance}",
        _any_way,
    )
    add("several", "deals? {harm} to {first:patient} and [to] {second:patient}", _to_both)


def _patient(start: int, who: Who, end: int) -> Patient:
    """`Them` is never whoever does the thing."""
    return (Who("that") if who == THEY else who), (start, end)


def done_to(effect: Effect, patient: Patient) -> Statement:
    """An effect that the subject, who is yet to be named, brings on another."""
    who, words = patient
    return Statement(effect, who, setting=(words,), agent=SUBJECT)


def forcing(way: str, patient: Patient, distance: Measure) -> Statement:
    """`pushes the target 2 squares`"""
    return done_to(force(way, distance), patient)


def _optional(act: Statement) -> Statement | None:
    match act.effect:
        case Do(reaction=reaction) if reaction.do in ONLY_GOOD and act.who == ME:
            return act
        case Do(reaction=reaction):
            return replace(act, effect=Do(replace(reaction, optional=True)))
        case Becomes() as status:
            return replace(act, effect=replace(status, optional=True))
    return None


def _one_or_the_other(first: Statement, second: Statement) -> Statements | None:
    """`can push the target 2 squares or knock them prone`"""
    if second.who not in (first.who, Who("that")) or first.who.role not in ("target", "that"):
        return None
    options = tuple((Statement(it.effect),) for it in (first, second))
    return (replace(first, effect=Choice(options, optional=True)),)


def _any_way(patient: Patient, distance: Measure, **ways: str) -> Statements:
    """`can push or pull the target 2 squares`"""
    options = tuple((Statement(force(way, distance)),) for way in ways.values())
    return (done_to(Choice(options, optional=True), patient),)


def _to_both(harm: Do, first: Patient, second: Patient) -> Statements | None:
    """`deals 3 damage to the target and each enemy adjacent to them`"""
    if first[0] != TARGET or not second[0].place or not isinstance(harm.reaction.amount, int):
        return None
    return done_to(harm, first), done_to(harm, second)
