"""Carrying out an attack roll or a forced save, and an ability that is made of several."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import pick
from saveends.engine import commands
from saveends.engine.commands.abilities import attack_from
from saveends.engine.commands.players import ForPlayers
from saveends.engine.play import actions, results, sheets
from saveends.engine.state.messages import AppliedRule, Message, because, message
from saveends.engine.state.situation import Situation, joined
from saveends.games.dnd5e import blows, concentration, routines
from saveends.games.dnd5e.attack_terms import AttackTerms, Plan
from saveends.games.dnd5e.hit_points import as_it_was
from saveends.games.dnd5e.outcomes import reaches
from saveends.games.dnd5e.routines import USED
from saveends.games.dnd5e.sheet import Creature, Fight
from saveends.games.dnd5e.turns import DAILY, RECHARGE
from saveends.rules.language import Forbid

_HANDED_ON = (
    *("average", "advantage", "disadvantage", "adjacent", "long_range", "cover", "source_seen"),
    *("sees", "half", "extra", "reach", "by", "given"),
)
"""The options of a Multiattack that hold for each of its steps."""


class Attack(AttackTerms, frozen=True, kw_only=True):
    """Make an attack roll, by default in melee, or else make its targets save."""

    for_players = ForPlayers(
        *("targets", "crit", "opportunity", "advantage", "disadvantage", "adjacent", "long-range"),
        *("cover", "source-seen", "sees", "reach"),
        unless_stored=("bonus",),
    )

    def run(self, fight: Fight) -> None:
        plan = self.plan(fight)
        user, targets = fight.find(self.who), commands.creatures.living(fight, self.targets)
        if plan.cast and (plan.spell.personal or not (targets or plan.save)):
            if any(it is not user for it in targets):
                self.reject("targets", because="it is only for its user")
            targets = [user]
        if not targets and (plan.rolls or plan.save or self.makes):
            raise InvalidCommand(f"{self.name or 'An attack'} needs targets.")
        if not (self.makes and self._steps_pay):
            self._resolve(fight, plan, user, targets)
        elif why := actions.obstacle(fight, user, "action", Situation(frozenset({"action"}))):
            fight.refuse(why)
        if self.makes:
            self._make_each(fight, user, targets)

    def _resolve(self, fight: Fight, plan: Plan, user: Creature, targets: list[Creature]) -> None:
        names, spell = tuple([it.name for it in targets]), plan.spell
        aimed, what = () if spell.personal else names, plan.action
        with actions.take(fight, user, plan.cost, what, plan.facts, targets=aimed, by=self.by):
            for why in self._hindrances(fight, plan, user, targets):
                fight.refuse(why)
            self._use_up(fight, user)
            kept = None
            if self.concentration or spell.concentration:
                label = (self.spell or "").replace("-", " ") or self.name
                kept = concentration.begin(fight, user, label, lingers=spell.lingers)
            with self.resolving(fight, [user], names, plan.facts):
                imposed, fight.now.saves = fight.now.imposed, {}
                arrive, arrivals = blows.strike if plan.rolls else blows.force, []
                for place, target in enumerate(targets):
                    own = self.for_target(place, len(names)).plan(fight) if self.each else plan
                    at = Situation(as_it_was(target, own.facts), user.name, target.name, names)
                    blow = results.Blow(fight, user, target, at, average=self.average)
                    arrivals.append((blow, arrive(self, own, blow)))
                if plan.lesser.harms:  # A failure's damage is printed first, so is rolled first.
                    arrivals.sort(key=lambda it: "success" in it[0].at.facts)
                results.deliver(arrivals)
            if imposed or kept:
                concentration.complete(fight, user.name, imposed, plan.repeat, self.dc, kept)

    def _hindrances(
        self, fight: Fight, plan: Plan, user: Creature, targets: Sequence[Creature]
    ) -> Iterator[Message]:
        """Each reason why it cannot be used on these targets, but for the action that it takes."""
        name, spell = self.name or "", plan.spell
        affects = "" if name in user.muted else self.affects
        if self.is_spent(user):
            period = "day" if self.daily else "recharge" if self.recharge else self.usage
            yield message(f"dnd5e.spent-{period}", user, name=name)
        if targets[1:] and re.match("one (?!or )", affects):
            yield message("dnd5e.one-target", name=name, affects=affects)
        for place, target in enumerate(targets):
            own = self.for_target(place, len(targets)).plan(fight) if self.each else plan
            at = Situation(own.facts, user.name, target.name)
            must_see = (self.sight or self.opportunity or spell.sight) and target is not user
            if must_see and (blind := sight_bans(fight, user, target, at)[:1]):
                code = "sees-none" if blind[0].bearer == user.name else "no-target"
                yield because(message(f"dnd5e.{code}", blind[0].bearer), blind)
            if bans := fight.rules(Forbid, target, "be-targeted", at):
                yield because(message("dnd5e.no-target", target), bans)
            prose: Any = affects and fight.readings.prose
            aim = affects and prose.aim(affects, fight.readings.speaker(user))
            if spell.type not in (None, target.type) or (aim and not reaches(fight, aim, name, at)):
                yield message("dnd5e.unfit", target, affects=self.affects or f"a {spell.type}")

    def is_spent(self, user: Creature) -> bool:
        """Whether it waits for a recharge, its user's next turn or a rest."""
        if not (name := self.name):
            return False
        used_up = self.daily is not None and user.marks.get(DAILY + name, 0) >= self.daily
        return (
            used_up
            or RECHARGE.is_spent(user, name)
            or (self.usage == "round" and USED + name in user.spent)
        )

    def _use_up(self, fight: Fight, user: Creature) -> None:
        if not (name := self.name):
            return
        if self.daily:
            user.marks[DAILY + name] = user.marks.get(DAILY + name, 0) + 1
        if self.recharge or self.usage == "rest":
            RECHARGE.spend(user, name, self.recharge)
        if (self.usage == "round" or self.action == "bonus") and fight.scene.round:
            user.spent += (USED + name,)

    # An ability that `makes` others

    @property
    def _steps_pay(self) -> bool:
        """Whether it is no more than its steps, which then share the action as Multiattack's do."""
        more = self.opportunity or self.effect or self.notes or self.recharge or self.daily
        return self.action == "action" and not more

    def series(self, fight: Fight) -> Sequence["Attack"]:
        if not self.makes:
            return ()
        user, targets = fight.find(self.who), commands.creatures.living(fight, self.targets)
        steps = self._steps(fight, user, targets)
        return [
            it for it, aim in steps if not any(it._hindrances(fight, it.plan(fight), user, [aim]))
        ]

    def _make_each(self, fight: Fight, user: Creature, targets: Sequence[Creature]) -> None:
        if fight.table.foresees and routines.ways_for(self.makes, user)[0][1:]:
            fight.assume(message("dnd5e.odds-apart", user))
        for place, (step, target) in enumerate(self._steps(fight, user, targets)):
            if place and (why := step._obstacle(fight, user, target)):
                fight.note(because(message("dnd5e.step-skipped", user, name=step.name), [why]))
            else:
                step.run(fight)

    def _steps(
        self, fight: Fight, user: Creature, targets: Sequence[Creature]
    ) -> Iterator[tuple["Attack", Creature]]:
        """Each ability that it makes: one for each target, and the rest for the last of them."""
        known, blank = sheets.abilities(fight, user), Attack(who="", targets=())
        picks: dict[routines.Step, str] = {}
        for place, step in enumerate(routines.ways_for(self.makes, user)[0]):
            if step[1:] and step not in picks:
                picks[step] = fight.choose("attack", message("dnd5e.ask-attack", user), step)
            name = pick(f"ability of {user.name}", picks.get(step, step[0]), known)
            aim = min(place, len(targets) - 1)
            own = self.for_target(aim, len(targets))
            fixed = {k: it for k in _HANDED_ON if (it := getattr(own, k)) != getattr(blank, k)}
            fixed |= {"who": user.name, "name": name, "targets": (targets[aim].name,)}
            fixed |= {} if self._steps_pay else {"action": "free"}
            one = attack_from(fight, known[name], None, **fixed)
            assert isinstance(one, Attack)
            if one.makes:
                raise InvalidCommand(f"{name} is made of other abilities, so it cannot be a step.")
            yield one, targets[aim]

    def _obstacle(self, fight: Fight, user: Creature, target: Creature) -> Message | None:
        if target.dead:
            return message("is-dead", target)
        plan = self.plan(fight)
        at = Situation(joined(plan.facts, plan.cost), user.name, target.name, (target.name,))
        why = actions.obstacle(fight, user, plan.cost, at)
        return why or next(self._hindrances(fight, plan, user, [target]), None)


def sight_bans(
    fight: Fight, viewer: Creature, other: Creature, at: Situation
) -> list[AppliedRule[Forbid]]:
    """The rules that keep one creature from seeing another, unless the table says that it does."""
    if "sees" in at.facts:
        return []
    return fight.rules(Forbid, viewer, "see") + fight.rules(Forbid, other, "be-seen")


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Make one attack of the open turn, with a result that the table worked out."""

    def facts(self) -> frozenset[str]:
        return frozenset({"attack", "one-attack"})
