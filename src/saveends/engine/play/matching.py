"""Finding the rules that apply to a creature: its conditions', its effects' and its traits'."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.forms import as_key, read_whole
from saveends.engine.play import auras
from saveends.engine.play.givens import is_given
from saveends.engine.state.events import Flip, Hurt
from saveends.engine.state.messages import AppliedRule, Message, message
from saveends.engine.state.questions import Question
from saveends.engine.state.records import Creature, Effect
from saveends.engine.state.situation import PLAIN, Situation, strongest_only
from saveends.rules.facts import read_fact
from saveends.rules.index import Clauses
from saveends.rules.language import (
    EVERYONE,
    GIVEN,
    OWNER,
    Forbid,
    Modify,
    React,
    Situational,
    ends_itself,
)
from saveends.rules.vocabulary import COUNTER

if TYPE_CHECKING:
    from saveends.engine.play.fight import AnyFight

R = TypeVar("R", bound=Situational)

SUFFER = "suffer"
"""What a rule forbids in order to suspend the condition that its effect has for a `type`."""
_IN_REACH: Clauses = ((read_fact(f"{GIVEN}:in-reach"),),)


def rules_for(
    fight: "AnyFight", kind: type[R], bearer: Creature, on: str, at: Situation = PLAIN
) -> list[AppliedRule[R]]:
    """The bearer's rules of one kind that apply to this subject in this situation."""
    if (hook := fight.subjects[bearer.name].get(on)) is None:
        return []
    candidates, traits = hook[kind, bearer.conditions, at.facts]
    if hook.overheard and kind is not React:
        traits += _from_areas(fight, kind, bearer, on, at)
    if not (candidates or traits or hook.carried):
        return []
    found: list[AppliedRule[Any]] = []
    for rule, name, suppliers, clauses in candidates:
        for effect in _supplying(fight, bearer, name, suppliers) if suppliers else (None,):
            applied = AppliedRule(rule, name, bearer.name, effect)
            if not clauses or passes(fight, clauses, applied, bearer, at):
                found.append(applied)
                if not rule.each:
                    break
    if found and on != SUFFER and SUFFER in fight.subjects[bearer.name]:
        found = _in_force(fight, bearer, found)
    if hook.carried:
        traits += _carried(fight, kind, bearer, on, at)
    for applied, clauses in traits:
        # One that is spent comes before its facts, so that nothing is assumed in vain.
        spent = applied.rule.once and is_spent(fight, bearer, applied)
        if not spent and (not clauses or passes(fight, clauses, applied, bearer, at)):
            found.append(applied)
    if kind is Modify and hook.carried and found[1:]:
        found = [it for place, it in enumerate(found) if not _repeats(it, found[:place])]
    if kind is Modify or kind is Forbid:
        for it in found:
            if it.rule.once or (kind is Modify and (it.rule.times or it.rule.stacking)):
                return _counted(fight, kind, bearer, found)
    return found


def _repeats(applied: AppliedRule[Any], earlier: Sequence[AppliedRule[Any]]) -> bool:
    """Whether it is one ability's effect again, from another user. That does not add up."""
    effect = applied.effect
    if not (effect and effect.origin) or applied.rule.each:
        return False
    same = (effect.origin, effect.amount, applied.rule)
    others = (it for it in earlier if it.effect and it.effect.source != effect.source)
    return any(it.effect and (it.effect.origin, it.effect.amount, it.rule) == same for it in others)


def _carried(
    fight: "AnyFight", kind: type[Situational], bearer: Creature, on: str, at: Situation
) -> tuple[tuple[AppliedRule[Any], Clauses], ...]:
    """The rules that the action under way, or an effect, has of its own, with what must hold."""
    carried = fight.now.lent.get(bearer.name, ())
    for effect in bearer.effects:
        for rule in effect.rules:
            if type(rule) is kind and on in rule.subjects:
                carried += (AppliedRule(rule, EVERYONE, bearer.name, effect, effect.origin or ""),)
    found = []
    for applied in carried:
        if type(rule := applied.rule) is kind and on in rule.subjects:
            clauses = fight.book.clauses(rule, bearer.conditions, at.facts)
            if clauses is not None:
                found.append((applied, clauses))
    return tuple(found)


