"""Effects that last only for as long as another does, as spells do for their caster's attention."""

from collections.abc import Iterable

from msgspec.structs import replace

from saveends.engine.play import effects
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import effect_of
from saveends.engine.state.messages import message
from saveends.engine.state.records import Creature, Until


def hang(
    fight: AnyFight, holder: Creature, number: int, hung: Iterable[tuple[Creature, int]]
) -> None:
    """Have some effects, each a bearer and an id, end when the holder's effect of this id does."""
    for bearer, each in hung:
        if not (effect := effect_of(bearer, each)):
            continue
        if kept := effect_of(holder, number):
            holder.store(kept, replace(kept, holds=(*kept.holds, bearer.name)))
            until = (*effect.until, Until("while", holder.name, number))
            bearer.store(effect, replace(effect, until=until))
        else:
            effects.end(fight, bearer, effect, message("ended.let-lapse", holder))
    effects.end_if_idle(fight, holder, number)
