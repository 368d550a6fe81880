"""The features that a creature has in force, and the numbers that they add up to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from saveends.basics import limits
from saveends.games.draw_steel.forge_steel import shapes
from saveends.games.draw_steel.forge_steel.elements import Feature, squeezed
from saveends.games.draw_steel.forge_steel.shapes import Item, Kit, Modifier
from saveends.games.draw_steel.sheet import CHARACTERISTICS

_MOST_FEATURES = 1000
_CHOICES = ("choice", "perk", "domainfeature", "taggedfeaturechoice", "ancestryfeaturechoice")
_IMBUED_STAMINA = {1: 6, 5: 6, 9: 9}
_IMBUED_KEYWORDS = {"imbuedweapon": ("Weapon",), "imbuedimplement": ("Magic", "Psionic")}


def in_force(features: Iterable[Feature], level: int) -> list[Feature]:
    """These features and all that they bring, each after the one that brings it."""
    found = _unfolded(features, level)
    for feature in found:  # a switch may bring more switches, so this list grows as it is read
        if feature.kind == "switchoptions":
            found += _unfolded(_switched(feature, found), level)
            limits.within(len(found), _MOST_FEATURES, "features")
    return found


def _unfolded(features: Iterable[Feature], level: int) -> list[Feature]:
    found = []
    waiting = list(features)[::-1]
    while waiting:
        found.append(feature := waiting.pop())
        waiting += _brought(feature, level)[::-1]
        limits.within(len(found) + len(waiting), _MOST_FEATURES, "features")
    return found


def _brought(feature: Feature, level: int) -> list[Feature]:
    """The features directly inside one that are chosen, or that need no choosing."""
    match feature.kind:
        case kind if kind in _CHOICES:
            return feature.parts("selected", Feature)
        case "multiplefeatures":
            return feature.parts("features", Feature)
        case "kit" | "complication":
            return [it for each in feature.parts("selected", Kit) for it in each.features]
        case "domain":
            domains = feature.parts("selected", shapes.Domain)
            return [it for domain in domains for it in domain.default_features]
        case "title" | "titlechoice":
            return of_titles(feature.parts("selected", shapes.Title))
        case "itemchoice":
            return [it for item in feature.parts("selected", Item) for it in of_item(item, level)]
        case "toggle":
            is_on = any(feature.parts("checked", bool))
            return feature.parts("featureChecked" if is_on else "featureUnchecked", Feature)
    return []


def _switched(options: Feature, features: Sequence[Feature]) -> list[Feature]:
    """What a switch gives, as other features have set it."""
    switch = options.part("switch", str)
    setters = (it for it in features if it.kind == "switchvalue")
    values = [it.part("value", str) for it in setters if it.part("switch", str) == switch]
    if not (values and values[-1]):
        return options.parts("defaultOption", Feature)
    return [it.feature for it in options.parts("options", shapes.Option) if it.value == values[-1]]


def up_to(level: int, levels: Iterable[shapes.Level]) -> list[Feature]:
    """The features of every level that has been reached."""
    return [it for each in levels if each.level <= level for it in each.features]


def of_titles(titles: Iterable[shapes.Title]) -> list[Feature]:
    """The one feature that was chosen from each title."""
    return [it for title in titles for it in title.features if it.id == title.chosen]


def of_item(item: Item, level: int) -> list[Feature]:
    """An item's own text, its features, and the bonuses that come of imbuing it."""
    features = [*up_to(level, item.features_by_level), *(it.feature for it in item.imbuements)]
    features = [replace(it, name=it.name or item.name) for it in features]
    features = [replace(it, printed_type="Item") if it.kind == "text" else it for it in features]
    kind = squeezed(item.type)
    for tier in sorted({it.level for it in item.imbuements} & _IMBUED_STAMINA.keys()):
        if kind == "imbuedarmor":
            stamina = {"field": "Stamina", "value": _IMBUED_STAMINA[tier]}
            features.append(Feature(printed_type="Bonus", data=stamina))
        for keyword in _IMBUED_KEYWORDS.get(kind, ()):
            damage = {"keywords": [keyword], "value": 1}
            features.append(Feature(printed_type="Ability Damage", data=damage))
    name = item.name if item.count == 1 else f"{item.name} ×{item.count}"
    text = item.effect or item.description or "No text is printed for it."
    return [Feature(id=item.id, name=name, description=text, printed_type="Item"), *features]


