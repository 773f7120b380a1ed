"""One string a row, such as 01101, with one label a character."""

import re
from dataclasses import replace

from certify.io.files import File
from certify.io.options import unclear
from certify.labels.cells import Verbatim, is_number, shown
from certify.labels.list_cells import is_list
from certify.labels.table import Table, from_rows


def _holds_strings(table: Table, file: File) -> bool:
    """Whether a table is one column of strings, rather than one column of labels."""
    if table.codes.shape[1] != 1 or file.options.input_format or table.unit == "row":
        return table.codes.shape[1] == 1 and file.options.input_format == "strings"
    texts = [table.texts[code] for code in table.used]
    longest = max(texts, key=len)
    if len(longest) < 2 or any(isinstance(text, Verbatim) or is_list(text) for text in texts):
        return False
    even, bits = len({*map(len, texts)}) == 1, len(longest) > 2 and not "".join(texts).strip("01")
    if all(map(str.isdecimal, texts)) and (any(re.match("0.", text) for text in texts) or (bits and even)):
        return True
    # A spreadsheet strips the zeros from the front of a string, so long numbers are in doubt too.
    if all(map(is_number, texts)) and not (even or bits or len(longest) > 3):
        return False
    doubt = f"a row such as {shown(longest)} could be a label a character, one label, or cells not split"
    raise unclear(doubt, input_format=["strings", "csv"], delimiter=None)


def split_strings(table: Table, file: File) -> Table:
    """One column for each character if the table is one column of strings, and otherwise the table."""
    if not _holds_strings(table, file):
        return table
    rows = zip(table.row_numbers.tolist(), table.column(0), strict=True)
    split = from_rows(rows, table.unit, as_text=lambda character: Verbatim(character.strip()))
    file.facts.append("one label a character")
    file.options = replace(file.options, input_format="csv", index=False, wide=True)  # no doubt is left
    return replace(split, row_names=table.row_names)
