"""What a game master types and no book prints: `can't move`, `+1 AC`, `half speed`.

It is tried only on a typed phrase that the books' own grammar has not read. A wording with two
meanings, such as a bare `half damage`, has no place here.
"""

import re

from saveends.rules.language import Forbid
from saveends.rules.prose.english.bans import forbid
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.modifiers import own, shifted
from saveends.rules.prose.frames import restricted
from saveends.rules.prose.parts import Action, Becomes, Has, Terms, do
from saveends.rules.prose.phrases import NUMBER, Match, Phrases
from saveends.rules.prose.words import Words


def cannot_act(*kinds: str, but: tuple[str, ...] = ()) -> Has:
    """The effect of being unable to take actions of these kinds, or else of any."""
    return Has((Forbid(says="", on="act", any=kinds, unless=but),))


def add_phrases(phrases: Phrases) -> None:
    """Add what means the same in every game."""
    add = phrases.add
    add("ban", "move", Has((Forbid(says="", on="move", unless=("teleport",)),)))
    add("ban", "be healed", Has((Forbid(says="", on="heal"),)))
    add("having", "{shift:signed} {stats}", shifted)
    for word, scale in (("half", 0.5), ("double", 2)):
        add("effect", f"takes? {word} damage", Has((modify("damage-taken", scale=scale),)))
        add("effect", f"deals? {word} damage", Has((modify("extra-damage", scale=scale),)))
    add("effect", "deals? {extra}", lambda extra: own(extra, Action()))
    add("effect", "{deeds} deals? {extra}", lambda deeds, extra: own(extra, Action(deeds)))
    add("effect", "no {deeds}", _none_of)
    add("having", "immune to {imposable}", lambda imposable: forbid("gain", f"gaining:{imposable}"))
    add("effect", "(heals?|regains?) {amount} [hp]", lambda amount: do("heal", amount=amount))
    add("cushion", "{amount} temp [hp|{health}]", lambda amount, **_: do("temp", amount=amount))


def _none_of(deeds: Terms) -> Has | None:
    is_plain = deeds and all(isinstance(it, str) for it in deeds)
    return Has((restricted(Forbid(says="", on="act"), deeds),)) if is_plain else None


def add_sense(phrases: Phrases, sense: str, lacking: str, effect: Has | Becomes) -> None:
    """Add `can't see` and `blind`, or the like, as whatever the game has for that."""
    phrases.add("effect", f"{{cannot}} {sense}|[{{be}}] {lacking}", effect)


def add_senses(phrases: Phrases) -> None:
    """Add those for a game that has the conditions blinded and deafened."""
    add_sense(phrases, "see", "blind", Becomes("blinded"))
    add_sense(phrases, "hear", "deaf", Becomes("deafened"))


def add_speeds(phrases: Phrases) -> None:
    """Add halved and doubled speed, for a game that measures distances."""
    for word, done, scale in (("half", "halved", 0.5), ("double", "doubled", 2)):
        template = f"{word} (speed|movement)|[{{its}}] (speed|movement) [is] {done}"
        phrases.add("having", template, Has((modify("speed", scale=scale),)))


def add_damage(phrases: Phrases) -> None:
    """Add `+2 to damage` and `immune to fire`, for a game whose books say them at more length."""
    add = phrases.add
    add(
        "having", "{bonus} [to|on] damage [rolls?]", lambda bonus: shifted(("extra-damage",), bonus)
    )
    phrases.scan("plus_dice", _plus_dice, NUMBER)
    add("having", "{dice:plus_dice} [{type}] damage", _more_dice)
    add(
        "having",
        "immune to {type} [damage]",
        lambda type: Has((modify("damage-taken", scale=0, when=(f"type:{type}",)),)),
    )


def _plus_dice(sentence: Words, place: int) -> list[Match]:
    found = re.fullmatch(r"\+([1-9]?d[1-9]\d?)", "".join(sentence.words[place : place + 1]))
    return [(place + 1, found[1])] if found else []


def _more_dice(dice: str, type: str | None = None) -> Has:
    return Has((modify("extra-damage", dice=dice, type=type),))
