"""The rows of a spreadsheet, whether it was saved as text or as .xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice

from saveends import files
from saveends.engine import limits
from saveends.engine.errors import InvalidFile
from saveends.engine.forms import as_text

Row = list[str]
Sheet = tuple[str, list[Row]]
"""A place to name in messages, and its rows."""

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx")

_COLUMNS = 200
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = "(a formula that has not been calculated)"


def read(data: bytes, name: str, fit: Callable[[Row], int]) -> list[Sheet]:
    """Each sheet of a file. `fit` scores a row as the header, which settles the separator."""
    if name.lower().endswith(TEXT_SUFFIXES):
        return [(name, _text_rows(files.decode(data, name), name, fit))]
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_workbook(data, name))
    except InvalidFile:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML readers raise
        raise InvalidFile(f"{name} cannot be read as an .xlsx workbook: {error}.") from None


def _text_rows(text: str, name: str, fit: Callable[[Row], int]) -> list[Row]:
    text = re.sub(r'(?i)\A"?sep=."?[,;\t]*(?=[\r\n])', "", text)

    lines = io.StringIO(text, newline="").readlines()

    def rows(separator: str, *, strict: bool) -> Iterator[Row]:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        start = 0
        try:
            for row in reader:
                # A stray quote swallows the rows below it, so a row of several lines must be exact.
                if strict and (reader.line_num > start + 1 or "\n" in "".join(row[-1:])):
                    list(csv.reader(lines[start : reader.line_num], reader.dialect, strict=True))
                start = reader.line_num
                yield row
        except csv.Error as error:
            if strict:
                raise InvalidFile(
                    f"{name}, line {start + 1}: {error}. Is a quote left open?"
                ) from None

    def best_fit(separator: str) -> int:
        return max(map(fit, islice(rows(separator, strict=False), 100)), default=0)

    return _bounded(rows(max(",;\t|", key=best_fit), strict=True), name)


def _workbook(data: bytes, name: str) -> Iterator[Sheet]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(part.file_size for part in packed.infolist()) > limits.IMPORT_BYTES:
            raise InvalidFile(f"{name} unpacks to more than the limit of 20 MB for an import.")
    with (
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as shown,
        closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True)) as typed,
    ):
        for values, formulas in zip(shown.worksheets, typed.worksheets, strict=True):
            place = f"{name}, sheet {values.title}" if len(shown.worksheets) > 1 else name
            for sheet in (values, formulas):
                sheet.reset_dimensions()
            pairs = zip(values.iter_rows(), formulas.iter_rows(), strict=True)
            rows = (
                [_cell(a.value, a.data_type, b.value) for a, b in zip(*pair, strict=True)]
                for pair in pairs
            )
            with zipfile.ZipFile(io.BytesIO(data)) as packed:
                # A read-only sheet does not offer its merged ranges, and a full one has no bounds.
                merged = _MERGED.findall(packed.read(values._worksheet_path))  # type: ignore[attr-defined]
            yield place, _filled_down(_bounded(rows, place), merged)


def _filled_down(rows: list[Row], merged: list[bytes]) -> list[Row]:
    """A cell that is merged over several rows holds for each of them."""
    from openpyxl.utils import range_boundaries

    for cells in merged[: limits.ROSTER_ROWS]:
        column, top, _, bottom = (edge or 1 for edge in range_boundaries(cells.decode()))
        if top <= len(rows) and column <= len(rows[top - 1]):
            for row in filter(None, rows[top:bottom]):
                row.extend([""] * (column - len(row)))
                row[column - 1] = rows[top - 1][column - 1]
    return rows


def _cell(value: object, kind: str, formula: object) -> str:
    if value is None:
        return _UNCALCULATED if formula is not None and kind == "n" else ""
    return as_text(value)


def _bounded(rows: Iterable[Row], place: str) -> list[Row]:
    """Rows without their trailing empty cells, or the sheet's trailing empty rows."""
    kept: list[Row] = []
    for number, row in enumerate(rows, 1):
        while row and not row[-1].strip():
            row.pop()
        if row and (number > limits.ROSTER_ROWS or len(row) > _COLUMNS):
            most = f"{limits.ROSTER_ROWS:,} rows of {_COLUMNS} columns"
            raise InvalidFile(f"{place} is past the limit of {most}.")
        if row:
            kept += [*[[]] * (number - 1 - len(kept)), row]
    return kept
