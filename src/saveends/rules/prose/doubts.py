"""Readings that parse and compile, but that might not mean what the text does."""

import re
from collections.abc import Sequence
from itertools import combinations

from saveends.rules.language import AnyRule, Area, Modify, React
from saveends.rules.prose import links
from saveends.rules.prose.compiler import Compiled
from saveends.rules.prose.parts import (
    SUBJECT,
    Aside,
    Changes,
    Do,
    Rules,
    Statements,
    is_done_at_once,
    is_offer,
    is_scenery,
)
from saveends.rules.prose.readings import Sentence

_REACH = re.compile(r"adjacent|within \d+|on the ground", re.IGNORECASE)
_ANOTHER_ROLL = re.compile(r"\bnext (?!turn|round)|\btest\b")
_TAKES_DAMAGE = re.compile(r"\btakes? (?!an extra)[^,.]*\bdamage\b")
_EACH_SQUARE = re.compile(
    r"\b(?:whenever|each time)\b[^,]* enters (?:an? |any )?square\b(?![^,]*first time)",
    re.IGNORECASE,
)
_LATER_TARGET = re.compile(
    r"\bthat (?:strike|ability)\b.*\b(?:the|its|each) target\b"
    r"|^(?:(?!target).)*\bnext (?:\w+ )?(?:strike|ability) (?:deals|gains|has)\b"
    r".* and (?!knocks |pushes |pulls |slides |makes ).*\btarget\b"
)
_LANDMARK = re.compile(
    r"\b(?:with|adjacent to|toward) (?:an?|another) (?:\w+ )?(\w+)\b.*\bthat \1\b"
)
_EVERY_TURN = re.compile(r"\bof (?:each|every) turn\b")
_TOUCHED = re.compile(r"\b(?:by|from) this (?:ability|feature)\b")
_LASTING = re.compile(r"(?i)\b(?:when|whenever|while|until|enters?|turn|round|time)\b")
_SIDES = (("ally",), ("enemy",))
_PICKS_OUT = re.compile(r"\b(?:all(?:y|ies)|enem(?:y|ies)) (?:within|adjacent|in (?:the|a) )")
_LATE_CONDITION = re.compile(
    r"(?i)(?:(?!\b(?:if|while|unless)\b).)*, and .*\b(?:if|while|unless)\b"
)
_CAN_ONCE = re.compile(r"(?i)once (?:per|each|an?) (\w+)\b.*\bcan\b")
_A_CHOICE = re.compile(r"\bcan (?!(?:\w+ly |then )?(?:shift|move|teleport|jump|fly|burrow|climb))")
_A_LATER_TIME = re.compile(r"When(?:ever)? |At the (?:start|end) ")
_FROM_THE_TRIGGER = re.compile(r"(?i)\b(?:the|that) (?:enemy|creature|attacker|attacking)\b")


def may_mean_those_nearby(statements: Statements, earlier: Sequence[Sentence]) -> bool:
    """Whether `each enemy` may be only those that an earlier sentence has picked out."""
    crowds = (it.who for it in statements if not isinstance(it.effect, Aside))
    bare = any(it.role == "each" and not it.place and it.tests in _SIDES for it in crowds)
    return bare and any(_PICKS_OUT.search(it.text) for it in earlier)


def may_limit_only_the_last(text: str, statements: Statements) -> bool:
    """Whether, in `it ignores cover, and gains an edge if...`, the first has no condition."""
    first = statements[0]
    shared = isinstance(first.effect, Changes) and first.checks and statements[1:]
    return bool(shared and _LATE_CONDITION.match(text))


def would_waste_its_chance(text: str, statements: Statements) -> bool:
    """Whether what a creature can do once would be spent at the first chance, wanted or not."""
    if not (limit := _CAN_ONCE.match(text)):
        return False
    unasked = (it for it in statements if isinstance(it.effect, Do) and not is_offer(it))
    return any(it.moments for it in (statements if limit[1] == "encounter" else unasked))


def may_have_its_potency_raised(text: str, earlier: Sequence[Sentence]) -> bool:
    """Whether a potency is printed after `the potency increases`, and so may include that."""
    rules = (rule for sentence in earlier for rule in sentence.rules)
    return "<" in text and any(isinstance(it, Modify) and it.on == "potency" for it in rules)


