"""What is done to a creature: its health and its conditions."""

from msgspec.structs import replace

from saveends.basics import limits
from saveends.rules.language import Modify, React
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    THEY,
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
    if isinstance(effect, Do) and (effect.offers or effect.parting):
        return effect
    if isinstance(effect, Do) and effect.reaction.do not in ONLY_GOOD:
        return replace(effect, reaction=replace(effect.reaction, optional=True))
    return effect if isinstance(effect, Do) else None


def counted(effect: Do, tally: str) -> Do:
    """So much for each of something."""
    return Do(replace(effect.reaction, times=tally))


def _add_health(phrases: Phrases) -> None:
    add = phrases.add
    add("harm", "{harm_once}")
    add("harm_once", "{harm_each}")
    add(
        "harm_once",
        "[{type}] damage equal to {measure}",
        lambda measure, type=None: do("damage", type=type, **dict(measure)),
    )
    add(
        "harm",
        "{harm_each} {tally:for_each}",
        lambda harm_each, tally: counted(harm_each, tally),
    )
    add("harm_each", "{amount} [{type}] damage", lambda **damage: do("damage", **damage))
    add("for_each", "(for (each|every)|per) {tally}")
    add("tally", "square (moved|{person} [willingly] (moves?|leaves?))", "distance")
    add(
        "tally",
        "square {person} moves? (or {be} force moved|including from forced movement)",
        ANY_DISTANCE,
    )
    add("tally", "square [of (the area|it)] (entered|{person} enters?)", "squares")
    add("tally", "(targets?|creature targeted by {_:this_one})", "targets")
    add("tally", "{tallied}|conditions? (on|affecting) {person}", "count")
    add("tally", "{described} {first:detail} [{second:detail}]|{first:quality} {noun}", "count")
    add("tally", "targets? (knocked|made) {named}", "count")
    add(
        "measure",
        "[{multiple}] the number of {tally}",
        lambda tally, multiple=1: (
            (("amount", multiple), ("times", tally)) if tally in ("count", "targets") else None
        ),
    )
    add(
        "effect",
        "(takes?|suffers?) {harm} [from (a|an|the) {whereabouts}]",
        lambda harm, whereabouts=None: harm,
    )
    add(
        "effect",
        "regains? {amount} {health} {tally:for_each}",
        lambda amount, health, tally: do("heal", amount=amount, times=tally),
    )
    add(
        "effect",
        "gains? {amount} temporary {health} {tally:for_each}",
        lambda amount, health, tally: do("temp", amount=amount, times=tally),
    )
    add(
        "effect",
        "{be} reduced to {digits} {health}",
        lambda digits, **_: do("reduce", amount=digits),
    )
    add("effect", "loses? {amount} {health}", lambda amount, health: do("lose", amount=amount))
    add(
        "effect",
        "(regains?|recovers?|heals?) {quantum}",
        lambda quantum: do("heal", **dict(quantum)),
    )
    add("cushion", "{temporary}", lambda temporary: do("temp", **dict(temporary)))
    add("effect", "gains? {cushion}")
    add("boon", "{cushion}|{having}")
    add(
        "several",
        "takes? {first:harm} and {second:harm}",
        lambda first, second: (Statement(first), Statement(second)),
    )
    for category, unit in (("quantum", "{health}"), ("temporary", "temporary {health}")):
        add(category, f"{{amount}} {unit}", lambda amount, health: (("amount", amount),))
        add(category, f"{unit} equal to {{measure}}", lambda health, measure: measure)
    add(
        "dealt",
        "the [total] [amount of] damage (dealt [by {_:this_one}]|{its} deals?)",
        (("amount", 1), ("times", "dealt")),
    )
    add(
        "dealt",
        "the (triggering damage|damage (taken|{person} took))",
        (("amount", 1), ("times", "taken")),
    )
    add("measure", "{dealt}")
    add(
        "measure",
        r"half [of] {dealt} [rounded down|\( rounded down \)]",
        lambda dealt: (*dealt, ("scale", 0.5)),
    )
    add(
        "measure",
        "{number} times {its} level",
        lambda number, its: (("amount", number), ("times", "level")),
    )
    add("effect", "dies?", do("die"))
    add(
        "effect",
        "instead (has|have|{be} reduced to) {digits} {health}"
        "|{be} (instead reduced to {digits} {health}|reduced to {digits} {health} instead)",
        lambda digits, **_: do("survive", amount=digits),
    )

    add(
        "blow",
        "(the [triggering|incoming]|that) damage [taken]|{triggering} 's damage"
        "|(the|any) damage (from|of)"
        " ({triggering}|it)",
    )
    add("struck", "{person}", lambda person: () if person in (ME, TARGET, THEY) else None)
    add(
        "blow",
        "the [triggering] damage ((dealt to|taken by) {struck}|{struck} (takes?|would take))",
    )
    add("lessening", "by {digits}", lambda digits: modify("damage-taken", add=-digits))
    add("lessening", "by half", HALF_DAMAGE)
    add("lessening", "to 0", UNHURT.rules[0])
    add("lessened", "is reduced {lessening}")
    add("lessened", "is halved", HALF_DAMAGE)
    add(
        "effect",
        "takes? no damage [from {_:triggering}]|(ignores?|negates?) {blow}",
        Changes(UNHURT.rules[0], TRIGGERING),
    )
    add("effect", "halves? {blow}|reduces? {blow} {lessening}", _on_the_trigger)
    add(
        "clause",
        "{blow} {lessened} [for {_:struck}]",
        lambda blow, lessened: (Statement(_on_the_trigger(lessened), ME),),
    )
    add("effect", "takes? [only] half damage", Changes(HALF_DAMAGE, TRIGGERING, may_last=True))
    add(
        "effect",
        "takes? [only] half (the [triggering] damage|[the] damage from {cause})",
        _on_the_trigger(),
    )
    add("cause", "{triggering}|the triggering effect", ())
    add(
        "effect",
        "halves? {any_blow}|reduces? {any_blow} {lessening}|takes? half damage from all sources",
        lambda any_blow=THEY, lessening=HALF_DAMAGE: (
            Has((lessening,)) if any_blow in (THEY, ME) else None
        ),
    )
    add(
        "clause",
        "(any|all|the) damage (dealt by {who}|[that] {who} deals?) {lessened}",
        lambda who, lessened: (
            (Statement(Has((replace(lessened, on="extra-damage"),)), who),)
            if who.role in ("target", "they")
            else None
        ),
    )
    add("any_blow", "(any|all) damage {who} takes?|[any|all] damage dealt to {who}")
    add(
        "clause",
        "{any_blow} {lessened}",
        lambda any_blow, lessened: (Statement(Has((lessened,)), any_blow),),
    )
    add(
        "effect",
        "((becomes?|{be}) the [new] target of {triggering}|becomes? (the|its|{triggering} 's)"
        " new target) [instead]",
        do("redirect"),
    )


