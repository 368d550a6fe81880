"""An ability's own rules, which its user has for as long as it is being resolved."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from saveends.engine.play.fight import AnyFight
from saveends.engine.play.results import run_now
from saveends.engine.play.triggers import fire
from saveends.engine.state.messages import message
from saveends.engine.state.progress import Progress
from saveends.engine.state.records import Creature
from saveends.engine.state.situation import Situation
from saveends.rules.language import AnyRule, React
from saveends.rules.prose.readings import Reading

THE_TABLE = "From the table"
"""What the table's own changes to an action are cited as."""


class Riders(Struct):
    """Resolve the ability inside `with`. What its riders do comes once it has landed."""

    fight: AnyFight
    users: Sequence[Creature]
    name: str
    reading: Reading
    adjusted: Mapping[str, Sequence[AnyRule]]
    """The rules that the command's options give each target."""
    at: Situation
    _outer: Progress | None = None

    def __enter__(self) -> None:
        fight, reading = self.fight, self.reading
        if reading.sentences:
            self._open(self.users[0])
        # An ability may be set off in the middle of another, whose own state must come back.
        self._outer = outer = fight.now
        fight.now = replace(
            outer,
            lent={**outer.lent},
            outer=outer,
            ability=self.name,
            blows={},
            dealt=0,
            imposed=[],
            thrown={},
        )
        if reading.meanwhile:
            for user in self.users:
                fight.subjects.lend(user.name, self.name, reading.meanwhile)
        for name, rules in self.adjusted.items():
            fight.subjects.lend(name, THE_TABLE, rules)
        if reading.sentences:
            targets = map(fight.creatures.peek, self.at.targets)
            fight.now.before = {it.name: (it.conditions, (*it.effects,)) for it in targets}
            run_now(fight, self.users[0], self.name, reading.on_declared, self.at)
        if "declared" in fight.subjects[self.users[0].name]:
            fire(fight, self.users[0], "declared", self.at)

    def _open(self, user: Creature) -> None:
        """Hand over what does not run, and make the changes that are an answer."""
        fight = self.fight
        for sentence in self.reading.sentences:
            if sentence.shown:
                fight.hand_over(message("text", user, text=sentence.shown))
            if not self.at.targets and any(map(_is_for_targets, sentence.rules)):
                fight.hand_over(message("unaimed", user, text=sentence.text))
        if fight.now.answering:
            self._answer(user)
        elif answers := dict.fromkeys([it.says for it in self.reading.on_answer]):
            fight.hand_over(message("only-as-reaction", user, text=" ".join(answers)))

    def __exit__(self, error: object, *_: object) -> None:
        fight, inner = self.fight, self.fight.now
        try:
            if error is not None:
                return
            if inner.held_back is None:
                self._land()
            else:
                inner.held_back.append(partial(self._land_later, inner))
        finally:
            fight.now = self._outer or inner

    def _answer(self, user: Creature) -> None:
        """Change the action that this one answers. A new target comes first, as the rest is its."""
        for rule in sorted(self.reading.on_answer, key=lambda it: it.do != "redirect"):
            for link in (
                replace(rule, then=()),
                *(replace(it, says=rule.says) for it in rule.then),
            ):
                run_now(self.fight, user, self.name, [link], self._situation())

    def _situation(self) -> Situation:
        if (answered := self.fight.now.answering) is None:
            return self.at
        return replace(
            self.at,
            affected=answered.affected,
            triggerer=answered.triggerer,
            amount=answered.amount,
        )

    def _land(self) -> None:
        fight, user = self.fight, self.users[0]
        if self.reading.on_use or "used" in fight.subjects[user.name]:
            at = self._situation()
            at = replace(at, facts=fight.now.blows.get(at.target or "", at).facts)
            for rule in self.reading.on_use:
                for doer, share in self._shares(rule, at):
                    run_now(fight, doer, self.name, [rule], share)
            for other in self.users[1:]:
                run_now(fight, other, self.name, self._on_its_user(), at)
            fire(fight, user, "used", at)

    def _shares(self, rule: React, at: Situation) -> list[tuple[Creature, Situation]]:
        """Of several users, each does to its own targets what the rule does to `the target`."""
        blows, shares = self.fight.now.blows, []
        if self.users[1:] and "targets" in (rule.to, rule.against):
            for user in self.users:
                own = tuple(it for it in at.targets if blows.get(it, at).actor == user.name)
                if own:
                    share = replace(at, actor=user.name, target=own[0], targets=own)
                    shares.append((user, replace(share, facts=blows.get(own[0], at).facts)))
        return shares or [(self.users[0], at)]

    def _on_its_user(self) -> list[React]:
        """What each of several users gains. All else is done once, for them all."""
        return [it for it in self.reading.on_use if (it.do, it.to) == ("apply", "bearer")]

    def _land_later(self, progress: Progress) -> None:
        outer, self.fight.now = self.fight.now, progress
        progress.lent, progress.redirects = {}, {}
        self._land()
        self.fight.now = outer


def _is_for_targets(rule: AnyRule) -> bool:
    """Whether it does something to an ability's targets, beyond what its roll does."""
    if not isinstance(rule, React) or rule.do in ("attach", "test"):
        return False
    return (rule.on, rule.to) == ("used", "targets")
