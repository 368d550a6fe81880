"""Stat blocks in the printed layout: as Markdown, or as text pasted from a PDF or a web page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.markup import plain, sayable
from saveends.engine.commands.abilities import attack_from
from saveends.engine.game.stat_blocks import StatBlockFormat
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block, Trait
from saveends.games.common import printed
from saveends.games.common.layouts import Layout, Options
from saveends.games.dnd5e import routines, tables
from saveends.games.dnd5e.sheet import ABILITIES, SIZES, Kind

LAYOUT = Layout(
    Path(__file__).with_name("layout.toml"),
    type=tables.DAMAGE_TYPES,
    condition=tables.CONDITIONS,
    ability=tables.ABILITY_NAMES,
    skill=(it.replace("-", ".") for it in tables.SKILLS),
)
_SIZE, _KIND = "|".join(SIZES), "|".join(get_args(Kind))
_TYPE_LINE = re.compile(
    rf"(?i)({_SIZE})(?: or (?:{_SIZE}))* (?:swarm of \w+ )?({_KIND}|monstrosit)"
)
_SECTIONS = {
    "Traits": None,
    "Actions": "action",
    "Bonus Actions": "bonus",
    "Reactions": "reaction",
    "Legendary Actions": "legendary",
}
_OTHER_SECTION = re.compile(r"(?:Lair|Mythic|Villain) Actions|Regional Effects")
_LABELS = re.compile(
    r"\b(AC|Armor Class|Initiative|HP|Hit Points|Speed|Skills|Vulnerabilities|Resistances"
    r"|Immunities|Gear|Senses|Languages|CR|Challenge)\b:? ?"
)
_SCORE = r"(?i)\b{0} (?:{0} )?(?:(\d+) )?([-+]?\d+) ([-+]?\d+)\b"
_BOLD_NAME = re.compile(r"^\s*(?:\*\*_|_\*\*|\*\*\*)(?=[A-Z][^*_:]*\.(?:_\*\*|\*\*[_*]))")
_MARKUP = re.compile(r"</?t[a-z]+[^<>]*>|^[#>\s]+|^[-=_:|*\s]+$|[*|]|(?<![^\W_])_|_(?![^\W_])")
_FURNITURE = re.compile(r"(?:\d{1,3} )?System Reference Document [\d.]+(?: \d{1,3})?|\d{3}")
_WORD = r"(?:[A-Z][\w'-]*|of|the|and|with|to|in|or|from|a|on|for|by)"
_NAME = re.compile(rf"([A-Z][\w'-]*(?: {_WORD}){{0,6}})(?: ?\(([^()]*)\))?\.(?: |$)")
_SPELL_LIST = re.compile(r"(?:At Will|/Day(?: Each)?): [^.]*[^,.]$")
_LONGEST_ENTRY = 10_000
_HEADING, _BOLD = "\x01", "\x02"


class Printed(StatBlockFormat):
    """A name, a size and a type, lines of numbers, and then traits and actions under headings."""

    typed = True
    needs = "a name, a size and a type, AC and HP"

    def find(self, text: str) -> list[tuple[int, Mapping[str, Any]]]:
        numbered = enumerate(map(_cleaned, text.splitlines()), 1)
        lines = [(number, it) for number, it in numbered if it and not _FURNITURE.fullmatch(it)]
        texts = [it for _, it in lines]
        starts = [
            place - 1
            for place, line in enumerate(texts)
            if _TYPE_LINE.match(line.lstrip(_HEADING))
            and any(re.match(r"(?:AC|Armor Class)\b", it) for it in texts[place + 1 : place + 3])
            and not _TYPE_LINE.match(texts[place + 1])
        ]
        found: list[tuple[int, Mapping[str, Any]]] = []
        for first, end in pairwise([*starts, len(texts)]):
            number, name = lines[first] if first >= 0 else (lines[0][0], "")
            found.append((number, {"name": name.lstrip(_HEADING), "lines": texts[first + 1 : end]}))
        return found

    def read(self, raw: Mapping[str, Any]) -> Block:
        if not raw["name"]:
            raise InvalidCommand("A stat block needs a name, on the line above its size.")
        printed.require_within_limits(raw["lines"])
        sections: dict[str, list[str]] = {"": (lines := [])}
        for line in raw["lines"][1:]:
            heading = line.lstrip(_HEADING).removesuffix(":").title()
            if (
                heading in _SECTIONS
                or line.startswith(_HEADING)
                or _OTHER_SECTION.fullmatch(heading)
            ):
                lines = sections.setdefault(heading, [])
            else:
                lines.append(line)
        while lines[1:] and _NAME.fullmatch(f"{lines[-1]}.") and lines[-2].endswith("."):
            lines.pop()  # the heading of the next group of monsters
        fields = _head(raw["lines"][0].lstrip(_HEADING), printed.unwrapped(sections.pop("")))
        traits = [Trait("Also", fields.pop("also"))] if "also" in fields else []
        entries = [(key, *it) for key, body in sections.items() for it in _entries(body)]
        actions = [name for key, name, *_ in entries if _SECTIONS.get(key) and name]
        abilities: dict[str, Options] = {}
        for heading, name, printed_aside, text in entries:
            if (action := _SECTIONS.get(heading)) and name:
                options = _options(printed_aside, text, [it for it in actions if it != name])
                abilities[printed.unused(name, abilities)] = {"action": action} | options
                continue
            aside = "; ".join(filter(None, (printed_aside, heading * (heading not in _SECTIONS))))
            label = f"{name or 'Notes'} ({aside})" if aside else name or "Notes"
            fields |= LAYOUT.read("trait", f"{label}. {text}") or {}
            if fields.pop("kept", None):
                traits.append(Trait(label, text, standing=label == name))
        name = sayable(raw["name"].title() if raw["name"].isupper() else raw["name"])
        return Block(name, fields, abilities, printed.named_apart(traits))

    def automation(self, fight: AnyFight, blocks: Sequence[Block]) -> str:
        whole = [
            attack_from(fight, options, who="", targets=()).runs_whole(fight, block.name)  # type: ignore[attr-defined]
            for block in blocks
            for options in block.abilities.values()
            if not casts(options)
        ]
        return printed.share_that_runs("Actions that cast no spell and", whole)


def casts(options: Options) -> bool:
    """Whether an action is the casting of a spell."""
    return "spell" in options or bool(re.search(r"\b(?:casts|to cast)\b", options.get("notes", "")))


@lru_cache(maxsize=512)  # Most lines of a Markdown book are the same few cells of a table.
def _cleaned(line: str) -> str:
    """A line without its markup, but for a mark that it was a heading or began with a bold name."""
    mark = _HEADING if line.startswith("#") else _BOLD if _BOLD_NAME.match(line) else ""
    text = printed.as_typed(plain(_MARKUP.sub(lambda it: "" if it[0] in "*_" else " ", line)))
    return text and mark + text


def _entries(lines: list[str]) -> Iterator[tuple[str, str, str]]:
    """Each entry's name, what is in brackets after that, and its text. One may be nameless."""
    marked = any(it.startswith(_BOLD) for it in lines)
    starts = [0]
    for place, line in enumerate(lines[1:], 1):
        if line.startswith(_BOLD) if marked else _opens_an_entry(lines, starts[-1], place):
            starts.append(place)
    for first, end in pairwise([*starts, len(lines)]):
        text = printed.unwrapped(lines[first:end]).removeprefix(_BOLD)
        limits.within(len(text), _LONGEST_ENTRY, "characters in a trait or an action")
        if head := _NAME.match(text):
            yield head[1], head[2] or "", text[head.end() :]
        elif text:
            yield "", "", text