class Build:
    """A hero or a monster, as its features make it."""

    def __init__(
        self,
        features: Iterable[Feature],
        level: int,
        scores: Iterable[shapes.Score],
        controller: dict[str, int] | None = None,
    ) -> None:
        self.level = level
        self.features = in_force(features, level)
        self._by_kind: dict[str, list[Feature]] = {}
        for feature in self.features:
            self._by_kind.setdefault(feature.kind, []).append(feature)
        self._scores = list(scores)
        self._controller = controller or {}
        """The numbers of the hero that it serves, which its own may borrow."""

    @property
    def echelon(self) -> int:
        """1 to 4."""
        return min(4, (self.level + 2) // 3)

    def of_kind(self, *kinds: str) -> Iterator[Feature]:
        """Its features of these types."""
        return chain.from_iterable(self._by_kind.get(it, ()) for it in kinds)

    @cached_property
    def scores(self) -> dict[str, int]:
        """Its characteristics."""
        bonuses = [it.read(shapes.Score) for it in self.of_kind("characteristicbonus")]
        every = [*self._scores, *bonuses]
        return {
            name: sum(it.value for it in every if squeezed(it.characteristic) == name)
            for name in CHARACTERISTICS
        }

    @cached_property
    def kits(self) -> list[Kit]:
        """Its kits. Of each bonus, only the best counts."""
        return [kit for it in self.of_kind("kit") for kit in it.parts("selected", Kit)]

    def best_of_kits(self, bonus: str) -> int:
        """The best that any of its kits adds to something."""
        return max((getattr(kit, bonus) for kit in self.kits), default=0)

    def worth(self, modifier: Modifier) -> int:
        """What a modifier comes to for this creature."""
        borrowed = modifier.value_from_controller
        base = self._controller.get(squeezed(borrowed), 0) if borrowed else modifier.value
        scores = (self.scores.get(squeezed(it), 0) for it in modifier.value_characteristics)
        return (
            base
            + max(scores, default=0) * (modifier.value_characteristic_multiplier or 1)
            + modifier.value_per_level * (self.level - 1)
            + modifier.value_per_echelon * self.echelon
        )

    def bonus(self, field: str) -> int:
        """All its bonuses to one field, such as `stamina`."""
        return self._bonuses[field]

    @cached_property
    def _bonuses(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for it in (feature.read(Modifier) for feature in self.of_kind("bonus")):
            totals[squeezed(it.field)] += self.worth(it)
        return totals

    def defenses(self) -> dict[str, list[str]]:
        """Its immunities and weaknesses, as a stat block lists them. Of one type, they cancel."""
        best: dict[tuple[str, str], int] = {}
        for feature in self.of_kind("damagemodifier"):
            for it in feature.parts("modifiers", Modifier):
                key = (it.damage_type or "Damage", squeezed(it.type))
                best[key] = max(best.get(key, 0), self.worth(it))
        net = {
            kind: best.get((kind, "immunity"), 0) - best.get((kind, "weakness"), 0)
            for kind, _ in sorted(best)
        }
        immune = (it.parts("conditions", str) for it in self.of_kind("conditionimmunity"))
        return {
            "immunity": [f"{kind} {it}" for kind, it in net.items() if it > 0]
            + sorted({name for names in immune for name in names}),
            "weakness": [f"{kind} {-it}" for kind, it in net.items() if it < 0],
        }
