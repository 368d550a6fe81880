"""Steel Compendium stat blocks, turned into the options of `add` and `ability`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_key
from saveends.basics.markup import sayable
from saveends.basics.names import numbered_apart
from saveends.engine.grammar import normal
from saveends.engine.importing import NoCreature
from saveends.engine.state.records import Block, Trait
from saveends.games.draw_steel import automation, features, malice_lists, statlines, traits
from saveends.games.draw_steel.features import MOST_FEATURES, Feature, Passage
from saveends.games.draw_steel.printed import BLANKS, Entries, in_words, meaning
from saveends.games.draw_steel.sheet import CHARACTERISTICS

_USAGE = {"main": "main", "action": "main", "maneuver": "maneuver", "move": "move"}
_USAGE |= {kind: kind for kind in ("triggered", "free-triggered", "free-maneuver")}
_USAGE |= dict.fromkeys((*BLANKS, "no"), "none")
_TERRAIN = re.compile(r"terrain|hazard|trap|trigger|fieldwork|fortification|siege|relic|fixture")
_STATS = "|".join(CHARACTERISTICS)
_TESTED = re.compile(rf"\b({_STATS})(?= (?:or (?:an? )?(?:{_STATS}) )?(?:test|rr\b|resistance))")
_ANY_TEST = re.compile(r"makes? a test (?:using|with) their highest characteristic")
_POWER_ROLL = re.compile(
    r"(?:power roll(?: \(?2d10\)?)?|2d10|(?=[-+]))(?: ?(?P<bonus>[-+] ?\d+))?"
    r"(?: ?\+ ?(?:your |their )?(?P<stats>[a-z ,/]+?)(?: score)?)?(?: ?(?P<later>[-+] ?\d+))?:?"
)
_LATER_ROLL = re.compile(
    r"(?is)\b(?:at the (?:start|end) of|when|whenever|the (?:first|next) time)\b"
    r".*\bthe following power roll\b"
)
"""Such a roll is not made as its ability is used, so it is an ability of its own."""
_RANK = re.compile(r"signature.*|villain action \d")
_NOT_FOR_MINIONS = re.compile(
    r"this (?:ability|feature) (?:can['’]t|cannot) be used by (?:a minion|minions)\.?",
    re.IGNORECASE,
)


class Reading:
    """One stat block, as it is read."""

    def __init__(self, raw: Mapping[str, Any]) -> None:
        self.entries = Entries(raw)
        self.name = sayable(self.entries.single("name").strip("*_"))
        self.fields: dict[str, str] = {}
        self.abilities: dict[str, dict[str, str]] = {}
        self.traits: list[Trait] = []

    def block(self) -> Block:
        """The creature. Whatever has no field of its own becomes a trait, for the table."""
        entries = self.entries
        statlines.unpack(entries)
        if self.is_malice_list():
            return self.shared(malice_lists.read(self.name, entries))
        if malice_lists.is_choice_of_stances(entries):
            return self.shared(malice_lists.read_stances(self.name, entries))
        self.require_creature()
        self.head()
        for feature in features.read(entries):
            self.feature(feature, standing=True)
        for key, text in entries.leftovers():
            self.show(Trait("Also", f"{key}: {text}"))
        return self.creature()

    def head(self) -> None:
        """Read its numbers and lists."""
        self.traits += statlines.read(self.entries, self.fields)

    def creature(self) -> Block:
        """All that has been read."""
        return Block(
            self.name, self.fields, self.abilities, tuple(self.traits), self.fields.get("level")
        )

    def is_malice_list(self) -> bool:
        """Whether it is a list of Malice features, which has no Stamina of its own."""
        kind = in_words([self.entries.peek("featureblocktype"), self.entries.peek("type")]).lower()
        named = "featureblock" in kind and "malice" in self.name.lower()
        return "stamina" not in self.entries and ("malice" in kind or named)

    def shared(self, listed: malice_lists.MaliceList) -> Block:
        """The features that a kind of monster shares."""
        for feature in listed.features:
            options = self.abilities[self.ability(feature.name or "Unnamed feature", feature)]
            options |= {"feature": "yes"} if feature.cost else {}
        return Block(listed.name, {}, self.abilities, level=listed.level, shared_by=listed.kind)

    def require_creature(self) -> None:
        """Turn away terrain, which has Stamina too, and the Compendium's other kinds of block."""
        entries = self.entries
        kinds = ("type", "featureblocktype", "statblockkind")
        kind = " ".join(in_words(entries.peek(key)) for key in kinds).lower().strip()
        moves = any(key in entries for key in ("speed", "freestrike", *CHARACTERISTICS))
        solid = "stamina" in entries
        if "terraintype" in entries or re.search("terrain|fixture", kind):
            raise NoCreature("terrain")
        if not moves and (_TERRAIN.search(kind) or (solid and "featureblock" in kind)):
            raise NoCreature("terrain")
        if not (moves or solid) and kind not in ("", "statblock", "monster", "creature"):
            raise NoCreature(f"of type {kind}")
        if not self.name:
            raise InvalidCommand('A stat block needs a "name".')
        if not (moves or solid or "level" in entries or "features" in entries):
            raise InvalidCommand("It has no stamina or features.")

    def feature(self, feature: Feature, *, standing: bool) -> str:
        """Read an ability or a trait, and return its name. Only a `standing` one always holds."""
        limits.within(len(self.abilities) + len(self.traits), MOST_FEATURES, "features")
        name = feature.name.replace('"', "'")
        if feature.usable:
            return self.ability(name or "Unnamed ability", feature)
        name = name or "Unnamed trait"
        heads = {"Trigger": feature.trigger, "Distance": feature.distance, "Target": feature.target}
        passages = [Passage(head, text=text) for head, text in heads.items() if text]
        for passage in [*passages, *feature.passages] or [Passage()]:
            label = f"{name}: {passage.heading}" if passage.heading else name
            holds = standing and not (passage.cost or feature.trigger or traits.is_proviso(label))
            if passage.text and holds:
                self.show(*traits.read(self.name, label, passage.text, self.fields))
            elif passage.text or not (passage.features or passages or feature.passages[1:]):
                text = passage.text or "No text is printed for it."
                self.show(Trait(label, text))
            self.granted(passage, standing=holds and not passage.text)
        return name

    def granted(self, passage: Passage, *, standing: bool) -> list[str]:
        """Read the features that are nested in a passage, which may set their cost."""
        nested = (replace(it, cost=it.cost or passage.cost) for it in passage.features)
        return [self.feature(feature, standing=standing) for feature in nested]

    def show(self, *shown: Trait) -> None:
        """Keep traits, each under a name of its own."""
        for trait in shown:
            rivals = [it.name for it in self.traits]
            self.traits.append(replace(trait, name=numbered_apart(trait.name, rivals)))

    def ability(self, name: str, feature: Feature) -> str:
        """Read an ability. Each tier table after the first is an ability of its own."""
        keywords = {word.lower() for word in feature.keywords}
        keywords |= {"strike"} if "attack" in keywords else set()  # its older name
        reach = [word for word in ("melee", "ranged") if word in keywords]
        common = {"reach": "either" if len(reach) == 2 else (*reach, "neither")[0]}
        common |= {key: "yes" if key in keywords else "no" for key in ("area", "strike", "weapon")}
        options = common | {"roll": "no"}
        lines = _payment(feature, options)
        if aim := "; ".join(it for it in (feature.distance, feature.target) if it not in BLANKS):
            options["aim"] = aim
        rank = feature.cost if _RANK.fullmatch(feature.cost.lower()) else ""
        if printed := dict.fromkeys(filter(None, (feature.ability_type, rank, *feature.keywords))):
            options["keywords"] = ",".join(printed)
        if feature.trigger:
            lines.insert(0, f"Trigger: {feature.trigger}")
        name = numbered_apart(name, self.abilities)
        self.abilities[name] = options
        comes_later = False
        for passage in feature.passages:
            heading = passage.heading
            if "additional main" in passage.text and traits.EXTRA_MAIN.fullmatch(
                normal(passage.text)
            ):
                options["extra-main"] = "yes"
            elif _NOT_FOR_MINIONS.fullmatch(passage.text):
                options["minions"] = "no"
            elif passage.text:
                lines.append(f"{heading or 'Effect'}: {passage.text}")
            table = self.table(passage) if passage.rolls else None
            comes_later = comes_later or bool(_LATER_ROLL.search(passage.text))
            if table and options["roll"] == "no" and not (passage.cost or comes_later):
                options |= table
            elif table:
                other = numbered_apart(name, self.abilities)
                self.abilities[other] = common | table | {"action": "none"}
                lines.append(f'{heading or "Another roll"}: use "{other}".')
            lines += _unrun(passage, runs=bool(table))
            for other in self.granted(passage, standing=False):
                verb = "use" if other in self.abilities else "see"
                lines.append(f'{heading or "Also"}: {verb} "{other}".')
        options |= {"effect": "\n".join(lines)} if lines else {}
        return name

    def table(self, passage: Passage) -> dict[str, str] | None:
        """The options for a power roll or a test, if it is clear what is rolled."""
        options = {key: text for key, text in passage.tiers.items() if text} | {"roll": "yes"}
        roll = normal(passage.roll)
        if found := _POWER_ROLL.fullmatch(roll):
            numbers = [int(it.replace(" ", "")) for it in found.group("bonus", "later") if it]
            bonus = {"bonus": f"{sum(numbers):+}"} if numbers or not found["stats"] else {}
            stat = self.rolled_with(found["stats"], bool(bonus)) if found["stats"] else {}
            return None if stat is None else options | bonus | stat
        text = roll or normal(passage.text)
        tested = CHARACTERISTICS if _ANY_TEST.search(text) else _TESTED.findall(text)
        return options | {"test": ",".join(dict.fromkeys(tested))} if tested else None

    def rolled_with(self, text: str, has_bonus: bool) -> dict[str, str] | None:
        """The option for the characteristic that a roll adds: of several, the block's best."""
        stats: list[str]
        if text == "highest characteristic":
            stats = [stat for stat in CHARACTERISTICS if stat in self.fields]
        else:
            stats = [meaning(word) for word in re.split(",? or |[,/]", text)]
            if set(stats) == {"might", "agility"} and not has_bonus:
                return {}
        if not stats or not set(stats) <= set(CHARACTERISTICS):
            return None
        if stats[1:] and not all(stat in self.fields for stat in stats):
            return None
        return {"stat": max(stats, key=lambda stat: int(self.fields.get(stat, 0)))}