def _from_areas(
    fight: "AnyFight", kind: type[Situational], bearer: Creature, on: str, at: Situation
) -> tuple[tuple[AppliedRule[Any], Clauses], ...]:
    """The rules of areas that it has not entered, which count if the table says that they reach.

    Of several areas with one name, the first that would bear on it stands for all.
    """
    found, owners = [], dict[str, str | None]()
    for applied in auras.rules_if_inside(fight, bearer, on):
        clauses = fight.book.clauses(applied.rule, bearer.conditions, at.facts)
        bears = type(applied.rule) is kind and passes(fight, clauses, applied, bearer, at)
        if bears and owners.setdefault(applied.feature, applied.source) == applied.source:
            found.append((applied, _IN_REACH))
    return tuple(found)


def _in_force(
    fight: "AnyFight", bearer: Creature, found: list[AppliedRule[Any]]
) -> list[AppliedRule[Any]]:
    return [it for it in found if not is_suspended(fight, bearer, it)]


def is_suspended(fight: "AnyFight", bearer: Creature, applied: AppliedRule[Any]) -> bool:
    """Whether a rule's condition has no effect for now. It still runs its course."""
    rule, name = applied.rule, applied.condition
    if isinstance(rule, React) and (rule.do == "die" or ends_itself(name, rule)):
        return False
    if isinstance(rule, Forbid) and rule.subjects == ("remove",):
        return False
    bans = fight.rules(Forbid, bearer, SUFFER)
    return any(it.effect and it.effect.type == name for it in bans)


def _supplying(
    fight: "AnyFight", bearer: Creature, name: str, suppliers: frozenset[str]
) -> Sequence[Effect | None]:
    """The effects that bring a condition, or just None for one that needs no effect."""
    found = []
    for effect in _strongest(bearer, name) if name in fight.book.ranked else bearer.effects:
        if not suppliers.isdisjoint(effect.supplies if effect.rules else effect.conditions):
            found.append(effect)
    return found or (None,)


def _strongest(bearer: Creature, name: str) -> list[Effect]:
    """Of a condition's copies, the one with the highest amount of each type."""
    best: dict[str | None, Effect] = {}
    for effect in bearer.effects:
        rival = best.get(effect.type)
        if name in effect.conditions and (not rival or (effect.amount or 0) > (rival.amount or 0)):
            best[effect.type] = effect
    return list(best.values())


def _counted(
    fight: "AnyFight", kind: type[Situational], bearer: Creature, found: list[AppliedRule[Any]]
) -> list[Any]:
    """The rules that are not spent or outranked, each with its amount worked out."""
    found = [it for it in found if not is_spent(fight, bearer, it)]
    if kind is not Modify:
        return found
    fresh = []
    for applied in found:
        rule = applied.rule
        if rule.times not in (None, "amount") and isinstance(rule.add, int):
            add = rule.add * measure(fight, rule.times or "", bearer, applied, PLAIN)
            rule = replace(rule, add=add, times=None)
        fresh.append(replace(applied, rule=rule))
    return strongest_only(fresh)


def passes(
    fight: "AnyFight",
    clauses: Clauses | None,
    applied: AppliedRule[Any],
    about: Creature,
    at: Situation,
) -> bool:
    """Whether a rule's clauses hold. A fact that names no role is asked of `about`."""
    words = fight.book.vocabulary
    for clause in clauses or ():
        for fact in clause:
            whom = in_role(fight, fact.role, applied, at) if fact.role else about
            if fact.name == GIVEN:
                answer: object = is_given(fight, fact, applied, about, at)
            elif whom is None:
                answer = False
            elif not fact.argument and fact.name in words.tests:
                answer = words.tests[fact.name](fight, whom, applied.effect, at)
            else:
                answer = words.probes[fact.name](fight, whom, InPlay(applied, at), fact.argument)
            if (not answer) is not fact.wanted:
                break
        else:
            return False
    return clauses is not None


class InPlay(Struct, frozen=True, gc=False):
    """A rule that is being consulted, and what about."""

    rule: AppliedRule[Any]
    at: Situation


def in_role(
    fight: "AnyFight", role: str, applied: AppliedRule[Any], at: Situation
) -> Creature | None:
    """The creature that a rule means by a role, if there is one."""
    match role:
        case "bearer":
            name: str | None = applied.bearer
        case "source":
            name = applied.source
        case "affected":
            name = at.affected or applied.bearer
        case _:
            name = getattr(at, role)
    creature: Creature | None = fight.creature(name)
    return creature


