"""Draw Steel's words for what happens to a creature."""

from msgspec.structs import replace

from saveends.rules.language import UNRESISTED, Forbid
from saveends.rules.prose.english.effects import TRIGGERING, modify
from saveends.rules.prose.english.movement import forcing
from saveends.rules.prose.parts import (
    ME,
    Aside,
    Changes,
    Do,
    Duration,
    Has,
    Statement,
    Statements,
    Who,
    do,
)
from saveends.rules.prose.phrases import Phrases


def add_phrases(phrases: Phrases) -> None:
    """Add to the effects and the durations."""
    add = phrases.add
    add("duration", r"\( eot \)", Duration("eot"))
    add("duration", "until the end of {whose} turn", lambda whose: Duration("eot", whose))

    for name in ("immunity", "weakness"):
        add("defense", name, name)
    add("having", "(damage|{type}) {defense} {digits}", _defense)
    add(
        "effect",
        "ignores? any [nondamaging|additional] effects (associated with|of|from)"
        " (it|the damage|{triggering})",
        Changes(Forbid(says="", on="effects"), TRIGGERING),
    )
    add(
        "effect",
        "loses? {amount} (recovery|recoveries)",
        lambda amount: do("lose-recoveries", amount=amount),
    )
    add("effect", "loses? a recovery", do("lose-recoveries", amount=1))
    add("effect", "stands? up", do("stand"))
    add("effect", "makes? a [melee|ranged] free strike against {person}", _free_strike)
    add("several", "(a|an|one) (target|creature|enemy) of {whose} choice", ())
    add("several", "(each|one of|a different|two|three) {choice_of_targets}", ())
    add(
        "effect",
        "can make a [melee] free strike before dying",
        replace(do("last-strike", to="named"), parting=True),
    )
    add(
        "sentence",
        "{clauses} . if the target of the free strike is reduced to 0 stamina {person}"
        " is reduced to {digits} stamina instead",
        _rallying,
    )
    add("that", "(that|the) (target|creature|enemy) [or object]")
    # Where the text does not settle whom it is against, the striker is offered a choice of them.
    add(
        "effect",
        "makes? a [melee|ranged] free strike [against ({group}|{that}|{several})]",
        replace(do("free-strike", text="named"), offers=True),
    )
    add("effect", "gains? {digits} rage", lambda digits: do("counter", text="rage", amount=digits))
    add("effect", "{way:forces} {digits}", lambda way, digits: do("force", text=way, amount=digits))
    add(
        "clause",
        "the director gains {amount} malice",
        lambda amount: (Statement(do("malice", amount=amount), ME),),
    )
    add(
        "effect",
        "(is|are) {way:forced} {distance} ignoring stability",
        lambda way, distance: do("force", text=way + UNRESISTED, amount=distance),
    )
    add(
        "clause",
        "{person} [{can}] {way:forces} {who} {distance} ignoring stability",
        lambda way, **rest: forcing(way=way + UNRESISTED, **rest),
    )
    add("forces", "(vertical|vertically) {forces}", lambda forces: f"vertical {forces}")
    add("slides", "(vertical|vertically) slides?", "vertical slide")
    add("forced", "(vertical|vertically) {forced}", lambda forced: f"vertical {forced}")
    add(
        "scene",
        "the (size of the {word}|area|distance [of this ability]) (increases|becomes) {free_text}",
    )
    add("scene", "each square of the wall has {digits} stamina [and {type} weakness {more:digits}]")
    add("scene", "(the|a|each) target must be on the ground")
    add("travels", "(has|have|gains?|grants?|provides?) (cover|concealment)")
    add(
        "having",
        "{start:here} {bonus} to (melee|ranged) distance {end:here}",
        lambda start, bonus, end: Aside((start, end)),
    )


def _defense(defense: str, digits: int, type: str | None = None) -> Has:
    return Has((modify(defense, add=digits, when=(f"type:{type}",) if type else ()),))


def _rallying(clauses: Statements, person: Who, digits: int) -> Statements | None:
    """A last strike that fells its target leaves the striker with some Stamina."""
    match clauses:
        case (Statement(effect=Do(parting=True) as strike) as only,) if person == ME:
            rallies = replace(strike.reaction, amount=digits)
            return (replace(only, effect=replace(strike, reaction=rallies)),)
    return None


def _free_strike(person: Who) -> Do:
    return replace(do("free-strike"), against=person)
