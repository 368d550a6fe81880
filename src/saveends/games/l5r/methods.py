"""The ways to inflict a condition, as rows of a rules file, and which are open to whom."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.forms import Count, Number, Positive, doc, read_choice
from saveends.basics.names import fold
from saveends.engine.play import actions
from saveends.engine.state.messages import Message, message
from saveends.engine.state.questions import Refused
from saveends.engine.state.situation import Situation
from saveends.games.l5r.sheet import Creature, Fight, Ring, is_armed, read_range
from saveends.rules.index import Rulebook

WEAPON = "weapon"


class Method(Struct, frozen=True, kw_only=True, rename="kebab"):
    """One way to inflict one condition: a row of `[methods]`."""

    condition: Annotated[str, doc("What it inflicts.")]
    method: Annotated[str, doc("Its word in method=. A condition's first is the default.")]
    how: Annotated[str, doc("A ready description of the deed.")]
    action: Annotated[Literal["attack", "scheme"], doc("The type of action.")] = "attack"
    skill: Annotated[str, doc("The skill rolled.")]
    ring: Annotated[Ring, doc("The stance that it needs.")]
    tn: Annotated[Positive, doc("Its TN, before modifiers.")] = 2
    range: Annotated[str | Count, doc('A band, two such as "1-2", or "weapon".')]
    usual_range: Annotated[Count | None, doc("The range assumed; else the nearest.")] = None
    free_hand: Annotated[bool, doc("It needs a free hand.")] = False
    quality: Annotated[str | None, doc("It needs a weapon with this quality.")] = None
    item: Annotated[bool, doc("It needs an item, and uses it up.")] = False
    obscuring: Annotated[bool, doc("Either party must be in Obscuring terrain.")] = False
    loud: Annotated[bool, doc("It cannot be done quietly.")] = False
    backfires_at: Annotated[Count | None, doc("At this range the attacker gets it too.")] = None
    resist: Annotated[str, doc("The skill that resists it.")] = "fitness"
    sustain: Annotated[bool, doc("It can be sustained.")] = False
    sustain_needs: Annotated[str | None, doc("Only on a target with this condition.")] = None
    remove: Annotated[bool, doc("Homebrew: take this method out of the game.")] = False

    @property
    def with_weapon(self) -> bool:
        """Whether the readied weapon is what does it."""
        return self.range == WEAPON or self.quality is not None

    @property
    def terms(self) -> Message:
        """What it rolls, and where it works."""
        return message(
            "l5r.method-terms",
            skill=self.skill,
            ring=self.ring,
            range=None if self.range == WEAPON else str(self.range),
            obscuring=self.obscuring,
            sustain=self.sustain,
            needs=self.sustain_needs if self.sustain else None,
        )


class ResistRow(Struct, frozen=True):
    """The TN to resist one condition in each stance: a row of `[resist]`."""

    air: Number = 2
    earth: Number = 2
    fire: Number = 2
    water: Number = 2
    void: Number = 2


@lru_cache(maxsize=16)
def all_methods(book: Rulebook) -> Sequence[Method]:
    """The methods in play, in the order of the rules files."""
    rows = book.tables["methods"].values()
    return [it for it in rows if not it.remove and it.condition in book.names]


@lru_cache(maxsize=256)
def find_method(book: Rulebook, condition: str, word: str | None) -> Method:
    """The method of this name for a condition, or else its first."""
    every = all_methods(book)
    own = {it.method: it for it in every if it.condition == condition}
    if not own:
        known = tuple(dict.fromkeys(it.condition for it in every))
        raise Refused(message("l5r.not-inflictable", condition=condition, known=known))
    if word is None:
        return next(iter(own.values()))
    name = read_choice("method", word, tuple(dict.fromkeys(it.method for it in every)))
    if name not in own:
        raise Refused(
            message("l5r.no-such-method", method=name, condition=condition, known=tuple(own))
        )
    return own[name]


def stance_tn(book: Rulebook, condition: str, stance: Ring) -> int:
    """The TN to resist a condition in a stance. Its floor comes before any increase."""
    return max(1, int(getattr(book.tables["resist"].get(condition, ResistRow()), stance)))


def mistakes(book: Rulebook) -> Iterator[tuple[str, str]]:
    """The place and message of each mistake in the two tables."""
    seen: dict[tuple[str, str], str] = {}
    for key, it in book.tables["methods"].items():
        place = f"methods.{key}"
        if it.remove:
            continue
        for field, name in (("condition", it.condition), ("sustain-needs", it.sustain_needs)):
            if name is not None and name not in (*book.names, *book.removed):
                yield f"{place}, {field}", unknown("condition", name, book.names)
        if it.condition in book.names and it.condition not in book.tables["resist"]:
            yield place, f"It needs the TNs to resist it, in the table [resist.{it.condition}]."
        if (twin := seen.setdefault((it.condition, it.method), key)) != key:
            yield f"{place}, method", f"methods.{twin} already has this condition and method."
        for field in ("method", "skill", "resist", "quality"):
            if (word := getattr(it, field)) is not None and (not word or word != fold(word)):
                yield f"{place}, {field}", "Write it as a word in lower case."
        try:
            if it.range != WEAPON and it.usual_range not in (None, *read_range(it.range)):
                yield f"{place}, usual-range", f"It lies outside the range, {it.range}."
        except InvalidCommand as error:
            yield f"{place}, range", str(error)
    for name in book.tables["resist"]:
        if name not in book.conditions:
            yield f"resist.{name}", unknown("condition", name, book.names)


def lacks(attacker: Creature, method: Method) -> Iterator[Message]:
    """What the attacker's sheet lacks for this method."""
    if attacker.stance not in (None, method.ring):
        yield message("l5r.needs-stance", attacker, ring=method.ring, stance=attacker.stance)
    if method.free_hand and attacker.hands == 2:
        yield message("l5r.needs-hand", attacker)
    if method.quality and not (is_armed(attacker) and method.quality in attacker.qualities):
        yield message("l5r.needs-quality", attacker, quality=method.quality)
    elif method.with_weapon and not is_armed(attacker):
        yield message("l5r.needs-weapon", attacker)
    if method.item and not attacker.items:
        yield message("l5r.needs-item", attacker)


def cannot_sustain(method: Method, target: Creature) -> Message | None:
    """Why this method cannot be sustained on this target, if it cannot."""
    if not method.sustain:
        return message("l5r.never-sustained", condition=method.condition, method=method.method)
    if method.sustain_needs and method.sustain_needs not in target.conditions:
        return message("l5r.sustain-needs", target, condition=method.sustain_needs)
    return None


class Opening(NamedTuple):
    """A method as it stands for one attacker against one target."""

    method: Method
    obstacles: tuple[Message, ...]
    """Why it cannot be tried now. Range and terrain are the table's to say, and do not count."""


def openings(fight: Fight, attacker: Creature, target: Creature) -> list[Opening]:
    """Every method, with why it is closed to this attacker against this target. Changes nothing."""
    found = []
    for method in all_methods(fight.book):
        facts = frozenset({method.action, "check", "inflict"})
        at = Situation(facts, attacker.name, target.name, (target.name,))
        whys = [
            actions.obstacle(fight, attacker, method.action, at),
            message("is-dead", target) if target.dead else None,
            message("l5r.needs-another") if target.name == attacker.name else None,
            message("l5r.immune", target) if method.condition in target.immune else None,
            *lacks(attacker, method),
        ]
        found.append(Opening(method, tuple(filter(None, whys))))
    return found
