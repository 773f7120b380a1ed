"""How the reports show the dimensions of `certify.measures.shattering`."""

from certify.report.explained import Explained
from certify.report.sections import cases, cubes, terms, witnesses

DS = Explained(
    (terms.PSEUDO_CUBE, terms.DS),
    ("A pseudo-cube", witnesses.pseudo_cube),
    ("No larger pseudo-cube", cases.no_pseudo_cube),
)
LIST_DS = Explained(
    (terms.PSEUDO_CUBE, terms.LIST_DS),
    ("A realised pseudo-cube", witnesses.realised_pseudo_cube),
    ("No larger realised pseudo-cube", cases.no_realised_pseudo_cube),
    qualifier=" of the list predictors",
)
NATARAJAN = Explained((terms.NATARAJAN,), ("A cube", witnesses.cube), ("No larger cube", cubes.no_cube))
EXPONENTIAL = Explained(
    (terms.EXPONENTIAL,),
    ("Enough patterns", witnesses.enough_patterns),
    ("Too few patterns on larger sets", cases.too_few_patterns),
)
GRAPH = Explained(
    (terms.GRAPH,),
    ("A pivot", witnesses.pivot),
    ("No pivot on more points", cases.no_pivot),
    repeats_points=True,
)
GRAPH_DISTINCT = Explained(
    (terms.GRAPH, terms.DISTINCT),
    ("A pivot on distinct points", witnesses.pivot),
    ("No pivot on more distinct points", cases.no_pivot_on_distinct_points),
)
