"""One fight, played to its end. Commands run bare, with no parsing, ledger or history."""

from functools import cached_property
from random import Random

from msgspec import Struct

from saveends.analysis.reports import DRAW, MOST_ROUNDS
from saveends.analysis.tactics import Policy, Tactics
from saveends.basics.errors import InvalidCommand, SaveEndsError
from saveends.encounter import Encounter
from saveends.engine.commands import Command, Mode, Next, Start
from saveends.engine.play.fight import AnyFight, Fight
from saveends.engine.state import Creature
from saveends.engine.state.events import Died, Ended, Event, Gained, Joined, Revived, Waiting
from saveends.engine.state.ledger import Records
from saveends.engine.state.questions import Refused
from saveends.games import load_game
from saveends.notation.parse import parse
from saveends.simulation.checkpoints import Checkpoint
from saveends.simulation.deciding.appraisal import Appraisal
from saveends.simulation.deciding.cast import Cast
from saveends.simulation.deciding.choosing import Chooser
from saveends.simulation.reacting import Reactors, Step
from saveends.simulation.tables import NotingTable, QuickTable
from saveends.simulation.tally import Tally

_NEXT = Next()
_TURNING_POINTS = frozenset({Died, Revived, Gained, Ended, Joined, Waiting})


class Setup(Struct, frozen=True):
    """All that another process needs to play a fight."""

    game: str
    records: Records
    policy: Policy | None = None

    @classmethod
    def of(cls, fight: Encounter, policy: Policy | None) -> "Setup":
        """A fight as it now stands."""
        return cls(fight.game.name, fight.snapshot(), policy)


class _RefusedPartway(Exception):
    """A command has to be taken back, and no checkpoint was made."""


