"""A class in words, and as a table that a reader can compare with their data.

No proof vouches for names. So a column is shown by name only if that tells all of its labels apart, and the
first line is always a header: whatever the names are, the table is the certified class.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from checker.claims.lists import ListClass
from checker.claims.sets import SetClass
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.parsing import Json
from checker.records import Subject
from checker.reports.escaping import escaped_cell


def rows_in_words(H: Subject) -> str:
    return f"{H.m:,} row{'s' * (H.m != 1)}"


def as_csv(table: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(table)
    return text.getvalue()


def label_table(H: HypothesisClass) -> Iterator[list[str]]:
    columns = [_column(H.names, j, set(labels)) for j, labels in enumerate(zip(*H.rows, strict=True))]
    yield [heading for heading, _ in columns]
    for row in H.rows:
        yield [texts[a] for (_, texts), a in zip(columns, row, strict=True)]


def list_table(C: ListClass) -> Iterator[list[str]]:
    """Each list is written {a,b}, so a name that is empty or holds one of those signs cannot be used."""
    occurring = (set().union(*lists) for lists in zip(*C.rows, strict=True))
    columns = [_column(C.names, j, labels, r"[^{},]+") for j, labels in enumerate(occurring)]
    yield [heading for heading, _ in columns]
    for row in C.rows:
        cells = ([texts[a] for a in labels] for (_, texts), labels in zip(columns, row, strict=True))
        yield ["{" + ",".join(cell) + "}" for cell in cells]


def set_table(F: SetClass) -> Iterator[list[str]]:
    """One set a line, with a cell for each of its points. So a name that is blank cannot be used."""
    points = set().union(*F.sets)
    given = F.names.get("coordinates")
    texts = {j: escaped_cell(given[j]) for j in points} if given else {}
    named = len({text.strip() for text in texts.values()} - {""}) == len(points)
    yield ["points" if named else "points (by number)"]
    for members in F.sets:
        yield [texts[j] if named else str(j) for j in members]


def _column(names: Json, j: int, labels: Iterable[int], usable: str = ".*") -> tuple[str, dict[int, str]]:
    """The heading of column j, and a text of its own for each label."""
    heading = escaped_cell(names["coordinates"][j]) if "coordinates" in names else f"x{j}"
    given = names["labels"][j] if "labels" in names else []
    texts = {a: escaped_cell(given[a]) if a < len(given) else str(a) for a in labels}
    distinct = len({text.strip() for text in texts.values()}) == len(texts)
    if distinct and all(re.fullmatch(usable, text) for text in texts.values()):
        return heading, texts
    return f"{heading} (labels by number)", {a: str(a) for a in texts}
