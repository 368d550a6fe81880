"""Completion of a half-typed line, from the command types and the fight as it stands."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import Field, as_key, form_of
from saveends.basics.names import fold, matches
from saveends.engine.commands import Command
from saveends.engine.commands.abilities import triggered_actions
from saveends.engine.play import areas, blocks, sheets
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block, Creature
from saveends.notation.helptext import options_of, summary
from saveends.notation.parse import command_type, forms_for, positional
from saveends.notation.words import quote, split
from saveends.rules.durations import NAMING_WORDS, PLAIN_WORDS
from saveends.rules.language import EVERYONE

_LAST_WORD = re.compile(r'((?:"[^"]*"|[^"])*?)((?:"[^"]*"|[^\s"])*(?:"[^"]*)?)')
_LAST_ITEM = re.compile(r'(?:"[^"]*"|[^"])*?("[^"]*"?|[^",=:]*)')


class Completion(NamedTuple):
    """`text` takes the place of the line's last `replaces` characters."""

    text: str
    replaces: int
    about: str = ""


def complete(fight: AnyFight, line: str) -> list[Completion]:
    """What could finish the last word of this line."""
    with suppress(InvalidCommand):
        if len(line) <= 500 and (parts := _LAST_WORD.fullmatch(line)):
            last = _LAST_ITEM.fullmatch(parts[2])
            typed = last[1] if last else ""
            offers = dict(_offers(fight, parts[1], parts[2].removesuffix(typed)))
            stem = fold(typed.strip('"'))
            fitting = [word for word in offers if fold(word).startswith(stem)]
            return [
                Completion(word if word.endswith("=") else quote(word), len(typed), offers[word])
                for word in fitting or matches(stem, tuple(offers))
            ]
    return []


def _offers(fight: AnyFight, before: str, lead: str) -> Iterable[tuple[str, str]]:
    """Every word that could come after the whole words `before` and the part-word `lead`."""
    game, words = fight.game, split(before)
    if words and as_key(words[0][1]) == "odds":
        del words[0]
    if not words:
        return [(verb, summary(kind)) for verb, kind in game.verbs.items()]
    kind = command_type(game, words[0][1])
    given = [value for key, value in words[1:] if key is None]
    key, is_option, _ = lead.partition("=")
    if is_option:
        fields = [f for form in forms_for(game, kind) if (f := form.fields.get(as_key(key)))]
        names = fight.roster.names if lead.endswith(":") else ()
        return [(w, "") for w in names or (_values(fight, fields[0], given) if fields else ())]
    args = positional(kind)[len(given) :]
    offers = [(word, "") for word in _values(fight, args[0], given)] if args else []
    if args and args[0].required:
        return offers
    for field in (*options_of(game, kind), *form_of(Command).fields.values()):
        flag = field.choices == ("yes", "no")
        spellings = [*field.bare_words]
        if field.bare is not True:
            spellings.append(field.key if flag else f"{field.key}=")
        offers += [(spelling, field.about) for spelling in spellings]
    return [*offers, *((f"{key}=", about) for key, about in game.dice.calls.items())]


def _values(fight: AnyFight, field: Field, given: list[str]) -> Iterable[str]:
    match field.names:
        case "creature":
            living = [c for c in map(fight.creatures.peek, fight.roster.names) if not c.dead]
            return [*(c.name for c in living), *(c.group for c in living if c.group)]
        case "condition":
            return sorted(fight.book.names, key=lambda name: fight.book.conditions[name].minor)
        case "duration":
            return [*PLAIN_WORDS, *(f"{word}:" for word in (*NAMING_WORDS, "rounds"))]
        case "area":
            return [zone.name for zone in areas.open_to(fight)]
        case "ability" | "reaction" | "trait" | "feature" | "badge" | "counter":
            whose = fight.find_all(given[0].split(",")) if given else ()
            return [name for it in whose for name in _owned(fight, it, field.names)]
        case "block":
            return sorted(map(Block.name_in, blocks.block_keys(fight)))
        case "action":
            return fight.game.actions
    return field.choices


def _owned(fight: AnyFight, creature: Creature, what: str) -> Iterable[str]:
    """The names of a creature's own things of one kind."""
    traits = (it.name for it in fight.readings.printed_traits(creature))
    match what:
        case "trait":
            return traits
        case "feature":
            return [*traits, *sheets.abilities(fight, creature)]
        case "reaction":
            return [it.name or "" for it in triggered_actions(fight, creature)]
        case "badge":
            names = (it.feature or it.rule.condition or it.condition for it in creature.pending)
            return [name for name in names if name != EVERYONE] or creature.conditions
        case "counter":
            return creature.counters
    return sheets.abilities(fight, creature)
