"""A hero, as a block: its sheet, its abilities and traits, and how it stands."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_key
from saveends.basics.markup import plain
from saveends.basics.names import listed
from saveends.engine.game.stat_blocks import Contents
from saveends.engine.state.records import Arrival
from saveends.games.draw_steel import features
from saveends.games.draw_steel.forge_steel import abilities, arrivals, monsters, shapes, wording
from saveends.games.draw_steel.forge_steel.abilities import OwnedAbility
from saveends.games.draw_steel.forge_steel.build import Build, of_item, of_titles, up_to
from saveends.games.draw_steel.forge_steel.elements import Element, Feature, shaped
from saveends.games.draw_steel.forge_steel.resources import Resources
from saveends.games.draw_steel.forge_steel.shapes import Ability, Hero, HeroClass
from saveends.games.draw_steel.forge_steel.traits import Traits
from saveends.games.draw_steel.forge_steel.wording import prose
from saveends.games.draw_steel.heroes.traits import DOMAINS
from saveends.games.draw_steel.statblocks import Reading

_BASE_SPEED, _BASE_SAVE = 5, 6
_PRAYER = "conduit-prayer"
_BUILT_IN = ("Prayer", "Persistent Magic", "Routines", "Judgment Order Benefit")
"""The features that come with the sheet's resource and subclass, in the game's own words."""


def read(hero: Hero) -> Contents:
    """The hero's block, and then those of the creatures that serve it."""
    if hero.hero_class is None:
        who = plain(hero.name) or "This hero"
        raise InvalidCommand(
            f"{who} has no class yet, and so no Stamina or abilities."
            " Finish the hero in Forge Steel, and export it again."
        )
    return _HeroReading(hero, hero.hero_class).contents()


def _granted(hero: Hero, kind: HeroClass) -> Iterator[Feature]:
    """The features that a hero has been given, before any are unfolded."""
    yield from up_to(kind.level, kind.features_by_level)
    for subclass in kind.subclasses:
        yield from up_to(kind.level, subclass.features_by_level) if subclass.selected else ()
    for source in (hero.ancestry, hero.career, hero.complication):
        yield from source.features if source else ()
    if it := hero.culture:
        yield from filter(None, (it.language, it.environment, it.organization, it.upbringing))
    yield from hero.features
    yield from of_titles(hero.state.titles)
    for item in hero.state.inventory:
        yield from of_item(item, kind.level)


def _companions(build: Build) -> list[shapes.Monster]:
    """Those who travel with a hero: its retainers and companions."""
    features = build.of_kind("retainer", "companion")
    return [monster for it in features for monster in it.parts("selected", shapes.Monster)]


def _summons(build: Build) -> list[shapes.Monster]:
    found = []
    for it in build.of_kind("summon", "summonchoice"):
        summons = it.parts("summons" if it.kind == "summon" else "selected", shapes.Summon)
        found += [summon.monster for summon in summons]
    return found


