"""Events in words: a sentence for each, and a line for each of its reasons."""

from functools import singledispatch

from saveends.basics.forms import as_text
from saveends.basics.names import listed, plural, roll_call
from saveends.engine.state import events
from saveends.engine.state.messages import Message, Reason, words
from saveends.rules.durations import time_text
from saveends.rules.language import EVERYONE
from saveends.views.sentences import capitalised
from saveends.views.wording import cited, ending, label, reason_text, says, sentence, typed_flips

_FORCED = {"push": "pushed", "pull": "pulled", "slide": "slid", "vertical": "vertically"}
_REASONED = (events.Noted, events.Roll, events.Hurt, events.CounterChanged)


@words.register
def _event(event: events.Event) -> str:
    return "\n  ".join([headline(event), *reasons(event)])


def reasons(event: events.Event, *, tips: bool = True) -> list[str]:
    """The lines that go under an event's sentence."""
    if isinstance(event, _REASONED):
        return [reason_text(reason, tips=tips) for reason in event.why]
    return _budget(event) if isinstance(event, events.Rated) else []


def _budget(event: events.Rated) -> list[str]:
    """The totals that earn each word, and who was left out of this one."""
    spans, least = [], 0
    for band in event.bands:
        if band.most is None:
            spans.append(f"{band.word} from {least:,}")
        elif band.most >= least:
            spans.append(f"{band.word} {least:,} to {band.most:,}")
            least = band.most + 1
    lines = [f"For this party: {', '.join(spans)}."] if spans else []
    if event.uncounted:
        lines.append(f"Left out, with no {event.unit}: {roll_call(event.uncounted)}.")
    return lines


def headline(event: events.Event, *, tips: bool = True) -> str:
    """An event's sentence. Without `tips`, it says nothing of typing commands."""
    match event:
        case events.Noted():
            return sentence(event.message, tips=tips)
        case events.Assumed():
            otherwise = f" (If not: {typed_flips(event.flips)})" if tips and event.flips else ""
            return f"Assumed: {sentence(event.message, tips=tips)}{otherwise}"
        case events.ForTheTable():
            return f"For the table to apply: {sentence(event.message, tips=tips)}"
        case events.Overruled():
            return (
                f"The game master's call, against the rules: {sentence(event.message, tips=tips)}"
            )
        case events.Warned():
            return f"Warning: {sentence(event.message, tips=tips)}"
        case events.SheetChanged() if not tips:
            changes = (f"{key.replace('-', ' ')} {it}" for key, it in event.fields.items())
            return f"{event.who}: {', '.join(changes)}."
        case events.Rewound() if not tips and event.summary:
            return f"{capitalised(event.direction)}ne: {event.summary}"
    return _happening(event)


@singledispatch
def _happening(event: events.Event) -> str:
    return _BRIEF[type(event)].format(event)


_BRIEF: dict[type[events.Event], str] = {
    events.Left: "{0.who} leaves the fight.",
    events.AbilityStored: "{0.who} has the ability {0.name}.",
    events.RoundBegan: "Round {0.number}.",
    events.TurnEnded: "{0.who}'s turn ends.",
    events.Finished: "The fight is over.",
    events.ModeSet: "Mode: {0.mode}.",
    events.Teleported: "{0.who} is teleported.",
    events.Dropped: "{0.who} drops.",
    events.Died: "{0.who} is dead.",
    events.Revived: "{0.who} is back in the fight.",
}


def badge_text(event: events.Waiting) -> str:
    """What a badge is waiting for."""
    if event.effect:
        return f"{event.who}'s save against {label(event.effect)}."
    unnamed = event.rule.condition == EVERYONE and not event.rule.feature
    return f"{event.who}: {event.rule}" if unnamed else cited(event.rule)


@_happening.register
def _waiting(event: events.Waiting) -> str:
    return f"Waiting for the table: {badge_text(event)}"


@_happening.register
def _rated(event: events.Rated) -> str:
    worth = f"The foes come to {event.total:,} {event.unit}"
    return f"{worth}: rated {event.word}." if event.word else f"{worth}. Add heroes to rate that."


