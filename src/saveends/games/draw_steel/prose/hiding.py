"""Draw Steel's words for who cannot be found or targeted, and for areas that screen creatures."""

from msgspec.structs import replace

from saveends.rules.language import Forbid
from saveends.rules.prose.english.acts import Patient, done_to
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SUBJECT,
    THIS_WAY,
    Action,
    Aside,
    Changes,
    Check,
    Duration,
    Has,
    Statement,
    Statements,
    Terms,
    Who,
    mentions,
)
from saveends.rules.prose.phrases import Phrases

_LOST_IT = Has(
    (
        Forbid(says="", on="act", when=("any-ability", "targets-source"), unless=("area",)),
        modify("incoming-roll", counts={"edge": 1}, when=("ability", "by-source")),
    )
)
"""What a creature has while the source is hidden from it, and from nobody else."""
_NO_OPENING = forbid("be-targeted", "opportunity")
_INSIDE = Who("any", place="area")
_ON_THE_MOVE = Check(("given:on-the-move",), ongoing=True)


def add_phrases(phrases: Phrases) -> None:
    """Add to the bans, the effects and the clauses."""
    _add_finding(phrases)
    _add_screening(phrases)
    add = phrases.add
    add("ban", "be targeted (by|with) [any] {deeds}", _untargetable)
    add("no_opening", "((doesn't|don't) provoke|never provokes?) opportunity attacks", ())
    add("effect", "{no_opening} (by|when) moving", _NO_OPENING)
    # After a verb of moving, it would be for that move alone.
    add("clause", "{who} {no_opening}", lambda who, no_opening: (Statement(_NO_OPENING, who),))
    add("predicates", "{be} hidden from {patient} {duration}", _hidden_from)
    add("predicates", "{be} hidden from {patient} until (that|the) condition ends", _hidden_from)
    add(
        "sentence",
        "{clauses} {during_it}|{during_it} {comma} {clauses}"
        "|{clauses} [and] [then] ({be}|becomes?|turns?) visible again",
        lambda clauses, **_: _on_the_move(clauses),
    )


def _add_finding(phrases: Phrases) -> None:
    add = phrases.add
    add("ban", "(become|turn|be) invisible", forbid("be-invisible"))
    add("veil", "invisibility", "invisibility")
    add("veil", "cover", "cover")
    add("veil", "concealment", "concealment")
    add("veils", "{veil}", lambda veil: (veil,))
    add("veils", "{veil} [and|or] {veils}", lambda veil, veils: (veil, *veils))
    add(
        "effect",
        "ignores? {veils}",
        lambda veils: (
            Has(tuple(Forbid(says="", on=it) for it in veils)) if "invisibility" in veils else None
        ),
    )
    add("effect", "can see invisible creatures [and objects]", forbid("invisibility"))
    add(
        "trait",
        "({group} {cannot}|no {group} can) (hide|be hidden) from {speaker} [{checks}]"
        "|{speaker} [always] knows the location of (each|any|all) hidden {group}",
        _found,
    )
    add(
        "caused",
        "affected by a condition imposed by (a|an|any) {keyword}",
        lambda keyword: Who("subject", (f"held-by:any:{keyword.partition(':')[2]}",)),
    )


def _add_screening(phrases: Phrases) -> None:
    add = phrases.add
    add("sheltered", "{who} [{inside_it}]", _sheltered)
    add(
        "sheltered",
        "(themself|himself|herself|{speaker}) and (any|each|all|their) (ally|allies) {inside_it}",
        replace(_INSIDE, tests=("!enemy",)),
    )
    add("inside_it", "(in|inside|within) ({zone}|it)", ())
    add("shelter", "{screens} [(for|to) {sheltered}]", _shelter)
    add(
        "full_clause",
        "{zone} (provides|grants|offers) {shelter} [{duration}]",
        lambda zone, shelter, duration=None: (replace(shelter, until=duration),),
    )
    add(
        "clauses",
        "{start:here} {backdrop} [{duration}] {end:here}"
        " (providing|granting|and (provides|grants)|(that|which) (provides|grants)) {shelter}"
        " [{later:duration}]",
        _behind_a_screen,
    )
    add(
        "full_clause",
        "{group} (has|have|gains?) concealment from {patient} {duration}",
        _unseen_by,
    )
    add("backdrop", "{happening_around}|{own_story}")
    add(
        "full_clause",
        "{zone} (provides|grants) {shelter} {start:here} and blocks line of effect"
        " [(for|to) {noun}] {end:here}",
        lambda shelter, start, end, **_: (shelter, Statement(Aside((start, end)), ANYONE)),
    )


def _untargetable(deeds: Terms) -> Has | None:
    if not deeds or sum(not isinstance(it, str) for it in deeds) > 1:
        return None
    return Has((restricted(Forbid(says="", on="be-targeted"), deeds),))


def _hidden_from(
    be: object, patient: Patient, duration: Duration | None = None
) -> Statements | None:
    """It is an effect on each creature that has lost sight of the speaker."""
    rides = mentions(patient[0].tests, THIS_WAY)
    if (duration.whose and duration.whose.role == "they") if duration else not rides:
        return None
    return (replace(done_to(_LOST_IT, patient), until=duration),)


def _on_the_move(clauses: Statements) -> Statements | None:
    """What holds during one move lasts for the turn, and counts when the table says that it is."""
    running = [it for it in clauses if not isinstance(it.effect, Aside)]
    plain = (isinstance(it.effect, Has) and not (it.until or it.moments) for it in running)
    if not (running and all(plain)) or any(
        it.who.role not in ("speaker", "they") for it in running
    ):
        return None
    return tuple(
        replace(it, until=Duration("turn"), checks=(*it.checks, _ON_THE_MOVE))
        if it in running
        else it
        for it in clauses
    )


def _found(group: Who, checks: tuple[Check, ...] = (), **_: object) -> Statements | None:
    """The seeker bears the rule, as the others may be anyone."""
    if group.role not in ("any", "each") or group.place in ("area", "elsewhere"):
        return None
    sought = replace(group, role="any", place="near" if group.place else None)
    finds = Changes(Forbid(says="", on="hiding"), Action(by=SUBJECT, against=sought))
    return (Statement(finds, ME, checks),)


def _unseen_by(group: Who, patient: Patient, duration: Duration) -> Statements | None:
    """`All goblins have concealment from the target` is a bane on that creature's strikes."""
    kinds = tuple(f"target.{it}" for it in group.tests if str(it).startswith("keyword:"))
    whole = kinds and len(kinds) == len(group.tests) and not group.place
    if not whole or group.role == "some" or (duration.whose and duration.whose.role == "they"):
        return None
    bane = modify("own-roll", counts={"bane": 1}, when=(*kinds, "in-concealment"))
    return (Statement(Has((bane,)), patient[0], until=duration),)


def _sheltered(who: Who, inside_it: object = None) -> Who | None:
    plain = who.role in ("any", "each") and who.place in (None, "area")
    return replace(_INSIDE, tests=who.tests) if plain else None


def _shelter(screens: Has, sheltered: Who = _INSIDE) -> Statement:
    return Statement(screens, sheltered)


def _behind_a_screen(
    start: int,
    backdrop: Aside,
    end: int,
    shelter: Statement,
    duration: Duration | None = None,
    later: Duration | None = None,
) -> Statements | None:
    """`Smoke fills the area until the round ends, providing concealment.`"""
    if bool(duration) == bool(later):
        return None
    scene = Statement(Aside((start, end)), ANYONE)
    return scene, replace(shelter, until=duration or later)
