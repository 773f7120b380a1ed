"""Tables that could mean another class than the one in their cells, and so are refused."""

import re
from decimal import Decimal
from itertools import combinations
from math import comb, log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.io.header import EDGE_NAMES, ROW_NAMES, counts_up, stem
from certify.labels.cells import Verbatim, in_order, is_list, is_number, is_word, label_key, shown
from certify.labels.table import Table
from certify.labels.unclear import unclear

_HYPOTHESIS = r"(?i)(model|net|classifier|hypothesis|worker|annotator|rater|judge|voter|user)[_ ]?(id|name)?"
_POINT = r"(?i)(item|point|task|question|example|sample|case|image|doc|movie)[_ ]?(id|name)?"
_LABEL_NAMES = {"label", "value", "answer", "response", "prediction", "pred", "rating", "vote", "correct"}
_COUNTERS = re.compile(r"(?i)seed|run|epoch|step|checkpoint|trial|fold")
_TOTAL = re.compile(r"(?i)((grand )?totals?|summe?|mean|average|gesamt|all):?")


def is_design(table: Table) -> bool:
    """Whether all the lines together are a Latin square or an orthogonal array, which leaves no doubt."""
    codes, (m, n) = table.codes, table.codes.shape
    if min(m, n) < 3 or "" in table.texts:
        return False
    if m == n == len(table.used):
        return all(len(np.unique(line)) == n for line in (*codes, *codes.T))
    for a, b in combinations(codes.T[:4].astype(np.int64), 2):  # four columns are evidence enough
        few, many = sorted([len(np.unique(a)), len(np.unique(b))])
        counts = np.unique_counts(a << 32 | b).counts
        if few < 2 or len(counts) < few * many or counts.min() < counts.max():
            return False
    return True


def require_no_row_names(table: Table) -> None:
    """Refuse a column that tells the rows apart with labels of its own. It would inflate k and the class."""
    (m, n), names = table.codes.shape, table.names or ()
    called = [j for j, name in enumerate(names) if ROW_NAMES.fullmatch(name)]
    counters = [j for j, name in enumerate(names) if _COUNTERS.fullmatch(name)]
    if m < 2 or n < 2 or (len(table.used) <= m / 2 and not called):
        return
    words = table.where(lambda text: is_word(text) and not is_list(text)).mean(axis=0) >= 0.5
    beside_numbers = words.sum() <= min(2, n - 1) and not any(map(is_list, table.texts))
    counts = np.bincount(table.codes.ravel()) if words.any() else np.zeros(0)
    usual = np.median([len(np.unique(column)) for column in table.codes.T[1:100]])  # labels in a column
    for j in sorted({0, *called, *counters, *np.flatnonzero(words).tolist()}):
        codes, here = np.unique(table.codes[:, j], return_counts=True)
        apart = len(codes) >= 0.9 * m
        if words[j]:
            its_own = np.count_nonzero(counts[codes] == here) > len(codes) / 2
            stands_out = beside_numbers and (apart or len(codes) > max(3, m / 2))  # a name may occur twice
            suspect = j in called or (its_own and (stands_out or (apart and m > (2 if j == 0 else 4))))
        else:
            counting = counts_up(table.column(j)) and m > 3 and usual <= m - 2
            serial = table.unit != "row" and (counting or (m > 4 and usual <= m / 2))
            suspect = apart and (j in called or j in counters or serial)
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
            other = table.column_numbers[1 if j == 0 else 0]
            raise unclear(doubt, drop=int(other) - 1, input_format=input_format)
    order = {text: rank for rank, text in enumerate(in_order(set(texts)))}
    ranks = np.array([order.get(text, 0) for text in table.texts], table.codes.dtype)[table.codes]
    bare, meanings = not names and all(map(is_number, texts)), ["sets", input_format]
    sets = len(order) >= n and _could_be_sets(ranks[1:] if m > 6 else ranks, bare)  # sizes may come first
    edges = n == 2 and (sets or (len(order) > 12 and _spread(ranks) > 1))
    weighted = n == 3 and m > 9 and not sets and _could_be_sets(ranks[1:, :2], False)
    if edges or weighted or EDGE_NAMES.fullmatch(",".join(names[:2])):
        doubt = "each row could be an edge, a set, an element of a set, or labels"
        raise unclear(doubt, input_format=["edges", *meanings], long=[(0, 1)] if n == 2 else [])
    if sets:
        raise unclear("no row repeats a label, so each could be a set or labels", input_format=meanings)


