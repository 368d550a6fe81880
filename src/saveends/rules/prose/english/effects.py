"""What is done to a creature, what it has, and what changes its actions."""

from msgspec.structs import replace

from saveends.basics import limits
from saveends.rules.language import MEASURES, AnyRule, Forbid, Modify, React
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    Action,
    Aside,
    Becomes,
    Changes,
    Do,
    Effect,
    Has,
    Terms,
    Who,
    being,
    do,
    either,
    using,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.words import SPEAKER
from saveends.rules.vocabulary import COUNTER

Measure = tuple[tuple[str, object], ...]
"""The keys of a reaction that make its amount."""

HALF_DAMAGE = Modify(says="", on="damage-taken", scale=0.5)
TRIGGERING = Action(scope="trigger", against=SUBJECT)
ANY_DISTANCE = "any distance"
"""Stands for the measure `distance`, with forced movement, until it has been given its moments."""
_ONLY_GOOD = ("heal", "temp", "end", "end-effect", "end-condition")


def modify(on: str, **fields: object) -> Modify:
    """A modifier whose reason is yet to be filled in."""
    return replace(Modify(says="", on=on), **fields)


def forbid(on: str, *when: str) -> Has:
    """The effect of being unable to do something."""
    return Has((Forbid(says="", on=on, when=when),))


def add_phrases(phrases: Phrases) -> None:
    """Add `effect`, and the actions and changes that it is built from."""
    _add_health(phrases)
    _add_conditions(phrases)
    _add_actions(phrases)
    _add_modifiers(phrases)
    phrases.add("effect", "can [choose to] {effect}", _optional)
    phrases.add("effect", "(also|then|immediately|instantly|automatically|each) {effect}")
    phrases.add(
        "effect", "must {effect}", lambda effect: effect if isinstance(effect, Aside) else None
    )


