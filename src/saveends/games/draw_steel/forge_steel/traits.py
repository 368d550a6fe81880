"""The features that are neither numbers nor abilities, as traits. Any unknown type is named."""

from collections.abc import Iterable, Iterator

from saveends.basics.markup import plain
from saveends.basics.names import listed
from saveends.engine.state.records import Trait
from saveends.games.draw_steel import features
from saveends.games.draw_steel.forge_steel import results, shapes, wording
from saveends.games.draw_steel.forge_steel.build import Build, in_force
from saveends.games.draw_steel.forge_steel.elements import Element, Feature, shaped, squeezed
from saveends.games.draw_steel.forge_steel.shapes import Modifier
from saveends.games.draw_steel.forge_steel.wording import prose
from saveends.games.draw_steel.statblocks import Reading

_TEXTS = {"text", "item", "addon", "package", "packagecontent"}
_WORKED_IN = {
    *("ability", "maliceability", "classability", "abilitycost", "abilitydamage"),
    *("abilitydistance", "abilitykeyword", "characteristicbonus", "conditionimmunity"),
    *("damagemodifier", "movementmode", "savethreshold", "size", "speed"),
    *("heroicresource", "heroicresourcegain", "heroicresourcethreshold"),
    *("companion", "retainer", "summon", "summonchoice", "forcontroller"),
}
"""The types that go into the sheet, the abilities or other creatures."""
_HOLDERS = {
    *("ancestrychoice", "ancestryfeaturechoice", "choice", "complication", "domain"),
    *("domainfeature", "itemchoice", "kit", "multiplefeatures", "perk", "switchoptions"),
    *("switchvalue", "taggedfeature", "taggedfeaturechoice", "title", "titlechoice", "toggle"),
}
"""The types that only bring other features."""
_OUT_OF_FIGHTS = {
    *("follower", "language", "languagechoice", "proficiency"),
    *("skill", "skillchoice", "skillcancelchoice"),
}
_KNOWN_BONUSES = {
    *("stamina", "recoveries", "recoveryvalue", "speed", "stability", "disengage", "rolleddamage"),
    *("freestrikedamage", "renown", "wealth", "projectpoints", "ancestrypoints"),
}
_ONLY_PROMPTS = {"characteristicbonus", "classability", "domainfeature", "perk", *_OUT_OF_FIGHTS}
"""The types whose description only says what to pick."""
_SAID_ELSEWHERE = {"ability", "maliceability", "heroicresource", "malice", "summonformation"}
_NEVER_RUN = {"item", "malice"}
"""The types whose text holds only once they are used or paid for, or is in the numbers already."""
_FORCED = ("push", "pull", "slide")


