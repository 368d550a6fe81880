"""Sustaining a power: what it made lasts to the end of its user's next turn."""

from msgspec.structs import replace

from saveends.basics.names import fold
from saveends.engine.play.durations import refer_to
from saveends.engine.state.events import Corrected
from saveends.engine.state.messages import message
from saveends.engine.state.records import Until
from saveends.games.gamma_world.sheet import Creature, Fight


def sustain(fight: Fight, user: Creature, power: str, conditions: frozenset[str]) -> None:
    """Renew a power's zone, its effects, and those of its `conditions` that its user imposed."""
    renewed = Until("end", user.name, user.begun + 1)

    def extended(ends: tuple[Until, ...]) -> tuple[Until, ...] | None:
        own = [it for it in ends if (it.kind, it.who) == ("end", user.name)]
        return tuple(renewed if it in own else it for it in ends) if own else None

    found = False
    for zone in fight.scene.zones:
        if (fold(zone.name), zone.owner) == (fold(power), user.name) and (
            ends := extended(zone.until)
        ):
            kept = replace(zone, until=ends)
            fight.scene.zones = tuple(kept if it is zone else it for it in fight.scene.zones)
            fight.note(message("gamma-world.sustained", user, name=zone.name))
            found = True
    for bearer in map(fight.creatures.__getitem__, user.timers):
        for effect in bearer.effects:
            its = fold(effect.origin or "") == fold(power) or conditions & {*effect.conditions}
            if its and effect.source == user.name and (ends := extended(effect.until)):
                bearer.store(effect, longer := replace(effect, until=ends))
                fight.tell(Corrected(bearer.name, effect.name, refer_to(fight, bearer, longer)))
                found = True
    if not found:
        fight.refuse(message("gamma-world.nothing-to-sustain", user, name=power))
