"""What an ability says of itself: whom it can target, its damage, and whom it summons."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.prose.english.clauses import said_of_action
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    TARGET,
    THEY,
    THIS_ACTION,
    UNHURT,
    Action,
    Changes,
    Check,
    Choice,
    Has,
    Statement,
    Statements,
    Who,
    do,
    mentions,
    opposite,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import Words

THIS = Action(scope="this", by=SUBJECT)
_PERIODS = {"round": "round", "encounter": "fight"}
_WHERE = frozenset({"in", "into", "within", "from", "out", "up", "forth", "anywhere"})
_ROOM = frozenset({"unoccupied", "distance", "anywhere"})
_LONGEST_KIND = 4
_NO_KIND = frozenset(
    {
        "or",
        "and",
        "of",
        "who",
        "that",
        "which",
        "size",
        "level",
        "minion",
        "minions",
        "additional",
        "more",
    }
)


def add_phrases(phrases: Phrases) -> None:
    """Add to `clause` and `sentence`."""
    add = phrases.add
    add("this_ability", "(this|the) (ability|power|attack|strike|feature|maneuver|villain action)")
    add("predicate", "must {requirement} [to use {this_ability}]", _required)
    add(
        "sentence",
        "{this_ability} can't be used (against|on) {group}",
        lambda this_ability, group: (
            (Statement(do("refuse"), replace(TARGET, tests=group.tests), early=True),)
            if group.tests and not group.place
            else None
        ),
    )
    add("requirement", "be {being}")
    add(
        "usable_only",
        "({speaker} can use {this_ability}|{this_ability} can be used) only"
        "|{speaker} can only use {this_ability}|{this_ability} can only be used",
        (),
    )
    add(
        "sentence",
        "({this_ability} ([can] targets? only|can only target)|{usable_only} (against|on)) {group}",
        lambda group, **_: _only(group),
    )
    add(
        "sentence",
        "{usable_only} (while|if) {any_condition}",
        _only_while,
    )
    add("unusable", "{_:this_ability} can't be used|{_:speaker} can't use {_:this_ability}")
    add("sentence", "{_:unusable} {checks}|{checks} {_:unusable}", _never_while)
    add(
        "sentence",
        "{usable_only} once {period}|{_:unusable} more than once {period}",
        lambda period, **_: _rationed(period),
    )
    add(
        "sentence",
        "{_:unusable} again {term}",
        lambda term: _rationed(_PERIODS[term.word]) if term.word in _PERIODS else None,
    )

    # Any creature can be named as a target.
    add("scene", "you can target yourself instead of one {noun} with {this_ability}")
    add("an", "an", 1)
    add("user", "{this_ability}", ME)
    add("user", "{person}")
    add(
        "clause",
        "{user} [can] (targets?|strikes?|chooses?|affects?) ([up to] {number}|{number:an})"
        " (additional|more|extra) {noun} [within distance] [with {_:this_one}]",
        _reaching,
    )
    add(
        "clause",
        "{user} [can] targets? a second {noun}",
        lambda user, noun: _reaching(user, 1, noun),
    )
    add(
        "clause",
        "{user} [can] targets? [up to] {most:number} {noun}",
        lambda user, most, noun: _reaching(user, most, noun, most),
    )

    add(
        "clause",
        "{this_ability} {verdicts} and [can] targets? {number} additional {noun} [within distance]",
        lambda this_ability, verdicts, number, noun: (
            (it := said_of_action(replace(THIS, by=ME), verdicts))
            and it + on_this("most-targets", add=number)
        ),
    )
    add("type_list", "{type}", lambda type: (type,))
    add("type_list", "{type} [damage] [or] {type_list}", lambda type, type_list: (type, *type_list))
    add("clause", r"{this_ability} deals {type_list} damage [\( {whose} choice \)|instead]", _typed)
    add(
        "sentence",
        "({person} chooses? one of the following damage types when making {this_ability} :"
        "|[{person}|when you make {this_ability}] chooses? (the|the ability 's) damage type from"
        " [one of the following options :]) {type_list}",
        _typed,
    )
    add("predicate", "ignores? the damage|takes? no damage", for_this_action(UNHURT, SUBJECT))
    add(
        "predicates",
        "(ignores? the|takes? no) damage (and|but) instead {predicates}",
        lambda predicates: (for_this_action(UNHURT, SUBJECT), *predicates),
    )

    phrases.scan("kind_of_creature", _kind_of_creature)
    phrases.scan("arriving", _arriving(phrases.scanners["story_words"]))
    add("arrives", "[also|then] (appears?|arrives?|(is|are) summoned|manifests?|erupts?)", ())
    add("arrives", "claws?|bursts?|emerges?|rises?|crawls?|climbs?|pours?", ())
    add("newcomers", "{number} {kind_of_creature}", _summoned)
    add("arrival", "{newcomers}")
    add(
        "arrival",
        "{first:newcomers} or {second:newcomers}",
        lambda first, second: (Statement(Choice((first, second), optional=True), ME),),
    )
    add("arrival", "{first:newcomers} and {second:newcomers}", lambda first, second: first + second)
    add("clause", "{arrival} {arrives} {arriving}", lambda arrival, **_: arrival)
    add(
        "clause",
        "{person} summons? {arrival} [(who|that|which) {arrives}] {arriving}",
        lambda person, arrival, **_: arrival if person == ME else None,
    )


def on_this(on: str, **fields: object) -> Statements:
    """A modifier on the ability whose text this is."""
    return (Statement(Changes(modify(on, **fields), THIS), ME),)


def for_this_action(effect: Has, who: Who) -> Statement:
    """Something that a creature has only while this ability is resolved."""
    return Statement(effect, who, until=THIS_ACTION, early=True)


def _required(requirement: Who, this_ability: object = None) -> Statement | None:
    """The ability is refused unless this is true of its subject."""
    unfit = _only(requirement)
    if not unfit:
        return None
    return Statement(do("refuse"), SUBJECT, (Check(unfit[0].who.tests, SUBJECT),), early=True)


def _only(fits: Who) -> Statements | None:
    """The ability is refused against any other target."""
    unfit = None if fits.place or mentions(fits.tests, "given:") else opposite(fits.tests)
    return (Statement(do("refuse"), replace(TARGET, tests=unfit), early=True),) if unfit else None


def _only_while(any_condition: Check, usable_only: object) -> Statements | None:
    unmet = opposite(any_condition.terms)
    if not unmet or any_condition.place or mentions(unmet, "given:"):
        return None
    return (Statement(do("refuse"), ME, (replace(any_condition, terms=unmet),), early=True),)


def _never_while(checks: tuple[Check, ...]) -> Statements | None:
    if any(it.place or it.after_the_roll or it.who not in (ME, THEY, SUBJECT) for it in checks):
        return None
    own = tuple(replace(it, who=ME, ongoing=False) for it in checks)
    return (Statement(do("refuse"), ME, own, early=True),)


def _rationed(period: str) -> Statements:
    return (Statement(do("ration", text=period), ME, early=True),)


def _reaching(user: Who, number: int, noun: Who, most: int | None = None) -> Statements | None:
    """More targets than the ability prints."""
    return (
        on_this("most-targets", add=number, cap=most) if user.role in ("speaker", "they") else None
    )


def _typed(type_list: tuple[str, ...], person: Who = ME, **_: object) -> Statements | None:
    """The ability's damage is of one of these types."""
    options = tuple(
        (for_this_action(Has((modify("extra-damage", type=name),)), ME),) for name in type_list
    )
    if person != ME:
        return None
    return (Statement(Choice(options), ME, early=True),) if options[1:] else options[0]


def _kind_of_creature(sentence: Words, start: int) -> Iterator[Match]:
    """Finds a few words that could name a stat block."""
    for end, word in enumerate(sentence.words[start : start + _LONGEST_KIND], start + 1):
        if not word.replace("-", "").isalpha() or word in _NO_KIND:
            return
        yield end, " ".join(sentence.words[start:end])


def _arriving(story: Scanner) -> Scanner:
    """Finds where some creatures appear. With an `each` in it, there might be more of them."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        for end, _ in story(sentence, start):
            words = sentence.words[start:end]
            placed = words[0] in _WHERE and _ROOM.intersection(words)
            if placed and end == len(sentence.words) and "each" not in words:
                yield end, ()

    return scan


def _summoned(number: int, kind_of_creature: str) -> Statements:
    return (Statement(do("summon", text=kind_of_creature, amount=number, optional=True), ME),)
