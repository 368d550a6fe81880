"""Commands that may come just before the action that has already landed."""

from saveends.engine.commands.base import ActionCommand
from saveends.engine.play.fight import AnyFight


class Interruption(ActionCommand, frozen=True, kw_only=True):
    """If the last step made an attack on whom this shields, it is taken again with this first."""

    def shields(self, fight: AnyFight) -> str | None:
        """The name of the creature, if this use of the command is such a one."""
        raise NotImplementedError
