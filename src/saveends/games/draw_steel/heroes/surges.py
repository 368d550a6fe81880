"""Spending surges on an ability's damage, or on its potency."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from saveends.basics.names import plural
from saveends.engine.play.counters import set_counter
from saveends.engine.play.results import Blow, Damage, Parts
from saveends.engine.state.messages import because, message
from saveends.engine.state.questions import Refused
from saveends.games.draw_steel.sheet import SURGES, Creature, Fight, highest
from saveends.games.draw_steel.tiers import Potency
from saveends.rules.language import AnyRule, Forbid, Modify

MOST = 3
FOR_POTENCY = 2
_FEATURE = "Surges"


class Surges(Struct, frozen=True):
    """How many go to damage, and whether two go to potency, each with its target's place.

    A place that the command does not give is the user's to choose, once the tiers are known.
    """

    count: int = 0
    damaged: int | None = None
    potency: bool = False
    weakened: int | None = None

    @classmethod
    def of(cls, damage: Sequence[int], potency: Sequence[int]) -> "Surges":
        """From what a command gives for its targets, in order."""
        places = [[n for n, it in enumerate(given) if it] or [0] for given in (damage, potency)]
        if any(it[1:] for it in places):
            raise Refused(message("draw-steel.surges-on-one"))
        damaged, weakened = places[0][0], places[1][0]
        return cls(
            max(damage),
            damaged if damage[1:] else None,
            any(potency),
            weakened if potency[1:] else None,
        )

    def check(self, fight: Fight, user: Creature, *, rolled: bool) -> None:
        """Refuse them, before any dice are thrown, if they cannot be spent."""
        has, wanted = user.counters.get(SURGES, 0), self.count + FOR_POTENCY * self.potency
        if wanted and (bans := fight.rules(Forbid, user, "surges")):
            fight.refuse(because(message("draw-steel.no-surges", user), bans))
        if self.count > MOST:
            fight.refuse(message("draw-steel.too-many-surges", user))
        if self.count and not rolled:
            fight.refuse(message("draw-steel.surges-need-a-roll", user))
        if wanted > has:
            fight.refuse(message("draw-steel.too-few-surges", user, wanted=wanted, has=has))

    def spend(self, arrivals: Sequence[tuple[Blow, Parts]], riders: Sequence[AnyRule]) -> None:
        """Spend them, once the tiers are known. Any that would do nothing there are kept."""
        if self.count:
            _add_damage(*_chosen(arrivals, self.damaged, "damage"), self.count)
        if self.potency:
            blow, parts = _chosen(arrivals, self.weakened, "potency")
            _raise_potency(blow, any(map(_has_potency, (*parts, *riders))))


def _chosen(
    arrivals: Sequence[tuple[Blow, Parts]], place: int | None, what: str
) -> tuple[Blow, Parts]:
    if place is not None or not arrivals[1:]:
        return arrivals[place or 0]
    first, names = arrivals[0][0], tuple(blow.target.name for blow, _ in arrivals)
    asked = message("draw-steel.ask-surges", first.actor, what=what)
    return arrivals[names.index(first.fight.choose(f"surge-{what}", asked, names))]


def _add_damage(blow: Blow, parts: Parts, count: int) -> None:
    fight, user = blow.fight, blow.actor
    if not any(isinstance(part, Damage) for part in parts):
        fight.note(message("draw-steel.surges-kept", user, what="damage"))
        return
    _spend(fight, user, count)
    extra = count * max(0, highest(user))
    says = f"{extra:+} damage for {plural(count, 'surge')}."
    rule = Modify(says=says, on="incoming-extra", when=("surged",), add=extra)
    fight.subjects.lend(blow.target.name, _FEATURE, [rule])
    blow.at = replace(blow.at, facts=blow.at.facts | {"surged"})


def _raise_potency(blow: Blow, has_potency: bool) -> None:
    fight, user = blow.fight, blow.actor
    if not has_potency:
        fight.note(message("draw-steel.surges-kept", user, what="potency"))
        return
    _spend(fight, user, FOR_POTENCY)
    rule = Modify(says="+1 potency for 2 surges.", on="incoming-potency", add=1)
    fight.subjects.lend(blow.target.name, _FEATURE, [rule])


def _has_potency(value: object) -> bool:
    """Whether a part of a result or a rule tests a potency, at any depth, or leaves one as text."""
    if isinstance(value, str):
        return "potency:" in value or "<" in value
    inner = astuple(value) if isinstance(value, Struct) else value
    return isinstance(value, Potency) or (
        isinstance(inner, tuple) and any(map(_has_potency, inner))
    )


def _spend(fight: Fight, user: Creature, count: int) -> None:
    left = max(0, user.counters.get(SURGES, 0) - count)
    set_counter(fight, user, SURGES, left, cause=message("draw-steel.surges-spent", user))
