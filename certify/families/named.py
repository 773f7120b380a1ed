"""Single classes that are known by name."""

from dataclasses import replace

from certify.families.shapes import cycle
from certify.model.classes import HypothesisClass

SQUARES = [f"{row}-{column}" for row in ("top", "middle", "bottom") for column in ("left", "middle", "right")]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
BLANK, NOUGHT, CROSS = range(3)


def hexagon() -> HypothesisClass:
    """The pseudo-cube of section 2 that is no cube, with the paper's labels 1 to 6 as names.

    Returns
    -------
    HypothesisClass
        It has DS dimension 2 and Natarajan dimension 1.

    Examples
    --------
    >>> len(hexagon())
    6
    """
    return replace(cycle(3), label_names=(("1", "3", "5"), ("2", "4", "6")))


def warmuth() -> HypothesisClass:
    """Warmuth's class: the cyclic shifts of 11000 and 11010.

    Its VC dimension is 2, yet it takes 3 points to tell any row from the rest.

    Returns
    -------
    HypothesisClass
        It has five coordinates and two labels.

    Examples
    --------
    >>> len(warmuth())
    10
    """
    words = [1, 1, 0, 0, 0], [1, 1, 0, 1, 0]
    return HypothesisClass.from_labels([word[i:] + word[:i] for word in words for i in range(5)])


def torus() -> HypothesisClass:
    """The 54 faces of a torus: the triangular lattice, in 3 colours, with periods (3,3) and (-3,6).

    A row lists a triangle's corners by colour. The Natarajan dimension is 1 and the DS dimension 3 (after
    Brukhim, Carmon, Dinur, Moran and Yehudayoff).

    Returns
    -------
    HypothesisClass
        It has three coordinates and nine labels.

    Examples
    --------
    >>> torus().shape()
    (54, 3, 9)
    """

    def corner(x: int, y: int) -> tuple[int, int]:
        # The two periods generate (3,3) and (0,9), so this is the vertex's copy with x < 3 and y < 9.
        x, y = x % 3, (y - x // 3 * 3) % 9
        return (x - y) % 3, x * 3 + y // 3

    shapes = [(0, 0), (1, 0), (0, 1)], [(1, 1), (1, 0), (0, 1)]
    triangles = (
        sorted(corner(x + dx, y + dy) for dx, dy in shape)
        for x in range(3)
        for y in range(9)
        for shape in shapes
    )
    return HypothesisClass.from_labels([[label for _, label in triangle] for triangle in triangles])


def tic_tac_toe() -> HypothesisClass:
    """The 958 boards on which a game can end when x starts: nine squares, and whether x has won.

    Returns
    -------
    HypothesisClass
        Its columns and labels have names.

    Examples
    --------
    >>> tic_tac_toe().shape()
    (958, 10, 3)
    """
    boards: set[tuple[int, ...]] = {(BLANK,) * 9}
    rows = []
    for turn in range(9):
        player = NOUGHT if turn % 2 else CROSS
        boards = {(*b[:i], player, *b[i + 1 :]) for b in boards for i in range(9) if b[i] == BLANK}
        won = {b for b in boards if any(all(b[i] == player for i in line) for line in LINES)}
        boards -= won
        rows += [(*b, int(player == CROSS)) for b in won]
    rows += [(*b, 0) for b in boards]
    return HypothesisClass.from_labels(rows, 3, [*SQUARES, "x-wins"], [("b", "o", "x")] * 9 + [("no", "yes")])
