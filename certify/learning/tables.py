"""Tables of our own figures as text, which reads the same in a terminal and in a notebook."""

from collections.abc import Sequence


def tabulated(rows: Sequence[Sequence[str]]) -> str:
    """Columns aligned to the right. The first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)
