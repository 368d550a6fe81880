"""The names that `saveends` itself gives."""

from saveends.analysis.previews import Preview
from saveends.basics.errors import InvalidCommand, InvalidFile, LimitExceeded, SaveEndsError
from saveends.encounter import Encounter
from saveends.engine.state import events
from saveends.engine.state.events import Assumed, Event, Flip, Roll
from saveends.engine.state.messages import AppliedRule, EffectRef, Message
from saveends.engine.state.questions import NeedsInput, Question, Refusal, Refused
from saveends.history.attempts import Offer
from saveends.history.steps import Line, Outcome, Step
from saveends.views.areas import AreaView
from saveends.views.audience import GAME_MASTER, ROOM, Audience
from saveends.views.board import Board, Row
from saveends.views.cards import Badge, Card, CardAbility, CardLine, CardTrait, Chip
from saveends.views.creatures import CreatureState, CreatureView, Meter
from saveends.views.facts import Fact
from saveends.views.fight import FightView
from saveends.views.log import LogLine

__all__ = [
    "GAME_MASTER",
    "ROOM",
    "AppliedRule",
    "AreaView",
    "Assumed",
    "Audience",
    "Badge",
    "Board",
    "Card",
    "CardAbility",
    "CardLine",
    "CardTrait",
    "Chip",
    "CreatureState",
    "CreatureView",
    "EffectRef",
    "Encounter",
    "Event",
    "Fact",
    "FightView",
    "Flip",
    "InvalidCommand",
    "InvalidFile",
    "LimitExceeded",
    "Line",
    "LogLine",
    "Message",
    "Meter",
    "NeedsInput",
    "Offer",
    "Outcome",
    "Preview",
    "Question",
    "Refusal",
    "Refused",
    "Roll",
    "Row",
    "SaveEndsError",
    "Step",
    "events",
]
