"""A stat block's abilities and traits, brought to one shape from the many that they come in."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.games.draw_steel.printed import Entries, in_words, meaning

TIERS = ("t1", "t2", "t3")
MOST_FEATURES = 200

_LISTS = {"features": "", "actions": "Main action", "mainactions": "Main action"}
_LISTS |= {"maneuvers": "Maneuver", "triggeredactions": "Triggered action"}
_LISTS |= {"villainactions": "Villain action"}
"""The keys that hold features, and the usage that each implies."""
_OWN_KEYS = {
    "name",
    "type",
    "featuretype",
    "usage",
    "effect",
    "effects",
    "features",
    "roll",
    *TIERS,
}
_RIDERS = ("effect", "description", "notes", "note", "special", "spend", "trigger", "persistent")
_TIER_LIKE = re.compile(r"crit|(?:t|tier|nat)?[\d≤≥<>=+]+(?:(?:or|to|and)\w+)?")
_LEADING_ICON = re.compile(r"^[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d ]+(?=\w)")


class Passage(Struct):
    """Some text, a tier table, or features that are granted; or several of those."""

    name: str = ""
    cost: str = ""
    text: str = ""
    roll: str = ""
    tiers: dict[str, str] = field(default_factory=dict)
    other_tiers: list[tuple[str, str]] = field(default_factory=list)
    """Results under a heading that is none of the three, such as a critical hit's."""
    features: list["Feature"] = field(default_factory=list)

    @property
    def heading(self) -> str:
        """What is printed ahead of it."""
        return ", ".join(filter(None, (self.name, self.cost)))

    @property
    def rolls(self) -> bool:
        """Whether it has a roll, or any of a roll's results."""
        return bool(self.roll or self.tiers or self.other_tiers)


class Feature(Struct):
    """An ability or a trait."""

    name: str
    ability_type: str = ""
    usage: str = ""
    cost: str = ""
    keywords: list[str] = field(default_factory=list)
    distance: str = ""
    target: str = ""
    trigger: str = ""
    passages: list[Passage] = field(default_factory=list)

    @property
    def usable(self) -> bool:
        """Whether it is an ability. One that costs something or rolls is, whatever it is called."""
        headed = self.usage or self.cost or self.ability_type or self.keywords
        return bool(headed) or any(passage.rolls for passage in self.passages)


def read(entries: Entries) -> list[Feature]:
    """Take the features from a stat block, a feature or an effect."""
    features = []
    for key in entries.among(_LISTS):
        for group in entries.take_all(key):
            if not isinstance(group, list | dict):
                raise InvalidCommand(f'"{key}" takes a list, but has "{in_words(group)}".')
            features += [_feature(Entries(raw), _LISTS[key]) for raw in _listed(group)]
    return features


def _listed(group: list[Any] | dict[Any, Any]) -> Iterator[dict[Any, Any]]:
    """The features in a list, a lone feature, or a mapping from names to features."""
    limits.within(len(group), MOST_FEATURES, "features")
    if isinstance(group, list):
        for item in filter(None, group):
            yield from _listed(item) if isinstance(item, list | dict) else [{"effect": item}]
    elif any(meaning(str(key)) in _OWN_KEYS for key in group):
        yield group
    else:
        for name, it in group.items():
            yield {"name": name} | (it if isinstance(it, dict) else {"effects": it})


def _feature(entries: Entries, usage: str) -> Feature:
    name = _LEADING_ICON.sub("", entries.text("name")).strip("*_")
    feature = Feature(
        name, entries.text("abilitytype"), entries.text("usage"), entries.text("cost")
    )
    if (kind := entries.text("type")).lower() not in ("", "feature", "trait", "ability", "passive"):
        if feature.usage:
            feature.ability_type = f"{feature.ability_type} {kind}".strip()
        else:
            feature.usage = kind
    feature.usage = feature.usage or usage
    feature.keywords = entries.words("keywords")
    feature.distance, feature.target = entries.text("distance"), entries.text("target")
    feature.trigger = entries.text("trigger")
    effects = [it for group in entries.take_all("effects") for it in _as_list(group)]
    limits.within(len(effects), MOST_FEATURES, "effects in a feature")
    # The older format has one effect's keys on the feature itself.
    own, *leftovers = _passages(entries)
    listed = [passage for effect in effects for passage in _passages(_entries(effect))]
    for passage in (own, *listed, *leftovers):
        _append(feature.passages, passage)
    return feature


def _as_list(value: Any) -> list[Any]:
    return [it for each in value for it in _as_list(each)] if isinstance(value, list) else [value]


def _entries(effect: Any) -> Entries:
    return Entries(effect if isinstance(effect, dict) else {"effect": effect})


def _passages(entries: Entries) -> list[Passage]:
    """One effect, and then whatever else is written in it."""
    if entries.is_spent():
        return [Passage()]
    if isinstance(entries.peek("roll"), dict):
        entries.add(entries.take("roll"))
    if isinstance(tiers := entries.peek("tiers"), list) and len(tiers) == len(TIERS):
        entries.add(dict(zip(TIERS, entries.take("tiers"), strict=True)))
    elif isinstance(tiers, dict):
        entries.add({f"t{k}" if k in ("1", "2", "3") else k: v for k, v in tiers.items()})
        entries.take("tiers")
    inner = entries.take_all("effects")
    if any(isinstance(it, dict) for it in _as_list(entries.peek("effect"))):
        inner.insert(0, entries.take("effect"))
    name, cost, text, roll = map(entries.text, ("name", "cost", "effect", "roll"))
    passage = Passage(name, cost, text, roll)
    passage.tiers = {key: _result(entries.take(key)) for key in entries.among(TIERS)}
    if passage.name and meaning(passage.name) in TIERS and not (passage.tiers or passage.cost):
        passage = Passage(roll=passage.roll, tiers={meaning(passage.name): passage.text})
    passage.features = read(entries)
    passages = [passage, *(it for raw in _as_list(inner) for it in _passages(_entries(raw)))]
    gap = passage.rolls and len(passage.tiers) < len(TIERS) and not inner
    for key, text in entries.leftovers():
        if _TIER_LIKE.fullmatch(meaning(key)) or (gap and meaning(key) not in _RIDERS):
            passage.other_tiers.append((key, text))
        else:
            passages.append(Passage(key, text=text))
    return passages


def _result(value: Any) -> str:
    """A tier's text. A list is a list of its clauses."""
    return "; ".join(map(in_words, _as_list(value)))


def _append(passages: list[Passage], passage: Passage) -> None:
    """Add a passage. Tiers that are listed one by one join the roll before them."""
    last = passages[-1] if passages else None
    bare = not (passage.heading or passage.text or passage.roll or passage.features)
    if bare and last and last.rolls and last.tiers.keys().isdisjoint(passage.tiers):
        last.tiers |= passage.tiers
        last.other_tiers += passage.other_tiers
    elif passage.rolls or not bare:
        passages.append(passage)
    # A nested feature with nothing of its own but effects is just more of its parent.
    if not passage.cost:
        parts = [it for it in passage.features if it == Feature("", passages=it.passages)]
        passage.features = [it for it in passage.features if it not in parts]
        passages += [each for part in parts for each in part.passages]
