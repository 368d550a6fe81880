"""Draw Steel's words for what happens to a creature."""

from msgspec.structs import replace

from saveends.games.draw_steel.prose.keywords import KEYWORDS
from saveends.games.draw_steel.sheet import CHARACTERISTICS
from saveends.rules.language import UNRESISTED, Forbid, Modify
from saveends.rules.prose.english.acts import done_to, forcing
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.effects import TRIGGERING, modify
from saveends.rules.prose.english.movement import force
from saveends.rules.prose.english.terms import THIS, for_this_action, on_this
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import (
    EVERYWHERE,
    ME,
    SUBJECT,
    TARGET,
    THEY,
    THIS_WAY,
    UNHURT,
    Aside,
    Becomes,
    Changes,
    Check,
    Do,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    Terms,
    Who,
    do,
    mentions,
)
from saveends.rules.prose.phrases import Phrases

UNAFFECTED = Has((*UNHURT.rules, Forbid(says="", on="effects")))
_HALF_OF_ALL = (("amount", 1), ("times", "half-stamina"))
_UNSTEADY = for_this_action(Has((modify("stability", cap=0),)), TARGET)
_LET_GO = do("end", condition="grabbed")
_UNRESTRAINED = Forbid(says="", on="restraint")


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects and the durations."""
    add = phrases.add
    add("duration", r"\( eot \)", Duration("eot"))
    add("term", "this turn", Duration("eot", ME))
    add(
        "term",
        "until the end of (the|this|that) [current] turn|for the rest of (the|this) turn",
        Duration("turn"),
    )
    add(
        "checks",
        "until (the|this) grab ends",
        (Check((f"{THIS_WAY}grabbed",), TARGET, ongoing=True),),
    )
    add(
        "term",
        "(until|before) the end of {whose} [current] turn",
        lambda whose: Duration("eot", whose),
    )

    for name in ("immunity", "weakness"):
        add("defense", name, name)
    add("having", "(damage|{type}) {defense} {digits}", _defense)
    add("having", "[damage] {defense} {digits} (to|against) ({type} [damage]|all damage)", _defense)
    add(
        "having",
        "{type} and {other:type} {defense} {digits}",
        lambda type, other, defense, digits: Has(
            tuple(_against(defense, digits, it) for it in (type, other))
        ),
    )
    add("suffering", "healed", forbid("heal"))
    add(
        "clause",
        "{group} (takes? no|{be} immune to the|ignores? the) damage (from|of) {_:this_one}",
        lambda group, be=None: (
            (for_this_action(UNHURT, replace(TARGET, tests=group.tests)),)
            if group.tests and not group.place
            else None
        ),
    )
    add(
        "clause",
        "{group} ((isn't|aren't) affected|{_:be} unaffected) by {_:this_one}"
        "|{_:this_one} (doesn't affect|has no effect on) {group}",
        _spared,
    )
    add(
        "predicates",
        "{predicate} instead of taking [any|the] damage",
        lambda predicate: (for_this_action(UNHURT, SUBJECT), predicate),
    )
    add("having", "(damage|{type}) {defense} {digits} against {deeds}", _defense)
    add(
        "effect",
        "{gets} (damage|{type}) immunity {digits} against ({triggering}|{blow}|it)",
        lambda digits, type=None, **_: Changes(
            _against("immunity", digits, type), TRIGGERING, defends=True
        ),
    )
    add(
        "effect",
        "(ignores?|(isn't|aren't) affected by|suffers? none of) [any [of]|all [of]]"
        " ([the] [nondamaging|additional|other] effects (associated with|of|from)"
        " (it|the damage|{triggering})|its [nondamaging|additional|other] effects)",
        Changes(Forbid(says="", on="effects"), TRIGGERING),
    )
    add(
        "effect",
        "({cannot} be|isn't|aren't|{be} not) force moved by {triggering}",
        Changes(Forbid(says="", on="forced-move"), TRIGGERING),
    )
    add(
        "effect",
        "loses? {amount} (recovery|recoveries)",
        lambda amount: do("lose-recoveries", amount=amount),
    )
    for category in ("measure", "quantum"):
        add(category, "half [of] their (stamina maximum|maximum stamina)", _HALF_OF_ALL)
    add(
        "clause",
        "{triggering} targets {who} instead|{speaker} redirects? {triggering} to {who}",
        lambda who, **_: (
            Statement(do("redirect"), replace(who, role="some") if who.role == "any" else who),
        ),
    )
    add(
        "sentence",
        "{who} takes (the same [amount of]|an equal amount of) damage",
        lambda who: (Statement(do("damage", amount=1, times="taken"), who),),
    )
    add(
        "counting",
        "for each {group}",
        lambda group: group if group.role == "target" and not group.place else None,
    )
    add("tally", "creature (damaged|hit|affected) by {_:this_one}", "count")
    add(
        "full_clause",
        "{windfall} {counting}|{counting} {windfall}",
        _for_each_target,
    )
    add(
        "windfall",
        "{_:speaker} regains? {amount} stamina",
        lambda amount: do("heal", amount=amount),
    )
    add("windfall", "{_:profits} {amount} malice", lambda amount: do("malice", amount=amount))
    add("profits", "(the director|{_:speaker}) gains?")
    add(
        "clause",
        "{_:profits} malice equal to {measure}",
        lambda measure: (Statement(do("malice", **dict(measure)), ME),),
    )
    add("event", "deals? {damage}", lambda damage: Moment("dealt-damage", damage, once="action"))
    add("raised", "({number}|{number:dice}) {kind_of_creature}", _summoning)
    add("nearby", "(in|into|within|adjacent to|from|out of) {whereabouts} [distance]", ())
    add(
        "clause",
        "{raised} {arrives} {nearby}"
        "|{caller:person} (summons?|calls? [forth|in]|raises?|conjures?|splits? into) {raised}"
        " [[who|that] {arrives}] [{nearby}]",
        lambda raised, caller=ME, **_: raised if caller in (ME, THEY) else None,
    )
    add("act", "[instantly] kills? {patient}", lambda patient: done_to(do("die"), patient))
    add("act", "releases? {patient} [from the grab]", lambda patient: done_to(_LET_GO, patient))
    add("clause", "the grab [then] ends|{speaker} ends the grab", (Statement(_LET_GO, TARGET),))
    add("effect", "{be} (no longer grabbed by {speaker}|released [from the grab])", _LET_GO)
    add("predicates", "{predicate} and {rest:predicate}", _held_fast)
    add(
        "clause",
        "the director gains (malice equal to the number of heroes|1 malice for each hero)"
        " [in the encounter]",
        (Statement(do("malice", amount=1), Who("each", ("pc", EVERYWHERE))),),
    )
    add(
        "full_clause",
        "{group} who (dies from|is killed by) this (damage|ability|strike) rises"
        " at the start of the next round [in (the target 's|their) space] as (a|an)"
        " {kind_of_creature} under the director 's control",
        _raising,
    )
    add("effect", "loses? a recovery", do("lose-recoveries", amount=1))
    add(
        "effect",
        "stands? [back] up [if [{person} {be}] prone]|stands? if [{person} {be}] prone",
        do("stand"),
    )
    add("tests", "(a|an) {tested}")
    add(
        "tests",
        "[either] (a|an) {tested} [test] or [a|an] {other:tested}",
        lambda tested, other: f"{tested},{other}",
    )
    for stat in CHARACTERISTICS:
        add("tested", stat, stat)
    add("effect", "[must] makes? the test", do("test", unless=("tested",)))
    add(
        "effect",
        "[must] makes? {tests} test",
        lambda tests: do("test", text=tests, unless=("tested",)),
    )
    add(
        "predicates",
        "[must] makes? {tests} test {start:here} (against the|to avoid|to resist) {story_part}",
        lambda tests, start, story_part: (
            Statement(do("test", text=tests, unless=("tested",))),
            Statement(Aside((start, story_part.span[1]))),
        ),
    )
    add(
        "clause",
        "{who} can be force moved by {_:this_one}",
        lambda who: (
            (Statement(Changes(_UNRESTRAINED, replace(THIS, against=who)), ME),)
            if mentions(who.tests, ("has:restrained", "held:restrained", "held-by:restrained"))
            else None
        ),
    )
    # Only a teleport ends that condition in any case.
    add(
        "sentence",
        "{clauses} . this forced movement doesn't end the restrained condition"
        " [unless the director determines otherwise]",
    )
    add(
        "clause",
        "([this|the] (forced movement|push|pull|slide) [from {_:this_one}]|{_:this_one})"
        " ignores [the target 's] stability",
        (_UNSTEADY,),
    )
    add(
        "clause",
        "the (forced movement|push|pull|slide) [distance] {shift} and ignores stability",
        lambda shift: (*on_this("forced-distance", add=shift), _UNSTEADY),
    )
    add("its_damage", "this damage|[the] damage (from|of|dealt by) {_:this_ability}")
    add("its_damage", "{_:this_ability} 's damage")
    add(
        "piercing",
        "ignores [any|all|(the|a|each) target 's] [damage|{type}] (immunity|immunities)",
        lambda type=None: (for_this_action(Has((_pierced(type),)), TARGET),),
    )
    add("clause", "{_:this_ability} {piercing}")
    add("sentence", "{_:its_damage} {piercing}")
    add(
        "sentence",
        "{_:its_damage} {_:irreducible}",
        (for_this_action(Has((_pierced(), Forbid(says="", on="reduce-damage"))), TARGET),),
    )
    add(
        "effect",
        "[can] makes? a [melee|ranged] free strike before dying",
        replace(do("last-strike", to="named"), parting=True),
    )
    add(
        "sentence",
        "{clauses} . if the target of the free strike is reduced to 0 stamina {person}"
        " is reduced to {digits} stamina instead",
        _rallying,
    )
    add("effect", "{way:forces} {digits}", lambda way, digits: do("force", text=way, amount=digits))
    add(
        "clause",
        "{_:profits} {amount} [additional] malice [{tally:for_each}]",
        lambda amount, tally=None: (Statement(do("malice", amount=amount, times=tally), ME),),
    )
    add(
        "effect",
        "(is|are|be) {way:forced} {distance} ignoring stability",
        lambda way, distance: force(way + UNRESISTED, distance),
    )
    add(
        "act",
        "{way:forces} {patient} {distance} ignoring stability",
        lambda way, **rest: forcing(way=way + UNRESISTED, **rest),
    )
    add(
        "sentence",
        "{clauses} . this (forced movement|push|pull|slide) ignores [the target 's] stability",
        _unresisted,
    )
    add("forces", "(vertical|vertically) {forces}", lambda forces: f"vertical {forces}")
    add("slides", "(vertical|vertically) slides?", "vertical slide")
    add("forced", "(vertical|vertically) {forced}", lambda forced: f"vertical {forced}")
    add(
        "scene",
        "the (size of the {word}|area|distance [of {_:this_one}]) (increases|becomes) {free_text}",
    )
    add("scene", "(each|the) [square of the] {plain_word} has {digits} stamina [and {having}]", ())
    add("scene", "[{duration}] the size of the {expanse} increases by {digits} {moments}", ())
    add("scene", "(the|a|each) target must be on the ground")
    add("travels", "(has|have|gains?|grants?|provides?) (cover|concealment)")
    add(
        "having",
        "{start:here} {bonus} to (melee|ranged) distance {end:here}",
        lambda start, bonus, end: Aside((start, end)),
    )


def _pierced(type: str | None = None) -> Modify:
    return modify("immunity", cap=0, when=(f"type:{type}",) if type else ())


def _spared(group: Who) -> Statements | None:
    if not group.tests or group.place not in (None, "area") or group.role == "some":
        return None
    return (for_this_action(UNAFFECTED, replace(TARGET, tests=group.tests)),)


def _held_fast(predicate: Statement, rest: Statement) -> Statements | None:
    """In `is grabbed and takes a bane on attempts to escape`, the bane lasts as the grab does."""
    grabs = predicate == Statement(Becomes("grabbed", timeless=True))
    hinders = isinstance(rest.effect, Changes) and rest.effect.action.terms == ("escape",)
    if not (grabs and hinders) or rest.until or rest.checks or rest.moments:
        return None
    return predicate, replace(rest, checks=(Check((f"{THIS_WAY}grabbed",), THEY, ongoing=True),))


def _unresisted(clauses: Statements) -> Statements | None:
    *rest, last = clauses
    if not isinstance(last.effect, Do) or (move := last.effect.reaction).do != "force":
        return None
    return (*rest, replace(last, effect=Do(replace(move, text=f"{move.text}{UNRESISTED}"))))


def _defense(defense: str, digits: int, type: str | None = None, deeds: Terms = ()) -> Has | None:
    if sum(not isinstance(term, str) for term in deeds) > 1:
        return None
    return Has((restricted(_against(defense, digits, type), deeds),))


def _against(defense: str, digits: int, type: str | None) -> Modify:
    return modify(defense, add=digits, when=(f"type:{type}",) if type else ())


def _for_each_target(counting: Who, windfall: Do) -> Statements | None:
    """It is done as the ability lands on each target that fits."""
    if not counting.tests:
        return None  # That is a plain count of the targets.
    return (Statement(windfall, ME, (Check(counting.tests, TARGET, after_the_roll=True),)),)


def _summoning(number: int | str, kind_of_creature: str) -> Statements | None:
    """Only a keyword tells a creature from a thing."""
    if not any(f"{it} " in f"{kind_of_creature} " for it in KEYWORDS):
        return None
    return (Statement(do("summon", text=kind_of_creature, amount=number, optional=True), ME),)


def _raising(group: Who, kind_of_creature: str) -> Statements | None:
    """A kill leaves its maker an effect, which offers the new creature as the next round starts.

    If the maker dies first, the offer is made then, and waits.
    """
    if group.role != "any" or group.place:
        return None
    rises = do("summon", on="round-start", text=kind_of_creature, amount=1, optional=True).reaction
    sooner = replace(rises, on="died", after_death=True)
    rules = (rises, sooner, do("use-up", on="round-start").reaction)
    kill = Moment("killed", who=ME, other=group, other_role="target")
    return (Statement(do("apply", rules=rules, until="encounter"), ME, moments=(kill,)),)


def _rallying(clauses: Statements, person: Who, digits: int) -> Statements | None:
    """A last strike that fells its target leaves the striker with some Stamina."""
    match clauses:
        case (Statement(effect=Do(parting=True) as strike) as only,) if person == ME:
            rallies = replace(strike.reaction, amount=digits)
            return (replace(only, effect=replace(strike, reaction=rallies)),)
    return None
