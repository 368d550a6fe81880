"""What a game makes of a creature's sheet: checking it, and what it comes to in play."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from saveends.engine.play.fight import C, Fight, S
from saveends.engine.state.messages import Message
from saveends.engine.state.records import Effect
from saveends.rules.language import AnyRule
from saveends.rules.prose.readings import Reading


class Preset(Struct, frozen=True):
    """A ready way to fill in a command's options."""

    options: dict[str, str]
    title: Message
    terms: Message
    obstacles: tuple[Message, ...] = ()
    """Why it cannot be used now."""
    suggested: tuple[str, ...] = ()
    """The options that it fills in only where the table has not written its own."""

    @property
    def label(self) -> str:
        """Its name."""
        return str(self.title)

    @property
    def about(self) -> str:
        """What it takes, and its chance."""
        return str(self.terms)

    @property
    def closed(self) -> str | None:
        """Why it cannot be used now, in words, if it cannot."""
        return " ".join(map(str, self.obstacles)) or None


class WayOut(NamedTuple):
    """How a creature can get rid of one of an effect's conditions."""

    effect: Effect
    condition: str
    how: Message


class SheetRules(Generic[C, S]):
    """As it stands: any sheet will do, and its numbers are health and speed."""

    carried: Sequence[str] = ()
    """The attributes of its scene that go with the party into the next fight."""
    asides: tuple[str, ...] = ()
    """The traits, by name, that are only for looking up: they leave the table nothing to apply."""
    headings: Mapping[str, str] = {}
    """The fields that a roster's columns stand for, by the letters of other usual headings."""
    of_heroes: tuple[str, ...] = ()
    """The fields that only a hero has, by which a roster is known for a party."""
    stat_names: Mapping[str, str] = {}
    """What the table calls a stat, where its key would not do in a question."""

    tried_as: Mapping[str, Sequence[tuple[str, Mapping[str, str]]]] = {}
    """For a verb whose cost depends on its details, plain commands that cost what it may."""

    def changed(self, fight: Fight[C, S], creature: C, changed: Mapping[str, Any]) -> None:
        """Check or complete a sheet after `add` or `set` has given it these attributes."""

    def organize(
        self, fight: Fight[C, S], creatures: Sequence[C], changed: Mapping[str, Any]
    ) -> None:
        """Settle who belongs with whom, once one `add` or `set` has changed all these sheets."""

    def welcome(self, party: Fight[C, S], newcomers: Sequence[C]) -> None:
        """Give a party whatever these bring to it by joining."""

    def prose_of(self, ability: Mapping[str, str]) -> Iterable[str]:
        """The printed text among a stored ability's options, which may say what a state does."""
        return (ability[key] for key in ("effect", "hit", "miss") if key in ability)

    def shared_with(self, creature: C, keys: tuple[str, ...]) -> Sequence[str]:
        """Of the keys of imported lists of abilities, those for this kind of creature."""
        return ()

    def common_abilities(self, creature: C) -> Mapping[str, dict[str, str]]:
        """The abilities that the game itself gives a creature, as options of `attack`."""
        return {}

    def rules_of(self, fight: Fight[C, S], creature: C, name: str) -> Sequence[AnyRule] | None:
        """The rules that the game itself gives a trait or an ability, in the place of its text."""
        return None

    def trait(self, name: str, reading: Reading) -> Reading:
        """A trait's reading, with whatever limit its name sets."""
        return reading

    def stats(self, fight: Fight[C, S], creature: C) -> dict[str, float]:
        """A creature's numbers as they stand now. One that nobody entered is left out."""
        base = fight.game.defaults.get("speed") if creature.speed is None else creature.speed
        stats: dict[str, float] = {"damage-taken": creature.tally}
        if creature.health is not None:
            key = fight.game.health.word.lower()
            stats = {key: creature.health, f"max-{key}": creature.max_health or 0}
        stats["temp"] = creature.temp
        if isinstance(base, int | float):
            stats["speed"] = fight.value(creature, "speed", base)
        return stats

    def counters(self, fight: Fight[C, S]) -> dict[str, int]:
        """The numbers that belong to the whole table."""
        return {}

    def own_counters(self, creature: C) -> Mapping[str, int]:
        """The counters that a creature has even at 0, and the least that each can be."""
        return {}

    def offers(self, fight: Fight[C, S], creature: C) -> list[str]:
        """The verbs of the commands that a creature's conditions bring to its card."""
        return [verb for name in creature.conditions for verb in fight.book.conditions[name].offers]

    def ways_out(self, fight: Fight[C, S], creature: C) -> list[WayOut]:
        """How to escape its conditions, where no rule of theirs says. `fight` is a copy."""
        return []

    def presets(self, fight: Fight[C, S], verb: str, who: C, target: C) -> Sequence[Preset]:
        """The ready ways for one creature to use a command on another, the best first."""
        return ()

    def rounded(self, number: float) -> float:
        """How the game treats fractions."""
        return math.floor(number)
