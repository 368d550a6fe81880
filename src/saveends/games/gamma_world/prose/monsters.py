"""What stat blocks say again and again: more attacks, saves, regeneration and sure footing."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from saveends.games.common import blows
from saveends.games.gamma_world.grants import BASIC, LATEST
from saveends.rules.prose.english.adjuncts import checking
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import (
    ANYONE,
    ME,
    SUBJECT,
    TARGET,
    THEY,
    Check,
    Do,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    Terms,
    Who,
    alternatives,
    do,
    either,
    opposite,
)
from saveends.rules.prose.phrases import Match, Phrases, Scanner
from saveends.rules.prose.words import Words

_NO_NAMES = """
    against if unless when whenever while until instead but after before once twice times each one
    two three any all another their his her action actions attack attacks basic recharges as for
    using only
"""
_LONGEST_NAME = 4
_WAYS = 3


def add_phrases(phrases: Phrases, no_names: frozenset[str]) -> None:
    """Add to what a creature does, and to when it does it."""
    _add_powers(phrases, no_names)
    _add_recovery(phrases)
    _add_footing(phrases)
    _add_triggers(phrases)
    add = phrases.add
    add("event", "(is|are|becomes?) [first] bloodied", Moment("became", ("gaining:bloodied",)))
    add("limited", "(is|becomes?) (first bloodied|bloodied for the first time)", _FIRST_BLOODIED)
    add("event", "(is|are) (pushed|pulled|slid) {or_forced}", Moment("force-moved"))
    add("event", "attacks?", Moment("acted", ("attack",)))
    add("duration", "until the end of (its|their) turn", Duration("eot"))
    add("lead", "on a critical hit", lambda: checking((Check(("crit",)),)))
    add(
        "effect",
        "takes? half damage from any damage source except those that deal {type} damage",
        lambda type: Has((modify("damage-taken", scale=0.5, unless=(f"type:{type}",)),)),
    )
    add(
        "trait",
        "enemies (can't|cannot) gain combat advantage by flanking {person}",
        lambda person: (Statement(forbid("be-flanked"), ME),) if person == ME else None,
    )
    add("suffering", "flanked", forbid("be-flanked"))
    add("or_forced", "{forced} or {last:forced}", ())
    add("predicates", "takes? {usual:harm} or {special:harm} {checks}", _harm_by_case)


_FIRST_BLOODIED = Moment("became", ("gaining:bloodied",), once="fight")


def _add_triggers(phrases: Phrases) -> None:
    add = phrases.add
    add(
        "event",
        "makes? {one_deed} that (doesn't include (it [as a target]|{speaker} as a target)"
        "|does not include (it|{speaker}) [as a target])",
        lambda one_deed, speaker=None: Moment("acted", (*one_deed, "!targets-source")),
    )
    add("kinds", "{first:kind} or (a|an) {second:kind}", either)
    add("event", "scores? a critical hit", blows.hitting(one_deed=("crit",)))
    for verb, event in (("enters?", "entered"), ("leaves?", "moved")):
        add("event", f"{verb} a square {{place}}", partial(_at_a_square, event))


def _at_a_square(event: str, place: Who) -> Moment | None:
    return Moment(event, who=place) if place.place == "adjacent" else None


def _add_powers(phrases: Phrases, no_names: frozenset[str]) -> None:
    add = phrases.add
    phrases.scan("power", _power(no_names | frozenset(_NO_NAMES.split())))
    add("basic", "basic", BASIC)
    for reach in ("melee", "ranged"):
        add("basic", f"{reach} basic|basic {reach}", f"{reach} {BASIC}")
    add("count", "{number}")
    add("count", "a|an", 1)
    add("times", "{number} times")
    add("times", "once", 1)
    add("times", "twice", 2)
    add("attacks_made", "{count} ({power:basic}|{power}) attacks?", _attacks)
    add("powers_used", "{power} [{count:times}]", _attacks)
    for verb, each in (("makes?", "attacks_made"), ("uses?", "powers_used")):
        add("effect", f"{verb} {{it:{each}}} [as a free action] [{{aim:at_whom}}]", _aimed)
        add(
            "predicates",
            f"{verb} {{first:{each}}} and {{second:{each}}}",
            lambda first, second: (Statement(first), Statement(second)),
        )
    add("at_whom", "against {person}")
    add("at_whom", "{while_moving}", ANYONE)
    add("clause", "{power} recharges", lambda power: (Statement(do("ready", text=power), ME),))
    add("effect", "recharges {power}", lambda power: do("ready", text=power))


def _power(others: frozenset[str]) -> Scanner:
    """Finds a few words that could name a power, which a stat block prints in lower case."""

    def scan(sentence: Words, start: int) -> Iterator[Match]:
        for end, word in enumerate(sentence.printed[start : start + _LONGEST_NAME], start + 1):
            if word.lower() in others or not word.replace("-", "").isalpha():
                return
            yield end, " ".join(sentence.printed[start:end])
            if end in sentence.commas:
                return

    return scan


def _attacks(power: str, count: int = 1) -> Do:
    return do("use", text=power, amount=count if count > 1 else None)


def _aimed(it: Do, aim: Who = ANYONE) -> Do:
    return it if aim == ANYONE else replace(it, against=aim)


def _add_recovery(phrases: Phrases) -> None:
    add = phrases.add
    add("a_save", "(makes|can make|rolls|can roll) a (saving throw|save)", do("extra-save"))
    add("effect", "{a_save} [against (one|an) effect {by_a_save}]", lambda a_save, **_: a_save)
    add(
        "effect",
        "{a_save} with a {signed} [power] bonus",
        lambda a_save, signed: do("extra-save", amount=signed) if signed > 0 else None,
    )
    add(
        "effect",
        "{a_save} against (the triggering|that) (effect|condition)",
        do("extra-save", text=LATEST),
    )
    add(
        "predicates",
        "(ends?|removes?) (any|all|the) {names} (conditions?|effects?) [(on|affecting) it]",
        lambda names: tuple(Statement(do("end", condition=it)) for it in names),
    )
    add(
        "effect",
        "regains? {digits} {health} (whenever|when) it starts its turn and has at least 1 {health}",
        lambda digits, health: Has((modify("regeneration", add=digits, stacking="regeneration"),)),
    )
    add("idle", "(does not|doesn't) (function|work)", Has((modify("regeneration", scale=0),)))
    add(
        "full_clause",
        "{whose} regeneration {idle} ((on|during) its next turn|until the end of its next turn)",
        lambda whose, idle: (Statement(idle, whose, until=Duration("end", whose)),),
    )


def _add_footing(phrases: Phrases) -> None:
    add = phrases.add
    for verb, each in (("forces", "moves_it"), ("forced", "moved")):
        add(each, f"{{{verb}}}", lambda **way: (*way.values(),))
        add(each, f"{{way:{verb}}} [or] {{rest:{each}}}", lambda way, rest: (way, *rest))
    add("ban", "be {moved} [by {deeds}]", _unmoved)
    add("shorter", "[can] (moves?|is moved) {squares} (less|fewer) than the effect specifies")
    add(
        "trait",
        "(when|whenever) an effect {moves_it} {person} {same:person} {shorter}",
        lambda moves_it, person, same, shorter: (
            (Statement(Has((modify("incoming-forced", add=-shorter, any=moves_it),)), ME),)
            if person == ME and same in (ME, THEY)
            else None
        ),
    )


def _unmoved(moved: tuple[str, ...], deeds: Terms | None = None) -> Has | None:
    facts = tuple(it for it in deeds or () if isinstance(it, str))
    choices = [it for it in deeds or () if it not in facts]
    if len(moved) < _WAYS:
        choices.append(moved)
    if choices[1:]:
        return None
    either = alternatives(choices[0]) if choices else ()
    return Has((modify("incoming-forced", scale=0, when=facts, any=either),))


def _harm_by_case(usual: Do, special: Do, checks: tuple[Check, ...]) -> Statements | None:
    """`takes 3 fire damage, or 6 fire damage while the ape is bloodied`"""
    check, *more = checks
    if more or check.place or not (denied := opposite(check.terms)):
        return None
    if check.who not in (ME, TARGET, SUBJECT, THEY):
        return None
    # The usual harm might itself make the condition true, so it comes second.
    return (
        Statement(special, checks=checks),
        Statement(usual, checks=(replace(check, terms=denied),)),
    )
