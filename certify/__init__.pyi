from . import families
from .dimensions.shattered import is_ample
from .dimensions.spanning import SpanningDegree, spanning_degree
from .extremal.small import all_classes
from .families.rules import from_rule
from .inclusion.graph import Edge, OneInclusionGraph, one_inclusion_graph
from .inclusion.orientation import Orientation, OrientedEdge, max_density, orient
from .inclusion.shifting import shift, shifting_fixed_point
from .io.points import read_points
from .io.reading import ListReading, Reading, read_class, read_list_class
from .io.writing import write_class
from .labels.conversion import ClassLike, as_class, as_list_class
from .labels.incidences import neighbourhoods
from .learning.agnostic import AgnosticLearner, ERMLearner
from .learning.bound_tables import BoundTable
from .learning.bounds import Bound
from .learning.curves import Curve
from .learning.examples import Examples, read_examples
from .learning.experiments import Measurement
from .learning.guarantees import Guarantee
from .learning.learners import AmplifiedLearner, OneInclusionLearner, ThreeStageLearner
from .learning.samples import ConflictError
from .learning.sizes import (
    AmplifiedSize,
    ThreeStageSize,
    amplified_size,
    expected_error_size,
    finite_class_size,
    hoeffding_size,
    loss_dimension_bound,
    paper_amplified_size,
    three_stage_size,
    vc_size,
)
from .measures.inequalities import Inequality, Range
from .measures.results import Dimension
from .model.bounds import box_bound, ds_bound, gap_factor, natarajan_bound
from .model.certificate import Certificate
from .model.classes import HypothesisClass, SetFamily
from .model.list_classes import ListClass
from .model.size_bound import SizeBound
from .model.spaces import Space
from .structure.operations import complement, dual, growth_function, projection, reduction, slice_at
from .structure.symmetry import Automorphisms, Symmetry, automorphisms, canonical_form, isomorphism
from .support.errors import InputError, NotVerifiedError
from .support.output import OutputExistsError
from .workflows.bound import bound, bound_table
from .workflows.census import Census, census, draw_maximum
from .workflows.curve import curve
from .workflows.dimension import dimension
from .workflows.find import find
from .workflows.finding import Finding, SearchInterrupted
from .workflows.match import Match, match
from .workflows.merge import merge
from .workflows.pin import NotPinnedError, Pins, pin
from .workflows.profile import Profile, profile
from .workflows.prove import prove
from .workflows.rebuild import Rebuild, Rebuilt, rebuild
from .workflows.sweep import Sweep, sweep

__version__: str

__all__ = [
    "AgnosticLearner",
    "AmplifiedLearner",
    "AmplifiedSize",
    "Automorphisms",
    "Bound",
    "BoundTable",
    "Census",
    "Certificate",
    "ClassLike",
    "ConflictError",
    "Curve",
    "Dimension",
    "ERMLearner",
    "Edge",
    "Examples",
    "Finding",
    "Guarantee",
    "HypothesisClass",
    "Inequality",
    "InputError",
    "ListClass",
    "ListReading",
    "Match",
    "Measurement",
    "NotPinnedError",
    "NotVerifiedError",
    "OneInclusionGraph",
    "OneInclusionLearner",
    "Orientation",
    "OrientedEdge",
    "OutputExistsError",
    "Pins",
    "Profile",
    "Range",
    "Reading",
    "Rebuild",
    "Rebuilt",
    "SearchInterrupted",
    "SetFamily",
    "SizeBound",
    "Space",
    "SpanningDegree",
    "Sweep",
    "Symmetry",
    "ThreeStageLearner",
    "ThreeStageSize",
    "all_classes",
    "amplified_size",
    "as_class",
    "as_list_class",
    "automorphisms",
    "bound",
    "bound_table",
    "box_bound",
    "canonical_form",
    "census",
    "complement",
    "curve",
    "dimension",
    "draw_maximum",
    "ds_bound",
    "dual",
    "expected_error_size",
    "families",
    "find",
    "finite_class_size",
    "from_rule",
    "gap_factor",
    "growth_function",
    "hoeffding_size",
    "is_ample",
    "isomorphism",
    "loss_dimension_bound",
    "match",
    "max_density",
    "merge",
    "natarajan_bound",
    "neighbourhoods",
    "one_inclusion_graph",
    "orient",
    "paper_amplified_size",
    "pin",
    "profile",
    "projection",
    "prove",
    "read_class",
    "read_examples",
    "read_list_class",
    "read_points",
    "rebuild",
    "reduction",
    "shift",
    "shifting_fixed_point",
    "slice_at",
    "spanning_degree",
    "sweep",
    "three_stage_size",
    "vc_size",
    "write_class",
]
