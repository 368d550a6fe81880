"""Steel Compendium stat blocks, turned into the options of `add` and `ability`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, ValidationError, convert, field

from saveends.engine import limits
from saveends.engine.errors import InvalidCommand
from saveends.engine.forms import as_key
from saveends.engine.grammar import Grammar, normal
from saveends.engine.names import listed
from saveends.engine.state import Block, Trait
from saveends.games.draw_steel import traits
from saveends.games.draw_steel.sheet import CHARACTERISTICS, DAMAGE_TYPES

Text = str | int | float | None
Texts = list[Text] | Text

_NUMBERS = ("level", "stamina", "speed", "stability", "free_strike", *CHARACTERISTICS)
_UNRULED = {"type", "feature_type", "icon", "ev", "ancestry", "flavor", "metadata", "source"}
_TIERS = ("t1", "t2", "t3")
_OLDER_KEYS = {"t1": "tier1", "t2": "tier2", "t3": "tier3"}
_OLDER_KEYS |= {"11_or_lower": "tier1", "12_16": "tier2", "17+": "tier3"}
_MOST_FEATURES = 200
_USAGE = {"main": "main", "action": "main", "maneuver": "maneuver", "move": "move"}
_USAGE |= {kind: kind for kind in ("triggered", "free-triggered", "free-maneuver")}
_USAGE |= {"": "none", "-": "none", "no": "none", "none": "none", "villain": "villain"}


class Passage(Struct):
    """One entry of a feature's `effects`."""

    name: Text = None
    cost: Text = None
    effect: Text = None
    roll: Text = None
    tier1: Text = None
    tier2: Text = None
    tier3: Text = None


class Feature(Struct):
    """An ability or a trait."""

    name: str
    ability_type: Text = None
    usage: Text = None
    cost: Text = None
    keywords: Texts = None
    distance: Text = None
    target: Text = None
    trigger: Text = None
    effects: list[dict[str, Any] | str] = field(default_factory=list)


