"""Changing a check once its dice are seen: its TN, and what its opportunity buys."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec import Struct, convert
from msgspec.structs import replace

from saveends.basics.forms import Number, Positive, about
from saveends.engine import commands
from saveends.engine.commands.history import Purchase, Purse
from saveends.engine.state.events import Event, Noted, Roll
from saveends.engine.state.messages import message
from saveends.engine.state.progress import Moment
from saveends.engine.state.questions import Refused
from saveends.engine.state.situation import PLAIN
from saveends.games.l5r import opportunity, rolls, spends
from saveends.games.l5r.sheet import Creature, Fight
from saveends.games.l5r.spends import Spend, Wish
from saveends.rules.language import Modify


class Amend(commands.Amendment, frozen=True, kw_only=True):
    """Take the last action again on the same dice, with a change or with opportunity spent."""

    tn: Annotated[Number, about("added to its TN")] = 0
    spend: rolls.Spends = ()
    who: Annotated[str | None, about("who spends; else who rolled first", names="creature")] = None
    check: Annotated[Positive, about("which of their checks, if they made several")] = 1

    def adjustments(self) -> list[Modify]:
        harder = Modify(says=f"{self.tn:+} TN.", on="incoming-roll", add=self.tn)
        return super().adjustments() + ([harder] if self.tn else [])

    def for_a_roll(self, fight: Fight, moments: Sequence[Moment]) -> Self | None:
        if not self.spend:
            self.reject("who", "check", because="it goes with spend")
            return None
        rollers = [it.at.affected for it in moments if it.event == "checked"]
        who = fight.find(self.who).name if self.who else next(iter(rollers), None)
        if rollers.count(who) < self.check:
            raise Refused(message("l5r.no-such-check", who))
        return replace(self, who=who)

    @classmethod
    def purses(cls, fight: Fight, events: Sequence[Event]) -> list[Purse]:
        found = []
        checks: Counter[str | None] = Counter()
        for event in events:
            if isinstance(event, Roll) and event.symbols:
                checks[event.who] += 1
            elif isinstance(event, Noted) and event.message.code == "l5r.unspent":
                who = fight.creatures.peek(event.who or "")
                rest = convert(event.message.details, _Rest)
                named = rest.bought if rest.by_default else ()
                ready = cls(who=who.name, check=checks[who.name], spend=named)
                purchases = tuple(_purchases(fight, who, rest, ready))
                if not who.dead:
                    found.append(Purse(who.name, "opportunity", rest.left, purchases))
        return found


class _Rest(Struct):
    """What `opportunity.report_the_rest` said of a check."""

    left: int
    names: tuple[str, ...]
    target: str | None
    passed: bool
    conditions: tuple[str, ...]
    strife: int
    bought: tuple[str, ...]
    by_default: bool
    """Whether nothing was named for it, so that naming more must name what it bought too."""


def _purchases(fight: Fight, who: Creature, rest: _Rest, ready: Amend) -> Iterator[Purchase]:
    """The spends that would do some good."""
    rows = spends.all_spends(fight.book)
    for name in rest.names:
        for choice, wish in _ways(fight, who, name, rows[name], rest):
            if _helps(fight, wish, rest) and not opportunity.obstacle(
                fight, who, wish, rest.passed, PLAIN
            ):
                word = f"{name}:{choice}" if choice else name
                command = replace(ready, spend=(*ready.spend, word))
                yield Purchase(name, wish.spend.cost, wish.spend.says, command, choice)


def _ways(
    fight: Fight, who: Creature, name: str, spend: Spend, rest: _Rest
) -> list[tuple[str | None, Wish]]:
    """Each thing that could follow a spend's colon, the likeliest first, and its wish."""
    if spend.takes:
        details = spends.details_for(fight.book, spend, rest.conditions)
        return [(it, Wish(name, spend, who.name, it)) for it in details]
    if spend.to == "another":
        kindly = spend.do in ("shed", "heal")
        others = fight.where(lambda it: not it.dead and it.name != who.name)
        others.sort(key=lambda it: ((it.side == who.side) != kindly, it.name != rest.target))
        return [(it.name, Wish(name, spend, it.name)) for it in others]
    recipient = fight.creature(who.name if spend.to == "self" else rest.target)
    return [(None, Wish(name, spend, recipient.name))] if recipient and not recipient.dead else []


def _helps(fight: Fight, wish: Wish, rest: _Rest) -> object:
    recipient = fight.creatures.peek(wish.to)
    match wish.spend.do:
        case "calm":
            return rest.strife and recipient.strife
        case "shed":
            return recipient.strife
        case "heal":
            return recipient.fatigue
        case "pierce":
            pierced = rest.bought.count(wish.name) * wish.spend.amount
            return rest.passed and (recipient.armor is None or recipient.armor > pierced)
    return True
