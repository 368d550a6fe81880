"""Draw Steel's words for what changes an ability or a power roll."""

from msgspec.structs import replace

from saveends.games.draw_steel.passages import AS_AREA
from saveends.games.draw_steel.sight import HINDERS
from saveends.rules.language import Forbid, Modify
from saveends.rules.prose.english.adjuncts import at_moments, govern
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.clauses import Verdicts, said_of_action
from saveends.rules.prose.english.effects import TRIGGERING, modify
from saveends.rules.prose.english.modifiers import own
from saveends.rules.prose.english.terms import THIS, on_this
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    Action,
    Aside,
    Changes,
    Has,
    Moment,
    Statement,
    Statements,
    Terms,
    Who,
    alternatives,
    do,
    either,
    is_scenery,
)
from saveends.rules.prose.phrases import Phrases

_LOGGED_TESTS = ("escape", "resist", "end", "the", "a")
_DOUBLE_BANE = modify("own-roll", counts={"bane": 2})


def add_phrases(phrases: Phrases) -> None:
    """Add to the changes to an action."""
    add = phrases.add
    for name in ("edge", "bane"):
        add("change", f"(a|an) {name}", modify("own-roll", counts={name: 1}))
        add("change", f"a double {name}", modify("own-roll", counts={name: 2}))
    # Banes stop at two, so a double bane comes to the same with the first bane or in its place.
    add("change", "a double bane instead", _DOUBLE_BANE)
    add("hindrance", "cover", ("cover",))
    add("hindrance", "concealment", ("concealment",))
    add("hindrances", "{hindrance}")
    add(
        "hindrances",
        "{hindrance} (or|and) {other:hindrance}",
        lambda hindrance, other: either(hindrance, other),
    )
    add(
        "clause",
        "{action} that would take a bane from {hindrances} (has|have) a double bane instead",
        _worsened,
    )
    add(
        "effect",
        "(doesn't|don't) take a bane on {deeds} against (creatures|targets) with {hindrances}",
        _ignoring,
    )
    add("effect", "ignores? {hindrances}", _ignoring)
    add(
        "effect",
        "ignores? {hindrances} created by {plain_word}",
        lambda hindrances, plain_word: _ignoring(hindrances, (f"given:{plain_word}",)),
    )
    add(
        "verdicts",
        "ignores? {hindrances} [and {verdicts}]",
        _unhindered,
    )
    # The dice of a roll whose tier is settled are thrown all the same.
    add(
        "sentence",
        "{clauses} . {person} can still roll to determine if {same:person} scores? a critical hit",
        lambda clauses, **_: clauses,
    )
    add(
        "unhindered",
        "can't (take|have) a bane [or [a] double bane]",
        Forbid(says="", on="banes"),
    )
    add(
        "verdicts",
        "(doesn't|don't) take a bane (from|for) {hindrances}",
        lambda hindrances: _unhindered(hindrances),
    )
    add(
        "bound",
        "(less|lower|worse) than a tier 2 outcome",
        modify("own-roll", counts={"least-tier": 2}),
    )
    add(
        "bound",
        "a tier 3 outcome|(more|higher|better) than a tier 2 outcome",
        modify("own-roll", counts={"most-tier": 2}),
    )
    add("bound", "a tier 1 outcome", modify("own-roll", counts={"least-tier": 2}))
    add(
        "effect",
        "{cannot} obtain {bound} (on|when making) {action}",
        lambda cannot, bound, action: own(bound, action),
    )
    add(
        "deeds",
        "tests? [made] to {word} [{plain_word}] [or {last:plain_word}]",
        lambda word, **others: (
            None
            if word in _LOGGED_TESTS
            else ("test", "given:" + "-or-".join((word, *others.values())))
        ),
    )
    add(
        "trait",
        "{moments} (they|that creature|that enemy) {gets} {change} on that ability"
        " until the end of the encounter",
        _on_that_ability,
    )
    add("otherwise_much", "(double|twice the) damage", modify("extra-damage", scale=2))
    add("otherwise_much", "[only] half damage", modify("extra-damage", scale=0.5))
    add(
        "otherwise_much",
        "{digits} (less|fewer) damage",
        lambda digits: modify("extra-damage", add=-digits),
    )
    add(
        "verdict",
        "deals? {otherwise_much} [(to|against) {who}]",
        lambda otherwise_much, who=None: (otherwise_much, who),
    )
    add(
        "effect",
        "takes? (double|twice the) damage [from {_:this_one}]",
        Changes(modify("extra-damage", scale=2), Action((), "this", ME, SUBJECT)),
    )
    add(
        "having",
        "{bonus} to [rolled] damage [(on|with|for) {action}]",
        lambda bonus, action=None: own(modify("extra-damage", add=bonus), action or Action()),
    )
    add(
        "full_clause",
        "{whose} potencies {shift} [{duration}]",
        lambda whose, shift, duration=None: said_of_action(
            Action(by=whose), ((modify("potency", add=shift), None),), duration
        ),
    )
    add(
        "effect",
        "deals? {otherwise_much} [(on|with) {action}]",
        lambda otherwise_much, action=None: own(otherwise_much, action or Action()),
    )
    add(
        "clause",
        "{any_blow} {shift}",
        lambda any_blow, shift: (Statement(Has((modify("damage-taken", add=shift),)), any_blow),),
    )
    add("action", "the target 's (strike|ability|power roll)", Action(scope="trigger", by=TARGET))
    add("unhindered", "ignores? banes [(and|or) double banes]", Forbid(says="", on="banes"))
    add("effect", "{unhindered}", lambda unhindered: Has((unhindered,)))
    add(
        "effect",
        "{unhindered} (on|when (using|making)) {action}",
        lambda unhindered, action: own(unhindered, action),
    )
    add("verdict", "{unhindered}", lambda unhindered: (unhindered, None))
    add(
        "effect",
        "can negate a bane on {action} or turn a double bane into a bane",
        lambda action: own(Forbid(says="", on="one-bane"), action),
    )
    add(
        "ban",
        "(benefit from|gain) (edges [(or|and) double edges]|an edge [or [a] double edge])"
        " [on [any] power rolls]",
        forbid("edges"),
    )
    add("ban", "(gain (or|and) (use|spend)|use or gain) surges", forbid("surges"))
    add("ban", "gain [any] heroic resources", forbid("gain-resource"))
    add("suffering", "flanked", forbid("be-flanked"))
    add(
        "effect",
        "(automatically obtains?|obtains?) a tier {digits} outcome on {action}",
        lambda digits, action: (
            Changes(modify("own-roll", result=f"tier {digits}"), replace(action, by=SUBJECT))
            if 1 <= digits <= 3
            else None
        ),
    )

    add(
        "verdict",
        "(is automatically|automatically obtains?) a tier {digits} outcome",
        lambda digits: (
            (modify("own-roll", result=f"tier {digits}"), None) if 1 <= digits <= 3 else None
        ),
    )
    add(
        "effect",
        "treats? {its} characteristic scores as {digits} lower"
        " for the purpose of resisting potencies",
        lambda its, digits: Has((modify("incoming-potency", add=digits),)),
    )
    add(
        "mutual",
        "can add a {dice} [roll] to power rolls they make against each other",
        lambda dice: modify("own-roll", dice=dice if dice[0] != "d" else f"1{dice}"),
    )
    add(
        "potencies",
        "(the|each|any) potency [(of|for) {_:this_one}]|{_:this_one} 's (potency|potencies)"
        "|(all|the|any) potencies",
    )
    add("aspect", "{potencies}", "potency")
    add(
        "aspect",
        "the (forced movement [distance]|(push|pull|slide) [distance]|distance of the"
        " (forced movement|push|pull|slide)) [(of|from) {_:this_one}]",
        "forced-distance",
    )
    add("aspect", "(the|{_:this_one} 's) damage [of {_:this_one}]", "extra-damage")
    add("aspect", "the ability 's damage", "extra-damage")
    add("aspect", "{extent}")
    add(
        "extent",
        "{start:here} ((the|its|(the|this) ability 's)"
        " (size of the {expanse}|distance [of (the|this) ability])|the {shape}"
        " ['s size]) {end:here}",
        lambda start, end, **_: Aside((start, end)),
    )
    add(
        "sentence",
        "{this_ability} takes the area keyword and loses the strike keyword {clause}"
        " and it targets each enemy in the area",
        lambda this_ability, clause: (
            (*on_this(AS_AREA, add=1), *clause) if all(map(is_scenery, clause)) else None
        ),
    )
    add("farther", "[up to] (an (additional|extra) {number}|{number} (additional|extra)) squares?")
    add(
        "effect",
        "[can] {_:forces} (the|each) target {farther}",
        lambda farther: Changes(modify("forced-distance", add=farther), THIS),
    )
    add("shape", "area|burst|cube|line|wall|aura", ())
    add("aspects", "{aspect}", lambda aspect: (aspect,))
    add("aspects", "{aspect} and potency", lambda aspect: (aspect, "potency"))
    add("aspects", "{aspect} and {aspects}", lambda aspect, aspects: (aspect, *aspects))
    add(
        "clause",
        "{start:here} ({aspects}|{aspects:together} (both|each)) {shift} [for (that|the) target]"
        " {end:here}",
        _shifting,
    )
    add("together", "{aspects}", lambda aspects: aspects if aspects[1:] else None)
    add(
        "clause",
        "{extent} (increases to|becomes) [a|an] [ranged|melee] {digits} [x {width:digits}]"
        " [{shape}] [within {reach:digits}] {end:here}",
        lambda extent, end, **_: (Statement(Aside((extent.span[0], end)), ME),),
    )
    add(
        "clause",
        "{this_ability} can't be used by (a minion|minions)",
        (Statement(Changes(Forbid(says="", on="act", when=("minion",)), THIS), ME),),
    )
    add(
        "clause",
        "((its|any|the) potency (for|of) {triggering}|{triggering} 's potency) {shift}",
        lambda triggering, shift: (
            Statement(Changes(modify("potency", add=shift), Action(scope="trigger")), ME),
        ),
    )
    add(
        "effect",
        "(is|are|can be) {forced} {number:farther}",
        lambda forced, number: Changes(
            modify("forced-distance", add=number), Action((), "this", ME, SUBJECT)
        ),
    )
    add(
        "clause",
        "the damage [of {_:this_one}] increases by {digits} {tally:for_each}",
        lambda digits, tally: (
            on_this("extra-damage", add=digits, times=tally) if tally == "count" else None
        ),
    )
    add(
        "clause",
        "the (forced movement|push|pull|slide) distance is doubled",
        on_this("forced-distance", scale=2),
    )
    add("damage", "{kind} damage")
    add(
        "some_targets",
        "{group}",
        lambda group: None if group.role == "each" or group.place else group,
    )
    add("potencies", "its potency|the ability 's potency")
    add(
        "verdicts",
        "{verdict} and its potency {shift}",
        lambda verdict, shift: (
            None if verdict[1] else (verdict, (modify("potency", add=shift), None))
        ),
    )
    add(
        "clause",
        "{potencies} {shift} (against {group}|for {group:some_targets})",
        lambda potencies, shift, group: (
            Statement(Changes(modify("potency", add=shift), replace(THIS, against=group)), ME),
        ),
    )
    add(
        "sentence",
        "{moments} the distance {shift}",
        lambda moments, shift: govern(at_moments(moments), on_this("forced-distance", add=shift)),
    )
    add("sentence", "{clauses} . a critical hit still grants its additional main action")
    add("side_effects", "(any|one) [potency] effects? associated with (it|the damage)", ())
    add(
        "sentence",
        "(if the damage has {side_effects} the potency|the potency of {side_effects})"
        " [are] {shift} [for you]",
        lambda side_effects, shift: (
            Statement(Changes(modify("incoming-potency", add=shift), TRIGGERING, defends=True), ME),
        ),
    )
    add(
        "verdict",
        "(has|have) (its|their|any) (potency|potencies) {shift} [for the target]",
        lambda shift: (modify("potency", add=shift), None),
    )
    add(
        "clause",
        "the potency of {action} {shift} [for the target]",
        lambda action, shift: said_of_action(action, ((modify("potency", add=shift), None),)),
    )
    add(
        "action",
        "(a|any) power roll that could knock {person} [or their rider] prone",
        lambda person: Action(("given:knocks-prone",), against=person),
    )
    add("action", "it|the ability", Action(scope="this", by=ME))
    add(
        "clause",
        "([all|any] potencies [used]|the potency of (any|all) effects?) against {who} {shift}",
        lambda who, shift: (Statement(Has((modify("incoming-potency", add=shift),)), who),),
    )
    add(
        "deeds",
        "((ability|power) rolls? [made]|attempts?) to escape [(the|this|a) grab]",
        ("escape",),
    )
    add("event", "attempts? to escape (the|this) grab", Moment("acted", ("escape",)))
    add("stat", "stability", "stability")
    add("stat", "potency|potencies", "potency")
    add(
        "trait",
        "{bonus} to stamina",
        lambda bonus: (Statement(Has((modify("max-stamina", add=bonus),)), ME),),
    )
    add(
        "trait",
        "{stat} {signed}",
        lambda stat, signed: (Statement(Has((modify(stat, add=signed),)), ME),),
    )
    add("having", "{signed} {stat}", lambda stat, signed: Has((modify(stat, add=signed),)))
    add("stat", "forced movement distance", "forced-distance")


