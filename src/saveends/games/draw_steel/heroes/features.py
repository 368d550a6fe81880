"""The built-in rules of heroes' traits and abilities, read only when a hero first needs them."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from msgspec.structs import replace

from saveends.basics.names import fold
from saveends.engine.game import AnyGame
from saveends.games.draw_steel.sheet import Creature
from saveends.rules import reader
from saveends.rules.language import AnyRule, React, Situational
from saveends.rules.pinning import Homebrew

Rules = tuple[AnyRule, ...]

RESOURCES, SUBCLASSES, ABILITIES = "resources.toml", "subclasses.toml", "abilities.toml"
_LEVEL = "level:"


@cache
def _text(file: str) -> str:
    return Path(__file__).with_name(file).read_text(encoding="utf-8")


@cache
def _ability_names() -> frozenset[str]:
    """Finding these is far quicker than reading the rules, which most abilities have no need of."""
    return frozenset(map(fold, re.findall(r'^feature = "(.+)"$', _text(ABILITIES), re.MULTILINE)))


@cache
def _features(game: AnyGame, file: str) -> Mapping[str, Rules]:
    given = reader.load(game, ()).features
    every = reader.load(game, ((file, Homebrew(_text(file))),)).features
    return {name: rules for name, rules in every.items() if name not in given}


def of_ability(game: AnyGame, name: str) -> Rules:
    """The rules of an ability that is built in."""
    return _features(game, ABILITIES)[fold(name)]


def is_built_in(ability: str) -> bool:
    """Whether a hero's ability of this name has rules here."""
    return fold(ability) in _ability_names()


def of_trait(game: AnyGame, file: str, name: str, hero: Creature) -> Rules:
    """The rules of a trait that this hero's level has reached, with its own gains in them."""
    return _of_trait(game, file, fold(name), hero.level or 1, tuple(hero.gains.items()))


@lru_cache(maxsize=256)
def _of_trait(
    game: AnyGame, file: str, name: str, level: int, gains: tuple[tuple[str, str], ...]
) -> Rules:
    reached = (it for it in _features(game, file)[name] if _level_of(it) <= level)
    return tuple(_with_gain(it, dict(gains)) for it in reached)


def _level_of(rule: AnyRule) -> int:
    facts = rule.when if isinstance(rule, Situational) else ()
    return max((int(it.removeprefix(_LEVEL)) for it in facts if it.startswith(_LEVEL)), default=1)


def _with_gain(rule: AnyRule, gains: Mapping[str, str]) -> AnyRule:
    if not (isinstance(rule, React) and rule.id):
        return rule
    amount = gains.get(rule.id, rule.amount)
    return replace(rule, amount=amount, says=rule.says.replace("{amount}", str(amount)))
