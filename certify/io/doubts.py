"""Tables that could mean another class than the one in their cells, and so are refused."""

import re
from decimal import Decimal

import numpy as np

from certify.io.header import EDGE_NAMES, ROW_NAMES, counts_up
from certify.io.options import unclear
from certify.labels.cells import Verbatim, in_order, is_number, is_word, label_key, shown
from certify.labels.list_cells import is_list
from certify.labels.table import Table

_TOTAL = re.compile(r"(?i)((grand )?totals?|summe?|mean|average|gesamt|all):?")


def require_no_row_names(table: Table) -> None:
    """Refuse a column that tells the rows apart with labels of its own. It would inflate k and the class."""
    (m, n), names = table.codes.shape, table.names or ()
    called = [j for j, name in enumerate(names) if ROW_NAMES.fullmatch(name)]
    if m < 2 or n < 2 or (len(table.used) < 0.9 * m and not called):
        return
    words = table.where(lambda text: is_word(text) and not is_list(text)).mean(axis=0) > 0.5
    alone = words.sum() == 1 and not any(map(is_list, table.texts))  # all other columns hold numbers
    counts = np.bincount(table.codes.ravel()) if words.any() else np.zeros(0)
    usual = np.median([len(np.unique(column)) for column in table.codes.T[1:100]])
    for j in sorted({0, *called, *np.flatnonzero(words).tolist()}):
        codes, here = np.unique(table.codes[:, j], return_counts=True)
        apart = len(codes) >= 0.9 * m
        if words[j]:
            its_own = 2 * np.count_nonzero(counts[codes] == here) > len(codes)
            suspect = j in called or (apart and its_own and (m > 4 or alone or (j == 0 and m > 2)))
        else:
            serial = m > 4 and (2 * usual <= m or (usual < m - 1 and counts_up(table.column(j))))
            suspect = apart and (j in called or (serial and table.unit != "row"))
        if suspect:
            column = f"column {table.column_numbers[j]}, {shown(','.join(table.column(j)[:20]))},"
            drop = names[j] if names and names[j] else int(table.column_numbers[j]) - 1
            raise unclear(f"{column} could name the rows or be a point", drop=drop, index=False)


def require_no_sets(table: Table, input_format: str) -> None:
    """Refuse what could be sets of one size, an edge list, or strings of bits beside other cells."""
    (m, n), names, texts = table.codes.shape, table.names or (), [table.texts[code] for code in table.used]
    if n < 2 or any(isinstance(text, Verbatim) or is_list(text) for text in texts):
        return
    if any(re.fullmatch("0[01]{2,}", text) for text in texts):
        for j in np.flatnonzero(table.where(re.compile("[01]{3,}").fullmatch).all(axis=0)):
            doubt = f"column {table.column_numbers[j]} holds strings of bits: whole rows, or single labels"
            raise unclear(doubt, drop=int(table.column_numbers[int(j == 0)]) - 1, input_format=input_format)
    order = {text: rank for rank, text in enumerate(in_order(set(texts)))}
    ranks = np.array([order.get(text, 0) for text in table.texts], table.codes.dtype)[table.codes]
    rising = m > 1 and m + n > 4 and len(order) >= n and bool((ranks[:, :-1] < ranks[:, 1:]).all())
    shared = (rising or n == 2) and sum(len(np.unique(column)) for column in ranks.T) > len(order)
    rising = rising and (shared or (not names and all(map(is_number, texts))))
    edges = n == 2 and (rising or (shared and len(order) > 12) or EDGE_NAMES.fullmatch(",".join(names)))
    if edges or rising:
        doubt = "each row could be an edge, a set" if edges else "every row increases, so it could be a set"
        raise unclear(f"{doubt} or labels", input_format=["edges"] * bool(edges) + ["sets", input_format])


def require_no_totals(table: Table, alphabet_size: int | None) -> None:
    """Refuse a last row headed "Total", or one of sums unless a given alphabet size vouches for them."""
    above, last = table.codes[:-1], table.codes[-1]
    if len(above) < 2 or last.max() <= above.max():  # texts get their codes in order of appearance
        return
    headed = _TOTAL.fullmatch(table.texts[last[0]]) and last[0] not in above[:, 0]
    numbers = [j for j, code in enumerate(last) if is_number(table.texts[code])]
    columns = ([*map(label_key, table.column(j))] for j in numbers)
    sums = (sum(key for key in keys if isinstance(key, Decimal)) == total for *keys, total in columns)
    if headed or (alphabet_size is None and len(above) > 3 and len(numbers) > 1 and all(sums)):
        doubt = f"{table.unit} {table.row_numbers[-1]} looks like totals; delete it, or if it is a hypothesis"
        raise unclear(doubt, literal=True)


def require_no_stray_words(table: Table) -> None:
    """Refuse the one word in a column of numbers: a slip such as O for 0, or a line of prose."""
    words = table.where(lambda text: is_word(text) and not isinstance(text, Verbatim) and not is_list(text))
    if not words.any():
        return
    for j in np.flatnonzero((words.sum(axis=0) == 1) & (table.where(is_number).sum(axis=0) > 1)).tolist():
        cell = table.holds(j, table.column(j)[words[:, j].argmax()])
        raise unclear(f"{cell}, the only word among numbers; correct it, or if it is a label", literal=True)
