"""Damage on its way in, squads' shared Stamina, and falling."""

from collections.abc import Sequence
from operator import attrgetter

from saveends.engine.game.health_rules import HealthRules
from saveends.engine.game.pools import Pool
from saveends.engine.play import effects, health
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Health, Hurt
from saveends.engine.state.messages import AppliedRule, Reason, message
from saveends.engine.state.situation import Situation, addition, modified
from saveends.games.common.defenses import add_weakness, meet, subtract_resistance
from saveends.games.common.falling import come_down
from saveends.games.draw_steel.heroes import gains
from saveends.games.draw_steel.sheet import Creature, Fight, Scene
from saveends.games.draw_steel.squads import muster, squad_of
from saveends.rules.language import Forbid, Modify, React


def shares_pool(creature: Creature) -> bool:
    """Whether its Stamina is part of a squad's."""
    return creature.kind == "minion" and creature.health is not None


def hurt_together(fight: Fight, harms: Sequence[tuple[Creature, Harm]]) -> None:
    """Deal one blow's damage. A squad takes one sum, however many of its minions were hit."""
    squads: dict[str, list[tuple[Creature, Harm]]] = {}
    captains = []
    for creature, harm in harms:
        health.ask_maximum(fight, creature)
        if shares_pool(creature):
            squads.setdefault(creature.squad or creature.name, []).append((creature, harm))
        elif creature.name in fight.scene.captains:
            captains.append((creature, harm))
        else:
            health.hurt(fight, creature, harm)
    for hits in squads.values():
        _hurt_squad(fight, hits)
    # Last, as a squad still has its captain's bonus against the blow that fells the captain.
    for creature, harm in captains:
        health.hurt(fight, creature, harm)


def _hurt_squad(fight: Fight, hits: list[tuple[Creature, Harm]]) -> None:
    sums: dict[str | None, Harm] = {}
    for minion, harm in hits:
        if not harm.fixed:
            _reduce(fight, minion, harm)
        if (total := sums.setdefault(harm.type, harm)) is not harm:
            total.amount += harm.amount
            total.reasons += [it for it in harm.reasons if it not in total.reasons]
    for total in sums.values():
        hit = [minion for minion, harm in hits if harm.type == total.type]
        total.met = hits[0][1].met
        if not total.fixed:
            _weakness_and_immunity(fight, hit, total)
        health.land(fight, hit, total)


def _reduce(fight: Fight, creature: Creature, harm: Harm) -> None:
    if reasons := fight.rules(Modify, creature, "damage-taken", harm.at):
        halvings = sorted((it for it in reasons if it.rule.scale < 1), key=lambda it: it.rule.scale)
        counted = [it for it in reasons if it not in halvings] + halvings[:1]
        if bans := fight.rules(Forbid, creature, "reduce-damage", harm.at):
            counted = [it for it in counted if modified(harm.amount, [it]) >= harm.amount]
            harm.reasons += bans
        health.change(harm, counted)
    if "area" in harm.at.facts and shares_pool(creature):
        worth = meet(harm, creature.name, {"all": creature.worth}, harm.amount)
        if worth < harm.amount:
            harm.amount = worth
            harm.reasons.append(message("draw-steel.area-limit"))


def _weakness_and_immunity(fight: Fight, hit: Sequence[Creature], harm: Harm) -> None:
    """Add the highest weakness, then take off the highest immunity."""
    if weaknesses := _defenses(fight, hit, harm, "weakness"):
        add_weakness(harm, weaknesses, "Weakness")
    if immunities := _defenses(fight, hit, harm, "immunity"):
        subtract_resistance(harm, immunities, "Immunity")


def _defenses(fight: Fight, hit: Sequence[Creature], harm: Harm, kind: str) -> dict[str, int]:
    """The sheet's weaknesses or immunities, with those that rules give against this harm."""
    found: dict[str, int] = getattr(hit[0], kind)
    for creature in hit:
        for reason in fight.rules(Modify, creature, kind, harm.at):
            if reason.rule.cap == 0:
                harm.reasons += [reason] if found and reason not in harm.reasons else []
                return {}
            typed = [it for it in reason.rule.when + reason.rule.any if it.startswith("type:")]
            against = (harm.type if typed else reason.effect and reason.effect.type) or "all"
            found = found | {against: max(found.get(against, 0), addition(reason))}
            cited = reason.feature or reason.rule.once or reason.rule.uses_up
            harm.reasons += [reason] if cited and reason not in harm.reasons else []
    return found


def wound_squad(fight: Fight, minion: Creature, harm: Harm) -> None:
    """Take harm off the pool. Each minion's worth kills one, those who were hit first."""
    hit = harm.at.targets or (minion.name,)
    squad = [member for member in squad_of(fight, minion) if member.health is not None]
    if not squad:
        return
    squad.sort(key=lambda member: hit.index(member.name) if member.name in hit else len(hit))
    left = max(0, sum(member.health or 0 for member in squad) - harm.amount)
    now = Health(left, "squad Stamina")
    fight.tell(Hurt(minion.name, harm.amount, now, harm.type, harm.reasons, harm.loss))
    for member in reversed(squad):
        member.health = min(left, member.worth)
        left -= member.health
    for member in squad:
        health.check_death(fight, member, harm.at)


def fall(fight: Fight, creature: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `fall`."""
    if creature.aloft != "no":
        fall_from(fight, creature, creature.elevation, reason)


def fall_from(fight: Fight, creature: Creature, height: int, *reasons: Reason) -> None:
    """Agility comes off the height, and from 2 squares up a fall hurts."""
    come_down(fight, creature, height, *reasons)
    fire(fight, creature, "fell")
    if height >= 2 and (squares := height - max(0, fight.need(creature, "agility"))) >= 2:
        why = message("draw-steel.falling", squares=squares)
        health.hurt(fight, creature, Harm(min(50, 2 * squares), reasons=[why]))
        if "prone" not in creature.conditions:
            effects.apply(fight, creature, ("prone",))


class Stamina(HealthRules[Creature, Scene]):
    """Minions share theirs, and a hero dies only well below 0."""

    word = "Stamina"

    def pools(self) -> tuple[Pool, ...]:
        return (*super().pools(), Pool("Recoveries", "recoveries", attrgetter("max_recoveries")))

    def mitigate(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        """Halving, at most once, then an area's limit on a minion, then weakness, then immunity."""
        _reduce(fight, creature, harm)
        _weakness_and_immunity(fight, (creature,), harm)

    def hurt_together(self, fight: Fight, harms: Sequence[tuple[Creature, Harm]]) -> None:
        hurt_together(fight, harms)

    def heal(self, fight: Fight, creature: Creature, amount: int) -> None:
        if changes := fight.rules(Modify, creature, "healing"):
            fight.note(message("rule", creature, rule=changes[0]), *changes[1:])
            amount = max(0, int(modified(amount, changes)))
        super().heal(fight, creature, amount)

    def wound(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        if shares_pool(creature):
            wound_squad(fight, creature, harm)
        else:
            super().wound(fight, creature, harm)

    def left_or_returned(self, fight: Fight, creature: Creature) -> None:
        if creature.resource and not creature.dead:
            gains.pay_for_return(fight, creature)
        if creature.name in fight.scene.captains:
            for minion in fight.where(lambda it: it.captain == creature.name):
                muster(fight, minion)

    def is_slain(self, creature: Creature) -> bool:
        if creature.kind != "pc" or creature.health is None:
            return super().is_slain(creature)
        return creature.health <= -((creature.max_health or 0) // 2)
