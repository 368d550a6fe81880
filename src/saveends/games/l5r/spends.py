"""What opportunity can buy, as rows of a rules file, and which of it a check may ask for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from saveends.basics.errors import unknown
from saveends.basics.forms import Positive, as_key, doc
from saveends.basics.names import matches
from saveends.engine.state.messages import message
from saveends.engine.state.questions import Refused
from saveends.games.l5r.sheet import RINGS, Creature, Fight, Ring
from saveends.rules.index import Rulebook

CRITICAL = "critical"
OTHER_RINGS = tuple(ring for ring in RINGS if ring != "void")


class Spend(Struct, frozen=True, kw_only=True, rename="kebab"):
    """One thing that opportunity buys: a row of `[spends]`."""

    says: Annotated[str, doc("What it does, in a few words.")]
    ring: Annotated[Ring | None, doc("The ring that the check must use; else any.")] = None
    cost: Annotated[Positive, doc("The opportunity that it takes.")] = 1
    repeats: Annotated[bool, doc("One check can buy it again and again.")] = False
    needs: Annotated[Literal["attack", "strike"] | None, doc("What the check must be.")] = None
    do: Annotated[
        Literal["strife", "shed", "heal", "apply", "calm", "pierce", "step", "critical"],
        doc("Give strife, take strife or fatigue off, apply a condition, or act as its namesake."),
    ]
    to: Annotated[
        Literal["self", "another", "target"], doc("`another` is the target, unless one is named.")
    ] = "self"
    amount: Annotated[Positive, doc("How much, each time that it is bought.")] = 1
    condition: Annotated[str | None, doc("The condition to apply.")] = None
    takes: Annotated[
        Literal["ring", "condition"] | None,
        doc("What follows its colon: the applied condition's ring, or one that it suspends."),
    ] = None
    remove: Annotated[bool, doc("Homebrew: take this spend out of the game.")] = False


class Wish(NamedTuple):
    """A spend that the roller has named, with its recipient and its ring or condition."""

    name: str
    spend: Spend
    to: str
    detail: str | None = None


@lru_cache(maxsize=16)
def all_spends(book: Rulebook) -> dict[str, Spend]:
    """The spends in play, by name."""
    return {name: it for name, it in book.tables["spends"].items() if not it.remove}


@lru_cache(maxsize=1024)
def affordable(book: Rulebook, facts: frozenset[str], left: int) -> tuple[str, ...]:
    """The spends that so much opportunity buys, on a check with these facts."""
    return tuple(
        name
        for name, it in all_spends(book).items()
        if it.cost <= left and facts.issuperset(filter(None, (it.ring, it.needs)))
    )


def read_wishes(
    fight: Fight, who: Creature, words: Sequence[str], facts: frozenset[str], target: str | None
) -> list[Wish]:
    """What `spend=` names, for a check with these facts. What it could never buy is refused."""
    wishes: list[Wish] = []
    known = all_spends(fight.book)
    for word in words:
        typed, _, argument = map(str.strip, word.partition(":"))
        if (name := as_key(typed)) not in known:
            raise Refused(message("l5r.no-such-spend", who, name=typed, known=tuple(known)))
        spend = known[name]
        if spend.needs and spend.needs not in facts:
            raise Refused(message("l5r.spend-needs", who, name=name, needs=spend.needs))
        if spend.ring and spend.ring not in facts:
            fight.refuse(message("l5r.spend-ring", who, name=name, ring=spend.ring))
        if not spend.repeats and any(it.name == name for it in wishes):
            fight.refuse(message("l5r.spend-once", who, name=name))
        if argument and not (spend.takes or spend.to == "another"):
            raise Refused(message("l5r.spend-plain", who, name=name))
        named = None if spend.takes else argument
        to = _recipient(fight, who, name, spend, fight.find(named).name if named else target)
        detail = spend.takes and _detail(fight, who, name, spend, argument)
        wishes.append(Wish(name, spend, to, detail))
    return wishes


def _recipient(fight: Fight, who: Creature, name: str, spend: Spend, other: str | None) -> str:
    if spend.to == "self":
        return who.name
    if other is None or other == who.name:
        raise Refused(message("l5r.spend-whom", who, name=name, named=spend.to == "another"))
    if fight.creatures.peek(other).dead:
        raise Refused(message("is-dead", other))
    return other


def _detail(fight: Fight, who: Creature, name: str, spend: Spend, argument: str) -> str:
    open_to = details_for(fight.book, spend, who.conditions)
    if not argument or len(found := matches(argument, open_to)) != 1:
        raise Refused(message("l5r.spend-which", who, name=name, what=spend.takes, known=open_to))
    return found[0]


def details_for(book: Rulebook, spend: Spend, conditions: Sequence[str]) -> tuple[str, ...]:
    """What may follow the colon of a spend that takes a ring, or one of these conditions."""
    if spend.takes == "ring":
        return OTHER_RINGS
    return tuple(it for it in conditions if it in book.names and not book.conditions[it].minor)


def mistakes(book: Rulebook) -> Iterator[tuple[str, str]]:
    """The place and message of each mistake in the table."""
    for name, it in all_spends(book).items():
        place = f"spends.{name}"
        if name != as_key(name) or {*":,"} & {*name}:
            yield place, "Write its name as a word in lower case."
        if (it.do == "apply") != (it.condition is not None):
            yield place, 'The key "condition" goes with do = "apply", which needs it.'
        elif it.condition and it.condition not in (*book.names, *book.removed):
            yield f"{place}, condition", unknown("condition", it.condition, book.names)
        if it.takes and (it.do != "apply" or it.to != "self"):
            yield f"{place}, takes", "It is for a condition that the roller applies to itself."
        if (it.do == CRITICAL) != (name == CRITICAL):
            yield f"{place}, do", f"Only spends.{CRITICAL} is a critical strike."
