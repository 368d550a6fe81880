"""An ability with the bonuses of its owner's kits and features, as Forge Steel adds them."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.markup import plain
from saveends.basics.names import listed
from saveends.games.draw_steel import features
from saveends.games.draw_steel.features import TIERS, Passage
from saveends.games.draw_steel.forge_steel import results, shapes, wording
from saveends.games.draw_steel.forge_steel.build import Build
from saveends.games.draw_steel.forge_steel.shapes import Ability, Customization, Modifier
from saveends.games.draw_steel.forge_steel.wording import prose
from saveends.games.draw_steel.statblocks import Reading

ByTier = tuple[int, int, int]
NO_BONUS: ByTier = (0, 0, 0)
_UNCHANGED = Customization(of="")
_OTHER_REACH = {"Melee": "Ranged", "Ranged": "Melee"}
_A_TEST = re.compile(r"\btests?\b")


def kit_bonuses(build: Build, reach: str) -> dict[ByTier, str]:
    """Each kit's damage bonus at one reach, but for one that is worse at every tier."""
    found = {}
    for kit in build.kits:
        if it := {"Melee": kit.melee_damage, "Ranged": kit.ranged_damage}.get(reach):
            found[it.tier1, it.tier2, it.tier3] = plain(kit.name)
    return {
        bonus: name
        for bonus, name in found.items()
        if not any(all(a < b for a, b in zip(bonus, other, strict=True)) for other in found)
    }


def keywords_of(build: Build, printed: Sequence[str]) -> list[str]:
    """An ability's keywords, once features have changed them."""
    keywords = list(printed)
    for feature in build.of_kind("abilitykeyword"):
        if set(feature.parts("keywords", str)) <= set(keywords):
            dropped = feature.parts("toRemove", str)
            keywords = [it for it in keywords if it not in dropped] + feature.parts("toAdd", str)
    return keywords


def damage_bonus(build: Build, keywords: Sequence[str], reach: str) -> ByTier:
    """What is added to each tier's damage. Where two kits compete, the player adds one by hand."""
    kits = list(kit_bonuses(build, reach)) if "Weapon" in keywords else []
    one, two, three = kits[0] if len(kits) == 1 else NO_BONUS
    flat = _feature_bonus(build, "abilitydamage", keywords, reach) + build.bonus("rolleddamage")
    return one + flat, two + flat, three + flat


def _feature_bonus(build: Build, kind: str, keywords: Sequence[str], reach: str) -> int:
    """The sum of the features of one type whose keywords the ability has, at this reach."""
    used = set(keywords) - {_OTHER_REACH.get(reach)}
    modifiers = (it.read(Modifier) for it in build.of_kind(kind))
    return sum(build.worth(it) for it in modifiers if set(it.keywords) <= used)


