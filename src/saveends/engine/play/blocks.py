"""Finding the stat block that a name stands for, among a fight's own and the library's."""

from collections.abc import Mapping, Sequence

from saveends.basics.errors import InvalidCommand, nearest
from saveends.basics.names import fold, listed, matches, pick
from saveends.engine.play.fight import AnyFight
from saveends.engine.state import Creature
from saveends.engine.state.events import Flip
from saveends.engine.state.messages import message
from saveends.engine.state.records import Block


def block_keys(fight: AnyFight) -> list[str]:
    """Every stat block that `add` can use: the fight's own, and the library's."""
    keys = dict.fromkeys([*fight.blocks.names(), *fight.library])
    return [key for key in keys if not Block.is_shared(key)]


def keys_named(fight: AnyFight, word: str) -> list[str]:
    """The key that is this word, or else those that have it as their name."""
    if not Block.is_shared(word) and (fight.blocks.has(word) or word in fight.library):
        return [word]  # so that a roster does not search the whole library for each of its rows
    keys, typed = block_keys(fight), fold(word)
    found = [key for key in keys if fold(key) == typed]
    return found or [key for key in keys if fold(key).startswith(f"{typed} (level ")]


def look_up(fight: AnyFight, key: str) -> Block:
    """A block by its key, without copying it into the fight."""
    return fight.blocks.peek(key) if fight.blocks.has(key) else fight.library[key]


def find_block(fight: AnyFight, word: str, level: object) -> Block:
    """The stat block of this name, or the start of one, and of this level if it has several."""
    return look_up(fight, find_key(fight, word, level))


def find_key(fight: AnyFight, word: str, level: object) -> str:
    """The key of that block."""
    if not (found := keys_named(fight, word)):
        keys = block_keys(fight)
        name = pick("stat block", word, dict.fromkeys(map(Block.name_in, keys)))
        found = [key for key in keys if Block.name_in(key) == name]
    return _of_level(word, found, level)


def key_for_name(fight: AnyFight, name: str, fields: Mapping[str, object]) -> str | None:
    """The block that a new creature gets by its name, given the attributes typed for it.

    Only a whole name brings one, and a hero never gets a foe's or a foe a hero's, lest a new
    creature become some imported one by accident.
    """
    if not (found := keys_named(fight, name)):
        if not fields:
            _suggest(fight, name)
        return None
    kind = fields.get("kind")
    if fitting := [key for key in found if not kind or _can_be(fight, key, hero=kind == "pc")]:
        return _of_level(name, fitting, fields.get("level"))
    said = message("assumed.other-side", name=name, hero=kind == "pc")
    fight.assume(said, *(Flip("like", key) for key in found))
    return None


def _can_be(fight: AnyFight, key: str, *, hero: bool) -> bool:
    """A roster's row that does not say what it is can be a hero, in the fight that imported it."""
    block = look_up(fight, key)
    if block.members or "kind" in block.fields:
        return bool(block.members) or hero == block.is_hero
    return not hero or (fight.blocks.has(key) and not (block.abilities or block.level))


def _of_level(word: str, keys: list[str], level: object) -> str:
    if len(keys) == 1:
        return keys[0]
    keys = sorted(keys, key=lambda key: (len(key), key))
    if len(found := [key for key in keys if key.endswith(f" (level {level})")]) == 1:
        return found[0]
    levels = listed(key.removeprefix(Block.name_in(key)).strip(" ()") or "no level" for key in keys)
    raise InvalidCommand(
        f"{word} comes at {levels}. Add level= to pick.",
        plain=f"{word} comes at {levels}. Give its level.",
    )


def _suggest(fight: AnyFight, name: str) -> None:
    known = tuple(dict.fromkeys(map(Block.name_in, block_keys(fight))))
    close = matches(name, known)[:3] if len(name) > 3 else ()
    if close := close or tuple(filter(None, [nearest(name, known, 0.8)])):
        fight.assume(message("assumed.no-block", name=name), *(Flip("name", it) for it in close))


def fetch(fight: AnyFight, key: str) -> Block:
    """A block for `add`, as the library has it now. A hero who is here keeps their own."""
    own = fight.blocks.peek(key) if fight.blocks.has(key) else None
    latest = fight.library.get(key) or own
    assert latest is not None
    if own and latest != own:
        users = fight.where(lambda it: it.like == key)
        if any(it.kind == "pc" for it in users):
            return own
        fight.note(message("import.newer", name=key))
        if users and (latest.abilities, latest.traits) != (own.abilities, own.traits):
            fight.note(message("import.retrains", names=listed(it.name for it in users)))
        keep_block(fight, latest)
        for creature in users:
            fight.subjects.note_all(creature)
    elif not own:
        keep_block(fight, latest)
    return latest


def fetch_shared(fight: AnyFight, creatures: Sequence[Creature]) -> None:
    """Copy into the fight the library's lists of abilities that any of these creatures share."""
    keys = tuple(filter(Block.is_shared, fight.library))
    wanted = {key for it in creatures for key in fight.game.sheets.shared_with(it, keys)}
    for key in filter(wanted.__contains__, keys):
        fetch(fight, key)


def keep_block(fight: AnyFight, block: Block) -> None:
    """Put an imported block among the fight's own."""
    fight.blocks[block.key] = block
    if block.shared_by and block.key not in fight.roster.shared:
        fight.revise_roster(shared=(*fight.roster.shared, block.key))
