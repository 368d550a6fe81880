"""Draw Steel's words for the creature that the speaker has grabbed, and for a living shield."""

from msgspec.structs import replace

from saveends.rules.language import React
from saveends.rules.prose.english.effects import TRIGGERING
from saveends.rules.prose.parts import (
    ME,
    UNHURT,
    Aside,
    Changes,
    Check,
    Statement,
    Statements,
    Who,
    do,
    mentions,
)
from saveends.rules.prose.phrases import Phrases

_CAPTIVE = Who("some", ("held:grabbed",))
"""The speaker may have several, so the table says which."""
_LET_GO = do("end", condition="grabbed")
_HOLDING = Check(("has:grabbing",), ME)
_SPARED = Statement(Changes(UNHURT.rules[0], TRIGGERING), ME)


def add_phrases(phrases: Phrases) -> None:
    """Add to the creatures, the effects and the sentences."""
    add = phrases.add
    add("body", "creature [or object]|target", ())
    add("who", "the grabbed {body}|the {body} {speaker} has grabbed", _CAPTIVE)
    add("effect", "{be} released [from the grab]", _LET_GO)
    add("holding_one", "{person} (has|have) (a|an|one or more) ({body}|creatures) grabbed")
    add(
        "sentence",
        "{usable_only} (while|if) {holding_one}",
        lambda usable_only, holding_one: (
            Statement(do("refuse"), ME, (Check(("!has:grabbing",), ME),), early=True),
        ),
    )
    add(
        "tally",
        "square [that] {person} (was|were) (force moved|{forced}|dragged|thrown) [through]"
        " [this way]",
        "count",
    )
    _add_shields(phrases)


def _add_shields(phrases: Phrases) -> None:
    add = phrases.add
    add("stand_in", "{group}", _stand_in)
    add("stand_in", "(a|the) grabbed {body}", _CAPTIVE)
    add("in_its_place", "takes the [triggering] damage (instead [of {speaker}]|in {its} place)", ())
    add("sentence", "{stand_in} {in_its_place}", lambda stand_in, **_: _shielded(stand_in))
    add(
        "sentence",
        "{start:here} {speaker} [can] (swaps?|switch|switches) (places|positions) with {stand_in}"
        " {end:here} (who|. (that|the) {noun}) {in_its_place}",
        lambda start, stand_in, end, **_: (
            Statement(Aside((start, end)), ME),
            *_shielded(stand_in),
        ),
    )
    add(
        "sentence",
        "[{speaker} (takes no|ignores the) damage and] {person} {in_its_place}",
        lambda person, **_: (
            (_SPARED, Statement(do("share", amount=1, times="taken"), person))
            if person.role in ("target", "triggerer")
            else None
        ),
    )
    add(
        "share",
        "{stand_in} takes {the_rest}",
        lambda stand_in, the_rest: (_passing_on(stand_in, "other-half"),),
    )


def _stand_in(group: Who) -> Who | None:
    """One creature, of a kind that can be told without the map."""
    facts = all(isinstance(it, str) for it in group.tests) and not mentions(group.tests, "given:")
    return group if group.role in ("any", "some") and group.tests and facts else None


def _passing_on(stand_in: Who, measure: str) -> Statement:
    facts = (str(it) for it in stand_in.tests if it not in ("another", "in-fight"))
    share = React(says="", do="share", amount=1, times=measure, only=("!self", *facts))
    return Statement(do("pick", rules=(share,)), ME)


def _shielded(stand_in: Who) -> Statements:
    both = (_SPARED, _passing_on(stand_in, "taken"))
    return tuple(replace(it, checks=(_HOLDING,)) for it in both) if stand_in == _CAPTIVE else both
