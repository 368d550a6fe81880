"""Draw Steel's words for an offer whose moment, or whose condition, only the table can see."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.games.draw_steel.grants import THIS_ABILITY
from saveends.rules.language import Modify, React
from saveends.rules.prose.english.adjuncts import at_moments, govern, is_apart, offered
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.english.effects import ONLY_GOOD
from saveends.rules.prose.parts import (
    CALLED,
    ME,
    SUBJECT,
    THEY,
    Action,
    Aside,
    Changes,
    Do,
    Duration,
    Effect,
    Moment,
    Statement,
    Statements,
    Who,
    do,
    is_offer,
    is_scenery,
)
from saveends.rules.prose.phrases import Match, Phrases
from saveends.rules.prose.words import SPEAKER, Words

_PLACING_TEXT = "adjacent within space spaces square squares ground surface reach beneath above"
_PLAIN_TEXT = f"""
    {_PLACING_TEXT} {SPEAKER} a an the any one two more or another other of to in on at by from they
    he she it them him her their his its this that who is are still ends end lands land creature
    creatures object objects enemy enemies ally allies target targets attacker used made ability
    strike shift move movement jump flight charge distance melee same 's forced pushed pulled slid
"""
_PLACING, _PLAIN = frozenset(_PLACING_TEXT.split()), frozenset(_PLAIN_TEXT.split())
_PRONOUNS = ("they", "that", "attacker")
_THAT_ALLY = (Who("that", ("ally",)), Who("that", (f"{CALLED}ally",)))
_MOST_TIMES = 5
_OWN_TURN = (Moment("turn-start", who=ME),)


def add_phrases(phrases: Phrases) -> None:
    """Add to the actions that an ability gives, and to what leads them."""
    add = phrases.add
    phrases.scan("placing", _placing)
    add("clauses", "if {placing} {clauses}", _if_placed)
    add(
        "sentence", "if {start:here} {group} {end:here} {_:finishing} they {predicates}", _of_movers
    )
    add("sentence", "if {person} (lands?|falls?) on {group} {clauses}", _on_whomever)
    add("granted", "uses? this ability again", do("use", text=THIS_ABILITY))
    # The second use has the same text, and must not offer a third.
    add(
        "granted",
        "uses? this ability a second time [either {story_words}]",
        do("use", text=THIS_ABILITY, once="turn"),
    )
    add(
        "effect",
        "can (consume|devour|sacrifice|kill) (a|an|one) {described} [{place}] to {effect}",
        _for_a_life,
    )
    add(
        "sentence",
        "{this_ability} can't be used (two rounds in a row|in [two] consecutive rounds)",
        (Statement(do("ration", text="two-rounds"), ME, early=True),),
    )
    add(
        "clauses",
        "([up to] {number} times|twice) (in succession|in a row|{_:while_moving}) {clauses}",
        lambda clauses, number=2: _repeated(clauses, number),
    )
    add(
        "lead",
        "(when|after|as) {person} (ends?|finishes|finish) (this|the|that) {journey}",
        lambda **_: offered,
    )
    add(
        "manner",
        "[once] (before the end of|at any point (during|in)) (the|this) (round|{journey})"
        " [or after falling [as a result of it]]",
        lambda **_: lambda grant: grant,
    )
    add(
        "usable",
        "either {title} or {other:title}|{title} or {other:title}",
        lambda title, other: f"{title} or {other}",
    )
    add(
        "granted",
        "uses? the charge main action and either {title} or {other:title}",
        lambda title, other: do("use", text=f"{title} or {other}", type="charge"),
    )
    for name in ("Grab", "Knockback", "Escape Grab"):
        add("maneuver", f"the {name.lower()} maneuver", name)
    add(
        "predicates",
        "can use {maneuver} ((which|that) {gets} {change}|with {change})",
        _with_a_change,
    )
    add(
        "predicate",
        "can makes? a free strike against (each|any) {noun} (who|that) (comes?|moves?)"
        " (adjacent to|within {number} squares? of) (them|him|her|{speaker})",
        _on_guard,
    )
    add("errand", "[uses? the dig maneuver to] (breach|breaches) the surface|resurfaces?", ())
    add(
        "errand",
        "uses? the dig maneuver|lands? [on the ground] [after (a jump|jumping|flying)]",
        (),
    )
    add("trait", "(when|whenever) {speaker} {errand} {clauses}", _on_its_turn)


def _placing(sentence: Words, start: int) -> Iterator[Match]:
    """Finds a whole condition that is only about where creatures are."""
    end = min((it for it in sentence.commas if it > start), default=start)
    words = sentence.words[start:end]
    plain = all(
        it in _PLAIN or it.isdigit() or it.removesuffix("s") in sentence.names for it in words
    )
    if plain and not _PLACING.isdisjoint(words):
        yield end, words


def _if_placed(placing: tuple[str, ...], clauses: Statements) -> Statements | None:
    """Whoever takes up an offer can see where everyone is, and says whom it is against."""
    if not all(is_offer(it) or is_scenery(it) for it in clauses):
        return None
    if any(it.checks or it.moments for it in clauses):
        return None
    doer = ME if placing[0] == SPEAKER else THEY if placing[0] in ("they", "he", "she") else None
    if doer is None and any(it.who == THEY for it in clauses):
        return None
    meant = {THEY: doer or THEY}
    if {"ally", "allies"} & {*placing}:
        meant |= dict.fromkeys(_THAT_ALLY, Who("some", ("ally",)))
    elif {"pushed", "pulled", "slid"} & {*placing}:
        return None  # That is a fact which the table can declare.
    return tuple(_unaimed(replace(it, who=meant.get(it.who, it.who))) for it in clauses)


def _of_movers(start: int, group: Who, end: int, predicates: Statements) -> Statements | None:
    """`If a goblin ends this shift beside an enemy, they gain...` The table says which did."""
    if group.place or group.role not in ("any", "target") or not all(map(_is_good, predicates)):
        return None
    return tuple(map(_unaimed, said_of(start, replace(group, place="elsewhere"), end, predicates)))


def _is_good(it: Statement) -> bool:
    return is_apart(it) or (isinstance(it.effect, Do) and it.effect.reaction.do in ONLY_GOOD)


def _on_whomever(person: Who, group: Who, clauses: Statements) -> Statements | None:
    """`If it lands on an enemy, that enemy is dazed.` The table says who that is, if anyone."""
    met = replace(group, role="some")
    if group.role != "any" or not all(it.who.role == "that" or is_apart(it) for it in clauses):
        return None
    said = (_at_the_same(it, clauses[0]) for it in clauses)
    return tuple(replace(it, who=met) if it.who.role == "that" else it for it in said)


def _at_the_same(it: Statement, first: Statement) -> Statement:
    """The speaker's free strike at that creature comes with the same tap."""
    match it.effect:
        case Do(reaction=React(do="free-strike"), against=Who(role="they" | "that"), riders=()):
            if it.who == ME and first.who.role == "that" and not it.checks:
                return replace(first, effect=do("take-free-strike"), until=None)
    return it