def may_mean_others_hurt(text: str, compiled: Compiled, earlier: Sequence[Sentence]) -> bool:
    """Whether those hurt by `this damage` are taken for the targets, though others took it."""
    hurt = (rule for it in earlier[-1:] for rule in _reactions(it.rules, "damage"))
    on_targets = any(isinstance(it, React) and it.to == "targets" for it in compiled.rules)
    return "this damage" in text and on_targets and any(it.to != "targets" for it in hurt)


def halves_twice(compiled: Sequence[Compiled]) -> bool:
    """Whether `the ogre and the target each take half` would be done twice to the one blow."""
    changes = [rule for it in compiled for rule in _reactions(it.rules, "amend")]
    return any(first == second for first, second in combinations(changes, 2))


def may_wait_on_the_last(text: str, compiled: Compiled, earlier: Sequence[Sentence]) -> bool:
    """Whether what is done at once comes only of a choice, or at a time, that nothing runs."""
    last = earlier[-1].text if earlier and not earlier[-1].understood else ""
    done = [it for it in compiled.rules if isinstance(it, React) and it.on == "used"]
    if _A_CHOICE.search(last) and text.startswith(("They ", "He ", "She ")):
        return any(not it.optional and it.do not in ("area", "attach") for it in done)
    later = _A_LATER_TIME.match(last) and text.startswith("Each ")
    return bool(later) and any(it.to == "named" for it in done)


def takes_both_branches(compiled: Sequence[Compiled]) -> bool:
    """Whether `if it isn't prone, it falls prone` would make its `otherwise` come true as well."""
    rules = [rule for it in compiled for rule in it.rules if isinstance(rule, React)]
    return any(
        f"!has:{first.condition}" in first.only and f"has:{first.condition}" in later.only
        for first, later in combinations(rules, 2)
    )


def names_two_crowds(statements: Statements) -> bool:
    """Whether the table would have to pick out two sets of creatures, with only one badge."""
    running = (it for it in statements if not isinstance(it.effect, Aside))
    picked = [it for it in running if it.who.place or it.who.role == "some"]
    crowds = {it.setting[-1:]: it.who for it in picked}
    sides = [it.tests[:1] for it in crowds.values() if it.place == "area" and it.role != "some"]
    # All in one area can be named together, and each side then has its own part.
    apart = len(crowds) == 2 and {*sides} == {("ally",), ("enemy",)}
    return len(crowds) > 1 and not (apart and not any(it.moments for it in picked))


def may_mean_the_trigger(text: str, statements: Statements) -> bool:
    """Whether a triggered action's `it` or `the potency` might be that of what it answers."""
    own = (isinstance(it.effect, Changes) and it.effect.action.scope == "this" for it in statements)
    return any(own) and "this " not in text.lower()


def may_add_to_the_last(statements: Statements, earlier: Sequence[Sentence]) -> bool:
    """Whether `that strike` or `takes extra damage` might be about the sentence before."""
    changes = [it.effect for it in statements if isinstance(it.effect, Changes)]
    if any(it.action.scope == "trigger" for it in changes):
        return any(_ANOTHER_ROLL.search(it.text) for it in earlier)
    suffered = any(it.action.scope == "this" and it.action.against == SUBJECT for it in changes)
    return suffered and any(_TAKES_DAMAGE.search(it.text) for it in earlier[-1:])


def may_count_the_roll(text: str, statements: Statements) -> bool:
    """Whether `the damage dealt` might mean this sentence's own, and not the whole ability's."""
    done = [it.effect.reaction for it in statements if isinstance(it.effect, Do) and not it.moments]
    deals = any(it.do == "damage" and it.times != "dealt" for it in done)
    return deals and any(it.times == "dealt" for it in done) and "total damage" not in text


def may_mean_a_later_target(text: str, statements: Statements) -> bool:
    """Whether `the target` might be that of `their next strike`, and not this ability's."""
    effects = (it.effect for it in statements)
    later = any(isinstance(it, Changes) and it.action.scope == "next" for it in effects)
    return later and bool(_LATER_TARGET.search(text))


def may_mean_a_landmark(text: str, statements: Statements) -> bool:
    """Whether `that ally` is one that only the map speaks of: `swaps places with an ally`."""
    pronouns = any(it.who.role == "that" and not it.moments for it in statements)
    return pronouns and any(map(is_scenery, statements)) and bool(_LANDMARK.search(text))


def may_be_for_later(text: str, statements: Statements) -> bool:
    """Whether an edge might be for the next roll, in `after it strikes, it gains an edge`."""
    effects = (it.effect for it in statements)
    unsaid = any(isinstance(it, Changes) and it.action.scope == "unsaid" for it in effects)
    return unsaid and "after " in text.lower()


