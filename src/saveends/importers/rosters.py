"""Rosters: a creature a row, with columns named as the fields of `add`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from saveends.basics.characters import harmless
from saveends.basics.errors import InvalidCommand, nearest
from saveends.basics.forms import as_key, form_of, read_whole
from saveends.basics.markup import sayable
from saveends.basics.names import fold, require_creature_name
from saveends.encounter import Encounter
from saveends.engine.commands import Add
from saveends.engine.state.records import Arrival, Block, Trait
from saveends.importers import spreadsheets
from saveends.importers.report import ImportReport
from saveends.importers.spreadsheets import Row

_OWN_COLUMNS = ("name", "count", "like", "notes")
_BLANKS = ("", "-", "–", "—", "n/a")
_NO_CREATURE = re.compile(r"#.*|```.*|(totals?|sum|average):?", re.IGNORECASE)
_HEALTH = ("hp", "health", "hit-points", "stamina")
_NAMING = ("name", "like", "group")
_INDEX = re.compile(r"|index|unnamed:-\d+(\.\d+)?")
_NOW = re.compile(
    r"(?:current|curr?)\.?-?(?P<after>.+)|(?P<before>.+?)-?\(?(?:current|now|left)\)?"
)
_HEROES = re.compile(r"(?i)\b(?:party|heroes|pcs|players|pregens)\b")
_FOES = re.compile(r"(?i)\b(?:npcs?|foes|enem(?:y|ies)|monsters|rivals?|villains|war|raiding)\b")
_HEADINGS = {
    **dict.fromkeys(("character", "charactername", "hero", "heroname", "pc", "pcname"), "name"),
    **dict.fromkeys(("creature", "monster", "npc"), "name"),
    **dict.fromkeys(("lvl", "lv"), "level"),
    **dict.fromkeys(("init", "initmod", "initbonus", "initiativebonus"), "initiative"),
    **dict.fromkeys(("move", "movement", "spd"), "speed"),
    **dict.fromkeys(("armorclass", "armourclass"), "ac"),
    **dict.fromkeys(("qty", "quantity"), "count"),
    "hitpoints": "hp",
    "maxhitpoints": "max-hp",
    "dmg": "damage",
}
"""What else people call a column, by the letters of its heading. A game has more of its own."""
_MOST_MISTAKES = 20


def read(fight: Encounter, data: bytes, name: str, report: ImportReport) -> list[Block]:
    """A roster's creatures, then one block that adds them all. Other text is named in `report`."""
    roster = _Roster(fight, report)
    found = spreadsheets.read(data, name, roster.fit, report)
    if not any(roster.fit(row) for _, rows in found for row in rows[:100]):
        first = next((row for _, rows in found for row in rows if row), [])
        close = nearest("name", first)
        hint = f' Is "{close}" meant to be it?' if close else ""
        if (layout := fight.game.stat_blocks) and layout.typed and name.lower().endswith(".txt"):
            hint += f" Nor has it a stat block, with {layout.needs}."
        raise report.refusal(f'{name} has no header row with a column called "name".{hint}')
    for place, rows in found:
        roster.sheet(place, rows)
    if roster.mistakes:
        more = len(roster.mistakes) - _MOST_MISTAKES
        rest = [f"There are {more} more mistakes."] if more > 0 else []
        raise report.refusal(
            *roster.mistakes[:_MOST_MISTAKES], *rest, f"Nothing was imported from {name}."
        )
    blocks = [block for block, _ in roster.blocks.values()]
    whole = Block(sayable(name), members=tuple(block.key for block in blocks))
    return [*blocks, whole] if blocks else []


def _tidy(cell: str) -> str:
    """A cell without stray spaces, or the marks by which spreadsheets keep `+2` as text."""
    cell = harmless(cell.replace("\u200b", "").replace("\ufeff", ""))
    return re.sub(r"""^'(?=[-+=\d])|^="(.*)"$""", lambda found: found[1] or "", cell)


