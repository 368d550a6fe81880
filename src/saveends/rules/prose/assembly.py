"""Putting the rules of one sentence together, and giving them their reasons."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from saveends.rules.language import AnyRule, Area, Imply, Modify, React, Situational
from saveends.rules.prose.paraphrase import Paraphraser
from saveends.rules.prose.parts import Rules, UnclearError
from saveends.rules.prose.writing import OCCASION

_ANY_TIME = React(says="", do="")
_AT_ZERO = "dropping"
_NO_BRACES = str.maketrans("{}", "()")


class Assembler(NamedTuple):
    """Finishes rules in the words of one game."""

    paraphraser: Paraphraser
    reported: tuple[str, ...]
    """The probes that tell the table when they are asked, and so are asked last."""

    def assemble(self, rules: Iterable[AnyRule], says: str) -> Rules:
        """Rules that belong together as one, each with its reason."""
        joined = _joined(rules)
        if not any(isinstance(it, React) and it.do == "survive" for it in joined):
            joined = tuple(map(_once_dead, joined))
        says = says.translate(_NO_BRACES)
        return tuple(self._finished(it, says) for it in _counted_together(joined, says))

    def _finished(self, rule: AnyRule, says: str) -> AnyRule:
        rule = replace(rule, says=rule.says or says)
        if isinstance(rule, Situational):
            rule = replace(rule, when=self._in_order(rule.when))
        if isinstance(rule, React | Area):
            inner = (self._finished(_once_dead(it), says) for it in rule.rules)
            rule = replace(rule, rules=tuple(inner))
        if isinstance(rule, React):
            then = (replace(self._finished(more, says), says="") for more in rule.then)
            rule = replace(rule, then=tuple(then), only=self._in_order(rule.only))
            if rule.do == "apply" and not (rule.condition or rule.text):
                rule = replace(rule, text=self.paraphraser.name(rule.rules))
            if rule.do == "choose":
                options = (replace(it, says=self.paraphraser.option(it)) for it in rule.rules)
                rule = replace(rule, rules=tuple(options))
        return rule

    def _in_order(self, facts: tuple[str, ...]) -> tuple[str, ...]:
        def is_reported(fact: str) -> bool:
            return any(f"{probe}:" in fact for probe in self.reported)

        return tuple(sorted(dict.fromkeys(facts), key=is_reported))


def _counted_together(rules: Rules, says: str) -> Rules:
    """A bane and half damage, `the first time each round`, are both for the same strike."""
    limited = [it for it in rules if isinstance(it, Modify) and it.once and not it.shares]
    if len({it.on for it in limited}) < 2 or len({it.once for it in limited}) > 1:
        return rules
    return tuple(replace(it, shares=says) if it in limited else it for it in rules)


def _joined(rules: Iterable[AnyRule]) -> Rules:
    merged: list[AnyRule] = []
    for rule in rules:
        if isinstance(rule, React) and rule.do == "unmark" and rule in merged:
            continue  # Each part of a trap arms it.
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
        own = (it for it in first.rules if it not in second.rules)
        return replace(first, rules=_joined((*own, *second.rules)))
    if not (isinstance(first, React) and isinstance(second, React)):
        return None
    if not _agree(first, second, (*OCCASION, "do", "to", "only", "until", "optional")):
        return None
    if first.do in ("area", "attach", "amend") and _agree(first, second, ("condition", "text")):
        own = (it for it in first.rules if first.do != "area" or it not in second.rules)
        return replace(first, rules=_joined((*own, *second.rules)))
    spent = any(getattr(rule, "uses_up", False) for rule in first.rules + second.rules)
    if first.until == "save" and first.condition and second.text and not second.condition:
        first, second = second, first  # One save ends both.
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
    if not _agree(first, second, OCCASION) or first.optional or second.optional:
        return None
    waits = first.to == "named"
    counted = first.once or first.uses_up or first.do == "survive"
    if waits != (second.to == "named") or not (waits or counted):
        return None
    if waits and not set(first.only) <= set(second.only):
        return None
    more = replace(second, then=(), **{key: getattr(_ANY_TIME, key) for key in OCCASION})
    return replace(first, then=(*first.then, more, *second.then))


def _agree(first: React, second: React, keys: Iterable[str]) -> bool:
    return all(getattr(first, key) == getattr(second, key) for key in keys)


def _once_dead(rule: AnyRule) -> AnyRule:
    """What happens at 0 health, and does not save the creature, waits until it has died."""
    if not (isinstance(rule, React) and rule.on == _AT_ZERO) or rule.do == "survive":
        return rule
    if rule.do in ("heal", "temp", "apply") and rule.to == (
        "bearer" if rule.of == "bearer" else "affected"
    ):
        raise UnclearError
    return replace(rule, on="died")
