"""The rows of a spreadsheet, whether it was saved as text or as .xlsx."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from saveends.basics import files, limits
from saveends.basics.errors import InvalidFile
from saveends.importers.report import ImportReport

Row = list[str]
Sheet = tuple[str, list[Row]]
"""A place to name in messages, and its rows."""

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx")


def read(data: bytes, name: str, fit: Callable[[Row], int], report: ImportReport) -> list[Sheet]:
    """Each sheet of a file. `fit` scores a row as the header, which settles the separator."""
    if name.lower().endswith(TEXT_SUFFIXES):
        return [(name, _text_rows(files.decode(data, name, report.notes), name, fit))]
    from saveends.importers import workbooks  # slow to load, and text has no need of it

    return [(place, _bounded(rows, place)) for place, rows in workbooks.read(data, name, report)]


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


def _bounded(rows: Iterable[Row], place: str) -> list[Row]:
    """Rows without their trailing empty cells, or the sheet's trailing empty rows."""
    kept: list[Row] = []
    for number, row in enumerate(rows, 1):
        while row and not row[-1].strip():
            row.pop()
        if row and (number > limits.ROSTER_ROWS or len(row) > limits.ROSTER_COLUMNS):
            raise limits.too_large_a_sheet(place)
        if row:
            kept += [*[[]] * (number - 1 - len(kept)), row]
    return kept