@_happening.register
def _joined(event: events.Joined) -> str:
    if event.party:
        return f"The party joins: {listed(event.names)}."
    origin = f", from the stat block {event.block}" if event.block else ""
    return f"{roll_call(event.names)} {'join' if event.names[1:] else 'joins'} the fight{origin}."


@_happening.register
def _sheet_changed(event: events.SheetChanged) -> str:
    return f"{event.who}: {', '.join(f'{key}={it}' for key, it in event.fields.items())}."


@_happening.register
def _imported(event: events.Imported) -> str:
    what = listed(event.names) if len(event.names) < 9 else f"{len(event.names):,} creatures"
    return f"Imported {what} from {event.origin}."


@_happening.register
def _rules_loaded(event: events.RulesLoaded) -> str:
    replaced = listed("its earlier text" if it == event.file else it for it in event.replaced)
    again = f", in place of {replaced} (undo brings that back)" if replaced else ""
    changed = {"adds": event.adds, "amends": event.amends, "removes": event.removes}
    changes = "; ".join(f"{verb} {listed(names)}" for verb, names in changed.items() if names)
    return f"{event.file} is in play{again}" + (f": it {changes}." if changes else ".")


@_happening.register
def _ordered(event: events.Ordered) -> str:
    places = (name if it is None else f"{name} {as_text(it)}" for name, it in event.places)
    return f"Order: {', '.join(places)}."


@_happening.register
def _turn_began(event: events.TurnBegan) -> str:
    others = f", with {roll_call(event.crew[1:])}" if event.crew[1:] else ""
    return f"{event.who}'s turn{others}."


@_happening.register
def _time_passed(event: events.TimePassed) -> str:
    return f"{time_text(event.seconds)} pass."


@_happening.register
def _acted(event: events.Acted) -> str:
    who = f"{event.squad} ({event.minions} minions)" if event.squad else event.who
    cost = f" ({event.cost.replace('-', ' ')})" if event.cost else ""
    return f"{who} {event.action} {roll_call(event.targets)}".rstrip() + f"{cost}."


def roll_title(roll: events.Roll) -> str:
    """Who rolls, for what, and against whom."""
    return f"{roll.who}, {roll.purpose}" + (f" against {roll.against}" if roll.against else "")


@_happening.register
def _roll(roll: events.Roll) -> str:
    working = _kept(roll, roll.symbols) if roll.symbols else _summed(roll)
    needs = "" if roll.target is None else f", needs {roll.target}"
    result = "" if roll.result in ("", str(roll.total)) else f": {roll.result}"
    return f"{roll_title(roll)}: {working}{needs}{result}."


def _summed(roll: events.Roll) -> str:
    if roll.automatic:
        return "no roll"
    if not roll.faces or roll.total is None:
        return "announced" if roll.total is None else f"{roll.total}, announced"
    own = roll.faces[: len(roll.faces) - len(roll.joined)]
    bonus = roll.total - (roll.kept or sum(own)) - sum(roll.joined)
    terms = [f"[{' '.join(map(str, own))}]"]
    if roll.kept:
        terms.append(f"keeps {roll.kept}")
    terms += [f"{'-' if face < 0 else '+'} [{abs(face)}]" for face in roll.joined]
    if bonus:
        terms.append(f"{'-' if bonus < 0 else '+'} {abs(bonus)}")
    return f"{' '.join(terms)} = {roll.total}"


def _kept(roll: events.Roll, symbols: events.Symbols) -> str:
    counts = [] if roll.total is None else [plural(roll.total, "success", "es")]
    counts += [f"{count} {name}" for name, count in symbols.counts.items() if count]
    if not (shown := symbols.shown):
        return ", ".join([*counts, "announced"])
    kept = " ".join(shown[index] for index in symbols.kept) or "nothing"
    thrown = " + ".join(" ".join(it) for it in (shown[: symbols.pool], shown[symbols.pool :]) if it)
    return f"[{thrown}] keeps {kept} = {', '.join(counts)}"


