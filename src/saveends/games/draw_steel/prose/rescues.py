"""Draw Steel's words for an action that ends an effect, and for what else may end one early."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.language import ENDS_IT, React
from saveends.rules.prose.english.adjuncts import at_moments, led
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.frames import borne_by
from saveends.rules.prose.parts import (
    IN_STATE,
    TARGET,
    THEY,
    THIS_WAY,
    Becomes,
    Do,
    Has,
    Moment,
    Statement,
    Statements,
    UnclearError,
    Who,
    do,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import Words
from saveends.rules.prose.writing import listening

_ITSELF, _OTHERS, _EITHER = "self", "others", "either"
_LOGGED = ("damaged", "targeted", "healed", "force-moved", "teleported")
"""The events that an effect is sure to hear of, and that the action which brings it is past."""
Exits = tuple[React, ...]
"""The rules by which an effect ends early."""


def add_phrases(phrases: Phrases) -> None:
    """Add to the sentences."""
    add = phrases.add
    add("affliction", "{imposable}", lambda imposable: THIS_WAY + imposable)
    add("affliction", "{state}", lambda state: IN_STATE + state)
    add("sufferer", "(a|the|any|an affected) target|(the|an affected) creature|they", "")
    add("sufferer", "(a|the|any) {affliction} (target|creature)")
    add("sufferer", "(a|the|any) (target|creature) {affliction} this way")
    add("by_it", "adjacent to (them|{sufferer})", ())
    add("helper", "(a|an|any|another) (adjacent (creature|ally)|(creature|ally) {by_it})", ())
    add("helper", "someone else|another creature|an ally [of (theirs|the target)]", ())
    add("rescuer", "{sufferer}", lambda sufferer: (_ITSELF, sufferer))
    add("rescuer", "{helper}", (_OTHERS, ""))
    add("rescuer", "{sufferer} or {helper}", lambda sufferer, helper: (_EITHER, sufferer))
    add("effort", "(a|their) main action", "main")
    add("effort", "(a|their) maneuver", "maneuver")
    add("effort", "(a|their) move action", "move")
    phrases.scan("labor", _labor(phrases.scanners["story_part"]))
    add("the_effect", "(this|the|that) (effect|condition)", "")
    add("the_effect", "the {affliction} (condition|effect)")
    add("toll", "[and] dealing {harm} to (the target|them)")
    add(
        "toll",
        "[and] dealing {harm_once} to (the target|them) that {irreducible}",
        lambda harm_once, irreducible: _unreduced(harm_once),
    )
    add("relief", "(end|remove) {the_effect}", lambda the_effect: (the_effect, None))
    add("relief", "free (them|themself|{sufferer})", lambda sufferer="": (sufferer, None))
    add(
        "relief",
        "{labor} [{toll}] [and] (ending|end|which ends|to end) {the_effect}",
        lambda labor, the_effect, toll=None: (the_effect, toll),
    )
    add(
        "rescue",
        "{rescuer} can ((use|take|spend) {effort} to {relief}|{relief} (as|with|using) {effort})",
        _rescue,
    )
    add("exit", "{rescuer} (uses?|takes?|spends?) {effort} to ({labor}|{relief})", _taken)
    add("exit", "{sufferer} {events}", _at_moments)
    add("exits", "{exit}")
    add("exits", "{exit} or [if|when|until] {exits}", lambda exit, exits: exit + exits)
    add(
        "way_out",
        "(if|when) {exits} {the_effect} ends [early]"
        "|{the_effect} (ends [early] (if|when)|lasts until) {exits}",
        lambda the_effect, exits: (the_effect, exits),
    )
    add("way_out", "{rescue}")
    add("sentence", "{way_out}", lambda way_out: _riding(*way_out))
    add("sentence", "{clauses} . {way_out}", lambda clauses, way_out: _ending(clauses, *way_out))
    add("ban", "search for hidden creatures", forbid("act", "test", "intuition", "given:search"))
    add(
        "clauses",
        "{start:here} (if|{whenever}) {sufferer} fails a saving throw (against|to end)"
        " {the_effect} {end:here} {clauses}",
        _on_a_failed_save,
    )


def _labor(story: Scanner) -> Scanner:
    """Finds what the action is for, which has no rule in it: `cut the vines away`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        for end, _ in story(sentence, start):
            if {"attempt", "try"}.isdisjoint(sentence.words[start:end]):
                yield end, ()

    return scan


