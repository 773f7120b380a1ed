from . import families
from .dimensions.kinds import Dimension, dimension
from .dimensions.spanning import SpanningDegree, spanning_degree
from .inclusion.graph import OneInclusionGraph, one_inclusion_graph
from .inclusion.orientation import Orientation, max_density, orient
from .inclusion.shifting import shift, shifting_fixed_point
from .io.graphs import neighbourhoods
from .io.predictors import as_list_class, read_list_class
from .io.reading import read_class
from .labels.conversion import as_class
from .learning.learners import AmplifiedLearner, OneInclusionLearner, ThreeStageLearner
from .learning.samples import ConflictError
from .learning.sizes import (
    amplified_size,
    expected_error_size,
    hoeffding_size,
    loss_dimension_bound,
    paper_amplified_size,
    three_stage_size,
    vc_size,
)
from .model.bounds import ds_bound, natarajan_bound
from .model.certificate import Certificate
from .model.classes import HypothesisClass, SetFamily
from .model.list_classes import ListClass
from .model.size_bound import SizeBound
from .model.spaces import Space
from .support.errors import InputError, NotVerifiedError
from .support.output import OutputExistsError
from .workflows.profile import Profile, profile
from .workflows.prove import prove

__all__ = [
    "AmplifiedLearner",
    "Certificate",
    "ConflictError",
    "Dimension",
    "HypothesisClass",
    "InputError",
    "ListClass",
    "NotVerifiedError",
    "OneInclusionGraph",
    "OneInclusionLearner",
    "Orientation",
    "OutputExistsError",
    "Profile",
    "SetFamily",
    "SizeBound",
    "Space",
    "SpanningDegree",
    "ThreeStageLearner",
    "amplified_size",
    "as_class",
    "as_list_class",
    "dimension",
    "ds_bound",
    "expected_error_size",
    "families",
    "hoeffding_size",
    "loss_dimension_bound",
    "max_density",
    "natarajan_bound",
    "neighbourhoods",
    "one_inclusion_graph",
    "orient",
    "paper_amplified_size",
    "profile",
    "prove",
    "read_class",
    "read_list_class",
    "shift",
    "shifting_fixed_point",
    "spanning_degree",
    "three_stage_size",
    "vc_size",
]
