"""Who may go next: sides alternate, groups act in a row, and squads share a turn."""

from collections.abc import Sequence

from saveends.engine.dice import Check
from saveends.engine.names import listed
from saveends.engine.turns import turns_left
from saveends.games.draw_steel.sheet import Combatant, Skirmish


def choose_opener(fight: Skirmish, surprised: Sequence[Combatant]) -> None:
    """Settle which side opens every round: by the table's order, by surprise, or by a d10."""
    scene, living = fight.scene, fight.living()
    scene.ordered = scene.ordered or any(it.score is not None for it in living)
    ready = {it.side: it for it in reversed(living) if it not in surprised}
    heroes = ready.pop("heroes", None)
    foes = next(reversed(ready.values()), None)
    scene.opener = None
    if scene.ordered:
        scene.opener = min(living, key=lambda it: fight.roster.order.index(it.name)).side
    elif heroes and foes:
        if not scene.remind or fight.table.faces or fight.table.called:
            roll = fight.roll(Check(heroes, "for the heroes to go first", (10,), target=6))
            scene.opener = heroes.side if roll.result == "success" else foes.side
    elif alone := heroes or foes:
        scene.opener = alone.side
    if not scene.ordered:
        side = f"The {scene.opener} open each round. " if scene.opener else ""
        fight.note(None, f"{side}Pick who goes first with: turn WHO")


def crew(fight: Skirmish, creature: Combatant) -> list[Combatant]:
    """A creature, and the squad and captain that share its turn."""

    def shares(other: Combatant) -> bool:
        if creature.kind != "minion":
            return other.captain == creature.name
        squadmate = other.kind == "minion" and creature.group and other.group == creature.group
        return bool(squadmate) or other.name == creature.captain

    others = fight.where(lambda it: it is not creature and shares(it) and turns_left(fight, it))
    return [creature, *others]


def eligible(fight: Skirmish) -> tuple[list[Combatant], str]:
    """Who the rules let go now, and why only they."""
    scene = fight.scene
    waiting = fight.where(lambda creature: turns_left(fight, creature))
    last = fight.creature(scene.last)
    if last is None:
        openers = [it for it in waiting if it.side == scene.opener]
        return openers or waiting, f"The {scene.opener} open each round."
    if last.group and last.kind != "pc":
        mates = [it for it in waiting if it.group == last.group and it.went != scene.round]
        if mates:
            return mates, f"A group acts in a row: {listed(it.name for it in mates[:4])} first."
    if opponents := [it for it in waiting if it.side != last.side]:
        return opponents, f"Sides alternate, and the {last.side} have just gone."
    return [it for it in waiting if it is not last] or waiting, "Not two turns in a row."


def next_up(fight: Skirmish) -> Combatant:
    """Who goes on `next`: the table's order while it is being followed, else as the rules say."""
    scene, order = fight.scene, fight.roster.order
    follows = order.index(scene.last) + 1 if scene.last else 0
    if follows < len(order) and order[follows] in fight.roster.stated:
        successor = fight.creatures[order[follows]]
        earlier = map(fight.creatures.peek, order[:follows])
        in_step = all(it.dead or it.went == scene.round for it in earlier)
        if in_step and not successor.dead and successor.went != scene.round:
            return successor
    return min(eligible(fight)[0], key=lambda it: (it.went == scene.round, order.index(it.name)))
