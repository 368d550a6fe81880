"""Who is looking, and what of a fight they may know. Every view is made through a `Screen`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.basics.names import fold, stem_of
from saveends.engine.play import sheets
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.messages import AppliedRule, Detail, EffectRef, Message
from saveends.engine.state.records import Creature, Effect
from saveends.rules import reader
from saveends.rules.language import Condition
from saveends.views.display import display_of
from saveends.views.secrets import Secrets


class Audience(Struct, frozen=True):
    """The game master, the player of one `hero`, or with neither the whole room."""

    game_master: bool = False
    hero: str | None = None


GAME_MASTER = Audience(game_master=True)
ROOM = Audience()


class Screen:
    """The game master's screen, as it stands at one moment.

    What it holds back becomes None before anything is put into words, so no sentence has to be
    searched. Rules are still worked out on the whole fight, so what is told is true.
    """

    def __init__(
        self,
        fight: AnyFight,
        audience: Audience,
        hiding: Collection[str] = (),
        echoes: Collection[str] = (),
    ) -> None:
        """For a look at the past, `hiding` names those who were out of sight then.

        `echoes` are a player's own words, folded. Holding one back would confirm a guess.
        """
        self._hiding = hiding
        self._echoes = echoes
        self.fight = fight
        self.audience = audience
        self.is_open = audience.game_master

    @cached_property
    def _everyone(self) -> list[Creature]:
        return [self.fight.creatures.peek(name) for name in self.fight.creatures.names()]

    def shows(self, creature: Creature) -> bool:
        """Whether the audience knows of a creature. Foes are unseen until their fight starts."""
        if self.is_open or creature.name == self.audience.hero:
            return True
        scene = self.fight.scene
        fell = creature.dead and not creature.gone
        fought = (scene.round or scene.finished) and (creature.begun or fell)
        met = fought or (scene.round and not creature.gone)
        hidden = creature.hidden or creature.name in self._hiding
        return not hidden and bool(creature.side == "heroes" or met)

    def shows_numbers(self, creature: Creature) -> bool:
        """Whether the audience knows its health and stats."""
        return self.is_open or (creature.is_hero and self.shows(creature))

    def shows_abilities(self, creature: Creature) -> bool:
        """Whether the audience knows its abilities and traits."""
        return self.is_open or creature.name == self.audience.hero

    def name(self, name: str | None) -> str | None:
        """What the audience calls a creature, or a thing that is a source."""
        if self.is_open or name is None:
            return name
        if not self.fight.creatures.has(name):
            return self.text(name)
        return (
            self._aliases.get(name, name) if self.shows(self.fight.creatures.peek(name)) else None
        )

    def names(self, names: Iterable[str]) -> tuple[str, ...]:
        """What the audience calls those of these creatures whom it knows of."""
        return tuple(filter(None, map(self.name, names)))

    def message(self, said: Message) -> Message | None:
        """A message without its reasons, if every part of it may be known."""
        who, others = self.name(said.who), self.names(said.others)
        details = {key: self._detail(key, value) for key, value in said.details.items()}
        lost = any(details[key] is None for key, it in said.details.items() if it is not None)
        if lost or (said.who and not who) or len(others) < len(said.others):
            return None
        return Message(said.code, who, others, details)

    def _detail(self, key: str, value: Detail) -> Detail:
        match value:
            case str() if fold(value) in self._echoes:
                return value
            case str():
                return self.text(value) if key in ("text", "name") else self.name(value)
            case tuple():
                return seen if len(seen := self.names(value)) == len(value) else None
            case EffectRef():
                return self.effect(value)
            case Message():
                return self.message(value)
            case AppliedRule() if self.shows_numbers(self.fight.creatures.peek(value.bearer)):
                return self.rule(value)
        return value if isinstance(value, int | float) else None

    def text(self, typed: str | None) -> str | None:
        """Text that a user typed, unless it speaks of someone unseen."""
        if self.is_open or typed is None:
            return typed
        vetted = self._secrets.vet(typed)
        return typed if vetted is None and as_key(typed) in self._familiar else vetted

    @cached_property
    def _familiar(self) -> set[str]:
        """The game's own words and the heroes' abilities, which an unseen name may well share."""
        fight, game = self.fight, self.fight.game
        heroes = (it for it in self._everyone if self.shows_numbers(it))
        abilities = (name for hero in heroes for name in sheets.abilities(fight, hero))
        verbs = (*game.verbs, *display_of(game).labels.values())
        return {*map(as_key, (*abilities, *verbs, *game.vocabulary.facts, *self._built_in))}

    def band(self, name: str, member: Creature) -> str:
        """What the audience calls a squad. `Rat squad 2` would tell of a first."""
        if self.is_open:
            return name
        stem = stem_of(member.name)
        others_unseen = any(
            stem_of(it.name) == stem and not self.shows(it) for it in self._everyone
        )
        return stem if others_unseen and name.startswith(stem) else self.text(name) or stem

    def effect(self, ref: EffectRef) -> EffectRef | None:
        """An effect without the names, the turns or the text that are not for the audience."""
        effect = ref.effect
        if self.is_open:
            return ref
        text, bearer = self.text(effect.text), self.name(ref.bearer)
        if effect.hidden or bearer is None or not (effect.conditions or text):
            return None
        if not effect.conditions and self._is_secret(effect):
            return None
        if not all(map(self.shows_condition, effect.conditions)):
            return None
        ends = [
            (replace(until, who=clock or "", at=until.at * (until.kind != "while")), wait)
            for until, wait in zip(effect.until, ref.waits, strict=False)
            if (clock := self.name(until.who or None)) or not until.who
        ]
        seen = replace(
            effect,
            holds=(),
            id=0,  # a gap in the ids would tell of hidden effects
            source=self.name(effect.source),
            until=tuple(until for until, _ in ends),
            text=None if self._is_secret(effect) else text,
            origin=None if self._is_secret(effect) else self.text(effect.origin),
            type=self.text(effect.type),
            dc=effect.dc if self._is_a_heros(effect) else None,
            after=tuple(filter(self.shows_condition, effect.after)),
            failed=tuple(filter(self.shows_condition, effect.failed)),
        )
        labels = [
            self.wording(*pair) or pair[0]
            for pair in zip(effect.conditions, ref.labels, strict=False)
        ]
        return EffectRef(
            bearer, seen, tuple(labels), tuple(wait for _, wait in ends), ref.has_rules
        )

    def rule(self, applied: AppliedRule[Any]) -> AppliedRule[Any] | None:
        """A rule with only such names in it as the audience may know."""
        if self.is_open:
            return applied
        name, effect, creature = applied.condition, applied.effect, applied.bearer
        if not (self.shows_condition(name) and self.wording(name, applied.rule.says)):
            return None
        if applied.feature and applied.source and not self.name(applied.source):
            return None  # the words of a hidden creature's ability would tell of it
        fight, feature = self.fight, self.text(applied.feature) or ""
        ref = effect and self.effect(refer_to(fight, fight.creatures.peek(creature), effect))
        bearer = self.name(creature) or ""
        return AppliedRule(applied.rule, name, bearer, ref.effect if ref else None, feature)

    def _is_a_heros(self, effect: Effect) -> bool:
        creatures = self.fight.creatures
        return creatures.has(effect.source) and self.shows_numbers(
            creatures.peek(effect.source or "")
        )

    def _is_secret(self, effect: Effect) -> bool:
        """Whether it comes from a trait, an ability or an area of someone unseen."""
        is_a_features = effect.origin and not effect.named
        return bool(is_a_features and effect.source and self.name(effect.source) is None)

    def shows_condition(self, name: str) -> bool:
        """False for homebrew whose very name speaks of someone unseen."""
        return self.is_open or name in self._built_in or self.text(name) is not None

    def wording(self, condition: str, text: str) -> str | None:
        """A condition's label, summary or rule. Homebrew's was typed by a user, so is vetted."""
        own = self._built_in.get(condition)
        built_in = own and text in (
            own.label,
            condition,
            own.summary,
            *(it.says for it in own.rules),
        )
        return text if self.is_open or built_in else self.text(text)

    @property
    def _built_in(self) -> Mapping[str, Condition]:
        return reader.load(self.fight.game, ()).conditions

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """Letters in place of numbers, where Goblin1 and Goblin3 would tell of a Goblin2."""
        families: dict[str, dict[int, Creature]] = defaultdict(dict)
        for creature in self._everyone:
            counts = creature.hidden or not creature.gone
            if counts and (stem := stem_of(creature.name)) != creature.name:
                families[stem][int(creature.name.removeprefix(stem))] = creature
        aliases: dict[str, str] = {}
        for stem, family in families.items():
            seen = sorted(number for number, it in family.items() if self.shows(it))
            if any(number < max(seen, default=0) for number in family.keys() - seen):
                marks = [f" {_letters(place)}" for place in range(len(seen))] if seen[1:] else [""]
                aliases |= {
                    family[n].name: stem.strip() + mark for n, mark in zip(seen, marks, strict=True)
                }
        return aliases

    @cached_property
    def _secrets(self) -> Secrets:
        seen = [it for it in self._everyone if self.shows(it)]
        unseen = [it for it in self._everyone if not self.shows(it)]
        return Secrets(unseen, seen, self._aliases)


def _letters(place: int) -> str:
    """A to Z, then AA and on."""
    more, last = divmod(place, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[last]
