"""The visible sheets of an .xlsx workbook.

Calamine reads the values. It makes room for every cell up to the furthest, and takes a formula
that was never calculated for a blank, so each sheet's filled cells are surveyed first.
"""

import io
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from saveends.basics import limits
from saveends.basics.errors import InvalidFile
from saveends.basics.forms import as_text
from saveends.importers.report import ImportReport

Cell = tuple[int, int]
"""A row and a column, from 0."""

_UNPACKED_BYTES = 10 * limits.IMPORT_BYTES
"""Far more than the content may be, since formatting can fill a million rows."""
_UNCALCULATED = "(a formula that has not been calculated)"
_CELL_END = re.compile(rb"</((?:\w+:)?c)>")
_ADDRESS = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d{1,9})["']""")
_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_VALUE = re.compile(rb"<(?:\w+:)?[vt](?:\s[^<>]*)?(?<!/)>([^<]+)")


def read(data: bytes, name: str, report: ImportReport) -> list[tuple[str, list[list[str]]]]:
    """Each visible sheet's place and rows. The hidden ones are named in `report`."""
    try:
        with ZipFile(io.BytesIO(data)) as packed:
            return list(_sheets(data, packed, name, report))
    except InvalidFile:
        raise
    except Exception:  # the zip, XML and workbook readers each have many errors of their own
        raise InvalidFile(
            f"{name} cannot be read as an .xlsx workbook. It is damaged, has a password, or is"
            " another kind of file: save it again as .xlsx or .csv."
        ) from None


def _sheets(
    data: bytes, packed: ZipFile, name: str, report: ImportReport
) -> Iterator[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    sizes = {part.filename: part.file_size for part in packed.infolist()}
    content = sum(size for path, size in sizes.items() if "/worksheets/" not in path)
    if content > limits.IMPORT_BYTES or sum(sizes.values()) > _UNPACKED_BYTES:
        raise _overfull(name)
    paths, survey = _paths(packed), _Survey(packed)
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        for about in book.sheets_metadata:
            place = f"{name}, sheet {about.name}" if len(paths) > 1 else name
            if about.visible != SheetVisibleEnum.Visible:
                report.leave_out(f'the hidden sheet "{about.name}"')
            elif about.typ == SheetTypeEnum.WorkSheet:
                uncalculated = survey.sheet(packed.read(paths[about.name]), place)
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                rows = [
                    [it.value if isinstance(it, CellError) else as_text(it) for it in row]
                    for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
                ]
                for cell in uncalculated:
                    _put(rows, cell, _UNCALCULATED)
                _fill_down(rows, sheet.merged_cell_ranges)
                yield place, rows


def _paths(packed: ZipFile) -> dict[str, str]:
    """Where in the archive each sheet is, by its name."""
    links = ElementTree.fromstring(packed.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    sheets = ElementTree.fromstring(packed.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    return {
        sheet.attrib["name"]: "xl/" + targets[link].removeprefix("/").removeprefix("xl/")
        for sheet in sheets
        for key, link in sheet.items()
        if key.endswith("}id") and link
    }


class _Survey:
    """Keeps a workbook's filled cells within the limits. Empty ones cost nothing."""

    def __init__(self, packed: ZipFile) -> None:
        path = next((it for it in packed.namelist() if it.lower().endswith("strings.xml")), None)
        shared = re.split(rb"<(?:\w+:)?si\b", packed.read(path))[1:] if path else []
        self.shared_sizes = [len(text) for text in shared]
        self.room = limits.IMPORT_BYTES

    def sheet(self, xml: bytes, place: str) -> list[Cell]:
        """Check one sheet, and return its formulas that have no value."""
        uncalculated, height, width = [], 0, 0
        for end in _CELL_END.finditer(xml):
            start = xml.rindex(b"<" + end[1], 0, end.start())
            tag, _, inside = xml[start : end.start()].partition(b">")
            value, cell = _VALUE.search(inside), _address(tag)
            kind = found[1] if (found := _TYPE.search(tag)) else b"n"
            self.room -= len(inside)
            self.room -= self.shared_sizes[int(value[1])] if value and kind == b"s" else 0
            if self.room < 0:
                raise _overfull(place)
            if inside and cell:
                height, width = max(height, cell[0] + 1), max(width, cell[1] + 1)
            if height * width > limits.ROSTER_ROWS * limits.ROSTER_COLUMNS:
                raise limits.too_large_a_sheet(place)
            if not value and kind != b"str" and _FORMULA.search(inside):
                if not cell:
                    raise InvalidFile(f"{place} has a formula that has not been calculated.")
                uncalculated.append(cell)
        return uncalculated


def _overfull(place: str) -> InvalidFile:
    return InvalidFile(f"{place} unpacks to more than the limit of 20 MB for an import.")


def _address(tag: bytes) -> Cell | None:
    if not (found := _ADDRESS.search(tag)):
        return None
    column = sum((letter - ord("@")) * 26**power for power, letter in enumerate(found[1][::-1]))
    return int(found[2]) - 1, column - 1


def _put(rows: list[list[str]], cell: Cell, text: str) -> None:
    row, column = cell
    rows += [[] for _ in range(row + 1 - len(rows))]
    rows[row] += [""] * (column + 1 - len(rows[row]))
    rows[row][column] = text


def _fill_down(rows: list[list[str]], merged: list[tuple[Cell, Cell]]) -> None:
    """A cell that is merged over several rows holds for each of them."""
    for (top, column), (bottom, _) in merged[: limits.ROSTER_ROWS]:
        if top < len(rows) and column < len(rows[top]):
            for number, row in enumerate(rows[top : bottom + 1], top):
                if any(row):
                    _put(rows, (number, column), rows[top][column])
