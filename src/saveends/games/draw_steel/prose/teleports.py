"""Draw Steel's words for a teleport. The table says where to, but it ends some conditions."""

from saveends.rules.prose.english.adjuncts import Adjunct
from saveends.rules.prose.parts import ANYONE, ME, TARGET, Aside, Statement, do
from saveends.rules.prose.phrases import Phrases

_HELD = ("has:grabbed", "has:grabbing", "has:restrained")
"""A teleport that is only allowed is offered when it would end something."""


def add_phrases(phrases: Phrases) -> None:
    """Add `consequence`: what the words of an aside do to its subject, besides moving it."""
    add = phrases.add
    add("going", "{squares}|up to [half] {its} speed", ())
    add("going", "[{squares}|up to [half] {its} speed] (to|into) {route}", ())
    add("beforehand", "before (using this ability|making this strike)", True)
    add(
        "consequence",
        "(teleports|{be} teleported) {going} [{beforehand}]",
        lambda going, be=None, beforehand=False: _teleporting(early=beforehand),
    )
    add(
        "sentence",
        "{start:here} {speaker} and the target teleport to (swap|switch) (places|positions)"
        " {end:here}",
        lambda start, speaker, end: (
            Statement(Aside((start, end)), ANYONE),
            *(Statement(do("teleport"), who) for who in (ME, TARGET)),
        ),
    )
    add("consequence", "can [then] teleport {going} [{timing}]", lambda **_: _offer)


def _teleporting(*, early: bool) -> Adjunct:
    return lambda it: (
        Statement(do("teleport"), it.who, it.checks, it.moments, early=early)
        if it.who.identity in (ME, TARGET)
        else None
    )


def _offer(it: Statement) -> Statement | None:
    frees = do("teleport", any=_HELD, optional=True)
    return Statement(frees, ME, it.checks) if it.who == ME and not it.moments else None
