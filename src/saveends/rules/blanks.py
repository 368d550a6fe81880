"""Filling the blanks of a rule's sentence, as in `Takes {amount} damage from {source}`."""

from collections.abc import Mapping

from saveends.rules.language import BLANK, React, Rule


def filled(text: str, values: Mapping[str, str]) -> str:
    """The text with these values in it. An empty one takes its space. Nothing is evaluated."""
    return BLANK.sub(
        lambda blank: (it := values.get(blank[1], f"{{{blank[1]}}}")) and it + blank[2], text
    ).strip()


def in_general(rule: Rule, bearer: str = "the bearer", source: str = "the source") -> str:
    """What a rule says with no effect to take the details from. N and X stand for those."""
    if "{" not in rule.says:
        return rule.says
    amount, kind = (rule.amount, rule.type) if isinstance(rule, React) else (None, None)
    values = {
        "bearer": bearer,
        "source": source,
        "amount": "N" if amount is None else str(amount),
        "type": kind or ("" if "{type} damage" in rule.says else "X"),
        "text": "X",
    }
    text = filled(rule.says, values)
    return text[:1].upper() + text[1:]
