"""A condition that gives a phrase in the game's own words, in the place of rules."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Condition, Imply, React, Situational, as_words, chain
from saveends.rules.prose.readings import Speaker

if TYPE_CHECKING:
    from saveends.rules.prose.reader import Prose

_UNTIMED = ((), ("removed",))


def read_phrase(prose: "Prose", text: str) -> Condition | None:
    """The rules and the duration that a phrase gives, if all of it can be one condition."""
    parts = filter(None, map(str.strip, text.split(";")))
    sentences = [prose.phrase(part, Speaker()) for part in parts]
    if not sentences or any(it.shown or not it.rules for it in sentences):
        return None
    heads = [rule for it in sentences for rule in it.rules if isinstance(rule, React)]
    rules: list[AnyRule] = []
    durations = set()
    for link in (link for head in heads for link in chain(head)):
        if (
            link.to != "target"
            or link.optional
            or link.when
            or link.any
            or link.unless
            or link.only
        ):
            return None
        if link.do != "apply":
            rules.append(replace(link, says=text, on="gained", to="bearer", then=()))
        elif link.amount is None and link.type is None:
            rules += [Imply(says=text, condition=link.condition)] if link.condition else []
            rules += link.rules
            durations.add(as_words(link.until))
        else:
            return None
    timed = [until for until in durations if until not in _UNTIMED]
    used_up = any(isinstance(it, Situational) and it.uses_up for it in rules)
    if timed[1:] or (used_up and sentences[1:]):  # its parts would end at different times
        return None
    return Condition(rules=tuple(rules), until=timed[0] if timed else "removed")
