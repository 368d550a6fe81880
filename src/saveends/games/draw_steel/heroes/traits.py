"""The traits that a hero's resource, subclass and domains bring."""

GROWING = ("berserker", "reaver", "corven", "chronokinetic", "cryokinetic", "metakinetic")
"""The subclasses whose benefits for a growing resource are built in."""

_GAINS = {
    "wrath": ("start", "take-damage", "deal-damage"),
    "piety": ("start", "domain"),
    "essence": ("start", "take-damage"),
    "ferocity": ("start", "take-damage", "winded"),
    "discipline": ("start", "action", "malice"),
    "insight": ("start", "deal-damage"),
    "focus": ("start", "deal-damage", "ability"),
    "clarity": ("start", "move"),
    "drama": ("start", "hero-ability", "hero-winded", "crit", "die"),
}


def gains_of(resource: str) -> tuple[str, ...]:
    """The keys that `gains` may have on the sheet of a hero with this resource."""
    return _GAINS.get(resource, ())