class Traits:
    """One creature's. Features that share a name make one trait."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._texts: dict[str, dict[str, None]] = {}
        self._only_shown: set[str] = set()
        self._described: dict[str, str] = {}
        self.unknown: list[str] = []

    def add(self, name: str, text: str, *, standing: bool = True) -> None:
        """Add some text under a name. Unless it is `standing`, it is only shown."""
        if text:
            self._texts.setdefault(name, {})[text] = None
            self._only_shown |= set() if standing else {name}

    def read(self, found: Iterable[Feature], name: str = "", *, standing: bool = True) -> None:
        """Add each feature that says something, under its own name or else this one."""
        for feature in found:
            if (text := self._sentences(feature)) is not None:
                runs = standing and feature.kind not in _NEVER_RUN
                self.add(name or feature.label, text, standing=runs)
                self._keep_description(feature)
            else:
                self.unknown.append(f'{feature.label} (of type "{plain(feature.printed_type)}")')
                text = prose(feature.description) or "See it in Forge Steel."
                self.add(name or feature.label, text, standing=False)

    def read_dormant(self, found: Iterable[Feature], name: str, *, standing: bool) -> None:
        """Add features that hold only at times, and so are in none of the sheet's numbers."""
        unfolded = in_force(found, self._build.level)
        self.add(name, " ".join(_numbers(unfolded, self._build)), standing=False)
        self.read(unfolded, name, standing=standing)

    def add_to(self, reading: Reading) -> None:
        """Give them to a stat block."""
        for name, texts in self._texts.items():
            text = results.in_prose(" ".join(texts), self._build)
            feature = features.Feature(name, passages=[features.Passage(text=text)])
            reading.feature(feature, standing=name not in self._only_shown)
        if described := " ".join(f"{name}: {text}" for name, text in self._described.items()):
            reading.show(Trait("Behind the Numbers", described))

    def report(self, owner: str) -> list[str]:
        """What to tell the table of the features that are of no known type."""
        said = (
            f"{owner} has features of a type that is not known, shown on its card to apply by hand"
        )
        return [f"{said}: {listed(self.unknown)}."] if self.unknown else []

    def _keep_description(self, feature: Feature) -> None:
        """Keep the text of a feature that is data. It is never run, or it would count twice."""
        text = prose(feature.description)
        if not text or feature.kind in _TEXTS | _ONLY_PROMPTS | _SAID_ELSEWHERE:
            return
        if feature.kind == "multiplefeatures":
            names = ", ".join(it.name for it in feature.parts("features", Feature))
            if feature.description == names:
                return
        self._described[feature.label] = text

    def _sentences(self, feature: Feature) -> str | None:
        """What a feature says, if anything. None if its type is unknown."""
        kind, described = feature.kind, prose(feature.description)
        match kind:
            case "bonus":
                return self._bonus(feature.read(Modifier))
            case "rollmodifier":
                return wording.roll_modifier(feature.read(shapes.RollModifier))
            case "surgegain":
                return self._surges(feature.read(shapes.Gain))
            case "potencyresistance":
                scores = listed(feature.parts("characteristics", str), "or") or "characteristic"
                value = feature.part("value", int)
                return prose(f"Your {scores} score counts as {value} higher against potencies.")
            case "toggle" if not any(feature.parts("checked", bool)):
                return self._if_toggled(feature)
            case "fixture":
                fixture = feature.part("fixture", Element)
                return prose(f"You can summon the fixture {fixture.name}. {fixture.description}")
            case "summonformation":
                return described or "See it in Forge Steel."
            case "malice":
                sections = feature.parts("sections", object)
                cost = feature.part("cost", int)
                return prose(" ".join([f"{cost} Malice.", *map(_malice_section, sections)]))
        if kind in _TEXTS:
            return described
        return "" if kind in _WORKED_IN | _HOLDERS | _OUT_OF_FIGHTS else None

    def _surges(self, gain: shapes.Gain) -> str:
        """A way to gain surges, unless a later one has taken its place."""
        others = (it.read(shapes.Gain) for it in self._build.of_kind("surgegain"))
        if any(gain.tag in it.replaces_tags for it in others):
            return ""
        return wording.gain(gain, "surge" if str(gain.value) == "1" else "surges")

    def _bonus(self, bonus: Modifier) -> str:
        """A bonus to something that the sheet has no place for."""
        field, value = squeezed(bonus.field), self._build.worth(bonus)
        if field in _KNOWN_BONUSES or not value:
            return ""
        if field == "save":
            return f"You have a {value:+} {'bonus' if value > 0 else 'penalty'} to saving throws."
        if how := next((it for it in _FORCED if it in field), None):
            return f"Whenever you {how} a creature, you {how} it {value} additional squares."
        return prose(f"{bonus.field} {value:+}.")

    def _if_toggled(self, toggle: Feature) -> str:
        """Show what a feature that is switched off would do, so that the table can apply it."""
        if dormant := toggle.parts("featureChecked", Feature):
            when = wording.uncapitalized(toggle.part("condition", str))
            self.add(toggle.label, f"Only while {when}:", standing=False)
            self.read_dormant(dormant, toggle.label, standing=False)
        return ""


def _numbers(found: Iterable[Feature], build: Build) -> Iterator[str]:
    """In words, what some features would change on a sheet."""
    for it in found:
        if it.kind == "size":
            yield f"Size {it.part('size', shapes.Size)}."
        elif it.kind == "speed":
            yield f"Speed {it.part('speed', int)}."
        elif it.kind == "movementmode":
            yield f"{plain(it.part('mode', str))}."
        elif it.kind == "bonus" and squeezed((bonus := it.read(Modifier)).field) in _KNOWN_BONUSES:
            yield prose(f"{bonus.field} {build.worth(bonus):+}.")
        elif it.kind == "heroicresourcegain":
            yield wording.gain(it.read(shapes.Gain), "of your heroic resource")
        elif it.kind in _WORKED_IN:
            yield f"{it.label}: see it in Forge Steel."


def _malice_section(section: object) -> str:
    if isinstance(section, str):
        return section
    tiers = enumerate(shaped(section, shapes.Roll, "Malice").tiers, 1)
    return " ".join(f"Tier {number}: {text}." for number, text in tiers)
