"""Which cells suit a class."""

from certify.dimensions.cells import numbered_columns, rarer_sides
from certify.dimensions.compiled import binary, cubes, exponential, general
from certify.dimensions.compiled.walk import CompiledEngine
from certify.dimensions.tasks import Costs
from certify.model.classes import HypothesisClass, SetFamily


def ds_engine(H: HypothesisClass | SetFamily, list_size: int, costs: Costs) -> CompiledEngine:
    if list_size > 1 or not isinstance(H, SetFamily):
        columns = numbered_columns(H.table())
        if list_size > 1 or columns.max(initial=0) > 1:
            return CompiledEngine(general.__name__, general.prepare(columns, list_size), costs)
    return CompiledEngine(binary.__name__, binary.prepare(*rarer_sides(H), len(H)), costs)


def natarajan_engine(H: HypothesisClass, list_size: int, costs: Costs) -> CompiledEngine:
    return CompiledEngine(cubes.__name__, general.prepare(numbered_columns(H), list_size), costs)


def exponential_engine(H: HypothesisClass, list_size: int, costs: Costs) -> CompiledEngine:
    shared = exponential.prepare(numbered_columns(H), list_size)
    return CompiledEngine(exponential.__name__, shared, costs, best_first=True)
