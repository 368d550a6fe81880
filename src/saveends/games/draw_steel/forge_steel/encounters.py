"""An encounter, as one block that adds all of its monsters in their groups."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import as_key
from saveends.basics.markup import plain, sayable
from saveends.basics.names import listed
from saveends.engine.game.stat_blocks import Contents
from saveends.engine.state.records import Arrival, Block, Place
from saveends.games.draw_steel.forge_steel import arrivals, monsters
from saveends.games.draw_steel.forge_steel.encounter_shapes import Encounter, Group, Slot
from saveends.games.draw_steel.forge_steel.shapes import Monster, State
from saveends.games.draw_steel.squads import SQUAD_SIZE

_MINIONS_TO_A_COUNT = 4
_LONGEST = limits.NAME - 10
_NUMBERED = re.compile(r" \d+$")
_HOW_TO_GET_THEM = (
    "Import their .ds-monster files first, or start the encounter in Forge Steel"
    " and export it from there."
)


class _Entry(NamedTuple):
    """Some creatures of one block, from one slot."""

    block: Block
    arrivals: tuple[Arrival, ...]
    fields: dict[str, str]
    ids: tuple[str, ...] = ()
    """Its creatures', in a started encounter."""
    captain: str | None = None
    """The id of its captain."""

    @property
    def is_squad(self) -> bool:
        return self.block.fields.get("kind") == "minion"


def read(encounter: Encounter) -> Contents:
    """A started encounter holds its monsters. Any other must wait for those that are known."""
    slots = [slot for group in encounter.groups for slot in group.slots]
    if not slots:
        raise InvalidCommand("This encounter has no monsters.")
    if all(slot.monsters for slot in slots):
        return _EncounterReading(encounter, ()).contents()
    return Contents(later=partial(_with_known, encounter))


def _with_known(encounter: Encounter, known: Sequence[Block]) -> Contents:
    return _EncounterReading(encounter, known).contents()


class _EncounterReading:
    def __init__(self, encounter: Encounter, known: Sequence[Block]) -> None:
        self.encounter, self.known = encounter, known
        self.name = sayable(plain(encounter.name)) or "Unnamed encounter"
        self.blocks: dict[str, Block] = {}
        self.missing: dict[str, None] = {}
        self.notes: list[str] = []

    def contents(self) -> Contents:
        entries: list[_Entry] = []
        for number, group in enumerate(self.encounter.groups, 1):
            entries += self._group(group, number)
        missing = listed(self.missing)
        if not entries and missing:
            raise InvalidCommand(
                "This encounter has not been started, so it names its monsters only by id, and"
                f" the library has none of them: {missing}. {_HOW_TO_GET_THEM}"
            )
        if not entries:
            raise InvalidCommand("Every monster of this encounter has been defeated.")
        limits.within(sum(len(it.arrivals) for it in entries), limits.CREATURES, "creatures")
        if missing:
            self.notes.append(
                f"{self.name} lacks monsters that it names only by id: {missing}."
                f" {_HOW_TO_GET_THEM}"
            )
        where = {id: (at, n) for at, it in enumerate(entries) for n, id in enumerate(it.ids)}
        places = tuple(
            Place(
                it.block.key,
                it.arrivals,
                it.fields,
                {"captain": where[it.captain]} if it.captain in where else {},
            )
            for it in entries
        )
        members = tuple(place.key for place in places for _ in place.arrivals)
        # An encounter that is named after its monster must not hide that monster from `add`.
        is_taken = any(as_key(it.block.name) == as_key(self.name) for it in entries)
        name = f"{self.name} encounter" if is_taken else self.name
        whole = Block(name, members=members, places=places)
        return Contents([*self.blocks.values(), whole], [*self.notes, *self._left_out()])

    def _group(self, group: Group, number: int) -> list[_Entry]:
        """A group's creatures, who share a turn, and then any minions that it has no room for."""
        entries, apart = _in_squads(
            entry
            for slot in group.slots
            for entry in (self._embedded(slot) if slot.monsters else self._referred_to(slot))
            if entry.arrivals
        )
        if apart:
            self.notes.append(
                f"A group holds one squad of a kind, of {SQUAD_SIZE} at most, so in group {number}"
                f" the rest of {listed(sorted({it.block.name for it in apart}))} act by themselves."
            )
        if not any(slot.monsters for slot in group.slots):
            entries = _captained(entries, f"captain of group {number}")
        side = {"side": "heroes"} if group.faction == "Ally" else {}
        name = sayable(plain(group.name))[:_LONGEST] or f"{self.name[:_LONGEST]} {number}"
        is_several = entries[1:] or any(it.arrivals[1:] and not it.is_squad for it in entries)
        shared = side | {"group": name} if is_several else side
        # A captain leads one squad, where Forge Steel lets it lead every squad of its group.
        led = [it.captain for it in entries]
        return [
            it._replace(fields=it.fields | shared, captain=None if led[n] in led[:n] else led[n])
            for n, it in enumerate(entries)
        ] + [it._replace(fields=it.fields | side) for it in apart]

    def _embedded(self, slot: Slot) -> Iterator[_Entry]:
        """The monsters of a started slot. One that the Director has renamed gets its own block."""
        standing = [it for it in slot.monsters if not (it.state.defeated or slot.state.defeated)]
        for name, same in groupby(standing, lambda it: _NUMBERED.sub("", plain(it.name))):
            found = list(same)
            block = self._block(replace(found[0], name=name), slot)
            stamina = int(block.fields.get("stamina", 0))
            if monsters.is_minion(found[0]):
                # A squad's damage is the slot's, and takes in what killed those who are defeated.
                fallen = len(slot.monsters) - len(standing)
                damage = max(0, slot.state.stamina_damage - fallen * stamina)
                states = _squad([it.state for it in found], slot.state, damage, stamina)
            else:
                found = [it for it in found if not 0 < stamina <= it.state.stamina_damage]
                states = [it.state for it in found]
            yield _Entry(
                block,
                tuple(_arrival(it, stamina) for it in states),
                {},
                tuple(it.id for it in found[: len(states)]),
                slot.state.captain,
            )

    def _block(self, monster: Monster, slot: Slot) -> Block:
        """A monster's block. One that was altered for this encounter leaves the usual one be."""
        it = slot.customization
        is_altered = bool(_alterations(slot) or it.stamina_adjustment)
        name = f"{monster.name} of {self.name}" if is_altered else monster.name
        contents = monsters.read(replace(monster, name=name))
        self.notes += [note for note in contents.notes if note not in self.notes]
        block = replace(contents.blocks[0], source_id=None if is_altered else plain(slot.monster))
        while self.blocks.setdefault(block.key, block) != block:
            block = replace(block, name=f"{block.name} again")
        return block

    def _referred_to(self, slot: Slot) -> Iterator[_Entry]:
        """The monsters of a slot that has only their id, if it is certain which block that is."""
        creatures = [it for it in self.known if not (it.members or it.shared_by)]
        by_id = {it.key: it for it in creatures if it.source_id == slot.monster}
        by_name = {it.key: it for it in creatures if as_key(it.name) == slot.monster}
        found = list((by_id or by_name).values())
        if len(found) != 1:
            self.missing[plain(slot.monster)] = None
            return
        (block,), it = found, slot.customization
        if changes := _alterations(slot):
            self.notes.append(f"{block.name} is as printed, without {listed(changes)}.")
        stamina = int(block.fields.get("stamina", 0))
        fields = {}
        if stamina and it.stamina_adjustment:
            fields["max-stamina"] = str(stamina := max(1, stamina + it.stamina_adjustment))
        state = State(stamina_temp=it.stamina_temp, conditions=it.conditions)
        if block.fields.get("kind") == "minion":
            count = slot.count * _MINIONS_TO_A_COUNT + it.minion_count_adjustment
            limits.within(count, limits.CREATURES, "creatures")
            states = _squad([State()] * count, state, it.stamina_damage, stamina)
        else:
            count = 0 if 0 < stamina <= it.stamina_damage else slot.count
            states = [replace(state, stamina_damage=it.stamina_damage)] * count
        yield _Entry(block, tuple(_arrival(state, stamina) for state in states), fields)

    def _left_out(self) -> Iterator[str]:
        encounter = self.encounter
        terrain = (it.terrain[0].name if it.terrain else it.id for it in encounter.terrain)
        parts = {
            "its terrain ({})": listed(map(plain, terrain)),
            "its heroes ({}), who come from their own files": listed(
                plain(it.name) for it in encounter.heroes
            ),
            "its objective ({})": plain(encounter.objective.name) if encounter.objective else "",
            "its notes ({})": listed(plain(it.name) for it in encounter.notes if it.description),
            "its {} Malice": str(encounter.malice or ""),
        }
        if said := [words.format(text) for words, text in parts.items() if text]:
            yield f"Left out of {self.name}: {'; '.join(said)}."


