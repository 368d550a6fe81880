"""Damage on its way in, critical strikes, and the wounds that they leave."""

from typing import Annotated

from saveends.basics.forms import Count, Number, about
from saveends.engine import commands
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers
from saveends.engine.game.health_rules import HealthRules
from saveends.engine.game.pools import Pool
from saveends.engine.play import effects, health, triggers
from saveends.engine.play.dice import Deferred
from saveends.engine.play.health import Harm
from saveends.engine.play.reactions import amount_of
from saveends.engine.state.events import Acted, Flip
from saveends.engine.state.messages import AppliedRule, because, message
from saveends.engine.state.records import Scene
from saveends.engine.state.situation import Situation, modified
from saveends.games.common.defenses import subtract_resistance
from saveends.games.l5r import rolls, sheet, strain
from saveends.games.l5r.checks import Resistance
from saveends.games.l5r.sheet import FISTS, Creature, Fight, composure, endurance
from saveends.rules.language import EVERYONE, Forbid, Modify, React

LIGHT, SEVERE = WOUNDS = ("lightly-wounded", "severely-wounded")


class WeaponHarm(Harm):
    """Damage whose deadliness is known, rather than read off the attacker's sheet."""

    deadliness: int | None = None


def subtract_armor(fight: Fight, who: Creature, harm: Harm) -> None:
    """Take a character's armor off the damage."""
    if "past-armor" in harm.at.facts or not harm.amount:
        return
    armor = fight.need(who, "armor")
    if changes := fight.rules(Modify, who, "armor", harm.at):
        armor = max(0, int(modified(armor, changes)))
        harm.reasons += changes
    subtract_resistance(harm, {"all": armor}, "Armor")


def suffer(fight: Fight, who: Creature, harm: Harm) -> None:
    """Take damage as fatigue or, for one who cannot defend, as a critical strike."""
    if harm.loss or not harm.amount or not (bans := fight.rules(Forbid, who, "defend", harm.at)):
        strain.take_fatigue(fight, who, harm)
        return
    fight.note(because(message("l5r.cannot-defend", who), bans))
    critical_strike(fight, who, _deadliness(fight, who, harm))
    triggers.fire(fight, who, "undefended", harm.at)


def _deadliness(fight: Fight, who: Creature, harm: Harm) -> int:
    if isinstance(harm, WeaponHarm) and harm.deadliness is not None:
        return harm.deadliness
    attacker = fight.creature(harm.at.actor or next(iter(fight.scene.acting), None))
    if attacker and attacker is not who:
        return int(fight.need(attacker, "deadliness"))
    fight.assume(message("l5r.deadliness", who, value=FISTS["deadliness"]), Flip("deadliness"))
    return FISTS["deadliness"]


def critical_strike(
    fight: Fight,
    who: Creature,
    severity: int,
    keep: tuple[int, ...] = (),
    spend: tuple[str, ...] = (),
    resist: bool = True,
) -> None:
    """Land a critical strike, or leave it as a badge if its Fitness check is put off."""
    worse = fight.rules(Modify, who, "severity")
    severity = max(0, int(modified(severity, worse)))
    fight.note(because(message("l5r.critical", who, severity=severity), worse))
    effects.use_up(fight, worse)
    if who.kind == "minion":
        why = message("l5r.minion-critical")
        strain.take_fatigue(fight, who, Harm(severity, reasons=[why]))
        return
    try:
        with fight.automatic():
            left = _resisted(fight, who, severity, keep, spend) if resist else severity
            _outcome(fight, who, left)
    except Deferred:
        says = str(message("l5r.fitness-owed", severity=severity))
        rule = React(says=says, do="critical", amount=severity)
        triggers.leave(fight, who, AppliedRule(rule, EVERYONE, who.name))


def critical_reaction(
    fight: Fight, who: Creature, reason: AppliedRule[React], _: Situation
) -> None:
    """The reaction `critical`, whose amount is the severity before the Fitness check."""
    _outcome(fight, who, _resisted(fight, who, amount_of(fight, who, reason)))


def _resisted(
    fight: Fight,
    who: Creature,
    severity: int,
    keep: tuple[int, ...] = (),
    spend: tuple[str, ...] = (),
) -> int:
    what, facts = message("l5r.resisting-critical"), frozenset({"resist", "critical"})
    check = rolls.prepare(fight, Resistance, who, what, "fitness", 1, facts)
    roll = rolls.make(fight, check, keep, spend)
    if roll.passed:
        severity = max(0, severity - 1 - roll.bonus)
        fight.note(message("l5r.severity-falls", who, severity=severity))
    return severity


