"""What a hit or a save does: short clauses as the table types them, or a stat block's sentences."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, takewhile

from msgspec import Struct
from msgspec.structs import replace

from saveends.engine.grammar import Grammar, Phrase
from saveends.engine.play import effects, matching, results
from saveends.engine.play.dice import AmountRoll
from saveends.engine.play.results import Blow, Damage, Forced, Impose, Manual, Part, Parts
from saveends.engine.state.events import Acted
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation
from saveends.games.common.halves import HALF_DAMAGE, HalfDamage
from saveends.games.dnd5e.concentration import with_riders
from saveends.games.dnd5e.sheet import Fight
from saveends.rules.amounts import AMOUNT, read_amount
from saveends.rules.index import Rulebook
from saveends.rules.language import EVERYONE, React

_HARM = r"(?:\d+(?: \([^()]*\))? \w+ damage)"
_OPENING = re.compile(rf"({_HARM}(?: plus {_HARM})*|Half damage(?: only)?)(?:\.$|\. |, and )")
_ATTACKERS_TURN = re.compile(r"the (?!target|creature|ally)[\w-]+'s next turn")


class Grapple(Part, frozen=True):
    """A grapple, and whatever comes and goes with it."""

    conditions: tuple[str, ...]
    dc: int | None

    def land(self, blow: Blow) -> None:
        names, rules = with_riders(blow.target, self.conditions)
        source = blow.actor.name
        effects.apply(blow.fight, blow.target, names, source, dc=self.dc, rules=tuple(rules))


class Printed(Manual, frozen=True):
    """Words for the grammar of prose."""

    def on(self, blow: Blow) -> Parts:
        """What they do to one target. Damage that they deal at once is part of the one blow."""
        fight, name = blow.fight, blow.fight.now.ability
        reading = fight.readings.of_passage(blow.actor, name, self.text, "result")
        rules = results.result_rules(reading)
        at_once = takewhile(lambda it: it.do != "force-save", rules)
        harms = [it for it in at_once if (it.do, it.to, it.times) == ("damage", "target", None)]
        dealt = [_rolled(it, n) for n, it in enumerate(harms) if reaches(fight, it, name, blow.at)]
        # What is printed before the damage asks about the target as it was before.
        early = [it for it in rules[: rules.index(harms[0])] if it.only] if harms else []
        rest = tuple(
            replace(it, only=()) if it in early else it
            for it in rules
            if it not in harms and (it not in early or reaches(fight, it, name, blow.at))
        )
        return (*dealt, Rules(rest, reading.shown if rules else self.text))


class Outcomes(Grammar):
    """Reads `2d6+3 slashing damage plus 1d6 fire damage; prone`, and the printed forms."""

    durations = Grammar.durations | {
        "until the end of the target's next turn": "end:bearer",
        "until the start of the target's next turn": "start:bearer",
        "for 1 minute": "1m",
        "for 10 minutes": "10m",
        "for 1 hour": "1h",
    }

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.untimed = {"prone", "grappled"}

    def phrases(self) -> Iterator[Phrase]:
        yield HALF_DAMAGE
        yield (
            rf"\d+ \(({AMOUNT})\) ({self.type}) damage",
            lambda m: (Damage(read_amount(m[1]), m[2]),),
        )
        yield (
            r"(?:(?:you|the \w+) )?(push|pull)(?:es|s)?(?: the target)? (\d{1,6})(?: feet| ft)?",
            lambda m: (Forced(m[1], int(m[2])),),
        )
        yield r"(?:you|the \w+) knocks? the target prone", lambda _: (Impose(("prone",)),)
        yield (
            r"(?:the target is )?grappled(?: \(escape dc (\d{1,3})\))?(?: and (\w+))?",
            self._grapple,
        )
        yield from super().phrases()

    def _grapple(self, found: re.Match[str]) -> Parts | None:
        more = [self.wordings.get(it, "") for it in filter(None, [found[2]])]
        dc = int(found[1]) if found[1] else None
        return (Grapple(("grappled", *more), dc),) if all(more) else None

    def plain(self, text: str) -> str:
        return _ATTACKERS_TURN.sub("your next turn", super().plain(text))

    def _read(self, text: str) -> Parts:
        parts = super()._read(text)
        if not text.endswith(".") or all(it.automated or type(it) is HalfDamage for it in parts):
            return parts
        if (opening := _OPENING.match(text)) and (first := self.sequence(self.plain(opening[1]))):
            return (*first, Printed(text[opening.end() :]))
        return (Printed(text),)


class Rules(Part, frozen=True):
    """What some prose does to the target once the damage has landed, and what it leaves undone."""

    rules: tuple[React, ...]
    shown: str

    def land(self, blow: Blow) -> None:
        fight, name = blow.fight, blow.target.name
        at = replace(blow.at, target=name, targets=(name,))
        results.run_now(fight, blow.actor, fight.now.ability, self.rules, at)
        if self.shown:
            fight.hand_over(message("unread-clause", blow.target, text=self.shown))


class Rolled(Damage, frozen=True):
    """Damage as a blow has changed it. Each attack of one action keeps its own dice in a retake."""

    def roll(self, blow: Blow) -> int:
        amount, fight = blow.shaped(self.amount), blow.fight
        if not amount.dice:
            return max(0, amount.flat)
        nth = len([it for it in fight.events if type(it) is Acted and it.who == blow.actor.name])
        purpose = message("dnd5e.damage", type=self.type, nth=nth)
        roll = fight.roll(AmountRoll(blow.actor, purpose, amount.dice, amount.flat))
        return max(0, roll.total or 0)


@lru_cache(maxsize=4096)
def _rolled(damage: React, place: int) -> Rolled:
    """The same part for every target, so that it is rolled once."""
    return Rolled(read_amount(str(damage.amount)), damage.type)


class Result(Struct, frozen=True):
    """What an attack does on one result."""

    parts: Parts
    halves: bool
    """Whether it also deals half the damage of the better result."""
    harms: bool
    has_prose: bool

    @classmethod
    @lru_cache(maxsize=4096)
    def of(cls, read: Parts) -> "Result":
        """The result that has these parts. Every target gets the same, so its dice roll once."""
        parts = tuple([_for_a_blow(it) for it in read if type(it) is not HalfDamage])
        kinds = set(map(type, parts))
        return cls(parts, len(parts) < len(read), Rolled in kinds, Printed in kinds)

    def on(self, blow: Blow) -> Parts:
        """Its parts, for one target."""
        if not self.has_prose:
            return self.parts
        each = (it.on(blow) if type(it) is Printed else (it,) for it in self.parts)
        return tuple(chain.from_iterable(each))


def _for_a_blow(part: Part) -> Part:
    if isinstance(part, Damage):
        return Rolled(part.amount, part.type)
    return Printed(part.text) if type(part) is Manual and not part.tag else part


def reaches(fight: Fight, rule: React, ability: str, at: Situation) -> bool:
    """Whether a reaction's facts hold: those that it asks of the target, and then its own."""
    user, target = fight.creatures[at.actor or ""], fight.creatures[at.target or ""]
    applied = AppliedRule(rule, EVERYONE, user.name, None, ability)
    asked = fight.book.clauses_of(rule.only, target.conditions, at.facts)
    return matching.passes(fight, asked, applied, target, at) and matching.passes(
        fight, fight.book.clauses(rule, user.conditions, at.facts), applied, user, at
    )
