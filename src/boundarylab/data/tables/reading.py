"""From a file or pasted text to a table, by what it holds rather than by its name."""

import math
import re
from itertools import islice
from pathlib import Path

from boundarylab.data.tables.arff import is_arff, parse_arff
from boundarylab.data.tables.delimited import parse_delimited
from boundarylab.data.tables.libsvm import is_libsvm, parse_libsvm
from boundarylab.data.tables.table import MAX_ROWS, Table, check_size, line_error
from boundarylab.data.tables.workbook import is_workbook, read_workbook
from boundarylab.errors import InputError
from boundarylab.files import read_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be"]


def read_table(path: Path) -> Table:
    from charset_normalizer import from_bytes

    content = read_bytes(path)
    if is_workbook(path, content):
        return read_workbook(content, str(path))
    # The library scores prose, and a table is none: so set no threshold, and rank by our own order.
    matches = from_bytes(content, cp_isolation=_ENCODINGS + _UNMARKED, threshold=math.inf)
    # Almost any bytes decode as UTF-16 without a mark, so that counts only if it gives lines of text.
    unmarked = [match for match in matches if match.encoding in _UNMARKED and _is_lines(str(match))]
    usual = [match for match in matches if match.encoding in _ENCODINGS]
    text = min(unmarked or usual, key=lambda m: (_ENCODINGS + _UNMARKED).index(m.encoding), default=None)
    if text is None:
        raise InputError(f"{path}: this is not a table, or its text is not UTF-8, UTF-16 or Windows-1252.")
    return parse_table(str(text), str(path))


def _is_lines(text: str) -> bool:
    return "\0" not in text and ("\n" in text or "\r" in text)


def parse_table(text: str, source: str = "The pasted table") -> Table:
    # Files joined end to end keep a byte-order mark each.
    text = text.lstrip("\ufeff").replace("\n\ufeff", "\n").rstrip("\x1a")
    if not text.strip():
        raise InputError(f"{source}: it is empty.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise line_error(source, line, "this is binary data, not a table. Save it as CSV in UTF-8.")
    lines_with_digits = re.finditer(r"[0-9][^\r\n]*", text)
    check_size(source, sum(1 for _ in islice(lines_with_digits, MAX_ROWS + 1)), 0)
    if is_arff(text):
        return parse_arff(text, source)
    if is_libsvm(text):
        return parse_libsvm(text, source)
    return parse_delimited(text, source)
