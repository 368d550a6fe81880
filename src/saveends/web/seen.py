"""What the players may know. Their pages, JSON and stream are made from this and nothing else."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from saveends.encounter import Encounter
from saveends.views.creatures import CreatureView
from saveends.web.hints import Hints, hints_for
from saveends.web.rows import Meter, Row, Standing, meters_of, rows_of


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
    """What a hero's conditions mean right now."""

    row: SeenRow
    speed: float | None
    can: list[str]
    cannot: list[str]
    rolls: list[str]
    coming: list[str]
    ends: list[str]


class Seen(Struct, frozen=True):
    """The table as the players see it. The fight's name and log may give too much away."""

    game: str = ""
    title: str = ""
    round: int = 0
    turn: list[str] = []
    status: dict[str, str] = {}
    order: list[SeenRow] = []
    heroes: list[SeenHero] = []


def seen_of(fight: Encounter) -> Seen:
    """The players' share of a fight. Until it starts, that is their own side."""
    hints, rows = hints_for(fight.game), rows_of(fight.order)
    open_rows = [row for row in rows if row.sheet["hidden"] == "no"]
    sight = _Sight(fight, hints, open_rows)
    shown = [row for row in open_rows if fight.round or row.sheet["side"] == "heroes"]
    order = [sight.row(row) for row in shown]
    return Seen(
        fight.game.name,
        fight.game.title,
        fight.round,
        [row.name for row in order if row.standing == "now"],
        {key: value for key, value in fight.status.items() if key in hints.public},
        order,
        [sight.hero(row, seen) for row, seen in zip(shown, order, strict=True) if row.is_hero],
    )


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


class _Sight:
    """The engine's public view drops hidden sources. Free text could still name one."""

    def __init__(self, fight: Encounter, hints: Hints, shown: list[Row]) -> None:
        self.fight = fight
        self.hints = hints
        hidden = fight.hidden_names
        self.secret = self.anyone = _any_of(hidden)
        if hidden:
            self.anyone = _any_of([*hidden, *(it.name for row in shown for it in row.members)])

    def betrays(self, text: str) -> bool:
        return any(map(self.secret.fullmatch, self.anyone.findall(text)))

    def effects(self, creature: CreatureView) -> Iterable[SeenEffect]:
        conditions = self.fight.book.conditions
        for chip in creature.public.chips:
            label = " and ".join(chip.conditions) if self.betrays(chip.label) else chip.label
            if label:
                meaning = " ".join(conditions[name].summary for name in chip.conditions)
                yield SeenEffect("".join(chip.conditions[:1]), label, chip.ending, meaning)

    def row(self, row: Row) -> SeenRow:
        living = row.living
        counts = Counter(it for member in living for it in dict.fromkeys(self.effects(member)))
        return SeenRow(
            row.name,
            "heroes" if row.sheet["side"] == "heroes" else "foes",
            row.standing(bool(self.fight.round)),
            len(living),
            [replace(effect, count=count) for effect, count in counts.items()],
            meters_of(row.lead, self.hints) if row.is_hero else [],
        )

    def hero(self, row: Row, seen: SeenRow) -> SeenHero:
        hero = row.lead.public
        card = hero.card
        sentences = (
            [line for line in lines if not self.betrays(line)]
            for lines in (card.cannot, card.rolls, card.coming, card.ends)
        )
        return SeenHero(seen, hero.stats.get("speed"), card.can, *sentences)
