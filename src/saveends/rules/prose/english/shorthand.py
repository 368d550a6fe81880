"""What a game master types and no book prints: `can't move`, `+1 AC`, `half speed`.

It is tried only on a typed phrase that the books' own grammar has not read. A wording with two
meanings, such as a bare `half damage`, has no place here.
"""

from saveends.rules.language import Forbid
from saveends.rules.prose.english.effects import modify
from saveends.rules.prose.english.modifiers import shifted
from saveends.rules.prose.parts import Has
from saveends.rules.prose.phrases import Phrases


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
    add(
        "having",
        "immune to {type} [damage]",
        lambda type: Has((modify("damage-taken", scale=0, when=(f"type:{type}",)),)),
    )
