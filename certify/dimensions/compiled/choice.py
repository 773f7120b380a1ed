"""Which cells suit a class."""

import numpy as np

from certify.dimensions.cells import numbered, rarer_sides
from certify.dimensions.compiled import binary, general
from certify.dimensions.compiled.walk import CompiledEngine, Costs
from certify.model.classes import HypothesisClass, SetFamily


def engine_for(H: HypothesisClass | SetFamily, list_size: int, costs: Costs) -> CompiledEngine:
    if isinstance(H, SetFamily) and list_size == 1:
        sides = rarer_sides(H)
    else:
        columns = [numbered(column) for column in H.table().rows.T]
        if list_size > 1 or any(column.max() > 1 for column in columns):
            shared = general.prepare(np.array(columns).reshape(H.coordinates, len(H)), list_size)
            return CompiledEngine(general.__name__, shared, costs)
        sides = [np.flatnonzero(column == (2 * np.count_nonzero(column) <= len(H))) for column in columns]
    starts, rows = np.cumsum([0, *map(len, sides)]), np.concatenate([np.empty(0, np.int32), *sides])
    return CompiledEngine(binary.__name__, binary.prepare(starts, rows, len(H)), costs)
