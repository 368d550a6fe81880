"""When to show a sentence that does not run, going by the words in it.

A trait's sentence has the moments of its own trigger, or else those of a hint. An ability's is
shown as it is used, and again only if it lasts and its words name a moment.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Area, Note, React, Situational
from saveends.rules.prose.parts import ANYONE, ME, THEY, Rules, UnclearError
from saveends.rules.prose.readings import Sentence
from saveends.rules.prose.timing import Times
from saveends.rules.prose.writing import OCCASION, until_word

_THIS_WAY = re.compile(r"\b(\w+) (?:this way|(?:by|from) this ability)\b")
_LEANS = re.compile(
    r"\bthis (?:way|damage|movement|ability|space)\b|^(?:That|If any|If they) "
    r"|\b(?:against the target|the free strike)\b"
)
_OF_TARGETS = re.compile(r"\b(?:the|each|an?|any) (?:\w+ )?target\b", re.IGNORECASE)
_STANDING = re.compile(r"\b(?:until|has|have|gains?|who|any)\b", re.IGNORECASE)
_LATER = re.compile(r"\b(?:while|whenever|each time|can't|at the (?:start|end))\b", re.IGNORECASE)
_HOW_LONG = re.compile(r"\buntil [^,.]*", re.IGNORECASE)
_INSIDE = re.compile(r"\btheir turn (?:there|(?:in|inside) the|within|adjacent to)\b")
_PROVISO = re.compile(r"^If |\bwho\b.* until ")
_ENTERS = re.compile(r"\benters\b")
_SIDES = {"enemy": ("source-enemy",), "ally": ("source-ally",)}
_OWN_EVENTS = {"damaged": "dealt-damage", "targeted": "declared"}
"""What its doer is told of an event that happens to another."""
_HANDED_ON = React(says="It goes on if its bearer dies.", on="died", do="hand-on")


class Hint(NamedTuple):
    """A sentence that has these words is shown at these moments."""

    words: re.Pattern[str]
    moments: tuple[React, ...]


def hint(words: str, *moments: React) -> Hint:
    """A hint, from a pattern. One that is empty fits any sentence."""
    return Hint(re.compile(words, re.IGNORECASE), moments)


def at(event: str, *facts: str, of: str = "bearer", once: str | None = "turn") -> React:
    """A moment at which to show a sentence. One that is only a guess is `once` a fight."""
    return replace(React(says="", do="remind", on=event, when=facts), of=of, once=once)


def _hinted(text: str, hints: Sequence[Hint]) -> tuple[React, ...]:
    """The reminders of the first hint that fits. How long a thing lasts is no moment of it."""
    timeless = _HOW_LONG.sub("", text)
    fitting = (moments for words, moments in hints if words.search(timeless))
    return tuple(replace(it, says=text) for it in next(fitting, ())) if text.count(" ") > 1 else ()


def _named(text: str, hints: Sequence[Hint]) -> tuple[React, ...]:
    """Those of them that are no guess."""
    return tuple(it for it in _hinted(text, hints) if it.once != "fight")


def at_its_trigger(rules: Rules) -> Rules:
    """The reminders of a trait whose trigger was read, on the events that a table logs."""
    own = tuple(map(_as_its_own, rules))
    # Few tables log a move, so what hangs on one is also shown as a turn first starts.
    moves = (it for it in own if isinstance(it, React) and (it.on, it.of) == ("moved", "bearer"))
    return (*own, *(replace(at("turn-start", once="fight"), says=it.says) for it in moves))


def _as_its_own(rule: AnyRule) -> AnyRule:
    """A rule about its bearer's deeds, so put that it need not overhear everyone's."""
    if not (isinstance(rule, React) and "actor.self" in rule.when and rule.on in _OWN_EVENTS):
        return rule
    when = (it.replace("affected.", "target.") for it in rule.when if it != "actor.self")
    return replace(rule, on=_OWN_EVENTS[str(rule.on)], of="bearer", when=tuple(when))


def of_a_trait(text: str, hints: Sequence[Hint], earlier: Rules, *, scenery: bool) -> Rules:
    """The reminders of a sentence with no trigger, or those of the sentence that it leans on."""
    moments = _hinted(text, hints)
    if scenery:
        return tuple(replace(it, once="fight") for it in moments)
    if inside := _inside(text, hints):
        return (Area(says=text, rules=inside),)
    is_guess = all(it.once == "fight" for it in moments)
    after_death = any(isinstance(it, React) and it.on == "died" for it in earlier)
    if moments and (_LEANS.search(text) or (is_guess and not after_death)):
        for last in earlier[:1]:
            if isinstance(last, Area):
                return (Area(says=text, rules=_following(last.rules, text) or moments),)
        return _following(earlier, text) or moments
    return moments


def _following(earlier: Rules, text: str) -> Rules:
    """A reminder at the moment of the first of these that has one."""
    return tuple(
        replace(at(""), says=text, **{key: getattr(it, key) for key in OCCASION})
        for it in earlier
        if isinstance(it, React)
    )[:1]


def beside(sentence: Sentence, hints: Sequence[Hint]) -> Sentence:
    """A trait's sentence, with a reminder of its unread part if no rule will ever quote that."""
    quiet = all(isinstance(it, Situational) and not isinstance(it, React) for it in sentence.rules)
    if not (sentence.shown and sentence.understood and quiet):
        return sentence
    more = of_a_trait(sentence.shown, hints, (), scenery=sentence.only_scenery)
    return replace(sentence, rules=sentence.rules + more)


