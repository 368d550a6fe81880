"""Damage that turns on a condition: `1d8 damage, or 2d8 damage against a prone target`."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from saveends.engine.play import matching
from saveends.engine.play.results import Blow, Damage, Manual, Part, Parts
from saveends.engine.state.messages import AppliedRule, message
from saveends.rules.amounts import Amount
from saveends.rules.language import EVERYONE, Modify
from saveends.rules.prose.readings import Reading

_IF = r"(?P<if>(?:if|while|against) [^,]+)"
_EXTRA = r"(?:the target takes|it takes|th(?:e|is) attack deals)"
_WORDINGS = (
    rf"(?P<usual>[^,]+?),? or (?P<special>\S[^,]*? damage)(?: instead)? {_IF}",
    rf"(?P<usual>[^,]+?),? plus (?P<more>\S[^,]*? damage) {_IF}",
    rf"{_IF}, {_EXTRA} (?:an? )?(?P<more>[^,]*(?:extra|additional) [^,]*damage)",
    rf"{_EXTRA} (?:an? )?(?P<more>[^,]*(?:extra|additional) [^,]*?damage) {_IF}",
)
_CRITICAL = re.compile(r"(?P<usual>[^()]+) \(crit(?:ical)? (?P<special>[^()]+)\)")
_ADDED = re.compile(r"(?:an? )?(?:extra|additional) ")


class Provided(Manual, frozen=True, kw_only=True):
    """Some damage if `test` applies to the blow, and other damage or none if not."""

    test: Modify
    special: Parts
    usual: Parts

    @property
    def automated(self) -> bool:
        return True


def at_most(parts: Parts) -> Parts:
    """These parts on a critical hit, which rolls no dice but those printed for it."""
    return tuple(map(_at_most, parts))


def _at_most(part: Part) -> Part:
    if isinstance(part, Provided) and "crit" not in part.test.when:
        return replace(part, special=at_most(part.special), usual=at_most(part.usual))
    return Damage(Amount((), part.amount.most), part.type) if isinstance(part, Damage) else part


def read_proviso(
    text: str, plain: str, parts: Callable[[str], Parts | None], prose: Callable[[str], Reading]
) -> Provided | None:
    """The clause as such damage, if its amounts and its condition are all understood."""
    if critical := _CRITICAL.fullmatch(plain):
        usual = parts(critical["usual"]) or ()
        more = parts(critical["special"]) or ()
        if usual and more and all(isinstance(it, Damage) for it in usual + more):
            test = Modify(says=text, on="extra-damage", when=("crit",))
            return Provided(text, test=test, special=_typed_alike(more, usual), usual=usual)
    found = next(filter(None, (re.fullmatch(it, plain) for it in _WORDINGS)), None)
    if not found:
        return None
    amounts = {
        key: parts(_ADDED.sub("", it)) for key, it in found.groupdict().items() if key != "if"
    }
    if not all(it and all(isinstance(x, Damage) for x in it) for it in amounts.values()):
        return None
    # Damage comes before all else, so what is so now is what was so already.
    condition = found["if"].replace(" already ", " ")
    reading = prose(f"This attack deals 1 extra damage {condition}.")
    match reading.rules:
        case (Modify(on="extra-damage") as test,) if not reading.shown:
            usual = amounts.get("usual") or ()
            special = amounts.get("special") or usual + _typed_alike(amounts["more"] or (), usual)
            return Provided(text, test=replace(test, says=text), special=special, usual=usual)
    return None


def _typed_alike(more: Parts, others: Parts) -> Parts:
    """Extra damage that names no type has that of the rest."""
    kind = next((it.type for it in others if isinstance(it, Damage)), None)
    return tuple(replace(it, type=it.type or kind) for it in more if isinstance(it, Damage))


def settled(blow: Blow, parts: Parts) -> Parts:
    """The parts, with the case of each condition that holds for this blow."""
    fight, actor = blow.fight, blow.actor
    found: Parts = ()
    for part in parts:
        if not isinstance(part, Provided):
            found += (part,)
            continue
        applied = AppliedRule(part.test, EVERYONE, actor.name, None, fight.now.ability)
        clauses = fight.book.clauses(part.test, actor.conditions, blow.at.facts)
        if matching.passes(fight, clauses, applied, actor, blow.at):
            fight.note(message("against", blow.target, reason=applied))
            found += part.special if part.usual else _typed_alike(part.special, found)
        else:
            found += part.usual
    return found
