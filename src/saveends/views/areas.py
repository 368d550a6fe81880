"""The auras and zones that can be entered, and who is inside each."""

from msgspec import Struct

from saveends.engine.play import areas
from saveends.rules.blanks import in_general
from saveends.views.audience import Screen


class AreaView(Struct, frozen=True):
    """An aura or a zone."""

    name: str
    owner: str | None
    does: list[str]
    inside: list[str]


def areas_of(screen: Screen) -> list[AreaView]:
    """All of them. They are the game master's alone: players see what they do, on their cards."""
    fight = screen.fight
    inside: dict[tuple[str | None, str | None], list[str]] = {}
    for creature in map(fight.creatures.peek, fight.roster.names):
        for effect in (it for it in creature.effects if it.inside):
            inside.setdefault((effect.origin, effect.source), []).append(creature.name)
    return [
        AreaView(
            it.name,
            it.owner,
            list(
                dict.fromkeys(
                    in_general(rule, "whoever is inside", it.owner or it.name) for rule in it.rules
                )
            ),
            inside.get((it.name, it.owner), []),
        )
        for it in (areas.open_to(fight) if screen.is_open else ())
    ]