class _Roster:
    """The creatures of one file, and everything that is wrong with it."""

    def __init__(self, fight: Encounter, report: ImportReport) -> None:
        self.fight = fight
        self.form = form_of(fight.game.creature)
        self.columns = [*_OWN_COLUMNS, *self.form.fields]
        self.unhyphenated = {key.replace("-", ""): key for key in self.columns}
        self.headings = {**_HEADINGS, **fight.game.sheets.headings}
        self.naming = {
            *_NAMING,
            *(k for k, it in self.form.fields.items() if it.names == "creature"),
        }
        self.report = report
        self.mistakes: list[str] = []
        self.blocks: dict[str, tuple[Block, int]] = {}
        self.faults: dict[tuple[str, str], str | None] = {}

    def key(self, heading: str) -> str:
        """The field that a heading names: `Max Stamina`, `maxStamina` and `max_stamina` alike."""
        key = as_key(_tidy(heading).rstrip(":*"))
        return self.unhyphenated.get(key.replace("-", ""), key)

    def plain_keys(self, headings: Row) -> list[str]:
        """The same for a row, where `Init` or `Character` stands in for a column that it lacks."""
        keys = [self.key(cell) for cell in headings]
        for index, key in enumerate(keys):
            meant = self.headings.get(re.sub(r"[^\w#]|_", "", key))
            if meant and meant in self.columns and key not in self.columns and meant not in keys:
                keys[index] = meant
        return keys

    def keys(self, headings: Row) -> list[str]:
        """The field of each column. Beside `Current Stamina`, a plain `Stamina` is the maximum."""
        plain = self.plain_keys(headings)
        keys = list(plain)
        for index, key in enumerate(plain):
            pool = (
                self.key(found["before"] or found["after"])
                if (found := _NOW.fullmatch(key))
                else ""
            )
            pool = as_key(self.fight.game.health.word) if pool in _HEALTH else pool
            most = f"max-{pool}"
            if key in self.columns or pool not in self.form.fields:
                continue
            if pool in plain and most in self.columns and most not in plain:
                keys[plain.index(pool)] = most
            keys[index] = pool
        return keys

    def kind_of_rows(self, place: str, keys: list[str]) -> dict[str, str]:
        """What a sheet with no `kind` column holds, going by its name and its other columns."""
        if {"kind", "side", "like"} & {*keys}:
            return {}
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", place)
        telling = ("player", *self.fight.game.sheets.of_heroes)
        heroes = not _FOES.search(words) and (
            _HEROES.search(words) or any(key.lstrip("#") in telling for key in keys)
        )
        taken = "heroes" if heroes else "foes, unless they are added as heroes"
        self.report.notes.append(
            f'{place} has no "kind" column (pc or npc), so its creatures are taken for {taken}.'
        )
        return {"kind": "pc"} if heroes else {}

    def fit(self, row: Row) -> int:
        """How many known columns a row names, if `name` is among them."""
        keys = self.plain_keys(row[:200])
        known = sum(key in self.columns for key in keys) if "name" in keys else 0
        # A sheet of loot may well have a `Character` too, but then no stat.
        return known if known > 1 or "name" in map(self.key, row[:200]) else 0

    def sheet(self, place: str, rows: list[Row]) -> None:
        """Read the rows below the header."""
        fits = [self.fit(row) for row in rows[:100]]
        if not any(fits):
            if rows:
                self.report.leave_out(place, "has no name column")
            return
        top = fits.index(max(fits))
        for title in filter(None, rows[:top]):
            self.report.leave_out(f'the title "{_joined(title)}"')
        keys = self.keys(rows[top])
        body = [(number, row) for number, row in enumerate(rows[top + 1 :], top + 2) if row]
        body = [(number, row) for number, row in body if row != rows[top]]
        if faults := list(self.header_faults(rows[top], keys, [row for _, row in body])):
            self.mistakes += [f"{place}, row {top + 1}: {fault}" for fault in faults]
            return
        usual = self.kind_of_rows(place, keys)
        for number, row in body:
            self.row(f"{place}, row {number}", number, keys, row, usual)

    def header_faults(self, headings: Row, keys: list[str], body: list[Row]) -> Iterator[str]:
        """What is wrong with the columns. One that is to be left out gets a # in `keys`."""
        for index, key in enumerate(keys):
            heading = _tidy(headings[index])
            if key.startswith("#"):
                self.report.leave_out(f'the column "{heading}"')
            elif index < keys.index("name") and _numbers_rows(key, _column(body, index)):
                self.report.leave_out(f"the row numbers in column {index + 1}")
                keys[index] = "#"
            elif key and key in keys[:index]:
                yield f'There are two columns called "{key}".'
            elif key and key not in self.columns and not self.is_skill(key, index, body):
                health = as_key(self.fight.game.health.word) if key in _HEALTH else None
                if meant := health or nearest(key, self.columns, 0.7):
                    slip = f'Unknown column "{heading}". Did you mean "{meant}"?'
                    yield f"{slip} To leave it out, start its heading with #."
                else:
                    self.report.leave_out(
                        f'the unknown column "{heading}" (call it notes to keep it)'
                    )
                    keys[index] = f"#{key}"

    def is_skill(self, key: str, index: int, body: list[Row]) -> bool:
        """Whether a sheet that takes fields of any name would take any of this column."""
        open_ended = self.form.rest is not None and key not in _HEALTH
        return open_ended and any(not self.fault(key, cell) for cell in _column(body, index))

    def row(
        self, place: str, number: int, keys: list[str], row: Row, usual: dict[str, str]
    ) -> None:
        """Read one creature."""
        if _NO_CREATURE.fullmatch(
            next(filter(None, map(_tidy, row[keys.index("name") :] or row)), "")
        ):
            self.report.leave_out(f'the row "{_joined(row)}"')
            return
        cells = {}
        for index, cell in enumerate(map(_tidy, row)):
            key = keys[index] if index < len(keys) else ""
            if fold(cell) in _BLANKS or key.startswith("#"):
                continue
            # Where commas are decimal marks, 2,5 is a number. 1,250 could be either, so is not.
            cells[key] = re.sub(r"^([-+]?\d+),(\d\d?)$", r"\1.\2", cell)
            if key in self.naming:
                cells[key] = self.report.rename(cell)
            if not key:
                self.mistakes.append(f'{place}, column {index + 1}: "{cell}" has no heading.')
            elif fault := self.fault(key, cells[key]):
                self.mistakes.append(f'{place}, column "{key}": {fault}')
        if not cells:
            return
        if not (name := cells.pop("name", "")):
            self.mistakes.append(f'{place}, column "name": This row has no name.')
        elif fold(name) in self.blocks:
            self.mistakes.append(f"{place}: {name} is also in row {self.blocks[fold(name)][1]}.")
        elif not self.mistakes:
            notes = (Trait("Notes", cells.pop("notes")),) if "notes" in cells else ()
            count = read_whole("count", cells.pop("count", "1"))
            like = cells.pop("like", None)
            block = Block(name, usual | cells, traits=notes, like=like)
            block = replace(block, count=count if count > 1 else None)
            self.blocks[fold(name)] = self.as_hero(block) if block.is_hero else block, number

    def as_hero(self, block: Block) -> Block:
        """A hero's wounds apart from their sheet, so that a later import updates only the sheet."""
        fields = dict(block.fields)
        left = {key: fields.pop(key) for key in block.fields if f"max-{key}" in self.form.fields}
        most = {
            f"max-{key}": it for key, it in left.items() if it.lstrip("+").strip("0").isdecimal()
        }
        return replace(block, fields=most | fields, arrival=Arrival(left))

    def fault(self, key: str, cell: str) -> str | None:
        """What `add` would say against this value."""
        if (key, cell) not in self.faults:
            self.faults[key, cell] = None
            try:
                if key == "name":
                    require_creature_name(cell)
                elif key == "count":
                    form_of(Add).read({key: cell})
                elif key not in _OWN_COLUMNS:
                    self.fight.check_field(key, cell)
            except InvalidCommand as error:
                self.faults[key, cell] = str(error)
        return self.faults[key, cell]


def _column(body: list[Row], index: int) -> list[str]:
    """The cells of a column that are not empty."""
    return [cell for row in body if index < len(row) and (cell := _tidy(row[index]))]


def _numbers_rows(key: str, cells: list[str]) -> bool:
    """Whether a column is the index that pandas or R writes ahead of the data."""
    return bool(_INDEX.fullmatch(key) and cells) and all(cell.isdecimal() for cell in cells)


def _joined(row: Row) -> str:
    return " ".join(filter(None, map(_tidy, row)))[:80]
