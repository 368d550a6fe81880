"""Forge Steel's Markdown, and its features that are data, as plain sentences."""

import re

from saveends.basics import limits
from saveends.basics.markup import plain
from saveends.basics.names import listed
from saveends.games.draw_steel.forge_steel import shapes
from saveends.games.draw_steel.forge_steel.elements import squeezed

_LONGEST = 20_000
_TABLE_RULE = re.compile(r"(?m)^[ \t]*\|[-:| \t]*$")
_TABLE_ROW = re.compile(r"(?m)^[ \t]*\|(.*)\|[ \t]*$")
_BULLET = re.compile(r"(?m)^[ \t]*[*+] ")
_HEADING = re.compile(r"(?m)^[ \t]*#+ (.*)$")
_QUOTE = re.compile(r"(?m)^[ \t]*> ?")
_EMPHASIS = re.compile(r"(?<![\w*])\*(?=\w)([^*]{1,300})(?<=\S)\*")
_ROLLS = {"ability": "ability rolls", "abilityroll": "ability rolls", "strike": "strikes"}
_ROLLS |= {"project": "project rolls", "projectroll": "project rolls"}
_HOW_OFTEN = {
    "perround": "the first time each combat round",
    "perturn": "the first time each turn",
    "perencounter": "the first time in an encounter",
}


def prose(markdown: str) -> str:
    """Text on one line. A table's rows and a list's items each follow a dash."""
    limits.within(len(markdown), _LONGEST, "letters in a feature's text")
    text = _TABLE_RULE.sub("", markdown)
    text = _TABLE_ROW.sub(lambda row: "- " + ": ".join(map(str.strip, row[1].split("|"))), text)
    text = _HEADING.sub(r"\1:", _BULLET.sub("- ", _QUOTE.sub("", text)))
    return _EMPHASIS.sub(r"\1", plain(text))


def notes(markdown: str) -> str:
    """A player's notes, which may be a whole diary."""
    cut = " … The rest is in Forge Steel." if len(markdown) > _LONGEST else ""
    return prose(markdown[:_LONGEST]) + cut


def uncapitalized(text: str) -> str:
    """The start of a sentence, to go inside another."""
    text = prose(text).removesuffix(".")
    return text[:1].lower() + text[1:]


def roll_modifier(it: shapes.RollModifier) -> str:
    """As in `You gain an edge on Might tests.`"""
    modifier, roll = it.modifier.lower(), squeezed(it.roll_type)
    verb = "have" if "double" in modifier else "take" if "bane" in modifier else "gain"
    rolls = _ROLLS.get(roll, f"the {it.roll_type} maneuver")
    if roll == "test":
        rolls = f"{listed(it.characteristics, 'or')} tests" if it.characteristics else "tests"
        skills = [*it.skills, *(f"any {group.lower()} skill" for group in it.skill_lists)]
        rolls += f" that use {listed(skills, 'or')}" if skills else ""
    proviso = f" {uncapitalized(it.condition)}" if it.condition else ""
    return prose(
        f"You {verb} {'an' if modifier[:1] == 'e' else 'a'} {modifier} on {rolls}{proviso}."
    )


def gain(it: shapes.Gain, what: str) -> str:
    """As in `The first time each combat round that you take damage, you gain 1 ferocity.`"""
    trigger = uncapitalized(it.trigger)
    if trigger == "start of your turn":
        moment = "at the start of each of your turns"
    elif trigger.startswith(("the first time", "when", "at the")):
        moment = trigger
    elif often := _HOW_OFTEN.get(squeezed(it.frequency)):
        moment = f"{often} that {trigger}"
    else:
        moment = f"whenever {trigger}"
    return prose(f"{moment[:1].upper()}{moment[1:]}, you gain {it.value} {what}. {it.condition}")


def distance(it: shapes.Distance, bonus: int) -> str:
    """As in `Melee 2` or `3 cube within 10`."""
    kind = it.type.lower()
    if kind in ("melee", "ranged"):
        words = f"{it.type} {it.value + bonus}"
    elif kind == "line":
        words = f"{max(it.value, it.value2)} x {min(it.value, it.value2)} line"
    elif kind in ("self", "special") or not it.value:
        words = it.special or it.type
    else:
        words = f"{it.value} {kind}"
    within = f" within {it.within + bonus}" if it.within > 0 else ""
    return prose(words + within + (f" ({it.qualifier})" if it.qualifier else ""))
