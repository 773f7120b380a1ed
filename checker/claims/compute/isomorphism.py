"""Whether some symmetry maps one class onto another.

Two classes in one [k]^n are isomorphic exactly when their rows can be put in orders under which the columns
group the rows in the same ways, whatever the labels and the order of the columns.
"""

from collections.abc import Hashable
from itertools import combinations
from operator import ne

from checker.core.compute.work import Work
from checker.core.syntax.classes import Row


def isomorphic_pair(classes: list[list[Row]], work: Work) -> list[int] | None:
    """The places of two isomorphic classes, or None. All the classes have the same size.

    Shortcut: an isomorphism keeps the colours of rows, so only classes with the same colours are compared.
    """
    palette: dict[Hashable, int] = {}
    colours = [row_colours(rows, palette, work) for rows in classes]
    alike: dict[tuple[int, ...], list[int]] = {}
    for i, own in enumerate(colours):
        alike.setdefault(tuple(sorted(own)), []).append(i)
    for group in alike.values():
        for i, j in combinations(group, 2):
            if can_be_matched(classes[i], colours[i], classes[j], colours[j], work):
                return [i, j]
    return None


def row_colours(rows: list[Row], palette: dict[Hashable, int], work: Work) -> list[int]:
    """Each row is coloured by its distances to the others, and then by those together with their colours."""
    work.spend(len(rows) ** 2 * (10 + len(rows[0])))
    distances = [[sum(map(ne, row, other)) for other in rows] for row in rows]
    colours = [0] * len(rows)
    for _ in range(2):
        views = [tuple(sorted(zip(apart, colours, strict=True))) for apart in distances]
        colours = [palette.setdefault(view, len(palette)) for view in views]
    return colours


def can_be_matched(
    H: list[Row], H_colours: list[int], G: list[Row], G_colours: list[int], work: Work
) -> bool:
    """Try to give each row of H in turn a row of G, as long as the rows so far are grouped alike."""
    orders: list[list[int]] = [[]]
    while orders:
        order = orders.pop()
        t = len(order)
        work.spend(len(G) + 4 * (t + 2) * (len(H[0]) + 2))
        if groupings(H[:t]) != groupings([G[u] for u in order]):
            continue
        if t == len(H):
            return True
        orders += [[*order, u] for u in range(len(G)) if G_colours[u] == H_colours[t] and u not in order]
    return False


def groupings(rows: list[Row]) -> list[list[int]]:
    """For each column, the first row that agrees there with each row. The columns are then sorted."""
    return sorted([column.index(label) for label in column] for column in zip(*rows, strict=True))
