"""The phrases of Legend of the Five Rings, for the grammar that reads traits and effects."""

from saveends.games.l5r.sheet import ACTIONS, RINGS, SKILLS
from saveends.rules.prose.english import shorthand
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import SUBJECT, Action, Changes, Duration, do, either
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
        "do lose": "{amount} fatigue to {to}",
        "do heal": "take {amount} fatigue off {to}",
        "do strife": "{amount} strife to {to}",
        "do calm": "take {amount} strife off {to}",
    }

    def add_shorthand(self, phrases: Phrases) -> None:
        add = phrases.add
        add("ban", "attack", shorthand.cannot_act("attack"))
        add("ban", "act|take [any] actions", shorthand.cannot_act(*ACTIONS))
        for kind in ACTIONS:
            add("ban", f"take {kind} actions", shorthand.cannot_act(kind))
        add("ban", "change stances?", forbid("stance"))
        add("ban", "defend", forbid("defend"))

    def add_phrases(self, phrases: Phrases) -> None:
        add = phrases.add
        # A check has no bonus, and a bare `+1` would be taken for a harder TN.
        del phrases.templates["change"]
        add("change", "[a] {signed} tn", lambda signed: modify("own-roll", add=signed))
        add("harder", "increases?|raises?", 1)
        add("harder", "reduces?|lowers?|decreases?", -1)
        add("effect", "{harder} the tn of {action} by {number}", _harder)

        for fact in (*ACTIONS, *RINGS, *SKILLS):
            add("kind", fact, (fact,))
        add("deed", "[action] checks?", ("check",))
        add("deed", "strikes?", ("strike",))
        add("deed", "attacks", ("attack",))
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
        add("duration", "until the end of the scene", Duration("encounter"))
        add("duration", "for {number} rounds?", _rounds)


def _harder(harder: int, action: Action, number: int) -> Changes | None:
    if action.by is None or action.by.role != "they":
        return None
    own = Action(action.terms, action.scope, SUBJECT, action.against)
    return Changes(modify("own-roll", add=harder * number), own)


def _rounds(number: int) -> Duration | None:
    return Duration(f"rounds:{number}") if number else None
