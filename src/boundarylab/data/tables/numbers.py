"""From a column of text to numbers."""

import math
import re
from contextlib import suppress

import numpy as np

from boundarylab.base.arrays import Floats
from boundarylab.base.errors import InputError
from boundarylab.base.jobs import stopping
from boundarylab.base.limits import MAX_COORDINATE
from boundarylab.data.notes import quoted
from boundarylab.data.tables.cells import decimal_marks, is_missing_number, is_quantity, readings
from boundarylab.data.tables.table import Table, line_error


def numbers_in(table: Table, index: int) -> Floats:
    """One number a row, NaN where it is missing."""
    cells, unit = list(table.columns[index].cells), table.columns[index].unit
    table_marks = table.decimal_marks
    # Most columns are plain numbers throughout, which need none of the care below.
    if "," not in table_marks and re.fullmatch(r"[-+.0-9eE]*", "".join(cells)):
        with suppress(ValueError):
            plain = np.fromiter(map(float, stopping(cells)), np.float64)
            if np.abs(plain).max() <= MAX_COORDINATE:
                return plain

    def refusal(cell: str, cause: str) -> InputError:
        line = table.lines[cells.index(cell)]
        return line_error(table.source, line, f"{quoted(cell)} in {quoted(table.headers[index])} {cause}")

    read = {
        cell: readings(cell.removesuffix(unit))
        for cell in dict.fromkeys(cells)
        if not is_missing_number(cell)
    }
    marks = decimal_marks(read.values()) or table_marks
    in_per_cent = next(iter(read), "").endswith("%")
    values = {}
    for cell, (point, comma) in read.items():
        if unit and not (cell.endswith(unit) and (point, comma) != (None, None)) and is_quantity(cell):
            raise refusal(cell, f"is not in {unit}, as the others are. Write them all the same way.")
        if point is not None and comma is not None and point != comma:
            value: float | None = _resolve(cell, point, comma, marks, table.separator)
            if value is None:
                cause = "could have decimals or thousands. Save the numbers without a thousands separator."
                raise refusal(cell, cause)
        else:
            value = comma if point is None else point
        if value is None:
            raise refusal(cell, "is not a number. Correct it, or choose another column.")
        if cell.endswith("%") != in_per_cent:
            raise refusal(cell, "mixes percentages with plain numbers. Write them all the same way.")
        if abs(value) > MAX_COORDINATE:
            raise refusal(cell, f"is beyond the limit of ±{MAX_COORDINATE:g}.")
        values[cell] = value
    return np.array([values.get(cell, math.nan) for cell in cells])


def _resolve(cell: str, point: float, comma: float, marks: set[str], separator: str) -> float | None:
    """Read "1.250" or "1,250" by the decimal mark of the numbers around it. None if that leaves a doubt."""
    if len(marks) == 1:
        return point if "." in marks else comma
    if marks:
        return None
    if "." in cell:
        return point
    # Spreadsheets separate by semicolons where the comma is the decimal mark.
    return comma if separator == ";" else None
