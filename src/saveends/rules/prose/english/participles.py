"""Participles: in `it leaps, dealing 3 damage to the target`, the subject also deals that damage.

They have no phrases of their own. Each is read as the predicate that it is a form of.
"""

from msgspec.structs import replace

from saveends.rules.prose.english.adjuncts import is_apart
from saveends.rules.prose.english.clauses import said_of
from saveends.rules.prose.parts import (
    ME,
    TARGET,
    Aside,
    Changes,
    Do,
    Statement,
    Statements,
    is_offer,
)
from saveends.rules.prose.phrases import Match, Matcher, Phrases, Scanner
from saveends.rules.prose.words import Words

_VERBS = """
    dealing:deals pushing:pushes pulling:pulls sliding:slides knocking:knocks making:makes
    leaving:leaves granting:grants giving:gives gaining:gains regaining:regains halving:halves
    reducing:reduces ending:ends becoming:becomes taking:takes imposing:imposes losing:loses
    increasing:increases doubling:doubles grabbing:grabs falling:falls removing:removes
    slowing:slows dazing:dazes weakening:weakens restraining:restrains frightening:frightens
    shifting:shifts moving:moves teleporting:teleports flying:flies jumping:jumps
    taunting:taunts killing:kills releasing:releases vertical:vertical vertically:vertically
"""
_FINITE = dict(pair.split(":") for pair in _VERBS.split())
_BEFORE_A_VERB = frozenset({"and", "then", "vertical", "vertically"})


def add_phrases(phrases: Phrases) -> None:
    """Add to `predicates`, `causing` and `full_clause`."""
    add = phrases.add
    phrases.scan("participles", _as_predicates(phrases), *_FINITE)
    add("predicates", "{predicate} {participles}", _going_with)
    add("causing", "{participles}", _caused)
    add("full_clause", "{story:own_story} {participles}", _after_story)
    add("full_clause", "{story} {participles}", _at_the_targets_cost)


def _as_predicates(phrases: Phrases) -> Scanner:
    def scan(sentence: Words, start: int) -> list[Match]:
        if start not in sentence.commas and sentence.words[start - 1] != "and":
            return []
        words = list(sentence.words)
        for place in range(start, len(words)):
            if place in sentence.commas or words[place - 1] in _BEFORE_A_VERB:
                words[place] = _FINITE.get(words[place], words[place])
        if (finite := tuple(words)) == sentence.words:
            return []
        found = Matcher(phrases, sentence._replace(words=finite)).at("predicates", start)
        return [it for it in found if _stand_alone(it[1])]

    return scan


def _stand_alone(said: Statements) -> bool:
    """`Dealing an extra 3 damage` is about the action before it, whichever that is."""
    return not isinstance(said[0].effect, Aside) and not any(
        it.moments or (isinstance(it.effect, Changes) and _may_be_of_another(it.effect, it))
        for it in said
    )


def _may_be_of_another(effect: Changes, it: Statement) -> bool:
    lasting = it.until or effect.action.scope == "next"
    return not lasting and effect.action.scope != "trigger"


def _going_with(predicate: Statement, participles: Statements) -> Statements | None:
    """What goes with a choice, or with an action that is given, may not come about."""
    if predicate.checks or predicate.moments or is_offer(predicate):
        return None
    effect = predicate.effect
    if isinstance(effect, Aside):
        unsure = not effect.scenery or (effect.optional and not all(map(is_apart, participles)))
    else:
        unsure = not isinstance(effect, Do) or bool(effect.against)
    if unsure or (predicate.agent and any(not it.agent for it in participles)):
        return None
    return (predicate, *participles)


def _caused(participles: Statements) -> Statements | None:
    """Whatever the story's subject is, what it does to a creature is the speaker's doing."""
    if not all(it.agent or _changes_the_trigger(it) for it in participles):
        return None
    return tuple(replace(it, agent=ME) if it.agent else replace(it, who=ME) for it in participles)


def _changes_the_trigger(it: Statement) -> bool:
    return isinstance(it.effect, Changes) and it.effect.action.scope == "trigger"


def _after_story(story: Aside, participles: Statements) -> Statements:
    start = story.span[0]
    return (Statement(story, ME), *said_of(start, ME, start + 1, participles))


def _at_the_targets_cost(story: Aside, participles: Statements) -> Statements | None:
    """`The ogre drains the target, regaining as much.` A plain 5 might be for a friendly target."""
    first = participles[0].effect
    drains = isinstance(first, Do) and (
        first.reaction.times == "dealt" or first.reaction.do == "redirect"
    )
    return _after_story(story, participles) if drains and story.names == TARGET else None
