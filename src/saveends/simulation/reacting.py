"""Triggered actions in a simulated fight. The code of live play aims them and carries them out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from saveends.analysis.tactics import NARROW
from saveends.basics.errors import SaveEndsError
from saveends.engine.commands import AttackCommand, Command, Retake, TakeTriggered, Use
from saveends.engine.play import actions
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.progress import Moment
from saveends.engine.state.situation import Situation
from saveends.history import attempts, offered, responses
from saveends.history.steps import Response
from saveends.simulation.checkpoints import Checkpoint
from saveends.simulation.deciding.choosing import Chooser
from saveends.simulation.tables import NotingTable
from saveends.simulation.watches import Watch, Watches

_NOTHING = Retake()
"""A command that does nothing, for a response to follow once the real one has been carried out."""
_PATIENCE = {True: 2, False: 8}
"""How often in a round a creature weighs a triggered action in vain, by whether it interrupts."""


class Step:
    """A command that has been carried out, with the responses to it so far."""

    def __init__(self, command: Command, table: NotingTable) -> None:
        self.command, self.table = command, table
        self.responses: tuple[Response, ...] = ()
        self.parts = [(command, table)]

    def add(self, response: Response, table: NotingTable) -> None:
        """Note a response that has been taken at this table."""
        self.table, self.responses = table, (*self.responses, response)
        self.parts.append((response.command, table))

    def for_live_play(self, fight: AnyFight) -> list[Command]:
        """The command and its responses, each with its dice and answers."""
        return [table.written(_as_typed(fight, command)) for command, table in self.parts]


def _as_typed(fight: AnyFight, command: Command) -> Command:
    """An ability that has no targets can be given only with `use`."""
    if not isinstance(command, AttackCommand) or command.targets or not command.name:
        return command
    use = Use(who=command.who, ability=command.name, choose=command.choose)
    stored = to_builtins(replace(use.attack(fight), choose=command.choose))
    given = to_builtins(command).items()
    return replace(use, options={key: it for key, it in given if it != stored.get(key)})


class Reactors:
    """Those who have triggered actions. They watch each command of a fight for the triggers."""

    def __init__(self, chooser: Chooser, random: Random) -> None:
        self.chooser, self.random = chooser, random
        self.fight, self.tactics = chooser.fight, chooser.tactics
        self.watches, cast = Watches(chooser.appraisal), chooser.appraisal.cast
        self.names = [
            it.name
            for it in map(cast.sheet, cast.kinds)
            if self.watches.of(cast.fight, it) or self.tactics.may_learn(it)
        ]
        """Who may ever take one."""
        self.in_vain: Counter[tuple[object, ...]] = Counter()

    def begin_fight(self) -> None:
        """Forget the last fight."""
        self.in_vain.clear()
        self.fight.now.moments = []

    def answer(self, step: Step, before: Checkpoint) -> None:
        """Let everyone react to a step: first to change it, and then to follow it."""
        fight = self.fight
        if not (happened := {it.event for it in fight.now.moments or ()}):
            return
        alert = [
            (reactor, watch)
            for reactor in map(fight.creatures.__getitem__, self.names)
            if not reactor.dead
            for watch in self.watches.of(fight, reactor)
            if not happened.isdisjoint(watch.events)
        ]
        for reactor, watch in sorted(alert, key=lambda it: not it[1].interrupts):
            key = (reactor.name, watch.attack.name, watch.attack.benefit, fight.scene.round)
            is_weary = self.in_vain.get(key, 0) >= _PATIENCE[watch.interrupts]
            if is_weary or not self._is_able(reactor, watch.attack):
                continue
            if not (moments := self._meeting(reactor, watch)):
                continue
            for response in self._responses(step, reactor, watch, moments):
                if watch.interrupts:
                    is_taken = self._interrupt(step, before, reactor, watch, response)
                else:
                    is_taken = self._follow(step, before, reactor, watch, response)
                if is_taken:
                    break
            else:
                self.in_vain[key] += 1

    def _meeting(self, reactor: Any, watch: Watch) -> list[Moment]:
        """What has happened that meets a watch's trigger, and is worth answering."""
        fight, name, found = self.fight, watch.attack.name or "", []
        for moment in fight.now.moments or ():
            if moment.event in watch.events and any(
                offered.meets(fight, reactor, name, it, moment) for it in watch.triggers
            ):
                is_slight = watch.interrupts and self._is_a_scratch(reactor, moment.at)
                if not is_slight:
                    found.append(moment)
        if found and reactor.conditions and self.chooser.appraisal.boons.is_at_risk(reactor):
            return []
        return found

    def _is_able(self, reactor: Any, attack: AttackCommand) -> bool:
        fight, kind = self.fight, self.tactics.kind_of(attack)
        at = Situation(self.tactics.facts_of(kind), reactor.name)
        return (
            self.tactics.is_ready(fight, reactor, attack)
            and actions.obstacle(fight, reactor, kind, at) is None
        )

    def _responses(
        self, step: Step, reactor: Any, watch: Watch, moments: list[Moment]
    ) -> Iterator[Response]:
        """Each way in which a triggered action fits the step, and is not an attack on an ally."""
        fight = self.fight
        fitting = attempts.fitting(fight, reactor, watch.attack, moments)
        for offer in dict.fromkeys([offer for offer, _ in fitting]):
            if offer.benefit != watch.attack.benefit or offer.proviso:
                continue
            triggered = offer.command
            if offer.several:
                targets = self._fit_targets(reactor, watch, offer.choices)[:NARROW]
                if not targets:
                    continue
                triggered = replace(triggered, target=targets)
            if not (response := self._aimed(step, reactor, watch, triggered)):
                continue
            struck = map(fight.creatures.peek, response.targets if _is_attack(watch) else ())
            if not any(it.side == reactor.side or it.dead for it in struck):
                yield response

    def _is_a_scratch(self, reactor: Any, at: Situation) -> bool:
        hurt = self.fight.creatures.peek(at.affected or reactor.name)
        scales = self.chooser.scales_of(reactor)
        return hurt.side == reactor.side and scales.is_a_scratch(hurt, at.amount)

    def _fit_targets(self, reactor: Any, watch: Watch, names: Iterable[str]) -> tuple[str, ...]:
        """Foes for what harms, and for anything else allies first. The weakest lead."""
        every = [it for it in map(self.fight.creatures.peek, names) if not self.tactics.is_out(it)]
        foes = [it for it in every if it.side != reactor.side]
        fit = foes if watch.harms else [it for it in every if it.side == reactor.side] or foes
        return tuple(it.name for it in sorted(fit, key=self.tactics.left))

    def _aimed(
        self, step: Step, reactor: Any, watch: Watch, triggered: TakeTriggered
    ) -> Response | None:
        moments = self.fight.now.moments or ()
        try:
            return responses.aim_triggered(self.fight, triggered, moments, step.responses)
        except offered.NeedsTarget as need:
            if triggered.target or not (names := self._fit_targets(reactor, watch, need.names)):
                return None
            return self._aimed(step, reactor, watch, replace(triggered, target=names[:1]))
        except SaveEndsError:
            return None

    def _follow(
        self, step: Step, before: Checkpoint, reactor: Any, watch: Watch, response: Response
    ) -> bool:
        """Take a response that leaves the step as it is, if it is expected to do some good."""
        fight, scales = self.fight, self.chooser.scales_of(reactor)
        changes, behind = self.watches.expected(fight, reactor, watch, response)
        if scales.of_expected(changes, behind, self.chooser.foes[reactor.side]) <= 0:
            return False
        after, told = Checkpoint(fight, before), len(fight.events)
        fight.table = table = step.table.continued()
        try:
            responses.run(fight, _NOTHING, (response,))
        except SaveEndsError:
            after.restore()
            del fight.events[told:]
            fight.now = replace(fight.now, answering=None, held_back=None, lent={}, redirects={})
            return False
        step.add(response, table)
        return True

    def _interrupt(
        self, step: Step, before: Checkpoint, reactor: Any, watch: Watch, response: Response
    ) -> bool:
        """Take the step again with a response. If that is no better, put it back as it was."""
        fight, scales = self.fight, self.chooser.scales_of(reactor)
        earlier = fight.events, fight.tell, fight.now, fight.fired
        after = Checkpoint(fight, before)
        without = scales.of_what_happened(reactor)
        before.restore()
        fight.begin_command(table := step.table.repeated())
        fight.now.moments = []
        try:
            responses.run(fight, step.command, (*step.responses, response))
        except SaveEndsError:
            is_kept = False
        else:
            is_kept = _is_attack(watch) and bool(table.faces)  # even if it has missed
            is_kept = is_kept or scales.of_what_happened(reactor) > without + 1e-6
        if is_kept:
            step.add(response, table)
        else:
            after.restore()
            fight.events, fight.tell, fight.now, fight.fired = earlier
        return is_kept


def _is_attack(watch: Watch) -> bool:
    return watch.harms and watch.attack.aims_at_triggerer
