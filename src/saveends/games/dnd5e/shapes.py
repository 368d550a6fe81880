"""The reactions that change a creature's body."""

from typing import Any

from saveends.basics.forms import form_of
from saveends.basics.names import stem_of
from saveends.engine import commands
from saveends.engine.play import conditions, sheets, turns
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.situation import Situation
from saveends.games.dnd5e.sheet import SIZES, Creature, Fight
from saveends.rules.language import React

_SPEEDS = ("speed", "fly", "swim", "climb", "burrow")


def reshape(fight: Fight, shifter: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `reshape`: take a shape in its text, such as `large or bat speed=5 fly=30`."""
    printed = (reason.rule.text or "").split(" or ")
    shapes = {name: words for name, *words in filter(None, map(str.split, printed))}
    name = fight.choose("size", message("dnd5e.ask-size", shifter), (*shapes, "true"))
    own = shifter.true_shape or {key: getattr(shifter, key) for key in ("size", *_SPEEDS)}
    speeds = form_of(Creature).read(dict(it.partition("=")[::2] for it in shapes.get(name, ())))
    shape = own | (dict.fromkeys(_SPEEDS) | speeds if speeds else {})
    for key in own:
        setattr(shifter, key, name if key == "size" and name in SIZES else shape[key])
    shifter.true_shape = {} if name == "true" else own
    fight.note(message("dnd5e.reshaped", shifter, size=shifter.size, shape=name), reason)


def become(fight: Fight, victim: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `become`: it leaves, and one like the source comes, with `amount` hit points."""
    if not ((source := fight.creature(reason.source)) and source.like):
        fight.hand_over(message("rule", victim, rule=reason))
        return
    fight.note(message("rule", victim, rule=reason))
    commands.Dismiss(who=(victim.name,)).run(fight)
    block = fight.blocks.peek(source.like)
    fields = {"hp": reason.rule.amount or 1, "max-hp": block.fields["hp"], "side": source.side}
    _add_after(fight, victim, f"{victim.name} the {block.name}", None, source.like, fields)


def split(fight: Fight, ooze: Creature, reason: AppliedRule[React], _: Situation) -> None:
    """The reaction `split`: it becomes two, a size smaller, and each with half its hit points."""
    if not ooze.like or (half := (ooze.health or 0) // 2) < 1:
        fight.hand_over(message("rule", ooze, rule=reason))
        return
    ooze.size, ooze.health, ooze.max_health = SIZES[max(0, SIZES.index(ooze.size) - 1)], half, half
    fight.note(message("dnd5e.splits", ooze, size=ooze.size, hp=half), reason)
    fields = {"size": ooze.size, "hp": half, "max-hp": half, "side": ooze.side}
    _add_after(fight, ooze, stem_of(ooze.name), 1, ooze.like, fields)
    conditions.refresh(fight, ooze)


def _add_after(
    fight: Fight, old: Creature, name: str, count: int | None, like: str, fields: dict[str, Any]
) -> None:
    """Add a creature that has another's initiative."""
    sheets.add(fight, name, count, like, fields)
    new, order = fight.creatures[fight.roster.names[-1]], fight.roster.order
    new.score, new.went, new.taken = old.score, old.went, old.taken
    if old.name in order:
        turns.reorder(fight, [*map(fight.creatures.peek, order[: order.index(old.name) + 1]), new])
