"""The traits that a hero's resource, subclass and domains bring."""

import re
from collections.abc import Collection

from saveends.basics.errors import InvalidCommand, unknown
from saveends.basics.forms import as_key, form_of
from saveends.basics.names import fold, require_name
from saveends.engine.state.records import Trait
from saveends.games.draw_steel.heroes import features
from saveends.games.draw_steel.heroes.features import RESOURCES, SUBCLASSES, Rules
from saveends.games.draw_steel.sheet import SURGES, Characteristic, Creature, Fight
from saveends.rules.amounts import read_amount

FIELDS = frozenset({"resource", "gains", "subclass", "domains", "level"})
"""The attributes of a sheet that its traits follow from."""

DOMAINS = (
    *("creation", "death", "fate", "knowledge", "life", "love"),
    *("nature", "protection", "storm", "sun", "trickery", "war"),
)
_ASPECTS = ("berserker", "reaver", "corven")
_TRADITIONS = ("chronokinetic", "cryokinetic", "metakinetic")
_SUBCLASSES = {
    "wrath": ("exorcist", "oracle", "paragon"),
    "ferocity": _ASPECTS,
    "discipline": _TRADITIONS,
}
GROWING = (*_ASPECTS, *_TRADITIONS)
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
RESOURCE_NAMES = tuple(_GAINS)
MARTIAL_ARTS = "Psionic Martial Arts"
_MASTERY = "Null Mastery"
_EVERY_NAME = frozenset(map(str.title, (*_GAINS, *_SUBCLASSES["wrath"], *GROWING, _MASTERY))) | {
    f"{it.title()} Domain" for it in DOMAINS
}
_THRESHOLD = re.compile(r".*\((?P<counter>[^\W\d]+) (?P<least>\d{1,3})\)")


def gains_of(resource: str) -> tuple[str, ...]:
    """The keys that `gains` may have on the sheet of a hero with this resource."""
    return _GAINS.get(resource, ())


def _files_by_name(hero: Creature) -> dict[str, str]:
    """The traits that a sheet brings, and the file that has the rules of each."""
    resource = hero.resource or ""
    found = {resource.title(): RESOURCES} if resource in _GAINS else {}
    if resource == "piety":
        found |= {f"{it.title()} Domain": RESOURCES for it in hero.domains}
    if hero.subclass and hero.subclass in _SUBCLASSES.get(resource, ()):
        found[hero.subclass.title()] = SUBCLASSES
        found |= {_MASTERY: SUBCLASSES} if hero.subclass in _TRADITIONS else {}
    return found


def rules_of(fight: Fight, hero: Creature, name: str) -> Rules | None:
    """The rules of one of the traits that a sheet brings; None for any other name."""
    file = SUBCLASSES if name == MARTIAL_ARTS else _files_by_name(hero).get(name)
    return features.of_trait(fight.game, file, name, hero) if file else None


def wrestles_with(fight: Fight, creature: Creature) -> Characteristic:
    """The characteristic that a creature uses for Grab and Knockback."""
    printed = fight.readings.printed_traits(creature) if creature.resource else ()
    trained = any(it.name == MARTIAL_ARTS for it in printed) and MARTIAL_ARTS not in creature.muted
    return "intuition" if trained else "might"


def settle(fight: Fight, hero: Creature, changed: Collection[str]) -> None:
    """Check the fields that make a hero's class, and give it the traits that follow from them."""
    hero.resource = _resource(fight, hero)
    _check_gains(hero, changed)
    hero.subclass = hero.subclass and fold(hero.subclass)
    hero.domains = tuple(dict.fromkeys(map(fold, hero.domains)))
    for domain in hero.domains:
        if domain not in DOMAINS:
            raise InvalidCommand(unknown("domain", domain, DOMAINS))
    kept = [it for it in hero.traits if it.standing or it.name not in _EVERY_NAME]
    own = {it.name for it in kept}
    brought = [
        Trait(name, " ".join(it.says for it in rules_of(fight, hero, name) or () if it.says))
        for name in _files_by_name(hero)
        if name not in own
    ]
    if (traits := (*brought, *kept)) != hero.traits:
        hero.traits = traits
        fight.subjects.note_all(hero)


def _check_gains(hero: Creature, changed: Collection[str]) -> None:
    """Gains are amounts, under its resource's keys. A new resource keeps those that it has too."""
    known = gains_of(hero.resource or "") or tuple(dict.fromkeys(sum(_GAINS.values(), ())))
    if "gains" not in changed:
        hero.gains = {key: it for key, it in hero.gains.items() if key in known}
    for key, amount in hero.gains.items():
        if key not in known:
            raise InvalidCommand(unknown("gain", key, known))
        read_amount(amount)


def _resource(fight: Fight, hero: Creature) -> str | None:
    """A resource's name, as its counter is spelled."""
    if not hero.resource:
        return None
    name = as_key(require_name(hero.resource))
    if name in (SURGES, "temp", "damage-taken", *form_of(Creature).fields, *fight.book.names):
        raise InvalidCommand(f"{name} is taken. Give the resource another name.")
    return name


def threshold_in(name: str) -> str | None:
    """The fact that a trait needs, if it is named like `Growing Ferocity (Ferocity 4)`."""
    found = _THRESHOLD.fullmatch(name)
    known = found and as_key(found["counter"]) in _GAINS
    return f"reached:{as_key(found['counter'])}:{found['least']}" if found and known else None
