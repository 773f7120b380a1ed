"""Whether a line holds names or labels. A wrong answer changes the class, so "unclear" is an answer too."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from enum import Enum
from itertools import pairwise
from math import prod

from certify.labels.cells import Key, is_number, is_word, label_key
from certify.labels.list_cells import is_list, layers

SELDOM = 0.02  # a row would bring this many new labels so seldom that the line is taken for names
SUSPECT = 0.25  # and so seldom that it is not taken for a row


class Kind(Enum):
    NAMES = "names"
    LABELS = "labels"
    UNCLEAR = "unclear"


def judge(first: Sequence[str], body: Sequence[Sequence[str]]) -> Kind:
    """What a line holds, given some of the rows under it. Cells are cleaned, and rows equally long.

    >>> [judge(line, [["0", "1"], ["1", "1"]]).value for line in (["a", "b"], ["1", "0"], ["0", "1"])]
    ['names', 'labels', 'unclear']
    """
    if any(map(is_list, first)) and (not body or any(is_list(cell) for row in body for cell in row)):
        return Kind.LABELS  # list predictors, whose cells seldom repeat
    evidence = _Evidence(first, layers(body))
    if evidence.counts_up():
        return Kind.NAMES if evidence.words_above_numbers else Kind.UNCLEAR
    if evidence.shows_names():
        return Kind.NAMES
    return Kind.LABELS if evidence.shows_labels() else Kind.UNCLEAR


def judge_line(first: Sequence[str], body: Sequence[Sequence[str]]) -> Kind:
    """As `judge`, for the first line of a file, whose first cell is empty if it stands above an index."""
    if len(first) < 2 or first[0] not in ("", "Unnamed: 0") or not all(first[1:]):
        return judge(first, body)
    index, kind = [row[0] for row in body], judge(first[1:], [row[1:] for row in body])
    # A row whose first cell is missing looks the same, unless the column under it is plainly an index.
    named = len(set(index)) == len(index) and (len(index) > 4 or all(map(is_word, index)))
    plain = named or counts_from(0, index)
    return Kind.NAMES if first[0] or (plain and (kind is Kind.UNCLEAR or counts_from(0, first[1:]))) else kind


def starts_with_names(body: Sequence[Sequence[str]]) -> bool:
    """Whether the first of these lines is no row, but a header or a line of units or of types."""
    if len(body) < 2 or not any(map(is_word, body[0])) or any(map(is_number, body[0])):
        return False
    line, *rest = body
    numeric = [j for j in range(len(line)) if all(is_number(row[j]) for row in rest)]
    if 2 * sum(is_word(line[j]) for j in numeric) > len(line) or judge_line(line, rest) is Kind.NAMES:
        return True
    evidence = _Evidence(line, rest)  # types repeat, as names do not
    return len(evidence.new) == len(line) > 1 and len(rest) > 3 and evidence.columns_are_settled()


def counts_from(start: int, cells: Sequence[str]) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, start))


def stem(names: Sequence[str]) -> str | None:
    """The x of x1, x2, x3, if the names have that form."""
    stems = {name.rstrip("0123456789") for name in names}
    found = stems.pop() if len(stems) == 1 else ""
    return found if is_word(found) and found not in names else None


class _Evidence:
    def __init__(self, first: Sequence[str], body: Sequence[Sequence[str]]) -> None:
        self.first, self.n = first, len(first)
        self.keys = [label_key(cell) for cell in first]
        # Joined files repeat their header, so a copy of the line says nothing about it.
        self.rows = [[*map(label_key, row)] for row in body if row != first]
        self.columns: list[Sequence[Key]] = [*zip(*self.rows, strict=True)] or [()] * self.n
        self.counts = Counter(key for row in self.rows for key in row)
        self.words = [j for j, cell in enumerate(first) if is_word(cell)]
        self.new = [j for j, key in enumerate(self.keys) if key not in self.counts]
        self.distinct = len(set(self.keys)) == self.n
        self.words_above_numbers = [j for j in self.words if _numeric(self.columns[j])]

    def chance(self, columns: Sequence[int]) -> float:
        """How likely a row is to bring new labels to these columns, by the share of labels seen only once."""
        once = {self.keys[j]: sum(self.counts[key] == 1 for key in self.columns[j]) for j in columns}
        return prod((rare + 1) / (len(self.rows) + 1) for rare in once.values())

    def columns_are_settled(self) -> bool:
        """Whether every label below occurs more than once, so that a new one would be a surprise."""
        return min(self.counts.values(), default=0) > 1

    def counts_up(self) -> bool:
        """Whether the line reads 0,1,2,… or 1,2,3,… or a,b,c,…, perhaps beside a name such as "id"."""
        if self.n >= 3 and "".join(self.first).lower() == "abcdefghijklmnopqrstuvwxyz"[: self.n]:
            return all(len(cell) == 1 for cell in self.first) and len(self.new) < self.n / 2
        numbers = [cell for cell in self.first if not is_word(cell)]
        if not set(self.words) <= set(self.new) or (self.words and len(numbers) < 2):
            return False
        if numbers == ["1", "2"]:  # too short to suspect, unless the labels below are others
            return any(label_key(cell) not in self.counts for cell in numbers)
        if len(numbers) >= 3 and self.new and re.fullmatch("-?[0-9]{1,18}", numbers[0]):  # as in -1,0,1
            return counts_from(int(numbers[0]), numbers)
        return counts_from(0, numbers) or (len(numbers) >= 3 and counts_from(1, numbers))

    def shows_names(self) -> bool:
        above_numbers = len(self.words_above_numbers)
        if above_numbers == self.n:
            return len(set(self.keys)) > 1 or self.n == 1
        if len(self.words) < self.n or not self.rows:
            return False
        if not self.distinct or any(
            key in column for key, column in zip(self.keys, self.columns, strict=True)
        ):
            return False
        if 2 * above_numbers >= self.n:
            return True
        if self.n == 1 or len(self.new) < self.n:
            return False
        prefix = stem(self.first)
        patterned = prefix and not any(str(key).startswith(prefix) for key in self.counts)
        return self.chance(self.new) < (SUSPECT if patterned or above_numbers else SELDOM)

    def shows_labels(self) -> bool:
        new_words = set(self.words) & set(self.new)
        if not new_words:
            return self._plain_numbers()
        if not self.distinct:  # names differ from one another, and labels seldom do
            few_new = 2 * len(self.new) <= self.n
            return few_new or (not self.words_above_numbers and self.chance(self.new) > SUSPECT)
        # Otherwise the new words must stand in columns of names, beside cells that are no names.
        named = all(self.chance([j]) > 0.9 for j in new_words) and not self.words_above_numbers
        others = [j for j in range(self.n) if j not in new_words]
        return named and len(others) >= (2 if set(others) <= set(self.words) else 1) and self._plain_numbers()

    def _plain_numbers(self) -> bool:
        """Whether the numbers in the line could not well be names, such as years or chosen indices."""
        if not self.distinct or not self.rows:
            return True
        new = [j for j in self.new if isinstance(self.keys[j], Decimal)]
        if len(new) == self.n:
            largest = max((abs(key) + 1 for key in self.counts if isinstance(key, Decimal)), default=-1)
            if all(isinstance(key, Decimal) and abs(key) > 10 * largest for key in self.keys):
                return False
        if len(new) >= 2 and 2 * len(new) >= self.n and self.chance(new) <= SUSPECT:
            return False
        return not (self.n >= 4 and _rises(self.keys) and 4 * sum(map(_rises, self.rows)) < len(self.rows))


def _numeric(column: Sequence[Key]) -> bool:
    labels = set(column)
    words = (key for key in labels if isinstance(key, str) and is_word(key))
    return any(isinstance(key, Decimal) for key in labels) and not any(words)


def _rises(row: Sequence[Key]) -> bool:
    return all(isinstance(a, Decimal) and isinstance(b, Decimal) and a < b for a, b in pairwise(row))
