"""One string per row, such as 01101, with one label per character."""

import re
from dataclasses import replace

import numpy as np

from certify.labels.cells import is_number, shown
from certify.labels.list_cells import is_list
from certify.labels.table import Table, ragged
from certify.model.classes import require_table_fits
from certify.support.errors import InputError


def holds_strings(table: Table) -> bool:
    """Whether a table is one column of digit strings, rather than one column of labels."""
    if table.codes.shape[1] != 1:
        return False
    texts = [table.texts[code] for code in np.unique(table.codes).tolist()]
    lengths = {len(text) for text in texts}
    if max(lengths) < 2 or any(map(is_list, texts)):
        return False
    digits = [text for text in texts if re.fullmatch("[0-9]+", text)]
    if any(len(text) > 1 and text[0] == "0" for text in digits):
        return True
    bits = all(re.fullmatch("[01]+", text) for text in texts) and max(lengths) > 2
    if bits and len(lengths) == 1:
        return True
    if len(digits) == len(texts):  # a spreadsheet strips the zeros from the front of a string
        doubtful = len(lengths) == 1 or bits or max(lengths) > 3
    elif all(map(is_number, texts)):
        doubtful = False
    else:
        doubtful = len(lengths) == 1 or any(re.search(r"\w[^\w\s.'-]+\w|\d{3}", text) for text in texts)
    if doubtful:
        raise InputError(
            f"each row is a single cell, such as {shown(max(texts, key=len))}; "
            "give --input-format strings if each character is a label, "
            "--input-format csv if each cell is, or --delimiter to split it"
        )
    return False


def require_no_strings_among_cells(table: Table) -> None:
    """Refuse bit strings beside their names, or all on one line: each would pass for a single label."""
    m, n = table.codes.shape
    bits = np.array([re.fullmatch("[01]{3,}", text) is not None for text in table.texts])
    if n < 2 or not bits.any():
        return
    columns = np.flatnonzero(bits[table.codes].all(axis=0)).tolist()
    if m == 1 and len(columns) == n:
        advice = "put one on each line"
    elif n == 2 and len(columns) == 1 and len(set(table.column(columns[0]))) > 1:
        advice = f"give --drop {table.column_numbers[1 - columns[0]] - 1}"
    else:
        return
    strings = [text for j in columns for text in table.column(j)]
    hundreds = set(strings) <= {"100", "101", "110", "111"}  # as likely to be labels
    if len({*map(len, strings)}) == 1 and not hundreds:
        raise InputError(
            f"{table.place(0, columns[0])} holds {shown(strings[0])}; "
            f"{advice} if each string is a row, or give --input-format csv if it is one label"
        )


def characters(table: Table) -> Table:
    """The table with one column for each character of a single column of strings."""
    if table.codes.shape[1] != 1:
        raise InputError(
            f"--input-format strings needs one string a row, but there are {table.codes.shape[1]} columns; "
            "leave the others out with --drop"
        )
    strings = table.column(0)
    width = len(strings[0])
    require_table_fits(len(strings), width)
    for number, string in zip(table.row_numbers, strings, strict=True):
        if len(string) != width:
            raise ragged(f"{table.unit} {number}", len(string), f"{table.unit} {table.row_numbers[0]}", width)
    points = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), "<u4")
    used = np.zeros(int(points.max(initial=0)) + 1, bool)
    used[points] = True
    codes = (used.cumsum() - 1).astype(np.min_scalar_type(used.sum()))[points].reshape(len(strings), width)
    texts = [chr(point).strip() for point in np.flatnonzero(used).tolist()]
    split = replace(table, codes=codes, texts=texts, column_numbers=np.arange(1, width + 1), names=None)
    return split.saying("one label a character")
