"""From a table of texts to a class: which label gets which number."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from certify.labels.cells import Key, complaint, folded, in_order, is_doubtful, label_key, label_name, shown
from certify.labels.list_cells import is_list
from certify.labels.table import Table
from certify.model.classes import HypothesisClass, SetFamily
from certify.support.errors import InputError
from certify.support.parameters import require_size

Numbering = tuple[dict[Key, int], tuple[str, ...]]  # of one column: each label's number, and their names


def numbered(table: Table, alphabet_size: int | None = None, literal: bool = False) -> HypothesisClass:
    """The class of a table.

    A table of just the labels 0..k-1 keeps them, and so do integers below a given `alphabet_size`.
    Any other is renumbered column by column, in sorted order, and its labels become names.
    """
    k = require_alphabet_size(alphabet_size)
    used = used_codes(table)
    _require_labels(table, used, literal)
    keys = {label_key(table.texts[code]) for code in used}
    if all(_is_below(key, k or len(keys)) for key in keys):
        numbers = np.zeros(len(table.texts), np.min_scalar_type(int(max(keys, default=0))))
        numbers[used] = [int(label_key(table.texts[code])) for code in used]
        return HypothesisClass.from_labels(numbers[table.codes], k, table.names)

    columns = np.ascontiguousarray(table.codes.T)
    labels = np.empty(columns.shape, np.min_scalar_type(k or len(keys)))
    numbers = np.zeros(len(table.texts), labels.dtype)
    known: dict[bytes, tuple[list[int], tuple[str, ...]]] = {}  # many columns hold the same labels
    names = []
    for j, column in enumerate(columns):
        codes = np.unique(column)
        if codes.tobytes() not in known:
            by_key, named = _number_column(table, j, codes.tolist(), k)
            known[codes.tobytes()] = [by_key[label_key(table.texts[code])] for code in codes.tolist()], named
        numbers[codes], named = known[codes.tobytes()]
        labels[j] = numbers[column]
        names.append(named)
    return HypothesisClass.from_labels(labels.T, k, table.names, names)


def with_alphabet(H: HypothesisClass | SetFamily, alphabet_size: int | None) -> HypothesisClass | SetFamily:
    """The same rows over an alphabet of this size."""
    k = require_alphabet_size(alphabet_size)
    if k is None or k == H.alphabet_size:
        return H
    table = H.table()
    names = table.label_names and [column[:k] for column in table.label_names]
    return HypothesisClass.from_labels(table.rows, k, table.coordinate_names, names)


def require_no_lists(table: Table) -> None:
    """Refuse a table of list predictors, in which {a,b} and {b,a} would pass for two labels."""
    if not any(map(is_list, table.texts)):
        return
    cells = {code: table.texts[code] for code in used_codes(table)}
    # With no bracket or bar, "red,dark" is a list only if its parts are labels elsewhere too.
    parts = Counter(part for text in {*cells.values()} for part in {*re.split("[,;]", text)})
    lists = [
        code
        for code, text in cells.items()
        if is_list(text)
        and (re.search(r"[])}]$|\|", text) or any(parts[p] > 1 for p in re.split("[,;]", text)))
    ]
    if lists:
        found = table.find(lists)
        raise InputError(
            f"{table.place(*found)} holds {shown(table.texts[table.codes[found]])}, a list of labels. "
            "Read list predictors with `certify dimension --lists` or `certify patterns` (in Python, "
            "certify.as_list_class), or give --no-lists if it is a label"
        )


def require_alphabet_size(k: int | None) -> int | None:
    return None if k is None else require_size(k, "the alphabet size")


def used_codes(table: Table) -> list[int]:
    used: NDArray[np.bool_] = np.zeros(len(table.texts), bool)
    used[table.codes] = True
    return [int(code) for code in np.flatnonzero(used)]


def _is_below(key: Key, k: int) -> bool:
    return isinstance(key, Decimal) and 0 <= key < k and key == key.to_integral_value()


def _require_labels(table: Table, used: Sequence[int], literal: bool) -> None:
    texts = table.texts
    delimited = table.unit == "line"
    faults = ((code, why) for code in used if (why := complaint(texts[code], literal, delimited=delimited)))
    if bad := dict(islice(faults, 1000)):  # in a table of measurements, nearly every cell is one
        found = table.find([*bad])
        raise InputError(f"{table.place(*found)} {bad[int(table.codes[found])]}")
    if not literal:
        _require_one_spelling(table, used)
    if not any(is_doubtful(texts[code]) for code in used):
        return
    for j in range(table.codes.shape[1]):
        spellings: dict[Key, str] = {}
        for code in np.unique(table.codes[:, j]).tolist():
            text = texts[code]
            other = spellings.setdefault(label_key(text), text)
            if other != text and (is_doubtful(text) or is_doubtful(other)):
                raise InputError(
                    f"{_place(table, code, j)} holds {shown(text)}, and its column also {shown(other)}; "
                    "spell them alike if they are one label, or add a letter to each if they are two"
                )


def _require_one_spelling(table: Table, used: Sequence[int]) -> None:
    """Refuse Yes beside yes in one column."""
    alike = defaultdict(list)
    for code in used:
        alike[folded(table.texts[code])].append(code)
    suspects = {code: word for word, codes in alike.items() if len(codes) > 1 for code in codes}
    for j in range(table.codes.shape[1]) if suspects else ():
        spellings: dict[str, str] = {}
        for code in filter(suspects.__contains__, np.unique(table.codes[:, j]).tolist()):
            if (other := spellings.setdefault(suspects[code], table.texts[code])) != table.texts[code]:
                raise InputError(
                    f"{_place(table, code, j)} holds {shown(table.texts[code])}, and its column also "
                    f"{shown(other)}; spell them alike, or give --literal if they are two labels"
                )


def _number_column(table: Table, j: int, codes: Sequence[int], k: int | None) -> Numbering:
    spelled = {label_key(table.texts[code]): table.texts[code] for code in codes}
    labels = in_order(spelled.values())
    if k is None:
        return {label_key(text): i for i, text in enumerate(labels)}, tuple(map(label_name, labels))
    for code in codes:
        key = label_key(table.texts[code])
        if isinstance(key, Decimal) and key == key.to_integral_value() and not _is_below(key, k):
            raise InputError(
                f"{_place(table, code, j)} holds {shown(table.texts[code])}, but with the alphabet size {k} "
                f"an integer label must be from 0 to {k - 1}"
            )
    if len(labels) > k:
        where = _place(table, codes[-1], j)
        raise InputError(f"{where} is one of {len(labels)} labels of its point, but the alphabet size is {k}")
    numbers = {key: int(key) for key in spelled if _is_below(key, k)}
    taken = set(numbers.values())
    free = (i for i in count() if i not in taken)
    words = {next(free): text for text in labels if label_key(text) not in numbers}
    numbers |= {label_key(text): i for i, text in words.items()}
    return numbers, tuple(label_name(words.get(i, str(i))) for i in range(max(words, default=-1) + 1))


def _place(table: Table, code: int, j: int) -> str:
    return table.place(int((table.codes[:, j] == code).argmax()), j)
