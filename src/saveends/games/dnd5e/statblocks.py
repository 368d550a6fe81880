"""Stat blocks in the printed layout: as Markdown, or as text pasted from a PDF or a web page."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, get_args

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_key
from saveends.basics.markup import plain, sayable
from saveends.basics.names import listed
from saveends.engine.commands.abilities import attack_from
from saveends.engine.game.stat_blocks import StatBlockFormat
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Block, Trait
from saveends.games.common.printed import LONGEST_LINE, MOST_LINES, unused
from saveends.games.dnd5e import entries
from saveends.games.dnd5e.sheet import ABILITIES, SIZES, Kind
from saveends.games.dnd5e.tables import CONDITIONS, DAMAGE_TYPES, SKILLS

_SIZE, _KIND = "|".join(SIZES), "|".join(get_args(Kind))
_TYPE_LINE = re.compile(
    rf"(?i)({_SIZE})(?: or (?:{_SIZE}))* (?:swarm of \w+ )?({_KIND}|monstrosit)"
)
_SECTIONS = {
    "traits": None,
    "actions": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
}
_LISTS = {"Vulnerabilities": "vulnerable", "Resistances": "resist", "Immunities": "immune"}
_LABELS = re.compile(
    rf"\b(AC|Armor Class|Initiative|HP|Hit Points|Speed|Skills|{'|'.join(_LISTS)}|Gear|Senses"
    r"|Languages|CR|Challenge)\b:? ?"
)
_ALIASES = {"Armor Class": "AC", "Hit Points": "HP", "Challenge": "CR"}
_SCORE = r"(?i)\b{0} (?:{0} )?(?:(\d+) )?([-+]?\d+) ([-+]?\d+)\b"
_BOLD_NAME = re.compile(r"^\s*(?:\*\*_|_\*\*|\*\*\*)(?=[A-Z][^*_:]*\.(?:_\*\*|\*\*[_*]))")
_MARKUP = re.compile(r"</?t[a-z]+[^<>]*>|^[#>\s]+|^[-=_:|*\s]+$|[*|]|(?<![^\W_])_|_(?![^\W_])")
_FURNITURE = re.compile(r"(?:\d{1,3} )?System Reference Document [\d.]+(?: \d{1,3})?|\d{3}")
_WORD = r"(?:[A-Z][\w'-]*|of|the|and|with|to|in|or|from|a|on|for|by)"
_NAME = re.compile(rf"([A-Z][\w'-]*(?: {_WORD}){{0,6}})(?: ?\(([^()]*)\))?\.(?: |$)")
_SPELL_LIST = re.compile(r"(?:At Will|/Day(?: Each)?): [^.]*[^,.]$")
_COMPOUNDS = ("foot", "shape", "strength", "non", "inch", "half")
_PLAIN = str.maketrans("’‘−\N{HYPHEN}\N{FIGURE DASH}", "''---", "\N{ZERO WIDTH SPACE}")
_DASH_AS_MINUS = re.compile(r"(?<![^\s(])[–—](?=\d)|(?<=\d )[–—](?= \d)")
_SOFT_HYPHEN = "\xad"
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
        return [
            (
                lines[max(0, first)][0],
                {
                    "name": texts[first].lstrip(_HEADING) * (first >= 0),
                    "lines": texts[first + 1 : end],
                },
            )
            for first, end in pairwise([*starts, len(texts)])
        ]

    def read(self, raw: Mapping[str, Any]) -> Block:
        if not raw["name"]:
            raise InvalidCommand("A stat block needs a name, on the line above its size.")
        limits.within(len(raw["lines"]), MOST_LINES, "lines in a stat block")
        limits.within(max(map(len, raw["lines"])), LONGEST_LINE, "characters in a line")
        sections: dict[str, list[str]] = {"": (lines := [])}
        for line in raw["lines"]:
            if (heading := line.lstrip(_HEADING).lower().removesuffix(":")) in _SECTIONS:
                lines = sections.setdefault(heading, [])
            elif not line.startswith(_HEADING):
                lines.append(line)
        while lines[1:] and _NAME.fullmatch(f"{lines[-1]}.") and lines[-2].endswith("."):
            lines.pop()  # the heading of the next group of monsters
        fields, traits = _head(_unwrapped(sections.pop("")))
        printed = [
            entries.Entry(_SECTIONS[heading], *it)
            for heading, body in sections.items()
            for it in _entries(body)
        ]
        abilities: dict[str, dict[str, str]] = {}
        for entry in printed:
            if not (entry.name and entry.action):
                traits += entries.as_traits(entry, fields)
            else:
                name = unused(sayable(entry.name), abilities)
                abilities[name] = entries.as_ability(
                    entry, [it.name for it in printed if it.action and it.name]
                )
        named: dict[str, Trait] = {}
        for trait in traits:
            named[name] = Trait(
                name := unused(sayable(trait.name), named), trait.text, trait.standing
            )
        name = sayable(raw["name"])
        return Block(
            name.title() if name.isupper() else name, fields, abilities, (*named.values(),)
        )

    def automation(self, fight: AnyFight, blocks: Sequence[Block]) -> str:
        whole = [
            attack_from(fight, options, who="", targets=()).runs_whole(fight, block.name)  # type: ignore[attr-defined]
            for block in blocks
            for options in block.abilities.values()
            if not entries.casts(options)
        ]
        said = f"Actions that cast no spell and run whole: {sum(whole)} of {len(whole)}."
        return said + " The rest is shown when it is used." * (not all(whole)) if whole else ""


def _cleaned(line: str) -> str:
    """A line without its markup, but for a mark that it was a heading or began with a bold name."""
    mark = _HEADING if line.startswith("#") else _BOLD if _BOLD_NAME.match(line) else ""
    text = plain(_MARKUP.sub(lambda it: "" if it[0] in "*_" else " ", line))
    text = _DASH_AS_MINUS.sub("-", unicodedata.normalize("NFKC", text).translate(_PLAIN))
    text = text[:-1].replace(_SOFT_HYPHEN, "") + text[-1:]
    return text and mark + text


def _unwrapped(lines: Sequence[str]) -> str:
    """Lines as one, with the words put together that a line's end had parted."""

    def join(broken: re.Match[str]) -> str:
        whole = broken[1].isalpha() and broken[1].lower() not in _COMPOUNDS and broken[3].islower()
        return broken[1] + ("" if whole else broken[2]) + broken[3]

    text = re.sub(rf"{_SOFT_HYPHEN}\n?", "", "\n".join(lines))
    return re.sub(r"\b(\w+)([-–/])\n(\w)", join, text).replace("\n", " ")


