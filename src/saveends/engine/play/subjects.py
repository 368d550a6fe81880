"""What each creature's rules bear on, so that a stage which no rule listens to costs nothing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.records import Creature
from saveends.rules.language import EVERYONE, AnyRule, React, Situational

if TYPE_CHECKING:
    from saveends.engine.play.fight import AnyFight

BySubject = dict[str, tuple[AppliedRule[Any], ...]]


class Subjects(dict[str, BySubject]):
    """By a creature's name, every subject on which a rule may bear, and its traits' rules on it.

    That takes in the events that others overhear. A subject may be listed after its rule has
    gone, but is never missing: whatever gives a creature a rule says so here. Each creature's
    list is made when it is first wanted, and kept until the fight is committed or restored.
    """

    def __init__(self, fight: "AnyFight") -> None:
        self._fight = fight

    def __missing__(self, name: str) -> BySubject:
        fight = self._fight
        creature = fight.creatures.peek(name)
        found: BySubject = dict.fromkeys(fight.book.subjects(creature.conditions), ())
        self[name] = found
        if fight.roster.listeners:
            found |= dict.fromkeys(fight.roster.listeners, ())
        if fight.now.moments is not None:
            found |= dict.fromkeys(fight.book.vocabulary.events, ())
        if creature.like or creature.traits:
            found |= fight.readings.traits(creature)
        for effect in creature.effects:
            if effect.rules:
                self._add(name, effect.rules)
        if lent := fight.now.lent.get(name):
            self._add(name, [it.rule for it in lent])
        return found

    def _add(self, name: str, rules: Iterable[AnyRule]) -> None:
        subjects = self[name]
        for rule in rules:
            for subject in rule.hooks if isinstance(rule, Situational) else ():
                subjects.setdefault(subject, ())

    def lend(self, name: str, feature: str, rules: Iterable[AnyRule]) -> None:
        """Give a creature some rules for the length of the action under way."""
        lent = self._fight.now.lent
        applied = [AppliedRule(rule, EVERYONE, name, None, feature) for rule in rules]
        lent[name] = (*lent.get(name, ()), *applied)
        self._add(name, [it.rule for it in applied])

    def note_rules(self, creature: Creature, rules: tuple[AnyRule, ...]) -> None:
        """Note that an effect has given a creature these rules."""
        self._add(creature.name, rules)
        self._listen(creature, rules)

    def note_condition(self, creature: Creature, name: str) -> None:
        """Note that a creature has gained a condition."""
        book, subjects = self._fight.book, self[creature.name]
        for subject in book.subjects((name,)).difference(subjects):
            subjects[subject] = ()
        if name in book.overhearing:
            self._listen(creature, book.conditions[name].rules)

    def note_all(self, creature: Creature) -> None:
        """Look afresh at all of a creature's rules: its traits', conditions' and effects'."""
        self.pop(creature.name, None)
        for name in creature.conditions:
            self.note_condition(creature, name)
        for effect in creature.effects:
            self._listen(creature, effect.rules)
        if creature.like or creature.traits:
            for rules in self._fight.readings.traits(creature).values():
                self._listen(creature, [it.rule for it in rules])

    def _listen(self, creature: Creature, rules: Iterable[AnyRule]) -> None:
        """Put a creature on the roster's lists, for rules that answer what happens to others."""
        listeners = self._fight.roster.listeners
        for rule in rules:
            for event in rule.hooks if isinstance(rule, React) and rule.of != "bearer" else ():
                if event not in listeners:
                    self.clear()
                if creature.name not in listeners.get(event, ()):
                    listeners[event] = (*listeners.get(event, ()), creature.name)