@_happening.register
def _force_moved(event: events.ForceMoved) -> str:
    distance = as_text(event.distance)
    if event.done:
        return f"{event.who} is {event.done}."
    verb = " ".join(_FORCED.get(word, "moved") for word in event.how.split())
    why = f" ({listed(str(it).removesuffix('.') for it in event.why)})" if event.why else ""
    return f"{event.who} {f'is {verb} {distance}' if event.distance else 'is not moved'}{why}."


@_happening.register
def _fell(event: events.Fell) -> str:
    how = "drops to the ground" if event.safely else f"falls {event.height}"
    return " ".join([f"{event.who} {how}.", *map(str, event.why)])


def _health(now: events.Health) -> str:
    if now.counts_up:
        return f"now {now.value}" + ("" if now.limit is None else f"/{now.limit}")
    return f"{now.value} {now.pool} left" if now.pool else f"{now.value} damage so far"


@_happening.register
def _hurt(event: events.Hurt) -> str:
    damage = f"{event.type} damage" if event.type else "damage"
    if event.now.counts_up:
        what = f"takes {event.amount or 'no'} {event.now.pool}"
        what += f" from {damage}" if event.type else ""
    else:
        what = f"loses {event.amount}" if event.loss else f"takes {event.amount} {damage}"
    return f"{event.who} {what}: {_health(event.now)}."


@_happening.register
def _healed(event: events.Healed) -> str:
    what = (
        f"sheds {event.amount} {event.now.pool}"
        if event.now.counts_up
        else f"regains {event.amount}"
    )
    return f"{event.who} {what}: {_health(event.now)}."


@_happening.register
def _temp_gained(event: events.TempGained) -> str:
    kept = " (the larger pool stays)" if event.had else ""
    return f"{event.who} has {event.now} temporary {event.pool}{kept}."


@_happening.register
def _counter_changed(event: events.CounterChanged) -> str:
    numbers = {"value": event.value, "change": abs(event.change), "limit": event.limit}
    return sentence(event.cause, tips=True, counter=event.counter, **numbers)


@_happening.register
def _gained(event: events.Gained) -> str:
    what = label(event.effect) if event.effect else listed(event.conditions)
    why = ending(event.effect) if event.effect else event.implied_by and f"while {event.implied_by}"
    verb = _verbs(event)[0]
    return f"{event.who} {verb} {what}" + (f" ({why})." if why else ".")


@_happening.register
def _ended(event: events.Ended) -> str:
    why = f" ({_clause(event.cause)})" if event.cause else ""
    if event.still:
        return f"{event.who} sheds one effect{why}, but is still {listed(event.still)}."
    what = label(event.effect) if event.effect else listed(event.conditions)
    return f"{event.who} {_verbs(event)[1]} {what}{why}."


def _verbs(event: events.Gained | events.Ended) -> tuple[str, str]:
    """How to say that an effect begins, and that it ends."""
    ref = event.effect
    if event.conditions or ref is None or ref.effect.inside:
        return "is now", "is no longer"
    return (
        ("gains the effect:", "loses the effect:")
        if ref.has_rules
        else ("is tagged", "is no longer tagged")
    )


def _clause(cause: Reason) -> str:
    """A reason as it reads in brackets. A rule loses its capital, unless a name has it."""
    text = (sentence(cause) if isinstance(cause, Message) else says(cause)).rstrip(".")
    return text[0].lower() + text[1:] if text.startswith(("A ", "It ", "The ")) else text


@_happening.register
def _corrected(event: events.Corrected) -> str:
    source = event.effect.effect.source
    lasts = ending(event.effect) or "until removed"
    lasts += ", hidden" if event.effect.effect.hidden else ""
    return f"{event.who}'s {event.name} is corrected: {lasts}" + (
        f", from {source}." if source else "."
    )


@_happening.register
def _rewound(event: events.Rewound) -> str:
    return f"{capitalised(event.direction)}ne: {event.command}"


@_happening.register
def _retaken(event: events.Retaken) -> str:
    options = ((key.partition("@")[0], it) for key, it in event.options.items())
    changes = ", ".join(key if it == "yes" else f"{key}: {it}" for key, it in options)
    return "Taken again, on the same dice" + (f" ({changes})." if changes else ".")
