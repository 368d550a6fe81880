"""The commands that every game has. A game lists these, then its own."""

from saveends.engine.commands.abilities import Ability, Act, AttackCommand, Hit, Use
from saveends.engine.commands.base import ActionCommand, Command, Who, Whom
from saveends.engine.commands.conditions import Apply, Edit, Remove, Resolve, Save, Tag
from saveends.engine.commands.creatures import Add, Damage, Dismiss, Down, Heal, Revive, Set, Temp
from saveends.engine.commands.features import (
    Area,
    Counter,
    Effect,
    Enter,
    Leave,
    Reading,
    Roll,
    Trait,
)
from saveends.engine.commands.history import Amend, Amendment, Redo, Retake, TakeTriggered, Undo
from saveends.engine.commands.moves import Lie, Move, Pull, Push, Slide, Stand, Teleport
from saveends.engine.commands.turns import End, Finish, Init, Mode, Next, Order, Start, Turn, Wait

COMMON: tuple[type[Command], ...] = (
    *(Add, Set, Dismiss, Ability, Start, Next, End, Turn, Order, Init, Finish, Wait, Mode),
    *(Apply, Tag, Remove, Edit, Save, Resolve, Damage, Heal, Temp, Down, Revive),
    *(Act, Hit, Use, Move, Teleport, Push, Pull, Slide, Stand, Lie, Undo, Redo, Retake),
    *(Effect, Trait, Reading, Counter, Area, Enter, Leave, Roll, Amend, TakeTriggered),
)

__all__ = [
    "COMMON", "Ability", "Act", "ActionCommand", "Add", "Amend", "Amendment", "Apply", "Area",
    "AttackCommand", "Command", "Counter", "Damage", "Dismiss", "Down", "Edit", "Effect", "End",
    "Enter", "Finish", "Heal", "Hit", "Init", "Leave", "Lie", "Mode", "Move", "Next", "Order",
    "Pull", "Push", "Reading", "Redo", "Remove", "Resolve", "Retake", "Revive", "Roll", "Save",
    "Set", "Slide", "Stand", "Start", "Tag", "TakeTriggered", "Teleport", "Temp", "Trait", "Turn",
    "Undo", "Use", "Wait", "Who", "Whom",
]  # fmt: skip
