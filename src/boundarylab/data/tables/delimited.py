"""Splitting CSV, TSV and space-aligned text into rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from boundarylab.data.tables.layout import NO_NUMBERS, arrange
from boundarylab.data.tables.table import Row, Table, check_size, line_error
from boundarylab.errors import InputError

_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_QUOTED = r'"(?:[^"\\]|\\.|"")*"'
_BETWEEN_SPACES = re.compile(rf"{_QUOTED}(?!\S)|'[^']*'(?!\S)|\S+")
_BETWEEN_WIDE_GAPS = re.compile(rf"{_QUOTED}(?!\S)|\S+(?: \S+)*")


def parse_delimited(text: str, source: str) -> Table:
    lines = io.StringIO(text, newline="").readlines()
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, lines[0] = declared[1], ""
    else:
        separator = _detect_separator(text, source)
    if separator == " ":
        rows = min(_split(lines, _BETWEEN_SPACES), _split(lines, _BETWEEN_WIDE_GAPS), key=_raggedness)
        return arrange(rows, source, separator)
    rows = list(_split_csv(lines, separator, source))
    if separator == "\t" and _raggedness(rows):
        # Tabs typed to line the columns up come in runs, which stand for no empty cells.
        aligned = _split(lines, _BETWEEN_WIDE_GAPS)
        if _raggedness(aligned) < _raggedness(rows):
            return arrange(aligned, source, " ")
    return arrange(rows, source, separator)


def _detect_separator(text: str, source: str) -> str:
    """Ask clevercsv about the outline of some data rows, so that titles and wording cannot mislead it."""
    from clevercsv import Detector

    head = re.sub(r'"[^"]*"', "a", text[:1_000_000])
    lines = [line[:400] for line in islice(filter(re.compile(r"[0-9]").search, head.splitlines()), 300)]
    if not lines:
        raise InputError(f"{source}: {NO_NUMBERS}")
    outlines = [_outline(line) for line in lines]
    data = [line for line in outlines if line.count("1") >= 2 and not line.startswith("#")] or outlines
    dialect = Detector().detect("\n".join(data[-40:]), delimiters=list(",;\t| "), method="consistency")
    if dialect is None:
        raise InputError(f"{source}: it is unclear what separates the columns. Save the table as CSV.")
    return dialect.delimiter or " "


def _outline(line: str) -> str:
    """Each number becomes 1, each run of words a, and padding goes: "2.5 ; big cat" is "1;a"."""
    if line.lstrip().startswith(("#", "%")):
        return "#"
    line = re.sub(r" *([,;\t|]) *", r"\1", line.strip(" "))
    line = re.sub(r"[^,;\t| ]+", lambda word: "1" if re.search(r"[0-9]", word[0]) else "a", line)
    return re.sub(r" +", " ", re.sub(r"a(?: +a)+", "a", line))


def _split_csv(lines: list[str], separator: str, source: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1 or reader.line_num == len(lines):
                _check_quotes(lines[done : reader.line_num], cells, separator)
            check_size(source, 1, len(cells))
            stripped = [cell.strip() for cell in cells]
            if any(stripped):
                yield Row(done + 1, stripped)
            done = reader.line_num
    except csv.Error as error:
        raise line_error(
            source, done + 1, "a quotation mark is not closed, or a cell is too long."
        ) from error


def _check_quotes(lines: list[str], cells: list[str], separator: str) -> None:
    """A stray quotation mark swallows the lines after it, so a cell with a line break must be well formed."""
    if any("\n" in cell or "\r" in cell for cell in cells):
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))


def _split(lines: Iterable[str], cell: re.Pattern[str]) -> list[Row]:
    return [
        Row(number, [_unquoted(text) if text[0] == '"' else text for text in cells])
        for number, line in enumerate(lines, 1)
        if (cells := cell.findall(line))
    ]


def _unquoted(cell: str) -> str:
    return re.sub(r'["\\]"', '"', cell[1:-1]).strip() if len(cell) > 1 and cell[-1] == '"' else cell


def _raggedness(rows: list[Row]) -> int:
    """How many rows lack the usual number of cells, which must be at least three."""
    widths = Counter(len(row.cells) for row in rows)
    return len(rows) - max((count for width, count in widths.items() if width >= 3), default=0)
