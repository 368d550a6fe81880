"""Damage on its way in, and the panic that it can cause."""

from msgspec.structs import replace

from saveends.basics.names import fold
from saveends.engine.commands.conditions import source_for
from saveends.engine.game.health_rules import HealthRules
from saveends.engine.game.pools import Pool
from saveends.engine.play import health
from saveends.engine.play.health import Harm
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import message
from saveends.engine.state.situation import Situation
from saveends.games.glass_empires.sheet import DEFENSES, Creature, Fight, Scene, need_power, power

PHYSICAL = (None, "physical", "bludgeoning", "piercing", "slashing")


def note_defenses(character: Creature, harm: Harm) -> None:
    """Tell the rules which of a character's defenses answer this type of damage."""
    if character.resistance or character.weakness or character.immunity:
        kinds = {harm.type, "physical"} if harm.type in PHYSICAL else {harm.type}
        facts = {name for name in DEFENSES if not kinds.isdisjoint(getattr(character, name))}
        harm.at = replace(harm.at, facts=harm.at.facts | facts)


def wound(fight: Fight, victim: Creature, harm: Harm) -> None:
    """Armor Points, then HP; then the group's nerve, and last the victim's own."""
    struck, before = harm.amount and "strike" in harm.at.facts, victim.health
    if victim.armor_points and harm.amount and harm.type in PHYSICAL and not harm.loss:
        absorbed = min(victim.armor_points, harm.amount)
        victim.armor_points -= absorbed
        harm.amount -= absorbed
        harm.reasons.append(
            message("glass-empires.armor", amount=absorbed, left=victim.armor_points)
        )
    if before is not None and before < harm.amount:
        need_power(fight, victim)
    health.wound(fight, victim, harm)
    if struck:
        _shake_group(fight, _group_of(victim), harm.at.actor)
    if before is not None and 2 * before > (victim.max_health or 0) >= 2 * (before - harm.amount):
        source = harm.at.actor or source_for(fight, None, victim)
        fire(fight, victim, "half-hp", Situation(actor=source))


def _group_of(character: Creature) -> str:
    return fold(character.group) if character.group else character.side


def _shake_group(fight: Fight, group: str, striker: str | None) -> None:
    if group not in fight.scene.harmed:
        fight.scene.harmed += (group,)
        for member in fight.where(lambda it: not it.dead and _group_of(it) == group):
            fire(fight, member, "group-harmed", Situation(actor=striker))


class HitPoints(HealthRules[Creature, Scene]):
    """Armor Points go first, and a character dies at minus its Power."""

    word = "HP"

    def pools(self) -> tuple[Pool, ...]:
        return (*super().pools(), Pool("Armor Points", "armor_points"))

    def mitigate(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        note_defenses(creature, harm)
        super().mitigate(fight, creature, harm)

    def wound(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        wound(fight, creature, harm)

    def is_slain(self, creature: Creature) -> bool:
        return creature.health is not None and creature.health <= -power(creature)
