"""Attacks: rolled with `attack`, or announced with `hit`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Number, about
from saveends.engine import commands
from saveends.engine.commands.abilities import Outline
from saveends.engine.play import actions, results
from saveends.engine.play.results import Blow, Damage, Parts
from saveends.engine.play.triggers import mark
from saveends.engine.state.events import Flip, Roll
from saveends.engine.state.messages import because, message
from saveends.engine.state.situation import Situation
from saveends.games.gamma_world import rolls
from saveends.games.gamma_world.powers import Power, read_power
from saveends.games.gamma_world.sheet import DEFENSE_NAMES, ActionKind, Creature, Defense, Fight
from saveends.rules.language import Forbid

Usage = Annotated[Literal["at-will", "encounter"], about("how often it can be used", bare=True)]
Advantage = Annotated[bool, about("it has combat advantage for some other reason", per_target=True)]
Cover = Annotated[Literal["no", "yes", "superior"], about("the target's cover", per_target=True)]
Concealment = Annotated[Literal["no", "yes", "total"], about("its concealment", per_target=True)]

_COVER = {"yes": "cover", "superior": "superior-cover"}
_CONCEALMENT = {"yes": "concealment", "total": "total-concealment"}


class Attack(commands.AttackCommand, frozen=True, kw_only=True):
    """Roll a d20 against each target: by default in melee, against AC, as a standard action."""

    reach: Annotated[Literal["melee", "ranged", "close", "area"], about("its type", bare=True)] = (
        "melee"
    )
    vs: Annotated[Defense, about("the defense that it must reach")] = "ac"
    bonus: Annotated[Number | None, about("added to the roll", per_target=True)] = None
    hit: Annotated[str, about('such as "2d6+4 fire damage; dazed (save ends)"')] = ""
    miss: Annotated[str, about('such as "half damage"')] = ""
    action: Annotated[ActionKind, about("the action that it takes", bare=True)] = "standard"
    usage: Usage = "at-will"
    flanking: Annotated[bool, about("it flanks the target", per_target=True)] = False
    advantage: Advantage = False
    adjacent: Annotated[bool | None, about("it is next to the target", per_target=True)] = None
    cover: Cover = "no"
    concealment: Concealment = "no"
    crit: Annotated[bool | None, about("whether the first announced total was a natural 20")] = None

    def check(self, fight: Fight) -> None:
        self.power(fight)

    def outline(self, user: Creature) -> Outline:
        roll = message("gamma-world.roll", bonus=self.bonus or 0, defense=DEFENSE_NAMES[self.vs])
        keywords = [message("text", text=word) for word in (self.usage, self.reach)]
        texts = (("Hit", self.hit), ("Miss", self.miss))
        results = [message("ability.result", result=key, text=text) for key, text in texts if text]
        return Outline([message("ability.action", action=self.action), *keywords, roll], results)

    def power(self, fight: Fight) -> Power:
        """What it does on each result."""
        return read_power(fight.book, self.hit, self.miss)

    def facts(self) -> frozenset[str]:
        """What the rules should know about it."""
        return _facts(
            self.reach,
            self.usage,
            self.flanking,
            self.advantage,
            self.adjacent,
            self.cover,
            self.concealment,
        )

    def run(self, fight: Fight) -> None:
        if not self.targets:
            raise InvalidCommand(f"{self.name or 'An attack'} needs targets.")
        self.resolve(fight, fight.find(self.who), commands.creatures.living(fight, self.targets))

    def resolve(self, fight: Fight, attacker: Creature, targets: Sequence[Creature]) -> None:
        """Pay for it, roll against each target, and then land it on them all."""
        facts, power = self.facts(), self.power(fight)
        names = tuple([target.name for target in targets])
        action = self.as_action()
        with (
            actions.take(fight, attacker, self.action, action, facts, targets=names, by=self.by),
            self.resolving(fight, [attacker], names, facts),
        ):
            if (
                self.usage == "encounter"
                and self.name
                and not mark(attacker, f"used/{self.name}", 0)
            ):
                fight.refuse(message("gamma-world.power-used", attacker, name=self.name))
            self._attack(fight, attacker, targets, power)

    def _attack(
        self, fight: Fight, attacker: Creature, targets: Sequence[Creature], power: Power
    ) -> None:
        names = tuple([target.name for target in targets])
        hits: list[tuple[Blow, Parts]] = []
        misses: list[tuple[Blow, Parts]] = []
        for place, target in enumerate(targets):
            own = self.for_target(place, len(targets))
            at = Situation(own.facts(), attacker.name, target.name, names)
            blow = Blow(fight, attacker, target, at)
            result = own._roll(blow).result
            if result == "miss":
                misses.append(_missed(blow, power))
                continue
            if not (power.hit or power.miss):
                text = fight.ask_result("hit", message("gamma-world.ask-hit", attacker, target))
                power = read_power(fight.book, text, "")
            hits.append((blow, power.crit if result == "crit" else power.hit))
        results.deliver(hits + misses)

    def _roll(self, blow: Blow) -> Roll:
        fight, attacker, at = blow.fight, blow.actor, blow.at
        if self.bonus is None and not fight.table.announces(rolls.AttackRoll):
            fight.assume(message("gamma-world.no-bonus", attacker), Flip("bonus"))
        check = rolls.attack_roll(fight, attacker, blow.target, self.vs, self.bonus or 0, at)
        if self.bonus is None or self.crit is False:
            check.twenty = False
        if self.crit and at.target == at.targets[0]:
            if not fight.table.announces(rolls.AttackRoll):
                self.reject(
                    "crit",
                    because="it goes with an announced total, and a rolled die shows its own 20",
                )
            check.twenty = True
        return fight.roll(check)


@lru_cache(maxsize=1024)
def _facts(
    reach: str,
    usage: str,
    flanking: bool,
    advantage: bool,
    adjacent: bool | None,
    cover: str,
    concealment: str,
) -> frozenset[str]:
    stated = [
        flanking and "flanking",
        advantage and "advantage",
        {True: "adjacent", False: "distant", None: None}[adjacent],
        _COVER.get(cover),
        _CONCEALMENT.get(concealment),
    ]
    return frozenset({"attack", reach, usage, *(fact for fact in stated if fact)})


def _missed(blow: Blow, power: Power) -> tuple[Blow, Parts]:
    """What a miss does to this target. Damage that it is spared is never rolled."""
    fight, target, at = blow.fight, blow.target, blow.at
    facts = at.facts | ({"miss", "half"} if power.halved else {"miss"})
    blow.at = Situation(facts, at.actor, at.target, at.targets)
    harmless = tuple(part for part in power.miss if not isinstance(part, Damage))
    if harmless != power.miss and (bans := fight.rules(Forbid, target, "miss-damage", blow.at)):
        fight.note(because(message("gamma-world.no-damage", target), bans))
        return blow, harmless
    return blow, power.miss


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Spend the open turn's standard action on a result that the table worked out."""

    usage: Usage = "at-will"

    def facts(self) -> frozenset[str]:
        return frozenset({"attack", self.usage})