def _optional(effect: Effect) -> Effect | None:
    """What a creature may do is offered, unless it is only good and costs nothing."""
    if isinstance(effect, Do) and effect.reaction.do not in _ONLY_GOOD and not effect.offers:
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
    add("effect", "halves? {blow}", Changes(HALF_DAMAGE, TRIGGERING))
    add(
        "effect",
        "takes? [only] half [the] damage [from {triggering}]",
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
    add("effect", "(is|are) no longer {state}", lambda state: do("end", text=state))
    add(
        "effect",
        "(can't|cannot) be [made|knocked] {qualities}",
        lambda qualities: _immune(qualities.tests[0]),
    )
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


def _paying(harm: Do, ending: Do) -> Do:
    then: tuple[React, ...] = (ending.reaction,)
    return Do(replace(harm.reaction, then=then))


def _add_actions(phrases: Phrases) -> None:
    add = phrases.add
    add("deeds", "{deed}")
    add("deeds", "{kinds} {deed}", lambda kinds, deed: kinds + deed)
    add("deeds", "{deed} (or|and) {deeds}", lambda deed, deeds: either(deed, deeds))
    add("kinds", "{kind}")
    add("kinds", "{kind} {kinds}", lambda kind, kinds: kind + kinds)
    add("kinds", "{kind} or {other:kind}", lambda kind, other: either(kind, other))
    add("kind", "melee", ("melee",))
    add("kind", "ranged", ("ranged",))
    add("triggering", "(the|that) [triggering] ({deed}|roll)", ())

    add("aimed", "([made|used] against|targeting|that targets?) {who}")
    add("aimed", "that includes? {who} as a target")
    add(
        "action",
        "[a|an|any] (enemy|enemy 's) {deeds} {aimed}",
        lambda deeds, aimed: Action(("by-enemy", *deeds), against=aimed) if aimed == ME else None,
    )
    add("action", "[a|an|any|all] {deeds} [{aimed}]", _action)
    add("action", "{by:whose} {deeds} [{aimed}]", _action)
    add("action", "[a|an|any|all] {deeds} {by:person} (makes?|uses?) [{aimed}]", _action)
    add("action", "[a|an|any|all] {deeds} (made|used) by {by:who} [{aimed}]", _action)
    add("action", "[a|an|any|all] {deeds} {aimed} (made|used) by {by:who}", _action)
    add("action", "(the|{by:whose}) next {deeds} [{aimed}]", _next_action)
    add("action", "the next {deeds} {by:person} (makes?|uses?) [{aimed}]", _next_action)
    add(
        "action",
        "{by:whose} next use of {title}",
        lambda by, title: _next_action((using(title),), by=by),
    )
    add(
        "action",
        "{by:whose} {title} (ability|{deed})",
        lambda by, title, deed=(): _action((using(title),), by=by),
    )
    add("action", "this {deed} [{aimed}]", lambda deed, aimed=None: Action((), "this", ME, aimed))
    add("action", "{triggering}", Action(scope="trigger"))


def _action(deeds: Terms, aimed: Who | None = None, by: Who | None = None) -> Action:
    return Action(deeds, "any", by, aimed)


def _next_action(deeds: Terms, aimed: Who | None = None, by: Who | None = None) -> Action:
    return Action(deeds, "next", by, aimed)


def _add_modifiers(phrases: Phrases) -> None:
    add = phrases.add
    add("gets", "gains?|takes?|has|have|gets?")
    add("bonus", "[a|an] {signed} [bonus|penalty]")
    add("change", "{bonus}", lambda bonus: modify("own-roll", add=bonus))
    add("change", "[a|an] {signed} damage bonus", lambda signed: modify("extra-damage", add=signed))
    add(
        "extra",
        "(an (extra|additional) {amount}|{amount} (extra|additional)) [{type}] damage",
        _extra,
    )
    add("extra", "{extra_each} for (each|every) {tally}", _extra_for_each)
    add(
        "extra_each",
        "(an (extra|additional) {digits}|{digits} (extra|additional)) [{type}] damage",
        lambda digits, type=None: _extra(digits, type),
    )
    add(
        "extra",
        "(extra|additional) [{type}] damage equal to {measure}",
        lambda measure, type=None: measured("extra-damage", measure, type=type),
    )
    add("stat", "speed", "speed")
    add("stat", "saving throws", "save")

    add("having", "{bonus} to {stat}", lambda bonus, stat: Has((modify(stat, add=bonus),)))
    add("having", "{stat} [of] {digits}", fixed)
    add(
        "having",
        "a bonus to {stat} equal to {measure}",
        lambda stat, measure: (it := measured(stat, measure)) and Has((it,)),
    )
    add("having", "{its} {stat} {shift}", lambda its, stat, shift: Has((modify(stat, add=shift),)))
    add("shift", "(increases?|[is] increased) by {digits}")
    add("shift", "(decreases?|[is] (reduced|decreased)) by {digits}", lambda digits: -digits)
    add("having", "{its} speed doubled", Has((modify("speed", scale=2),)))
    add("having", "{its} speed halved", Has((modify("speed", scale=0.5),)))
    add("having", "{change} (on|to) {action}", _own)
    add("having", "{change} {aimed}", lambda change, aimed: _own(change, Action(against=aimed)))
    add("effect", "{gets} {having}", lambda gets, having: having)
    add("effect", "deals? {extra} (on|with) {action}", lambda extra, action: _own(extra, action))
    add("effect", "deals? {extra}", lambda extra: Changes(extra, Action((), "this", SUBJECT)))
    add(
        "effect",
        "deals? {extra} (to|against) {who}",
        lambda extra, who: _own(extra, Action(against=who)),
    )
    add(
        "effect",
        "takes? {extra}",
        lambda extra: Changes(extra, Action((), "this", ME, SUBJECT)),
    )
    add("effect", "takes? {extra} from {action}", _suffered)
    add(
        "effect",
        "takes? [only] half damage from {action}",
        lambda action: _suffered(HALF_DAMAGE, action) if action.scope == "any" else None,
    )
    add(
        "effect",
        "deals? {extra} (to|against) {who} (on|with) {action}",
        lambda extra, who, action: (
            None if action.against else _own(extra, replace(action, against=who))
        ),
    )
    add("effect", "(can't|cannot) (use|make|take) {deeds}", unable)
    add("fact", "(has|have) {amassed}")
    add(
        "amassed",
        "{digits} or more {counter}",
        lambda digits, counter: being(f"at-least:{counter}:{digits}"),
    )
    add(
        "effect",
        "gains? {amount} {counter}",
        lambda amount, counter: do("counter", text=counter, amount=amount),
    )
    add(
        "effect",
        "loses? {amount} {counter}",
        lambda amount, counter: do("counter", text=counter, amount=f"-{amount}"),
    )
    add(
        "effect",
        "(expends?|loses? all [of]) {its} {counter}",
        lambda its, counter: do("counter", text=counter, amount="-1", times=COUNTER + counter),
    )
    add(
        "effect",
        "(can't|cannot) (use|make) {deeds} {aimed}",
        lambda deeds, aimed: _own(Forbid(says="", on="act"), Action(deeds, against=aimed)),
    )


def fixed(stat: str, digits: int) -> Has | None:
    """A stat at a set number. Whatever it was, adding the number reaches the cap."""
    return Has((modify(stat, add=digits, cap=digits),)) if stat in ("speed", "stability") else None


def _extra(amount: int | str, type: str | None = None) -> Modify:
    if isinstance(amount, str):
        return modify("extra-damage", dice=amount, type=type)
    return modify("extra-damage", add=amount, type=type)


def _extra_for_each(extra_each: Modify, tally: str) -> Modify | None:
    return replace(extra_each, times=tally) if tally in ("count", "targets") else None


def measured(on: str, measure: Measure, **fields: object) -> Modify | None:
    """A modifier that adds a measure, if that is a whole number of times some stat."""
    match dict(measure):
        case {"amount": int(add), "times": str(times), **rest} if not rest:
            return None if times in MEASURES else modify(on, add=add, times=times, **fields)
    return None


def _own(change: AnyRule, action: Action) -> Changes | None:
    """A change to the subject's own actions."""
    if action.by not in (None, ME, Who("they")):
        return None
    return Changes(change, replace(action, by=SUBJECT))


def _suffered(extra: Modify, action: Action) -> Changes | None:
    return None if action.against else Changes(extra, replace(action, against=SUBJECT))


def unable(deeds: Terms) -> Has | None:
    """The effect of being unable to act in these ways."""
    facts = [term for term in deeds if isinstance(term, str)]
    return forbid("act", *facts) if facts and len(facts) == len(deeds) else None
