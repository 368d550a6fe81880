"""The traits and powers of a printed stat block, turned into the options of `ability`."""

import re

from msgspec import Struct
from msgspec.structs import replace

from saveends.engine.state.records import Trait
from saveends.games.gamma_world.powers import SECONDARY
from saveends.games.gamma_world.prose.clauses import AURA
from saveends.games.gamma_world.statlines import LAYOUT

_USAGE = r"(?P<usage>(?:at[- ]will|encounter|daily|recharge|aura \d)\b.*)"
_STAR = r"(?:(?-i: F )|[^\w)]* ?)"
"""What parts a name from its usage. The book's star comes out of a PDF as an F."""
_HEADING = re.compile(rf"(?i)(?P<name>[^:.]+?)(?: ?\((?P<keywords>[^()]*)\))?{_STAR}\b{_USAGE}")
_ICON = re.compile(r"^(?:[^\w\s]+ ?|[mracoMRCO] (?=[A-Z]))")
_LABELLED = re.compile(r"([A-Za-z][\w' -]{1,40}?)(?: \(([^()]*)\))? ?: ?(.*)")
_LABELS = re.compile(
    r"(?i)attack|hit|miss|effect|trigger|aftereffect|requirements?|special|target"
    r"|(?:secondary|primary|sustain) \w+|.*failed sav.*"
)
_SEQUEL = re.compile(r"aftereffect|(?:(?:first|second|third|each) )?failed sav(?:e|ing throw)")
_SUSTAIN = re.compile(r"(?i)sustain (?:standard|move|minor|free)")
_PERSISTS = re.compile(
    r"(?i)^the (?:zone|effect|aura|wall|power) (?:persists|continues|lasts)"
    r"(?: until the end of [\w' -]+ next turn)?(?:\.|$|, and )"
)
_RANGE = re.compile(r"(?i)((?:melee|ranged|close|area) [\w ]+ \([^()]*\))[;.] (.+)")
_DICE = str.maketrans({face: f" {number} " for number, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_LONGEST_NAME = 6


class Line(Struct):
    """Text under a label, such as `Effect (Immediate Reaction): ...`, or under none."""

    label: str
    aside: str
    text: str

    def __str__(self) -> str:
        label = f"{self.label} ({self.aside})" if self.aside else self.label
        return f"{label}: {self.text}" if label else self.text


class Entry(Struct):
    """A trait, or a power that takes this `action`."""

    action: str | None
    name: str
    keywords: str = ""
    usage: str = ""
    lines: list[Line] = []


def labelled(text: str) -> Line | None:
    """The line, if it opens with one of a power's labels."""
    found = _LABELLED.fullmatch(text)
    return (
        Line(found[1], found[2] or "", found[3]) if found and _LABELS.fullmatch(found[1]) else None
    )


def opening(text: str, action: str | None, *, after_a_stop: bool) -> Entry | None:
    """The entry that a line is the heading of. In mid-sentence, only a usage can show that."""
    text = _ICON.sub("", text)
    if (found := _HEADING.fullmatch(text)) and _is_name(found["name"]) and text[-1] != ".":
        return Entry(action, found["name"].strip(), found["keywords"] or "", found["usage"])
    name, colon, rest = text.partition(": ")
    plain = re.fullmatch(r"([^().:;,]+?)(?: \(([^()]*)\))?", name)
    if after_a_stop and plain and _is_name(plain[1]):
        return Entry(action, plain[1], plain[2] or "", lines=[Line("", "", rest)] if colon else [])
    return None


def _is_name(text: str) -> bool:
    return text[:1].isupper() and len(text.split()) <= _LONGEST_NAME


def as_trait(entry: Entry) -> Trait:
    """The entry as text. Only what is printed among the traits always holds."""
    details = "; ".join(filter(None, (entry.usage, entry.keywords)))
    text = " ".join(map(str, entry.lines)) or "No text is printed for it."
    always = entry.action is None and entry.usage[:4].lower() in ("", "aura")
    if always and entry.lines and AURA.fullmatch(size := _aura_label(entry)):
        return Trait(entry.name, size + text, standing=True)
    name = f"{entry.name} ({details})" if details else entry.name
    return Trait(name, text, standing=always and bool(entry.lines))


def _aura_label(entry: Entry) -> str:
    return f"{entry.usage} ({entry.keywords}): " if entry.keywords else f"{entry.usage}: "


def recharging(entry: Entry) -> list[Trait]:
    """The trait that brings a power back, if being bloodied does."""
    found = re.fullmatch(r"(?i)recharges? when (first )?bloodied", entry.usage)
    text = f"When it is {found[1] or ''}bloodied, {entry.name} recharges." if found else ""
    return [Trait(f"{entry.name} (recharge)", text, standing=True)] if found else []


def as_abilities(entry: Entry) -> dict[str, dict[str, str]]:
    """A power, its secondary attack and its sustaining, each by what follows its name."""
    lines = [it for it in entry.lines if not _SUSTAIN.fullmatch(it.label)]
    upkeep = [it for it in entry.lines if it not in lines]
    attacks = [n for n, it in enumerate(lines) if it.label.lower() in ("attack", "primary attack")]
    marked = [n for n, it in enumerate(lines) if it.label.lower().startswith("secondary")]
    cut = min(marked + attacks[1:2], default=len(lines))
    second = _secondary(lines[cut:]) if lines[cut:] else None
    first = _as_ability(replace(entry, lines=lines[:cut] if second else lines))
    if first is None:
        return {}
    found = {"": first}
    if second:
        # One with targets of its own is for the table to aim, so must not follow a hit by itself.
        elsewhere = second.get("details") or "notes" in second
        found[" (secondary attack)" if elsewhere else SECONDARY] = second
    for line in upkeep:
        rest = _PERSISTS.sub("", line.text).strip()
        options = {"action": line.label.split()[1].lower(), "sustains": entry.name}
        found[" sustain"] = options | ({"effect": rest} if rest else {})
    return found


def _secondary(lines: list[Line]) -> dict[str, str] | None:
    def plain(line: Line) -> Line:
        label = re.sub(r"(?i)^secondary ", "", line.label)
        return replace(line, label=label.capitalize())

    same = re.compile(r"(?i)the (?:same|primary) target\.?")
    kept = [plain(it) for it in lines if not same.fullmatch(it.text)]
    options = _as_ability(Entry("free", "", lines=kept))
    return options if options and "vs" in options else None


def _as_ability(entry: Entry) -> dict[str, str] | None:
    """The options of a power, or None if it prints nothing that could be used."""
    options = {"action": entry.action or "standard"}
    options |= LAYOUT.read("limit", " ".join(entry.usage.translate(_DICE).split())) or {}
    notes, details = [options.pop("notes", "")], [entry.keywords]
    last, secondary = "", False
    for line in entry.lines:
        label = line.label.lower() or ("" if entry.lines[1:] else "effect")
        secondary |= label.startswith("secondary") or (label == "attack" and "reach" in options)
        if secondary:
            notes.append(str(line))
        elif _SEQUEL.fullmatch(label) and last in ("hit", "miss", "effect"):
            options[last] += f"\n{line}"
        elif label in ("attack", "primary attack"):
            options |= LAYOUT.read("attack", line.text) or {}
            notes.append(options.pop("notes", ""))
            details.insert(0, options.pop("details", ""))
        elif label in ("requirement", "requirements"):
            options["requires"] = f"{options.get('requires', '')} {line.text}".strip()
            last = ""
        elif label == "effect" and (aimed := _RANGE.fullmatch(line.text)) and label not in options:
            details.insert(0, aimed[1])
            options[label], last = aimed[2], label
        elif label in ("hit", "miss", "effect", "trigger"):
            options[label] = f"{options[label]}\n{line.text}" if label in options else line.text
            last = label
        else:
            notes.append(str(line))
            last = ""
        if line.aside and not secondary:
            _read_action(line.aside, options, details)
    if not options.keys() & {"hit", "effect", "vs"}:
        return None
    if "miss" in options and not options.keys() & {"hit", "vs"}:
        notes.append(f"Miss: {options.pop('miss')}")
    texts = {"details": "; ".join(filter(None, details)), "notes": " ".join(filter(None, notes))}
    return options | {key: text for key, text in texts.items() if text}


def _read_action(aside: str, options: dict[str, str], details: list[str]) -> None:
    if kind := re.match(r"immediate|opportunity|free|no action", aside.lower()):
        options["action"] = kind[0].replace("no action", "free")
    details.append(aside)
