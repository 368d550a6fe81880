"""Features that are printed apart from a stat block: whom they are for, and from what level."""

import re
from typing import NamedTuple

from saveends.basics.errors import InvalidCommand
from saveends.games.draw_steel import features
from saveends.games.draw_steel.features import Feature, Passage
from saveends.games.draw_steel.malice import LIST_TITLE
from saveends.games.draw_steel.printed import Entries, in_words
from saveends.rules.prose.words import sentences

_ONES_OWN = re.compile(r"(?P<kind>.+) features?", re.IGNORECASE)
_EACH_ROUND = re.compile(r"at the start of each round\b.*\bchooses\b", re.IGNORECASE)
_LEVEL = re.compile(r"\blevel (\d{1,2})(?:\+| or higher)", re.IGNORECASE)
_HEADED = re.compile(r"\*\*([^*\n]{1,80}) \((\d{1,3}\+? Malice)\)\*\*")
_EARLIER_LISTS = "prior malice features"
"""The entry that only points to the lists of lower levels, which a monster has anyway."""


class MaliceList(NamedTuple):
    """The features that monsters of a `kind` have, from `level` up."""

    name: str
    kind: str
    level: str | None
    features: list[Feature]


def read(name: str, entries: Entries) -> MaliceList:
    """Take a list's features, with any that were printed as part of its introduction."""
    if not (title := LIST_TITLE.match(name)):
        raise InvalidCommand('Its "name" must say whose features they are, as in "Goblin Malice".')
    flavor = entries.peek("flavor")
    intro, *inline = _HEADED.split(flavor) if isinstance(flavor, str) else [""]
    stated = _LEVEL.search(f"{name} {in_words(entries.peek('featureblocktype'))} {intro}")
    level = entries.single("level").removesuffix("+") or (stated[1] if stated else None)
    if level and not re.fullmatch(r"[0-9]{1,2}", level):
        raise InvalidCommand(f'"level" takes a number up to 99, not "{level}".')
    found = [
        Feature(in_words(heading), cost=cost, passages=[Passage(text=_without_icon(text))])
        for heading, cost, text in zip(inline[::3], inline[1::3], inline[2::3], strict=True)
    ]
    found += [it for it in features.read(entries) if it.name.lower() != _EARLIER_LISTS]
    if not found:
        raise InvalidCommand("It has no features.")
    return MaliceList(title[0], title["kind"], level, found)


def is_choice_of_stances(entries: Entries) -> bool:
    """Whether it is one monster's list of benefits, of which it takes one each round."""
    kind, flavor = in_words(entries.peek("featureblocktype")), in_words(entries.peek("flavor"))
    return bool(_ONES_OWN.fullmatch(kind) and _EACH_ROUND.match(flavor))


def read_stances(name: str, entries: Entries) -> MaliceList:
    """Take such a list. Each benefit is used with no action, and lasts for the round."""
    kind = in_words(entries.peek("featureblocktype")).rpartition(" ")[0]
    if not (stances := features.read(entries)):
        raise InvalidCommand("It has no features.")
    for stance in stances:
        stance.usage = "No action"
        for passage in stance.passages:
            passage.text = " ".join(_for_the_round(it, kind) for it in sentences(passage.text))
    return MaliceList(f"{kind}'s {name}", kind, None, stances)


def _for_the_round(sentence: str, name: str) -> str:
    sentence = sentence.removeprefix("Additionally, ")
    start = sentence[0] if sentence.startswith(name) else sentence[0].lower()
    return f"Until the end of the round, {start}{sentence[1:]}"


def _without_icon(text: str) -> str:
    """A feature's text, up to the line that holds the next one's icon."""
    return in_words(" ".join(line for line in text.splitlines() if re.search(r"\w", line)))
