"""Damage on its way in, squads' shared Stamina, and falling."""

from collections.abc import Sequence

from saveends.engine.play import effects, health
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import show_traits
from saveends.engine.state.events import Hurt
from saveends.engine.state.reasons import AppliedRule, Situation, addition
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.games.draw_steel.squads import squad_of
from saveends.rules.language import Modify, React


def shares_pool(creature: Creature) -> bool:
    """Whether its Stamina is part of a squad's."""
    return creature.kind == "minion" and creature.health is not None


def hurt_together(fight: Fight, harms: Sequence[tuple[Creature, Harm]]) -> None:
    """Deal one blow's damage. A squad takes one sum, however many of its minions were hit."""
    squads: dict[str, list[tuple[Creature, Harm]]] = {}
    for creature, harm in harms:
        if shares_pool(creature):
            squads.setdefault(creature.squad or creature.name, []).append((creature, harm))
        else:
            health.hurt(fight, creature, harm)
    for hits in squads.values():
        _hurt_squad(fight, hits)


def _hurt_squad(fight: Fight, hits: list[tuple[Creature, Harm]]) -> None:
    sums: dict[str | None, Harm] = {}
    for minion, harm in hits:
        _reduce(fight, minion, harm)
        if (total := sums.setdefault(harm.type, harm)) is not harm:
            total.amount += harm.amount
            total.reasons += [it for it in harm.reasons if it not in total.reasons]
    for total in sums.values():
        hit = [minion for minion, harm in hits if harm.type == total.type]
        total.met = hits[0][1].met
        _weakness_and_immunity(fight, hit, total)
        health.land(fight, hit, total)


def mitigate(fight: Fight, creature: Creature, harm: Harm) -> None:
    """Halving, then an area's limit on a minion, then weakness, then immunity."""
    _reduce(fight, creature, harm)
    _weakness_and_immunity(fight, (creature,), harm)


def _reduce(fight: Fight, creature: Creature, harm: Harm) -> None:
    health.apply_modifiers(fight, creature, harm)
    if "area" in harm.at.facts and shares_pool(creature):
        worth = health.meet(harm, creature.name, {"all": creature.max_health or 0}, harm.amount)
        if worth < harm.amount:
            harm.amount = worth
            harm.reasons.append("An area takes no more than each covered minion's worth.")


def _weakness_and_immunity(fight: Fight, hit: Sequence[Creature], harm: Harm) -> None:
    """Add the highest weakness, then take off the highest immunity."""
    weaknesses = dict(hit[0].weakness)
    for creature in hit:
        for reason in fight.rules(Modify, creature, "weakness", harm.at):
            kind = (reason.effect and reason.effect.type) or "all"
            weaknesses[kind] = max(weaknesses.get(kind, 0), addition(reason))
    if weaknesses and harm.amount and (more := health.meet(harm, "weakness", weaknesses)):
        harm.amount += more
        harm.reasons.append(f"Weakness adds {more}.")
    if hit[0].immunity and (less := health.meet(harm, "immunity", hit[0].immunity, harm.amount)):
        harm.amount -= less
        harm.reasons.append(f"Immunity takes off {less}.")


def wound_squad(fight: Fight, minion: Creature, harm: Harm) -> None:
    """Take harm off the pool. Each minion's worth kills one, those who were hit first."""
    hit = harm.at.targets or (minion.name,)
    squad = [member for member in squad_of(fight, minion) if member.health is not None]
    if not squad:
        return
    squad.sort(key=lambda member: hit.index(member.name) if member.name in hit else len(hit))
    left = max(0, sum(member.health or 0 for member in squad) - harm.amount)
    fight.events.append(
        Hurt(minion.name, harm.amount, left, "squad Stamina", harm.type, harm.reasons, harm.loss)
    )
    for member in reversed(squad):
        member.health = min(left, member.max_health or 0)
        left -= member.health
    for member in squad:
        health.check_death(fight, member)


def fall(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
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
