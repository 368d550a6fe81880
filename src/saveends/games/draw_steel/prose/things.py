"""Draw Steel's words for a thing on the map, such as a totem or a mine, and for what it does."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.games.draw_steel.prose.keywords import KEYWORDS
from saveends.games.draw_steel.prose.occasions import told
from saveends.rules.prose.english.adjuncts import at_moments, led
from saveends.rules.prose.english.triggers import Moments
from saveends.rules.prose.parts import (
    ANYONE,
    SAME_TIME,
    Aside,
    Statement,
    Statements,
    Who,
    being,
    is_done_at_once,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, STATE, Words, names_another

_NO_THING_TEXT = """
    attacker hero heroes minion minions character rider mount host squad leader other first second
    original nearest same triggering encounter fight combat map movement move shift jump flight
    victim path of to in on at is are has have can and or with within from by
"""
_NO_THING = frozenset(
    (*_NO_THING_TEXT.split(), SPEAKER, *(word for it in KEYWORDS for word in it.split()))
)
_DETERMINERS = ("the", "this", "that", "a", "an", "any", "each", "either")
_LONGEST = 2


def add_phrases(phrases: Phrases) -> None:
    """Add to the places, the durations and the clauses."""
    add = phrases.add
    phrases.scan("fixture", _fixture(phrases.scanners["plain_word"]), *_DETERMINERS)
    add(
        "place",
        "([inside or] adjacent to|within {number} squares? of) {fixture}",
        being(place="area"),
    )
    add(
        "duration",
        "(while|[for] as long as) {fixture} (stands|burns|{be} (standing|intact|in place))"
        "|until {fixture} {be} (destroyed|removed|dismissed)",
        SAME_TIME,
    )
    add("fate", "{be} (destroyed|broken|removed|dismissed|triggered|reduced to 0 stamina)", ())
    add("fate", "explodes?|detonates?|collapses?|shatters?|bursts?|disappears?|dissipates?", ())
    add("mishap", "takes? damage|{be} (damaged|struck|touched|moved|force moved)", ())

    add("toughness", "{digits} stamina|(damage|{type}) {defense} ({digits}|all)", ())
    add("toughness_list", "{toughness} [[and] {toughness_list}]", ())
    add(
        "scene",
        "{fixture} [{story_part} [and|that]] (has|have) {toughness_list} [and {more:story_part}]",
        (),
    )
    add("doer", "{fixture}|it", ())
    add("hurting", "deals? {harm} to {who}", lambda harm, who: (Statement(harm, who),))
    add("misfire", "{doer} {hurting}", lambda doer, hurting: hurting)
    add(
        "misfire",
        "{start:here} {doer} {fate} {end:here} ({rest:dealing}|{rest:causing}|and {rest:hurting}"
        "|and {rest:clauses})",
        lambda start, end, rest, **_: (Statement(Aside((start, end)), ANYONE), *rest),
    )
    add("upshot", "{clauses}|{misfire}")
    add(
        "clauses",
        "{start:here} {moments} {end:here} {comma} {misfire}",
        _set_off,
    )
    add("blows_up", "(explodes?|detonates?|erupts?|ignites?|collapses?|shatters?|bursts?)", ())
    add(
        "fuse",
        "{moments} ({doer}|all {plain_word} [not destroyed]) {blows_up} [{long_scenery}]",
        lambda moments, **_: moments if all(it.next_only for it in moments) else None,
    )
    add("sentence", "(when|if|once) {fixture} {fate} {comma} {upshot}", _when_it_goes)
    add("sentence", "the next time {speaker} {map_deed} {comma} {upshot}", _when_it_goes)
    add("sentence", "{whenever} {fixture} ({mishap}|{fate}) {comma} {upshot}", _each_time)


def _fixture(plain_word: Scanner) -> Scanner:
    """Finds the name of something that is no creature: `the totem`, `an exploding javelin`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        for place, word in enumerate(sentence.words[start + 1 : start + 1 + _LONGEST], start + 1):
            creature = word.removesuffix("s") in sentence.names or names_another((word,))
            if creature or word in _NO_THING or word.startswith(STATE):
                return
            if not any(plain_word(sentence, place)) or place in sentence.commas:
                return
            yield place + 1, ()

    return scan


def _set_off(
    start: int, moments: Moments, end: int, comma: object, misfire: Statements
) -> Statements | None:
    """A thing that goes off is gone, so the table tells of each time that one does."""
    if any(it.who.place != "area" for it in moments):
        return None
    if isinstance(misfire[0].effect, Aside):
        if [it.event for it in moments] != ["entered"]:
            return None
        moments = (replace(moments[0], fleeting=True),)
    return led(start, at_moments(moments), end, misfire)


def _crowd_of(upshot: Statements) -> Who | None:
    """Those whom all of it is done to, if the table has to say who they are."""
    running = [it for it in upshot if not isinstance(it.effect, Aside)]
    crowds = {it.who for it in running if it.who.role not in ("they", "that")}
    if len(crowds) != 1 or any(it.moments or it.agent or not is_done_at_once(it) for it in running):
        return None
    (crowd,) = crowds
    return crowd if crowd.place and crowd.role in ("any", "each") else None


def _when_it_goes(upshot: Statements, **_: object) -> Statements | None:
    """It happens once. A badge waits from now until the table says whom it has reached."""
    left = any(isinstance(it.effect, Aside) and not it.effect.scenery for it in upshot)
    return upshot if _crowd_of(upshot) and not left else None


def _each_time(upshot: Statements, **_: object) -> Statements | None:
    """The table tells of each time, by putting those whom it reaches in the feature's area."""
    if (crowd := _crowd_of(upshot)) is None:
        return None
    moments = told(replace(crowd, role="any"))
    return tuple(
        it if isinstance(it.effect, Aside) else replace(it, who=Who("that"), moments=moments)
        for it in upshot
    )
