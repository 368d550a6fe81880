"""The moments at which a sentence bears, for one that does not run. The first that fits is used."""

from saveends.rules.prose.reminders import at, hint

_ANOTHER = r"^(?:\w+, )?(?:an?|any|each|whenever an?|when an?|if an?) "

HINTS = (
    hint(r"\byour?\b"),  # A player has the hero's own sheet.
    hint(
        r"start of the encounter|(?:starts|enters) (?:the encounter|combat)",
        at("round-start", once="fight"),
    ),
    hint(r"\b(?:start|end) of (?:each|every) round", at("round-end", once="round")),
    hint(
        _ANOTHER + r".*\b(?:starts?|begins?) their turn",
        at("turn-start", of="anyone", once="round"),
    ),
    hint(r"\bend of .*\bturns?\b|\bends? their turn", at("turn-end")),
    hint(r"\bstart of .*\bturns?\b|\bonce per turn|\bon their turn", at("turn-start")),
    hint(r"reduced to 0|\bdies\b|\bis killed", at("died", once=None)),
    hint(_ANOTHER + r".*saving throw", at("turn-end", "affected.has-any", of="enemy")),
    hint(r"saving throw", at("turn-end", "has-any")),
    hint(r"(?:creature|enemy).* regains?\b.*Stamina", at("healed", of="anyone")),
    hint(
        r"can't (?:be hidden|hide) from|location of each hidden",
        at("imposed", "gaining:hidden", of="enemy"),
    ),
    hint(r"\b(?:is|be|being) force moved", at("force-moved")),
    hint(r"can't be (?:made|knocked)|while .* is (?:restrained|slowed)", at("imposed")),
    hint(
        r"\btakes? .*damage|is targeted|halves|immunit|that could knock|making the strike"
        r"|(?:strike|roll|abilit)\w* (?:made |used )?against",
        at("targeted"),
    ),
    hint(_ANOTHER + r".*\b(?:uses?|makes?|rolls?)\b", at("acted", of="anyone", once="round")),
    hint(r"\b(?:strikes?|abilit\w+|power rolls?|critical|line of effect|target)\b", at("declared")),
    hint(r"\btests?\b", at("acted", "test")),
    hint("", at("turn-start", once="round")),
)