class _HeroReading:
    def __init__(self, hero: Hero, kind: HeroClass) -> None:
        self.hero, self.kind = hero, kind
        own = list(_granted(hero, kind))
        unlent = Build(own, kind.level, ())
        self.companions = _companions(unlent)
        self.servants = [*self.companions, *_summons(unlent)]
        for monster in self.servants:
            lent = monsters.build_of(monster).of_kind("forcontroller")
            own += [it.part("feature", Feature) for it in lent]
        self.build = Build(own, kind.level, kind.characteristics)
        self.changes = {it.of: it for it in hero.ability_customizations}
        self.resources, self.traits = Resources(self.build), Traits(self.build)
        self.notes: list[str] = []
        ancestry = hero.ancestry.name if hero.ancestry else ""
        self.name = plain(hero.name) or plain(f"{ancestry} {kind.name}") or "Unnamed hero"
        self.numbers = self._numbers()

    def contents(self) -> Contents:
        reading = Reading(self._head())
        reading.head()
        reading.fields |= self._fields()
        self._add_abilities(reading)
        self._add_traits()
        self.traits.add_to(reading)
        block = replace(reading.creature(), level=None, arrival=self._arrival())
        if not plain(self.hero.name):
            self.notes.append(f"The hero has no name, so it is called {block.name}.")
        elif block.name != self.name:
            self.notes.append(
                f"A name cannot hold a comma or a double quote, so it is {block.name}."
            )
        blocks, notes = [block], [*self.notes, *self.traits.report(block.name)]
        for monster in self.servants:
            served = monsters.read(monster, self.numbers)
            travels = {"companion": "yes"} if monster in self.companions else {}
            blocks += [
                replace(it, level=None, source_id=None, fields=it.fields | travels)
                for it in served.blocks
            ]
            notes += served.notes
        return Contents(blocks, notes)

    def _numbers(self) -> dict[str, int]:
        """Its stats, by the names under which a creature that serves it may borrow them."""
        build = self.build
        speeds = (it.part("speed", int) for it in build.of_kind("speed"))
        stamina = build.best_of_kits("stamina") * build.echelon + build.bonus("stamina")
        if stamina < 1:
            raise InvalidCommand(f"{self.name} has no Stamina. Its class gives it none.")
        numbers = {
            key: base + build.best_of_kits(key) + build.bonus(key)
            for key, base in (
                ("speed", max(speeds, default=_BASE_SPEED)),
                ("stability", 0),
                ("disengage", 1),
            )
        }
        return numbers | {
            "level": build.level,
            "stamina": stamina,
            "recoveries": max(0, build.bonus("recoveries")),
            "recoveryvalue": stamina // 3 + build.bonus("recoveryvalue"),
        }

    def _head(self) -> dict[str, Any]:
        """What it has in common with the head of a monster's stat block."""
        build, numbers = self.build, self.numbers
        modes = [it.part("mode", str) for it in build.of_kind("movementmode")]
        return {
            "name": self.name,
            "level": build.level,
            "ancestry": self.hero.ancestry.name if self.hero.ancestry else None,
            "size": str(self._size()),
            "speed": max(0, numbers["speed"]),
            "stability": numbers["stability"],
            "movement": list(dict.fromkeys(modes)),
            **build.scores,
            **build.defenses(),
        }

    def _size(self) -> shapes.Size:
        """The largest that a feature gives it. A revenant's is that of its former life."""
        former = (
            feature
            for it in self.build.of_kind("ancestrychoice")
            for ancestry in it.parts("selected", shapes.Source)
            for feature in ancestry.features
        )
        found = [*self.build.of_kind("size")] or [it for it in former if it.kind == "size"]
        sizes = (it.part("size", shapes.Size) for it in found)
        return max(sizes, key=lambda it: it.value, default=shapes.Size())

    def _subclasses(self) -> list[str]:
        return [plain(it.name) for it in self.kind.subclasses if it.selected]

    def _subclass(self) -> str:
        """What the sheet calls its subclass. A stormwight's benefits go by its kit."""
        named = as_key(next(iter(self._subclasses()), ""))
        kits = self.build.kits
        return as_key(plain(kits[0].name)) if named == "stormwight" and kits else named

    def _fields(self) -> dict[str, str]:
        """The fields that only a hero has."""
        build, resources = self.build, self.resources
        domains = [plain(it.name) for it in resources.domains]
        calling = listed(self._subclasses() or domains)
        save = min([_BASE_SAVE, *(it.part("value", int) for it in build.of_kind("savethreshold"))])
        fields = {
            "kind": "pc",
            "role": plain(self.kind.name) + (f" ({calling})" if calling else ""),
            "max-stamina": str(self.numbers["stamina"]),
            "max-recoveries": str(self.numbers["recoveries"]),
            "recovery-bonus": str(build.bonus("recoveryvalue") or ""),
            "save-on": str(save) * (save != _BASE_SAVE),
            "resource": resources.name,
            "gains": _pairs(resources.gains(self.traits)),
            "subclass": self._subclass(),
            "domains": ",".join(it for it in map(as_key, domains) if it in DOMAINS),
        }
        for reach in ("Melee", "Ranged"):
            keywords = abilities.keywords_of(build, [reach, "Strike", "Weapon"])
            bonus = abilities.damage_bonus(build, keywords, reach)
            fields[f"{reach.lower()}-bonus"] = ",".join(map(str, bonus)) * any(bonus)
        return {key: text for key, text in fields.items() if text}

    def _arrival(self) -> Arrival:
        state, numbers = self.hero.state, self.numbers
        counters = {"surges": state.surges, self.resources.name: self.resources.value}
        fields = {
            "stamina": str(numbers["stamina"] - max(0, state.stamina_damage)),
            "recoveries": str(max(0, numbers["recoveries"] - state.recoveries_used)),
            "victories": str(state.victories or ""),
            "counters": _pairs({name: str(it) for name, it in counters.items() if it}),
        }
        stated = {key: text for key, text in fields.items() if text}
        return Arrival(stated, state.stamina_temp, arrivals.afflictions(state.conditions))

    def _add_abilities(self, reading: Reading) -> None:
        """Add its abilities: signatures, then the other main actions by cost, then the rest."""
        found = [it.part("ability", Ability) for it in self.build.of_kind("ability")]
        found += self._class_abilities()
        for monster in self.servants:
            theirs = (
                it.part("ability", Ability) for it in monster.features if it.kind == "ability"
            )
            found += [it for it in theirs if "Companion" in it.keywords]
        distinct = {(it.id, it.name): it for it in found}.values()
        for ability in sorted(distinct, key=_place_on_card):
            changes = self.changes.get(ability.id)
            OwnedAbility(ability, self.build, of_hero=True, changes=changes).add_to(reading)
        prays = any(it.part("tag", str) == _PRAYER for it in self.build.of_kind("package"))
        if prays:
            for it in self.build.of_kind("packagecontent"):
                if it.part("tag", str) == _PRAYER:
                    effect = [features.Passage(text=prose(it.description))]
                    reading.ability(it.label, features.Feature(it.label, passages=effect))

    def _class_abilities(self) -> Iterator[Ability]:
        """Those that were picked from its class's lists, which the file refers to by id."""
        kind = self.kind
        listed_ones = [*kind.abilities, *(it for each in kind.subclasses for it in each.abilities)]
        by_id: dict[object, object] = {str(it.get("id")): it for it in listed_ones}
        picked = [
            each
            for it in self.build.of_kind("classability")
            for each in it.parts("selectedIDs", str)
        ]
        if not by_id.keys() >= set(picked):
            by_id = _abilities_in_levels(kind) | by_id
        yield from (shaped(by_id[it], Ability, plain(it)) for it in picked if it in by_id)
        if missing := [plain(it) for it in picked if it not in by_id]:
            self.notes.append(
                f"{self.name} has abilities from another class, which its file does not hold:"
                f" {listed(missing)}. Enter them with ability."
            )

    def _add_traits(self) -> None:
        build, traits = self.build, self.traits
        in_abilities = {_PRAYER} | {
            section.tag
            for it in build.of_kind("ability")
            for section in it.part("ability", Ability).sections
        }
        traits.read(
            self._customized(it)
            for it in build.features
            if it.name not in _BUILT_IN
            and not (it.kind == "packagecontent" and it.part("tag", str) in in_abilities)
        )
        self.resources.add_traits(traits, self._subclass())
        for reach in ("Melee", "Ranged"):
            if rivals := abilities.rival_kits(build, reach):
                traits.add("Kits", rivals, standing=False)
                self.notes.append(
                    f"{self.name} has two kits with a {reach.lower()} damage bonus, and as in"
                    " Forge Steel neither is in its damage. Each ability says so when it is used."
                )
        traits.add("Kit", listed(plain(it.name) for it in build.kits), standing=False)
        if (squares := self.numbers["disengage"]) != 1:
            traits.add("Disengage", f"You shift up to {squares} squares.", standing=False)
        lost = {
            name for it in build.of_kind("skillcancelchoice") for name in it.parts("selected", str)
        }
        skills = {name for it in build.of_kind("skillchoice") for name in it.parts("selected", str)}
        traits.add("Skills", plain(", ".join(sorted(skills - lost))), standing=False)
        traits.add("Player's Notes", wording.notes(self.hero.state.notes), standing=False)

    def _customized(self, feature: Feature) -> Feature:
        if (it := self.changes.get(feature.id)) is None:
            return feature
        return replace(
            feature, name=it.name or feature.name, description=it.description or feature.description
        )


def _abilities_in_levels(kind: HeroClass) -> dict[object, object]:
    """Every ability that some level of a class or a subclass gives or offers, by its id."""
    levels = [
        *kind.features_by_level,
        *(it for sub in kind.subclasses for it in sub.features_by_level),
    ]
    waiting = [feature for level in levels for feature in level.features]
    found: dict[object, object] = {}
    for feature in waiting:
        if feature.kind == "ability":
            found[feature.part("ability", Element).id] = feature.part("ability", object)
        elif feature.kind == "choice":
            waiting += [it.feature for it in feature.parts("options", shapes.Option)]
        elif feature.kind == "multiplefeatures":
            waiting += feature.parts("features", Feature)
    return found


def _place_on_card(ability: Ability) -> tuple[int, int]:
    usages = ("Main Action", "Maneuver", "Move Action", "Triggered Action", ability.type.usage)
    return usages.index(ability.type.usage), -1 if ability.cost == "signature" else ability.cost


def _pairs(values: dict[str, str]) -> str:
    return ",".join(f"{key}:{value}" for key, value in values.items())
