"""Reading a class from a file or from a Python object. The rules are in docs/input.md."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from certify.io.files import read_bytes
from certify.io.formats import content
from certify.io.json_shapes import stated_class
from certify.io.options import ReadOptions
from certify.io.remarks import Reading, described, summary
from certify.io.stated import rearranged
from certify.io.strays import require_no_stray_words
from certify.labels.numbering import numbered, require_no_lists, with_alphabet
from certify.support.errors import InputError

__all__ = ["Reading", "parse_class", "read_class"]


def read_class(path: str | os.PathLike[str], **flags: Any) -> Reading:
    """Read a class from a file, or from standard input if `path` is "-".

    The keywords are the reading flags of the commands, such as `header=False`, `drop=["id"]` and
    `input_format="edges"`. Where the file is wrong or could mean two classes, `InputError` says why.
    """
    with _naming(path):
        return parse_class(read_bytes(path), Path(path).suffix, **flags)


def parse_class(data: bytes, suffix: str = "", **flags: Any) -> Reading:
    r"""The class in the bytes of a file.

    >>> parse_class(b"fins;legs\r\nno;4\r\nyes;0\r\nno;4,0\r\n").summary
    '2 rows, 2 columns, k = 2; with a header; 1 repeated row left out'
    """
    file = content(data, suffix, ReadOptions(**flags))
    options = file.options
    if options.lists:
        raise InputError("this takes a class of single labels; `certify patterns` makes one of lists")
    if file.holds_sets:
        return file.family()
    if (stated := stated_class(file.value)) is not None:
        rows, facts = rearranged(stated, options)
        H = with_alphabet(rows, options.alphabet_size)
        return Reading(H, summary(H, stated.coordinates if options.transpose else len(stated), facts))
    table = file.table()
    if options.lists is None and not options.literal:
        require_no_lists(table)
    H = numbered(table, options.alphabet_size, options.literal)
    if table.unit == "line" and not options.literal:
        require_no_stray_words(table)
    return described(H, table)


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{'standard input' if path == '-' else path}: {error}") from None
