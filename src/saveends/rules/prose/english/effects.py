"""What is done to a creature: its health and its conditions."""

from msgspec.structs import replace

from saveends.basics import limits
from saveends.rules.language import Forbid, Modify, React
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    UNHURT,
    Action,
    Aside,
    Becomes,
    Changes,
    Do,
    Effect,
    Has,
    Statement,
    do,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.words import SPEAKER

Measure = tuple[tuple[str, object], ...]
"""The keys of a reaction that make its amount."""

HALF_DAMAGE = Modify(says="", on="damage-taken", scale=0.5)
TRIGGERING = Action(scope="trigger", against=SUBJECT)
ANY_DISTANCE = "any distance"
"""Stands for the measure `distance`, with forced movement, until it has been given its moments."""
ONLY_GOOD = ("heal", "temp", "end", "end-effect", "end-condition")


def modify(on: str, **fields: object) -> Modify:
    """A modifier whose reason is yet to be filled in."""
    return replace(Modify(says="", on=on), **fields)


def forbid(on: str, *when: str) -> Has:
    """The effect of being unable to do something."""
    return Has((Forbid(says="", on=on, when=when),))


def add_phrases(phrases: Phrases) -> None:
    """Add `effect`, and the amounts that it is built from."""
    _add_health(phrases)
    _add_conditions(phrases)
    phrases.add("effect", "can [choose to] {effect}", _optional)
    phrases.add("effect", "(also|then|immediately|instantly|automatically|each) {effect}")
    phrases.add("effect", "must {effect}", _compelled)


def _compelled(effect: Effect) -> Effect | None:
    """What a creature must do is an action of its own, which is shown or waits for the table."""
    acts = isinstance(effect, Do) and (effect.offers or effect.against)
    return effect if acts or isinstance(effect, Aside) else None


def _optional(effect: Effect) -> Effect | None:
    """What a creature may do is offered, unless it is only good and costs nothing."""
    if isinstance(effect, Do) and effect.reaction.do not in ONLY_GOOD and not effect.offers:
        return replace(effect, reaction=replace(effect.reaction, optional=True))
    return effect if isinstance(effect, Do) else None


def counted(effect: Do, tally: str) -> Do:
    """So much for each of something."""
    return Do(replace(effect.reaction, times=tally))


def _add_health(phrases: Phrases) -> None:
    add = phrases.add
    add("harm", "{amount} [{type}] damage", lambda **damage: do("damage", **damage))
    add(
        "harm",
        "[{type}] damage equal to {measure}",
        lambda measure, type=None: do("damage", type=type, **dict(measure)),
    )
    add(
        "harm",
        "{harm_each} for (each|every) {tally}",
        lambda harm_each, tally: counted(harm_each, tally),
    )
    add("harm_each", "{amount} [{type}] damage", lambda **damage: do("damage", **damage))
    add("tally", "square (moved|{person} [willingly] (moves?|leaves?))", "distance")
    add(
        "tally",
        "square {person} moves? (or {be} force moved|including from forced movement)",
        ANY_DISTANCE,
    )
    add("tally", "square [of (the area|it)] (entered|{person} enters?)", "squares")
    add("tally", "(targets?|creature targeted by this (ability|power))", "targets")
    add("tally", "{tallied}", "count")
    add(
        "effect",
        "takes? {harm} [from (a|an|the) {whereabouts}]",
        lambda harm, whereabouts=None: harm,
    )
    add(
        "effect",
        "(regains? {amount} {health}) for (each|every) {tally}",
        lambda amount, health, tally: do("heal", amount=amount, times=tally),
    )
    add(
        "effect",
        "gains? {amount} temporary {health} for (each|every) {tally}",
        lambda amount, health, tally: do("temp", amount=amount, times=tally),
    )
    add(
        "effect",
        "{be} reduced to {digits} {health}",
        lambda digits, **_: do("reduce", amount=digits),
    )
    add("effect", "loses? {amount} {health}", lambda amount, health: do("lose", amount=amount))
    add("effect", "regains? {quantum}", lambda quantum: do("heal", **dict(quantum)))
    add("effect", "gains? {temporary}", lambda temporary: do("temp", **dict(temporary)))
    for category, unit in (("quantum", "{health}"), ("temporary", "temporary {health}")):
        add(category, f"{{amount}} {unit}", lambda amount, health: (("amount", amount),))
        add(category, f"{unit} equal to {{measure}}", lambda health, measure: measure)
    add("dealt", "the [total] damage (dealt|{its} deals?)", (("amount", 1), ("times", "dealt")))
    add("dealt", "the (triggering damage|damage taken)", (("amount", 1), ("times", "taken")))
    add("measure", "{dealt}")
    add("measure", "half [of] {dealt}", lambda dealt: (*dealt, ("scale", 0.5)))
    add(
        "measure",
        "{number} times {its} level",
        lambda number, its: (("amount", number), ("times", "level")),
    )
    add("effect", "dies?", do("die"))
    add(
        "effect",
        "instead (has|have|{be} reduced to) {digits} {health}"
        "|{be} reduced to {digits} {health} instead",
        lambda digits, **_: do("survive", amount=digits),
    )
    add("effect", "(can't|cannot) regain {health}", forbid("heal"))

    add("effect", "(halves? any damage {person} takes?)", Has((HALF_DAMAGE,)))

    add("blow", "the [triggering] damage|(the|any) damage (from|of) ({triggering}|it)")
    add("effect", "takes? no damage|ignores? {blow}", Changes(UNHURT.rules[0], TRIGGERING))
    add(
        "clause",
        "{blow} is reduced by {digits}",
        lambda blow, digits: (
            Statement(Changes(modify("damage-taken", add=-digits), TRIGGERING), ME),
        ),
    )
    add("effect", "halves? {blow}", Changes(HALF_DAMAGE, TRIGGERING))
    add(
        "effect",
        "takes? [only] half [the] [triggering] damage [from ({triggering}|the triggering effect)]",
        Changes(HALF_DAMAGE, TRIGGERING),
    )
    add(
        "effect",
        "reduces? {blow} by {digits}",
        lambda blow, digits: Changes(modify("damage-taken", add=-digits), TRIGGERING),
    )
    add(
        "effect",
        "(becomes?|{be}) the [new] target of {triggering} [instead]",
        do("redirect"),
    )


