"""The shapes that a class takes in JSON."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from certify.io.header import Kind, judge
from certify.io.options import ReadOptions
from certify.labels.cells import is_word, shown
from certify.labels.objects import cell_text, named, object_table
from certify.labels.table import Table
from certify.model.classes import MAX_CELLS, HypothesisClass
from certify.support.errors import InputError


class NotJsonError(InputError):
    """The text is neither one JSON value nor one on each line."""


def parse_json(lines: Sequence[str]) -> Any:
    """The value of a JSON file, or the list of values of a file with one on each line."""
    text = "\n".join(lines)
    if text.lstrip()[:1] == "[" and text.count(",") >= MAX_CELLS:  # parsing it would take gigabytes
        raise InputError(f"the JSON is past the size limit of {MAX_CELLS:,} cells")
    try:
        try:
            return _parse(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
        values = []
        for number, line in enumerate(lines):
            if line.strip():
                try:
                    values.append(_parse(line))
                except json.JSONDecodeError as error:
                    error.lineno += number
                    raise
        return values
    except json.JSONDecodeError as error:
        raise NotJsonError(
            f"line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}"
        ) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be a class") from None


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_unique)
    except (json.JSONDecodeError, InputError):
        raise
    except ValueError:
        raise InputError("the JSON holds an integer with too many digits to be a label") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"a JSON object has the key {shown(key)} twice")
    return record


def stated_class(value: Any) -> HypothesisClass | None:
    """The class in a certificate, or in the `class` part of one, exactly as it stands there."""
    if isinstance(value, dict) and value.get("format") == "ds-certificate":
        value = value.get("class")
    elif not (isinstance(value, dict) and {"alphabet_size", "rows"} <= value.keys()):
        return None
    if isinstance(value, dict) and "kind" in value:
        raise InputError(f"the file holds a class of the kind {shown(str(value['kind']))}, not one of labels")
    try:
        k, rows, names = value["alphabet_size"], value["rows"], value.get("names", {})
        points, labels = names.get("coordinates"), names.get("labels")
        H = HypothesisClass.from_labels(rows, k, points, labels)
        lists = [entry for entry in (points, labels) if entry is not None]
        texts = [*(points or ()), *(name for entry in H.label_names or () for name in entry)]
        sound = type(k) is int and value.get("coordinates", H.coordinates) == H.coordinates
        sound &= all(type(entry) is list and len(entry) == H.coordinates for entry in lists)
        sound &= all(type(text) is str for text in texts) and all(len(entry) <= k for entry in labels or ())
    except InputError:
        raise
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError):
        sound = False
    if not sound:
        raise InputError(
            "the class needs `rows` of one length, an `alphabet_size`, and `names` that fit them"
        )
    return H


def json_table(value: Any, options: ReadOptions) -> Table:
    if isinstance(value, dict):
        return _object_table(value, options)
    if not isinstance(value, list):
        raise InputError("the JSON must be a list of rows, or an object that holds one")
    if all(isinstance(row, str) for row in value):  # each is a sequence of labels, as it is in Python
        return replace(object_table(value), facts=("one label a character",))
    return with_header(object_table(value), options)


def with_header(table: Table, options: ReadOptions) -> Table:
    """A table from JSON or .npy, less a first row of names. There, numbers are never names unless so told."""
    if table.names is not None:
        return table
    first, *body = replace(table, codes=table.codes[: max(12, 100_000 // (table.codes.shape[1] + 1))]).cells()
    header = options.header
    if header is None and any(map(is_word, first)):
        kind = judge(first, body)
        if kind is Kind.UNCLEAR:
            raise InputError(
                f"row 1, {shown(','.join(first))}, could be a header or a row; give --header or --no-header"
            )
        header = kind is Kind.NAMES
    if not header:
        return table
    if not body:
        raise InputError("there are no rows under the header")
    rest = replace(table, codes=table.codes[1:], row_numbers=table.row_numbers[1:], names=tuple(first))
    return rest.saying("with a header")


def _object_table(value: dict[str, Any], options: ReadOptions) -> Table:
    tables = [key for key in ("rows", "data", "hypotheses", "class") if _is_table(value.get(key), str)]
    tables = tables or [key for key, item in value.items() if _is_table(item, dict)]
    if len(tables) == 1:
        rows = value[tables[0]]
        if isinstance(schema := value.get("schema"), dict) and all(isinstance(row, dict) for row in rows):
            index = schema["primaryKey"] if isinstance(schema.get("primaryKey"), list) else []  # pandas
            rows = [{key: cell for key, cell in row.items() if key not in index} for row in rows]
        names = [
            value[key] for key in ("columns", "coordinates", "points") if isinstance(value.get(key), list)
        ]
        return named(object_table(rows), names[0]) if names else json_table(rows, options)
    if not value or not all(isinstance(item, list | dict | str) for item in value.values()):
        raise InputError('the JSON object must hold the class as a list of rows, under the key "rows"')
    table = object_table(list(value.values()))
    table = replace(table, row_names=tuple(map(cell_text, value)))
    # DataFrame.to_json writes columns, and numbers the rows inside them.
    numbered_inside = isinstance(next(iter(value.values())), dict) and table.names is None
    numbered_outside = list(value) == [str(u) for u in range(len(value))]
    if options.header or (options.header is None and numbered_inside and not numbered_outside):
        return replace(table.turned(), transposed=False).saying("the keys name the columns")
    if options.header is False or (numbered_outside and table.names):
        return table.saying("the keys name the rows")
    raise InputError(
        "the keys of the JSON object could name columns or rows; "
        "give --header for columns or --no-header for rows"
    )


def _is_table(item: Any, other_row: type) -> bool:
    return (
        isinstance(item, list)
        and bool(item)
        and all(isinstance(row, list | dict | other_row) for row in item)
    )