def _on_the_trigger(lessening: Modify = HALF_DAMAGE, blow: object = None) -> Changes:
    return Changes(lessening, TRIGGERING)


def status(named: str) -> Becomes | None:
    """To be made winded or bloodied is to lose health, which the condition alone would not do."""
    if named in ("winded", "bloodied"):
        return None
    return Becomes(named, timeless=named in ("prone", "grabbed", "hidden"))


def _add_conditions(phrases: Phrases) -> None:
    add = phrases.add
    add("status", "{named}", status)
    add("status", "{state}", lambda state: Becomes(state, invented=True))
    add("status", "knocked prone", Becomes("prone", timeless=True))
    add("status", "{named} (of|by) ({_:speaker}|him|her|{_:them_again})", status)
    add("effect", "(is|are|becomes?) [then|made|left|both|each] {status}")
    add("effect", "(falls?|lands?|drops?) [to the ground] prone", Becomes("prone", timeless=True))
    add("effect", "(is|are) no longer {named}", lambda named: do("end", condition=named))
    add(
        "effect",
        "(ends?|removes?) the {named} condition {own}",
        lambda named, own: do("end", condition=named),
    )
    add("names", "{named}", lambda named: (named,))
    add("names", "{named} [or|and] {names}", lambda named, names: (named, *names))
    add(
        "several",
        "(is|are) [then] no longer {names}|(ends?|removes?) the {names} conditions {own}",
        lambda names, own=None: tuple(Statement(do("end", condition=it)) for it in names),
    )
    add("effect", "(is|are) [then] no longer {state}", lambda state: do("end", text=state))

    add("by_a_save", "that ((can be|is|are) ended by a saving throw|a save can end)", ())
    add("savable", "{by_a_save}", "")
    add("savable", "{by_a_save} or that ends? at the end of {its} turn", "eot")
    add("how_many", "[up to] {number}")
    add("how_many", "any|all", limits.EFFECTS)
    add("ending", "(ends?|removes?) {how_many} {ills_or_effects} [{own}] {savable}", shedding)
    add("ills_or_effects", "[conditions? (or|and)] effects?", ())
    add(
        "clause",
        "{how_many} effects? on {who} {savable} [immediately] ends?",
        lambda who, **which: (Statement(shedding(**which), who),),
    )
    add(
        "clause",
        "(all|any) conditions? (on|affecting) {who} ends?",
        lambda who: (Statement(do("end-condition"), who),),
    )
    add(
        "ending",
        "(ends?|removes?) {how_many} {ills_or_effects} {own}",
        lambda how_many, **_: shedding(how_many, "any"),
    )
    add("effect", "{ending}")
    add(
        "own",
        "[currently] (on|affecting|from) (you|him|her|them|themself|themselves|himself|herself"
        "|yourself)",
        (),
    )
    add(
        "effect",
        "(ends?|removes?) ({how_many:number}|a) conditions? [of {its} choice] {own}",
        lambda own, how_many=1, its=None: do("end-condition", amount=how_many),
    )
    add("effect", "(ends?|removes?) (all|any|each|every) conditions? {own}", do("end-condition"))
    add("effect", "takes? {harm} to {ending}", _paying)
    add(
        "effect",
        "takes? {harm} to end {how_many} effects? on {speaker} {savable}",
        lambda harm, speaker, **which: _paying(harm, shedding(**which)),
    )
    add(
        "effect",
        "choose one effect [{own}] {savable} . that effect instead ends at the end of {its} turn",
        do("end-effect", amount=1, until="eot"),
    )


def shedding(how_many: int, savable: str, **_: object) -> Do:
    """The end of some of the effects that a save would end."""
    return do("end-effect", amount=how_many, text=savable or None)


def _paying(harm: Do, ending: Do) -> Do:
    then: tuple[React, ...] = (ending.reaction,)
    return Do(replace(harm.reaction, then=then))
