"""What creatures' printed text comes to, read when it is first wanted and then kept."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from saveends.basics.names import fold, stem_of
from saveends.engine.play.hooks import BySubject, HookCache
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.records import Creature, Trait
from saveends.rules.blanks import in_general
from saveends.rules.language import EVERYONE, AnyRule, Area, Situational
from saveends.rules.prose.readings import Kind, Reading, Sentence, Speaker

if TYPE_CHECKING:
    from saveends.engine.play.fight import AnyFight
    from saveends.rules.prose.reader import Prose

AURAS = "auras"
"""In a `BySubject`, where the rules that make an area are."""


class _Kept(NamedTuple):
    basis: tuple[object, ...]
    speaker: Speaker
    hooks: HookCache


class Readings:
    """One fight's. Nothing here is saved, so a better grammar serves old fights too."""

    def __init__(self, fight: "AnyFight") -> None:
        self._fight = fight
        self._kept: dict[str, _Kept] = {}
        self._no_traits: HookCache | None = None
        self._given: dict[int, tuple[Sequence[AnyRule], Reading]] = {}

    @property
    def prose(self) -> "Prose":
        """The game's grammar."""
        return self._fight.game.prose.of(self._fight.book.for_text)

    def traits(self, creature: Creature) -> BySubject:
        """The rules of a creature's traits, by what they bear on."""
        return self._of(creature).hooks.traits

    def hooks(self, creature: Creature) -> HookCache:
        """The same with the rulebook's, ready to consult. Creatures with no traits share one."""
        if creature.like or creature.traits:
            return self._of(creature).hooks
        if self._no_traits is None or self._no_traits.book is not self._fight.book:
            self._no_traits = HookCache(self._fight.book, {})
        return self._no_traits

    def speaker(self, creature: Creature) -> Speaker:
        """A creature, as its own text speaks of it."""
        return self._of(creature).speaker

    def speaker_for(self, creature: Creature, feature: str) -> Speaker:
        """The same for one feature. One that is not its own goes with all that it shares."""
        fight, speaker = self._fight, self.speaker(creature)
        if not fight.roster.shared or feature in creature.abilities:
            return speaker
        if creature.like and feature in fight.blocks.peek(creature.like).abilities:
            return speaker
        keys = fight.game.sheets.shared_with(creature, fight.roster.shared)
        shared = (self.speaker_of("", (), fight.blocks.peek(key).abilities) for key in keys)
        return Speaker(speaker.name, sum((it.passages for it in shared), speaker.passages))

    def speaker_of(
        self, name: str, traits: Iterable[Trait], abilities: Mapping[str, Mapping[str, str]]
    ) -> Speaker:
        """The same for any creature that has this text."""
        prose_of, texts = self._fight.game.sheets.prose_of, [it.text for it in traits]
        return Speaker(
            name, (*texts, *(text for it in abilities.values() for text in prose_of(it)))
        )

    def printed_traits(self, creature: Creature) -> tuple[Trait, ...]:
        """Its stat block's traits, and its own in the place of any with the same name."""
        own = {fold(it.name) for it in creature.traits}
        printed = self._fight.blocks.peek(creature.like).traits if creature.like else ()
        return (*(it for it in printed if fold(it.name) not in own), *creature.traits)

    def of_trait(self, creature: Creature, trait: Trait) -> Reading:
        """What one of a creature's traits comes to."""
        return self._trait(creature, trait, self.speaker(creature))

    def of_passage(self, creature: Creature, feature: str, text: str, kind: Kind) -> Reading:
        """What a passage of one of a creature's abilities comes to."""
        if feature in creature.muted:
            return Reading((Sentence(text, shown=text),))
        return self.prose.read(text, kind, self.speaker_for(creature, feature))

    def homebrew(self, creature: Creature, feature: str) -> Reading | None:
        """The rules that homebrew or the game gives a feature, in the place of its text's."""
        fight = self._fight
        rules = fight.book.features.get(fold(feature)) or fight.game.sheets.rules_of(
            fight, creature, feature
        )
        if rules is None or feature in creature.muted:
            return None
        if id(rules) not in self._given:  # kept beside its reading, so that its id stays its own
            sentences = tuple(Sentence(it.says, (it,), understood=_in_full(it)) for it in rules)
            self._given[id(rules)] = rules, Reading(sentences)
        return self._given[id(rules)][1]

    def _trait(self, creature: Creature, trait: Trait, speaker: Speaker) -> Reading:
        if reading := self.homebrew(creature, trait.name):
            return reading
        if not trait.standing and trait.name in self._fight.game.sheets.asides:
            return Reading(())
        if not trait.standing or trait.name in creature.muted:
            return Reading((Sentence(trait.text, shown=trait.text),))
        return self._fight.game.sheets.trait(
            trait.name, self.prose.read(trait.text, "trait", speaker)
        )

    def _of(self, creature: Creature) -> _Kept:
        fight = self._fight
        block = fight.blocks.peek(creature.like) if creature.like else None
        basis = (fight.book, block, creature.traits, creature.muted, creature.abilities)
        if (kept := self._kept.get(creature.name)) and kept.basis == basis:
            return kept
        traits = self.printed_traits(creature)
        abilities = (block.abilities if block else {}) | creature.abilities
        name = block.name if block else stem_of(creature.name)
        speaker = self.speaker_of(name, traits, abilities)
        found: dict[str, tuple[AppliedRule[Any], ...]] = {}
        for trait in traits:
            for rule in self._trait(creature, trait, speaker).rules:
                applied = AppliedRule(rule, EVERYONE, creature.name, None, trait.name)
                auras = (AURAS,) if isinstance(rule, Area) else ()
                for subject in rule.subjects if isinstance(rule, Situational) else auras:
                    found[subject] = (*found.get(subject, ()), applied)
        self._kept[creature.name] = kept = _Kept(
            (*basis[:-1], dict(creature.abilities)), speaker, HookCache(fight.book, found)
        )
        return kept


def _in_full(rule: AnyRule) -> str:
    """What a rule says and, if it is an aura, what those inside it get."""
    rules = rule.rules if isinstance(rule, Area) else ()
    inner = " ".join(in_general(it, "the creature", "the bearer") for it in rules)
    return f"{in_general(rule)} For those inside: {inner}" if inner else in_general(rule)
