"""An order of the rows, and for each one product that is 1 on it and 0 on all later rows.

Pick a coordinate j and a label v. The rows with x_j = v go first, recursively, each with a factor on j.
The others need none. The factor is low where j shows at most ℓ labels, so those splits are taken first.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from certify.model.classes import HypothesisClass
from certify.sauer.polynomials import Factor, Product, low_factor

Indices = NDArray[np.integer]

PATIENCE, MANY_LABELS = 2**25, 64  # array entries read in one block before a column of many labels goes whole


def split(H: HypothesisClass, list_size: int, degree: int) -> Iterator[tuple[int, Product]]:
    """Yield each row with its product. `degree` only says when high factors may be spent freely."""
    # Number the pairs (j, v) that occur, so that one count covers every column.
    cells = np.empty(H.rows.shape, np.int32, order="F")
    pairs: list[tuple[int, int]] = []
    for j in range(H.coordinates):
        labels, numbers = np.unique(H.rows[:, j], return_inverse=True)
        cells[:, j] = numbers + len(pairs)
        pairs += [(j, v) for v in labels.tolist()]
    columns = np.array([j for j, _ in pairs], np.intp)
    spare = min(degree, H.coordinates - 1)

    def block(
        rows: Indices, cells: Indices, ids: Indices, product: Product, high: int
    ) -> Iterator[tuple[int, Product]]:
        if len(rows) == 1:
            yield int(rows[0]), product
            return
        if len(ids) > 4 * cells.size:  # renumber, so that the work is in step with the block
            used, numbers = np.unique(cells, return_inverse=True)
            ids, cells = ids[used], numbers.reshape(cells.shape)
        column = columns[ids]
        counts = np.bincount(cells.ravel(order="K"), minlength=len(ids))
        waiting, left, patience = np.ones(len(rows), bool), len(rows), PATIENCE + 16 * cells.size
        while left > 1:
            patience -= len(ids) + len(rows)
            shown = np.flatnonzero(counts)
            labels_beside = np.bincount(column[shown])[column[shown]]
            rank = np.where(labels_beside > 1, counts[shown] + (labels_beside > list_size) * left, 3 * left)
            best = int(rank.argmin())
            is_high = bool(labels_beside[best] > list_size)
            j, v = pairs[ids[shown[best]]]
            if is_high and patience < 0 and labels_beside[best] > list_size + MANY_LABELS:
                # Choosing afresh for each of very many labels takes quadratic time, so take them in one go.
                last = shown[column[shown] == j]
                last = last[counts[last].argsort(kind="stable")[-list_size:]]
                (taken,) = np.nonzero(waiting & ~np.isin(cells[:, j], last))
                taken = taken[np.lexsort((cells[taken, j], counts[cells[taken, j]]))]
                for part in np.split(taken, np.flatnonzero(np.diff(cells[taken, j])) + 1):
                    indicator = pairs[ids[cells[part[0], j]]]
                    yield from block(rows[part], cells[part], ids, (*product, indicator), high + 1)
            elif is_high and counts[shown[best]] == 1 and high < spare:
                # Every row with a label of its own can go at once, which spares most of the recursion.
                (places,) = np.nonzero(waiting)
                where = np.unique(column[counts == 1])
                own = (counts == 1)[cells[places[:, None], where]]
                chosen = own.any(axis=1)
                taken, at = places[chosen][: left - 1], where[own.argmax(axis=1)[chosen][: left - 1]]
                for row, pair in zip(rows[taken].tolist(), ids[cells[taken, at]].tolist(), strict=True):
                    yield row, (*product, pairs[pair])
            else:
                (taken,) = np.nonzero((cells[:, j] == shown[best]) & waiting)
                factor: tuple[Factor, ...] = ((j, v),)
                if not is_high:
                    labels = [pairs[pair][1] for pair in ids[shown[column[shown] == j]].tolist()]
                    factor = low_factor(j, v, [a for a in labels if a != v])
                yield from block(rows[taken], cells[taken], ids, product + factor, high + is_high)
            waiting[taken] = False
            left -= len(taken)
            counts -= np.bincount(cells[taken].ravel(), minlength=len(ids))
        yield int(rows[waiting.argmax()]), product

    return block(np.arange(len(H)), cells, np.arange(len(pairs)), (), 0)
