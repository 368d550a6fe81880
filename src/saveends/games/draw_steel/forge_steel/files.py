"""Telling Forge Steel's kinds of file apart."""

import re
from typing import Any

from saveends.basics.markup import plain
from saveends.basics.names import listed
from saveends.engine.game.stat_blocks import Builder, Contents
from saveends.engine.importing import NoCreature

_ENDING = re.compile(r"\.(?:ds|drawsteel)-([a-z-]+?)(?: ?\(\d+\))?(?:\.json|\.txt)?$")
"""A phone may add a number or an ending of its own to a download."""
_KEYS = {
    "hero": {"ancestry", "class", "state"},
    "monster": {"role", "freeStrikeDamage"},
    "encounter": {"groups", "terrain"},
    "monster-group": {"monsters", "malice"},
}
"""The kinds that can be imported, and keys that only they have."""


def _kind_of(document: Any) -> str | None:
    keys = document.keys() if isinstance(document, dict) and "id" in document else set()
    return next((kind for kind, own in _KEYS.items() if own <= keys), None)


class ForgeSteel(Builder):
    """It goes by what a file holds. Its readers are slow to load, so they load when wanted."""

    title = "Forge Steel"
    suffixes = (".ds-hero", ".ds-monster", ".ds-encounter")

    def claims(self, name: str) -> bool:
        return bool(_ENDING.search(name.lower()))

    def recognizes(self, document: Any) -> bool:
        return _kind_of(document) is not None

    def read(self, document: Any, name: str) -> Contents:
        from saveends.games.draw_steel.forge_steel import encounters, heroes, monsters, shapes
        from saveends.games.draw_steel.forge_steel.elements import shaped
        from saveends.games.draw_steel.forge_steel.encounter_shapes import Encounter

        match _kind_of(document):
            case "hero":
                return heroes.read(shaped(document, shapes.Hero))
            case "monster":
                return monsters.read(shaped(document, shapes.Monster))
            case "encounter":
                return encounters.read(shaped(document, Encounter))
            case "monster-group":
                return monsters.read_group(shaped(document, shapes.MonsterGroup))
        raise NoCreature(self._what_it_is(document, name))

    def _what_it_is(self, document: Any, name: str) -> str:
        ending = _ENDING.search(name.lower())
        said = ending[1] if ending else ""
        title = document.get("name") if isinstance(document, dict) else None
        called = f' called "{plain(title)[:80]}"' if isinstance(title, str) and title else ""
        if said not in _KEYS:
            kinds = listed(self.suffixes)
            return f"a Forge Steel {said.replace('-', ' ')}{called}, and only {kinds} files import"
        lacks = [f'"{key}"' for key in sorted({"id", *_KEYS[said]}) if not _has(document, key)]
        return f"JSON{called}, but no Forge Steel {said}: it has no {listed(lacks, 'or')}"


def _has(document: Any, key: str) -> bool:
    return isinstance(document, dict) and key in document
