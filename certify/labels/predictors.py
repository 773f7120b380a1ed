"""From a table whose cells are lists to a class of list predictors. The rules are in docs/input.md."""

import re

import numpy as np

from certify.labels.cells import Listed, Nested, complaint, is_list, label_key, members, no_label, shown
from certify.labels.numbering import numbered
from certify.labels.table import Table, from_rows
from certify.labels.unclear import EITHER, unclear
from certify.model.list_classes import ListClass
from certify.support.errors import InputError


def numbered_lists(table: Table, alphabet_size: int | None, literal: bool) -> ListClass:
    lists = {code: members(table.texts[code]) for code in table.used}
    if not any(is_list(table.texts[code]) or len(lists[code]) > 1 for code in lists):
        raise InputError("no cell is a list, such as {cat, dog} or cat|dog; read the cells as single labels")
    _require_lists(table, lists, literal)

    # Number the labels as those of a table whose columns hold the same labels as these lists.
    columns = [np.unique(column).tolist() for column in table.codes.T]
    labels = [sorted({text for code in column for text in lists[code]}) or ["0"] for column in columns]
    flat = ([column[u % len(column)] for column in labels] for u in range(max(map(len, labels))))
    H = numbered(from_rows(enumerate(flat, 1), "label", table.names), alphabet_size, literal)

    cells = []
    for j, column in enumerate(columns):
        spelled = {H.label_name(j, a): a for a in np.unique(H.rows[:, j]).tolist()}
        numbers = {label_key(name): a for name, a in spelled.items()}
        cells.append({c: [spelled.get(text, numbers[label_key(text)]) for text in lists[c]] for c in column})
    rows = ([column[code] for column, code in zip(cells, row, strict=True)] for row in table.codes.tolist())
    return ListClass.from_labels(rows, H.alphabet_size, H.coordinate_names, H.label_names)


def require_no_lists(table: Table) -> None:
    """Refuse a table of list predictors, in which {a,b} and {b,a} would pass for two labels."""
    if lists := [code for code in table.used if is_list(table.texts[code])]:
        u, j = table.find(lists)
        cell = table.holds(j, table.texts[table.codes[u, j]])
        raise unclear(f"{cell}, a list of labels or one label", lists=EITHER)


def _require_lists(table: Table, lists: dict[int, list[str]], literal: bool) -> None:
    alone = {text for labels in lists.values() for text in labels}
    separated = any(len(labels) > 1 for labels in lists.values())
    for code, labels in lists.items():
        cell = table.texts[code]
        for text in labels:
            words = text.split()
            bare = not isinstance(cell, Listed) and f"'{text}'" not in cell and f'"{text}"' not in cell
            if isinstance(cell, Nested) or not cell:
                fault = complaint(cell) if cell else "is empty; write {} for an empty list"
            elif re.search(r"[,;]\s", cell) and not is_list(cell):
                fault = f"holds {shown(cell)}; put a list in braces, and in them quote a label with a comma"
            elif is_list(text) and (bare or text.startswith("[")):
                fault = f"holds {shown(cell)}, a list inside a list"
            elif bare and len(words) > 1 and (not separated or alone.issuperset(words)):
                fault = f"holds {shown(cell)}; put commas between labels, and quote one with a space in it"
            elif not text:
                fault = f"holds {shown(cell)}, with an empty label"
            elif fault := complaint(text, literal):
                raise no_label(table.place(*table.find([code])), text, fault)
            if fault:
                raise InputError(f"{table.place(*table.find([code]))} {fault}")
