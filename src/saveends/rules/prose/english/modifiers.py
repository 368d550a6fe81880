"""Actions, and the modifiers that a creature or its actions can have."""

from msgspec.structs import replace

from saveends.rules.facts import AMONG_TARGETS
from saveends.rules.language import MEASURES, AnyRule, Modify
from saveends.rules.prose.english.effects import HALF_DAMAGE, Measure, modify
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    Action,
    Changes,
    Has,
    Statement,
    Terms,
    Who,
    being,
    do,
    either,
    using,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.vocabulary import COUNTER


def add_phrases(phrases: Phrases) -> None:
    """Add `action`, `change` and `having`, and the effects that are built from them."""
    _add_actions(phrases)
    _add_modifiers(phrases)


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

    add("aimed", "([made|used] against|[when] targeting|that targets?) {who}")
    add("aimed", "that includes? {who} as a target", lambda who: None if who == ME else who)
    add("including", "that includes? {person} as a target", _including)
    add(
        "action",
        "[a|an|any|all|each|{by:whose}] {deeds} {including}",
        lambda deeds, including, by=None: _action(deeds + including, ME, by),
    )
    add(
        "action",
        "[a|an|any] (enemy|enemy 's) {deeds} {including}",
        lambda deeds, including: _action(("by-enemy", *deeds, *including), ME),
    )
    add(
        "action",
        "[a|an|any] (enemy|enemy 's) {deeds} {aimed}",
        lambda deeds, aimed: Action(("by-enemy", *deeds), against=aimed) if aimed == ME else None,
    )
    add("action", "[a|an|any|all|each] {deeds} [{aimed}]", _action)
    add(
        "action",
        "[a|an|any|all|each] {deeds} {aimed} from {table_fact}",
        lambda deeds, aimed, table_fact: _action(deeds + table_fact.terms, aimed),
    )
    add(
        "action",
        "{by:whose} next {deeds} against the same target",
        lambda by, deeds: _next_action(deeds, TARGET, by),
    )
    add(
        "action",
        "[a|an|any|all|each] {deeds} that (doesn't|don't) (target|include) {speaker} [as a target]",
        lambda deeds, speaker: _action((*deeds, "!targets-source")),
    )
    add("action", "[all [of]|each of|any of] {by:whose} {deeds} [{aimed}]", _action)
    add(
        "action", "[a|an|any|all|each] {deeds} [that] {by:person} (makes?|uses?) [{aimed}]", _action
    )
    add("action", "[a|an|any|all|each] {deeds} (made|used) by {by:who} [{aimed}]", _action)
    add("action", "[a|an|any|all|each] {deeds} {aimed} [made|used] by {by:who}", _action)
    add("action", "(the|{by:whose}) next {deeds} [{aimed}]", _next_action)
    add("action", "the next {deeds} [that] {by:person} (makes?|uses?) [{aimed}]", _next_action)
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


def _including(person: Who) -> Terms | None:
    return (AMONG_TARGETS,) if person == ME else None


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
    add("extra", "{extra_each} {tally:for_each}", _extra_for_each)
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

    add("stats", "{stat}", lambda stat: (stat,))
    add("stats", "{stat} [and] [to] {stats}", lambda stat, stats: (stat, *stats))
    add("floor", r"\( to a minimum of 0 \)", ())

    add("having", "{shift:bonus} (to|on) [{its}|all|both] {stats} [{floor}]", shifted)
    add("having", "[a] {stat} [of] {digits}", fixed)
    add(
        "having",
        "a bonus to {stat} equal to {measure}",
        lambda stat, measure: (it := measured(stat, measure)) and Has((it,)),
    )
    add("having", "{its} {stats} {shift} [{floor}]", shifted)
    add(
        "effect",
        "reduces? {its} {stats} by {digits} [{floor}]",
        lambda stats, digits, **_: shifted(stats, -digits),
    )
    add("effect", "increases? {its} {stats} by {shift:digits}", shifted)
    add("shift", "(increases?|[is|are] increased) by [an additional] {digits} [squares?]")
    add(
        "shift",
        "(decreases?|[is|are] (reduced|decreased)) by {digits} [squares?]",
        lambda digits: -digits,
    )
    add("scaled", "doubled", 2)
    add("scaled", "halved", 0.5)
    add(
        "having",
        "{its} {stat} {scaled}",
        lambda its, stat, scaled: Has((modify(stat, scale=scaled),)),
    )
    add("effect", "doubles? {its} {stat}", lambda its, stat: Has((modify(stat, scale=2),)))
    add("having", "{change} (on|to|when making|when using) {action}", own)
    add(
        "effect",
        "{gets} {change} [on it]",
        lambda gets, change: own(change, Action(scope="unsaid")),
    )
    add("having", "{change} {aimed}", lambda change, aimed: own(change, Action(against=aimed)))
    add("effect", "{gets} {having}", lambda gets, having: having)
    add(
        "effect",
        "(imposes?|grants?) {change} (on|to) {triggering}",
        lambda change, triggering: Changes(change, Action(scope="trigger")),
    )
    add(
        "effect",
        "(deals? {change:extra}|{gets} {change}) the next time they (use|make) {next_use}",
        lambda change, next_use, gets=None: own(change, _next_action(next_use)),
    )
    add("effect", "deals? {extra} (on|with) {action}", lambda extra, action: own(extra, action))
    add(
        "effect",
        "deals? {extra}",
        lambda extra: Changes(extra, Action((), "this", SUBJECT), may_last=True),
    )
    add(
        "effect",
        "deals? {extra} (to|against) {who}",
        lambda extra, who: own(extra, Action(against=who)),
    )
    add(
        "effect",
        "takes? {extra}",
        lambda extra: Changes(extra, Action((), "this", ME, SUBJECT)),
    )
    add("effect", "takes? {extra} from {action}", _suffered)
    add(
        "effect",
        "takes? {extra} from (all sources|any source)",
        lambda extra: (
            None if extra.type or extra.dice else Has((replace(extra, on="damage-taken"),))
        ),
    )
    add("less_damage", "[only] half damage", HALF_DAMAGE)
    add("less_damage", "{digits} less damage", lambda digits: modify("damage-taken", add=-digits))
    add("effect", "takes? {lessened:less_damage} from {action}", _warded)
    add(
        "clause",
        "(any|all) damage {who} takes? from {action} {lessened}",
        lambda who, **ward: (it := _warded(**ward)) and (Statement(it, who),),
    )
    add(
        "effect",
        "deals? {extra} (to|against) {who} (on|with) {action}",
        lambda extra, who, action: (
            None if action.against else own(extra, replace(action, against=who))
        ),
    )
    add("possession", "{amassed}")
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


def shifted(stats: tuple[str, ...], shift: int, **_: object) -> Has:
    """Some stats, each so much higher."""
    return Has(tuple(modify(stat, add=shift) for stat in stats))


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


def own(change: AnyRule, action: Action) -> Changes | None:
    """A change to the subject's own actions."""
    if action.by not in (None, ME, Who("they")):
        return None
    return Changes(change, replace(action, by=SUBJECT))


def _suffered(extra: Modify, action: Action) -> Changes | None:
    return None if action.against else Changes(extra, replace(action, against=SUBJECT))


def _warded(lessened: Modify, action: Action) -> Changes | None:
    return _suffered(lessened, action) if action.scope == "any" else None
