"""Glass Empires' own phrases, for the grammar that reads traits and effects."""

from saveends.games.glass_empires.wounds import PHYSICAL
from saveends.rules.prose.english import shorthand
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.parts import Duration, Has
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.reader import Prose

_RULE_WORDS = " hp strike strikes armor points resistance weakness crit fumble pass seven fail fact"
_DEFENSES = {"resistance": 0.5, "weakness": 2, "immunity": 0}


class GlassProse(Prose):
    """Reads `-1 to Saves`, `half speed` and `resistance to fire for 2 rounds`."""

    rule_words = Prose.rule_words + _RULE_WORDS
    invents_states = False
    wording = {**Prose.wording, "own-roll": "to Saves", "incoming-roll": "to Saves against it"}

    def add_shorthand(self, phrases: Phrases) -> None:
        add = phrases.add
        shorthand.add_speeds(phrases)
        add("ban", "attack|strike", shorthand.cannot_act("strike"))
        add("ban", "act|take [any] actions", shorthand.cannot_act())
        add("deed", "attacks?", ("strike",))
        add("deed", "rolls", ())
        add("having", "{bonus} [to|on] damage", _more_damage)
        add("defense", "immune", "immunity")
        add("defense", "resistant", "resistance")

    def add_phrases(self, phrases: Phrases) -> None:
        add = phrases.add
        add("health", "hp|hit points?")
        add("deed", "saves?", ())
        add("deed", "strikes?", ("strike",))
        add("deed", "saves? of (agility|dexterity)|(agility|dexterity) saves?", ("agility",))
        for word, scale in (("half", 0.5), ("double", 2)):
            add("having", f"{word} speed", Has((modify("speed", scale=scale),)))
        add("having", "{signed} [ft|feet] [to] speed", _faster)
        for name in _DEFENSES:
            add("defense", name, name)
        add("having", "[a] {defense} to {type} [damage]|{type} {defense}", _defense)

        add("duration", "for {number} rounds?", lambda number: _lasting(number, "rounds:{}"))
        for unit in ("second", "minute", "hour", "day"):
            add("clock", f"{unit}s?", "{}" + unit[0])
        add("duration", "for {number} {clock}", _lasting)


def _more_damage(bonus: int) -> Has:
    return Has((modify("extra-damage", add=bonus),))


def _faster(signed: int) -> Has:
    return Has((modify("speed", add=signed),))


def _lasting(number: int, clock: str) -> Duration | None:
    return Duration(clock.format(number)) if number else None


def _defense(defense: str, type: str) -> Has:
    """It counts once, however many effects give it, and whether or not the sheet does."""
    kinds = tuple(f"type:{it or 'none'}" for it in (PHYSICAL if type == "physical" else (type,)))
    scale = _DEFENSES[defense]
    return Has(
        (modify("damage-taken", scale=scale, any=kinds, unless=(defense,), stacking=defense),)
    )
