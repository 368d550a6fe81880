"""The subjects that each creature's rules are on, so that asking about any other costs nothing.

A subject is what a rule is `on`, such as `own-roll`. Finding the rules that apply has three steps:
this module gives a creature's `Hook` on a subject, the hook narrows its rules by the stated facts,
and `matching` tests whatever facts are left.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from saveends.engine.play.auras import asks_outsiders, auras_of
from saveends.engine.play.hooks import Hook, HookCache
from saveends.engine.play.readings import AURAS
from saveends.engine.state.ledger import Change
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.records import Creature, Zone
from saveends.rules.language import EVERYONE, AnyRule, Area, React, Situational

if TYPE_CHECKING:
    from saveends.engine.play.fight import AnyFight

_NONE: frozenset[str] = frozenset()


class Subjects(dict[str, dict[str, Hook]]):
    """By a creature's name, a hook on every subject on which a rule may bear.

    That takes in the events that others overhear. A subject may be listed after its rule has
    gone, but is never missing: whatever gives a creature a rule says so here. Each creature's
    list is found when it is first wanted, and kept until it is committed changed, or the fight
    is restored.
    """

    def __init__(self, fight: "AnyFight") -> None:
        self._fight = fight
        self._found_from: dict[str, tuple[HookCache, frozenset[str], frozenset[str]]] = {}
        self._auras: dict[str, tuple[dict[str, Hook], list[Zone]]] = {}

    def __missing__(self, name: str) -> dict[str, Hook]:
        fight = self._fight
        creature, now = fight.creatures.peek(name), fight.now
        overheard = frozenset(fight.roster.listeners) if fight.roster.listeners else _NONE
        if now.moments is not None:
            overheard = overheard.union(fight.book.vocabulary.events)
        carried = _subjects_of([it.rule for it in now.lent[name]]) if name in now.lent else _NONE
        for effect in creature.effects:
            if effect.rules:
                carried |= _subjects_of(effect.rules)
        hooks = fight.readings.hooks(creature)
        self._found_from[name] = hooks, overheard, carried
        self[name] = found = hooks[creature.conditions, overheard, carried]
        return found

    def auras(self, owner: Creature) -> list[Zone]:
        """A creature's auras, which stay the same for as long as its hooks do."""
        hooks, kept = self[owner.name], self._auras.get(owner.name)
        if kept is None or kept[0] is not hooks:
            self._auras[owner.name] = kept = hooks, [*auras_of(self._fight, owner)]
        return kept[1]

    def note_commit(self, changes: Iterable[Change]) -> None:
        """Forget the lists that these changes may have outdated."""
        for change in changes:
            if change.record_set == "creatures":
                self.pop(change.key, None)
            elif change.record_set != "scene":
                self.clear()

    def lend(self, name: str, feature: str, rules: Iterable[AnyRule]) -> None:
        """Give a creature some rules for the length of the action under way."""
        lent = self._fight.now.lent
        applied = [AppliedRule(rule, EVERYONE, name, None, feature) for rule in rules]
        lent[name] = (*lent.get(name, ()), *applied)
        self._carry(self._fight.creatures.peek(name), [it.rule for it in applied])

    def note_rules(self, creature: Creature, rules: tuple[AnyRule, ...]) -> None:
        """Note that an effect has given a creature these rules."""
        self._carry(creature, rules)
        self._listen(creature, rules)

    def _carry(self, creature: Creature, rules: Iterable[AnyRule]) -> None:
        name = creature.name
        if name not in self:
            self.__missing__(name)
        hooks, overheard, carried = self._found_from[name]
        if not (subjects := _subjects_of(rules)) <= carried:
            self._found_from[name] = hooks, overheard, carried | subjects
            self[name] = hooks[creature.conditions, overheard, carried | subjects]

    def note_area(self, owner: Creature, rules: Iterable[AnyRule]) -> None:
        """Note that a creature has an area, whose rules may bear on anyone."""
        for subject in sorted(_subjects_of(filter(asks_outsiders, rules))):
            self._list(owner, subject)

    def note_conditions(self, creature: Creature) -> None:
        """Note that a creature's conditions have changed."""
        book, held = self._fight.book, creature.conditions
        if creature.name in self:
            hooks, overheard, carried = self._found_from[creature.name]
            self[creature.name] = hooks[held, overheard, carried]
        if not book.overhearing.isdisjoint(held):
            for name in held:
                self._listen(creature, book.conditions[name].rules)

    def note_all(self, creature: Creature) -> None:
        """Look afresh at all of a creature's rules: its traits', conditions' and effects'."""
        self.pop(creature.name, None)
        self.note_conditions(creature)
        for effect in creature.effects:
            self._listen(creature, effect.rules)
        if creature.like or creature.traits:
            for rules in self._fight.readings.traits(creature).values():
                self._listen(creature, [it.rule for it in rules])

    def _listen(self, creature: Creature, rules: Iterable[AnyRule]) -> None:
        """Put a creature on the roster's lists, for rules that answer what happens to others."""
        for rule in rules:
            if isinstance(rule, React) and rule.of != "bearer":
                for event in rule.subjects:
                    self._list(creature, event)
            elif isinstance(rule, Area):
                self.note_area(creature, rule.rules)
                if any(isinstance(it, React) for it in rule.rules):
                    self._list(creature, AURAS)

    def _list(self, creature: Creature, event: str) -> None:
        listeners = self._fight.roster.listeners
        if event not in listeners:
            self.clear()
        if creature.name not in (names := listeners.get(event, ())):
            self._fight.revise_roster(listeners=listeners | {event: (*names, creature.name)})


def _subjects_of(rules: Iterable[AnyRule]) -> frozenset[str]:
    return _NONE.union(*[rule.subjects for rule in rules if isinstance(rule, Situational)])
