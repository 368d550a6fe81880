"""Reading a trait's prose: what it says of the sheet, such as its turns."""

import re

from saveends.engine.grammar import normal
from saveends.engine.state.records import Trait

EXTRA_MAIN = re.compile(
    r"[\w' -]{1,60} takes an additional main action on \w+ turn\."
    r" \w+ can use this feature even if \w+ (?:is|are) dazed"
)

_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_COUNTS |= {digit: digit for digit in _COUNTS.values()}
_COUNT = f"({'|'.join(_COUNTS)})"
CONDITION = (
    "(?:bleeding|dazed|frightened|grabbed|prone|restrained|slowed|taunted|weakened|surprised)"
)
_SUBJECT = r"(?P<who>[\w' -]{1,60}?)"
_END_EFFECT = re.compile(
    r"at the end of (?:each of [\w' ]{1,60} turns|(?:their|its|his|her|the [\w -]{1,60}'s) turns?),"
    r" [\w' -]{1,60} can (either )?take (\d+) damage"
    rf"(.*) to end (?:up to )?{_COUNT} (?:effects? on \w+ that can be ended by a saving throw"
    r"|\(?save[ -]ends\)? effects?(?: (?:affecting|on) \w+)?)"
)
_TURNS = re.compile(rf"{_SUBJECT} (?:can take|takes)(?: up to)? {_COUNT} turns (?:each|per) round")
_IMMUNE = re.compile(
    rf"{_SUBJECT} (?:can't be|is immune to(?: being| the)?)"
    rf" (?P<list>(?:(?:made |knocked )?{CONDITION}(?:, or |, and |, | or | and )?)+)"
    r"(?: conditions?)?"
)
_NOT_IN_A_ROW = re.compile(
    rf"{_SUBJECT} (?:can't|cannot) take (?:turns consecutively|consecutive turns)"
)
# A solo's rules come as sentences, or as a list with a heading for each.
_HEADING = (
    r"(?:[-•] |\d\. )?[*_]*(?:solo (?:turns?|monster)|end effects?|effect)[*_]* ?[:.—][*_]* ?"
)
_BETWEEN_RULES = re.compile(
    rf"(?:^|\. ){_HEADING}| (?=[-•] |[*_]*(?:solo turns?|end effects?)[*_]*:){_HEADING}"
    r"|(?:^|\. )[-•] |\. ",
    re.IGNORECASE,
)


def is_proviso(heading: str) -> bool:
    """Whether a heading, such as `While winded`, says that its text holds only at times."""
    return bool(re.search(r"(?:^|: )(?:while|when|if|during|after|level \d+)\b", heading.lower()))


def read(creature: str, name: str, text: str, fields: dict[str, str]) -> list[Trait]:
    """Put what a trait says of the sheet into `fields`. Return the rest of it, as a trait."""
    before = dict(fields)
    sentences = filter(None, _BETWEEN_RULES.split(text))
    rest = [it for it in sentences if not _run(creature, normal(it), fields)]
    if fields != before:
        text = " ".join(it if it.endswith((".", "!", "?")) else f"{it}." for it in rest)
    return [Trait(name, text, standing=True)] if text else []


def _run(creature: str, sentence: str, fields: dict[str, str]) -> bool:
    """Read one sentence. True if nothing of it is left for the table."""
    if found := _END_EFFECT.fullmatch(sentence):
        if found[3] and not found[1]:
            return False
        fields["end-effect"] = found[2]
        fields |= {"end-effects": _COUNTS[found[4]]} if _COUNTS[found[4]] != "1" else {}
        return not found[1]
    if (found := _TURNS.fullmatch(sentence)) and _takes_the_turns(creature, found["who"]):
        fields["turns"] = _COUNTS[found[2]]
        return True
    if (found := _IMMUNE.fullmatch(sentence)) and _is_itself(creature, found["who"]):
        known = filter(None, fields.get("immune", "").split(","))
        fields["immune"] = ",".join(dict.fromkeys([*known, *re.findall(CONDITION, found["list"])]))
        return True
    if (found := _NOT_IN_A_ROW.fullmatch(sentence)) and _takes_the_turns(creature, found["who"]):
        fields["consecutive"] = "no"
        return True
    return sentence == "this damage can't be reduced in any way"


def _is_itself(creature: str, subject: str) -> bool:
    """Whether a sentence is about the creature, rather than `each ally` or `while winded, it`."""
    words = set(subject.removeprefix("the ").split())
    return subject == "this creature" or words <= set(normal(creature).split())


def _takes_the_turns(creature: str, subject: str) -> bool:
    """Only a solo has rules for its turns, so in one of those a pronoun is the solo too."""
    return subject in ("they", "he", "she", "it", "the creature") or _is_itself(creature, subject)
