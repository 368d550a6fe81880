"""Tests, and the maneuvers and main actions that everyone has."""

from typing import Annotated

from saveends.basics.errors import InvalidCommand, Refused
from saveends.basics.forms import about
from saveends.engine import commands
from saveends.engine.commands import ActionCommand, Command
from saveends.engine.commands.creatures import living
from saveends.engine.play import actions, effects, movement
from saveends.engine.play.triggers import fire, mark
from saveends.engine.state.reasons import Situation
from saveends.games.draw_steel import rolls, squads
from saveends.games.draw_steel.attacks import strike_back
from saveends.games.draw_steel.sheet import Characteristic, Creature, Fight, read_size

_YES_NO = ("yes", "no")


class Rolled(ActionCommand, frozen=True, kw_only=True):
    """A command that makes one power roll."""

    bonus: rolls.Bonus = None
    edges: rolls.Edges = 0
    banes: rolls.Banes = 0


class Check(Rolled, frozen=True, kw_only=True):
    """Make a test. It costs no action."""

    args = ("who", "characteristic")
    aliases = ("test",)
    characteristic: Annotated[Characteristic, about("what is tested")]

    def run(self, fight: Fight) -> None:
        self.reject("by", because="a test is no action for another to pick")
        for who in fight.find_group(self.who):
            rolls.test(fight, who, (self.characteristic,), self.bonus or 0, self.edges, self.banes)


class Maneuver(Rolled, frozen=True, kw_only=True):
    """A maneuver that is an ability roll."""

    high_ground: rolls.HighGround = False
    line_of_effect: rolls.LineOfEffect = True

    def facts(self, *more: str) -> frozenset[str]:
        """What the rules should know about it."""
        stated = {"high-ground": self.high_ground, "no-line-of-effect": not self.line_of_effect}
        return frozenset({"ability", self.verb(), *more, *(f for f, it in stated.items() if it)})

    def roll(self, fight: Fight, who: Creature, what: str, at: Situation) -> rolls.PowerRoll:
        """Its roll, on the best of the characteristics among its facts."""
        among = tuple(name for name in rolls.MIGHT_OR_AGILITY if name in at.facts)
        bonus = (self.bonus or 0) + rolls.modifier(fight, who, among)
        return rolls.power_roll(fight, who, what, at, bonus, self.edges, self.banes)


class Manhandle(Maneuver, frozen=True, kw_only=True):
    """A Might roll against one target that is not too large. A squad's has a target a minion."""

    args = ("who", "target")
    target: Annotated[str, about("a creature; for a squad, several", names="creature")]

    def land(self, fight: Fight, who: Creature, target: Creature, tier: int) -> None:
        """Do what the tier says."""
        raise NotImplementedError

    def run(self, fight: Fight) -> None:
        what, facts = self.verb().capitalize(), self.facts("melee", "might")
        pairs = self._pairs(fight, facts)
        names = tuple(target.name for _, target in pairs)
        under_way, checks = [], []
        for who, target in pairs:
            deed, at = f"uses {what} on", Situation(facts, who.name, target.name, names)
            under_way.append(
                actions.take(
                    fight, who, "maneuver", deed, facts, targets=(target.name,), by=self.by
                )
            )
            self._check_target(fight, who, target, what)
            checks.append(self.roll(fight, who, what, at))
        for (who, target), roll in zip(pairs, rolls.roll_together(fight, checks), strict=True):
            fire(fight, target, "rolled-against", Situation(facts, who.name, target.name, names))
            self.land(fight, who, target, rolls.tier_of(roll))
        for action in under_way:
            action.finish()

    def _pairs(self, fight: Fight, facts: frozenset[str]) -> list[tuple[Creature, Creature]]:
        """Each target, and who goes for it."""
        named = fight.find_group(self.who)
        targets = [fight.find(word.strip()) for word in self.target.split(",")]
        if len(named) == len(targets) == 1:
            return [(named[0], targets[0])]
        squad = squads.ready(fight, squads.one_squad(named), "maneuver", facts, len(targets))
        squads.roll_once(fight, squad, self.verb())
        return list(zip(squad, targets, strict=False))

    def _check_target(self, fight: Fight, who: Creature, target: Creature, what: str) -> None:
        if who is target:
            raise InvalidCommand(f"{who.name} needs someone else as the target.")
        if target.dead:
            fight.refuse(f"{target.name} is dead.")
        if who.squad and fight.scene.round and not mark(target, f"{what}/{who.squad}", who.begun):
            fight.refuse(f"{target.name} suffers a squad's {what} only once a turn.")
        size = read_size(fight.need(target, "size"))
        too_large = size > read_size(fight.need(who, "size"))
        if too_large and fight.need(who, "might") < max(2, size[0]):
            fight.refuse(
                f"{target.name} is too large: {what} reaches one's own size or, with Might 2"
                " or more, a size up to one's Might."
            )


