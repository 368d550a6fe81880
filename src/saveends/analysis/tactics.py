"""What a simulation must be told of a game: its moves, what they cost, and who is beaten.

What a move is worth is not said here. The simulation finds that out by trying it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from random import Random
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from saveends.engine.commands import AttackCommand, Command
from saveends.engine.commands.abilities import attack_from
from saveends.engine.play import sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.questions import Question
from saveends.engine.state.records import PendingReaction
from saveends.rules.language import chain

Policy = Callable[[AnyFight, Any, Sequence[Any], Random], Iterable[Command | str]]
"""Given the fight, whose turn it is, its standing foes and a source of chance: what it does."""

ENDLESS = 10**6
"""The health of a creature for which nobody entered any."""
NARROW, WIDE = 2, 3
"""How many creatures an area catches, as there is no map."""
TARGET_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
"""The words in which an ability says that it has several targets."""
_SEVERAL = re.compile(r"(?i)\b(?:each|every|all|any|two|three) (?:\w+ )?(?:enem|all[yi]|creature)")


class Move(Struct, frozen=True):
    """Something that a creature can do: a command that has yet to be aimed."""

    command: Any
    kind: str
    """The kind of action that it takes."""
    count: int = 1
    """How many creatures it can be aimed at."""
    times: int = 1
    """How often one action holds it."""
    limited: bool = False
    """Whether it has a cost or so many uses, and so is not always ready."""
    is_area: bool = False
    steps: int = 1
    """How many attacks it is a series of. Given two targets, only the first is on the first."""

    def reach(self, crowd: int) -> int:
        """How many it is aimed at, out of so many. An area catches more of a crowd."""
        return self.count + max(0, crowd - 4) // 4 if self.is_area else self.count

    @property
    def is_melee(self) -> bool:
        """Whether it is made hand to hand."""
        return getattr(self.command, "reach", None) in (None, "melee") and not self.is_area

    @property
    def name(self) -> str | None:
        """The ability's name, if it is one."""
        return getattr(self.command, "name", None)