def measure(
    fight: "AnyFight", word: str, creature: Creature, applied: AppliedRule[Any], at: Situation
) -> int:
    """The number that a rule's `times` names."""
    match word:
        case "amount":
            return (applied.effect and applied.effect.amount) or 0
        case "dealt":
            return fight.now.dealt
        case "taken" | "distance":
            return at.amount
        case "other-half":
            return at.amount - at.amount // 2
        case "inflicted":
            return _inflicted(fight, applied)
        case "uses":
            user = fight.creature(applied.owner)
            return user.marks.get(f"uses/{applied.feature}", 0) if user else 0
        case "targets":
            return len(fight.now.before)
        case "count":
            return _asked(fight, message("ask.count", creature, rule=applied), 0)
        case "squares":
            return _asked(fight, message("ask.squares", creature, rule=applied), at.amount or 1)
    if word.startswith(OWNER):
        owner = fight.creature(applied.owner)
        return measure(fight, word.removeprefix(OWNER), owner, applied, at) if owner else 0
    attribute = word.replace("-", "_")
    if attribute in fight.game.defaults:
        return int(fight.need(creature, attribute))
    if stat := fight.book.vocabulary.stats.get(word):
        return int(stat(creature) or 0)
    return creature.level_in(as_key(word.removeprefix(COUNTER)))


def _inflicted(fight: "AnyFight", applied: AppliedRule[Any]) -> int:
    """The last damage that a rule with the same bearer and sentence dealt, in this command."""
    same = (applied.bearer, applied.rule.says)
    for hurt in (it for it in reversed(fight.events) if isinstance(it, Hurt)):
        if same in [(it.bearer, it.rule.says) for it in hurt.why if isinstance(it, AppliedRule)]:
            said = (it for it in hurt.why if isinstance(it, Message))
            soaked = (it.details["amount"] for it in said if it.code == "temp-absorbs")
            return hurt.amount + sum(int(str(it)) for it in soaked)
    return 0


def _asked(fight: "AnyFight", prompt: Message, usual: int) -> int:
    """A number that only the table knows. If it is not asked, the usual one is assumed."""
    who = prompt.who or ""
    question = Question(who, "count", prompt, default=str(usual))
    if (answer := fight.table.choose(fight, question)) is not None:
        return max(0, read_whole("the count", answer))
    others = (Flip("choose", str(usual + more), "count", who=who) for more in (1, 2, 3))
    fight.assume(message("assumed.choice", who, prompt=prompt, answer=str(usual)), *others)
    return usual


def is_spent(fight: "AnyFight", bearer: Creature, applied: AppliedRule[Any]) -> bool:
    """Whether a rule that counts only once in a while already has."""
    if not applied.rule.once:
        return False
    key, period = _occasion(fight, applied)
    if _is_shared_modifier(applied) and f"{key}/{bearer.name}" in fight.fired:
        return f"{key}/{bearer.name}/{applied.rule.subjects}" in fight.fired
    return (
        f"{key}/{bearer.name}" in fight.fired if period is None else bearer.marks.get(key) == period
    )


def _is_shared_modifier(applied: AppliedRule[Any]) -> bool:
    """Modifiers that share one `once` all count, for the one command that spends it."""
    return bool(applied.rule.shares) and isinstance(applied.rule, Modify)


def spend(fight: "AnyFight", bearer: Creature, applied: AppliedRule[Any]) -> None:
    """Record that a rule has counted."""
    key, period = _occasion(fight, applied)
    if _is_shared_modifier(applied):
        fight.fired += (f"{key}/{bearer.name}", f"{key}/{bearer.name}/{applied.rule.subjects}")
    if period is None:
        fight.fired += (f"{key}/{bearer.name}",)
    else:
        bearer.marks[key] = period


def _occasion(fight: "AnyFight", applied: AppliedRule[Any]) -> tuple[str, int | None]:
    """A rule's mark, and the number of its present period. None stands for this command."""
    rule, scene = applied.rule, fight.scene
    name = f"{applied.feature}/{applied.source}" if applied.feature else applied.condition
    key = f"{name}/{rule.once_keys[applied.condition == EVERYONE]}"
    if rule.once == "fight":
        return key, 0
    if scene.round and rule.once in ("round", "turn"):
        return key, scene.round if rule.once == "round" else scene.turns
    return key, None
