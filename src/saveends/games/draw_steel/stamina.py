"""Damage on its way in, squads' shared Stamina, and falling."""

from collections.abc import Sequence
from itertools import count

from saveends.engine import effects, health
from saveends.engine.events import Hurt
from saveends.engine.health import Harm
from saveends.engine.reasons import Reason, Situation, addition
from saveends.engine.rules import Modify, React
from saveends.engine.triggers import show_traits
from saveends.games.draw_steel.sheet import Combatant, Skirmish

SQUAD_SIZE = 8


def weakness_and_immunity(fight: Skirmish, creature: Combatant, harm: Harm) -> None:
    """Add the highest weakness, then take off the highest immunity."""
    weakness = health.highest(creature.weakness, harm.type)
    for reason in fight.rules(Modify, creature, "weakness", harm.at):
        if reason.effect is None or reason.effect.type in (None, harm.type):
            weakness = max(weakness, addition(reason))
    if weakness and harm.amount:
        harm.amount += weakness
        harm.reasons.append(f"Weakness adds {weakness}.")
    if immunity := min(harm.amount, health.highest(creature.immunity, harm.type)):
        harm.amount -= immunity
        harm.reasons.append(f"Immunity takes off {immunity}.")


def squad_of(fight: Skirmish, minion: Combatant) -> list[Combatant]:
    """The living minions of this one's squad."""
    if minion.group is None:
        return [] if minion.dead else [minion]
    return fight.where(
        lambda other: other.group == minion.group and other.kind == "minion" and not other.dead
    )


def form_squads(fight: Skirmish, minions: Sequence[Combatant], name: str) -> None:
    """Make squads of up to eight out of those minions of one `add` that were given no group."""
    loose = [minion for minion in minions if minion.group is None]
    for start in range(0, len(loose), SQUAD_SIZE):
        taken = {it.group for it in fight.where(lambda it: it.group)}
        names = (f"{name} squad {number}" if number > 1 else name for number in count(1))
        group = next(each for each in names if each not in taken)
        for minion in loose[start : start + SQUAD_SIZE]:
            minion.group = group


def join_squad(fight: Skirmish, minion: Combatant) -> None:
    """Check that a minion's squad has room for it, and put it under the squad's captain."""
    squad = squad_of(fight, minion)
    if len(squad) > SQUAD_SIZE and minion is squad[-1]:
        fight.refuse(
            f"{minion.group} would have {len(squad)} minions, and a squad is at most eight."
        )
    minion.captain = minion.captain or squad[0].captain if squad else None


def pool_of(fight: Skirmish, minion: Combatant) -> tuple[int, int]:
    """The Stamina that a squad has left, and what its living would have unhurt."""
    squad = squad_of(fight, minion)
    return sum(it.health or 0 for it in squad), sum(it.max_health or 0 for it in squad)


def wound_squad(fight: Skirmish, minion: Combatant, harm: Harm) -> None:
    """Take harm off the pool. Each minion's worth kills one, those who were hit first."""
    hit = harm.at.targets or (minion.name,)
    squad = [member for member in squad_of(fight, minion) if member.health is not None]
    if not squad:
        return
    squad.sort(key=lambda member: hit.index(member.name) if member.name in hit else len(hit))
    if "area" in harm.at.facts and harm.amount > (worth := minion.max_health or 0):
        harm.amount = worth
        harm.reasons.append("An area takes no more than each covered minion's worth.")
    left = max(0, sum(member.health or 0 for member in squad) - harm.amount)
    fight.events.append(
        Hurt(minion.name, harm.amount, left, "squad Stamina", harm.type, harm.reasons, harm.loss)
    )
    for member in reversed(squad):
        member.health = min(left, member.max_health or 0)
        left -= member.health
    for member in squad:
        health.take_stock(fight, member)


def fall(fight: Skirmish, creature: Combatant, reason: Reason[React], _: Situation) -> None:
    """The reaction `fall`: Agility comes off the height, and from 2 squares up it hurts."""
    if creature.aloft == "no":
        return
    height, creature.elevation, creature.aloft = creature.elevation, 0, "no"
    fight.note(creature, f"{creature.name} falls {height}. {reason}")
    show_traits(fight, creature, "fell")
    if height >= 2 and (squares := height - max(0, fight.need(creature, "agility"))) >= 2:
        why = f"Falling: 2 for each of {squares} squares, after Agility, and 50 at most."
        health.hurt(fight, creature, Harm(min(50, 2 * squares), reasons=[why]))
        if "prone" not in creature.conditions:
            effects.apply(fight, creature, ("prone",))
