"""Cutting a power's text into clauses, each of which stands or falls alone."""

import re

from saveends.rules.amounts import AMOUNT

AURA = re.compile(r"(?i)\Aaura \d+(?: \([\w ,]+\))?[:.;] ")
"""The size and keywords that may head an aura's text. The table says who is inside."""
_STOP = re.compile(r"(; *|(?<=\S)\. +|\n+)")
_AND = ", and "
_BINDING = re.compile(
    r"(?i)\b(?:if|unless|when|whenever|while|who|that|or|time|aftereffect|failed)\b"
    r"|:|^(?:until|at|once|on)\b"
)
"""What follows one of these in a sentence may be on its terms."""
_LEADING_DAMAGE = re.compile(rf"(?i)({AMOUNT}(?: \w+)? damage),? (?:and|plus) (.+)")
_BY_CASE = re.compile(rf"(?i){AMOUNT}[\w ]* damage,? (?:or|plus) [^,]+ (?:if|while|against) [^,]+")
"""Damage with a condition, which is over at the next `, and`."""
_MODIFIER = re.compile(
    r"(?i)(?:[-+−–]\d|\b(?:resist|vulnerable|regeneration|grants?)\b)"
    r".*?(?=,? and (?:is|takes ongoing|ongoing)\b| until | \(save ends|\.?$)"
)
_OTHER_SUBJECT = re.compile(r"(?i)(?:you|(?:the|each|an?|any|one|all) (?!targets?\b)\w+)\b")
_ANY_SUBJECT = re.compile(r"(?i)(?:you|the|it|each|an? [a-z]+|any|one|all|enemies|allies)\b")
_VERB = re.compile(r"(?i)(?:is|are|has|have|can|can't|(?:gain|regain|take|grant|fall|lose)s?)\b")


def split(text: str) -> list[str]:
    """The clauses, which a semicolon, a full stop or `, and` parts."""
    clauses: list[str] = []
    pieces = _STOP.split(AURA.sub("", text.strip()))
    for stop, sentence in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        for place, clause in enumerate(_parted(sentence.strip())):
            if clauses and _leans(clause, clauses[-1]):
                clauses[-1] += (_AND if place else stop) + clause
            elif clause:
                clauses.append(clause)
    return clauses


def modifiers_in(clause: str) -> str | None:
    """The words of a clause that are for its bonuses and penalties, without its conditions."""
    return " and ".join(_MODIFIER.findall(clause)) or None


def _parted(sentence: str) -> list[str]:
    if re.search(r"(?i)\binstead\b", sentence):
        return [sentence]
    first, *rest = sentence.split(_AND)
    if _BY_CASE.fullmatch(first):
        return [first, *(_parted(_AND.join(rest)) if rest else ())]
    damage = None if _BINDING.search(first) else _LEADING_DAMAGE.fullmatch(first)
    clauses = [damage[1], damage[2]] if damage else [first]
    for piece in rest:
        if _BINDING.search(clauses[-1]) or _goes_on(piece, clauses[-1]):
            clauses[-1] += _AND + piece
        else:
            clauses.append(piece)
    return [_under_one_subject(it) for it in clauses]


def _under_one_subject(clause: str) -> str:
    """`Save ends both` reaches back past a subject that is only repeated."""
    shared = re.search(r"ends (?:both|all)\)", clause)
    if not shared or _BINDING.search(clause) or _OTHER_SUBJECT.match(clause):
        return clause
    return re.sub(r" and (?:the target|it) ", " and ", clause)


def _goes_on(piece: str, last: str) -> bool:
    """Whether it ends a list, or its duration says that it is for the clause before it too."""
    if "(save ends" in last or " until " in last or re.match(r"\d", last):
        return False
    if "ends all" in piece or ("ends both" in piece and " and " not in piece):
        return True
    return ", " in last and not _ANY_SUBJECT.match(piece)


def _leans(clause: str, last: str) -> bool:
    """Whether its subject may be that of the last clause, which is not the target."""
    if not _OTHER_SUBJECT.match(last):
        return False
    pronoun = clause.lower().startswith("it ") and "target" not in last.lower()
    return pronoun or bool(_VERB.match(clause))
