"""Files of examples: CSV with the columns `point` and `label`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from certify.io.reading import read_columns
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
    r"""Read labelled examples from a table with the columns `point` and `label`, in any order among others.

    Parameters
    ----------
    path
        The file, or "-" for standard input.

    Returns
    -------
    Examples
        The `points` and `labels`, as strings.

    Raises
    ------
    InputError
        If the file cannot be read, lacks one of the columns, or has an empty cell in one.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "seen.csv").write_text("label,point\ncat,0\ndog,2\n")
    ...     seen = read_examples(f"{folder}/seen.csv")
    >>> seen.points, seen.labels
    (['0', '2'], ['cat', 'dog'])
    """
    examples = Examples("standard input" if path == "-" else os.fspath(path), [], [], [])
    for line, (point, label) in read_columns(path, COLUMNS):
        examples.lines.append(line)
        examples.points.append(point)
        examples.labels.append(label)
    return examples
