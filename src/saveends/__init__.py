"""Save Ends runs the conditions of tabletop role-playing games. Start with `Encounter`."""

from saveends.analysis.previews import Preview
from saveends.basics.errors import (
    InvalidCommand,
    InvalidFile,
    LimitExceeded,
    NeedsInput,
    Question,
    Refused,
    SaveEndsError,
)
from saveends.encounter import Encounter
from saveends.views.creatures import Card, CreatureView, Outcome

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
