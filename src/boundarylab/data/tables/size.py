"""The limits of a table. Each is checked before the memory that it guards is spent."""

import io
import re
import zipfile

from boundarylab.base.errors import InputError
from boundarylab.base.jobs import stopping
from boundarylab.base.limits import MAX_FILE_BYTES, MAX_POINTS

MAX_COLUMNS = 16_384
# A cell of text takes about 80 bytes, and reading must fit in a gigabyte.
MAX_CELLS = 8_000_000
# The zeros that a sparse format leaves out cost little.
MAX_SPARSE_CELLS = 50_000_000
# Titles, comments and rows with gaps are not points, so the quick refusal leaves room for them.
MAX_ROWS = MAX_POINTS + 20_000
# A spreadsheet can save a million empty rows below its table.
MAX_LINES = 1_500_000
MAX_LINE_LENGTH = 1_000_000
MAX_PARTS = 10_000

ZIP = b"PK\x03\x04"


def check_count(source: str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"{source}: there are {count:,} {things}; the limit is {limit:,}.")


def check_size(source: str, n_rows: int, n_columns: int, max_cells: int = MAX_CELLS) -> None:
    if n_rows > MAX_ROWS:
        raise InputError(f"{source}: there are too many rows; the limit is {MAX_POINTS:,} points.")
    check_count(source, n_columns, MAX_COLUMNS, "columns")
    check_count(source, n_rows * n_columns, max_cells, "cells")


def check_unpacked(source: str, n_bytes: int) -> None:
    if n_bytes > MAX_FILE_BYTES:
        raise InputError(f"{source}: unpacked, it is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")


def lines_of(text: str, source: str) -> list[str]:
    """The lines, each with its ending."""
    check_count(source, text.count("\n") + text.count("\r") - text.count("\r\n"), MAX_LINES, "lines")
    lines = [line[0] for line in stopping(re.finditer(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n", text))]
    longest = max(lines, key=len, default="")
    if len(longest) > MAX_LINE_LENGTH:
        check_count(f"{source}, line {lines.index(longest) + 1}", len(longest), MAX_LINE_LENGTH, "characters")
    return lines


def unzipped(content: bytes, source: str) -> dict[str, bytes]:
    """An archive's parts by name, none read past the size that it declares."""
    check_count(source, content.count(b"PK\x01\x02"), MAX_PARTS, "files in this archive")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        check_unpacked(source, sum(part.file_size for part in parts))
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile("Other kinds of compression cannot be stopped at a size.")
        return {part.filename: archive.open(part).read(part.file_size) for part in parts}
