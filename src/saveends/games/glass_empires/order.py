"""Who goes when: the PCs in any order, then the NPCs."""

from saveends.basics.names import listed
from saveends.engine.play import turns
from saveends.games.glass_empires.sheet import Creature, Fight


def join_the_pcs(fight: Fight, pc: Creature) -> None:
    """Put a PC just after the last of the others."""
    peek = fight.creatures.peek
    pcs = (it for it in reversed(fight.roster.order) if it != pc.name and peek(it).kind == "pc")
    turns.place(fight, pc, next(pcs, None))


def pcs_first(fight: Fight) -> None:
    """Move the PCs to the head of the order."""
    turns.reorder(fight, fight.where(lambda it: it.kind == "pc"))


def too_soon(fight: Fight, character: Creature) -> str | None:
    """Why it is not yet this character's side's go, if it is not."""
    if character.kind == "pc":
        return None
    waiting = fight.where(lambda it: it.kind == "pc" and turns.turns_left(fight, it))
    return f"The PCs go first: {listed(it.name for it in waiting[:4])}." if waiting else None
