"""The phrases of Legend of the Five Rings, for the grammar that reads traits and effects."""

from saveends.games.common import blows
from saveends.games.l5r.sheet import ACTIONS, RINGS, SKILLS
from saveends.games.l5r.strikes import MARTIAL_ARTS
from saveends.rules.language import Modify
from saveends.rules.prose.english import shorthand
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.clauses import said_of_action
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import (
    ME,
    SUBJECT,
    Action,
    Becomes,
    Changes,
    Duration,
    Has,
    Moment,
    Statement,
    Statements,
    Terms,
    Who,
    being,
    do,
    either,
)
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.reader import Prose

_RULE_WORDS = """
    tn check checks strife fatigue opportunity success successes critical strike strikes stance
    ring void armor resistance suffer suffers receive receives remove removes scene
"""


class FiveRingsProse(Prose):
    """Reads `+1 TN on Attack checks` and `takes 2 strife at the start of their turn`."""

    rule_words = Prose.rule_words + _RULE_WORDS
    invents_states = False
    wording = {
        **Prose.wording,
        "own-roll": "TN on its checks",
        "next own-roll": "TN on its next check",
        "incoming-roll": "TN on checks against it",
        "next incoming-roll": "TN on the next check against it",
        "fact check": "",
        "damage-taken no": "immunity to damage",
        "severity": "severity of critical strikes on it",
        "cannot stance": "cannot change stance",
        "cannot keep-strife": "cannot keep dice with strife",
        "checked": "makes a check",
        "do amend to affected": "for that blow, its target has",
        "was-hit": "is hit",
        "missed": "misses",
        "do lose": "{amount} fatigue to {to}",
        "do heal": "take {amount} fatigue off {to}",
        "do strife": "{amount} strife to {to}",
        "do calm": "take {amount} strife off {to}",
    }

    def add_shorthand(self, phrases: Phrases) -> None:
        add = phrases.add
        add("ban", "attack", shorthand.cannot_act("attack"))
        add("ban", "act|take [any] actions", shorthand.cannot_act(*ACTIONS))
        add("effect", "no actions", shorthand.cannot_act(*ACTIONS))
        shorthand.add_damage(phrases)
        obscured = modify("own-roll", add=1, when=("attack",), unless=("target-obscured",))
        shorthand.add_sense(phrases, "see", "(blind|blinded)", Has((obscured,)))
        shorthand.add_sense(phrases, "speak", "mute", Becomes("silenced"))
        add("having", "{change} to be hit", _harder_to_hit)

    def add_phrases(self, phrases: Phrases) -> None:
        add = phrases.add
        # A check has no bonus, and a bare `+1` would be taken for a harder TN.
        del phrases.templates["change"]
        add("change", "[a] {signed} tn|tn {signed}", lambda signed: modify("own-roll", add=signed))
        add("harder", "increases?|raises?", 1)
        add("harder", "reduces?|lowers?|decreases?", -1)
        add("effect", "{harder} the tn of {action} by {number}", _harder)
        add("full_clause", "{harder} the tn of {action} by {number} [{duration}]", _harder_for_any)

        for fact in (*ACTIONS, *RINGS, *SKILLS):
            add("kind", fact, (fact,))
        for skill in MARTIAL_ARTS:
            add("kind", rf"martial arts (\[ {skill} \]|\( {skill} \))", (skill,))
        add("deed", "[action] checks?", ("check",))
        add("deed", "strikes?", ("strike",))
        add("deed", "attacks?|attack actions?", ("attack",))
        add(
            "deeds",
            "{first:kind} and {second:kind} [action] checks?",
            either,
        )

        add("suffers", "takes?|suffers?|receives?|gains?")
        add(
            "effect",
            "{suffers} {amount} strife",
            lambda suffers, amount: do("strife", amount=amount),
        )
        add(
            "effect",
            "{suffers} {amount} fatigue",
            lambda suffers, amount: do("lose", amount=amount),
        )
        add("effect", "(suffers?|receives?) {harm}")
        add("effect", "removes? {amount} strife", lambda amount: do("calm", amount=amount))
        add("effect", "removes? {amount} fatigue", lambda amount: do("heal", amount=amount))
        add("effect", "suffers? the {status} condition")
        _add_characters(phrases)
        _add_defenses(phrases)
        add("duration", "until the end of the scene", Duration("encounter"))
        add("duration", "for {number} rounds?", _rounds)


