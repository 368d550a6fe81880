"""Checks that cost no action, and the skills that they name."""

from collections.abc import Iterable
from typing import Annotated, Any

from saveends.basics.errors import InvalidCommand, nearest, unknown
from saveends.basics.forms import about
from saveends.basics.names import fold, matches, pick, require_name
from saveends.engine.commands.base import Command
from saveends.engine.commands.creatures import living
from saveends.engine.play.fight import AnyFight


class CheckCommand(Command, frozen=True, kw_only=True):
    """The base of a game's `check`: a roll by each creature named."""

    aliases = ("test",)
    who: Annotated[str | tuple[str, ...], about("who rolls", names="creature")]

    def roll_for(self, fight: AnyFight, creature: Any) -> None:
        """Make one creature's roll."""
        raise NotImplementedError

    def run(self, fight: AnyFight) -> None:
        words = self.who.split(",") if isinstance(self.who, str) else self.who
        for creature in living(fight, tuple(word.strip() for word in words)):
            self.roll_for(fight, creature)


def find_skill(word: str, known: Iterable[str]) -> str:
    """The skill that a typed word stands for. Any name will do, but for a likely slip."""
    skills = tuple(dict.fromkeys(known))
    if matches(word, skills):
        return pick("skill", word, skills)
    if nearest(word, skills, 0.8):
        raise InvalidCommand(unknown("skill", word, skills))
    return fold(require_name(word))
