"""Tests, and the maneuvers and main actions that everyone has."""

from typing import Annotated

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, about
from saveends.engine import commands
from saveends.engine.commands import ActionCommand, Command
from saveends.engine.commands.creatures import living
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions, effects, movement
from saveends.engine.play.triggers import fire, mark
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Refused
from saveends.engine.state.situation import Situation
from saveends.games.common.checks import CheckCommand
from saveends.games.common.standing import help_up
from saveends.games.draw_steel import rolls, squads, stamina
from saveends.games.draw_steel.attacks import require_targetable, strike_back
from saveends.games.draw_steel.heroes.traits import wrestles_with
from saveends.games.draw_steel.sheet import (
    CHARACTERISTICS,
    Characteristic,
    Creature,
    Fight,
    read_size,
)

_ROLL = ("bonus", "edges", "banes", "high-ground", "line-of-effect")
_YES_NO = ("yes", "no")


class Check(CheckCommand, frozen=True, kw_only=True):
    """Make a test. It costs no action."""

    args = ("who", "characteristic")
    for_players = ForPlayers("characteristic", "bonus", "edges", "banes")
    characteristic: Annotated[Characteristic, about("what is tested")]
    bonus: rolls.Bonus = None
    edges: rolls.Edges = 0
    banes: rolls.Banes = 0

    def roll_for(self, fight: Fight, creature: Creature) -> None:
        rolls.test(fight, creature, (self.characteristic,), self.bonus or 0, self.edges, self.banes)


class Maneuver(ActionCommand, frozen=True, kw_only=True):
    """A maneuver that is an ability roll."""

    bonus: rolls.Bonus = None
    edges: rolls.Edges = 0
    banes: rolls.Banes = 0
    high_ground: rolls.HighGround = False
    line_of_effect: rolls.LineOfEffect = True

    def facts(self, *more: str) -> frozenset[str]:
        """What the rules should know about it."""
        return self.stated() | {"ability", self.verb(), *more}

    def roll(self, fight: Fight, who: Creature, what: str, at: Situation) -> rolls.PowerRoll:
        """Its roll, on the best of the characteristics among its facts."""
        among = tuple(name for name in CHARACTERISTICS if name in at.facts)
        bonus = (self.bonus or 0) + rolls.modifier(fight, who, among)
        return rolls.power_roll(
            fight, who, message("text", text=what), at, bonus, self.edges, self.banes
        )


class Manhandle(Maneuver, frozen=True, kw_only=True):
    """A Might roll against one target that is not too large. A squad's has a target a minion."""

    args = ("who", "target")
    target: Annotated[str, about("a creature; for a squad, several", names="creature")]

    def land(self, fight: Fight, who: Creature, target: Creature, tier: int) -> None:
        """Do what the tier says."""
        raise NotImplementedError

    def run(self, fight: Fight) -> None:
        stat = wrestles_with(fight, fight.find_group(self.who)[0])
        what, facts = self.verb().capitalize(), self.facts("melee", stat)
        outer, fight.now.ability = fight.now.ability, what
        pairs = self._pairs(fight, facts)
        names = tuple(target.name for _, target in pairs)
        under_way, checks = [], []
        for who, target in pairs:
            action, at = (
                message("does.use", name=what, aimed=True),
                Situation(facts, who.name, target.name, names),
            )
            under_way.append(
                actions.take(
                    fight, who, "maneuver", action, facts, targets=(target.name,), by=self.by
                )
            )
            self._check_target(fight, who, target, what)
            require_targetable(fight, who, target, facts)
            checks.append(self.roll(fight, who, what, at))
        thrown = rolls.roll_together(fight, checks)
        rolls.tell_rules(
            fight, Situation(facts, pairs[0][0].name, targets=names), checks[0], thrown
        )
        for (who, target), roll in zip(pairs, thrown, strict=True):
            tier = rolls.tier_of(roll)
            at = Situation(facts | {f"tier-{tier}"}, who.name, target.name, names)
            fire(fight, target, "rolled-against", at)
            self.land(fight, who, target, tier)
        for taken in under_way:
            taken.finish()
        fight.now.ability = outer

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
            fight.refuse(message("is-dead", target))
        if who.squad and fight.scene.round and not mark(target, f"{what}/{who.squad}", who.begun):
            fight.refuse(message("draw-steel.suffered-already", target, name=what))
        size = read_size(fight.need(target, "size"))
        too_large = size > read_size(fight.need(who, "size"))
        if too_large and fight.need(who, wrestles_with(fight, who)) < max(2, size[0]):
            fight.refuse(message("draw-steel.too-large", target, name=what))


class Grab(Manhandle, frozen=True, kw_only=True):
    """Try to grab a creature. At tier 2 it gets a free strike first."""

    for_players = ForPlayers("target", *_ROLL)

    def land(self, fight: Fight, who: Creature, target: Creature, tier: int) -> None:
        if _goes_ahead(fight, who, target, tier, "grab"):
            effects.apply(fight, target, ("grabbed",), who.name)


class Knockback(Manhandle, frozen=True, kw_only=True):
    """Push a creature 1, 2 or 3 squares."""

    for_players = ForPlayers("target", "apart", *_ROLL)
    apart: commands.moves.Apart = None

    def land(self, fight: Fight, who: Creature, target: Creature, tier: int) -> None:
        facts = ("knockback", "rolled", "melee", "weapon")
        movement.force_if_able(fight, target, "push", tier, who.name, self.apart, *facts)