def _opens_an_entry(lines: list[str], last: int, place: int) -> bool:
    """In plain text, one opens with a name, after a full stop or a list of spells."""
    if lines[place - 1].endswith((".", ":", ".)")):
        ahead = 3
    elif _SPELL_LIST.search(" ".join(lines[last:place])):
        ahead = 2 if "(" in lines[place] else 1
    else:
        return False
    return bool(_NAME.match(printed.unwrapped(lines[place : place + ahead])))


def _head(kind: str, text: str) -> Options:
    """The fields in the line of its size and type, and in the rest above the traits."""
    fields: Options = {}
    for ability in ABILITIES:
        if score := re.search(_SCORE.format(" ?".join(ability)), text):
            # A table that has lost a score still has its modifier.
            number = score[1] or str(max(1, 10 + 2 * int(score[2])))
            fields |= {ability: number, f"{ability}-save": score[3]}
            text = text.replace(score[0], "", 1)
    stray, *rest = _LABELS.split(re.sub(r"(?i)\b(?:Ability Score )?Mod Save\b", "", text))
    if found := _TYPE_LINE.match(kind):
        fields |= {"size": found[1].lower(), "type": found[2].lower()}
    said: Options = {}
    LAYOUT.join(fields, LAYOUT.read("stray", stray))
    for label, value in zip(rest[::2], rest[1::2], strict=True):
        if label in said:  # It is only a word in the line before.
            said[next(reversed(said))] += f" {label} {value.strip()}"
        else:
            said[label] = value.strip()
    for label, value in said.items():
        if (whole := LAYOUT.read("line", f"{label}: {value}")) is not None:
            LAYOUT.join(fields, whole)
            continue
        for item in filter(None, re.split(r"[,;] (?![^()]*\))", value)):
            LAYOUT.join(fields, LAYOUT.read("item", f"{label}: {item}"))
    printed.require_numbers([it.upper() for it in ("ac", "hp", *ABILITIES) if it not in fields])
    return fields


def _options(aside: str, text: str, others: Sequence[str]) -> Options:
    """The options of an action. It may make use of the creature's `others`."""
    options: Options = {}
    for part in aside.split("; "):
        LAYOUT.join(options, LAYOUT.read("aside", part))
    LAYOUT.join(options, LAYOUT.read("entry", text))
    if (prose := options.pop("prose", "")) or not text:
        LAYOUT.join(options, routines.read(prose, others) or LAYOUT.read("other", prose))
    return options
