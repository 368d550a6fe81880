"""A hero's heroic resource: its gains, and the benefits that come as it grows."""

import re

from saveends.basics.forms import as_key
from saveends.basics.markup import plain
from saveends.games.draw_steel.forge_steel import shapes, wording
from saveends.games.draw_steel.forge_steel.build import Build
from saveends.games.draw_steel.forge_steel.shapes import Gain
from saveends.games.draw_steel.forge_steel.traits import Traits
from saveends.games.draw_steel.forge_steel.wording import prose
from saveends.games.draw_steel.heroes.traits import DOMAINS, GROWING, gains_of
from saveends.rules.amounts import AMOUNT

_BETTER_DOMAINS = "Blessed Domain"
"""The feature that adds 1 to what a domain gives. Forge Steel has it only as text."""


class Resources:
    """The first heroic one goes on the sheet. Any other, such as an epic one, is only shown."""

    def __init__(self, build: Build) -> None:
        self._build = build
        every = [(it, it.read(shapes.Resource)) for it in build.of_kind("heroicresource")]
        first = next((pair for pair in every if pair[1].type == "heroic"), None)
        self._others = [pair for pair in every if pair is not first]
        self._feature = first[0] if first else None
        self._data = first[1] if first else shapes.Resource()
        self.name = as_key(self._feature.label) if self._feature else ""
        self.value = self._data.value
        self.domains = [
            domain
            for it in build.of_kind("domain")
            for domain in it.parts("selected", shapes.Domain)
        ]

    def gains(self, traits: Traits) -> dict[str, str]:
        """The sheet's `gains`. One that the sheet has no key for becomes a trait."""
        later = [it.read(Gain) for it in self._build.of_kind("heroicresourcegain")]
        replaced = {tag for it in later for tag in it.replaces_tags}
        tagged = [(it.tag.partition(" ")[0], it) for it in (*self._data.gains, *later)]
        tagged += [
            ("domain" if as_key(domain.name) in DOMAINS else "", it)
            for domain in self.domains
            for it in domain.resource_gains
            if as_key(it.resource) == self.name
        ]
        found: dict[str, str] = {}
        for key, gain in (pair for pair in tagged if pair[1].tag not in replaced):
            amount = str(gain.value).replace(" ", "")
            fits = key in gains_of(self.name) and re.fullmatch(AMOUNT, amount)
            if fits and (key not in found or key == "domain"):
                found[key] = amount
            else:
                title = self._feature.label if self._feature else "Resource"
                traits.add(f"Gaining {title}", wording.gain(gain, self.name.replace("-", " ")))
        if "domain" in found and any(it.name == _BETTER_DOMAINS for it in self._build.features):
            found["domain"] += "+1"
        return found

    def add_traits(self, traits: Traits, subclass: str) -> None:
        """Add what the sheet does not bring by itself."""
        if self._feature and not gains_of(self.name):
            traits.add(
                self._feature.label, prose(f"{self._feature.description} {self._data.details}")
            )
        for feature, other in self._others:
            text = prose(f"{feature.description} {other.details} You have {other.value}.")
            traits.add(feature.label, text, standing=False)
        own = self._build.of_kind("heroicresourcethreshold")
        for it in (*self._data.thresholds, *(each.read(shapes.Threshold) for each in own)):
            is_ours = as_key(it.resource) in ("", self.name)
            if it.level <= self._build.level and not (is_ours and subclass in GROWING):
                resource = plain(it.resource) or self.name.capitalize()
                name = f"{it.feature.label.partition(' (')[0]} ({resource} {it.value})"
                # Only the nine classes' resources can limit a trait by its name.
                traits.read_dormant([it.feature], name, standing=bool(gains_of(as_key(resource))))
