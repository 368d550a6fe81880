"""Monsters' stat blocks, typed or pasted in the layout of the book."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from saveends.basics.errors import InvalidCommand
from saveends.basics.markup import plain, sayable
from saveends.engine.game.stat_blocks import StatBlockFormat
from saveends.engine.importing import NoCreature
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block, Trait
from saveends.games.common import printed
from saveends.games.gamma_world import entries
from saveends.games.gamma_world.entries import Entry, Line
from saveends.games.gamma_world.grants import powers_meant
from saveends.games.gamma_world.powers import read_power
from saveends.games.gamma_world.statlines import Head

_ROLE = r"(?:elite|solo|minion|artillery|brute|controller|lurker|skirmisher|soldier)\b"
_TITLE = re.compile(
    rf"(?i)(?P<name>[^:]*?)[ ,(–—-]*\blevel (?P<level>\d+),? (?P<role>{_ROLE}[^.]*)"
)
_HP = re.compile(r"(?i)\b(?:hp|hit points):? ?\d")
_USES = re.compile(
    r"(?i)(?:the [\w -]+?|it) (?:uses|makes an?) ([\w' -]+?)(?: against the triggering \w+)?\.?"
)
_SECTION = re.compile(
    r"(?i)(?:traits?|(standard|move|minor|free|triggered) actions?|other powers):?"
)
_FOOT = re.compile(r"(?:Skills|Equipment|Alignment|Languages)\b|(?i:str|con):? \d")
_MARKUP = re.compile(r"^(?:[#>\s]+|[-+*•] )+|^[-=_:|~*\s]+$|^\s*```.*|[*|]|(?<!\w)_|_(?!\w)")


class Printed(StatBlockFormat):
    """A name with a level and a role, lines of numbers, and then traits and powers by action."""

    typed = True
    needs = "a name, a level, a role and HP"

    def find(self, text: str) -> list[tuple[int, Mapping[str, Any]]]:
        if not _HP.search(text.replace("*", "").replace("\xa0", " ")):
            return []
        lines = [plain(_MARKUP.sub(" ", it)).replace(" :", ":") for it in text.splitlines()]
        starts = {}
        for place, line in enumerate(lines):
            if len(line) <= printed.LONGEST_LINE and (title := _TITLE.fullmatch(line)):
                above = (it for it in range(place - 1, max(-1, place - 3), -1) if lines[it])
                first = place if title["name"] else next(above, place)
                name = title["name"] or (lines[first] if first < place else "")
                starts[first] = (place, title.groupdict() | {"name": name})
        found: list[tuple[int, Mapping[str, Any]]] = []
        for first, end in pairwise([*starts, len(lines)]):
            place, raw = starts[first]
            found.append((first + 1, raw | {"lines": lines[place + 1 : end]}))
        if found and any(before := lines[: found[0][0] - 1]):
            found.insert(0, (1, {"lines": before}))
        return found

    def read(self, raw: Mapping[str, Any]) -> Block:
        if "name" not in raw:
            raise NoCreature("the text before the first stat block")
        if not raw["name"]:
            raise InvalidCommand("A stat block needs a name, before its level.")
        printed.require_within_limits(raw["lines"])
        body = _Body(Head(raw["role"], raw["level"]))
        for line in raw["lines"]:
            body.read(printed.as_typed(line))
        printed.require_numbers(body.head.lacking())
        return body.block(sayable(raw["name"]))

    def automation(self, fight: AnyFight, blocks: Sequence[Block]) -> str:
        powers = [
            read_power(
                fight.book, it.get("hit", ""), it.get("miss", ""), it.get("effect", "")
            ).automated
            and "notes" not in it
            for block in blocks
            for it in block.abilities.values()
        ]
        return printed.share_that_runs("Powers that", powers)


def _with_power_used(options: dict[str, str], powers: dict[str, dict[str, str]]) -> dict[str, str]:
    """A triggered power that only uses another, as in `The boar uses tusks`, has its attack."""
    uses = _USES.fullmatch(options.get("effect", "")) if "trigger" in options else None
    names = powers_meant(powers, uses[1].lower()) if uses else []
    used = powers[names[0]] if len(names) == 1 else None
    if not used or "vs" in options or used.keys() & {"trigger", "recharge", "sustains"}:
        return options
    return used | {key: it for key, it in options.items() if key not in ("effect", "details")}


class _Body:
    """The lines under a stat block's title, as they are read."""

    def __init__(self, head: Head) -> None:
        self.head = head
        self._entries: list[Entry] = []
        self._notes: list[str] = []
        self._section: str | None = None
        """`head`'s own lines come under none. Else `traits`, or the action that powers take."""
        self._open: Entry | None = None
        self._paused = False
        self._ended = False

    def read(self, text: str) -> None:
        """Take in one line, which may only go on from the last."""
        paused, self._paused = self._paused, not text
        if not text:
            return
        if section := _SECTION.fullmatch(text):
            self._section = (section[1] or "traits").lower().replace("triggered", "immediate")
            self._open, self._ended = None, False
        elif _FOOT.match(text):
            self._open, self._ended = None, self._section is not None
            self.head.read(text)
        elif self._ended:
            self._notes.append(text)
        elif self._section:
            self._read_entry(text, paused)
        elif entry := entries.opening(text, "standard", after_a_stop=False):
            self._section = "traits" if entry.usage.lower().startswith("aura") else "standard"
            self._read_entry(text, paused)
        else:
            self.head.read(text)

    def _read_entry(self, text: str, paused: bool) -> None:
        lines = self._open.lines if self._open else []
        stopped = not self._open or bool(lines and (paused or lines[-1].text.endswith((".", ")"))))
        action = None if self._section == "traits" else self._section
        if self._open and (line := entries.labelled(text)):
            lines.append(line)
        elif entry := entries.opening(text, action, after_a_stop=stopped):
            self._entries.append(entry)
            self._open = entry
        elif self._open and not lines:
            lines.append(Line("", "", text))
        elif lines and not (paused and lines[-1].text.endswith(".")):
            lines[-1].text = printed.unwrapped((lines[-1].text, text))
        else:
            self._notes.append(text)
            self._open = None

    def block(self, name: str) -> Block:
        """The creature. Text that belongs to no trait or power is kept as its notes."""
        abilities: dict[str, dict[str, str]] = {}
        traits = [*self.head.traits]
        for entry in self._entries:
            attacks = entry.action or any(it.label for it in entry.lines)
            # The book's sign for an area attack comes out of a PDF as a letter.
            is_area = any(it.text.lower().startswith("area") for it in entry.lines)
            label = printed.unused(entry.name.removeprefix("A " * is_area), abilities)
            if attacks and (found := entries.as_abilities(replace(entry, name=label))):
                abilities |= {label + suffix: options for suffix, options in found.items()}
                traits += entries.recharging(replace(entry, name=label))
            else:
                traits.append(entries.as_trait(entry))
        abilities = {label: _with_power_used(it, abilities) for label, it in abilities.items()}
        traits += self.head.remainder()
        if self._notes:
            traits.append(Trait("Notes", " ".join(self._notes)))
        fields = self.head.fields
        return Block(name, fields, abilities, printed.named_apart(traits), fields["level"])