def _add_conditions(phrases: Phrases) -> None:
    add = phrases.add
    add("status", "{named}", lambda named: Becomes(named, timeless=named in ("prone", "grabbed")))
    add("status", "{state}", lambda state: Becomes(state, invented=True))
    add("status", "knocked prone", Becomes("prone", timeless=True))
    add("status", "{named} (of|by) (" + SPEAKER + "|you|him|her)", lambda named: Becomes(named))
    add("effect", "(is|are|becomes?) [also|then|automatically] {status}")
    add("effect", "(falls?|lands?|drops?) prone", Becomes("prone", timeless=True))
    add("effect", "(is|are) no longer {named}", lambda named: do("end", condition=named))
    add(
        "predicates",
        "(is|are) no longer {named} (or|and) {other:named}",
        lambda **names: tuple(Statement(do("end", condition=it)) for it in names.values()),
    )
    add("effect", "(is|are) no longer {state}", lambda state: do("end", text=state))
    add("suffering", "[made|knocked] {qualities}", lambda qualities: _immune(qualities.tests[0]))
    add("sufferings", "{suffering}")
    add(
        "sufferings",
        "{suffering} [or] {sufferings}",
        _neither,
    )
    add("effect", "(can't|cannot) be {sufferings}")
    add(
        "effect",
        "{be} immune to (being|the) {qualities} [conditions?]",
        lambda be, qualities: _immune(qualities.tests[0]),
    )

    add("by_a_save", "that ((can be|is|are) ended by a saving throw|a save can end)", ())
    add("savable", "effects? [on {person}] {by_a_save}", "")
    add(
        "savable",
        "effects? [on {person}] {by_a_save} or that ends? at the end of {its} turn",
        "eot",
    )
    add(
        "ending",
        "ends? [up to] {number} {savable}",
        lambda number, savable: do("end-effect", amount=number, text=savable or None),
    )
    add(
        "ending",
        "ends? (any|all) {savable}",
        lambda savable: do("end-effect", amount=limits.EFFECTS, text=savable or None),
    )
    add("ending", "ends? one effect {own}", do("end-effect", amount=1, text="any"))
    add("effect", "{ending}")
    add("own", "(on|affecting) (you|him|her|them|themself|themselves|himself|herself|yourself)", ())
    add("effect", "ends? one condition {own}", do("end-condition", amount=1))
    add("effect", "(ends?|removes?) (all|any) conditions {own}", do("end-condition"))
    add("effect", "takes? {harm} to {ending}", _paying)
    add(
        "effect",
        "choose one {savable} . that effect instead ends at the end of {its} turn",
        do("end-effect", amount=1, until="eot"),
    )


def _immune(term: str | tuple[str, ...]) -> Has | None:
    facts = (term,) if isinstance(term, str) else term
    if not all(fact.startswith("has:") for fact in facts):
        return None
    gaining = tuple(fact.replace("has:", "gaining:") for fact in facts)
    return Has((Forbid(says="", on="gain", any=gaining),))


def _neither(suffering: Has, sufferings: Has) -> Has | None:
    """Two bans. A run of conditions is one ban already."""
    both = suffering.rules + sufferings.rules
    return None if all(isinstance(it, Forbid) and it.on == "gain" for it in both[:2]) else Has(both)


def _paying(harm: Do, ending: Do) -> Do:
    then: tuple[React, ...] = (ending.reaction,)
    return Do(replace(harm.reaction, then=then))