def _could_be_sets(ranks: NDArray[Any], bare_numbers: bool) -> bool:
    """Whether every row increases, or no row holds a label twice although by chance several would."""
    (m, n), labels = ranks.shape, len(np.unique(ranks))
    if m > 1 and m + n > 4 and (ranks[:, :-1] < ranks[:, 1:]).all():
        return bare_numbers or _spread(ranks) > 1
    several = labels > n + 2 and m * comb(n, 2) / labels >= 2.5
    return several and bool(np.diff(np.sort(ranks)).all()) and _spread(ranks) > 1.2


def _spread(ranks: NDArray[Any]) -> float:
    """In how many columns a label occurs, on average."""
    return sum(len(np.unique(column)) for column in ranks.T) / len(np.unique(ranks))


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
        doubt = f"{table.unit} {table.row_numbers[-1]} looks like totals; delete it"
        raise unclear(doubt, provided="it is a hypothesis", literal=True)


def require_no_stray_words(table: Table) -> None:
    """Refuse the one word in a column of numbers: a slip such as O for 0, or a line of prose."""
    words = table.where(lambda text: is_word(text) and not isinstance(text, Verbatim) and not is_list(text))
    lone = np.flatnonzero(words.sum(axis=0) == 1).tolist()
    for j in (j for j in lone if sum(map(is_number, table.column(j))) > 1):
        cell = table.holds(j, table.column(j)[words[:, j].argmax()])
        doubt = f"{cell}, the only word among numbers; correct it"
        raise unclear(doubt, provided="it is a label", literal=True)


def require_wide(table: Table) -> None:
    """Refuse a table in which two columns seem to say whose label a third one holds."""
    (m, n), names = table.codes.shape, table.names or ()
    if m < 4 or not 3 <= n <= 40:
        return
    who, what = ([j for j, name in enumerate(names) if re.fullmatch(p, name)] for p in (_HYPOTHESIS, _POINT))
    if keys := (who[0], what[0]) if who and what else _keys(table):
        one, other = (shown(names[c]) if names else table.column_numbers[c] - 1 for c in keys)
        doubt = f"each {table.unit} could be one cell, named by columns {one} and {other}, or a row"
        others = [c for c in range(n) if c not in keys]
        label = next((c for c in others if names and names[c].lower() in _LABEL_NAMES), others[0])
        a, b, c = (_as_typed(table, j) for j in (*keys, label))
        raise unclear(doubt, wide=True, long=[(a, b, c)] if who and what else [(a, b, c), (b, a, c)])


def _as_typed(table: Table, j: int) -> str | int:
    """A column as `--long` takes it: by its name if that is unique and has no comma, or by its index."""
    name = table.names[j] if table.names else ""
    usable = name and "," not in name and (table.names or ()).count(name) == 1
    return name if usable else int(table.column_numbers[j]) - 1


def _keys(table: Table) -> tuple[int, int] | None:
    """Two columns whose labels repeat and whose pairs do not, with some further sign of long form."""
    codes, names = table.codes[:100_000].T.astype(np.int64), table.names or ()
    n, m = codes.shape
    labels = [{table.texts[code] for code in np.unique(column).tolist()} for column in codes]
    words = [all(map(is_word, column)) for column in labels]
    if any(words[c] and len(labels[c]) == m for c in range(n)):  # the rows have names
        return None
    telling = bool(names) and not stem(names) and max(map(len, names)) > 1
    for a, b in combinations(range(n), 2):
        few, many = sorted([len(labels[a]), len(labels[b])])
        # Among many columns some two have distinct pairs by chance, unless many repeats were to be expected.
        striking = m * m / (2 * few * many) > 3 + 2 * log(n)
        if few * many < 0.9 * m or not (striking or n <= (8 if telling else 3)):
            continue
        pairs, rest = len(np.unique(codes[a] << 32 | codes[b])), [c for c in range(n) if c not in (a, b)]
        own_words = [c for c in (a, b) if words[c] and labels[a].isdisjoint(labels[b])]
        called = names and any(names[c].lower() in _LABEL_NAMES for c in rest)
        fewer = any(1 < len(labels[c]) <= many / 2 for c in rest)
        grid = pairs == few * many and m > 4 and (telling or own_words or few < many)
        if pairs >= max(0.9 * m, 1.3 * many) and (len(own_words) == 2 or called or fewer or grid):
            return a, b
    return None
