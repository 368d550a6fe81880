"""Draw Steel's words for who can be seen: cover, concealment and hiding."""

from msgspec.structs import replace

from saveends.rules.prose.english.acts import Patient, done_to
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.effects import TRIGGERING, modify
from saveends.rules.prose.parts import (
    ME,
    THEY,
    Changes,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    Who,
    do,
)
from saveends.rules.prose.phrases import Phrases

_OPENING = Moment("round-start", who=ME, once="fight")
_SCREENED = Who("any", ("ally",), "elsewhere")
"""Those whom a creature gives cover depend on the map, so the table says who they are."""


def _screen(name: str) -> Has:
    """The bane that cover or concealment brings, however many things grant it."""
    return Has((modify("incoming-roll", counts={"bane": 1}, when=(f"in-{name}",), stacking=name),))


_INVISIBLE = Has((replace(_screen("concealment").rules[0], when=("invisible",)),))


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects and the bans."""
    add = phrases.add
    for name in ("cover", "concealment"):
        add("screen", name, _screen(name))
    add("screens", "{screen}")
    add(
        "screens",
        "{screen} and {other:screen}",
        lambda screen, other: Has(screen.rules + other.rules),
    )
    add("effect", "(has|have|gains?) {screens} [from all creatures]")
    add(
        "effect",
        "(has|have|gains?) {screen} against {triggering}",
        lambda screen, triggering: Changes(screen.rules[0], TRIGGERING, defends=True),
    )
    add(
        "trait",
        "{speaker} (starts|begins|enters) (the|each|an) encounter hidden",
        (Statement(do("apply", condition="hidden"), ME, moments=(_OPENING,)),),
    )
    add("effect", "{be} revealed", do("end", condition="hidden"))
    add("boon", "{screens}")
    add("act", "(grants?|provides?) {screens} to [{its}] allies {end:here}", _screening)
    add("effect", "(turns?|becomes?|is|are) invisible", _INVISIBLE)
    add(
        "predicates",
        "({be} invisible to|(has|have) concealment from) {patient} {duration}",
        _unseen_by,
    )

    add(
        "effect",
        "(attempts? to hide|(uses?|takes?) the hide maneuver)"
        " [as a free (maneuver|triggered action)] [even (if|while) [{person} {be}] observed]"
        " [before the end of (the current|this|{its}) turn]",
        do("apply", condition="hidden", optional=True),
    )
    # An offer to hide takes no action, so the condition is forbidden too.
    add("ban", "hide", Has(forbid("act", "hide").rules + forbid("gain", "gaining:hidden").rules))
    add(
        "ban",
        "(hide|be hidden) from {person}",
        lambda person: forbid("be-hidden", "by-source") if person in (ME, THEY) else None,
    )


def _screening(screens: Has, end: int, its: object = None) -> Statement:
    return done_to(screens, (_SCREENED, (end - 1, end)))


def _unseen_by(patient: Patient, duration: Duration, be: object = None) -> Statements | None:
    """Concealment from some creatures is an effect on each of them."""
    if duration.whose == THEY:
        return None  # That may be the turn of either.
    bane = modify("own-roll", counts={"bane": 1}, when=("against-source", "in-concealment"))
    return (replace(done_to(Has((bane,)), patient), until=duration),)