def _inside(text: str, hints: Sequence[Hint]) -> Rules:
    """For `any enemy who starts their turn in the area`, the reminder of those who are inside."""
    moments = _named(text, hints) if _INSIDE.search(text) else ()
    entered = ("entered",) if _ENTERS.search(text) else ()
    return tuple(
        replace(it, on=(*it.subjects, *entered), of="bearer", when=_SIDES.get(it.of, ()))
        for it in moments
        if it.of != "bearer" and it.on in ("turn-start", "turn-end")
    )


def on_an_effect(text: str, hints: Sequence[Hint]) -> Rules:
    """The reminders of a sentence that an effect carries, about the effect's bearer."""
    return tuple(replace(it, of="bearer", when=()) for it in _named(text, hints))


def riding(text: str, conditions: frozenset[str], hints: Sequence[Hint]) -> Rules:
    """What an ability says of `a target slowed this way` is shown again while it is slowed."""
    found = _THIS_WAY.search(text)
    if not (found and found[1] in conditions and _LATER.search(text)):
        return ()
    attach = React(says=text, on="used", do="attach", to="targets", condition=found[1])
    return (replace(attach, rules=rules),) if (rules := on_an_effect(text, hints)) else ()


def awaiting(rules: Rules) -> Rules:
    """An ability's reminder of the next time that something happens, which may be this round."""
    return tuple(
        replace(it, text=None, until="round", rules=(*it.rules, _HANDED_ON))
        if isinstance(it, React) and [getattr(one, "on", "") for one in it.rules] == ["round-end"]
        else it
        for it in rules
    )


def keep_what_lasts(sentences: list[Sentence], times: Times, hints: Sequence[Hint]) -> None:
    """Leave what an ability says, unread, on an area or an effect for as long as that lasts."""
    for place, sentence in enumerate(sentences):
        if not sentence.rules and (inside := _inside(sentence.shown, hints)):
            with suppress(UnclearError):
                _add_to_area(sentences, place, inside, times._replace(earlier=sentences[:place]))
    for place, sentence in enumerate(sentences):
        duration = None if sentence.rules else times.stated(sentence.shown)
        if duration and duration.whose not in (None, ME) and _PROVISO.search(sentence.shown):
            continue  # Whose turn it means, and whether it happens at all, is the table's to say.
        rest = (it.shown for it in sentences[place:] if not (it.rules or it.only_scenery))
        if duration and (texts := [it for it in rest if _LATER.search(it) or _STANDING.search(it)]):
            with suppress(UnclearError):
                until = until_word(duration, ANYONE if duration.whose in (None, ME) else THEY)
                sentences[place] = replace(sentence, rules=(_lasting(texts, until, hints),))
                return


def _add_to_area(sentences: list[Sentence], place: int, rules: Rules, times: Times) -> None:
    """A passage has one area, so these join any that it has already."""
    for index, sentence in enumerate(sentences):
        for old in sentence.rules:
            if isinstance(old, React) and old.do == "area":
                new = replace(old, rules=old.rules + rules)
                whole = tuple(new if it is old else it for it in sentence.rules)
                sentences[index] = replace(sentence, rules=whole)
                return
    text = sentences[place].text
    area = replace(times._replace(text=text).area(), says=text, on="used", rules=rules)
    sentences[place] = replace(sentences[place], rules=(area,))


def _lasting(texts: Sequence[str], until: str | tuple[str, ...], hints: Sequence[Hint]) -> React:
    """An effect on an ability's targets, if it speaks of them, and otherwise on its user."""
    on_targets = bool(_OF_TARGETS.search(texts[0]))

    def rules() -> Iterator[AnyRule]:
        for text in texts:
            yield from (on_an_effect if on_targets else _named)(text, hints) or [Note(says=text)]

    carried = tuple(rules())
    if any(getattr(it, "of", "bearer") != "bearer" for it in carried):
        carried += (_HANDED_ON,)
    effect = React(says=texts[0], on="used", do="apply", rules=carried, until=until)
    return replace(effect, to="targets") if on_targets else effect