def _entries(lines: list[str]) -> Iterator[tuple[str, str, str]]:
    """Each entry's name, what is in brackets after that, and its text. One may be nameless."""
    marked = any(it.startswith(_BOLD) for it in lines)
    starts = [0]
    for place, line in list(enumerate(lines))[1:]:
        if marked:
            starts += [place] * line.startswith(_BOLD)
        elif lines[place - 1].endswith((".", ":", ".)")):
            starts += [place] * bool(_NAME.match(_unwrapped(lines[place : place + 3])))
        elif _SPELL_LIST.search(" ".join(lines[starts[-1] : place])):
            starts += [place] * bool(
                _NAME.match(_unwrapped(lines[place : place + 1 + ("(" in line)]))
            )
    for first, end in pairwise([*starts, len(lines)]):
        text = _unwrapped(lines[first:end]).removeprefix(_BOLD)
        if head := _NAME.match(text):
            yield head[1], head[2] or "", text[head.end() :]
        elif text:
            yield "", "", text


def _head(text: str) -> tuple[dict[str, str], list[Trait]]:
    """The fields in the lines above the traits, and whatever there has no field."""
    fields: dict[str, str] = {}
    others: list[str] = []
    for ability in ABILITIES:
        if score := re.search(_SCORE.format(" ?".join(ability)), text):
            # A table that has lost a score still has its modifier.
            number = score[1] or str(max(1, 10 + 2 * int(score[2])))
            fields |= {ability: number, f"{ability}-save": score[3]}
            text = text.replace(score[0], "", 1)
    text = re.sub(r"(?i)\b(?:Ability Score )?Mod Save\b", "", text)
    kind, *rest = _LABELS.split(text)
    said: dict[str, str] = {}
    for label, value in zip(rest[::2], rest[1::2], strict=True):
        if (key := _ALIASES.get(label, label)) in said:
            said[next(reversed(said))] += f" {label} {value.strip()}"
        else:
            said[key] = value.strip()
    if found := _TYPE_LINE.match(kind):
        fields |= {"size": found[1].lower(), "type": found[2].lower()}
    for label in ("AC", "HP", "Initiative", "Speed", "CR"):
        if number := re.match(r"[-+]?\d+(?:/\d)?", said.get(label, "")):
            fields[label.lower()] = number[0]
    if lacking := [it.upper() for it in ("ac", "hp", *ABILITIES) if it not in fields]:
        raise InvalidCommand(f"It gives no number for {listed(lacking, 'or')}.")
    numbers = {"xp": r"XP ([\d,]+)|([\d,]+) XP", "proficiency": r"PB ([-+]\d+)"}
    for key, pattern in numbers.items():
        if number := re.search(pattern, said.get("CR", "")):
            fields[key] = number[number.lastindex or 1].replace(",", "")
    fields |= {key.lower(): said[key] for key in ("Senses", "Languages", "Gear") if said.get(key)}
    for label in ("Speed", "Skills", *_LISTS):
        items = re.split(r"[,;] (?![^()]*\))", said.get(label, ""))[label == "Speed" :]
        others += [f"{label}: {it}" for it in items if it and not _take(label, it.lower(), fields)]
    return fields, [Trait("Also", "; ".join(others))] * bool(others)


def _take(label: str, item: str, fields: dict[str, str]) -> bool:
    """Put one item of a list into the fields, if it is a plain one."""
    if label == "Speed":
        if speed := re.fullmatch(r"(fly|swim|climb|burrow) (\d+) ft\.?( \(hover\))?", item):
            fields |= {speed[1]: speed[2]} | ({"hover": "yes"} if speed[3] else {})
        return bool(speed)
    name, _, bonus = item.rpartition(" ")
    if label == "Skills" and as_key(name) in SKILLS and re.fullmatch(r"[-+]\d+", bonus):
        item = f"{as_key(name)}:{int(bonus)}"
    elif label == "Skills" or item not in (*DAMAGE_TYPES, *CONDITIONS * (label == "Immunities")):
        return False
    key = _LISTS.get(label, "skills")
    fields[key] = f"{fields[key]},{item}" if key in fields else item
    return True
