"""Glass Empires' own phrases, for the grammar that reads traits and effects."""

from saveends.games.common import blows
from saveends.games.glass_empires.wounds import PHYSICAL
from saveends.rules.language import Limit
from saveends.rules.prose.english import shorthand
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.triggers import Moments, happening_to
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import ME, SUBJECT, Duration, Has, Moment, Terms, Who, being, do
from saveends.rules.prose.phrases import Phrases
from saveends.rules.prose.reader import Prose

_RULE_WORDS = " hp strike strikes armor points resistance weakness crit fumble pass seven fail fact"
_DEFENSES = {"resistance": 0.5, "weakness": 2, "immunity": 0}
_ONE_ACTION = Has((Limit(says="", on="act", any=("action", "save-action"), most=1),))


class GlassProse(Prose):
    """Reads `-1 to Saves`, `half speed` and `resistance to fire for 2 rounds`."""

    rule_words = Prose.rule_words + _RULE_WORDS
    invents_states = False
    wording = {
        **Prose.wording,
        "own-roll": "to Saves",
        "own-roll strike": "to Strikes",
        "own-roll gaining:panicked": "to Saves against panic",
        "next own-roll": "to its next Save",
        "next own-roll strike": "to its next Strike",
        "incoming-roll": "to Saves against it",
        "incoming-roll strike": "to Strikes against it",
        "damage-taken no": "immunity to damage",
        **{f"fact {name}": "" for name in _DEFENSES},
        "cannot act strike": "cannot Strike",
        "cannot forced-move": "cannot be shoved",
        "do amend to affected": "for that blow, its target has",
        "was-hit": "is hit",
        "missed": "misses",
        "halfway": "at half HP or less",
        "do armor": "add {amount} to the Armor Points of {to}",
        "do save-or-apply": "{to} Saves or is {what}",
        "do save-or-damage": "{to} Saves or takes {amount} {type} damage",
    }

    def add_shorthand(self, phrases: Phrases) -> None:
        add = phrases.add
        shorthand.add_speeds(phrases)
        add("ban", "attack|strike", shorthand.cannot_act("strike"))
        add("ban", "act|take [any] actions", shorthand.cannot_act())
        add("deed", "attacks?", ("strike",))
        add("deed", "rolls", ())
        add("deed", "hit", ("strike",))
        add("defense", "weak|vulnerable", "weakness")
        add("having", "{bonus} [to|on] damage [(with|on) {deeds}]", _more_damage)
        add("having", "speed {signed} [ft|feet]", _faster)
        add("effect", "no actions", shorthand.cannot_act())
        add("effect", "[only] (one|1) action (a|per|each) turn", _ONE_ACTION)
        add("effect", "{signed} {armor}", lambda signed, armor: do("armor", amount=signed))
        hindered = Has((modify("own-roll", add=-1, when=("strike",)),))
        shorthand.add_sense(phrases, "see", "(blind|blinded)", hindered)

    def add_phrases(self, phrases: Phrases) -> None:
        add = phrases.add
        add("health", "hp|hit points?")
        add("deed", "saves?", ())
        add("deed", "strikes?", ("strike",))
        add("deed", "grapples?", ("grapple",))
        add("deed", "shoves?", ("shove",))
        add("deed", "save actions?", ("save-action",))
        add("deed", "saves? of (agility|dexterity)|(agility|dexterity) saves?", ("agility",))
        for word, scale in (("half", 0.5), ("double", 2)):
            add("having", f"{word} speed", Has((modify("speed", scale=scale),)))
        add("having", "{signed} [ft|feet] [to|of] speed|speed {signed:shift}", _faster)
        add("shift", "(increases?|[is] increased) by {digits} (ft|feet)")
        add("shift", "(decreases?|[is] reduced) by {digits} (ft|feet)", lambda digits: -digits)
        for name in _DEFENSES:
            add("defense", name, name)
        add("having", "[a] {defense} to {type} [damage]|{type} {defense}", _defense)
        add("defense", "immune", "immunity")
        add("defense", "resistant", "resistance")
        add("effect", "{be} {defense} to {type} [damage]", lambda be, **it: _defense(**it))
        add("armor", "(armor|armour) [points?]|ap", ())
        add("effect", "gains? {digits} {armor}", lambda digits, armor: do("armor", amount=digits))
        add("being", "at (half {health} or (less|below)|or below half {health})", being("halfway"))
        add("place", "next to {person}", _beside)
        add("place", "within {digits} (ft|feet) of {person}", _within)
        add("up_close", "in melee", ("melee",))
        add("event", "(strikes?|attacks?) {who} [{one_deed:up_close}]", _striking)
        add("suffering", "shoved", forbid("forced-move"))
        blows.add_phrases(phrases)
        blows.add_characters(phrases)
        _add_saves(phrases)

        add("duration", "for {number} rounds?", lambda number: _lasting(number, "rounds:{}"))
        for unit in ("second", "minute", "hour", "day"):
            add("clock", f"{unit}s?", "{}" + unit[0])
        add("duration", "for {number} {clock}", _lasting)


def _add_saves(phrases: Phrases) -> None:
    add = phrases.add
    add("peril", "panic", "panicked")
    add("peril", "(being|becoming) {imposable}")
    add("deed", "saves? against {peril}", lambda peril: (f"gaining:{peril}",))
    fearless = forbid("gain", "gaining:panicked")
    add("effect", "[{be}] immune to panic|never panics?|{cannot} panic", fearless)
    add("fate", "catch fire", "burning")
    add("fate", "panic", "panicked")
    add("fate", "(be|become|fall|be knocked) {imposable}")
    add("saves_or", "(must save|saves|must make a save|makes a save) or", ())
    add("effect", "{saves_or} {fate}", lambda saves_or, fate: do("save-or-apply", condition=fate))
    add(
        "effect",
        "{saves_or} takes? {amount} [{type}] damage",
        lambda saves_or, **damage: do("save-or-damage", **damage),
    )
    add("outcome", "crit", ("crit",))
    add("outcome", "pass or [a] crit", (("pass", "crit"),))
    add("moments", "on a {outcome}", _on_a_result)


def _on_a_result(outcome: Terms) -> Moments | None:
    return happening_to(ME, (blows.hitting(one_deed=outcome),))


def _beside(person: Who) -> Who | None:
    return being(place="adjacent") if person == ME else None


def _within(digits: int, person: Who) -> Who | None:
    """The table says who is there, so the distance itself does not matter."""
    return being(place="near") if person == ME else None


def _striking(who: Who, one_deed: Terms = ()) -> Moment:
    return Moment("targeted", ("strike", *one_deed), who, SUBJECT, other_first=True)


def _more_damage(bonus: int, deeds: Terms = ()) -> Has:
    return Has((restricted(modify("extra-damage", add=bonus), deeds),))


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