def _payment(feature: Feature, options: dict[str, str]) -> list[str]:
    """Put an ability's action and Malice in its options. Return what could not be read."""
    usage, cost = feature.usage, feature.cost
    action = _USAGE.get(as_key(usage).removesuffix("-action"))
    if re.search("villain(?! p)", f"{feature.ability_type} {cost} {usage}".lower()):
        action = "villain"
    options["action"] = action or "none"
    lines = [] if action else [f"Usage: {usage}"]
    if found := re.fullmatch(r"(\d+)(\+?) malice(?: per (target|minion))?", cost.lower()):
        options |= {"cost": found[1]} | ({"per": found[3]} if found[3] else {})
        lines += [f"Cost: {cost}. Give any more as its spend."] if found[2] else []
    elif cost not in BLANKS and not _RANK.fullmatch(cost.lower()):
        lines.append(f"Cost: {cost}")
    return lines


def _unrun(passage: Passage, *, runs: bool) -> Iterator[str]:
    """The lines for as much of a passage's table as does not run."""
    results = passage.other_tiers
    if passage.rolls and not runs:
        yield f"{passage.heading or 'Roll'}: {passage.roll or 'as the text says'}"
        results = [*((key[1], text) for key, text in passage.tiers.items()), *results]
    yield from (f"{automation.SHOWN_TIER}{key}: {text}" for key, text in results)
