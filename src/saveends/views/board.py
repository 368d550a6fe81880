"""The order as a board lists it: a row for each creature, and one for a whole squad."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from saveends.basics.names import stem_of
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.records import Creature
from saveends.views.audience import ROOM, Screen
from saveends.views.cards import Badge, Chip
from saveends.views.creatures import CreatureView, Meter
from saveends.views.display import display_of

Standing = Literal["now", "waiting", "done", "dead", "ready"]
Phase = Literal["preparing", "under way", "finished"]


class Member(Struct, frozen=True):
    """One creature of a row. `short` tells it from the rest of its squad: `3` for Rat3."""

    name: str
    short: str
    dead: bool
    badges: list[Badge]


class RowChip(Struct, frozen=True):
    """A chip, and the members who have it."""

    chip: Chip
    bearers: list[Member]


class Row(Struct, frozen=True):
    """A creature or a squad. `lead` is the member that stands for it."""

    name: str
    lead: str
    side: str
    is_hero: bool
    hidden: bool
    standing: Standing
    members: list[Member]
    chips: list[RowChip]
    meters: list[Meter]
    dials: dict[str, str]
    turns_left: int
    known_as: str | None = None
    """For the game master, what the players call it, if that is not its name."""

    @property
    def living(self) -> list[Member]:
        """The members that are still in the fight."""
        return [member for member in self.members if not member.dead]


class Board(Struct, frozen=True):
    """The whole table at one moment."""

    phase: Phase
    round: int
    counters: dict[str, int]
    remind: bool
    rows: list[Row]
    table_picks: bool
    """Whether the table may pick who goes next."""
    follows_order: bool
    """Whether the next turn is settled by an order, if the table picks nobody."""

    @property
    def is_last_turn(self) -> bool:
        """Whether the open turn is the last of its round."""
        return bool(self.acting) and not any(row.turns_left for row in self.rows)

    @property
    def may_go(self) -> list[Row]:
        """The rows that the table could pick: in a round's last turn, to open the next round."""
        if not (self.table_picks and self.round):
            return []
        last = self.is_last_turn
        return [row for row in self.rows if row.turns_left or (last and row.living)]

    @property
    def acting(self) -> list[Row]:
        """The rows whose turn it is."""
        return [row for row in self.rows if row.standing == "now"]


def phase_of(fight: AnyFight) -> Phase:
    """Whether the fight is yet to start, under way or over."""
    return "under way" if fight.scene.round else "finished" if fight.scene.finished else "preparing"


def board_of(screen: Screen) -> Board:
    """The board for an audience. Outside a fight, the players' has only their own side."""
    fight = screen.fight
    scene, counters = fight.scene, fight.game.sheets.counters(fight)
    if not screen.is_open:
        counters = {key: it for key, it in counters.items() if key in display_of(fight.game).public}
    squads: dict[object, list[Creature]] = {}
    for creature in map(fight.creatures.peek, fight.roster.order):
        listed = screen.is_open or scene.round or creature.side == "heroes"
        if listed and not creature.gone and screen.shows(creature):
            squad = creature.kind == "minion" and (creature.squad or creature.group)
            key = (squad, creature.hidden) if squad else creature.name
            squads.setdefault(key, []).append(creature)
    rows_in = Counter(members[0].group for members in squads.values() if members[0].squad)
    rows = [
        _row(screen, members, alone=rows_in[members[0].group] < 2) for members in squads.values()
    ]
    if screen.is_open and any(row.hidden for row in rows):
        room = Screen(fight, ROOM)
        rows = [_with_alias(room, row) for row in rows]
    picks = fight.game.turns.table_picks
    ordered = not picks or (screen.is_open and scene.ordered)
    return Board(phase_of(fight), scene.round, counters, scene.remind, rows, picks, ordered)


def _row(screen: Screen, creatures: list[Creature], *, alone: bool) -> Row:
    """`alone` says that no other squad is in its group, whose name it then takes."""
    views = [CreatureView(screen.fight, it.name, screen) for it in creatures]
    living = [it for it in views if not it.dead]
    lead, first = (living or views)[0], creatures[0]
    members, bearers = [], dict[Chip, list[Member]]()
    for view in views:
        name = view.name
        member = Member(
            name, name.removeprefix(stem_of(first.name)).strip() or name, view.dead, view.badges
        )
        members.append(member)
        for chip in dict.fromkeys(view.chips):
            bearers.setdefault(chip, []).append(member)
    band = (first.group if alone else first.squad) or first.name
    return Row(
        name=screen.band(band, first) if views[1:] else lead.name,
        lead=lead.name,
        side=lead.side,
        is_hero=lead.is_hero,
        hidden=lead.hidden,
        standing=_standing(living, under_way=bool(screen.fight.scene.round)),
        members=members,
        chips=[RowChip(chip, having) for chip, having in bearers.items()],
        meters=lead.meters,
        dials=lead.dials,
        turns_left=max(it.turns_left for it in views),
    )


def _with_alias(room: Screen, row: Row) -> Row:
    alias = None if row.members[1:] else room.name(row.lead)
    return row if alias in (None, row.name) else replace(row, known_as=alias)


def _standing(living: Sequence[CreatureView], *, under_way: bool) -> Standing:
    if not living:
        return "dead"
    if any(member.acting for member in living):
        return "now"
    if not under_way:
        return "ready"
    return "waiting" if any(member.turns_left for member in living) else "done"
