"""A copy of a fight with something changed, to compare with the fight as it stands."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from saveends.basics.names import fold, matches, only, stem_of
from saveends.encounter import Encounter
from saveends.engine.commands import Add, Dismiss
from saveends.engine.play import blocks, sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Block
from saveends.history.steps import History


class Variant(Encounter):
    """A fight of its own that stands as another does. It takes any command, and these changes.

    Each returns the name that it took its word for.
    """

    def __init__(self, fight: Encounter, library: Mapping[str, Block] = {}) -> None:
        self.table_dice, self.asks = "none", False
        self._open(fight.game, fight.snapshot(), History())
        self._library = library

    def one_more(self, word: str) -> str:
        """Add an unhurt twin of a creature that is here, or else one from the library."""
        if key := self._key_for(word):
            with self._with_library():
                self.do(Add(name=key, count=1))
            return key
        model = self._pick(word)[1]
        try:
            self._step("add", lambda fight: _add_twin(fight, model, model.group))
        except Refused:  # its squad is full
            self._step("add", lambda fight: _add_twin(fight, model, None))
        return _kind_of(model.name)

    def one_fewer(self, word: str) -> str:
        """Take out a creature by its name, or the last of those that are numbered from one."""
        name, creature = self._pick(word)
        self.do(Dismiss(who=(creature.name,)))
        return name

    def without(self, word: str) -> str:
        """Take a condition out of the game."""
        name = self.book.find(word)
        self.add_rules(f'["{name}"]\nremove = true\n', f"without {fold(name)}")
        return name

    @contextmanager
    def _with_library(self) -> Iterator[AnyFight]:
        """Only within this, as a twin must not bring a newer stat block to those who are here."""
        self._fight.library = self._library
        try:
            yield self._fight
        finally:
            self._fight.library = {}

    def _key_for(self, word: str) -> str | None:
        """The stat block that a word stands for, unless it fits a creature here as well."""
        if fold(word) in map(fold, self._kinds()):
            return None
        with self._with_library() as fight:
            named = blocks.keys_named(fight, word)
            begun = not self._fitting(word) and matches(word, tuple(blocks.block_keys(fight)))
            return blocks.find_key(fight, word, None) if named or begun else None

    def _kinds(self) -> dict[str, Creature]:
        """The last of the living that have each name, once their numbers are left off."""
        return {_kind_of(it.name): it for it in self._fight.living()}

    def _fitting(self, word: str) -> tuple[str, ...]:
        """The kinds of creature here that a word could stand for, or failing those the names."""
        names = tuple(it.name for it in self._fight.living())
        return matches(word, tuple(self._kinds())) or matches(word, names)

    def _pick(self, word: str) -> tuple[str, Creature]:
        kinds = self._kinds()
        name = only("creature", word, self._fitting(word), kinds)
        return name, kinds.get(name) or self._fight.creatures.peek(name)


def _kind_of(name: str) -> str:
    return stem_of(name).strip()


def _add_twin(fight: AnyFight, model: Creature, group: str | None) -> None:
    """Add a creature with another's sheet, abilities and traits, and none of its wounds."""
    fields = sheets.as_block(fight, model).fields | ({"group": group} if group else {})
    for pool in fight.game.health.pools():
        if pool.counts_up:
            fields.pop(pool.attribute, None)
    sheets.add(fight, stem_of(model.name), 1, model.like, fields)
    twin = fight.creatures[fight.roster.names[-1]]
    twin.abilities, twin.traits, twin.muted = dict(model.abilities), model.traits, model.muted
    fight.subjects.note_all(twin)
