"""Draw Steel's words for kinds of action, and for using one."""

from msgspec.structs import replace

from saveends.rules.language import Modify
from saveends.rules.prose.english.clauses import Verdicts, said_of_action
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.terms import THIS, for_this_action, on_this
from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    THEY,
    Action,
    Changes,
    Check,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    Who,
)
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the kinds of action, and to the events."""
    add = phrases.add
    add("deed", "strikes?", ("strike",))
    add("deed", "ability|abilities|ability rolls?", ("ability",))
    add("deeds", "{kinds} (ability|abilities)")
    add("deed", "power rolls?", ())
    add("damage", "rolled damage", ("rolled",))
    add("one_deed", "an ability that uses a power roll", ("ability",))
    add("one_deed", "an ability roll for a damage-dealing ability", ("ability", "damaging"))
    add("one_deed", "an ability that deals [rolled] damage", ("any-ability", "damaging"))
    add(
        "event",
        "obtains? {outcome} on {one_deed} {aimed}|makes? {one_deed} {aimed} and obtains? {outcome}",
        lambda outcome, one_deed, aimed: Moment(
            "rolled-against", outcome + one_deed, aimed, SUBJECT, other_first=True
        ),
    )
    add(
        "event",
        "{_:scores} {outcome} [on (a|an|any|one|{_:its}) {deeds}]",
        lambda outcome, deeds=(): Moment("power-rolled", outcome + deeds),
    )
    add(
        "happening",
        "{one_deed} {aimed} {_:scores} {outcome}",
        lambda one_deed, aimed, outcome: (Moment("rolled-against", outcome + one_deed, aimed),),
    )
    add("event", "makes? (a|any) power roll", Moment("acted", (("ability", "test"),)))
    add("keyworded", "(that (has|have)|with) the {kinds} keywords?")
    add("deeds", "(ability|abilities) {keyworded}")
    add("deeds", "strikes? {keyworded}", lambda keyworded: ("strike", *keyworded))
    add("deed", "attacks?", ("strike",))
    add("stats", "power rolls [and] [to] {stats}", lambda stats: ("own-roll", *stats))
    add("stats", "{stat} [and] [to] power rolls", lambda stat: (stat, "own-roll"))
    add(
        "action",
        "(the|{by:whose}) first {deeds} [{by:person} (makes?|uses?)] [{aimed}] {period}",
        lambda deeds, period, by=None, aimed=None: Action(deeds, "any", by, aimed, period),
    )
    add(
        "attacks",
        "(strikes?|attacks?) {aimed:who}",
        lambda aimed: Action(("strike",), against=aimed),
    )
    add(
        "attacks",
        "(makes?|uses?) {one_deed} {aimed}",
        lambda one_deed, aimed: Action(one_deed, against=aimed),
    )
    add(
        "full_clause",
        "the next {noun} (to|who|that) {attacks} [{duration}]"
        " ({gets} {change} [(on|to) {triggering}]|deals? {change:extra})",
        _next_to_attack,
    )
    add("clauses", "{clause} and {verdicts}|{clause} {pause} and {verdicts} {checks}", _and_this)
    add(
        "clause",
        "(the|{_:this_ability} 's) damage [type] [of {_:this_one}] {retyped}",
    )
    add(
        "retyped",
        "(becomes|is|changes to|is changed to) {type} [damage] [instead]",
        lambda type: (for_this_action(Has((modify("extra-damage", type=type),)), ME),),
    )
    add(
        "clause",
        "the damage {shift} and {retyped}",
        lambda shift, retyped: on_this("extra-damage", add=shift) + retyped,
    )
    add("kind", "supernatural", (("magic", "psionic"),))
    add("deed", "tests?", ("test",))
    add("deed", "free strikes?", ("free-strike",))
    add("deed", "opportunity attacks?", ("opportunity",))
    reacting = (("triggered", "free-triggered"),)
    add("deed", "triggered actions? [(or|and) free triggered actions?]", reacting)
    add("deed", "main actions?", ("main",))
    add("deed", "move actions?", ("move",))
    add("deed", "maneuvers?", ("maneuver",))
    for words, fact in (("escape grab", "escape"), ("grab", "grab"), ("knockback", "knockback")):
        add("deeds", f"the {words} maneuver", (fact,))
    add("deeds", "the grab (and|or) knockback maneuvers?", (("grab", "knockback"),))
    add("one_deed", "the charge main action", ("charge",))
    add(
        "one_deed",
        "(a|an) {deeds} (that (gains|has)|with) an edge [or [has|with] [a] double edge]",
        lambda deeds: (*deeds, "edged"),
    )
    for fact in ("area", "magic", "psionic", "weapon", "signature"):
        add("kind", fact, (fact,))
    for fact in ("might", "agility", "reason", "intuition", "presence"):
        add("kind", fact, (fact,))
    add("kind", "damage-dealing|damaging", ("damaging",))
    add("events", "grabs? {who} or uses? [a] melee ability against {person}", _laying_hands_on)


def _laying_hands_on(who: Who, person: Who) -> Moments | None:
    """A melee ability that grabs is both of these, and counts once."""
    if person not in (who, THEY):
        return None
    struck = Moment("targeted", ("melee",), who, SUBJECT, once="action", other_first=True)
    return struck, replace(struck, event="imposed", terms=("gaining:grabbed",))


def _next_to_attack(
    noun: Who, attacks: Action, change: Modify, duration: Duration | None = None, **_: object
) -> Statements | None:
    """`The next ally to strike the target gains an edge.`"""
    if noun.role != "any" or attacks.against not in (TARGET, ME):
        return None
    action = replace(attacks, scope="next", by=noun, against=SUBJECT)
    return (Statement(Changes(change, action), attacks.against or ME, until=duration),)


def _and_this(
    clause: Statements, verdicts: Verdicts, checks: tuple[Check, ...] = (), pause: object = None
) -> Statements | None:
    """`This ability targets one additional creature and gains an edge.`"""
    if not all(isinstance(it.effect, Changes) and it.effect.action == THIS for it in clause):
        return None
    more = said_of_action(replace(THIS, by=ME), verdicts, checks=checks)
    return more and clause + more
