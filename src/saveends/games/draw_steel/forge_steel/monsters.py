"""A monster, or a creature that serves a hero, as a stat block."""

from msgspec.structs import replace

from saveends.basics.markup import plain
from saveends.basics.names import listed
from saveends.engine.game.stat_blocks import Contents
from saveends.games.draw_steel.forge_steel import shapes
from saveends.games.draw_steel.forge_steel.abilities import NO_BONUS, ByTier, OwnedAbility
from saveends.games.draw_steel.forge_steel.build import Build
from saveends.games.draw_steel.forge_steel.shapes import Monster
from saveends.games.draw_steel.forge_steel.traits import Traits
from saveends.games.draw_steel.forge_steel.wording import prose
from saveends.games.draw_steel.statblocks import Reading

_NO_ROLE = ("", "No Role", "No Organization")
_RETAINER_STAMINA = 9
"""What a retainer gains with each level."""


def build_of(monster: Monster, controller: dict[str, int] | None = None) -> Build:
    """A monster's features. One that serves a hero grows with that hero's level."""
    retainer = monster.retainer or shapes.Retainer()
    level = retainer.level or (controller or {}).get("level") or monster.level
    grown = (it.feature for it in retainer.features_by_level if it.level <= level)
    return Build([*monster.features, *grown], level, monster.characteristics, controller)


def is_minion(monster: Monster) -> bool:
    """Whether it fights in a squad."""
    return monster.role.organization == "Minion"


def read(monster: Monster, controller: dict[str, int] | None = None) -> Contents:
    """Its block. `controller` has the numbers of the hero that it serves, if it serves one."""
    build = build_of(monster, controller)
    gained = range(monster.level + 1, build.level + 1) if monster.retainer else range(0)
    reading = Reading(_head(monster, build, gained))
    reading.head()
    signature: ByTier = (sum(it % 2 == 0 for it in gained), len(gained), len(gained))
    for feature in build.of_kind("ability", "maliceability"):
        ability = feature.part("ability", shapes.Ability)
        extra = signature if ability.cost == "signature" else NO_BONUS
        OwnedAbility(ability, build, of_hero=False, extra=extra).add_to(reading)
    traits = Traits(build)
    traits.read(build.features)
    if monster.free_strike_type not in ("", "Damage"):
        kind = plain(monster.free_strike_type).lower()
        traits.add("Free Strike", f"Its free strike deals {kind} damage.", standing=False)
    traits.add_to(reading)
    reading.fields |= {"side": "heroes"} if controller else {}
    block = replace(reading.creature(), source_id=plain(monster.id) or None)
    return Contents([block], traits.report(block.name))


def read_group(group: shapes.MonsterGroup) -> Contents:
    """Every monster of a kind."""
    each = [read(it) for it in group.monsters]
    notes = [note for it in each for note in it.notes]
    if malice := listed(plain(it.name) for it in group.malice):
        notes.append(f"Left out of {plain(group.name)}: its Malice features ({malice}).")
    return Contents([block for it in each for block in it.blocks], notes)


def _head(monster: Monster, build: Build, gained: range) -> dict[str, object]:
    """The head of its stat block. `gained` has the levels that a retainer has gone up."""
    role = " ".join(
        it for it in (monster.role.organization, monster.role.type) if it not in _NO_ROLE
    )
    stamina = monster.stamina + build.bonus("stamina") + _RETAINER_STAMINA * len(gained)
    strike = monster.free_strike_damage + build.bonus("freestrikedamage")
    value = f"{monster.encounter_value}{' for four minions' if is_minion(monster) else ''}"
    modes = [it.part("mode", str) for it in build.of_kind("movementmode")]
    return {
        "name": plain(monster.name) or f"Unnamed {role or 'monster'}",
        "level": build.level,
        "roles": role,
        "ancestry": monster.keywords,
        "ev": value if monster.encounter_value else None,
        "size": str(monster.size),
        "speed": max(0, monster.speed.value + build.bonus("speed")),
        "movement": [monster.speed.modes, modes] if monster.speed.modes or modes else None,
        "stamina": stamina if stamina > 0 else None,
        "stability": monster.stability + build.bonus("stability"),
        "free_strike": max(0, strike + 2 * sum(it % 3 == 0 for it in gained)),
        "with_captain": prose(monster.with_captain),
        **build.scores,
        **build.defenses(),
    }
