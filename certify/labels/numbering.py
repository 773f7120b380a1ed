"""From a table of texts to a class: which label gets which number."""

from collections import Counter
from collections.abc import Hashable, Sequence
from decimal import Decimal
from itertools import count, islice
from typing import TypeGuard

import numpy as np

from certify.labels.cells import (
    Key,
    Verbatim,
    complaint,
    confusable,
    in_order,
    is_number,
    label_key,
    label_name,
    no_label,
    shown,
)
from certify.labels.table import Table
from certify.labels.unclear import unclear
from certify.model.classes import HypothesisClass, SetFamily
from certify.support.errors import InputError
from certify.support.parameters import require_size

Numbering = tuple[list[int], tuple[str, ...]]  # of a column: the number of each code, and the numbers' names


def numbered(table: Table, alphabet_size: int | None = None, literal: bool = False) -> HypothesisClass:
    """The class of a table.

    A table of just the labels 0..k-1 keeps them, and so do integers below a given `alphabet_size`.
    Any other is renumbered column by column, in sorted order, and its labels become names.
    """
    k = None if alphabet_size is None else require_size(alphabet_size, "the alphabet size")
    _require_labels(table, literal)
    texts = [table.texts[code] for code in table.used]
    keys = {*map(label_key, texts)}
    # Spellings need a look, column by column, only if two of them are alike somewhere in the table.
    alike = len(keys) < len({*texts}) or confusable(texts)
    apart = [bool(alike) and _keeps_spellings(table, j, literal) for j in range(table.codes.shape[1])]
    if all(is_below(key, k or len(keys)) for key in keys) and not any(apart):
        numbers = np.zeros(len(table.texts), np.min_scalar_type(int(max(keys, default=0))))
        numbers[table.used] = [int(label_key(text)) for text in texts]
        return HypothesisClass.from_labels(numbers[table.codes], k, table.names)

    columns = np.ascontiguousarray(table.codes.T)
    labels = np.empty(columns.shape, np.min_scalar_type(k or len(texts)))
    numbers = np.zeros(len(table.texts), labels.dtype)
    known: dict[bytes, Numbering] = {}  # many columns hold the same labels
    names = []
    for j, column in enumerate(columns):
        codes = np.unique(column)
        if codes.tobytes() not in known:
            known[codes.tobytes()] = _number_column(table, j, codes.tolist(), k, apart[j])
        numbers[codes], named = known[codes.tobytes()]
        labels[j] = numbers[column]
        names.append(named)
    return HypothesisClass.from_labels(labels.T, k, table.names, names)


def merged_spellings(table: Table, literal: bool) -> str | None:
    """A note on two words of a column that are one label only once they are cleaned, if there are such.

    With `literal` they are refused, since the user may then count on the difference.
    """
    counts = Counter(table.texts[code] for code in table.used if code < len(table.spellings))
    twins = {text for text, spellings in counts.items() if spellings > 1 and text and not is_number(text)}
    for j in np.flatnonzero(table.where(twins.__contains__).any(axis=0)).tolist() if twins else ():
        seen: dict[str, Hashable] = {}
        for code in np.unique(table.codes[:, j]).tolist():
            text, spelling = table.texts[code], table.spellings[code]
            if (other := seen.setdefault(text, spelling)) != spelling and text in twins:
                column = f"column {table.column_numbers[j]}"
                pair = f"{other!r:.40} and {spelling!r:.40} in {column} differ only in spacing or in form"
                if literal:
                    raise InputError(f"{pair}; spell them alike, or so that the difference shows")
                return f"{pair}, and count as one label"
    return None


def with_alphabet(H: HypothesisClass | SetFamily, k: int | None) -> HypothesisClass | SetFamily:
    """The same rows over an alphabet of this size."""
    if k is None or require_size(k, "the alphabet size") == H.alphabet_size:
        return H
    table = H.table()
    names = table.label_names and [column[:k] for column in table.label_names]
    return HypothesisClass.from_labels(table.rows, k, table.coordinate_names, names)


def _require_labels(table: Table, literal: bool) -> None:
    delimited = table.unit == "line"
    faults = ((code, complaint(table.texts[code], literal, delimited=delimited)) for code in table.used)
    if bad := dict(islice((fault for fault in faults if fault[1]), 1000)):  # measurements are all faults
        found = table.find([*bad])
        code = int(table.codes[found])
        raise no_label(table.place(*found), table.texts[code], str(bad[code]))


def is_below(key: Key, k: int) -> bool:
    return _is_integer(key) and 0 <= key < k


def _is_integer(key: Key) -> TypeGuard[Decimal]:
    return isinstance(key, Decimal) and key == key.to_integral_value()


def _keeps_spellings(table: Table, j: int, literal: bool) -> bool:
    """Whether a column has two spellings of one value that are two labels. If that is in doubt, refuse it."""
    texts = [table.texts[code] for code in np.unique(table.codes[:, j]).tolist()]
    if literal or any(isinstance(text, Verbatim) for text in texts):
        return len({*map(label_key, texts)}) < len({*texts})
    if pair := confusable(texts):
        doubt = f"{table.holds(j, pair[1])}, and its column also {shown(pair[0])}; spell them alike"
        raise unclear(doubt, provided="they are two labels", literal=True)
    return False


def _number_column(table: Table, j: int, codes: Sequence[int], k: int | None, as_spelled: bool) -> Numbering:
    texts = [table.texts[code] for code in codes]
    key, name = (str, str) if as_spelled else (label_key, label_name)
    labels = in_order({key(text): text for text in texts}.values())
    numbers: dict[Key, int] = {key(text): int(key(text)) for text in labels if is_below(key(text), k or 0)}
    for text in labels if k else ():
        if _is_integer(key(text)) and key(text) not in numbers:
            raise InputError(f"{table.holds(j, text)}, but with the alphabet size {k} it is out of range")
    if k and len(labels) > k:
        raise InputError(f"{table.holds(j, labels[-1])}, one of {len(labels)} labels, but k is given as {k}")
    taken = set(numbers.values())
    free = (i for i in count() if i not in taken)
    others = {next(free): text for text in labels if key(text) not in numbers}
    numbers |= {key(text): i for i, text in others.items()}
    names = tuple(name(others.get(i, str(i))) for i in range(max(others, default=-1) + 1))
    return [numbers[key(text)] for text in texts], names