def _add_characters(phrases: Phrases) -> None:
    add = phrases.add
    blows.add_phrases(phrases)
    blows.add_characters(phrases)
    add("place", "(at|within) range {digits} [{signed}] [of {person}]", _in_range)
    add("event", "(is|are) defeated", Moment("became", ("gaining:incapacitated",)))
    add("event", "succeeds? (at|on) {one_deed}", _succeeding)
    add("event", "fails? {one_deed} {who:aimed}", _failing)
    add("event", "performs? {one_deed} {who:aimed}", _attacking)
    add("event", "(makes?|performs?) a check", Moment("checked"))
    for name in ("compromised", "incapacitated"):
        add("event", f"becomes? {name}", Moment("became", (f"gaining:{name}",)))
    for ring in RINGS:
        add("being", f"in {ring} stance", being(f"{ring}-stance"))
    add("ban", "guard", shorthand.cannot_act("guard"))
    for kind in ACTIONS:
        add("ban", f"(take|perform) {kind} actions", shorthand.cannot_act(kind))
    add("ban", "change stances?", forbid("stance"))
    add("ban", "defend [against damage]", forbid("defend"))
    add("ban", "keep dice (with|containing|that show) strife [symbols]", forbid("keep-strife"))


def _add_defenses(phrases: Phrases) -> None:
    add = phrases.add
    add("stat", "armor|armour|resistance", "armor")
    add("having", "{signed} [to] {type} resistance", _resistance)
    add("effect", "ignores? the {imposable} condition", _immune)
    add("criticals", "critical strikes (against|on) {person}|critical strikes {person} suffers?")
    add("severer", "more", 1)
    add("severer", "less", -1)
    add("clause", "{harder} the severity of {criticals} by {number}", _severity)
    add("clause", "{criticals} are {number} {harder:severer} severe", _severity)


def _in_range(digits: int, signed: int = 0, person: Who = ME) -> Who:
    """The table says who is there, so the bands themselves do not matter."""
    return being(place="near" if person == ME else "elsewhere")


def _succeeding(one_deed: Terms) -> Moment | None:
    """Only an Attack is sure to have a target, who hears of its success."""
    return None if {"attack", "strike"}.isdisjoint(one_deed) else blows.hitting(one_deed=one_deed)


def _attacking(one_deed: Terms, who: Who) -> Moment | None:
    if {"attack", "strike"}.isdisjoint(one_deed):
        return None
    return Moment("targeted", one_deed, who, SUBJECT, other_first=True)


def _failing(one_deed: Terms, who: Who) -> Moment | None:
    return None if {"attack", "strike"}.isdisjoint(one_deed) else blows.missing(who, one_deed)


def _resistance(signed: int, type: str) -> Has:
    """Damage with no type is physical."""
    key = "unless" if type == "physical" else "when"
    return Has((modify("armor", add=signed, **{key: ("type:supernatural",)}),))


def _immune(imposable: str) -> Has:
    return forbid("gain", f"gaining:{imposable}")


def _severity(harder: int, criticals: Who, number: int) -> Statements:
    return (Statement(Has((modify("severity", add=harder * number),)), criticals),)


def _harder_to_hit(change: Modify) -> Changes:
    return Changes(change, Action(("attack",), against=SUBJECT))


def _harder_for_any(
    harder: int, action: Action, number: int, duration: Duration | None = None
) -> Statements | None:
    """The books say it as an order, with no subject."""
    return said_of_action(action, ((modify("own-roll", add=harder * number), None),), duration)


def _harder(harder: int, action: Action, number: int) -> Changes | None:
    if action.by.role != "they" if action.by else action.against:
        return None
    own = Action(action.terms, action.scope, SUBJECT, action.against)
    return Changes(modify("own-roll", add=harder * number), own)


def _rounds(number: int) -> Duration | None:
    return Duration(f"rounds:{number}") if number else None
