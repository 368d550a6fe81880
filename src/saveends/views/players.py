"""What a phone or an overlay is sent: the room's board, and a card for each hero."""

from msgspec import Struct
from msgspec.structs import replace

from saveends.views.audience import Screen
from saveends.views.board import Phase, Row, Standing, board_of
from saveends.views.cards import Card
from saveends.views.creatures import CreatureView, Meter


class SeenEffect(Struct, frozen=True):
    """A condition or a tag."""

    condition: str
    label: str
    ending: str
    meaning: str
    count: int = 1
    """How many of a squad have it."""


class SeenRow(Struct, frozen=True):
    """A creature, or a squad. Only a hero has meters."""

    name: str
    side: str
    standing: Standing
    count: int
    effects: list[SeenEffect]
    meters: list[Meter]


class SeenHero(Struct, frozen=True):
    """What a hero's conditions mean right now: as sentences, and as a `card`."""

    row: SeenRow
    speed: float | None
    can: list[str]
    cannot: list[str]
    rolls: list[str]
    coming: list[str]
    ends: list[str]
    card: Card
    dials: dict[str, str]


class PlayersView(Struct, frozen=True):
    """The table as the players see it. The fight's name could give too much away."""

    game: str = ""
    title: str = ""
    phase: Phase = "preparing"
    round: int = 0
    turn: list[str] = []
    status: dict[str, str] = {}
    order: list[SeenRow] = []
    heroes: list[SeenHero] = []


def players_view(screen: Screen, *, cards: bool = True) -> PlayersView:
    """The players' share of a fight. In a hidden creature's turn, it is nobody's turn."""
    fight, board = screen.fight, board_of(screen)
    rows = [seen_row(screen, row) for row in board.rows]
    views = (CreatureView(fight, name, screen) for name in fight.roster.names)
    heroes = {it.name: it for it in views if it.is_hero}
    return PlayersView(
        *(fight.game.name, fight.game.title, board.phase, board.round),
        [row.name for row in board.acting],
        {name: str(value) for name, value in board.counters.items()},
        rows,
        [
            seen_hero(heroes[row.lead], seen)
            for row, seen in zip(board.rows, rows, strict=True)
            if cards and row.is_hero
        ],
    )


def seen_row(screen: Screen, row: Row) -> SeenRow:
    """A row of the board, with what each of its effects means."""
    conditions = screen.fight.book.conditions
    # Chips that differ only in a source that is not shown are one.
    bearers: dict[SeenEffect, set[str]] = {}
    for held in row.chips:
        chip = held.chip
        meanings = (screen.wording(name, conditions[name].summary) for name in chip.conditions)
        effect = SeenEffect(
            "".join(chip.conditions[:1]), chip.label, chip.ending, " ".join(filter(None, meanings))
        )
        bearers.setdefault(effect, set()).update(member.name for member in held.bearers)
    effects = [replace(effect, count=len(names)) for effect, names in bearers.items()]
    return SeenRow(row.name, row.side, row.standing, len(row.living), effects, row.meters)


def seen_hero(hero: CreatureView, row: SeenRow) -> SeenHero:
    """A hero's row and card."""
    card = hero.card
    cannot, rolls, coming, ends = (
        [*map(str, it)] for it in (card.cannot, card.rolls, card.coming, card.ends)
    )
    return SeenHero(
        row, hero.stats.get("speed"), card.can, cannot, rolls, coming, ends, card, hero.dials
    )
