"""How the reports show the dimensions of `certify.measures.teaching`."""

from certify.report.explained import Explained
from certify.report.sections import mistake_trees, teaching_sets, terms

TEACHING = Explained(
    (terms.TEACHING_SET, terms.TEACHING),
    ("A row that is hard to teach", teaching_sets.hard_row),
    ("A teaching set for each row", teaching_sets.sets),
)
RECURSIVE_TEACHING = Explained(
    (terms.TEACHING_SET, terms.RECURSIVE_TEACHING),
    ("A subclass that is hard to teach", teaching_sets.hard_subclass),
    ("A teaching order", teaching_sets.order),
)
LITTLESTONE = Explained(
    (terms.LITTLESTONE,),
    ("A mistake tree", mistake_trees.tree),
    ("No deeper mistake tree", mistake_trees.no_deeper_tree),
)
