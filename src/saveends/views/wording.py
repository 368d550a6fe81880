"""Messages, rules, effects and questions in words. This is what `str()` gives for each."""

import re
from collections.abc import Sequence
from typing import Any

from saveends.basics.names import listed, title
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import AppliedRule, EffectRef, Message, Reason, words
from saveends.engine.state.questions import Question
from saveends.engine.state.records import Effect, Until
from saveends.notation.words import quote
from saveends.rules.blanks import filled
from saveends.rules.durations import time_text
from saveends.rules.language import EVERYONE
from saveends.views.sentences import fill


@words.register
def sentence(said: Message, *, tips: bool = True, **more: object) -> str:
    """A message, followed by its reasons. Without `tips`, it says nothing of typing commands."""
    creatures = {"who": said.who, "others": said.others, "other": next(iter(said.others), None)}
    text = fill(said.code, {**creatures, **said.details, **more}, tips=tips)
    return " ".join([text, *(reason_text(it, tips=tips) for it in said.why)]) if said.why else text


def reason_text(reason: Reason, *, tips: bool = True) -> str:
    """A rule or a message, as one sentence."""
    return sentence(reason, tips=tips) if isinstance(reason, Message) else cited(reason)


@words.register(AppliedRule)
def cited(applied: AppliedRule[Any]) -> str:
    """A rule's sentence, after its condition and its bearer."""
    text = says(applied)
    whole = text if text.endswith((".", "!", "?")) else f"{text}."
    if applied.feature or applied.condition != EVERYONE:
        return f"{applied.feature or title(applied.condition)} ({applied.bearer}): {whole}"
    if whole == text or not applied.effect:
        return text
    # It is a jotted phrase. One that is over at once has no effect with a number.
    lasting = f'{applied.bearer} has the effect "{text}".'
    return lasting if applied.effect.id else f"From the table: {whole}"


def says(applied: AppliedRule[Any]) -> str:
    """A rule's sentence alone."""
    return fill_blanks(applied.rule.says, applied.bearer, applied.effect)


def fill_blanks(text: str, bearer: str, effect: Effect | None) -> str:
    """Put names into the blanks of a rules file's sentence."""
    if "{" not in text:
        return text
    known = effect or Effect(0)
    values = {
        "bearer": bearer,
        "source": known.source or "the source",
        "amount": "" if known.amount is None else str(known.amount),
        "type": known.type or "",
        "text": known.text or "",
    }
    return filled(text, values)


_LASTING = re.compile(
    r"(?<=\w),? (?:\((?:save ends|eot)\)|until the (?:start|end) of [^,.]+)\.?$", re.IGNORECASE
)
"""How long a typed effect lasts, which `ending` tells beside its label."""


@words.register
def label(ref: EffectRef) -> str:
    """An effect as it reads on its bearer: `frightened of Ogre`, `dazed and slowed`, or a tag."""
    effect = ref.effect
    lacking = [
        it for it, value in (("{source}", effect.source), ("{text}", effect.text)) if value is None
    ]
    labels = [
        name if any(blank in text for blank in lacking) else text
        for name, text in zip(effect.conditions, ref.labels, strict=False)
    ]
    if labels:
        whole = " and ".join(labels)
        if effect.text and "{text}" not in whole:
            if effect.named:
                whole = "{text} and " + whole
            elif ref.has_rules:
                whole += ", plus {text}"
        return fill_blanks(whole, ref.bearer, effect)
    text = effect.text or ""
    return _LASTING.sub("", text) if ref.has_rules and effect.until else text


def ending(ref: EffectRef) -> str:
    """How an effect ends, and what it leaves behind. Empty if it lasts until it is removed."""
    effect = ref.effect
    ways = ", or ".join(map(_way_to_end, effect.until, ref.waits))
    if effect.dc is not None:
        number = f"DC {effect.dc}"
        save = f"{effect.save[0].capitalize()} save {number} ends" if effect.save else ""
        ways = (
            ways.replace("save ends", save)
            if save and "save ends" in ways
            else "; ".join(
                filter(None, (ways, f"escape {number}" if effect.dc else "an action ends it"))
            )
        )
    failed, after = listed(effect.failed), listed(effect.after)
    sequels = [failed and f"{failed} on a failed save", after and f"then {after}"]
    return "; ".join(filter(None, [ways, *sequels]))


def _way_to_end(until: Until, wait: int) -> str:
    match until.kind:
        case "save":
            return "save ends"
        case "start" | "end" if wait > 1:
            return f"for {wait} more of {until.who}'s turns"
        case "start" | "end":
            return f"until the {until.kind} of {until.who}'s {'next ' if wait == 1 else ''}turn"
        case "round":
            return f"until round {until.at} ends"
        case "time":
            return f"for {time_text(wait)}"
        case "down":
            return f"until {until.who} drops"
        case "while":
            return f"when {until.who} lets it lapse"
        case "encounter":
            return "until the fight ends"


@words.register
def _question(question: Question) -> str:
    return question.text


def typed_flips(flips: Sequence[Flip]) -> str:
    """What to type for an assumption's other case."""
    first = flips[0]
    if first.option == "name":
        return listed((f'add "{flip.value}"' for flip in flips), "or")
    value = quote(first.value or ("WHO" if first.names_creature else "N"))
    if first.choice:
        return f"choose={first.choice}:{value}"
    option = first.option if value == "yes" else f"{first.option}={value}"
    return option if first.response is None else f"{option} response={first.response}"


def flip_label(flip: Flip) -> str:
    """What the button for an assumption's other case says."""
    if flip.option == "given":
        return f"It is so for {flip.who}" if flip.who else "It is so"
    if flip.option == "who":
        return "Goes instead"
    if flip.value is None:
        return f"Give the {'source' if flip.option == 'from' else flip.choice or flip.option}"
    stated = {} if flip.choice else {"yes": flip.option, "no": f"not {flip.option}"}
    return f"Instead: {stated.get(flip.value, flip.value)}"
