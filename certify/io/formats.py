"""Which format a file is in, and the table or the family of sets that it holds."""

import ast
import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from certify.io.arff import arff_table, is_arff
from certify.io.arranging import arranged
from certify.io.delimited import delimited_table
from certify.io.files import text_lines
from certify.io.graphs import edge_rows, graph_reading
from certify.io.json_shapes import NotJsonError, json_table, parse_json, with_header
from certify.io.npy import MAGIC, npy_array
from certify.io.options import ReadOptions
from certify.io.remarks import Reading
from certify.io.sets import set_reading, set_rows
from certify.io.splitting import Row, delimited_lines
from certify.io.stated import stated_options
from certify.io.strings import characters, holds_strings, require_no_strings_among_cells
from certify.labels.objects import array_table, point_text
from certify.labels.table import Table
from certify.support.errors import InputError

MAX_LITERAL = 2**21  # characters; a syntax tree takes some hundred times the room of its text
_SUFFIXES = {".json": "json", ".jsonl": "json", ".arff": "arff", ".edgelist": "edges", ".edges": "edges"}


@dataclass(frozen=True)
class Content:
    """A file's lines, or else the value of a JSON or .npy file; and the options, with what the file adds."""

    options: ReadOptions
    lines: list[str] | None = None
    value: Any = None

    @property
    def holds_sets(self) -> bool:
        return self.options.input_format in ("sets", "edges")

    def table(self) -> Table:
        options, strings = self.options, self.options.input_format == "strings"
        if self.lines is None:
            array = isinstance(self.value, np.ndarray)
            table = (
                with_header(array_table(self.value), options) if array else json_table(self.value, options)
            )
            strings &= table.codes.shape[1] == 1  # a list of strings is split already
        elif options.input_format == "arff":
            table = arff_table(self.lines)
        else:
            table = delimited_table(delimited_lines(self.lines, options.delimiter), options)
        may_be_strings = options.input_format is None and self.lines is not None
        if table.codes.shape[1] == 1 and (strings or (may_be_strings and holds_strings(table))):
            return arranged(characters(table), replace(options, index=False))
        if options.transpose and not strings:
            return arranged(table, options)
        # Beside names, the strings are what is left once those are gone.
        table = arranged(table, replace(options, transpose=False))
        if strings or (may_be_strings and holds_strings(table)):
            return arranged(characters(table), ReadOptions(transpose=options.transpose, index=False))
        if may_be_strings:
            require_no_strings_among_cells(table)
        return table

    def family(self) -> Reading:
        edges = self.options.input_format == "edges"
        if self.lines is None:
            value = self.value.tolist() if isinstance(self.value, np.ndarray) else self.value
            if not isinstance(value, list) or not all(isinstance(row, list | set) for row in value):
                raise InputError(f"{self.options.input_format} must be given as a list of lists")
            rows, unit = point_rows(value), "row"
        else:
            rows, unit = (edge_rows if edges else set_rows)(self.lines, self.options), "line"
        return (graph_reading if edges else set_reading)(rows, self.options, unit)


def point_rows(rows: Iterable[list[Any] | Set[Any]]) -> list[Row]:
    return [(number, [*map(point_text, row)]) for number, row in enumerate(rows, 1)]


def content(data: bytes, suffix: str, options: ReadOptions) -> Content:
    """Tell the format: from the options, else from the file name's suffix, else from how the file starts."""
    named = _SUFFIXES.get(suffix.lower())
    if options.input_format is None and named in ("edges", "arff"):
        options = replace(options, input_format=named)
    given = options.input_format
    if options.open_neighbourhoods and given != "edges":
        raise InputError("--open-neighbourhoods needs --input-format edges")
    if data.startswith(MAGIC) or given == "npy":
        return Content(options, value=npy_array(data))
    lines = text_lines(data, options.encoding)
    first = next((line for line in map(str.strip, lines) if line), "")
    if not first and not (data and options.blank_lines == "empty-set"):
        raise InputError("the file is empty: line 1 holds no row")
    surely_json = given == "json" or (named == "json" and given != "csv")
    if surely_json or (given != "csv" and re.match(r'\[|\{\s*("|$)', first)):
        try:
            value = parse_json(lines)
        except NotJsonError:  # rows printed by Python or NumPy start with a bracket too
            if surely_json or (first.startswith("{") and given is None and not options.lists):
                raise
        else:
            one_row = not surely_json and isinstance(value, list) and {*map(type, value)} == {int}
            return Content(options, value=[value] if one_row else value)
    if given != "csv" and (rows := _python_rows(first, lines)):
        return Content(options, value=rows)
    if given is None and is_arff(lines):
        options = replace(options, input_format="arff")
    return Content(stated_options(first, options), lines)


def _python_rows(first: str, lines: list[str]) -> list[list[Any] | Set[Any]] | None:
    """A whole class as Python prints it, such as [(0, 1), (1, 1)]. Only literals are read: nothing is run."""
    if not re.match(r"[\[{]\s*[\[({]", first) or sum(map(len, lines)) > MAX_LITERAL:
        return None
    try:
        rows = ast.literal_eval("\n".join(lines).strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
    if not isinstance(rows, list | set) or not all(isinstance(row, list | tuple | set) for row in rows):
        return None
    return [row if isinstance(row, set) else list(row) for row in rows]
