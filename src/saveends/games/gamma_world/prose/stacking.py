"""Marking which modifiers fail to add up, and how often an area hurts those who enter."""

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Area, Modify, React

WORDS = "words/"
"""Before the words of a modifier with no type, which is never counted twice."""


def stacked(rule: AnyRule, *, in_area: bool) -> AnyRule:
    """The rule, and those that it brings, with what limits them."""
    match rule:
        case Modify(add=int(add), stacking=None) if add:
            return replace(
                rule, stacking="area" if in_area and add < 0 else WORDS + rule.says.lower()
            )
        case Area():
            return replace(rule, rules=tuple(stacked(it, in_area=True) for it in rule.rules))
        case React():
            return _reaction(rule)
    return rule


def _reaction(rule: React) -> React:
    return replace(
        rule,
        rules=tuple(stacked(it, in_area=rule.do == "area") for it in rule.rules),
        then=tuple(map(_reaction, rule.then)),
        once=rule.once or ("turn" if (rule.on, rule.do) == ("entered", "damage") else None),
    )


def of_one_power(rule: AnyRule, power: str, source: str | None) -> AnyRule:
    """An effect's rule, stacking with those of the same ability, or else source and words."""
    if isinstance(rule, Modify) and (rule.stacking or "").startswith(WORDS):
        return replace(rule, stacking=f"power/{power.lower() or f'{source}/{rule.stacking}'}")
    return rule
