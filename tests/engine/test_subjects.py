"""The engine skips a stage only when no rule could bear on it."""

from kit import state
from mayhem import attempt, briefly, every_game, mayhem_in, seeds

from saveends.encounter import Encounter
from saveends.engine.play.subjects import Subjects


class Exhaustive(Subjects):
    """Skips nothing, and remembers nothing."""

    def __missing__(self, name):
        words = self._fight.book.vocabulary
        every = frozenset((*words.values, *words.attempts, *words.events))
        super().__missing__(name)
        del self[name]
        creature = self._fight.creatures.peek(name)
        return self._fight.readings.hooks(creature)[creature.conditions, every, every]


@every_game
@briefly
@seeds
def test_a_fight_goes_the_same_way_if_no_stage_is_skipped(game, seed):
    fight, lines = mayhem_in(game, seed)
    twin = Encounter.from_json(fight.to_json())
    twin._fight.subjects = Exhaustive(twin._fight)
    for line in lines:
        assert str(attempt(twin, line)) == str(attempt(fight, line))
        assert state(twin) == state(fight)
