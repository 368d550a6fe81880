"""When a sentence that does not run bears on play. The first hint that fits it is used."""

from saveends.rules.prose.reminders import Hint, at, hint

_OPENS = r"^(?:\w+, )?(?:an?|any|each|whenever an?|when an?|if an?) (?:\S+ ){0,2}?"


def _of_another(words: str, event: str, *facts: str, once: str = "turn") -> list[Hint]:
    """For a sentence about some other creature: the event, on whichever side it names."""
    sides = {"enemy": "enemy ", "ally": "ally ", "anyone": ""}
    return [
        hint(f"{_OPENS}{noun}.*{words}", at(event, *facts, of=side, once=once))
        for side, noun in sides.items()
    ]


HINTS = (
    *_of_another(r"\b(?:starts?|begins?) their turn", "turn-start"),
    hint(r"\bstart of .*\bturns?\b|\bonce per turn|\bon their turn", at("turn-start")),
    hint(
        r"start of the encounter|(?:starts|enters) (?:the encounter|combat)",
        at("round-start", once="fight"),
    ),
    hint(r"\b(?:start|end) of (?:each|every) round", at("round-end", once="round")),
    hint(r"\bDig\b|\bmoves? (?:through|away|\d)|\benters? \w+ creature", at("turn-start")),
    hint(r"\bend of .*\bturns?\b|\bends? their turn", at("turn-end")),
    hint(r"reduced to 0|\bdies\b|\bis killed", at("died", once=None)),
    *_of_another(r"power rolls", "acted", "ability", once="round"),
    *_of_another(r"saving throw", "turn-end", "affected.has-any"),
    hint(r"saving throw", at("turn-end", "has-any")),
    hint(r"(?:creature|enemy).* regains?\b.*Stamina", at("healed", of="anyone")),
    hint(
        r"can't (?:be hidden|hide) from|location of each hidden",
        at("imposed", "gaining:hidden", of="enemy"),
    ),
    hint(r"\b(?:is|be|being) force moved", at("force-moved")),
    hint(r"can't be (?:made|knocked)|while .* is (?:restrained|slowed)", at("imposed")),
    hint(r"\bneed line of effect|\bignores?\b.*\b(?:concealment|cover)", at("declared")),
    hint(
        r"\btakes? .*damage|is targeted|halves|immunit|that could knock|making the strike"
        r"|(?:strike|roll|abilit)\w* (?:made |used )?against",
        at("targeted"),
    ),
    *_of_another(r"\b(?:uses?|makes?|rolls?)\b", "acted", once="round"),
    hint(r"\b(?:strikes?|abilit\w+|power rolls?|critical|line of effect|target)\b", at("declared")),
    hint(r"\btests?\b", at("acted", "test")),
    hint(r"\b(?:can|must)(?![’']t)\b", at("turn-start", once="round")),
    hint("", at("turn-start", once="fight")),
)
