"""What a Director types and the books do not print: `bane on strikes`, `can't attack`."""

from saveends.rules.prose.english import shorthand
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import Has
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the shorthand of every game."""
    add = phrases.add
    shorthand.add_speeds(phrases)
    shorthand.add_damage(phrases)
    unseen = modify("own-roll", when=("strike",), unless=("concealment",), counts={"bane": 1})
    shorthand.add_sense(phrases, "see", "(blind|blinded)", Has((unseen,)))
    add("ban", "attack", shorthand.cannot_act("strike", "damaging"))
    add("ban", "act|take [any] actions", shorthand.cannot_act(but=("test",)))
    add("stat", "saves", "save")
    add("deed", "rolls", ())
    for name in ("edge", "bane"):
        add("change", name, modify("own-roll", counts={name: 1}))
        add("change", f"double {name}", modify("own-roll", counts={name: 2}))
