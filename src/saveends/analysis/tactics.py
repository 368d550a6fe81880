"""The plain way in which simulated creatures play. Each game says what its attacks are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, ClassVar

from msgspec.structs import replace

from saveends.engine.commands import AttackCommand, Command
from saveends.engine.commands.abilities import attack_from
from saveends.engine.play import sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.rules.language import Modify

Policy = Callable[[AnyFight, Any, Sequence[Any], Random], Iterable[Command | str]]
"""Given the fight, whose turn it is, its standing foes and a source of chance: what it does."""


class Tactics:
    """Shake off what can be shaken off, then use an ability, picked at random, on a random foe."""

    out: ClassVar[frozenset[str]] = frozenset()
    """The conditions that take a creature out of the fighting."""
    remedies: ClassVar[tuple[str, ...]] = ()
    """The commands that a creature takes whenever its conditions offer them."""

    def __init__(self, fight: AnyFight) -> None:
        self.provoking = {
            name
            for name, condition in fight.book.conditions.items()
            for rule in condition.rules
            if isinstance(rule, Modify) and "targets-source" in rule.unless
        }
        self.known: dict[str, list[Any]] = {}
        self.attacks: dict[str, list[Any]] = {}
        for creature in fight.where(lambda _: True):
            self.known[creature.name] = [
                attack_from(fight, options, who=creature.name, targets=(), name=name)
                for name, options in sheets.own_abilities(fight, creature).items()
            ]
            usable = [it for it in self.known[creature.name] if self.is_usable(it)]
            self.attacks[creature.name] = usable or self.basic(creature)

    def is_out(self, creature: Any) -> bool:
        """Whether a creature has stopped fighting, for now or for good."""
        return creature.dead or not self.out.isdisjoint(creature.conditions)

    def can_drop(self, creature: Any) -> bool:
        """Whether its sheet gives what it needs to be beaten."""
        return creature.health is not None

    def is_usable(self, attack: Any) -> bool:
        """Whether this policy ever uses such an ability."""
        return True

    def is_automated(self, fight: AnyFight, attack: Any) -> bool:
        """Whether the engine runs all of an ability."""
        return True

    def basic(self, creature: Any) -> list[Any]:
        """The attacks of a creature that has no usable ability."""
        return []

    def __call__(
        self, fight: AnyFight, creature: Any, foes: Sequence[Any], random: Random
    ) -> Iterable[Command]:
        """Play one turn. A command that is refused outright is passed over."""
        if creature.conditions and (offers := fight.game.sheets.offers(fight, creature)):
            return self._recover_first(fight, creature, foes, random, offers)
        return self.fight_on(fight, creature, foes, random) if foes else ()

    def _recover_first(
        self, fight: AnyFight, creature: Any, foes: Sequence[Any], random: Random, offers: list[str]
    ) -> Iterator[Command]:
        for verb in offers:
            if verb in self.remedies:
                yield fight.game.verbs[verb](who=creature.name)  # type: ignore[call-arg]
        if foes and not creature.dead:
            yield from self.fight_on(fight, creature, foes, random)

    def fight_on(
        self, fight: AnyFight, creature: Any, foes: Sequence[Any], random: Random
    ) -> Iterable[Command]:
        """What it does with the rest of its turn."""
        if attacks := self.attacks[creature.name]:
            yield self.aim(any_of(attacks, random), self.targets(creature, foes, random))

    def targets(
        self, creature: Creature, foes: Sequence[Creature], random: Random, count: int = 1
    ) -> tuple[str, ...]:
        """Foes at random. One that it would be hindered for ignoring, as by a taunt, is first."""
        first = int(random.random() * len(foes))
        if not self.provoking.isdisjoint(creature.conditions):
            sources = [it.source for it in creature.effects if self.provoking & {*it.conditions}]
            first = next((n for n, foe in enumerate(foes) if foe.name in sources), first)
        if count == 1:
            return (foes[first].name,)
        others = [foe.name for foe in foes if foe is not foes[first]]
        return (foes[first].name, *random.sample(others, min(count - 1, len(others))))

    def aim(self, attack: AttackCommand, targets: tuple[str, ...]) -> Command:
        """One of `attacks`, with targets."""
        return replace(attack, targets=targets)


def any_of(options: Sequence[Any], random: Random) -> Any:
    """One at random."""
    return options[int(random.random() * len(options))]
