"""The facts that only the table knows, which a command states with `given=`."""

from typing import TYPE_CHECKING, Any

from saveends.basics.forms import as_key
from saveends.basics.names import matches
from saveends.engine.state.events import Assumed, Flip
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.facts import OVERHEARD, Fact
from saveends.rules.language import EVERYONE, GIVEN, Situational

if TYPE_CHECKING:
    from saveends.engine.play.fight import AnyFight

_MOST_TAPS = 6
"""With more targets than this, an assumption does not offer its other case for each."""
_OF_THE_TARGET = ("cover", "concealment")
"""What an action may say of its target, so that the target's own rules need not ask."""


def is_given(
    fight: "AnyFight", fact: Fact, applied: AppliedRule[Any], about: Creature, at: Situation
) -> bool:
    """Whether the command says that a fact is so. If it does not, that is an assumption."""
    nameless = applied.condition == EVERYONE
    name = applied.feature or (fact.argument if nameless else applied.condition)
    whom = about.name if about.name != applied.bearer else at.target or about.name
    settled = set()
    for stated in fight.now.given:
        words, at_sign, of = stated.partition("@")
        if _names(words, name, fact):
            reached = {it.name for it in fight.find_group(of, dead_too=True)} if of else {whom}
            settled |= reached
            if whom in reached:
                fight.now.used_givens.add(stated)
            # A bare name has stated this fact, so the feature's rules for when it is not so lapse.
            if (whole := f"{name}:{fact.argument}{at_sign}{of}") not in fight.now.given:
                fight.now.given += (whole,)
    if whom in settled or _is_told_by_the_action(fact, applied, about, at):
        return True
    word = (
        name if fact.wanted and _asks_no_more(fight, fact, applied) else f"{name}:{fact.argument}"
    )
    left = [it for it in at.targets if it not in settled] if whom in at.targets else []
    if fact.wanted:
        said = message("assumed.given", applied.bearer, *left if settled else (), rule=applied)
    else:
        text = fact.argument.replace("-", " ")
        said = message("assumed.not-given", applied.bearer, name=name, fact=text)
    each = left if 1 < len(left) <= _MOST_TAPS else []
    if not _is_assumed_for_its_squad(fight, applied):
        flips = (Flip("given", f"{word}@{it}", who=it) for it in each)
        fight.assume(said, Flip("given", word), *flips)
    return False


def _is_told_by_the_action(
    fact: Fact, applied: AppliedRule[Any], about: Creature, at: Situation
) -> bool:
    if fact.argument in _OF_THE_TARGET:
        return fact.argument in at.facts and about.name == at.target
    return fact.argument == "adjacent" and _is_in_melee(applied.bearer, at)


def _asks_no_more(fight: "AnyFight", fact: Fact, applied: AppliedRule[Any]) -> bool:
    """Whether the bare name of the rule's trait would state this fact, and no other."""
    hooks = fight.subjects[applied.bearer].values() if applied.feature else ()
    siblings = (it.rule for hook in hooks for it in hook.traits if it.feature == applied.feature)
    facts = (word for it in siblings if isinstance(it, Situational) for word in (*it.when, *it.any))
    alone = all(it.endswith(fact.argument) for it in facts if GIVEN in it)
    return alone and applied.rule.givens < 2


def _is_in_melee(bearer: str, at: Situation) -> bool:
    """Whether it is at one end of a close blow, and so next to whoever is at the other."""
    is_close = "melee" in at.facts or "adjacent" in at.facts
    return is_close and OVERHEARD not in at.facts and bearer in (at.actor, *at.targets)


def _is_assumed_for_its_squad(fight: "AnyFight", applied: AppliedRule[Any]) -> bool:
    """Whether the same rule has been reported for another of the bearer's squad."""
    squad = fight.creatures.peek(applied.bearer).squad
    return bool(squad) and any(
        isinstance(it, Assumed)
        and isinstance(earlier := it.message.details.get("rule"), AppliedRule)
        and earlier.rule == applied.rule
        and earlier.bearer != applied.bearer
        and fight.creatures.peek(earlier.bearer).squad == squad
        for it in fight.events
    )


def _names(words: str, name: str, fact: Fact) -> bool:
    """Whether `NAME`, `NAME:WORD` or `WORD` speaks of this fact of this trait or ability."""
    typed, _, word = words.rpartition(":")
    if as_key(words) == fact.argument or (fact.wanted and matches(words, (name,))):
        return True
    return bool(typed and matches(typed, (name,)) and fact.argument.startswith(as_key(word)))
