"""Draw Steel's words for what a creature loses of its own stat block, and for deeds of story."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.language import Forbid, React
from saveends.rules.prose.english.adjuncts import at_moments, govern
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.parts import Has, Moment, Statements, Who, do, using
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import Words

_DEED = re.compile(
    r"(?!(?:is|has|was|does|moves|shifts|enters|leaves|comes|starts|begins|ends|falls|stands"
    r"|teleports|flies|targets|hits|misses|fails|succeeds|becomes|spends|hides|drops)$)[a-z]+s"
)
"""A verb for something that the table never logs."""


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects, and to the sentences of a trait."""
    add = phrases.add
    add(
        "lost",
        "[{its}|all] (damage|{type}) (immunity|immunities)",
        lambda type=None, **_: Has(
            (modify("immunity", cap=0, when=(f"type:{type}",) if type else ()),)
        ),
    )
    add(
        "lost",
        "(any|all|the) nondamaging effects of {its} signature (ability|abilities)",
        Has((_before("amend", "signature", to="targets", rules=(Forbid(says="", on="effects"),)),)),
    )
    add(
        "lost",
        "[the use of] {its} {title} (ability|maneuver|triggered action)",
        lambda its, title: Has((_before("refuse", using(title)),)),
    )
    add("losses", "{lost}")
    add("losses", "{lost} [and] {losses}", lambda lost, losses: Has(lost.rules + losses.rules))
    add("effect", "loses? {losses}")

    phrases.scan("deed_of_story", _deed_of_story(phrases.scanners["scenery"]))
    add("trait", "(if|when|whenever) {group} {deed_of_story} {clauses}", _when_told)


def _before(name: str, fact: str, **fields: object) -> React:
    return do(name, on="declared", when=(fact,), **fields).reaction


def _deed_of_story(scenery: Scanner) -> Scanner:
    """Finds something with no rule in it that a creature does: `rings the bell,`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        if _DEED.fullmatch("".join(sentence.words[start : start + 1])):
            yield from (it for it in scenery(sentence, start) if it[0] in sentence.commas)

    return scan


def _when_told(group: Who, deed_of_story: object, clauses: Statements) -> Statements | None:
    """The table tells of the deed by putting its doer in the trait's area, for an instant."""
    if group.role != "any":
        return None
    moments: Moments = (Moment("entered", who=replace(group, place="area"), fleeting=True),)
    return govern(at_moments(moments), clauses)