class Reading:
    """One stat block, as it is read."""

    def __init__(self, raw: Mapping[str, Any]) -> None:
        self.raw = _keyed(raw)
        self.name = _clean(self.raw.pop("name", None)).replace(",", "").replace('"', "'")
        if not self.name:
            raise InvalidCommand('A stat block needs a "name".')
        self.fields: dict[str, str] = {}
        self.abilities: dict[str, dict[str, str]] = {}
        self.traits: list[Trait] = []

    def block(self) -> Block:
        """The creature. Whatever has no field of its own becomes a trait, for the table."""
        if self.raw.keys().isdisjoint({*_NUMBERS, "features"}):
            raise InvalidCommand(f"{self.name} is not a stat block: it has no stamina or features.")
        self.sheet()
        self.raw.pop("keywords", None)  # its ancestry, under a later name
        for key in ("features", "traits", "abilities"):
            for feature in _convert(self.raw.pop(key, None) or [], list[dict[str, Any]], key):
                self.feature(_keyed(feature))
                limits.within(len(self.abilities) + len(self.traits), _MOST_FEATURES, "features")
        for line in _leftovers(self.raw):
            self.traits.append(Trait("Also", line, ("turn-start",)))
        return Block(
            self.name, self.fields, self.abilities, tuple(self.traits), self.fields.get("level")
        )

    def sheet(self) -> None:
        """Read the numbers and lists at the head of the block."""
        for key in _NUMBERS:
            self.leading(key, r"[-+−–]?\d+")
        self.leading("size", r"1[TSMLtsml]|[1-9]\d?")
        roles = self.words("roles") + self.words("role") + self.words("organization")
        if re.search(r"\bminion\b", " ".join(roles), re.IGNORECASE):
            self.fields["kind"] = "minion"
        if movement := ", ".join(self.words("movement")):
            self.fields |= {"hover": "yes"} if "hover" in movement.lower() else {}
            self.traits.append(Trait("Movement", movement))
        if captained := ", ".join(self.words("with_captain")):
            self.traits.append(Trait("With Captain", captained, ("captained",)))
        self.damage_modifiers("immunity", self.words("immunities"))
        self.damage_modifiers("weakness", self.words("weaknesses"))

    def words(self, key: str) -> list[str]:
        """Take a key that holds a list, or one text with commas."""
        return _words(_convert(self.raw.pop(key, None), Texts, key))

    def leading(self, key: str, pattern: str) -> None:
        """Take a field from the start of its text, and show the rest if there is more."""
        text = _clean(_convert(self.raw.pop(key, None), Text, key))
        if text in ("", "-", "—"):
            return
        text = re.sub(r"(?<=\d),(?=\d{3}\b)|\.0$", "", text)
        if found := re.match(pattern, text):
            self.fields[as_key(key)] = found[0].removeprefix("+")
        if not found or found[0] != text:
            taken = f"taken as {found[0]}" if found else "left blank"
            self.traits.append(Trait(key.capitalize(), f'Printed as "{text}", and {taken}.'))

    def damage_modifiers(self, key: str, entries: list[str]) -> None:
        """Read `Fire 5`. An entry with no number is left to the table."""
        pairs, unread = [], []
        for entry in entries:
            found = re.fullmatch(rf"({'|'.join(DAMAGE_TYPES)}|damage|all) (\d+)", entry.lower())
            pairs += [f"{found[1].replace('damage', 'all')}:{found[2]}"] if found else []
            unread += [] if found else [entry]
        self.fields |= {key: ",".join(pairs)} if pairs else {}
        if unread:
            text = f"{', '.join(unread)} (printed as: {', '.join(entries)})"
            self.traits.append(Trait(key.capitalize(), text, ("damaged",)))

    def feature(self, raw: dict[str, Any]) -> None:
        """Read an ability, or a trait. One that costs Malice or rolls counts as an ability."""
        if _clean(raw.get("type")).lower() not in ("", "feature", "trait", "ability"):
            raw["ability_type" if raw.get("usage") else "usage"] = raw.pop("type")
        feature = _convert(raw, Feature, f"feature {raw.get('name', '')}".strip())
        name = _clean(feature.name).replace('"', "'")
        limits.within(len(feature.effects), _MOST_FEATURES, "effects in a feature")
        passages = []
        for entry in feature.effects:
            keyed = _keyed(entry) if isinstance(entry, dict) else {"effect": entry}
            keyed = {_OLDER_KEYS.get(key, key): value for key, value in keyed.items()}
            passages.append(_convert(keyed, Passage, name))
            passages += [Passage(effect=line) for line in _leftovers(keyed, Passage)]
        passages += [Passage(effect=line) for line in _leftovers(raw, Feature)]
        usable = feature.usage or feature.cost or feature.ability_type or feature.keywords
        if usable or any(_has_tiers(passage) or passage.roll for passage in passages):
            self.ability(name, feature, passages)
            return
        heads = {"Trigger": feature.trigger, "Distance": feature.distance, "Target": feature.target}
        passages = [*(Passage(head, effect=text) for head, text in heads.items()), *passages]
        texts = [(_heading(it), text) for it in passages if (text := _clean(it.effect))]
        for heading, text in texts or [("", "No text is printed for it.")]:
            label = f"{name}: {heading}" if heading else name
            self.traits += traits.read(self.name, label, text, self.fields)

    def ability(self, name: str, feature: Feature, passages: list[Passage]) -> None:
        """Read an ability. Each tier table after the first is an ability of its own."""
        keywords = {word.lower() for word in _words(feature.keywords)}
        reach = [word for word in ("melee", "ranged") if word in keywords]
        common = {"reach": "either" if len(reach) == 2 else (*reach, "neither")[0]}
        common |= {key: "yes" if key in keywords else "no" for key in ("area", "strike", "weapon")}
        options = common | {"roll": "no"}
        lines = _payment(feature, options)
        if aim := "; ".join(_words([feature.distance]) + _words([feature.target])):
            options["aim"] = aim
        if trigger := _clean(feature.trigger):
            lines.append(f"Trigger: {trigger}")
            offer = f"a triggered action, if this holds. {trigger}"
            self.traits.append(Trait(name, offer, traits.moments(trigger, triggered=True)))
        self.abilities[name := self.unused(name)] = options
        for passage in passages:
            text = _clean(passage.effect)
            if traits.EXTRA_MAIN.fullmatch(normal(text)):
                options["extra-main"] = "yes"
            elif text:
                lines.append(f"{_heading(passage) or 'Effect'}: {text}")
            if not (_has_tiers(passage) or passage.roll):
                continue
            if (table := _table(passage)) is None:
                lines.append(f"{_heading(passage)} {_table_text(passage)}".strip())
            elif options.keys().isdisjoint(_TIERS) and not passage.cost:
                options |= table
            else:
                self.abilities[other := self.unused(name)] = common | table | {"action": "none"}
                lines.append(f'{_heading(passage) or "Another roll"}: use "{other}".')
        options |= {"effect": "\n".join(lines)} if lines else {}

    def unused(self, name: str) -> str:
        """A name that no ability has yet."""
        names = (f"{name} {number}" if number > 1 else name for number in range(1, 10_000))
        return next((each for each in names if each not in self.abilities), name)


