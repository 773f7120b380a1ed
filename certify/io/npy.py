"""NumPy's .npy files. Nothing is ever unpickled."""

import io
import math
from tokenize import TokenError
from typing import Any

from numpy.lib import format as npy
from numpy.typing import NDArray

from certify.model.classes import require_table_fits
from certify.support.errors import InputError

MAGIC = b"\x93NUMPY"


def npy_array(data: bytes) -> NDArray[Any]:
    file = io.BytesIO(data)
    try:
        # The header alone could ask for any amount of memory, so it is judged first.
        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        )
        shape, _, dtype = read_header(file)
        if dtype.hasobject:
            raise InputError(
                "the array holds Python objects, and unpickling them could run code; "
                "save it again after .astype(int) or .astype(str)"
            )
        require_table_fits(math.prod(shape[:1]), max(1, math.prod(shape[1:])))
        if math.prod(shape) * dtype.itemsize > len(data) - file.tell():
            raise InputError(f"the .npy file is cut short: it does not hold an array of the shape {shape}")
        file.seek(0)
        array: NDArray[Any] = npy.read_array(file, allow_pickle=False)
        if dtype.kind in "UV":
            array.tolist()  # NumPy checks the characters of a damaged file only now
    except InputError:
        raise
    except (ValueError, SyntaxError, TokenError, TypeError, OverflowError, SystemError) as error:
        raise InputError(f"the file is not a valid .npy file: {error}") from None
    if file.read(len(MAGIC)) == MAGIC:
        raise InputError("the file holds several arrays, one after another; save them as one")
    return array