def _alterations(slot: Slot) -> list[str]:
    """The Director's changes to a monster that only Forge Steel can work out."""
    it = slot.customization
    changes = {
        f"its level adjustment of {it.level_adjustment:+}": it.level_adjustment,
        "its promotion to a solo": it.convert_to_solo,
        f"its add-ons ({plain(', '.join(it.add_ons))})": it.add_ons,
        f"its items ({plain(', '.join(it.items))})": it.items,
    }
    return [words for words, made in changes.items() if made]


def _in_squads(entries: Iterable[_Entry]) -> tuple[list[_Entry], list[_Entry]]:
    """As much of these as one group can hold, and the minions left over, a squad at a time."""
    held: list[_Entry] = []
    apart = []
    for it in entries:
        mates = sum(len(other.arrivals) for other in held if other.block == it.block)
        room = SQUAD_SIZE - mates if it.is_squad else len(it.arrivals)
        if room:
            held.append(it._replace(arrivals=it.arrivals[:room], ids=it.ids[:room]))
        for start in range(room, len(it.arrivals), SQUAD_SIZE):
            apart.append(_Entry(it.block, it.arrivals[start : start + SQUAD_SIZE], it.fields))
    return held, apart


def _captained(entries: list[_Entry], id: str) -> list[_Entry]:
    """A group whose first creature that is no minion leads its squads, as it would once started."""
    leader = next((it for it in entries if not it.is_squad), None)
    return [
        it._replace(ids=(id,)) if it is leader else it._replace(captain=id if it.is_squad else None)
        for it in entries
    ]


def _squad(members: list[State], squad: State, damage: int, stamina: int) -> list[State]:
    """The minions who outlive a squad's damage, with its conditions. The first bears the rest."""
    killed, rest = divmod(damage, stamina) if stamina else (0, 0)
    return [
        State(
            stamina_damage=0 if number else rest,
            conditions=[*squad.conditions, *it.conditions],
            hidden=it.hidden,
        )
        for number, it in enumerate(members[: max(0, len(members) - killed)])
    ]


def _arrival(state: State, stamina: int) -> Arrival:
    is_hurt = stamina and state.stamina_damage > 0
    fields = {"stamina": str(stamina - state.stamina_damage)} if is_hurt else {}
    fields |= {"hidden": "yes"} if state.hidden else {}
    return Arrival(fields, state.stamina_temp, arrivals.afflictions(state.conditions))