class Grab(Manhandle, frozen=True, kw_only=True):
    """Try to grab a creature. At tier 2 it gets a free strike first."""

    def land(self, fight: Fight, who: Creature, target: Creature, tier: int) -> None:
        if _goes_ahead(fight, who, target, tier, "grab"):
            effects.apply(fight, target, ("grabbed",), who.name)


class Knockback(Manhandle, frozen=True, kw_only=True):
    """Push a creature 1, 2 or 3 squares."""

    apart: commands.moves.Apart = None

    def land(self, fight: Fight, who: Creature, target: Creature, tier: int) -> None:
        movement.force_if_able(fight, target, "push", tier, who.name, self.apart)


class Escape(Maneuver, frozen=True, kw_only=True):
    """Try to escape a grab. At tier 2 the holder gets a free strike first."""

    aliases = ("escape-grab",)

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        if not (grabs := effects.having(who, "grabbed")):
            raise Refused(f"{who.name} is not grabbed.")
        holder, facts = grabs[0].source, self.facts("might", "agility")
        at = Situation(facts, who.name, None, (holder,) if holder else ())
        with actions.take(fight, who, "maneuver", "tries to escape", facts, by=self.by):
            tier = rolls.tier_of(fight.roll(self.roll(fight, who, "Escape Grab", at)))
            if _goes_ahead(fight, who, fight.creature(holder), tier, "escape"):
                for grab in grabs:
                    effects.end(fight, who, grab, "escaped", only="grabbed")


def _goes_ahead(fight: Fight, who: Creature, other: Creature | None, tier: int, verb: str) -> bool:
    """Whether a Grab or an Escape Grab comes off, after any free strike that it gives away."""
    if tier == 2 and other:
        text = f"Does {who.name} take a free strike from {other.name} to {verb}?"
        if fight.choose(who, verb, text, _YES_NO) == "no":
            tier = 1
        else:
            strike_back(fight, other, who)
    if tier == 1:
        fight.note(who, f"{who.name} does not {verb}.")
    return tier > 1 and not who.dead


class Release(Command, frozen=True, kw_only=True):
    """Let go of a grab, at any time and no cost."""

    args = ("who", "victim")
    who: Annotated[str, about("the holder", names="creature")]
    victim: Annotated[str | None, about("only this one", names="creature")] = None

    def run(self, fight: Fight) -> None:
        holder = fight.find_source(self.who)
        held = [
            (victim, grab)
            for victim in ([fight.find(self.victim)] if self.victim else fight.living())
            for grab in effects.having(victim, "grabbed")
            if grab.source == holder
        ]
        if not held:
            raise Refused(f"{holder} has {'nobody' if not self.victim else 'no such one'} grabbed.")
        for victim, grab in held:
            effects.end(fight, victim, grab, "released", only="grabbed")


class Stand(commands.Stand, frozen=True, kw_only=True):
    """Stand up, as a maneuver: one's own, or an adjacent ally's."""

    by: Annotated[str | None, about("the ally who spends the maneuver", names="creature")] = None
    adjacent: Annotated[bool | None, about("whether that ally is adjacent")] = None
    willing: Annotated[bool, about("whether it wants to be stood up")] = True

    def spend(self, fight: Fight) -> actions.Action:
        who = fight.find(self.who)
        if self.by is None or (ally := fight.find(self.by)) is who:
            self.reject("adjacent", "willing", because="no ally is helping")
            return super().spend(fight)
        if ally.side != who.side:
            fight.refuse(f"{ally.name} is not {who.name}'s ally.")
        if self.adjacent is False or not self.willing:
            fight.refuse("An ally can only stand up a creature that is adjacent and willing.")
        if self.adjacent is None:
            fight.assume(who, f"{ally.name} is adjacent to {who.name}.", "adjacent=no")
        return actions.take(fight, ally, "maneuver", f"helps {who.name} up", frozenset({"stand"}))


class Aid(ActionCommand, frozen=True, kw_only=True):
    """Aid Attack, a maneuver: an ally's next ability roll against an adjacent enemy has an edge."""

    args = ("who", "target")
    aliases = ("aid-attack",)
    target: Annotated[str, about("the enemy", names="creature")]

    def run(self, fight: Fight) -> None:
        who, [enemy] = fight.find(self.who), living(fight, (fight.find(self.target).name,))
        if enemy.side == who.side:
            fight.refuse(
                f"Aid Attack is aimed at an enemy, and {enemy.name} is on {who.name}'s side."
            )
        deed = "uses Aid Attack on"
        with actions.take(fight, who, "maneuver", deed, targets=(enemy.name,), by=self.by):
            effects.apply(fight, enemy, ("aid-attack",), who.name)


class Defend(ActionCommand, frozen=True, kw_only=True):
    """Defend, as a main action, until one's next turn starts."""

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        with actions.take(fight, who, "main", "defends", by=self.by):
            effects.apply(fight, who, ("defending",))