def _for_a_life(described: Who, effect: Effect, place: object = None) -> Do | None:
    """One tap names who dies, and brings what that buys."""
    facts = tuple(it for it in described.tests if isinstance(it, str))
    if not isinstance(effect, Do) or effect.against or effect.offers or facts != described.tests:
        return None
    dies = do("die", to="named", up_to=1, only=("!self", *facts)).reaction
    return Do(replace(effect.reaction, optional=True, then=(*effect.reaction.then, dies)))


def _unaimed(it: Statement) -> Statement:
    effect = it.effect
    if not (isinstance(effect, Do) and effect.against and effect.against.role in _PRONOUNS):
        return it
    reaction = replace(effect.reaction, against="named", against_up_to=1, optional=False)
    return replace(it, effect=replace(effect, reaction=reaction, against=None, offers=True))


def _repeated(clauses: Statements, times: int) -> Statements | None:
    if not (1 < times <= _MOST_TIMES and all(map(is_apart, clauses))):
        return None
    return clauses + tuple(filter(is_offer, clauses)) * (times - 1)


def _with_a_change(maneuver: str, change: Modify, gets: object = None) -> Statements:
    """The change is for that one use, which is on this turn or not at all."""
    fact = maneuver.split()[0].lower()
    room = replace(do("extra-action", text=f"{maneuver} maneuver"), offers=True)
    changed = Changes(change, Action((fact,), "next", SUBJECT))
    return Statement(room), Statement(changed, until=Duration("turn"))


def _on_guard(noun: Who, **_: object) -> Statement | None:
    """It has an aura, and is offered a free strike at whoever enters that."""
    comer = replace(noun, place="near")
    strike = Do(do("free-strike", optional=True).reaction, against=comer)
    return (
        Statement(strike, moments=(Moment("entered", who=comer),)) if noun.role == "any" else None
    )


def _on_its_turn(speaker: Who, errand: object, clauses: Statements) -> Statements | None:
    """No command tells of it, so what follows waits for the table as each of its turns starts."""
    running = (it for it in clauses if not isinstance(it.effect, Aside))
    if not all((is_offer(it) or it.who.place) and not it.moments for it in running):
        return None
    return govern(at_moments(_OWN_TURN), clauses)
