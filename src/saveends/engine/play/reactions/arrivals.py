"""The reactions that bring a stat block into the fight: as new creatures, or as an old one's."""

import re

from saveends.basics.forms import form_of
from saveends.basics.names import fold
from saveends.engine.play import areas, blocks, health, sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.reactions.terms import AMOUNT, amount_of
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.records import Block, Creature
from saveends.engine.state.situation import Situation
from saveends.rules.language import Forbid, React
from saveends.rules.vocabulary import Reaction

_LEVEL = re.compile(r"\b(?:level (\d{1,2})|same level)\b")
_WORD = re.compile(r"[\w-]+")
_MOST_CHOICES = 40


def _summon(fight: AnyFight, summoner: Creature, reason: AppliedRule[React], at: Situation) -> None:
    """Add creatures to the summoner's side."""
    count = amount_of(fight, summoner, reason, at)
    if count and (key := _pick(fight, summoner, reason)):
        sheets.add(fight, key, count if count > 1 else None, None, {"side": summoner.side})


def _transform(
    fight: AnyFight, creature: Creature, reason: AppliedRule[React], at: Situation
) -> None:
    """Give a creature another stat block. It keeps its name, side, effects and turns."""
    if bans := fight.rules(Forbid, creature, "transform", Situation(actor=reason.owner)):
        fight.note(message("rule", creature, rule=bans[0]))
    elif key := _pick(fight, creature, reason):
        left = None if reason.rule.amount is None else amount_of(fight, creature, reason, at)
        fight.note(message("transformed", creature), reason)
        _recast(fight, creature, blocks.fetch(fight, key), left)


def _recast(fight: AnyFight, creature: Creature, block: Block, left: int | None) -> None:
    form = form_of(type(creature))
    values = form.read(block.fields)
    if creature.like:
        printed = form.read(fight.blocks.peek(creature.like).fields)
        sheets.clear(creature, printed.keys() - values.keys())
    creature.like, creature.health, creature.max_health = block.key, None, None
    fight.subjects.note_all(creature)
    values = {"kind": creature.kind, **values, "side": creature.side}
    sheets.change(fight, creature, values)
    fight.game.sheets.organize(fight, [creature], values)
    if most := creature.max_health:
        creature.health = min(most, left or most)
        health.check_death(fight, creature)
    blocks.fetch_shared(fight, [creature])
    areas.close_lost_auras(fight)


def _pick(fight: AnyFight, creature: Creature, reason: AppliedRule[React]) -> str | None:
    """The stat block that a rule means. The table picks among several, and is told of none."""
    words = fold(reason.rule.text or "")
    found = _named(fight, words) or _described(fight, words, getattr(creature, "level", None))
    if not 0 < len(found) <= _MOST_CHOICES:
        fight.hand_over(message("rule", creature, rule=reason))
        return None
    prompt = message("ask.option", creature, rule=reason)
    return fight.choose("block", prompt, tuple(sorted(found))) if found[1:] else found[0]


def _singulars(word: str) -> tuple[str, ...]:
    one = re.sub("ves$", "f", re.sub("ies$", "y", word))
    return (word, one, word.removesuffix("s"), word.removesuffix("es"))


def _named(fight: AnyFight, words: str) -> list[str]:
    """The blocks that have this name, or else whose names end with it."""
    ends = tuple(f" {it}" for it in _singulars(words))
    names = {key: f" {fold(Block.name_in(key))}" for key in blocks.block_keys(fight)}
    found = [key for key in names if names[key] in ends]
    return found or [key for key in names if names[key].endswith(ends)]


def _described(fight: AnyFight, words: str, own_level: int | None) -> list[str]:
    """The blocks that `level 1 demon minions` fits: each word is in the name or on the sheet."""
    keys = blocks.block_keys(fight)
    if level := _LEVEL.search(words):
        keys = [key for key in keys if key.endswith(f"(level {level[1] or own_level})")]
    wanted = _WORD.findall(_LEVEL.sub("", words))
    return [key for key in keys if wanted and _fits(blocks.look_up(fight, key), wanted)]


def _fits(block: Block, wanted: list[str]) -> bool:
    kinds = (block.fields.get(key, "") for key in ("kind", "role", "ancestry"))
    has = set(_WORD.findall(fold(" ".join((block.name, *kinds)))))
    return not (block.members or block.is_hero) and all(
        has.isdisjoint(_singulars(word.removeprefix("non-"))) == word.startswith("non-")
        for word in wanted
    )


REACTIONS: dict[str, Reaction] = {"summon": _summon, "transform": _transform}
DETAILS: dict[str, tuple[str, ...]] = dict.fromkeys(REACTIONS, (*AMOUNT, "text"))
