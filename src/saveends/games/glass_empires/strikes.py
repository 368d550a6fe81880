"""Strikes, rolled or announced, and the text of what they do."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Count, about
from saveends.engine import commands
from saveends.engine.commands.abilities import Outline
from saveends.engine.commands.players import ForPlayers
from saveends.engine.grammar import Grammar, Phrase, read_result
from saveends.engine.play import actions, health, results
from saveends.engine.play.results import Blow, Parts
from saveends.engine.play.triggers import fire
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation, joined
from saveends.games.common.answering import Answering
from saveends.games.glass_empires import rolls
from saveends.games.glass_empires.sheet import Creature, Fight
from saveends.rules.language import Modify

SAVE_ACTION = "save-action"
_HALVES = {"crit": 4, "pass": 2, "seven": 1}
_SCALED = {"crit": [message("glass-empires.crit")], "seven": [message("glass-empires.seven")]}
_MELEE, _RANGED = frozenset({"strike", "melee"}), frozenset({"strike", "ranged"})
_COVER = {"no": (), "yes": ("half-cover",), "half": ("half-cover",), "full": ("full-cover",)}


class StrikeGrammar(Grammar):
    """Adds durations in rounds and by the clock: `prone for 2 rounds`."""

    def phrases(self) -> Iterator[Phrase]:
        yield r"(.+?) for ([1-9]\d{0,4}) (round|second|minute|hour|day)s?", self._timed
        yield from super().phrases()

    def _timed(self, match: re.Match[str]) -> Parts | None:
        until = f"rounds:{match[2]}" if match[3] == "round" else match[2] + match[3][0]
        match self.phrase(match[1]):
            case (results.Impose(conditions, ()),):
                return (results.Impose(conditions, (until,)),)
        return None


class Attack(Answering, frozen=True, kw_only=True):
    """Make a Strike: double damage on a Crit, whole on a Pass, half on a Seven."""

    aliases = ("strike",)
    one_target = True
    for_players = ForPlayers(
        "targets", "bonus", "adjacent", "cover", "long-range", unless_stored=("reach",)
    )
    reach: Annotated[Literal["melee", "ranged"] | None, about("melee if not said", bare=True)] = (
        None
    )
    damage: Annotated[Count | None, about("what a Pass deals; else the sheet's")] = None
    type: Annotated[str | None, about("the type of damage; else physical")] = None
    bonus: rolls.Bonus = 0
    adjacent: Annotated[bool | None, about("a ranged attacker is next to the target")] = None
    cover: Annotated[Literal["no", "yes", "half", "full"], about("the cover; alone, half")] = "no"
    long_range: Annotated[bool, about("it is ranged, and at long range")] = False
    effect: Annotated[str | None, about('what a Pass or a Crit also does: "burning"')] = None

    def check(self, fight: Fight) -> None:
        health.read_type(fight, self.type)
        if self.long_range and (self.reach == "melee" or self.adjacent):
            raise InvalidCommand("A Strike at long-range is neither melee nor adjacent.")

    def outline(self, user: Creature) -> Outline:
        if self.is_triggered:
            return self.outline_as_reaction()
        terms = [
            message("ability.action", action=SAVE_ACTION),
            message("text", text="ranged" if "ranged" in self.facts() else "melee"),
            message("glass-empires.rolled", bonus=self.bonus),
        ]
        damage = user.damage if self.damage is None else self.damage
        lines = []
        if damage is not None:
            for result in _HALVES:
                amount = _scaled(damage, result)
                lines.append(
                    message("glass-empires.deals", result=result, amount=amount, type=self.type)
                )
        if self.effect:
            lines.append(message("ability.result", result="Pass or Crit", text=self.effect))
        return Outline(terms, lines)

    def facts(self) -> frozenset[str]:
        """What the rules should know about it."""
        if self.reach != "ranged" and not self.long_range:
            return joined(_MELEE, *_COVER[self.cover])
        distance = [] if self.adjacent else ["distant"]
        if self.long_range:
            distance.append("long-range")
        return joined(_RANGED, *_COVER[self.cover], *distance)

    def run(self, fight: Fight) -> None:
        if self.is_triggered:
            self.react(fight, "free")
            return
        self.check(fight)
        striker, targets = fight.find(self.who), commands.creatures.living(fight, self.targets)
        if len(targets) != 1:
            raise InvalidCommand(f"A Strike has one target, not {len(targets)}.")
        self.for_target(0, 1).resolve(fight, striker, targets[0])

    def resolve(self, fight: Fight, striker: Creature, target: Creature) -> None:
        """Pay for it, roll it and land it."""
        facts, names = self.facts(), (target.name,)
        at = Situation(facts, striker.name, target.name, names)
        with (
            actions.take(
                fight, striker, SAVE_ACTION, self.as_action(), facts, targets=names, by=self.by
            ),
            self.resolving(fight, [striker], names, facts),
        ):
            save = rolls.prepare_attempt(
                fight, striker, message("text", text=self.name or "Strike"), at, self.bonus
            )
            unsaid = self.reach == "ranged" and self.adjacent is None and not self.long_range
            if unsaid and _turns_on_distance(save):
                fight.assume(message("glass-empires.distant", striker), Flip("adjacent", "yes"))
            result = rolls.roll_now(fight, save)
            after = Situation(joined(facts, result), striker.name, target.name, names)
            if result in _HALVES:
                self._land(Blow(fight, striker, target, after), result)
                _refund_a_kill(fight, striker, [target])
            else:
                fire(fight, striker, "missed", after)

    def _land(self, blow: Blow, result: str) -> None:
        fight = blow.fight
        whole = fight.need(blow.actor, "damage") if self.damage is None else self.damage
        amount, kind = _scaled(whole, result), health.read_type(fight, self.type)
        harms = results.harms_of(blow, {kind: amount})
        harms[0].reasons[:0] = _SCALED.get(result, ())
        fight.game.health.hurt_together(fight, [(blow.target, harm) for harm in harms])
        effect = self.effect if result != "seven" else None
        results.land_the_rest(blow, read_result(fight, effect) if effect else ())


def _scaled(damage: int, result: str) -> int:
    return damage * _HALVES[result] // 2


def _turns_on_distance(save: rolls.Save) -> bool:
    rules = (it.rule for it in save.reasons if isinstance(it, AppliedRule))
    return any(isinstance(rule, Modify) and "distant" in rule.when for rule in rules)


class Hit(commands.Hit, frozen=True, kw_only=True):
    """Spend the open turn's Save action on a Strike that the table worked out."""

    def facts(self) -> frozenset[str]:
        return frozenset({"strike"})

    def land(self, fight: Fight, blows: list[Blow], parts: Parts) -> None:
        super().land(fight, blows, parts)
        _refund_a_kill(fight, blows[0].actor, [blow.target for blow in blows])


def _refund_a_kill(fight: Fight, striker: Creature, targets: Sequence[Creature]) -> None:
    if striker.spent[-1:] == (SAVE_ACTION,) and any(target.dead for target in targets):
        striker.spent = striker.spent[:-1]
        fight.note(message("glass-empires.action-back", striker))
