"""The definitions that a report states, so that it can be read without the manual."""

PAPER = "An Optimal Sauer Lemma Over $k$-ary Alphabets"

PSEUDO_CUBE = (
    "Two patterns are neighbours in a direction if they differ at that coordinate alone. An "
    "$(ℓ + 1)$-pseudo-cube is a non-empty set of patterns in which each has at least $ℓ$ neighbours in every "
    "direction."
)
DS = "The $ℓ$-DS dimension is the largest number of coordinates on which the patterns of $H$ include one."
LIST_DS = (
    "A row realises a pattern if its lists hold the pattern's labels. The $ℓ$-DS dimension of the list "
    "predictors is the largest number of coordinates on which the realised patterns include an "
    "$(ℓ + 1)$-pseudo-cube."
)
NATARAJAN = (
    "The $ℓ$-Natarajan dimension is the largest number of coordinates on which the patterns of $H$ include a "
    "cube: a product of sets of $ℓ + 1$ labels, its sides."
)
EXPONENTIAL = (
    "The $ℓ$-exponential dimension is the largest $s$ such that $H$ shows at least $(ℓ + 1)^{s}$ patterns on "
    "some $s$ coordinates."
)
GRAPH = (
    "A row holds a pair of a coordinate and a label if it has that label there. A set of pairs is shattered "
    "if each of its subsets is exactly what some row holds of it; its coordinates are the points, and its "
    "labels the pivot. The graph dimension is the largest size of such a set."
)
DISTINCT = "On distinct points, no two of the pairs may share a coordinate."
TEACHING_SET = (
    "A teaching set for a row, in a subclass, is a set of coordinates on which no other row of the subclass "
    "agrees with it."
)
TEACHING = (
    "The teaching dimension is the least $d$ such that every row has a teaching set in $H$ of at most $d$ "
    "coordinates."
)
RECURSIVE_TEACHING = (
    "The recursive teaching dimension is the least $d$ such that in every non-empty subclass some row has a "
    "teaching set of at most $d$ coordinates."
)
LITTLESTONE = (
    "A mistake tree is a full tree with a coordinate at each node, in which $ℓ + 1$ edges with different "
    "labels leave each node, and each path from the root to a leaf has the labels of some row. The "
    "$ℓ$-Littlestone dimension is the greatest depth of such a tree."
)
DENSITY = (
    "An edge $e$ of a class is a maximal set of its rows that agree everywhere but at one coordinate. The "
    "$ℓ$-density of a class is the sum of $|e| - ℓ$ over its edges with more than $ℓ$ rows, divided by its "
    "size, and the maximum is over the non-empty subclasses of $H$. A list orientation lets each edge keep "
    "at most $ℓ$ of its rows, and the out-degree of a row is the number of its edges that leave it out."
)
BOUND = (
    "The DS bound for $ℓ$ and $d$ is $∑_{i ≤ d} C(n, i) (k - λ)^{i} λ^{n - i}$, where $λ$ is the smaller of "
    f"$ℓ$ and $k$. The optimal Sauer lemma (Theorem 2.1 of the paper {PAPER}) says that $|H|$ is at most the "
    "bound for its $ℓ$-DS dimension."
)
MAXIMUM = (
    "A class is maximum for $d$ if its dimension is at most $d$ and its size is that bound. A symmetry "
    "permutes the coordinates, and the labels at each, and two classes are isomorphic if one maps the first "
    "onto the second."
)
VC = (
    "With two labels, the 1-DS dimension is the VC dimension: the size of a largest set of points of which "
    "every subset is what some row holds of it."
)
