"""Who a sentence is about, and what can be true of them."""

from collections.abc import Iterator

from msgspec.structs import replace

from saveends.rules.prose.parts import (
    ANOTHER,
    ANYONE,
    CALLED,
    EVERYWHERE,
    IN_STATE,
    ME,
    SUBJECT,
    TARGET,
    THEY,
    THIS_WAY,
    Terms,
    Who,
    alternatives,
    being,
    either,
    mentions,
    opposite,
    so_many,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import SPEAKER, Words, names_another

_FAR = 10
"""So many squares are taken to reach across the fight."""
_NOWHERE = ("encounter", "fight", "combat", "squad", "map", "target", "creature", "enemy", "ally")
"""What is no area, after `in the`."""
_NO_CREATURE_TEXT = """
    object thing item weapon square space wall area cube line point surface structure terrain ground
    corpse body trap mine statue pillar plant light source fire flame portal door water piece
    hero minion character other of or and adjacent more the that within in on at to
"""
_NO_CREATURE = frozenset(_NO_CREATURE_TEXT.split())
"""Things, the grammar's own nouns and its small words."""
_IN_A_CROWD = being("first-area", place="elsewhere")
"""Each of the crowd has the same aura, and together they count once."""


def add_phrases(phrases: Phrases) -> None:
    """Add `who`, and the descriptions that it is built from."""
    _add_creatures(phrases)
    _add_qualities(phrases)
    _add_places(phrases)
    _add_positions(phrases)


def _add_creatures(phrases: Phrases) -> None:
    add = phrases.add
    add("person", f"{SPEAKER}|you|he|she|him|her|himself|herself|yourself", ME)
    add("speaker", f"{SPEAKER}|you", ME)
    add("person", "the targets? [of {_:this_one}]", TARGET)
    add("person", "your attacker", Who("triggerer"))
    add("person", "the triggering creature [or object]", Who("triggerer"))
    for side in ("enemy", "ally"):
        add("person", f"the triggering {side} [or object]", Who("triggerer", (side,)))
    add("person", "they|them|it", THEY)
    add("person", "themself|themselves|itself", SUBJECT)
    add(
        "person",
        "the (attacker|attacking creature|source of the damage)|the (creature [or object]|enemy)"
        " {behind_it}",
        Who("attacker"),
    )
    add(
        "behind_it",
        "(making|using|(who|that) (made|used)) (it|{triggering})|(who|that) dealt {blow}",
        (),
    )
    add(
        "behind_it",
        "who (killed|destroyed|damaged|struck|targeted|reduced) (them|him|her|you) [to 0 {health}]",
        (),
    )
    add("person", "(that|the|each such) creature [or object]", Who("that"))
    for noun in ("target", "enemy", "ally"):
        add("person", f"(that|each such) {noun} [or object]", Who("that", (CALLED + noun,)))
    add("person", "each of those (creatures|enemies|allies)", Who("that"))
    add("person", "that {noun}", _that)
    add("person", "the enemy", Who("that", ("enemy",)))
    add(
        "person",
        "that character|(the|each) chosen (ally|enemy|creature|character|allies)",
        Who("that"),
    )
    add("person", "the ally", Who("that", ("ally",)))
    add("who", "{person}")
    add("who", "{group}")
    add("who", f"({SPEAKER}|you) and [each of|all] {{its}} allies", Who("each", ("!enemy",)))
    add("who", f"({SPEAKER} 's|your) allies", Who("each", ("ally",)))
    add("who", f"({SPEAKER}|you|yourself) or {{group}}", _or_speaker)

    add("noun", "creatures? [(or|and) objects?]", ANYONE)
    add("noun", "(enemy|enemies) [(or|and) objects?]", Who("any", ("enemy",)))
    add("noun", "ally|allies", Who("any", ("ally",)))
    add("noun", f"(ally|allies) of {SPEAKER}", Who("any", ("ally",)))
    add("noun", "minions?", Who("any", ("minion",)))
    add("noun", "targets?", TARGET)
    add("noun", "minion targets?|target minions?", Who("target", ("minion",)))
    add("noun", "enemy targets?", Who("target", ("enemy",)))
    add("noun", "(ally|allied) targets?", Who("target", ("ally",)))
    add("noun", "target (enemy|enemies)", Who("target", ("enemy",)))
    add("noun", "target (ally|allies)", Who("target", ("ally",)))
    add("noun", "target creatures? [or objects?]", TARGET)
    add("described", "{noun}")
    add("described", "{qualities} {noun}", lambda qualities, noun: noun.that_is(qualities))
    add("described", "adjacent {described}", lambda described: described.that_is(_BESIDE))
    add("described", "other {described}", lambda described: described.that_is(being("!self")))

    add("quantity", "a|an|any", ANYONE)
    add("quantity", "each|every|all|(each|all|any) of {my}", _EACH)
    add("quantity", "[up to] {number} [of {my}]", lambda number, my=None: so_many(number))
    add("my", f"{{its}}|{SPEAKER} 's", ())
    add("group", "[{quantity}] {described} [{first:detail} [{second:detail}]]", _group)
    add(
        "group",
        "each {described} {locator} [{detail}]",
        lambda described, locator, detail=None: _group(
            described, _EACH, being(place="elsewhere"), detail
        ),
    )
    add(
        "group",
        "(another|a different) {described} [{first:detail}]",
        lambda described, first=None: _group(described, ANYONE, being(ANOTHER), first),
    )
    add(
        "group",
        "the (nearest|closest) {described} [to {landmark}]|the {described} (nearest|closest) to"
        " {landmark}",
        lambda described, landmark=None: _group(described, _SOME, being(place="elsewhere")),
    )
    add(
        "group",
        "the {state} {noun}",
        lambda state, noun: noun.that_is(being(IN_STATE + state)),
    )
    phrases.scan("stranger", _stranger(phrases.scanners["plain_word"]))
    add(
        "group",
        "(({quantity}|another) [other|allied]|other|allied)"
        " ({_:stranger} ({_:place}|{_:position}|in the encounter)"
        "|adjacent {_:stranger}) [(who|that) {facts}]",
        _picked_by_name,
    )
    add("detail", "{place}")
    add("detail", "[and] (who|that) {facts}")
    add("detail", "[(who|that) ({be}|was|were)] {position}", being(place="elsewhere"))
    add("detail", "[(who|that) {be}] targeted by {_:this_one}", TARGET)
    add("detail", "{caused}")
    add("detail", "other than {person}", lambda person: being("!self") if person == ME else None)
    add("detail", "in the encounter|on the [encounter] map", being(EVERYWHERE))
    add(
        "group",
        "(a|an|[up to] {number}) {described} of {whose} choice [{detail}]",
        lambda described, whose, number=1, detail=None: _group(
            described, so_many(number) if whose == ME else _SOME, detail
        ),
    )
    add("detail", "except {person}", lambda person: being("!self") if person == ME else None)


_BESIDE = being(place="adjacent")
_EACH, _SOME = Who("each"), Who("some")


def _group(
    described: Who, quantity: Who = ANYONE, first: Who | None = None, second: Who | None = None
) -> Who | None:
    who: Who | None = described
    if described.role != "target":
        who = quantity.that_is(described)
    elif quantity.role == "some":
        tests = tuple(it for it in described.tests if it != "!self")
        who = quantity.that_is(replace(described, tests=tests))
    for detail in filter(None, (first, second)):
        if who and who.place and detail.place and "area" not in (who.place, detail.place):
            who = replace(who, place=None)  # The table picks them out by both.
            detail = replace(detail, place="elsewhere")  # noqa: PLW2901
        who = who and who.that_is(detail)
        if who and detail.role == "target" and who.role != "some":
            who = replace(who, role="target")
    return None if who and _others_than_whom(who) else who


def _others_than_whom(who: Who) -> bool:
    """Whether `each other enemy` leaves out someone who is named elsewhere, and not the speaker."""
    crowd = who.role in ("target", "each") and not who.place and "!self" in who.tests
    return crowd and (who.role == "target" or {*who.tests} <= {"!self", "enemy", EVERYWHERE})


def _stranger(plain_word: Scanner) -> Scanner:
    """Finds what may be the name of a kind of creature, which no list could hold: `ash hound`."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        for place, word in enumerate(sentence.words[start : start + 2], start):
            known = word.removesuffix("s") in _NO_CREATURE or names_another((word,))
            if known or not list(plain_word(sentence, place)):
                return
            yield place + 1, ()

    return scan


def _picked_by_name(quantity: Who = ANYONE, facts: Who = SUBJECT) -> Who | None:
    """The table can tell which creatures are called so, as it says which of them are there."""
    return replace(quantity, place="elsewhere").that_is(facts)


def _that(noun: Who) -> Who | None:
    """`That goblin` is whichever of those named was called so."""
    match noun:
        case Who(role="any", tests=(str(test),)) if test not in ("ally", "enemy"):
            return Who("that", (CALLED + test,))
    return None


def _or_speaker(group: Who) -> Who | None:
    """`The ogre or an ally` is anyone on its side."""
    if group.tests == ("ally",):
        return replace(group, tests=("!enemy",))
    return replace(group, tests=rest) if (rest := _without_self(group)) is not None else None


def _without_self(group: Who) -> Terms | None:
    """The tests for `you or another hero`, which then let the speaker in."""
    if group.tests in ((), (ANOTHER,), ("pc", ANOTHER)):
        return tuple(it for it in group.tests if it != ANOTHER)
    return None


def _add_qualities(phrases: Phrases) -> None:
    add = phrases.add
    add("quality", "{named}", lambda named: being(f"has:{named}"))
    add("quality", "{state}", lambda state: being(IN_STATE + state))
    add("quality", "non-minion", being("!minion"))
    add("quality", "non-prone", being("!has:prone"))
    add("quality", "(knocked|made) {named}", lambda named: being(f"has:{named}"))
    add("qualities", "{quality}")
    add("qualities", "{quality} [or] {rest:qualities}", _either)

    add("ailment", "{imposable}|{state}")
    add(
        "ailments",
        "{first:imposable} [{second:imposable}] or [made|knocked] {last:imposable}",
        _all,
    )
    add(
        "caused",
        "[made|knocked] {ailments} {_:by_this}",
        lambda ailments: being(tuple(THIS_WAY + it for it in ailments)),
    )
    add(
        "caused",
        "{ailments} by ({_:speaker}|him|her)",
        lambda ailments: being(tuple(f"held:{it}" for it in ailments)),
    )
    add(
        "caused",
        "[made|knocked] {ailment} {_:by_this}",
        lambda ailment: being(THIS_WAY + ailment),
    )
    add("caused", "{named} (by|of) ({_:speaker}|him|her)", lambda named: being(f"held:{named}"))
    add("caused", f"{{state}} by {SPEAKER}", lambda state: being(IN_STATE + state, f"held:{state}"))
    add(
        "caused",
        "[who|that] ({speaker}|he|she|{they_again}) [already] (has|have) {named}",
        lambda named, **_: being(f"held:{named}"),
    )
    phrases.scan("they_again", _they_again, "they")
    phrases.scan("them_again", _them_again, "them")
    add("caused", "already {named}", lambda named: being(f"had:{named}"))
    add("caused", "{named} {_:by_this} or already {held:caused}", _either_way)
    add("caused", "already {named} or {same:named} {_:by_this}", _either_way)
    add(
        "caused",
        "{named} {_:by_this} or [who|that] they already have {same:named}",
        lambda named, same: being(f"held:{named}") if named == same else None,
    )
    add("ailing", "(a|any) conditions?|one or more conditions", being("has-any"))
    add("caused", "(affected by|suffering from) {ailing}")
    add("possession", "{ailing}")
    add("fact", "(has|have) {possession}")
    add("fact", "((doesn't|don't) have|(has|have) no) {being:possession}", _not)
    add("detail", "with {possession}")
    add("detail", "(without|with no) {being:possession}", _not)

    add("being", "{qualities}|{caused}|{place}")
    add("detail", "not {being:caused}|not (knocked|made) {being:quality}", _not)
    add("detail", "[(who|that) {_:be}] not {being:qualities}", _not)
    add("being", "{quality} or {rest:caused}", _apart)
    add("fact", "is a creature|are creatures", being())
    add("being", "(a|an) {described} [(who|that) {facts}]", _one_of)
    add("fact", "{be} [currently] {being}", lambda be, being: being)
    add(
        "fact",
        "({be}|was|were) already {being} [before {_:this_one} [is used|was used]]"
        "|(was|were) {being} before {_:this_one} [is used|was used]",
        lambda being, **_: _beforehand(being),
    )
    add("fact", "(isn't|aren't|is not|are not) {being}", _not)
    add("level_of_health", "less than full {health}", being("hurt"))
    add("level_of_health", "full {health}", being("!hurt"))
    add("possession", "{level_of_health}")
    add("being", "at {level_of_health}")
    add(
        "gone",
        "[already] (acted|taken ({its}|a) turn) [yet] [in|during] (this|the [current]) round [yet]",
        (),
    )
    add("fact", "(has|have) {gone}", being("went"))
    add("fact", "(hasn't|haven't|has not|have not) [yet] {gone}", being("!went"))
    add("facts", "{fact}")
    add(
        "facts",
        "{fact} or {rest:fact}",
        lambda fact, rest: None if fact.place or rest.place else _either(fact, rest),
    )
    add("facts", "{fact} and [who] {facts}", lambda fact, facts: fact.that_is(facts))


def _they_again(sentence: Words, place: int) -> list[Match]:
    """Finds the `they` of `a creature they have grabbed`, if only the speaker came before."""
    before = sentence.words[: max(0, place - 1)]
    alone = SPEAKER in before and not names_another(
        before[: -2 if before[-1:] == ("or",) else None]
    )
    return [(place + 1, ME)] if alone else []


def _them_again(sentence: Words, place: int) -> list[Match]:
    """Finds a `them` that is the speaker, since its clause's subject is the only other."""
    before = sentence.words[:place]
    others = [it for it in before if names_another((it,))]
    return [(place + 1, ME)] if SPEAKER in before and others in (["enemy"], ["creature"]) else []


def _one_of(described: Who, facts: Who = SUBJECT) -> Who | None:
    """`an ally who is prone`"""
    tests = described.tests + facts.tests
    return being(*tests) if tests and not (described.place or facts.place) else None


def _beforehand(state: Who) -> Who | None:
    """What was so before the ability landed."""
    facts = [fact for term in state.tests for fact in alternatives(term)]
    if state.place or not all(fact.startswith(("has:", "held:")) for fact in facts):
        return None
    had = (tuple(f"had:{it.partition(':')[2]}" for it in alternatives(t)) for t in state.tests)
    held = (fact for fact in facts if fact.startswith("held:"))
    return being(*(it if it[1:] else it[0] for it in had), *held)


def _either_way(named: str, held: Who | None = None, same: str | None = None) -> Who | None:
    """Whoever has a condition, from this ability or from before."""
    if held:
        return held if held.tests == (f"held:{named}",) else None
    return being(f"has:{named}") if same == named else None


def _either(quality: Who, rest: Who) -> Who | None:
    terms = either(quality.tests, rest.tests)
    return being(*terms) if terms else None


def _all(**each: str) -> tuple[str, ...]:
    return tuple(each.values())


def _apart(quality: Who, rest: Who) -> Who | None:
    """In `slowed or weakened this way`, the last words are about both."""
    shared = mentions(quality.tests, "has:") and mentions(rest.tests, (THIS_WAY, "held"))
    return None if shared else _either(quality, rest)


def _not(being: Who) -> Who | None:
    terms = None if being.place else opposite(being.tests)
    return Who("subject", terms) if terms else None


def _add_places(phrases: Phrases) -> None:
    add = phrases.add
    add("expanse", "cube|burst", ())
    add("expanse", "{plain_word}", lambda plain_word: None if plain_word in _NOWHERE else ())
    add("zone", f"(the|this|that|{SPEAKER} 's|your) {{expanse}}|there", ())
    add("zone", "[a|an|any] (square|space) (in|of) the area|an affected (square|area)", ())
    add("landmark", "{person}")
    add("landmark", "(a|any|each) target|the (first|original) [target]", TARGET)
    add("place", "(in|within|inside) ({zone}|it)", being(place="area"))
    add("place", "within (distance|range|[{its}] line of (effect|sight))", being(place="in-range"))
    add(
        "place",
        "with {number} or more {plain_word} [{kind:plain_word}] adjacent to them",
        _IN_A_CROWD,
    )
    add("place", "(with|(who|that) (has|have)) line of effect to {person}", being(place="near"))
    add(
        "detail",
        "[who|that] {_:person} ((has|have) line of effect to|can (see|hear))",
        being(place="near"),
    )
    add("fact", "can (see|hear) {person}", being(place="elsewhere"))
    add(
        "place",
        "(adjacent to|within 1 square of|inside or adjacent to) the wall",
        being(place="area"),
    )
    add("place", "adjacent to {landmark}", lambda landmark: _within(1, landmark))
    add("place", "within {number} [squares?] [of {landmark}]", _within)
    add("place", "within a number of squares equal to {measure}", being(place="near"))


def _add_positions(phrases: Phrases) -> None:
    """Whom a position picks out is for the table to say, so its words need not be understood."""
    add = phrases.add
    add("beside", "adjacent to|within {number} squares? of|(closest|nearest) to|behind|beneath", ())
    add(
        "beside",
        "flanking|underneath|above|below|near|next to|atop|on top of|riding|standing (on|in)",
        (),
    )
    add("position", "{beside} ({whereabouts}|{person}) [{then_and_there}]", ())
    add("position", "(force moved|{forced}) {beside} {whereabouts}", ())
    add("position", "(who|that) {_:finishing}", ())
    add("finishing", "ends? (this|that|the|{its}) {journey} {beside} ({whereabouts}|{person})", ())
    add("position", "between {landmark} and {other:landmark}", ())
    add("position", "in (a|an) {digits} (burst|cube|x {width:digits} line) [{whereabouts}]")
    add("position", "{beside} (the dead (ally|enemy|creature)|(a|any|the) {quality} target)", ())
    add("position", "in {zone} when it ([first] appears|is created)", ())
    add("position", "in the area of [{whose}] {title} [trait|ability]", ())
    add("position", "at the center of the area|(on|touching) the ground|in the same space", ())
    add("detail", "(who has|with) {number} or more {whereabouts}", _IN_A_CROWD)
    add("position", "[who|that|whose (space|spaces)] {person} {crosses} [{on_the_way}]", ())
    add(
        "position",
        "[who|that] ((comes?|came|moves?|moved) {beside} {person}|(passed|moved) through)"
        " {during_it}",
        (),
    )
    add(
        "crosses",
        "(moves?|moved|pass|passes|passed|shifts?|shifted|fly|flies|flew|jumps?|comes?|came)"
        " (through|over|past|by|{beside})|{be} (force moved|{forced}) (into|through|adjacent to)",
        (),
    )
    add("during_it", "during (this|that|the) {journey}", ())
    add("journey", "[forced] movement|move|shift|jump|charge|flight", ())
    add("on_the_way", "{during_it}|for the first time [{during_it}]", ())
    add("then_and_there", "when {person} (lands?|appears?|reappears?|emerges?)", ())
    add("then_and_there", "(before|after|at the (start|end) of) (the|this) {journey}", ())


def _within(number: int, landmark: Who = ME) -> Who:
    if landmark != ME:
        return being(place="elsewhere")
    return being(place="adjacent" if number == 1 else "near" if number < _FAR else "in-range")
