"""Sets of rows as the bits of an integer: bit u stands for row u."""

import numpy as np
from numpy.typing import NDArray


def to_bits(members: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")