class Escape(Maneuver, frozen=True, kw_only=True):
    """Try to escape a grab. At tier 2 the holder gets a free strike first."""

    aliases = ("escape-grab",)
    for_players = ForPlayers(*_ROLL)

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        if not (grabs := effects.having(who, "grabbed")):
            raise Refused(message("draw-steel.not-grabbed", who))
        holder, facts = grabs[0].source, self.facts("might", "agility")
        at = Situation(facts, who.name, None, (holder,) if holder else ())
        with actions.take(fight, who, "maneuver", message("draw-steel.escapes"), facts, by=self.by):
            tier = rolls.roll_alone(fight, self.roll(fight, who, "Escape Grab", at), at)
            if _goes_ahead(fight, who, fight.creature(holder), tier, "escape"):
                for grab in grabs:
                    effects.end(fight, who, grab, message("ended.escaped"), only="grabbed")


def _goes_ahead(fight: Fight, who: Creature, other: Creature | None, tier: int, verb: str) -> bool:
    """Whether a Grab or an Escape Grab comes off, after any free strike that it gives away."""
    if tier == 2 and other:
        prompt = message("draw-steel.ask-free-strike", who, other, verb=verb)
        if fight.choose(verb, prompt, _YES_NO) == "no":
            tier = 1
        else:
            strike_back(fight, other, who)
    if tier == 1:
        fight.note(message("draw-steel.does-not", who, verb=verb))
    return tier > 1 and not who.dead


class Release(Command, frozen=True, kw_only=True):
    """Let go of a grab, at any time and no cost."""

    args = ("who", "victim")
    for_players = ForPlayers("victim")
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
            raise Refused(message("draw-steel.holds-nobody", holder, named=bool(self.victim)))
        for victim, grab in held:
            effects.end(fight, victim, grab, message("draw-steel.released"), only="grabbed")


class Stand(commands.Stand, frozen=True, kw_only=True):
    """Stand up, as a maneuver: one's own, or an adjacent ally's."""

    for_players = ForPlayers()
    by: Annotated[str | None, about("the ally who spends the maneuver", names="creature")] = None
    adjacent: Annotated[bool | None, about("whether that ally is adjacent")] = None
    willing: Annotated[bool, about("whether it wants to be stood up")] = True

    def spend(self, fight: Fight) -> actions.Action:
        who = fight.find(self.who)
        if self.by is None or (ally := fight.find(self.by)) is who:
            self.reject("adjacent", "willing", because="no ally is helping")
            return super().spend(fight)
        if self.adjacent is False or not self.willing:
            fight.refuse(message("draw-steel.cannot-help-up", ally, who))
        if self.adjacent is None:
            fight.assume(message("draw-steel.adjacent", who, ally), Flip("adjacent", "no"))
        return help_up(fight, ally, who)


class Aid(ActionCommand, frozen=True, kw_only=True):
    """Aid Attack, a maneuver: an ally's next ability roll against an adjacent enemy has an edge."""

    args = ("who", "target")
    aliases = ("aid-attack",)
    for_players = ForPlayers("target")
    target: Annotated[str, about("the enemy", names="creature")]

    def run(self, fight: Fight) -> None:
        who, [enemy] = fight.find(self.who), living(fight, (fight.find(self.target).name,))
        if enemy.side == who.side:
            fight.refuse(message("draw-steel.aid-an-ally", who, enemy))
        require_targetable(fight, who, enemy, frozenset())
        action = message("does.use", name="Aid Attack", aimed=True)
        facts = frozenset({"aid"})
        with actions.take(fight, who, "maneuver", action, facts, targets=(enemy.name,), by=self.by):
            effects.apply(fight, enemy, ("aid-attack",), who.name)


class Hide(ActionCommand, frozen=True, kw_only=True):
    """Hide, as a maneuver. The table vouches for the cover or concealment."""

    for_players = ForPlayers()

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        action, facts = message("draw-steel.hides"), frozenset({"hide"})
        with actions.take(fight, who, "maneuver", action, facts, by=self.by):
            effects.apply(fight, who, ("hidden",))


class Fall(Command, frozen=True, kw_only=True):
    """Fall: from 2 squares up, after Agility, take 2 damage a square and land prone."""

    args = ("who", "squares")
    who: commands.Whom
    squares: Annotated[Count | None, about("how far; else its elevation")] = None

    def run(self, fight: Fight) -> None:
        for creature in living(fight, self.who):
            if not (squares := creature.elevation if self.squares is None else self.squares):
                raise InvalidCommand(f'Say how far, as in: fall "{creature.name}" 4')
            if not creature.dead:  # of an earlier fall from its squad's pool
                stamina.fall_from(fight, creature, squares)


class Defend(ActionCommand, frozen=True, kw_only=True):
    """Defend, as a main action, until one's next turn starts."""

    for_players = ForPlayers()

    def run(self, fight: Fight) -> None:
        who = fight.find(self.who)
        with actions.take(fight, who, "main", message("draw-steel.defends"), by=self.by):
            effects.apply(fight, who, ("defending",))
