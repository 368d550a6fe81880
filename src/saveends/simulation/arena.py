"""One fight, played to its end. Commands run bare, with no parsing, rollback or history."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from saveends.analysis.reports import DRAW, MOST_ROUNDS
from saveends.analysis.tactics import Policy, Tactics
from saveends.basics.errors import InvalidCommand
from saveends.encounter import Encounter
from saveends.engine.commands import Command, Mode, Next, Start
from saveends.engine.play.dice import Check, Throw
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.play.table import Table
from saveends.engine.state import Creature
from saveends.engine.state.events import Died, Ended, Gained
from saveends.engine.state.ledger import Records
from saveends.engine.state.questions import Refused
from saveends.games import load_game
from saveends.notation.parse import parse
from saveends.simulation.tally import Tally

_NEXT = Next()
_TURNING_POINTS = frozenset({Died, Gained, Ended})


class Setup(Struct, frozen=True):
    """All that another process needs to play a fight."""

    game: str
    records: Records
    policy: Policy | None = None

    @classmethod
    def of(cls, fight: Encounter, policy: Policy | None) -> "Setup":
        """A fight as it now stands."""
        return cls(fight.game.name, fight.snapshot(), policy)


class _QuickDice(Table):
    """A table that rolls everything, fast, and takes every default."""

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.random = random.random

    def throw(self, fight: AnyFight, check: Check, *sharing: Check) -> Throw:
        faces: tuple[int, ...] = ()
        for sides in check.dice:
            faces += (int(self.random() * sides) + 1,)
        return faces


class Arena:
    """Plays one setup again and again."""

    def __init__(self, setup: Setup) -> None:
        self.fight: AnyFight = Fight(load_game(setup.game), setup.records)
        self.tactics = (self.fight.game.tactics or Tactics)(self.fight)
        self.policy: Policy = setup.policy or self.tactics
        self.random = Random()
        self.table: Table = _QuickDice(self.random)
        self.tally = Tally()
        standing = self.fight.where(lambda it: not self.tactics.is_out(it))
        self.sides = list(dict.fromkeys(creature.side for creature in standing))
        if len(self.sides) < 2:
            raise InvalidCommand(
                "A simulation needs two sides that are still standing where the script stops."
                " A creature is a hero with kind=pc, and otherwise a foe."
            )

    def play(self, seed: int, run: int) -> tuple[str, int]:
        """Play the fight of this number, and tally it. Return the winner and the rounds."""
        fight, tally, random, policy = self.fight, self.tally, self.random, self.policy
        random.seed(seed << 40 | run)
        fight.restore()
        scene, creatures, held = fight.scene, fight.creatures, tally.held
        self.standing = {it.name: it for it in fight.living() if not self.tactics.is_out(it)}
        self.dropped: set[str] = set()
        self.foes: dict[str, list[Creature]] = {side: [] for side in self.sides}
        self._take_sides()
        if scene.remind:
            self.do(Mode(mode="enforce"))
        if not scene.round:
            self.do(Start())
        if not scene.acting:
            self.do(_NEXT)
        rounds = scene.round
        while not self.over and scene.round <= MOST_ROUNDS:
            rounds = scene.round
            tally.turns += 1
            for name in scene.acting:
                if name in self.standing:
                    creature = creatures[name]
                    held[creature.conditions] += 1
                    for command in policy(fight, creature, self.foes[creature.side], random):
                        self.do(command)
            if not self.over:
                self.do(_NEXT)
        winner = next(iter(self.standing.values())).side if self.over and self.standing else DRAW
        tally.count_fight(fight, winner, rounds, self.dropped)
        return winner, rounds

    def do(self, command: Command | str) -> bool:
        """Run a command. Return False if it was refused before it had done anything."""
        fight = self.fight
        fight.begin_command(self.table)
        try:
            (parse(fight.game, command) if isinstance(command, str) else command).run(fight)
        except Refused as error:
            if fight.events or command is _NEXT:
                raise InvalidCommand(f"A simulated command was refused partway: {error}") from None
            return False
        for event in fight.events:
            if type(event) in _TURNING_POINTS:
                self._review(fight.creatures[event.who or ""])
        return True

    def _review(self, creature: Creature) -> None:
        if self.tactics.is_out(creature) == (creature.name in self.standing):
            if self.standing.pop(creature.name, None):
                self.dropped.add(creature.name)
            else:
                self.standing[creature.name] = creature
            self._take_sides()

    def _take_sides(self) -> None:
        """Update each side's foes in place, since a policy may be partway through a turn."""
        standing = self.standing.values()
        sides = {creature.side for creature in standing}
        for side in {*sides, *self.foes}:
            self.foes.setdefault(side, [])[:] = [it for it in standing if it.side != side]
        self.over = len(sides) < 2


class _Recorder(Arena):
    """An arena that writes down each command with the dice that it rolled."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.commands: list[Command] = []
        self.table = self.dice = _NotedDice(self.random)

    def do(self, command: Command | str) -> bool:
        typed = parse(self.fight.game, command) if isinstance(command, str) else command
        self.dice.thrown = []
        if done := super().do(typed):
            self.commands.append(replace(typed, dice=tuple(self.dice.thrown)))
        return done


class _NotedDice(_QuickDice):
    thrown: list[int | str]

    def throw(self, fight: AnyFight, check: Check, *sharing: Check) -> Throw:
        faces = super().throw(fight, check, *sharing)
        self.thrown += faces
        return faces


def replay(
    fight: Encounter, seed: int, run: int = 0, policy: Policy | None = None
) -> tuple[list[Command], Records]:
    """One simulated fight as commands with their dice, and the state in which it ended."""
    arena = _Recorder(Setup.of(fight, policy))
    arena.play(seed, run)
    arena.fight.commit()
    return arena.commands, arena.fight.ledger.snapshot()