def _unreduced(harm: Do) -> Do:
    return replace(harm, reaction=replace(harm.reaction, text="unreduced"))


def _offer(who: str, effort: str, toll: Do | None = None) -> Exits:
    """A badge, left as the turn starts of anyone who could pay for it with an action."""
    hears = {_ITSELF: (), _OTHERS: ("affected.ally",), _EITHER: ("!affected.enemy",)}[who]
    pays = do("act", text=effort, to="bearer" if who == _ITSELF else "named")
    steps = (pays.reaction, toll.reaction) if toll else (pays.reaction,)
    of = "bearer" if who == _ITSELF else "anyone"
    return (do("end", on="turn-start", of=of, when=hears, optional=True, then=steps).reaction,)


def _rescue(
    rescuer: tuple[str, str], effort: str, relief: tuple[str, Do | None]
) -> tuple[str, Exits] | None:
    names = {rescuer[1], relief[0]} - {""}
    return None if len(names) > 1 else ("".join(names), _offer(rescuer[0], effort, relief[1]))


def _taken(
    rescuer: tuple[str, str],
    effort: str,
    relief: tuple[str, Do | None] = ("", None),
    labor: object = None,
) -> Exits:
    return _offer(rescuer[0], effort, relief[1])


def _at_moments(sufferer: str, events: Moments) -> Exits | None:
    if any(it.event not in _LOGGED or it.once or it.other_first or it.who.place for it in events):
        return None
    if any(it.other and it.other.tests for it in events):
        return None  # `An ally` might be the speaker's, or the target's own.
    try:
        heard = [
            listening(replace(it, who=replace(it.who, role="target")), borne_by(TARGET))[0]
            for it in events
        ]
    except UnclearError:
        return None
    return tuple(replace(it, do="use-up", id=ENDS_IT) for it in heard)


def _riding(name: str, exits: Exits) -> Statements | None:
    """The ways out go with the condition that this ability imposes."""
    return (Statement(Has(exits), replace(TARGET, tests=(name,))),) if name else None


def _ending(clauses: Statements, name: str, exits: Exits) -> Statements | None:
    """The ways out are for the one effect that the clauses impose, or say more of."""
    facts = (it for each in clauses for it in _facts(each))
    if riding := {it for it in facts if it.startswith((THIS_WAY, IN_STATE))}:
        riding |= {name} if name else set()
        more = _riding(riding.pop(), exits)
        return None if riding or not more else clauses + more
    lasting = [it for it in clauses if it.until or isinstance(it.effect, Becomes)]
    last = clauses[-1]
    if lasting != [last] or not last.until or last.moments or last.who in (THEY, Who("speaker")):
        return None
    if name and not (isinstance(last.effect, Becomes) and name.endswith(f":{last.effect.name}")):
        return None
    return (*clauses, replace(last, effect=Has(exits)))


def _facts(it: Statement) -> Iterator[str]:
    asked = (term for check in it.checks for term in check.terms)
    named = (term for moment in it.moments for term in moment.who.tests)
    return (term for term in (*it.who.tests, *asked, *named) if isinstance(term, str))


def _on_a_failed_save(
    start: int, sufferer: str, the_effect: str, end: int, clauses: Statements, **_: object
) -> Statements | None:
    """An effect hears only of the saves against itself."""
    names = {sufferer, the_effect} - {""}
    if len(names) != 1:
        return None
    failing = replace(TARGET, tests=(*names,))
    return led(start, at_moments((Moment("failed-save", who=failing),)), end, clauses)
