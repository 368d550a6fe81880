"""Putting the rules of one sentence together, and giving them their reasons."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Area, Imply, React

Rules = tuple[AnyRule, ...]

_OCCASION = ("on", "of", "when", "any", "unless", "once")
_AT_ZERO = "dropping"


def assemble(rules: Iterable[AnyRule], says: str, label: Callable[[Rules], str]) -> Rules:
    """Rules that belong together as one, each with its reason, and each new effect with a name."""
    joined = _joined(rules)
    survives = any(isinstance(it, React) and it.do == "survive" for it in joined)
    says = says.replace("{", "(").replace("}", ")")
    return tuple(_finished(it if survives else _once_dead(it), says, label) for it in joined)


def _joined(rules: Iterable[AnyRule]) -> Rules:
    merged: list[AnyRule] = []
    for rule in rules:
        if merged and (both := merge(merged[-1], rule)):
            merged[-1] = both
        else:
            merged.append(rule)
    chained: list[AnyRule] = []
    for rule in merged:
        if chained and (both := _chain(chained[-1], rule)):
            chained[-1] = both
        else:
            chained.append(rule)
    return tuple(chained)


def merge(first: AnyRule, second: AnyRule) -> AnyRule | None:
    """Two parts of one area or one effect, which then ends as a whole."""
    if isinstance(first, Area) and isinstance(second, Area):
        return replace(first, rules=_joined(first.rules + second.rules))
    if not (isinstance(first, React) and isinstance(second, React)):
        return None
    if not _agree(first, second, (*_OCCASION, "do", "to", "only", "until", "optional")):
        return None
    if first.do in ("area", "attach", "amend") and _agree(first, second, ("condition", "text")):
        return replace(first, rules=_joined(first.rules + second.rules))
    spent = any(getattr(rule, "uses_up", False) for rule in first.rules + second.rules)
    if first.do != "apply" or not first.until or spent or second.text:
        return None
    if second.condition and not (first.condition or first.text):
        first, second = second, first
    implied = (Imply(says="", condition=second.condition),) if second.condition else ()
    return replace(first, rules=first.rules + implied + second.rules)


def _chain(first: AnyRule, second: AnyRule) -> React | None:
    """Two things to do on one occasion, which then counts once and waits as one."""
    if not (isinstance(first, React) and isinstance(second, React)):
        return None
    if not _agree(first, second, _OCCASION) or first.optional or second.optional:
        return None
    waits = first.to == "named"
    if waits != (second.to == "named") or not (waits or first.once or first.do == "survive"):
        return None
    if waits and not set(first.only) <= set(second.only):
        return None
    more = replace(second, on=(), of="bearer", when=(), any=(), unless=(), once=None, then=())
    return replace(first, then=(*first.then, more, *second.then))


def _agree(first: React, second: React, keys: Iterable[str]) -> bool:
    return all(getattr(first, key) == getattr(second, key) for key in keys)


def _once_dead(rule: AnyRule) -> AnyRule:
    """What happens at 0 health, and does not save the creature, waits until it has died."""
    return replace(rule, on="died") if isinstance(rule, React) and rule.on == _AT_ZERO else rule


def _finished(rule: AnyRule, says: str, label: Callable[[Rules], str]) -> AnyRule:
    rule = replace(rule, says=rule.says or says)
    if isinstance(rule, React | Area):
        rule = replace(
            rule, rules=tuple(_finished(_once_dead(it), says, label) for it in rule.rules)
        )
    if isinstance(rule, React):
        then = (replace(_finished(more, says, label), says="") for more in rule.then)
        rule = replace(rule, then=tuple(then))
        if rule.do == "apply" and not (rule.condition or rule.text):
            rule = replace(rule, text=label(rule.rules))
    return rule