def _on_that_ability(
    moments: tuple[Moment, ...], gets: object, change: Modify
) -> Statements | None:
    """Whoever used the ability in the trigger has this change whenever they use it again."""
    during_it = all(it.event == "rolled-against" for it in moments)
    if not during_it or change.counts.keys() not in ({"bane"}, {"edge"}):
        return None
    ((name, count),) = change.counts.items()
    text = f"double {name} on" if count > 1 else f"{name} on"
    pin = do("pin", text=text, rules=(change,), until="encounter")
    return (Statement(pin, Who("attacker"), moments=moments),)


def _worsened(action: Action, hindrances: Terms) -> Statements | None:
    if action.against is None:
        return None
    hindered = (
        replace(action, terms=(*action.terms, it, HINDERS[it]), against=SUBJECT)
        for it in alternatives(hindrances[0])
    )
    return tuple(Statement(Changes(_DOUBLE_BANE, it), action.against) for it in hindered)


def _unhindered(hindrances: Terms, verdicts: Verdicts = ()) -> Verdicts | None:
    bans = ((Forbid(says="", on=it), None) for it in alternatives(hindrances[0]))
    return None if any(aimed for _, aimed in verdicts) else (*bans, *verdicts)


def _shifting(aspects: tuple[str | Aside, ...], shift: int, start: int, end: int) -> Statements:
    """Several of the ability's own numbers change by as much. Those on the map are shown."""
    running = (it for on in aspects if isinstance(on, str) for it in on_this(on, add=shift))
    if any(isinstance(it, Aside) for it in aspects):
        return (*running, Statement(Aside((start, end)), ME))
    return tuple(running)


def _ignoring(hindrances: Terms, deeds: Terms = ()) -> Has | None:
    facts = tuple(term for term in deeds if isinstance(term, str))
    names = alternatives(hindrances[0])
    return (
        Has(tuple(Forbid(says="", on=name, when=facts) for name in names))
        if facts == deeds
        else None
    )
