"""How simulated creatures spend their turns: on the move that is worth most as things stand."""

from collections.abc import Sequence
from random import Random
from typing import Any

from saveends.analysis.tactics import Move, command_for
from saveends.engine.play import actions, areas
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Zone
from saveends.engine.state.situation import Situation
from saveends.rules.language import Limit, Modify
from saveends.simulation.deciding.appraisal import Appraisal
from saveends.simulation.deciding.boons import punishes_acting
from saveends.simulation.deciding.follow_ups import Do, FollowUps
from saveends.simulation.deciding.picking import Picker
from saveends.simulation.deciding.repertoire import Phase, Repertoire
from saveends.simulation.deciding.weighing import Scales

_MOST_TRIES = 8
"""How many moves it makes, or has refused, with one kind of action."""


class Chooser:
    """Plays every creature of one fight. `foes` is each side's standing foes, kept up to date."""

    def __init__(
        self,
        fight: AnyFight,
        appraisal: Appraisal,
        foes: dict[str, list[Any]],
        do: Do,
        random: Random,
    ) -> None:
        self.fight, self.appraisal, self.foes, self.do = fight, appraisal, foes, do
        self.tactics, self.random = appraisal.tactics, random
        self.follow_ups = FollowUps(appraisal, self.tactics.is_low)
        self.repertoires: dict[str, Repertoire] = {}
        self.scales: dict[str, Scales] = {}
        for name in appraisal.cast.kinds:
            self.repertoire(appraisal.cast.sheet(name))
        self.front = {name for name, it in self.repertoires.items() if it.is_melee}
        self.interjecting = [name for name, it in self.repertoires.items() if it.off_turn]
        self.interjects = bool(self.interjecting) or self.tactics.gives_actions
        self.has_auras = any(it.has_aura for it in self.repertoires.values())
        conditions = fight.book.conditions
        self.provoking = {
            name
            for name, it in conditions.items()
            if any(isinstance(r, Modify) and "targets-source" in r.unless for r in it.rules)
        }
        """The conditions that hinder a creature for ignoring their source, as a taunt does."""
        remedied = self.tactics.remedied(fight)
        costly = {name for name, it in conditions.items() if any(map(punishes_acting, it.rules))}
        self.notable = frozenset(self.provoking | remedied | costly | self.tactics.compelling)
        self.fallen: dict[str, Any] = {}
        """Those who are out of the fighting but alive, in a game that has first aid."""
        self.is_due = False
        """Whether a rule may be waiting for the table."""
        self.zones: tuple[Zone, ...] = ()
        """The areas that have been filled."""

    def repertoire(self, creature: Any) -> Repertoire:
        """What a creature can do."""
        if (found := self.repertoires.get(creature.name)) is None:
            appraisal, cast = self.appraisal, self.appraisal.cast
            if creature.name not in cast.kinds:
                joined, name = cast.joined_by(creature)
                found = Repertoire(Appraisal(joined), name)
            elif (first := cast.kinds[creature.name][0]) != creature.name:
                found = self.repertoires[first]
            else:
                found = Repertoire(appraisal, first)
            self.repertoires[creature.name] = found
        return found

    def scales_of(self, creature: Any) -> Scales:
        """What weighs things for a creature's side."""
        if creature.side not in self.scales:
            self.scales[creature.side] = Scales(self.fight, self.appraisal, creature.side)
        return self.scales[creature.side]

    # What the table would see to

    def begin_fight(self) -> None:
        """Forget the last fight. The table has said who is in the areas that are there already."""
        self.is_due, self.zones = True, self.fight.scene.zones
        self.fallen = {}
        if self.tactics.gives_first_aid:
            for creature in self.fight.living():
                self.review(creature)

    def review(self, creature: Any) -> None:
        """Take note of whether a creature may need first aid."""
        if self.tactics.is_out(creature) and not creature.dead:
            self.fallen[creature.name] = creature
        else:
            self.fallen.pop(creature.name, None)

    def follow_up(self) -> None:
        """Settle what waits, and put creatures into the areas that have been made."""
        fight = self.fight
        if fight.scene.zones is not self.zones:
            new = [it for it in fight.scene.zones if it not in self.zones]
            self.follow_ups.fill(fight, new, self.do, self.random)
            self.zones = fight.scene.zones
        if self.is_due:
            self.follow_ups.settle(fight, self.do, self.random)
            self.is_due = False

    def fill_auras(self) -> None:
        """As a round begins, auras take in new creatures for any who have fallen."""
        auras = [it for it in areas.open_to(self.fight) if it.aura or it.condition]
        self.follow_ups.fill(self.fight, auras, self.do, self.random)

    def end_turn(self) -> None:
        """Take the actions that have been given to others, and those that follow a turn."""
        fight, tactics = self.fight, self.tactics
        self.follow_up()
        for name in [*tactics.given_actions(fight)]:
            creature = fight.creatures[name]
            for phase in self.repertoire(creature).phases[-1:]:
                if phase.is_main and not tactics.is_out(creature):
                    self._spend(creature, phase, None)
        for name in self.interjecting:
            creature, off_turn = fight.creatures[name], self.repertoires[name].off_turn
            if off_turn and name not in fight.scene.acting and not tactics.is_out(creature):
                self._spend(creature, off_turn, None)

    # A turn

    def take_turn(self, creature: Any) -> None:
        """Play one creature's turn."""
        tactics, foes = self.tactics, self.foes[creature.side]
        repertoire = self.repertoires.get(creature.name) or self.repertoire(creature)
        if not foes or (creature.squad and tactics.has_acted(creature)):
            return
        quarry = self._quarry(creature, foes, repertoire)
        phases: Sequence[Phase] = repertoire.phases
        if self.zones:
            self._step_clear(creature)
        if creature.conditions and not self.notable.isdisjoint(creature.conditions):
            quarry = self._provoker(creature, foes) or quarry
            phases = self._cope(creature, repertoire, quarry)
        for phase in phases:
            if phase.steady is None or quarry.dead:
                if not phase.when_low or tactics.is_low(creature):
                    self._spend(creature, phase, quarry)
                continue
            if self.fallen and self._aid(creature):
                return
            key = (quarry.name, quarry.conditions)
            if key not in phase.steady:
                phase.steady[key] = self._best_attack(repertoire, phase, quarry)
            move = phase.steady[key]
            targets: tuple[str, ...] = (quarry.name,)
            if move and move.steps > 1:
                targets = self._spread(repertoire, move, quarry, foes)
            done = move and self.do(tactics.aim(self.fight, creature, move, targets))
            if not done or tactics.has_room(self.fight, creature):
                self._spend(creature, phase, quarry)

    def _cope(self, creature: Any, repertoire: Repertoire, quarry: Any) -> Sequence[Phase]:
        """Do what its conditions call for, and return what is left of its turn."""
        tactics, phases = self.tactics, repertoire.phases
        if not tactics.compelling.isdisjoint(creature.conditions):
            self._obey(creature, repertoire)
            return ()
        if tactics.is_low(creature):
            for phase in phases:
                if phase.heals and not phase.is_main:
                    self._spend(creature, phase, quarry, only_healing=True)
            scales = self.scales_of(creature)
            if self.appraisal.boons.is_at_risk(creature) and any(
                tactics.left(it) > 0 for it in scales.allies() if it is not creature
            ):
                return [it for it in phases if not it.is_main]
        self._recover(creature)
        return phases if self.foes[creature.side] else ()

    def _quarry(self, creature: Any, foes: Sequence[Any], repertoire: Repertoire) -> Any:
        """A foe that a good blow would bring down, if there is one, and else one at hand.

        Those who fight hand to hand screen their allies from others who do. Failing that, as
        players plan together, a hero picks the weaker of two.
        """
        left = self.tactics.left
        weakest = min(foes, key=left)
        if left(weakest) <= 0:  # One who fights on while dying is left until last.
            foes = [it for it in foes if left(it) > 0] or foes
            weakest = min(foes, key=left)
        count = len(foes)
        if count == 1 or left(weakest) <= repertoire.blow:
            return weakest
        one, step = divmod(int(self.random.random() * count * (count - 1)), count - 1)
        first, second = foes[one], foes[one - step - 1]
        if repertoire.is_melee and (first.name in self.front) != (second.name in self.front):
            return first if first.name in self.front else second
        return second if creature.kind == "pc" and left(second) < left(first) else first

    def _spread(
        self, repertoire: Repertoire, series: Move, quarry: Any, foes: Sequence[Any]
    ) -> tuple[str, ...]:
        """A series of attacks moves on to another foe, if its first is enough for the quarry."""
        if foes[1:] and self.tactics.margin(quarry) * series.steps <= repertoire.blow:
            return quarry.name, self.random.choice([it for it in foes if it is not quarry]).name
        return (quarry.name,)

    def _best_attack(self, repertoire: Repertoire, phase: Phase, foe: Any) -> Move | None:
        """Of plain attacks, the one that does most to a foe with these conditions."""
        best, most = None, 0.0
        for option in phase.options:
            forecast = repertoire.forecast(option, foe)
            held = (it for it in forecast.target.boons if {*it.conditions} & {*foe.conditions})
            worth = forecast.good(friendly=False) + sum(it.offence + it.defence for it in held)
            if forecast.target.good < 0 and worth * option.move.times > most:
                best, most = option.move, worth * option.move.times
        return best

    def _provoker(self, creature: Any, foes: Sequence[Any]) -> Any:
        if self.provoking.isdisjoint(creature.conditions):
            return None
        sources = [it.source for it in creature.effects if self.provoking & {*it.conditions}]
        return next((it for it in foes if it.name in sources), None)

    def _recover(self, creature: Any) -> None:
        """Stand up and the like, unless that would be all that it does."""
        fight = self.fight
        for verb in fight.game.sheets.offers(fight, creature):
            if verb in self.tactics.remedies and not self._has_one_action(creature):
                self.do(command_for(fight, verb, who=creature.name))

    def _has_one_action(self, creature: Any) -> bool:
        """Whether a lesser action would cost it its main one."""
        if "act" not in self.fight.subjects[creature.name]:
            return False
        at = Situation(frozenset(self.tactics.kinds[-1:]), creature.name)
        limits = self.fight.rules(Limit, creature, "act", at)
        return any(it.rule.most == 1 and it.rule.any[1:] for it in limits)

    def _step_clear(self, creature: Any) -> None:
        """Leave the areas that foes have put on the ground."""
        fight = self.fight
        for zone in fight.scene.zones:
            owner = fight.creature(zone.owner)
            is_hostile = owner and owner.side != creature.side
            is_fixed = not (zone.aura or zone.condition)
            is_caught = is_hostile and is_fixed and areas.membership(creature, zone)
            if is_caught and fight.game.sheets.stats(fight, creature).get("speed") != 0:
                area = {"area": zone.name, "of": zone.owner}
                self.do(command_for(fight, "leave", who=(creature.name,), **area))

    def _obey(self, creature: Any, repertoire: Repertoire) -> None:
        if move := repertoire.appraisal.staples.of(repertoire.user)[0]:
            for order in self.tactics.compelled(self.fight, creature, move, self.random):
                self.do(order)

    def _spend(
        self, creature: Any, phase: Phase, quarry: Any, *, only_healing: bool = False
    ) -> None:
        """Spend one kind of action on the best move, and again while there is room."""
        fight, tactics, foes = self.fight, self.tactics, self.foes[creature.side]
        repertoire = self.repertoires[creature.name]
        picker = Picker(repertoire, self.scales_of(creature), creature, foes)
        for _ in range(_MOST_TRIES):
            ready = [
                it
                for it in phase.options
                if it.only_heals or not only_healing
                if not it.move.limited or tactics.is_ready(fight, creature, it.move.command)
            ]
            if not (ready and foes and self._can_take(creature, phase)):
                return
            if quarry is None or tactics.is_out(quarry):
                quarry = self._quarry(creature, foes, repertoire)
            pick = picker.best(ready, quarry, int(self.random.random() * len(foes)))
            is_healing = pick and pick.option.only_heals
            if (phase.is_main and not is_healing and self._aid(creature)) or pick is None:
                return
            move, targets = pick.option.move, pick.targets
            if move.steps > 1 and targets == (quarry.name,):
                targets = self._spread(repertoire, move, quarry, foes)
            done = self.do(tactics.aim(fight, creature, move, targets))
            self.follow_up()
            if not done:
                picker.pass_over(pick)
            elif not (phase.is_main and tactics.has_room(fight, creature)):
                return

    def _can_take(self, creature: Any, phase: Phase) -> bool:
        fight, kind = self.fight, phase.kind
        if self.tactics.is_out(creature):
            return False
        is_lesser = kind and not phase.is_main and kind != self.tactics.off_turn
        if is_lesser and (kind in creature.spent or self._costs_its_attack(creature, kind)):
            return False
        at = Situation(self.tactics.facts_of(kind), creature.name)
        return actions.obstacle(fight, creature, kind, at) is None

    def _costs_its_attack(self, creature: Any, kind: str) -> bool:
        at = Situation(frozenset({kind}), creature.name)
        limits = self.fight.rules(Limit, creature, "act", at)
        return any(it.rule.most == 1 and self.tactics.kinds[-1] in it.rule.any for it in limits)

    def _aid(self, creature: Any) -> bool:
        for fallen in self.fallen.values():
            aid = fallen.side == creature.side and self.tactics.first_aid(creature, fallen)
            if aid and self.do(aid):
                return True
        return False
