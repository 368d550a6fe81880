"""The traits and actions of a stat block, as traits and as the options of `ability`."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from saveends.basics.forms import as_key
from saveends.engine.state.records import Trait
from saveends.games.dnd5e import routines
from saveends.games.dnd5e.tables import ABILITY_NAMES, SAVED_AGAINST

_ATTACK = re.compile(
    r"(?P<reach>Melee|Ranged)(?: or Ranged)? Attack Roll: (?P<bonus>[-+]\d+)(?: to hit)?"
    r"(?: \((?P<aside>[^()]*)\))?,? (?P<range>.*?)\.? Hit: (?P<hit>.*?)"
    r"(?: Miss: (?P<miss>.*?))??(?: Hit or Miss: (?P<effect>.*))?"
)
_SAVE = re.compile(
    rf"(?P<before>.*?)(?P<save>(?i:{'|'.join(ABILITY_NAMES)})) Saving Throw: DC (?P<dc>\d+)"
    r"(?:, (?P<affects>[^.]*))?\.(?P<more>.*?) (?:First )?Failure: (?P<fail>.*?)"
    r"(?: Success: (?P<success>.*?))??(?: Failure or Success: (?P<both>.*))?"
)
_ONCE_A_ROUND = re.compile(
    r"(?: Failure or Success:)? The [\w' -]+ can't take this action again until the start of its"
    r" next turn\.$"
)
_ROUTINE = re.compile(r"(?:The [a-z' -]+?|(?P<before>[^.]+), and it) (?P<steps>(?:makes|uses) .*)")
_ONE_SPELL = re.compile(
    r"The [a-z -]+ casts (?:the )?([\w' ]+?)(?: spell)?, requiring [^.(]* \(spell save DC (\d+)\)\."
)
_CASTS = re.compile(r"\bcasts\b|\bto cast\b")


class Entry(NamedTuple):
    """A trait, or an action of some kind. `aside` is what its name has in brackets."""

    action: str | None
    name: str
    aside: str
    text: str


def as_traits(entry: Entry, fields: dict[str, str]) -> list[Trait]:
    """An entry that is no action. Legendary uses and resistance go into the fields instead."""
    if uses := re.match(r"Legendary Action Uses: (\d+)", entry.text):
        fields["legendary"] = uses[1]
        return []
    if entry.name == "Legendary Resistance" and (uses := re.match(r"(\d+)/Day", entry.aside)):
        fields["legendary-resistance"] = uses[1]
        if entry.text.endswith("fails a saving throw, it can choose to succeed instead."):
            return []
    name = f"{entry.name} ({entry.aside})" if entry.aside else entry.name or "Notes"
    return [Trait(name, entry.text, standing=bool(entry.name and not entry.aside))]


def as_ability(entry: Entry, names: Sequence[str]) -> dict[str, str]:
    """The options of an action. `names` are those of all the creature's actions."""
    options = {"action": entry.action or "action"} | _limits(entry.aside)
    text, once = _ONCE_A_ROUND.subn("", entry.text)
    options |= {"usage": "round"} if once else {}
    if answer := re.fullmatch(r"Trigger: (.*?) Response(?:—[\w ]+)?: (.*)", text):
        options["trigger"], text = answer.groups()
    details = options.pop("details", "")
    options |= _attack(text) or _save(text) or _routine(text, entry.name, names) or _other(text)
    options["details"] = "; ".join(filter(None, (details, options.get("details"))))
    return {key: it.strip() for key, it in options.items() if it and it.strip()}


def casts(options: Mapping[str, str]) -> bool:
    """Whether an action is the casting of a spell."""
    return "spell" in options or bool(_CASTS.search(options.get("notes", "")))


def _limits(aside: str) -> dict[str, str]:
    options, others = {}, []
    for part in filter(None, aside.split("; ")):
        if least := re.fullmatch(r"Recharge (\d)(?: ?[-–—] ?6)?", part):
            options["recharge"] = least[1]
        elif uses := re.fullmatch(r"(\d+)/Day", part):
            options["daily"] = uses[1]
        elif re.fullmatch(r"Recharges? after a Short or Long Rest", part):
            options["usage"] = "rest"
        else:
            others.append(part)
    return options | {"details": "; ".join(others)}


def _attack(text: str) -> dict[str, str]:
    if not (found := _ATTACK.fullmatch(text)):
        return {}
    aside, options = found["aside"] or "", {key: found[key] for key in ("bonus", "hit", "miss")}
    rider = f"This attack has {aside[5:]}." if aside.startswith("with ") else aside
    effect = " ".join(filter(None, (rider, found["effect"])))
    return options | {"reach": found["reach"].lower(), "details": found["range"], "effect": effect}


def _save(text: str) -> dict[str, str]:
    """Whatever follows its targets, in brackets or as a sentence, is for the table."""
    found = _SAVE.fullmatch(text)
    if not found or re.search(r"(?i)\bif\b", found["before"]):
        return {}
    affects, _, aside = (found["affects"] or "").partition(" (")
    fail, success, both = found["fail"], found["success"] or "", found["both"] or ""
    if both.startswith("The target"):
        fail, success, both = f"{fail} {both}", f"{success} {both}", ""
    return {
        "save": ABILITY_NAMES[found["save"].lower()],
        "dc": found["dc"],
        "affects": affects,
        "sight": "yes" * bool(re.match(r"one .*\bthe [\w -]+ can see\b", affects)),
        "fail": fail,
        "success": success,
        "effect": f"{found['before']} {both}",
        "notes": " ".join(filter(None, (aside and f"({aside}", found["more"]))),
    }


def _routine(text: str, name: str, names: Sequence[str]) -> dict[str, str]:
    found, others = _ROUTINE.fullmatch(text), [it for it in names if it != name]
    makes = found and routines.read(found["steps"], others)
    if not (found and makes) or makes == "Spellcasting":
        return {}
    effect = f"{found['before']}." if found["before"] else ""
    return {"makes": makes, "details": text.removesuffix("."), "effect": effect}


def _other(text: str) -> dict[str, str]:
    if (spell := _ONE_SPELL.fullmatch(text)) and as_key(spell[1]) in SAVED_AGAINST:
        return {"spell": as_key(spell[1]), "dc": spell[2]}
    return {"notes" if _CASTS.search(text) or not text else "effect": text or "Nothing is printed."}
