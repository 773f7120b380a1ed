"""Reading a file of points, with one row of numbers for each."""

import os
from collections.abc import Sequence
from fractions import Fraction

from certify.io.files import File, naming, read_bytes
from certify.io.flags import ReadOptions
from certify.io.reading import content_of
from certify.io.tables import find_column
from certify.labels.cells import shown
from certify.labels.table import Table
from certify.labels.unclear import UnclearError
from certify.support.errors import InputError
from certify.support.numbers import exact
from certify.support.wording import option


def read_points(
    path: str | os.PathLike[str], *, header: bool | None = None, drop: Sequence[str | int] = ()
) -> list[list[Fraction]]:
    """Read points from a table, exactly as their numbers are written.

    Parameters
    ----------
    path
        The file, in any format that holds a table, or "-" for standard input.
    header
        Whether the first line holds names. By default it does if it holds no number.
    drop
        The columns that are no features, by name or by index from 0.

    Returns
    -------
    list of list of Fraction
        One list for each row of the file.

    Raises
    ------
    InputError
        If a cell is no number, or if the first line could be either names or a point.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "points.csv")).write_text("x,kind\\n0.5,cat\\n2,dog\\n")
    ...     read_points(path, drop=["kind"])
    [[Fraction(1, 2)], [Fraction(2, 1)]]
    """
    with naming(path):
        try:
            table = content_of(File.unpacked(read_bytes(path), path, ReadOptions()))
        except UnclearError as error:  # the reading flags are for a class, and not for this file
            raise InputError(error.doubt) from None
        if not isinstance(table, Table):
            raise InputError("the file must be a table with one point in each row")
        rows = table.cells()
        has_header = table.names is None and (_starts_with_names(rows) if header is None else header)
        names = tuple(rows[0]) if has_header else table.names or ()
        dropped = {find_column(column, names, len(rows[0])) for column in drop}
        if names[:1] == ("",):  # the index that pandas and R save
            dropped.add(0)
        kept = [j for j in range(len(rows[0])) if j not in dropped]
        return [[_number(table, rows[u][j], u, j) for j in kept] for u in range(has_header, len(rows))]


def _starts_with_names(rows: list[list[str]]) -> bool:
    first, rest = rows[0], [exact(cell) for row in rows[1:] for cell in row]
    counting = [cell for cell in first if cell] == [str(j) for j in range(len(first) - (first[0] == ""))]
    if counting and first[0] and any(number is not None and number.denominator > 1 for number in rest):
        either = " or ".join(option("header", value) for value in (True, False))
        raise InputError(
            f"the first line could be a point, or the column numbers that pandas saves: give {either}"
        )
    return (counting and not first[0]) or all(exact(cell) is None for cell in first)


def _number(table: Table, cell: str, u: int, j: int) -> Fraction:
    if (number := exact(cell)) is None:
        advice = f"If that column is no feature, give {option('drop', j)}"
        raise InputError(f"{table.place(u, j)} holds {shown(cell)}, which is no finite number. {advice}")
    return number
