"""Creatures as a board lists them: a row each, and one for a whole squad."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from saveends.views.creatures import Chip, CreatureView
from saveends.web.hints import Hints

Standing = Literal["now", "waiting", "done", "dead", "ready"]


class Meter(Struct, frozen=True):
    """A number, and what it is out of if anybody entered that."""

    label: str
    value: float
    most: float | None = None
    temp: float = 0


class Row(Struct):
    """`sheet` is that of its first member."""

    name: str
    sheet: dict[str, str]
    members: list[CreatureView]

    @property
    def living(self) -> list[CreatureView]:
        """The members that are still in the fight."""
        return [member for member in self.members if not member.dead]

    @property
    def lead(self) -> CreatureView:
        """The member that stands for the row."""
        return (self.living or self.members)[0]

    @property
    def is_hero(self) -> bool:
        """Whether it is a player's own character."""
        return (self.sheet["kind"], self.sheet["side"]) == ("pc", "heroes")

    @property
    def chips(self) -> dict[Chip, list[CreatureView]]:
        """Each chip, once, with the members that have it."""
        bearers: dict[Chip, list[CreatureView]] = {}
        for member in self.living:
            for chip in dict.fromkeys(member.chips):
                bearers.setdefault(chip, []).append(member)
        return bearers

    def standing(self, under_way: bool) -> Standing:
        """Where it is in the round."""
        if not (living := self.living):
            return "dead"
        if any(member.acting for member in living):
            return "now"
        if not under_way:
            return "ready"
        return "waiting" if any(member.turns_left for member in living) else "done"

    def short(self, member: CreatureView) -> str:
        """`3` for Rat3."""
        return member.name[len(member.name.rstrip("0123456789")) :] or member.name


def rows_of(creatures: Iterable[CreatureView]) -> list[Row]:
    """The rows, in the order of their first members. A squad's hidden members stand apart."""
    rows: dict[object, Row] = {}
    for creature in creatures:
        sheet = creature.sheet
        squad = sheet.get("group") if sheet["kind"] == "minion" else None
        key = (squad, sheet["hidden"]) if squad else creature.name
        rows.setdefault(key, Row(squad or creature.name, sheet, [])).members.append(creature)
    for row in rows.values():
        if len(row.members) == 1:
            row.name = row.members[0].name
    return list(rows.values())


def meters_of(creature: CreatureView, hints: Hints) -> list[Meter]:
    """Its health. With none entered, that is the damage it has taken."""
    stats = creature.stats
    temps = [stats.get("temp", 0), *[0] * len(hints.meters)]
    meters = [
        Meter(label, stats[stat], stats.get(most), temp)
        for (label, stat, most), temp in zip(hints.meters, temps, strict=False)
        if stat in stats
    ]
    return meters or [Meter("Damage", stats.get("damage-taken", 0), None, temps[0])]