def _payment(feature: Feature, options: dict[str, str]) -> list[str]:
    """Put an ability's action and cost in its options. Return what could not be read."""
    lines = []
    usage, cost = _clean(feature.usage), _clean(feature.cost)
    action = _USAGE.get(as_key(usage).removesuffix("-action"))
    if "villain" in f"{feature.ability_type} {cost} {usage}".lower():
        action = "villain"
    options["action"] = action or "none"
    lines += [] if action else [f"Usage: {usage}"]
    if found := re.fullmatch(r"(\d+)(\+?) malice(?: per (target|minion))?", cost.lower()):
        options |= {"cost": found[1]} | ({"per": found[3]} if found[3] else {})
        lines += [f"Cost: {cost}. Give any more as its spend."] if found[2] else []
    elif cost and not re.fullmatch(r"signature.*|villain action \d", cost.lower()):
        lines.append(f"Cost: {cost}")
    return lines


def _heading(passage: Passage) -> str:
    return ", ".join(filter(None, map(_clean, (passage.name, passage.cost))))


def _has_tiers(passage: Passage) -> bool:
    return any(tier is not None for tier in (passage.tier1, passage.tier2, passage.tier3))


def _table(passage: Passage) -> dict[str, str] | None:
    """The options for a power roll or a test, if it is clear what is rolled."""
    tiers = map(_clean, (passage.tier1, passage.tier2, passage.tier3))
    options = {key: text for key, text in zip(_TIERS, tiers, strict=True) if text} | {"roll": "yes"}
    stats, roll = "|".join(CHARACTERISTICS), normal(_clean(passage.roll))
    if found := re.fullmatch(rf"(?:power roll|2d10)(?: ?([-+]) ?(?:(\d+)|({stats})))?", roll):
        rolled = {"stat": found[3]} if found[3] else {"bonus": f"{found[1] or ''}{found[2] or 0}"}
        return options | rolled
    text = roll or normal(_clean(passage.effect))
    tested = re.findall(rf"\b({stats})(?= (?:or (?:an? )?(?:{stats}) )?test)", text)
    return options | {"test": ",".join(dict.fromkeys(tested))} if tested else None


def _table_text(passage: Passage) -> str:
    tiers = enumerate(map(_clean, (passage.tier1, passage.tier2, passage.tier3)), 1)
    return " ".join([f"{_clean(passage.roll) or 'Roll'}.", *(f"Tier {n}: {t}." for n, t in tiers)])


def _keyed(raw: Mapping[Any, Any]) -> dict[str, Any]:
    return {as_key(str(key)).replace("-", "_"): value for key, value in raw.items()}


def _leftovers(raw: Mapping[str, Any], read: type[Struct] = Struct) -> list[str]:
    known = {*_UNRULED, *read.__struct_fields__}
    return [
        f"{k}: {_clean(v)}" for k, v in raw.items() if k not in known and v not in (None, "", [])
    ]


def _convert(value: object, kind: Any, where: str) -> Any:
    try:
        return convert(value, kind)
    except ValidationError as error:
        raise InvalidCommand(f"{where}: {error}.") from None


def _clean(value: object) -> str:
    """Text on one line, without Markdown's emphasis and links, or control characters."""
    value = ", ".join(map(str, value)) if isinstance(value, list) else value
    text = re.sub(r"\[([^\[\]]+)\]\([^()\s]*\)", r"\1", "" if value is None else str(value))
    return " ".join(
        re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)
        .replace("**", "")
        .split()
    )


def _words(value: Texts) -> list[str]:
    items = value if isinstance(value, list) else _clean(value).split(",")
    return [word for item in items if (word := _clean(item)) not in ("", "-", "—")]


def automation(grammar: Grammar, blocks: Sequence[Block]) -> str:
    """How many tier results run whole, and how much text is left to the table."""
    abilities = [options for block in blocks for options in block.abilities.values()]
    tiers = [
        grammar.read(options[key]) for options in abilities for key in _TIERS if key in options
    ]
    whole = sum(all(part.automated for part in parts) for parts in tiers)
    left = {
        "tier results": len(tiers) - whole,
        "riders": sum(len(options.get("effect", "").splitlines()) for options in abilities),
        "traits": sum(len(block.traits) for block in blocks),
    }
    counts = [
        f"{count:,} {what if count > 1 else what[:-1]}" for what, count in left.items() if count
    ]
    share = (
        f"{whole:,} of {len(tiers):,} tier results ({whole * 100 // len(tiers)}%)" if tiers else ""
    )
    run = f"Automated: {share} run whole. " if tiers else ""
    return (run + (f"Shown for the table to apply: {listed(counts)}." if counts else "")).strip()