def has_every_turn(text: str, statements: Statements) -> bool:
    """Whether `they` would be taken for whoever's turn it is, in `at the end of each turn`."""
    pronouns = any(it.who.role == "they" and it.moments for it in statements)
    return pronouns and bool(_EVERY_TURN.search(text))


def may_mean_a_later_turn(text: str, statements: Statements) -> bool:
    """Whether `that turn` is not the one on which its effect comes about."""
    now = any(it.until and it.until.word == "turn" and not it.moments for it in statements)
    return now and "end of that turn" in text


def may_be_touched_later(text: str, statements: Statements, earlier: Sequence[Sentence]) -> bool:
    """Whether those who are `damaged by this ability` may be so at some later time."""
    if not (_TOUCHED.search(text) and any(it.who.place == "elsewhere" for it in statements)):
        return False
    lasting = any(_LASTING.search(it.text) for it in earlier)
    return lasting or not all(is_done_at_once(it) or is_scenery(it) for it in statements)


def counts_squares(text: str, compiled: Compiled) -> bool:
    """Whether what it says of each square of an area would be done only once, on the way in."""
    inner = (rule for it in compiled.rules if isinstance(it, React | Area) for rule in it.rules)
    once = any(isinstance(it, React) and it.on == "entered" and not it.times for it in inner)
    return once and bool(_EACH_SQUARE.search(text))


def may_mean_the_attacker(text: str) -> bool:
    """Whether a triggered action speaks of a creature from its trigger, and not of its target."""
    return bool(_FROM_THE_TRIGGER.search(text))


def needs_a_second_aura(text: str, compiled: Compiled, earlier: Sequence[Sentence]) -> bool:
    """Whether it reaches to another distance than the feature's one aura or area does."""
    if _reactions(compiled.rules, "area"):
        areas = (it.text for it in earlier if _reactions(it.rules, "area"))
        return len({frozenset(_REACH.findall(_to_its_verb(it))) for it in (*areas, text)}) > 1
    auras = [it.text for it in earlier if _has_aura(it.rules)]
    reaches = {reach.lower() for each in (*auras, text) for reach in _REACH.findall(each)}
    return _has_aura(compiled.rules) and len(reaches) > 1


def shares_a_passing_area(compiled: Sequence[Compiled], earlier: Sequence[Sentence]) -> bool:
    """Whether the feature's one area would be for an instant's visit, and for something else."""
    now, before = (
        [_is_passing(rule) for it in group for rule in it.rules if is_area(rule)]
        for group in (compiled, earlier)
    )
    return bool(now) and any(now + before) and (bool(before) or not all(now))


def _is_passing(area: AnyRule) -> bool:
    return any(it.on == "entered" for it in _reactions(getattr(area, "rules", ()), "use-up"))


def is_area(rule: AnyRule) -> bool:
    """Whether a rule is an aura, or makes an area."""
    return isinstance(rule, Area) or (isinstance(rule, React) and rule.do == "area")


def _to_its_verb(text: str) -> str:
    """As much of a sentence about an area as says who is inside."""
    return re.split(r"\b(?:takes?|gains?|makes?|has|have|can)\b", text, maxsplit=1)[0]


def misses_its_effect(compiled: Compiled, earlier: Sequence[Sentence]) -> bool:
    """Whether its rules ride on an effect that the table gives, and so would never find it."""
    attached = {it.condition or it.text for it in _reactions(compiled.rules, "attach")}
    for sentence in earlier:
        late = (it for it in _reactions(sentence.rules, "apply") if it.optional or it.to == "named")
        if any((it.condition or it.text) in attached for it in late):
            return True
        riding = filter(None, (*attached, compiled.state))
        if any(links.imposes(sentence.shown, name) for name in riding):
            return True
    return False


def hangs_on_the_last(compiled: Compiled, earlier: Sequence[Sentence]) -> bool:
    """Whether a test or an aura may come only at the moment of an unread sentence before it."""
    last = earlier[-1].shown if earlier else ""
    timed = links.is_conditional(last) and not last.lower().startswith("until")
    at_once = [it for it in _reactions(compiled.rules, "test") if it.on == "used"]
    lasting = last.lower().startswith("while")
    return timed and bool(at_once or (_has_aura(compiled.rules) and not lasting))


def _has_aura(rules: Rules) -> bool:
    return any(isinstance(rule, Area) for rule in rules)


def _reactions(rules: Rules, name: str) -> list[React]:
    return [it for it in rules if isinstance(it, React) and it.do == name]
