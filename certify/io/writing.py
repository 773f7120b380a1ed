"""A class as CSV or JSON that reads back, with no flags, as the same rows over the same alphabet."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from itertools import count, product
from pathlib import Path

import numpy as np

from certify.io.files import File
from certify.io.flags import ReadOptions
from certify.io.formats.csv import statement
from certify.io.reading import parse_once
from certify.io.recognition import claims_suffix
from certify.labels.conversion import ClassLike, as_class
from certify.model.classes import HypothesisClass
from certify.model.json_layout import lay_out
from certify.support.errors import InputError
from certify.support.output import write_output


def write_class(rows: ClassLike, path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Write a class so that it reads back, with no flags, as the same rows and the same k.

    Parameters
    ----------
    rows
        The class, in any form that `as_class` takes.
    path
        The file. It gets JSON, which keeps every name, if its name ends in .json, and CSV otherwise.
    force
        Whether to replace a file that holds anything else.

    Returns
    -------
    None
        The file is written whole or not at all.

    Raises
    ------
    InputError
        If `rows` is no class, or the suffix names another format.
    OutputExistsError
        If the file holds something else, and `force` is not set.

    Examples
    --------
    >>> import certify, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_class([[0, 2], [1, 0]], f"{folder}/a.csv")
    ...     list(certify.read_class(f"{folder}/a.csv").hypotheses)
    [(0, 2), (1, 0)]
    """
    H, suffix = as_class(rows).table(), Path(path).suffix.lower()
    if suffix != ".json" and claims_suffix(suffix):
        raise InputError(f"a class is written as CSV or JSON, not as {suffix}")
    write_output(path, lay_out(H.to_json()) if suffix == ".json" else class_csv(H).encode(), force=force)


def class_csv(H: HypothesisClass) -> str:
    """One line a row. A first comment states k and the header where the cells alone would not."""
    if H.coordinates == 0:
        raise InputError("CSV cannot hold a class with no coordinates; write it as JSON")
    names = H.coordinate_names
    headers = [_lines([names]), ""] if names and _plain(names) else [""]
    by_name = [True, False] if H.label_names and all(map(_plain, H.label_names)) else [False]
    # Names are kept, and the comment left out, as far as reading the text back shows that they can be.
    for header, named in product(headers, by_name):
        rows = (row.tolist() for row in H.rows)
        body = header + _lines(([*map(H.label_name, count(), row)] for row in rows) if named else rows)
        for text in (body, f"{statement(bool(header), H.alphabet_size)}\n{body}"):
            if _reads_as(text, H, named):
                return text
    raise InputError("the class is too large for a CSV file that can be read back")


def _plain(names: Iterable[str]) -> bool:
    """Whether names are safe in a spreadsheet, which runs a cell that starts like a formula."""
    return all(name.isprintable() and re.match(r"\w|\?$|-\d+$", name) for name in names)


def _lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _reads_as(text: str, H: HypothesisClass, named: bool) -> bool:
    try:
        again = parse_once(File(text.encode(), "", ReadOptions())).hypotheses.table()
    except InputError:
        return False
    same_names = again.coordinate_names in (None, H.coordinate_names)
    same_names &= not named or again.label_names == H.label_names
    return same_names and again.alphabet_size == H.alphabet_size and np.array_equal(again.rows, H.rows)