def _outcome(fight: Fight, who: Creature, severity: int) -> None:
    if who.dead:
        return
    if severity >= 16:
        health.kill(fight, who)
    elif severity >= 12:
        wound(fight, who, SEVERE)
        effects.apply(fight, who, ("bleeding",))
        effects.apply(fight, who, ("dying",), until=("rounds:1" if severity >= 14 else "rounds:3",))
    elif severity >= 7:
        effects.apply(fight, who, ("bleeding",))
        effects.apply(fight, who, (), text=f"scarred ({fight.need(who, 'stance')})")
    elif severity >= 3:
        wound(fight, who, SEVERE if severity >= 5 else LIGHT)
    else:
        effects.apply(fight, who, (), text="in damaged armor")


def wound(
    fight: Fight, who: Creature, name: str, ring: str | None = None, until: tuple[str, ...] = ()
) -> None:
    """Wound a ring, by default the stance's. A second light wound there makes one severe."""
    ring = ring or fight.need(who, "stance")
    earlier = [effect for effect in effects.having(who, LIGHT) if effect.type == ring]
    if name == LIGHT and earlier:
        effects.end(fight, who, earlier[0], message("l5r.second-wound"), only=LIGHT)
        name = SEVERE
    effects.apply(fight, who, (name,), until=until, type=ring)


class Critical(commands.Command, frozen=True, kw_only=True):
    """Land a critical strike. A Fitness check may lessen it."""

    args = ("who", "severity")
    aliases = ("crit",)
    who: commands.Whom
    severity: Annotated[Count, about("its severity, before conditions and the check")]
    resist: Annotated[bool, about("whether the Fitness check is made")] = True
    keep: rolls.Keep = ()
    spend: rolls.Spends = ()

    def run(self, fight: Fight) -> None:
        targets = living(fight, self.who)
        if not self.resist or all(target.kind == "minion" for target in targets):
            self.reject("keep", "spend", because="no check is made")
        for target in targets:
            critical_strike(fight, target, self.severity, self.keep, self.spend, self.resist)


class Damage(commands.Damage, frozen=True, kw_only=True):
    """Deal damage: less armor, it becomes fatigue."""

    past_armor: Annotated[bool, about("armor does not reduce it")] = False
    deadliness: Annotated[Count | None, about("its severity on one who cannot defend")] = None

    def facts(self) -> frozenset[str]:
        return frozenset(["past-armor"] if self.past_armor else [])

    def harm(self, amount: int, kind: str | None, at: Situation) -> Harm:
        return WeaponHarm(amount, kind, at, deadliness=self.deadliness)


class Strife(commands.Command, frozen=True, kw_only=True):
    """Give strife, or with a negative number take it off."""

    args = ("who", "amount")
    who: commands.Whom
    amount: Annotated[Number, about("how much")]

    def run(self, fight: Fight) -> None:
        for target in living(fight, self.who):
            if self.amount < 0:
                strain.ease(fight, target, "strife", -self.amount)
            else:
                strain.take_strife(fight, target, self.amount, ())


class Unmask(commands.Command, frozen=True, kw_only=True):
    """Drop all strife: once a scene, while compromised, at any moment and for no action."""

    args = ("who",)
    for_players = ForPlayers()
    who: commands.Who

    def run(self, fight: Fight) -> None:
        [who] = living(fight, (fight.find(self.who).name,))
        if "compromised" not in who.conditions:
            fight.refuse(message("l5r.not-compromised", who))
        if who.unmasked:
            fight.refuse(message("l5r.unmasked-already", who))
        who.unmasked = True
        fight.tell(Acted(who.name, message("l5r.unmasks")))
        strain.ease(fight, who, "strife", who.strife)
        effects.end_condition(fight, who, "compromised", message("l5r.unmasked"))
        fight.hand_over(message("l5r.unmasking-costs", who))


class Fatigue(HealthRules[Creature, Scene]):
    """Damage becomes fatigue, which counts up."""

    word = "fatigue"

    def pools(self) -> tuple[Pool, ...]:
        return (
            Pool("Fatigue", "fatigue", endurance, counts_up=True),
            Pool("Strife", "strife", composure, counts_up=True),
            Pool("Void points", "void_points"),
        )

    def ask_limit(self, fight: Fight, creature: Creature) -> None:
        """Endurance is asked for only once the harm has become fatigue."""

    def mitigate(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        super().mitigate(fight, creature, harm)
        subtract_armor(fight, creature, harm)

    def wound(self, fight: Fight, creature: Creature, harm: Harm) -> None:
        suffer(fight, creature, harm)

    def heal(self, fight: Fight, creature: Creature, amount: int) -> None:
        strain.ease(fight, creature, "fatigue", amount)

    def down(self, fight: Fight, creature: Creature) -> None:
        limit = sheet.endurance(creature)
        if limit is None:
            effects.apply(fight, creature, ("incapacitated",))
        else:
            strain.take_fatigue(fight, creature, Harm(max(0, limit + 1 - creature.fatigue)))
