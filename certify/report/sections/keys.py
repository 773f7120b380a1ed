"""What the numbers in a report stand for."""

from collections.abc import Iterator

from certify.model.classes import SetFamily
from certify.report.document import Block, Line, Name, Paragraph, Section, Table
from certify.report.limits import GRAPH_NODES
from certify.report.sections import sets
from certify.report.subject import Cells, Subject, listed


def rows(subject: Subject) -> list[Block]:
    """The class itself, unless it is too long to help. The page's peeling has every row of a large one."""
    H, limits = subject.hypotheses, subject.limits
    if len(H) > (GRAPH_NODES if limits.draws and subject.of_kind("sauer") else limits.table_rows):
        return []
    if isinstance(H, SetFamily):
        return sets.members(subject, H)
    everywhere = range(H.coordinates)
    header: Cells = ["Row", ("(", *listed(everywhere, lambda j: (subject.names.coordinate(j),)), ")")]
    lines: Iterator[Cells] = ([str(u), subject.row(u, everywhere)] for u in range(len(H)))
    return subject.table(header, lines, len(H))


def names_and_numbers(subject: Subject) -> list[Section]:
    """The key from users' names to the numbers that the certificate holds."""
    H, names = subject.hypotheses, subject.names
    if subject.has_sets or not any(names.named_labels(j) for j in range(H.coordinates)):
        return []

    def labels(j: int) -> Line:
        return listed(range(names.named_labels(j)), lambda v: (f"{v}: ", names.label(j, v))) or ("(numbers)",)

    lines: Iterator[Cells] = ([str(j), (names.coordinate(j),), labels(j)] for j in range(H.coordinates))
    key = Paragraph("The certificate holds numbers. In a formula, the name of a label stands for its number.")
    table = subject.table(["$j$", "Coordinate", "Labels"], lines, H.coordinates)
    return [Section("Names and numbers", [key, *table])]


def names_in_full(subject: Subject) -> list[Section]:
    """Every name that the report has cut short."""
    lines: list[Cells] = [
        [f"Coordinate {j}" + ("" if v is None else f", label {v}"), (Name(name.text), ": ", Name(name.full))]
        for (j, v), name in subject.names.cut.items()
    ]
    return [Section("Long names", [Table(["Name of", "As shown: in full"], lines)])] if lines else []
