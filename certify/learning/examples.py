"""Files of examples: CSV with the columns `point` and `label`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from certify.io.splitting import text_rows
from certify.labels.cells import shown
from certify.learning.samples import SampleError
from certify.support.errors import InputError

COLUMNS = "point", "label"


@dataclass(frozen=True, repr=False)
class Examples:
    """The `points` and `labels` of a file, as they are spelt there, and the `lines` that they are on."""

    name: str
    lines: list[int]
    points: list[str]
    labels: list[str]

    def __repr__(self) -> str:
        return f"<Examples: {len(self.points):,} from {self.name}>"

    def as_lists(self) -> dict[str, list[str]]:
        """The labels of each point, as a learner's `prior` takes them."""
        lists: dict[str, list[str]] = {}
        for point, label in zip(self.points, self.labels, strict=True):
            lists.setdefault(point, []).append(label)
        return lists

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give a complaint about some of these examples their file and lines."""
        try:
            yield
        except SampleError as error:
            lines = [str(self.lines[i]) for i in error.positions]
            raise InputError(
                f"{self.name}: line{'s' * (len(lines) > 1)} {', '.join(lines)}: {error}"
            ) from None


def read_examples(path: str | os.PathLike[str]) -> Examples:
    r"""Read a CSV with the columns `point` and `label`, in any order among others. "-" is standard input.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "seen.csv").write_text("label,point\ncat,0\ndog,2\n")
    ...     seen = read_examples(f"{folder}/seen.csv")
    >>> seen.points, seen.labels
    (['0', '2'], ['cat', 'dog'])
    """
    examples = Examples("standard input" if path == "-" else os.fspath(path), [], [], [])
    try:
        (_, header), *rows = [row for row in text_rows(path) if row[1]] or [(0, [])]
        names = [cell.lower() for cell in header]
        if any(names.count(column) != 1 for column in COLUMNS):
            raise InputError(f"the first line must be point,label, not {shown(','.join(header))}")
        for line, cells in rows:
            if len(cells) > len(names):
                raise InputError(f"line {line} has {len(cells)} cells; give one point and one label a line")
            named = dict(zip(names, cells, strict=False))
            if missing := [column for column in COLUMNS if not named.get(column)]:
                raise InputError(f"line {line} has no {missing[0]}")
            examples.lines.append(line)
            examples.points.append(named["point"])
            examples.labels.append(named["label"])
    except InputError as error:
        raise InputError(f"{examples.name}: {error}") from None
    return examples
