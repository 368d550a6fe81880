"""Malice features: who has them, and when they can be bought."""

import re
from functools import lru_cache

from msgspec.structs import replace

from saveends.basics.forms import as_key
from saveends.basics.names import stem_of
from saveends.engine.play import actions
from saveends.engine.state.messages import message
from saveends.engine.state.records import Block
from saveends.games.draw_steel.sheet import Creature, Fight, highest, keywords_of
from saveends.rules.language import React
from saveends.rules.prose.readings import Reading

MALICIOUS_STRIKE = "Malicious Strike"
LIST_TITLE = re.compile(r"(?P<kind>.+?)(?:['’]s?)? malice\b", re.IGNORECASE)
_OWNED = re.compile(r"(?P<kind>.+?)'s ")
_FEATURE = {"feature": "yes", "action": "none", "roll": "no", "reach": "neither", "strike": "no"}

BASIC_FEATURES = {
    "Brutal Effectiveness": _FEATURE
    | {"cost": "3", "effect": "Its next ability that has a potency has that potency raised by 1."},
    MALICIOUS_STRIKE: _FEATURE
    | {
        "cost": "5",
        "effect": "Its next strike deals its highest characteristic as extra damage to the first"
        " target. Each further Malice adds 1, up to three times that characteristic in all."
        " Nobody can use this in the next round.",
    },
}
"""What every monster has. Their rules are in conditions.toml."""


def is_monster(creature: Creature) -> bool:
    """Whether the Director runs it, with Malice."""
    return creature.kind != "pc" and creature.side != "heroes"


def lists_for(creature: Creature, keys: tuple[str, ...]) -> tuple[str, ...]:
    """The lists that are for this monster, by keyword or by name, and not above its level."""
    if not is_monster(creature):
        return ()
    name = Block.name_in(creature.like) if creature.like else stem_of(creature.name)
    return _lists_for(as_key(name), keywords_of(creature), creature.level or 1, keys)


@lru_cache(maxsize=1024)
def _lists_for(
    name: str, keywords: tuple[str, ...], level: int, keys: tuple[str, ...]
) -> tuple[str, ...]:
    def fits(key: str) -> bool:
        kind = as_key(_kind_in(key))
        is_its_kind = kind in keywords or f"-{kind}-" in f"-{name}-"
        return is_its_kind and int(Block.level_in(key) or 1) <= level

    return tuple(filter(fits, keys))


def _kind_in(name: str) -> str:
    """Whom a list is for, by its name: `Goblin` for Goblin Malice."""
    return title["kind"] if (title := LIST_TITLE.match(name) or _OWNED.match(name)) else name


def buy(fight: Fight, user: Creature, name: str) -> None:
    """A feature is bought as a monster's turn starts, and a turn has only one."""
    scene = fight.scene
    if not scene.round:
        return
    actions.require_turn(fight, user)
    if scene.feature_turn == scene.turns:
        fight.refuse(message("draw-steel.one-feature", user))
    elif user.name in scene.acting and not fight.game.slots.keys().isdisjoint(user.spent):
        fight.refuse(message("draw-steel.feature-too-late", user))
    scene.feature_turn = scene.turns
    if name == MALICIOUS_STRIKE:
        if scene.round - 1 in scene.malicious_rounds:
            fight.refuse(message("draw-steel.malicious-last-round", user))
        scene.malicious_rounds = tuple(sorted({*scene.malicious_rounds, scene.round}))


def limit_malicious_strike(fight: Fight, user: Creature, spend: int) -> None:
    """Refuse more Malice than would bring its damage to three times the characteristic."""
    if spend > (most := 2 * max(0, highest(user))):
        fight.refuse(message("draw-steel.malicious-too-much", user, most=most))


def with_more(reading: Reading, spend: int) -> Reading:
    """Malicious Strike's rules, with the further Malice as the amount of each reaction."""
    sentences = []
    for sentence in reading.sentences:
        rules = (
            replace(it, amount=spend) if isinstance(it, React) else it for it in sentence.rules
        )
        sentences.append(replace(sentence, rules=tuple(rules)))
    return Reading(tuple(sentences))
