"""Lines of a file that have the shape of a row and are none: totals, and stray words among numbers."""

import re
from decimal import Decimal

import numpy as np

from certify.labels.cells import is_number, is_word, label_key, shown
from certify.labels.table import Table
from certify.support.errors import InputError

_HEADING = re.compile(r"(grand )?totals?:?|summe?:?|mean:?|average:?|gesamt:?", re.IGNORECASE)
_SLIPS = {"None", "O", "o", "l", "I"}  # Python's missing value, and letters typed for 0 and 1


def require_no_totals(table: Table, alphabet_size: int | None) -> None:
    """Refuse a last row headed "Total", or one of sums unless a given alphabet size vouches for them."""
    above, last = table.codes[:-1], table.codes[-1].tolist()
    # Texts get their codes in order of appearance, so this finds those that only the last row has.
    known = int(above.max(initial=0))
    new = [j for j, code in enumerate(last) if code > known]
    if len(above) < 2 or not new:
        return
    headed = new[0] == 0 and _HEADING.fullmatch(table.texts[last[0]])
    sums = [j for j in range(len(last)) if isinstance(label_key(table.texts[last[j]]), Decimal)]
    telling = alphabet_size is None and len(above) > 3 and len(sums) > 2
    if headed or (telling and all(_is_sum(table, j) for j in sums)):
        raise InputError(
            f"line {table.row_numbers[-1]} looks like a row of totals; delete it, "
            "or give --literal if it is a hypothesis"
        )


def _is_sum(table: Table, j: int) -> bool:
    codes, counts = np.unique(table.codes[:-1, j], return_counts=True)
    keys = [label_key(table.texts[code]) for code in codes.tolist()]
    terms = [
        key * count for key, count in zip(keys, counts.tolist(), strict=True) if isinstance(key, Decimal)
    ]
    return len(terms) == len(keys) and sum(terms) == label_key(table.texts[table.codes[-1, j]])


def require_no_stray_words(table: Table) -> None:
    """Refuse the one word in a column of numbers if it is a known slip, or its line reads as prose."""
    words = np.array([is_word(text) for text in table.texts])
    if len(table.codes) < 3 or not words.any():
        return
    cells, numbers = words[table.codes], np.array([is_number(text) for text in table.texts])
    columns = np.flatnonzero((cells.sum(axis=0) == 1) & (numbers[table.codes].sum(axis=0) > 1))
    rows = cells[:, columns].argmax(axis=0)
    crowded = np.bincount(rows) > 1
    for u, j in zip(rows.tolist(), columns.tolist(), strict=True):
        word = table.texts[table.codes[u, j]]
        if word in _SLIPS or " " in word or crowded[u]:
            raise InputError(
                f"{table.place(u, j)} holds {shown(word)}, the only word in a column of numbers; "
                "correct or delete it, or give --literal if it is a label"
            )
