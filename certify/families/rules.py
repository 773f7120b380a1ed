"""Every labelling that a kind of rule gives some points. Nothing is sampled, and all arithmetic is exact."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any

from certify.families.cones import linear_labellings
from certify.families.limits import parameter
from certify.families.points import Points, PointsLike
from certify.labels.conversion import as_class
from certify.model.classes import HypothesisClass, require_table_fits
from certify.support.errors import InputError


def trees(points: PointsLike, labels: int = 2, depth: int = 2) -> HypothesisClass:
    """The labellings of the points by decision trees whose nodes compare one feature with a threshold.

    Parameters
    ----------
    points
        One row of numbers for each point. A repeated point counts once.
    labels
        The number of labels k, any of which may stand at any leaf.
    depth
        The most comparisons on the way to a leaf.

    Returns
    -------
    HypothesisClass
        One column for each distinct point, in their order.

    Raises
    ------
    InputError
        If a coordinate is no finite number, or if the table would be past the size limit.

    Examples
    --------
    Two comparisons give the corners of a square every labelling.

    >>> len(trees([(0, 0), (0, 1), (1, 0), (1, 1)], depth=2))
    16
    """
    given = Points(points, parameter(labels, "the number of labels"))
    given.require_room(given.labels)
    cuts = {lower for chain in given.lower_sets() for lower in chain}

    @cache
    def labellings(members: int, depth: int) -> set[int]:
        """Those of the points `members`. Each extends to all the points, so its count is a lower bound."""
        found = {given.painted(members, label) for label in range(given.labels)}
        everything = given.labels ** min(members.bit_count(), 64)
        for side in {members & lower for lower in cuts} - {0, members} if depth else ():
            left, right = (
                labellings(part, min(depth, part.bit_count()) - 1) for part in (side, members ^ side)
            )
            given.require_room(len(left) * len(right))
            found.update(first | second for first in left for second in right)
            given.require_room(len(found))
            if len(found) == everything:
                break
        return found

    depth = parameter(depth, "the depth", 0)
    # Each cut adds a leaf, so a deep tree is refused before it is searched.
    given.require_room(given.labels ** min(depth + 1, given.n, 64))
    return given.table(labellings(given.everything, depth if given.labels > 1 else 0))


def stumps(points: PointsLike, labels: int = 2) -> HypothesisClass:
    """The labellings of the points by stumps, which compare one feature with a threshold.

    Parameters
    ----------
    points
        One row of numbers for each point. A repeated point counts once.
    labels
        The number of labels k. The two sides may have the same label.

    Returns
    -------
    HypothesisClass
        One column for each distinct point, in their order.

    Raises
    ------
    InputError
        If a coordinate is no finite number, or if the table would be past the size limit.

    Examples
    --------
    >>> list(stumps([1, 2, 3]))
    [(0, 0, 0), (0, 0, 1), (0, 1, 1), (1, 0, 0), (1, 1, 0), (1, 1, 1)]
    """
    return trees(points, labels, depth=1)


def boxes(points: PointsLike) -> HypothesisClass:
    """The sets that axis-parallel boxes cut from the points, the empty one included. Inside is the label 1.

    Parameters
    ----------
    points
        One row of numbers for each point. A repeated point counts once.

    Returns
    -------
    HypothesisClass
        One column for each distinct point, in their order.

    Raises
    ------
    InputError
        If a coordinate is no finite number, or if the table would be past the size limit.

    Examples
    --------
    Rectangles shatter the four tips of a diamond.

    >>> len(boxes([(0, 1), (1, 0), (0, -1), (-1, 0)]))
    16
    """
    given = Points(points, 2)
    found = {0, given.everything}
    for chain in given.lower_sets():
        for sides in chain, [given.everything ^ lower for lower in chain]:
            before = list(found)
            for side in sides:
                found.update(map(side.__and__, before))
                given.require_room(len(found))
    return given.table(found)


def linear(points: PointsLike, labels: int = 2) -> HypothesisClass:
    """The labellings of the points by linear predictors: x gets the label a with the largest w_a·x + b_a.

    With two labels these are the half-spaces. Breaking ties in a fixed order gives no further labelling.

    Parameters
    ----------
    points
        One row of numbers for each point, in any position. A repeated point counts once.
    labels
        The number of labels k.

    Returns
    -------
    HypothesisClass
        One column for each distinct point, in their order.

    Raises
    ------
    InputError
        If a coordinate is no finite number, or if the table or the work would be past its limit.

    Examples
    --------
    Lines give n points in convex position n(n-1) + 2 labellings.

    >>> len(linear([(x, x * x) for x in range(10)]))
    92
    """
    given = Points(points, parameter(labels, "the number of labels"))
    return given.table(linear_labellings(given))


def from_rule(
    rule: Callable[[Any, Any], Hashable], parameters: Iterable[Any], points: Iterable[Any]
) -> HypothesisClass:
    """The class of the labellings that a function gives the points, one for each of its parameters.

    A certificate is about this table. If the parameters are a sample of a larger family, the dimensions of
    the table are only lower bounds for that family.

    Parameters
    ----------
    rule
        `rule(parameter, point)` is a label: a number, a truth value or a string.
    parameters
        Any objects. They are taken one at a time, so a generator will do.
    points
        Any objects, one for each column.

    Returns
    -------
    HypothesisClass
        The distinct labellings, with labels numbered as `as_class` numbers them.

    Raises
    ------
    InputError
        If there is no parameter, if a value is no label, or once the table passes the size limit.

    Examples
    --------
    >>> list(from_rule(lambda m, x: x % m, parameters=[1, 2, 3], points=[3, 4, 5]))
    [(0, 0, 0), (0, 1, 2), (1, 0, 1)]
    """
    columns, rows = list(_items(points)), set()
    for value in _items(parameters):
        row = tuple([rule(value, point) for point in columns])
        if not all(isinstance(label, Hashable) for label in row):
            raise InputError(f"the rule must give one label, but for {value!r:.40} it gives {row!r:.60}")
        rows.add(row)
        require_table_fits(len(rows), len(columns))
    if not rows:
        raise InputError("there must be at least one parameter")
    return as_class(list(rows)).table()


def _items(values: Any) -> Any:
    """A data frame stands for its rows, though a loop over it would give the names of its columns."""
    return values.to_numpy() if hasattr(values, "columns") else values
