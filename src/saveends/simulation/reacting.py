"""Reactions in a simulated fight. They are taken as in live play, and kept if they do any good."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from saveends.analysis.choosing import Chooser
from saveends.analysis.rehearsal import changes_in
from saveends.analysis.tactics import NARROW, Move
from saveends.basics.errors import SaveEndsError
from saveends.engine.commands import AttackCommand, Command, TakeReaction, Use
from saveends.engine.commands.abilities import reactions_of
from saveends.engine.play import actions
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.situation import Situation
from saveends.history import attempts, offered, responses
from saveends.history.steps import Response
from saveends.rules.language import OFFER, AnyRule, React, Situational, chain
from saveends.simulation.checkpoints import Checkpoint
from saveends.simulation.tables import NotingTable

_IDLE = frozenset({"nothing", "say", "remind"})
_HOLDERS = (OFFER, "amend")
"""The reactions that do no more than the rules inside them."""
_ON_THE_MAP = frozenset(
    {"speed", "step-cost", "forced-distance", "incoming-forced", "stability", "move", "forced-move"}
)


class Watch(NamedTuple):
    """A reaction that may do some good, and the events that may set it off."""

    attack: AttackCommand
    events: frozenset[str]
    harms: bool
    """Whether it harms its target."""
    idle: frozenset[str | None]
    """Those of its benefits that come to nothing with no map."""


class Step:
    """A command that has been carried out, with the reactions to it so far."""

    def __init__(self, command: Command, table: NotingTable) -> None:
        self.command, self.table = command, table
        self.responses: tuple[Response, ...] = ()
        self.parts = [(command, table)]

    def for_live_play(self, fight: AnyFight) -> list[Command]:
        """The command and its reactions, each with its dice and answers."""
        return [table.written(_as_typed(fight, command)) for command, table in self.parts]


def _as_typed(fight: AnyFight, command: Command) -> Command:
    """An ability that has no targets can be given only with `use`."""
    if not isinstance(command, AttackCommand) or command.targets or not command.name:
        return command
    use = Use(who=command.who, ability=command.name, choose=command.choose)
    stored = to_builtins(replace(use.attack(fight), choose=command.choose))
    given = to_builtins(command).items()
    return replace(use, options={key: it for key, it in given if it != stored.get(key)})


class Reactions:
    """Watches each command of a fight for the triggers of everyone's reactions."""

    def __init__(self, chooser: Chooser, random: Random) -> None:
        self.chooser, self.random = chooser, random
        self.fight, self.tactics, self.cast = chooser.fight, chooser.tactics, chooser.appraisal.cast
        self._watches: dict[tuple[str, ...], list[Watch]] = {}
        sheets = map(self.cast.sheet, self.cast.kinds)
        self.reactors = [it.name for it in sheets if self.watches(it) or self.tactics.may_learn(it)]
        """Who may ever take one."""

    def watches(self, creature: Any) -> list[Watch]:
        """A creature's reactions, which may come and go with what it has marked and the like."""
        key = (creature.name, *self.fight.game.sheets.common_abilities(creature))
        if key not in self._watches:
            user = self.cast.kinds[creature.name][0]
            self._watches[key] = [
                watch
                for attack in reactions_of(self.fight, creature)
                if (watch := self._watch(creature, user, attack))
            ]
        return self._watches[key]

    def _watch(self, creature: Any, user: str, attack: AttackCommand) -> Watch | None:
        fight, appraisal = self.fight, self.chooser.appraisal
        offers = attack.offers(fight, creature)
        cues = [it.rule for it in responses.trigger_of(fight, creature, attack) or ()]
        if not (events := frozenset(hook for it in offers or cues for hook in it.hooks)):
            return None
        foe = self.cast.foes_of(user)[0]
        deed = appraisal.making(user, Move(attack, ""), foe)
        forecast = appraisal.forecast(appraisal.tried(attack.name, user, lambda: deed), user, foe)
        idle = frozenset(it.text for it in offers if it.text and not self._matter(it.rules))
        harms = forecast.target.good < 0
        rules = (*offers, *attack.reading(fight, creature).rules)
        is_of_use = harms or forecast.target.good or forecast.user.good > 0 or self._matter(rules)
        return Watch(attack, events, harms, idle) if is_of_use else None

    def _matter(self, rules: Iterable[AnyRule]) -> bool:
        """Whether any of these rules does more than move a creature."""
        for rule in rules:
            if isinstance(rule, React):
                for step in chain(rule):
                    if step.do in _HOLDERS:
                        if self._matter(step.rules):
                            return True
                    elif step.do not in _IDLE and step.do not in self.tactics.movements:
                        return True
            elif isinstance(rule, Situational) and not _ON_THE_MAP.issuperset(rule.hooks):
                return True
        return False

    def answer(self, step: Step, before: Checkpoint) -> None:
        """Let everyone react to a step."""
        fight = self.fight
        happened = {it.event for it in fight.now.moments or ()}
        for name in self.reactors if happened else ():
            reactor = fight.creatures[name]
            for watch in self.watches(reactor):
                if not happened.isdisjoint(watch.events) and self._is_able(reactor, watch.attack):
                    for reaction in self._openings(reactor, watch):
                        if self._take(step, before, reactor, watch, reaction):
                            break

    def _is_able(self, reactor: Any, attack: AttackCommand) -> bool:
        fight, kind = self.fight, self.tactics.kind_of(attack)
        at = Situation(self.tactics.facts_of(kind), reactor.name)
        return (
            self.tactics.is_ready(fight, reactor, attack)
            and actions.obstacle(fight, reactor, kind, at) is None
        )

    def _openings(self, reactor: Any, watch: Watch) -> Iterator[TakeReaction]:
        moments = [it for it in self.fight.now.moments or () if it.event in watch.events]
        fitting = attempts.fitting(self.fight, reactor, watch.attack, moments)
        for offer in dict.fromkeys([offer for offer, _ in fitting]):
            if offer.benefit in watch.idle or offer.proviso:
                continue
            if not offer.several:
                yield offer.command
            elif targets := self._fit_targets(reactor, watch, offer.choices)[:NARROW]:
                yield replace(offer.command, target=targets)

    def _fit_targets(self, reactor: Any, watch: Watch, names: Iterable[str]) -> tuple[str, ...]:
        """Foes for what harms, and for anything else allies first. The weakest lead."""
        every = [it for it in map(self.fight.creatures.peek, names) if not self.tactics.is_out(it)]
        foes = [it for it in every if it.side != reactor.side]
        fit = foes if watch.harms else [it for it in every if it not in foes] or foes
        return tuple(it.name for it in sorted(fit, key=self.tactics.left))

    def _aimed(
        self, step: Step, reactor: Any, watch: Watch, reaction: TakeReaction
    ) -> tuple[TakeReaction, Response]:
        fight = self.fight
        try:
            return reaction, responses.aim_reaction(
                fight, reaction, fight.now.moments or (), step.responses
            )
        except offered.NeedsTarget as need:
            if reaction.target or not (names := self._fit_targets(reactor, watch, need.names)):
                raise
            return self._aimed(step, reactor, watch, replace(reaction, target=names[:1]))

    def _take(
        self, step: Step, before: Checkpoint, reactor: Any, watch: Watch, reaction: TakeReaction
    ) -> bool:
        """Take the step again with a reaction. If that is no better, put it back as it was."""
        fight, scales = self.fight, self.chooser.scales_of(reactor)
        try:
            reaction, response = self._aimed(step, reactor, watch, reaction)
        except SaveEndsError:
            return False
        targets = [*map(fight.creatures.peek, response.targets)]
        is_attack = watch.harms and watch.attack.aims_at_triggerer
        if is_attack and any(it.side == reactor.side or it.dead for it in targets):
            return False
        events, now, table, after = fight.events, fight.now, fight.table, Checkpoint(fight)
        without = scales.of_what_happened(changes_in(fight, self.tactics, events, reactor.name))
        before.restore()
        retaking = NotingTable(step.command, self.random, self.tactics, step.table)
        fight.begin_command(retaking)
        fight.now.moments = []
        try:
            responses.run(fight, step.command, (*step.responses, response))
        except SaveEndsError:
            is_kept = False
        else:
            changes = changes_in(fight, self.tactics, fight.events, reactor.name)
            # An attack that has been rolled stands, even if it missed.
            is_kept = is_attack and bool(retaking.faces)
            is_kept = is_kept or scales.of_what_happened(changes) > without + 1e-6
        if is_kept:
            retaking.close()
            step.table, step.responses = retaking, (*step.responses, response)
            step.parts.append((reaction, retaking))
        else:
            after.restore()
            fight.events, fight.now, fight.table = events, now, table
        return is_kept
