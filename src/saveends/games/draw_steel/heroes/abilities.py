"""What a hero's ability has beside its text: built-in rules, and the benefits of a mark."""

from collections.abc import Sequence
from typing import Literal, cast

from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.engine.play import sheets
from saveends.engine.state.messages import message
from saveends.games.draw_steel import passages
from saveends.games.draw_steel.heroes import features, traits
from saveends.games.draw_steel.heroes.features import Rules
from saveends.games.draw_steel.heroes.lasting import is_maintaining
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.language import AnyRule, React
from saveends.rules.prose.readings import Reading, Sentence

_BENEFIT = {
    "action": "free-triggered",
    "cost": "1",
    "roll": "no",
    "reach": "neither",
    "strike": "no",
}
_BENEFITS = {"marking": "Mark: Trigger", "judging": "Judgment: Trigger"}
"""The triggered action that comes with having marked or judged someone."""
_IN_THE_RULES = (passages.TRIGGER, "Judgment Order Benefit")
_MAINTAIN = "It may be maintained, for {} essence a turn."
_DUE = {
    "starts their turn": React(says="", on="turn-start", unless=("source-enemy",), do="remind"),
    "end of each of your turns": React(says="", on="turn-end", when=("is-source",), do="remind"),
    "end of each combat round": React(says="", on="round-end", when=("is-source",), do="remind"),
}
"""For the words by which a performance says when it acts, the rule that shows its text then."""


def benefits_of(hero: Creature) -> dict[str, dict[str, str]]:
    """The triggered actions that a creature has from its mark or its judgment."""
    return {
        name: _BENEFIT
        for role, name in _BENEFITS.items()
        if role in hero.conditions or f"mark/{role}" in hero.marks
    }


def rules_of(fight: Fight, hero: Creature, name: str) -> Rules | None:
    """The built-in rules of a trait or an ability of this name.

    Another's ability may have the same name. So these are for a hero who has a resource or
    was imported, and for an ability that prints no effect of its own. None of them has tiers.
    """
    if hero.resource and (rules := traits.rules_of(fight, hero, name)) is not None:
        return rules
    if not features.is_built_in(name):
        return None
    if name not in _BENEFITS.values():
        options = sheets.own_abilities(fight, hero).get(name) if hero.kind == "pc" else None
        if options is None or not options.keys().isdisjoint(("t1", "t2", "t3")):
            return None
        if "effect" in options and not (hero.resource or hero.like):
            return None
    return features.of_ability(fight.game, name)


def action_again(
    fight: Fight, hero: Creature, name: str, effect: str
) -> Literal["maneuver", "none"]:
    """What using a maintained ability again takes: a maneuver if its Persistent entry says so."""
    if not is_maintaining(hero, name):
        fight.refuse(message("draw-steel.not-maintained", hero, name=name))
    entries = (it.text for it in passages.split(effect) if passages.persistence_of(it) is not None)
    return "maneuver" if "maneuver" in " ".join(entries) else "none"


def is_performance(keywords: Sequence[str]) -> bool:
    """Whether an ability with these keywords is one."""
    return "performance" in map(as_key, keywords)


def with_additions(reading: Reading, effect: str) -> Reading:
    """Rules that are given by name, and what later levels add under headings of their own."""
    added = (
        Sentence(it.text, shown=f"{it.heading}: {it.text}")
        for it in passages.split(effect)
        if not (it.runs or it.heading in _IN_THE_RULES or passages.cost_of(it))
    )
    return Reading((*reading.sentences, *added))


def aimed(reading: Reading) -> Reading:
    """A reading whose rules reach the targets that were named, and so need not wait for names."""

    def at_targets(rule: AnyRule) -> AnyRule:
        waits = isinstance(rule, React) and rule.to == "named" and not rule.then
        return replace(rule, to="targets", optional=False) if waits else rule

    return Reading(
        tuple(replace(it, rules=tuple(map(at_targets, it.rules))) for it in reading.sentences)
    )


def accepted(reading: Reading) -> Reading:
    """A triggered action's reading. If it does no more than offer something, using it says yes."""
    match reading.sentences:
        case [Sentence(rules=[React(optional=True) as offer]) as only]:
            return Reading((replace(only, rules=(replace(offer, optional=False),)),))
    return reading


def completed(reading: Reading, effect: str, keywords: Sequence[str], spend: int) -> Reading:
    """A hero's ability's reading, with what its text takes for granted.

    Its target takes a Recovery that it is offered, a mark is the tactician's own, and a
    performance goes on.
    """
    if not (keywords or reading.sentences):
        return reading
    sentences = [
        replace(it, rules=tuple(_for_a_hero(rule, spend) for rule in it.rules))
        for it in reading.sentences
    ]
    performs = any(isinstance(it, React) and it.do == "perform" for it in reading.rules)
    unread = is_performance(keywords) and not performs
    return _with(sentences, [_performance(effect)] if unread else [])


def _performance(effect: str) -> React:
    """The rule of a performance that is not built in: its text is shown whenever it is due."""
    text = " ".join(it.text for it in passages.split(effect) if it.runs)
    due = (replace(rule, says=text) for words, rule in _DUE.items() if words in text)
    says = "It is the one performance that is kept going."
    return React(says=says, on="used", do="perform", rules=tuple(due))


def maintainable(reading: Reading, effect: str, *, chosen: bool | None) -> Reading:
    """A reading with the rule of its Persistent entry. Unless that is `chosen`, it is asked."""
    do = "maintain" if chosen else "may-maintain"
    rules = [
        React(says=_MAINTAIN.format(value), on="used", do=do, amount=value, text=it.text)
        for it in passages.split(effect)
        if chosen is not False and (value := passages.persistence_of(it)) is not None
    ]
    return _with(reading.sentences, rules) if rules else reading


def _with(sentences: Sequence[Sentence], rules: Sequence[React]) -> Reading:
    return Reading((*sentences, *(Sentence(it.says, (it,), understood=it.says) for it in rules)))


def _for_a_hero(rule: AnyRule, spend: int) -> AnyRule:
    if not isinstance(rule, React):
        return rule
    rule = replace(rule, then=tuple(cast(React, _for_a_hero(it, spend)) for it in rule.then))
    match rule:
        case React(do="recovery", to="target" | "targets"):
            return replace(rule, optional=False)
        case React(do="apply", text="marked", until=()):
            return replace(rule, do="mark-too", text=None, rules=())
        case React(do="enhance"):
            return replace(rule, amount=spend)
    return rule
