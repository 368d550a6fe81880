"""Commands that may come just before the action that has already landed."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from saveends.engine.commands.base import ActionCommand
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import Roll
from saveends.engine.state.messages import Message


class Interruption(ActionCommand, frozen=True, kw_only=True):
    """If the last step made an attack on whom this shields, it is taken again with this first."""

    def shields(self, fight: AnyFight) -> str | None:
        """The name of the creature, if this use of the command is such a one."""
        raise NotImplementedError

    @classmethod
    def answers(
        cls, fight: AnyFight, hero: Any, rolls: Sequence[Roll]
    ) -> Iterable[tuple[Self, str, Message]]:
        """Each use that may turn these rolls against a hero, with its name and what it does."""
        return ()
