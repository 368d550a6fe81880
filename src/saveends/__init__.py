"""Save Ends runs the conditions of tabletop role-playing games. Start with `Encounter`."""

from saveends.encounter import Encounter
from saveends.engine.errors import (
    InvalidCommand,
    InvalidFile,
    LimitExceeded,
    NeedsInput,
    Question,
    Refused,
    SaveEndsError,
)
from saveends.forecast import Preview
from saveends.views import Card, CreatureView, Outcome

__all__ = [
    "Card",
    "CreatureView",
    "Encounter",
    "InvalidCommand",
    "InvalidFile",
    "LimitExceeded",
    "NeedsInput",
    "Outcome",
    "Preview",
    "Question",
    "Refused",
    "SaveEndsError",
]
