"""Each creature's usual attack, which is the measure of everything else."""

from saveends.analysis.tactics import Move, aimed
from saveends.simulation.deciding import rehearsal
from saveends.simulation.deciding.cast import Cast
from saveends.simulation.deciding.rehearsal import Change, Deed, Stage


class Staples:
    """The usual attacks of one cast. Every name here is a stand-in's."""

    def __init__(self, cast: Cast) -> None:
        self.cast, self.tactics = cast, cast.tactics

    def moves(self, user: str) -> list[Move]:
        """All that a creature might do."""
        cast = self.cast
        return cast.recall(
            ("moves", user), lambda: [*self.tactics.moves(cast.fight, cast.sheet(user))]
        )

    def making(self, user: str, move: Move, target: str | None, *, forced: bool = True) -> Deed:
        """The deed of making a move."""
        command = aimed(move.command, user, (target,) if target else ())

        def deed(stage: Stage) -> None:
            self.tactics.afford(stage.fight, stage.fight.creatures[user], move)
            stage.run(command, forced=forced)

        return deed

    def of(self, user: str) -> tuple[Move | None, float]:
        """A creature's most harmful main move of those that are always ready, and that harm."""
        return self.cast.recall(("staple", user), lambda: self._best(user))

    def _best(self, user: str) -> tuple[Move | None, float]:
        best: tuple[Move | None, float] = (None, 0)
        main = [it for it in self.moves(user) if it.kind == self.tactics.kinds[-1]]
        for foe in self.cast.foes_of(user):
            for move in [it for it in main if not it.limited] or main:
                deed = self.making(user, move, foe, forced=False)
                changes = self.cast.stage(user).expect(user, deed)
                reach = min(move.count, self.cast.head_count(user)[1])
                harm = -changes[Change(foe, rehearsal.HEALTH)] * move.times * reach
                best = (move, harm) if harm > best[1] else best
            if best[0]:
                break
        return best

    def output(self, user: str) -> float:
        """The harm that a creature deals in a turn."""
        return self.of(user)[1]

    def blow(self, user: str) -> float:
        """The harm that it deals to one foe."""
        move, harm = self.of(user)
        return harm / min(move.count, self.cast.head_count(user)[1]) if move else 0

    def side_output(self, side: str) -> float:
        """The harm that a whole side deals in a round."""
        cast = self.cast

        def total() -> float:
            names = cast.sides.get(side, ())
            return sum(self.output(cast.stand_in(cast.sheet(it))) for it in names)

        return cast.recall(("output", side), total)

    def rate(self, side: str) -> float:
        """What a point of this side's health is worth, in its foes'.

        A turn that is not spent attacking draws the fight out, and the foes deal harm meanwhile.
        """

        def ratio() -> float:
            theirs = sum(self.side_output(it) for it in self.cast.sides if it != side)
            return min(1.5, max(0.2, self.side_output(side) / theirs)) if theirs else 1

        return self.cast.recall(("rate", side), ratio)
