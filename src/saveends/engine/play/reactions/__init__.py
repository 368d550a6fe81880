"""What a `react` rule can `do`, in any game.

A reaction is given a recipient, who need not be the rule's bearer. `triggers` says when one runs.
"""

from saveends.engine.play.reactions import (
    applying,
    arrivals,
    ending,
    on_actions,
    on_creatures,
    reminding,
)
from saveends.engine.play.reactions.applying import apply_condition, extend, gives_its_name
from saveends.engine.play.reactions.ending import endable
from saveends.engine.play.reactions.terms import (
    AMOUNT,
    TOLERATED,
    amount_of,
    cause_of,
    cite,
)
from saveends.engine.play.triggers import NOTHING
from saveends.rules.language import OFFER
from saveends.rules.vocabulary import Reaction

REACTIONS: dict[str, Reaction] = {
    NOTHING: lambda fight, recipient, reason, at: None,
    OFFER: lambda fight, recipient, reason, at: None,
    "say": lambda fight, recipient, reason, at: cite(fight, recipient, reason),
    **applying.REACTIONS,
    **arrivals.REACTIONS,
    **ending.REACTIONS,
    **reminding.REACTIONS,
    **on_creatures.REACTIONS,
    **on_actions.REACTIONS,
}
DETAILS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((NOTHING, "say", "remind"), TOLERATED),
    OFFER: ("text", "rules"),
    "hand-on": (),
    **applying.DETAILS,
    **arrivals.DETAILS,
    **ending.DETAILS,
    **on_creatures.DETAILS,
    **on_actions.DETAILS,
}
"""The keys that each reaction takes."""

__all__ = [
    "AMOUNT", "DETAILS", "REACTIONS",
    "amount_of", "apply_condition", "cause_of", "endable", "extend", "gives_its_name",
]  # fmt: skip
