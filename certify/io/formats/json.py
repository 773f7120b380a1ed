"""JSON: rows, records, what pandas writes, and the class in a certificate."""

import json
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from certify.io.files import File, Rows, damaged
from certify.labels.cells import shown
from certify.labels.objects import cell_text, named, object_table, point_rows
from certify.labels.table import Table
from certify.labels.unclear import EITHER, unclear
from certify.model.classes import HypothesisClass, SetFamily, require_table_fits
from certify.model.list_classes import ListClass
from certify.support.errors import InputError

_NOT_SPACE = re.compile(r"\S")
_NAMES = ("columns", "coordinates", "points", "index")
_SHAPES = 'it must be a list of rows or of flat records, which may stand under the key "rows"'


def read(file: File) -> Table | Rows | HypothesisClass | SetFamily | ListClass:
    value = _parse(file.text)
    stated = isinstance(value, dict) and ("alphabet_size" in value or value.get("kind") in ("sets", "box"))
    if stated or (isinstance(value, dict) and value.get("format") == "ds-certificate"):
        return _stated(value.get("class", value), value.get("claims", []))
    if not isinstance(value, list | dict):
        raise InputError(f"the JSON is no table; {_SHAPES}")
    if {*map(type, value)} == {int} and file.suffix != ".json":  # one row a line, and only one line
        value = [value]
    if file.options.input_format in ("sets", "edges"):
        if not isinstance(value, list) or not all(isinstance(row, list) for row in value):
            raise InputError(f"in JSON, {file.options.input_format} must be a list of lists")
        return Rows(point_rows(value), "row")
    return _object_table(value, file) if isinstance(value, dict) else _list_table(value, file)


def _parse(text: str) -> Any:
    """The value of a JSON file, or the list of values of a file with one on each line."""
    require_table_fits(1, text.count(",") + 1)  # since parsing more would take gigabytes
    decoder, values, end = json.JSONDecoder(object_pairs_hook=_unique), [], 0
    with damaged("JSON file"):
        while start := _NOT_SPACE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    return values[0] if len(values) == 1 else values


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"a JSON object has the key {shown(key)} twice")
    return record


def _stated(part: Any, claims: Any) -> HypothesisClass | SetFamily | ListClass:
    """The `class` part of a certificate, exactly as it stands there."""
    with damaged("class as a certificate holds it"):
        kind, names = part.get("kind"), part.get("names", {})
        if kind in ("space", "box"):
            return _found_in(part, claims)
        points, labels = names.get("coordinates"), names.get("labels")
        lists = [entry for entry in (points, labels, *(labels or ())) if entry is not None]
        texts = [*(points or ()), *(name for entry in labels or () for name in entry)]
        sound = {*map(type, lists)} <= {list} and {*map(type, texts)} <= {str}
        if kind == "sets":
            n, sets = part["coordinates"], part["sets"]
            sound &= type(n) is int and len(sets) > 0 and (points is None or len(points) == n)
            if not (sound and all(type(j) is int and 0 <= j < n for members in sets for j in members)):
                raise InputError("the class needs `sets` of points below `coordinates`, and `names` that fit")
            return SetFamily.from_lists(sets, n, points)
        if kind not in (None, "list-predictors"):
            raise InputError(f"the file holds a class of the kind {shown(str(kind))}, not one of labels")
        k = part["alphabet_size"]
        H = (ListClass if kind else HypothesisClass).from_labels(part["rows"], k, points, labels)
        sound &= type(k) is int and part.get("coordinates", H.coordinates) == H.coordinates
        if not sound or any(len(entry) > k for entry in labels or ()):
            raise InputError("the class needs an `alphabet_size`, and `names` that fit its `rows`")
        return H


def _found_in(space: Any, claims: Any) -> HypothesisClass:
    """The class that a certificate about a space exhibits, such as a largest one, with the space's labels."""
    alphabets = space.get("alphabets")
    k = space["alphabet_size"] if alphabets is None else max(alphabets, default=1)
    exhibited = (claim["proof"]["rows"] for claim in claims if "rows" in claim["proof"])
    classes = {HypothesisClass.from_labels(rows, k) for rows in exhibited}
    if len(classes) != 1:
        held = f"{len(classes)} different classes" if classes else "no class"
        raise InputError(f"the certificate is about all the classes in a space, and exhibits {held}")
    (H,) = classes
    n = space["coordinates"] if alphabets is None else len(alphabets)
    if type(k) is not int or H.coordinates != n or (H.rows >= (alphabets or k)).any():
        raise InputError("the `rows` of the certificate do not lie in its space")
    return H


def _list_table(rows: list[Any], file: File) -> Table:
    if rows and isinstance(rows[0], dict) and not (file.options.lists or file.options.long):
        for key, cell in rows[0].items():
            if isinstance(cell, list) and key not in file.options.drop:
                raise InputError(f"the records hold a nested list under {shown(key)}; {_SHAPES}")
    if rows and not isinstance(rows[0], list):
        file.state(header=False)
    return object_table(rows)


def _object_table(value: dict[str, Any], file: File) -> Table:
    keys = [key for key in ("rows", "data", "hypotheses", "class") if isinstance(value.get(key), list)]
    lengths = [len(item) for key, item in value.items() if isinstance(item, list) and key not in _NAMES]
    # Among several lists of one length, a list of strings is a column that happens to be called "class".
    row_types = list | dict if len(lengths) > 1 and len(set(lengths)) == 1 else list | dict | str
    if len(keys) == 1 and all(isinstance(row, row_types) for row in value[keys[0]]):
        rows, names = value[keys[0]], value.get("columns", value.get("coordinates", value.get("points")))
        return named(object_table(rows), names) if isinstance(names, list) else _list_table(rows, file)
    cells = (cell for item in value.values() if isinstance(item, list) for cell in item)
    nested = not file.options.lists and any(isinstance(cell, list | dict) for cell in cells)
    if nested or not value or not all(isinstance(item, list | dict | str) for item in value.values()):
        raise InputError(f"the JSON is nested in a way that is not read; {_SHAPES}")
    table = replace(object_table(list(value.values())), row_names=tuple(map(cell_text, value)))
    # DataFrame.to_json writes columns, and numbers the rows inside them.
    numbered_inside = isinstance(next(iter(value.values())), dict) and table.names is None
    numbered_outside = list(value) == [*map(str, range(len(value)))]
    header = file.options.header
    if header is None and (numbered_inside == numbered_outside or not (numbered_inside or table.names)):
        raise unclear("the keys of the JSON object could name columns or rows", header=EITHER)
    columns, file.options = numbered_inside if header is None else header, replace(file.options, header=False)
    file.facts.append(f"the keys name the {'columns' if columns else 'rows'}")
    return replace(table.turned(), transposed=False) if columns else table
