"""Links, such as a grab: a pair of effects with one id, one on each creature."""

from msgspec.structs import replace

from saveends.basics import limits
from saveends.engine.play.conditions import derive, refresh
from saveends.engine.play.durations import refer_to
from saveends.engine.play.fight import AnyFight
from saveends.engine.play.triggers import effect_of
from saveends.engine.state import Creature
from saveends.engine.state.events import Gained
from saveends.engine.state.records import Effect


def roles_of(fight: AnyFight, names: tuple[str, ...]) -> tuple[str, ...]:
    """What the source of these conditions has at the other end of their links."""
    return tuple(role for name in names if (role := fight.book.conditions[name].link))


def link(fight: AnyFight, bearer: Creature, effect: Effect, roles: tuple[str, ...]) -> Effect:
    """Give an effect's source the other end of it. A thing cannot be linked."""
    other = fight.creature(effect.source)
    current = effect_of(bearer, effect.id)
    if current is None or other is None or other is bearer or other.dead:
        return effect
    linked = replace(current, linked=True)
    bearer.store(effect, linked)
    limits.within(len(other.effects) + 1, limits.EFFECTS, "effects on a creature")
    twin = Effect(effect.id, roles, bearer.name, in_fight=effect.in_fight, linked=True)
    other.effects.append(twin)
    fight.tell(Gained(other.name, roles, refer_to(fight, other, twin)))
    refresh(fight, other, roles)
    return linked


def unlink(fight: AnyFight, effect: Effect) -> None:
    """Take the other end of a link off an effect's source, without a word."""
    if effect.linked and (other := fight.creature(effect.source)):
        other.store(effect, None)
        other.conditions = derive(fight, other)


def died_with(condition: str, source: str | None) -> str:
    """The mark of having died with a linked condition, for the rules that answer the death."""
    return f"died-with/{condition}/{source}"