class Arena:
    """Plays one setup again and again. Nothing is appraised until the first fight needs it."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.fight: AnyFight = Fight(load_game(setup.game), setup.records)
        self.tactics = (self.fight.game.tactics or Tactics)(self.fight)
        self._telling = self.tactics.out | self.tactics.telling
        self.random = Random()
        self.table = QuickTable(self.random, None if setup.policy else self.tactics)
        self.tally = Tally()
        self.checkpoint: Checkpoint | None = None
        self.log: list[Command] | None = None
        """If this is a list, it gets the commands of each fight, with their dice."""
        self.foes: dict[str, list[Creature]] = {}
        standing = self.fight.where(lambda it: not self.tactics.is_out(it))
        self.sides = list(dict.fromkeys(creature.side for creature in standing))
        if len(self.sides) < 2:
            raise InvalidCommand(
                "A simulation needs two sides that are still standing where the script stops."
                " A creature is a hero with kind=pc, and otherwise a foe."
            )

    @cached_property
    def chooser(self) -> Chooser:
        """What plays the creatures, unless a policy does."""
        cast = Cast(self.fight.game, self.setup.records, self.tactics)
        return Chooser(self.fight, Appraisal(cast), self.foes, self.do, self.random)

    @cached_property
    def reactors(self) -> Reactors | None:
        """What takes their triggered actions, if they have any that do some good."""
        reactors = None if self.setup.policy else Reactors(self.chooser, self.random)
        return reactors if reactors and reactors.names else None

    def play(self, seed: int, run: int) -> tuple[str, int]:
        """Play the fight of this number, and tally it. Return the winner and the rounds.

        Most fights never need a command taken back, so checkpoints wait until one has.
        """
        try:
            return self._play(seed, run, careful=self.reactors is not None)
        except _RefusedPartway:
            return self._play(seed, run, careful=True)

    def _play(self, seed: int, run: int, *, careful: bool) -> tuple[str, int]:
        self._begin(seed, run, careful=careful)
        scene, creatures, standing = self.fight.scene, self.fight.creatures, self.standing
        chooser = None if self.setup.policy else self.chooser
        take_turn = chooser.take_turn if chooser else self._follow_policy
        held: list[tuple[str, ...]] = []
        turns, rounds = 0, 0
        while not self.over and scene.round <= MOST_ROUNDS:
            if chooser and rounds != scene.round and (chooser.has_auras or scene.zones):
                chooser.fill_auras()
            rounds = scene.round
            turns += 1
            for name in scene.acting:
                if chooser and chooser.is_due:
                    chooser.follow_up()
                if name in standing:
                    creature = creatures[name]
                    held.append(creature.conditions)
                    take_turn(creature)
            if chooser and (chooser.is_due or scene.zones or chooser.interjects):
                chooser.end_turn()
            if not self.over:
                self.do(_NEXT)
        winner = next(iter(standing.values())).side if self.over and standing else DRAW
        rounds = rounds or scene.round
        self.tally.turns += turns
        self.tally.held.update(held)
        self.tally.count_fight(self.fight, winner, rounds, self.dropped)
        return winner, rounds

    def _begin(self, seed: int, run: int, *, careful: bool) -> None:
        """Put the fight where it was set up, and open a turn."""
        fight = self.fight
        self.random.seed(seed << 40 | run)
        self.is_careful, self.is_quick = careful, not careful and self.log is None
        if self.log:
            self.log.clear()
        fight.restore()
        self.checkpoint = None
        self.standing = {it.name: it for it in fight.living() if not self.tactics.is_out(it)}
        self.dropped: set[str] = set()
        self._take_sides()
        if not self.setup.policy:
            self.chooser.begin_fight()
        if self.reactors:
            self.reactors.begin_fight()
        if fight.scene.remind:
            self.do(Mode(mode="enforce"))
        if not fight.scene.round:
            self.do(Start())
        if not fight.scene.acting:
            self.do(_NEXT)

    def _follow_policy(self, creature: Creature) -> None:
        assert self.setup.policy
        game, foes = self.fight.game, self.foes[creature.side]
        for command in self.setup.policy(self.fight, creature, foes, self.random):
            self.do(parse(game, command) if isinstance(command, str) else command)

    def do(self, command: Command) -> bool:
        """Run a command, and any responses to it. Return False if the rules refused it."""
        fight = self.fight
        if self.is_quick:
            self.table.chosen = command.choose
            fight.begin_command(self.table)
            try:
                command.run(fight)
            except SaveEndsError as error:
                return self._pass_over(command, error, None)
        elif not self._do_slowly(command):
            return False
        for event in fight.events:
            if type(event) in _TURNING_POINTS:
                if type(event) is not Gained and type(event) is not Ended:
                    self._note(event)
                elif not self._telling.isdisjoint(event.conditions):
                    self._review(fight.creatures[event.who or ""])
        return True

    def _do_slowly(self, command: Command) -> bool:
        fight, reactors = self.fight, self.reactors
        self.checkpoint = before = Checkpoint(fight, self.checkpoint) if self.is_careful else None
        table = NotingTable(command.choose, self.random.random, self.table.tactics)
        fight.begin_command(table)
        if reactors:
            fight.now.moments = []
        try:
            command.run(fight)
        except SaveEndsError as error:
            return self._pass_over(command, error, before)
        step = Step(command, table)
        if reactors and before:
            reactors.answer(step, before)
        if self.log is not None:
            self.log += step.for_live_play(fight)
        return True

    def _pass_over(self, command: Command, error: SaveEndsError, before: Checkpoint | None) -> bool:
        """Take back a command that failed, unless it is a policy's mistake or a turn's end."""
        if command is _NEXT or (self.setup.policy and not isinstance(error, Refused)):
            raise error
        if before:
            before.restore()
        elif self.fight.events:
            raise _RefusedPartway
        return False

    def _note(self, event: Event) -> None:
        """Keep up with who is standing, and with what waits."""
        if type(event) is Waiting:
            if not self.setup.policy:
                self.chooser.is_due = True
        elif type(event) is Joined:
            self.tactics.survey(self.fight)
            for name in event.names:
                self._review(self.fight.creatures[name])
        else:
            self._review(self.fight.creatures[event.who or ""])

    def _review(self, creature: Creature) -> None:
        if creature.health is not None and creature.health <= 0:
            self.dropped.add(creature.name)
        if self.tactics.gives_first_aid and not self.setup.policy:
            self.chooser.review(creature)
        if self.tactics.is_out(creature) == (creature.name in self.standing):
            if self.standing.pop(creature.name, None):
                self.dropped.add(creature.name)
            else:
                self.standing[creature.name] = creature
            self._take_sides()

    def _take_sides(self) -> None:
        """Update each side's foes in place, since a creature may be partway through a turn."""
        standing = self.standing.values()
        sides = {creature.side for creature in standing}
        for side in {*sides, *self.foes}:
            self.foes.setdefault(side, [])[:] = [it for it in standing if it.side != side]
        self.over = len(sides) < 2


def replay(
    fight: Encounter, seed: int, run: int = 0, policy: Policy | None = None
) -> tuple[list[Command], Records]:
    """One simulated fight as commands with their dice, and the state in which it ended."""
    arena = Arena(Setup.of(fight, policy))
    arena.log = []
    arena.play(seed, run)
    arena.fight.commit()
    return arena.log, arena.fight.ledger.snapshot()
