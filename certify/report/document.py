"""What a report is made of, in no particular format.

A `str` is always our own prose, in which $...$ marks mathematics. Mathematics is Unicode, with _{...} and
^{...}. Whatever a user wrote is a `Name`, which no format reads as markup.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

SCRIPT = re.compile(r"([_^])\{([^{}]*)\}")


@dataclass(frozen=True)
class Name:
    """A user's text, with its control characters already spelt out. If cut short, `full` has it all."""

    text: str
    full: str = ""


@dataclass(frozen=True)
class Ratio:
    above: tuple[str | Name, ...]
    below: tuple[str | Name, ...]


@dataclass(frozen=True)
class Math:
    """A formula that stays on one line. `high` marks a factor whose degree is at least ℓ."""

    parts: tuple[str | Name | Ratio, ...]
    high: bool = False


Span = str | Name | Math
Line = tuple[Span, ...]


def pieces(line: Line | str) -> Iterator[Span]:
    """The spans of a line, with the mathematics taken out of the prose."""
    for span in (line,) if isinstance(line, str) else line:
        if isinstance(span, str):
            yield from (Math((part,)) if i % 2 else part for i, part in enumerate(span.split("$")) if part)
        else:
            yield span


def joined(lines: Sequence[Line], separator: str = ", ") -> Line:
    return tuple(span for i, line in enumerate(lines) for span in ((separator, *line) if i else line))


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


@dataclass(frozen=True)
class Paragraph:
    """`aside` marks a remark on the report itself, such as what it leaves out."""

    line: Line | str
    aside: bool = False


@dataclass(frozen=True)
class Theorem:
    """What the claims prove together."""

    lines: Sequence[Line | str]


@dataclass(frozen=True)
class Gaps:
    """What they leave open."""

    lines: Sequence[Line | str]


@dataclass(frozen=True)
class Table:
    header: Sequence[Line | str]
    rows: Sequence[Sequence[Line | str]]


@dataclass(frozen=True)
class Matrix:
    """Q_t(h_u) for t and u among `steps`. A `picture` keeps only "0", "1" and "*" for any other value."""

    steps: list[int]
    entries: list[list[str]]
    picture: bool

    def runs(self) -> Iterator[tuple[int, int, int, str]]:
        """Each run of equal entries in a row: its row, its first column, its length and the entry."""
        for y, row in enumerate(self.entries):
            x = 0
            for entry, run in groupby(row):
                length = len(list(run))
                yield y, x, length, entry
                x += length


@dataclass(frozen=True)
class Neighbour:
    step: int
    coordinate: int
    label: Span


@dataclass(frozen=True)
class Step:
    """One step of the peeling. `cells` is its row, or in a wide class the part of it that matters."""

    number: int
    row: int
    cells: dict[int, Span]
    pattern: Line
    direction: int | None
    neighbours: list[Neighbour]
    all_listed: bool
    remark: Line
    terms: list[Line]
    monomials: list[Line]

    def sentence(self) -> Line:
        """The remark on its neighbours, naming those that are listed."""
        listed = ", ".join(f"$h_{{{neighbour.step}}}$" for neighbour in self.neighbours)
        return *self.remark, f" ({listed}{'' if self.all_listed else ', …'})." if listed else "."


@dataclass(frozen=True)
class Peeling:
    """The steps that are shown, out of `total`. `figure` has one mark for each row, or says why not."""

    steps: list[Step]
    total: int
    whole_rows: bool
    coordinates: dict[int, Span]
    matrix: Matrix
    matrix_caption: str
    figure: "Figure | Paragraph | None"


@dataclass(frozen=True)
class Link:
    """An edge of a drawing. `step` is that of the row that it stands for, if it stands for one."""

    source: int
    target: int
    colour: int
    title: str = ""
    step: int | None = None


@dataclass(frozen=True)
class Node:
    """A row, with its `step` in a peeling; or a label on one `side`, with the `steps` of its rows."""

    label: str
    title: str
    pattern: str = ""
    step: int | None = None
    side: int | None = None
    steps: Sequence[int] = ()
    marked: bool = False


@dataclass(frozen=True)
class Figure:
    """A graph, which only the page draws. The texts of its nodes and links are plain, never prose.

    `use` ends the caption on a screen.
    """

    nodes: list[Node]
    links: list[Link]
    caption: Line | str
    legend: dict[int, Span] = field(default_factory=dict)
    directed: bool = False
    sides: tuple[Span, Span] | None = None
    use: str = ""


@dataclass(frozen=True)
class Bars:
    """Sizes side by side, each with its words and a length from 0 to 1. Only the page draws them."""

    bars: list[tuple[str, str, float]]
    caption: str


@dataclass(frozen=True)
class Tree:
    """A node with its text. Each branch has a label, and leads to a further tree."""

    text: Line
    branches: Sequence[tuple[Line, "Tree"]] = ()


Block = Tree | Paragraph | Theorem | Gaps | Table | Peeling | Figure | Bars


@dataclass(frozen=True)
class Section:
    """The section of a claim has its index and its statement, and the blocks are its proof."""

    title: str
    blocks: Sequence[Block]
    claim: int | None = None
    statement: str = ""


@dataclass(frozen=True)
class Document:
    """The report on a verified certificate. The author's `title` and the `subject` are plain text."""

    title: str
    subject: str
    digest: str
    sections: list[Section]
