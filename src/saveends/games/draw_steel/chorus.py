"""Abilities that each of their targets may take up in turn, though none twice in one turn."""

from saveends.basics.forms import as_key
from saveends.engine.play import sheets
from saveends.engine.state.messages import AppliedRule
from saveends.engine.state.situation import Situation
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.language import React


def note_use(fight: Fight, user: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """Record that it has used the ability of the rule's `text` on this turn."""
    if fight.scene.round:
        user.marks[f"used/{as_key(reason.rule.text or '')}"] = fight.scene.turns


def is_yet_to_use(fight: Fight, creature: Creature, _: object, name: str) -> bool:
    """Whether it has an ability of this name, and no use of that has been noted on this turn."""
    used = fight.scene.round and creature.marks.get(f"used/{name}") == fight.scene.turns
    return not used and name in map(as_key, sheets.abilities(fight, creature))
