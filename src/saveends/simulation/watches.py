"""Which triggered actions may do some good, and what one that follows an action does."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from saveends.analysis.tactics import Move, aimed
from saveends.engine.commands import AttackCommand
from saveends.engine.commands.abilities import triggered_actions
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.situation import Situation
from saveends.history import responses
from saveends.history.steps import Response
from saveends.rules.language import AnyRule, React, Situational, chain
from saveends.simulation.deciding.appraisal import Appraisal
from saveends.simulation.deciding.follow_ups import FollowUps
from saveends.simulation.deciding.rehearsal import Changes, Stage

_IDLE = frozenset({"nothing", "say", "remind"})


class Watch(NamedTuple):
    """A triggered action, or one of its benefits, and the events that may set it off."""

    attack: AttackCommand
    triggers: Sequence[React]
    events: frozenset[str]
    interrupts: bool
    """Whether it changes the action that it answers."""
    harms: bool
    """Whether it harms its target."""


class Watches:
    """The triggered actions of one cast."""

    def __init__(self, appraisal: Appraisal) -> None:
        self.appraisal, self.cast, self.tactics = appraisal, appraisal.cast, appraisal.tactics
        self.follow_ups = FollowUps(appraisal, lambda _: True)
        self._known: dict[tuple[str, ...], list[Watch]] = {}

    def of(self, fight: AnyFight, creature: Any) -> list[Watch]:
        """A creature's triggered actions, which may come and go as it marks foes and the like."""
        key = (creature.name, *fight.game.sheets.common_abilities(creature))
        if key not in self._known:
            self._known[key] = [
                watch
                for attack in triggered_actions(fight, creature)
                for benefit in {it.text: None for it in attack.offers(fight, creature)} or [None]
                if (watch := self._watch(fight, creature, replace(attack, benefit=benefit)))
            ]
        return self._known[key]

    def _watch(self, fight: AnyFight, creature: Any, attack: AttackCommand) -> Watch | None:
        triggers = [it for it in attack.offers(fight, creature) if it.text == attack.benefit]
        triggers = triggers or [
            it.rule for it in responses.trigger_of(fight, creature, attack) or ()
        ]
        if not (events := frozenset(on for it in triggers for on in it.subjects)):
            return None
        user, reading = self.cast.kinds[creature.name][0], attack.reading(fight, creature)
        foe = self.cast.foes_of(user)[0]
        changes = self._tried(user, attack, Response(None, (foe,), user, foe, 8))
        forecast = self.appraisal.forecast(changes, user, foe)
        if not (forecast.target.good or attack.comes_first or self._matter(reading.rules)):
            return None
        interrupts = responses.interrupts(fight, creature, attack)
        return Watch(attack, triggers, events, interrupts, forecast.target.good < 0)

    def _matter(self, rules: Iterable[AnyRule]) -> bool:
        """Whether any of these rules does more than move a creature."""
        on_the_map = self.tactics.on_the_map
        for rule in rules:
            if isinstance(rule, React):
                for step in chain(rule):
                    if step.do == "amend":
                        if self._matter(step.rules):
                            return True
                    elif step.do not in _IDLE and step.do not in self.tactics.movements:
                        return True
            elif isinstance(rule, Situational) and not on_the_map.issuperset(rule.subjects):
                return True
        return False

    def expected(
        self, fight: AnyFight, reactor: Any, watch: Watch, response: Response
    ) -> tuple[Changes, dict[str, Any]]:
        """What one that follows an action does, and the creature behind each stand-in."""
        cast, user = self.cast, self.cast.kinds[reactor.name][0]
        cast_as = {reactor.name: user}
        for name in (*response.targets[:1], response.affected, response.triggerer):
            if name and name not in cast_as and (other := fight.creature(name)):
                cast_as[name] = cast.stand_in(other, user)
        alike = Response(
            None,
            tuple(cast_as[it] for it in response.targets[:1] if it in cast_as),
            cast_as.get(response.affected or ""),
            cast_as.get(response.triggerer or ""),
            1 << response.amount.bit_length() >> 1,
        )
        behind = {role: fight.creatures.peek(name) for name, role in reversed(cast_as.items())}
        return self._tried(user, watch.attack, alike), behind

    def _tried(self, user: str, attack: AttackCommand, answered: Response) -> Changes:
        command = aimed(attack, user, answered.targets)

        def answer(fight: AnyFight) -> None:
            self.tactics.afford(fight, fight.creatures[user], Move(command, ""))
            fight.now.answering = Situation(
                affected=answered.affected, triggerer=answered.triggerer, amount=answered.amount
            )
            command.run(fight)

        def deed(stage: Stage) -> None:
            stage.carry_out(answer)
            self.follow_ups.on_stage(stage)

        key = ("triggered", user, attack.name, attack.benefit, answered)
        return self.cast.recall(
            key, lambda: self.cast.stage(user, follows_up=True).expect(user, deed)
        )
