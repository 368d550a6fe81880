"""When a sentence that does not run bears on play. The first hint that fits it is used."""

from saveends.rules.prose.reminders import Hint, at, hint

_OPENS = r"^(?:\w*, )?\W*(?:an?|any|each|all|whenever an?|when an?|if an?) (?:\S+ ){0,2}?"
_CHANGES = (
    r"\b(?:edges?|banes?|bonus|penalty|potenc\w+|extra|tier|critical|instead|damage|cover"
    r"|concealment|line of effect|weakened|restrained|grabbed|can[’']t use)\b"
)
"""Words for what a sentence may do to a roll."""
_ROLLS = r"\b(?:strikes?|abilit\w+|power rolls?|target)\b"


def _of_another(words: str, event: str, *facts: str, once: str = "turn") -> list[Hint]:
    """For a sentence about some other creature: the event, on whichever side it names."""
    sides = (("enemy", "(?:enem|hero|non-)"), ("anyone", "(?:creature|target)"), ("ally", ""))
    return [
        hint(f"{_OPENS}{noun}.*{words}", at(event, *facts, of=side, once=once))
        for side, noun in sides
    ]


HINTS = (
    hint(r"\brespite\b|\bdowntime\b|\b(?:hours|weeks)\b", at("turn-start", once="fight")),
    *_of_another(r"\b(?:starts?|begins?) their turn", "turn-start"),
    *_of_another(r"\bends? their (?:next )?turn", "turn-end"),
    *_of_another(r"\bat the start of each of their turns", "turn-start"),
    hint(
        r"start of the encounter|(?:starts|enters) (?:the encounter|combat)",
        at("round-start", once="fight"),
    ),
    hint(r"\bstart of (?:each|every) round", at("round-start", once="round")),
    hint(r"\bend of (?:each|every) round", at("round-end", once="round")),
    hint(r"\bstart of .*\bturns?\b|\bonce per turn|\bmust\b.* on their turn", at("turn-start")),
    hint(
        r"\bcan[’']t end their turn|\bmoves? (?:through|away)|\benters \w+ creature|\bDig\b|^As a ",
        at("turn-start", once="fight"),
    ),
    hint(r"\bend of .*\bturns?\b|\bends? their turn", at("turn-end")),
    hint(r"\bStamina (?:reaches [−-]|is below 0)", at("damaged", "spent", once="round")),
    hint(r"^[^.]*(?:reduced to 0|\bdies\b|\bis killed)", at("died", once=None)),
    hint(
        r"\b(?:enemy|creature) who (?:comes|moves|enters)",
        at("turn-start", of="enemy", once="round"),
    ),
    hint(r"\b(?:on|for) \w* ?tests\b", at("acted", "test")),
    *_of_another(r"\b(?:power rolls?|ha(?:s|ve) concealment)", "acted", "ability"),
    *_of_another(r"saving throw", "turn-end", "affected.has-any"),
    hint(r"saving throw", at("turn-end", "has-any")),
    hint(r"(?:creature|enemy).* regains?\b.*Stamina", at("healed", of="anyone")),
    hint(
        r"can[’']t (?:be hidden|hide)|location of each hidden",
        at("imposed", "gaining:hidden", of="enemy"),
    ),
    hint(r"\b(?:is|being) force moved", at("force-moved")),
    hint(r"can[’']t be (?:made|knocked)|while .* is (?:restrained|slowed)", at("imposed")),
    hint(r"\bneed line of effect|\bignores?\b.*\b(?:concealment|cover)", at("declared")),
    hint(
        r"\b(?:if|when|whenever|time) .*\btakes? (?:\w+ ){0,3}damage|(?:is|be) targeted|halves"
        r"|(?:grant|provid)\w+ (?:cover|concealment)"
        r"|that could knock|making the strike|(?:strike|roll|abilit)\w* (?:made |used )?against",
        at("targeted"),
    ),
    hint("immunit", at("targeted", once="fight")),
    *_of_another(r"\b(?:uses?|makes?|rolls?)\b", "acted", once="round"),
    hint(rf"{_ROLLS}.*{_CHANGES}|{_CHANGES}.*{_ROLLS}", at("declared")),
    hint(r"(?:^|, )(?:their|his|her|the \w+[’']s) (?:strikes|abilities)\b", at("declared")),
    hint(
        r"\b(?:strikes?|abilit\w+|power rolls?|line of effect)\b",
        at("declared", "ability", once="fight"),
    ),
    hint("", at("turn-start", once="fight")),
)
