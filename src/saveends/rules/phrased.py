"""A condition that gives a phrase in the game's own words, in the place of rules."""

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Condition, Imply, React, as_words, chain
from saveends.rules.prose.reader import Prose
from saveends.rules.prose.readings import Speaker

_UNTIMED = ((), ("removed",))


def read_phrase(prose: Prose, text: str) -> Condition | None:
    """The rules and the duration that a phrase gives, if all of it can be one condition."""
    sentence = prose.phrase(text, Speaker())
    heads = [rule for rule in sentence.rules if isinstance(rule, React)]
    if sentence.shown or not heads or len(heads) < len(sentence.rules):
        return None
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
    if timed[1:]:
        return None
    return Condition(rules=tuple(rules), until=timed[0] if timed else "removed")
