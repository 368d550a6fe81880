"""Save Ends runs the conditions of tabletop role-playing games. Start with `Encounter`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from saveends.exports import *  # noqa: F403
else:
    # The names load at first use, so that the program is ready for Ctrl-C before the slow part.

    def __getattr__(name: str) -> object:
        return getattr(import_module("saveends.exports"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