class OwnedAbility:
    """One creature's ability."""

    def __init__(
        self,
        ability: Ability,
        build: Build,
        *,
        of_hero: bool,
        changes: Customization | None = None,
        extra: ByTier = NO_BONUS,
    ) -> None:
        self.ability, self.build, self.of_hero = ability, build, of_hero
        self.changes = changes or _UNCHANGED
        self.extra = extra
        self.keywords = keywords_of(build, ability.keywords)
        by_keyword = [it for it in _OTHER_REACH if it in self.keywords]
        self.reaches = [it.type for it in ability.distance] or by_keyword or [""]
        self.is_either = set(self.reaches) >= _OTHER_REACH.keys()

    def add_to(self, reading: Reading) -> None:
        """Make it one of a stat block's abilities."""
        limits.within(len(reading.abilities) + 1, features.MOST_FEATURES, "abilities")
        ability, usage = self.ability, self.ability.type
        name = plain(self.changes.name or ability.name).strip('“”"').replace('"', "'")
        cost, distance = self.cost(), " or ".join(map(self.distance, ability.distance))
        or_more = "+" if ability.repeatable else ""
        feature = features.Feature(
            name,
            ability_type="Signature Ability" if ability.cost == "signature" else "",
            usage=self.usage(),
            cost=f"{cost}{or_more} Malice" if cost and not self.of_hero else "",
            keywords=[plain(it) for it in (*self.keywords, *usage.qualifiers)],
            distance=distance,
            target=prose(ability.target) if ability.target != distance else "",
            trigger=prose(usage.trigger),
            passages=[
                replace(it, text=results.in_prose(it.text, self.build)) for it in self.passages()
            ],
        )
        if usage.order:
            feature.ability_type = f"Villain Action {usage.order}"
        options = reading.abilities[reading.ability(name or "Unnamed ability", feature)]
        if cost and self.of_hero:
            options["cost"] = str(cost)
        if self.of_hero and "Weapon" in self.keywords:
            options["kit"] = "no"  # its tiers have the bonus in them
        roll = next((it.roll for it in ability.sections if it.roll), None)
        if roll and self.is_either and "t1" in options:
            afar = self.tiers(roll, "Ranged")
            options |= {f"ranged-{k}": it for k, it in afar.items() if it and it != options.get(k)}

    def usage(self) -> str:
        """Its action, as a stat block prints it."""
        it = self.ability.type
        if it.usage == "Other":
            return plain(it.time) or "No action"
        frees = it.free and it.usage in ("Triggered Action", "Maneuver")
        return plain(("Free " if frees else "") + it.usage)

    def cost(self) -> int:
        """What it costs. No feature makes one that has a cost free."""
        if self.ability.cost == "signature":
            return 0
        if (cost := self.ability.cost + self.changes.cost_modifier) <= 0:
            return 0
        fitting = (
            it.part("modifier", int)
            for it in self.build.of_kind("abilitycost")
            if set(it.parts("keywords", str)) <= set(self.keywords)
        )
        return max(1, cost + sum(fitting))

    def distance(self, it: shapes.Distance) -> str:
        """One of its distances, in words."""
        if it.type == "Summoner":
            return f"Summoner range {5 + self.build.scores['reason']}"
        used = set(self.keywords) - {_OTHER_REACH.get(it.type)}
        reaches = used & _OTHER_REACH.keys() if "Weapon" in used else set()
        kits = (self.build.best_of_kits(f"{reach.lower()}_distance") for reach in reaches)
        bonus = _feature_bonus(self.build, "abilitydistance", self.keywords, it.type)
        return wording.distance(it, max(kits, default=0) + bonus + self.changes.distance_bonus)

    def passages(self) -> Iterator[Passage]:
        """Its text and its rolls, in order."""
        ability, before = self.ability, ""
        if self.of_hero and ability.repeatable and self.cost():
            yield Passage("Cost", text=f"{self.cost()} or more. Give any more as its spend.")
        if not ability.sections:
            yield Passage(text=prose(self.changes.description or ability.description))
        for section in ability.sections:
            if section.roll:
                reach = "Melee" if self.is_either else self.reaches[0]
                yield Passage(
                    roll=self.roll(section.roll, before), tiers=self.tiers(section.roll, reach)
                )
                yield from self.rival_kits(section.roll)
            elif section.type == "package":
                contents = self.build.of_kind("packagecontent")
                for it in (it for it in contents if it.part("tag", str) == section.tag):
                    yield Passage(it.label.replace(":", ""), text=prose(it.description))
            elif section.type == "field":
                yield self.field(section)
            else:
                yield Passage(text=(before := prose(section.text)))
        if self.changes.notes:
            yield Passage("Notes", text=prose(self.changes.notes))

    def field(self, section: shapes.Section) -> Passage:
        """A passage with a heading, such as an enhancement."""
        name, text = plain(section.name).removesuffix(":"), prose(section.effect)
        amount = f"{section.value}{'+' if section.repeatable else ''}"
        if section.value and not self.of_hero:
            return Passage("" if name in ("Spend", "Effect") else name, f"{amount} Malice", text)
        name = "Persistent" if name == "Persist" else name
        return Passage(f"{name} {amount}".strip() if section.value else name, text=text)

    def roll(self, roll: shapes.Roll, before: str) -> str:
        """What is rolled. The text before a monster's table says if it is its targets' test."""
        scores = (
            [self.changes.characteristic] if self.changes.characteristic else roll.characteristic
        )
        if not (self.of_hero or roll.bonus) and _A_TEST.search(before):
            return f"{' or '.join(scores)} test" if scores else before
        return f"Power Roll + {' or '.join(scores)}" if scores else f"Power Roll {roll.bonus:+}"

    def tiers(self, roll: shapes.Roll, reach: str) -> dict[str, str]:
        """A roll's results at one reach."""
        bonuses = damage_bonus(self.build, self.keywords, reach)
        return {
            key: results.worked_out(
                prose(text), self.build, bonus + extra + self.changes.damage_bonus
            )
            for key, text, bonus, extra in zip(TIERS, roll.tiers, bonuses, self.extra, strict=True)
        }

    def rival_kits(self, roll: shapes.Roll) -> Iterator[Passage]:
        """The reminder for a bonus that was left out because two kits offer one."""
        if "Weapon" in self.keywords and "damage" in roll.tier3:
            for reach in self.reaches:
                if text := rival_kits(self.build, reach):
                    yield Passage("Kit", text=text)


def rival_kits(build: Build, reach: str) -> str:
    """What to tell a player whose kits each have a damage bonus at this reach, with no best."""
    kits = kit_bonuses(build, reach)
    offers = [f"{'/'.join(f'{it:+}' for it in bonus)} ({name})" for bonus, name in kits.items()]
    said = f"Add one kit's {reach.lower()} damage bonus, as extra damage: {listed(offers, 'or')}."
    return said if offers[1:] else ""