class Tactics:
    """As it stands: each ability is a move, a turn holds one, and a creature is beaten at death."""

    out: ClassVar[frozenset[str]] = frozenset()
    """The conditions that take a creature out of the fighting."""
    telling: ClassVar[frozenset[str]] = frozenset()
    """Any others whose coming or going may mean that it has dropped, or is back."""
    remedies: ClassVar[tuple[str, ...]] = ()
    """The commands that a creature takes whenever its conditions offer them."""
    compelling: ClassVar[frozenset[str]] = frozenset()
    """The conditions under which a creature's moves are `compelled`."""
    gives_first_aid: ClassVar[bool] = False
    """Whether there is ever any `first_aid`."""
    kinds: ClassVar[tuple[str, ...]] = ("",)
    """The kinds of action in a turn, in the order that they are taken. The last is its main one."""
    off_turn: ClassVar[str | None] = None
    """The kind of action that is taken as another creature's turn ends."""

    gives_actions: ClassVar[bool] = False
    """Whether there may be any `given_actions`."""
    attacking: ClassVar[frozenset[str]] = frozenset()
    """The reactions by which a creature makes an attack."""
    movements: ClassVar[frozenset[str]] = frozenset({"force"})
    """The reactions that only move a creature, and so come to nothing with no map."""
    on_the_map: ClassVar[frozenset[str]] = frozenset(
        {"speed", "step-cost", "forced-distance", "incoming-forced", "move", "forced-move"}
    )
    """The subjects of which that is so."""

    left: Callable[[Any], float]
    """The health that a creature has."""

    def __init__(self, fight: AnyFight) -> None:
        self.survey(fight)

    def survey(self, fight: AnyFight) -> None:
        """Take note of who is in the fight."""
        peek = fight.creatures.peek
        entered = all(peek(name).health is not None for name in fight.roster.names)
        self.left = attrgetter("health") if entered else _health_or_endless

    # Health

    def is_out(self, creature: Any) -> bool:
        """Whether a creature has stopped fighting, for now or for good."""
        return creature.dead or not self.out.isdisjoint(creature.conditions)

    def can_drop(self, creature: Any) -> bool:
        """Whether its sheet gives what it needs to be beaten."""
        return creature.health is not None

    def full(self, creature: Any) -> float:
        """The health that it has when unhurt."""
        return creature.max_health or ENDLESS

    def is_low(self, creature: Any) -> bool:
        """Whether it is hurt enough for healing to be spent on it."""
        return self.left(creature) <= self.low(creature)

    def low(self, creature: Any) -> float:
        """The most health at which that is so."""
        return self.full(creature) / 2

    def margin(self, creature: Any) -> float:
        """The harm that would take it out of the fighting."""
        return self.left(creature)

    def freshen(self, creature: Any, lost: int) -> None:
        """On a scratch copy of the fight, leave it with no harm but this much."""
        if creature.health is None:
            creature.tally = lost
        else:
            creature.health = (creature.max_health or creature.health) - lost

    def counter_worth(self, creature: Any, counter: str) -> float:
        """What one point of a named number is worth to its creature, in health."""
        return 0

    # Moves

    def abilities(self, fight: AnyFight, creature: Any) -> list[Any]:
        """All that it can use, as attacks with no targets."""
        return [
            attack_from(fight, options, who=creature.name, targets=(), name=name)
            for name, options in sheets.abilities(fight, creature).items()
        ]

    def moves(self, fight: AnyFight, creature: Any) -> Iterator[Move]:
        """All that it might do, besides its triggered actions."""
        for attack in self.abilities(fight, creature):
            if not attack.is_triggered:
                yield from self.moves_of(fight, creature, attack)

    def moves_of(self, fight: AnyFight, creature: Any, attack: Any) -> Iterator[Move]:
        """Each way to use one ability."""
        yield Move(attack, self.kind_of(attack))

    def may_target(self, move: Move, user: Any, other: Any) -> bool:
        """Whether a move's printed target could be this creature."""
        return not isinstance(move.command, AttackCommand) or move.command.may_target(user, other)

    def is_open_to(self, fight: AnyFight, user: Any, move: Move, ally: Any) -> bool:
        """Whether an ally, as it now stands, can take what a helpful move gives."""
        return True

    def is_armed(self, fight: AnyFight, creature: Any) -> bool:
        """Whether it has any move that could be an attack."""
        return any(isinstance(it.command, AttackCommand) for it in self.moves(fight, creature))

    def may_learn(self, creature: Any) -> bool:
        """Whether play may give it a triggered action that it lacks as the fight is set up."""
        return False

    def kind_of(self, attack: Any) -> str:
        """The kind of action that an ability takes."""
        return self.kinds[-1]

    def facts_of(self, kind: str) -> frozenset[str]:
        """The facts by which to ask whether a creature has room for a kind of action."""
        return frozenset({kind})

    def is_ready(self, fight: AnyFight, creature: Any, attack: Any) -> bool:
        """Whether it can pay for a limited move or a triggered action now, and would."""
        return True

    def afford(self, fight: AnyFight, creature: Any, move: Move) -> None:
        """On a scratch copy of the fight, give it what the move costs."""

    def aim(self, fight: AnyFight, creature: Any, move: Move, targets: tuple[str, ...]) -> Any:
        """The command for a move."""
        return aimed(move.command, creature.name, targets)

    def remedied(self, fight: AnyFight) -> set[str]:
        """The conditions that may offer one of the `remedies`."""
        conditions = fight.book.conditions.items()
        return {name for name, it in conditions if not {*it.offers}.isdisjoint(self.remedies)}

    def has_room(self, fight: AnyFight, creature: Any) -> bool:
        """Whether, having made a main move, it may make another."""
        return False

    def has_acted(self, creature: Any) -> bool:
        """Whether another's move has already taken the turn that it shares."""
        return False

    def given_actions(self, fight: AnyFight) -> Iterable[str]:
        """Who has been given a main action to take before the open turn ends."""
        return ()

    def compelled(
        self, fight: AnyFight, creature: Any, move: Move, random: Random
    ) -> Iterable[Command]:
        """What it does under one of the `compelling` conditions. `move` is its usual attack."""
        return ()

    def first_aid(self, creature: Any, fallen: Any) -> Command | None:
        """What it does, in place of an attack, for a fallen ally whom it cannot heal."""
        return None

    def reach_of(self, badge: PendingReaction) -> int:
        """How many creatures to name for a rule that waits for names."""
        if any(it.do in self.attacking for it in chain(badge.rule)):
            return 1
        return NARROW if _SEVERAL.search(badge.rule.says) else 1

    def answer(self, fight: AnyFight, question: Question) -> str | None:
        """Its pick in a choice that the rules put to a creature, if that is not the usual one."""
        return None

    def is_automated(self, fight: AnyFight, attack: Any) -> bool:
        """Whether the engine runs all of an ability."""
        return True


def _health_or_endless(creature: Any) -> float:
    return ENDLESS - creature.tally if creature.health is None else creature.health  # type: ignore[no-any-return]


def command_for(fight: AnyFight, verb: str, **options: Any) -> Command:
    """The game's own command for a verb."""
    return fight.game.verbs[verb](**options)


def aimed(command: Any, who: str, targets: tuple[str, ...]) -> Any:
    """A command as this creature's, on as many of these targets as it takes."""
    if isinstance(command, AttackCommand):
        return replace(command, who=who, targets=targets)
    if targets and "target" in command.args:
        return replace(command, who=who, target=targets[0])
    return replace(command, who=who)
