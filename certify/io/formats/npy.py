"""NumPy's .npy files. Nothing is ever unpickled."""

import io
import math

from numpy.lib import format as npy

from certify.io.files import File, damaged
from certify.labels.objects import object_table
from certify.labels.table import Table
from certify.labels.unclear import unclear
from certify.model.classes import require_table_fits
from certify.support.errors import InputError

MAX_HEADER = 2**21  # bytes. It names each column of a record array, and parsing it takes 100 times its room.


def read(file: File) -> Table:
    stream, options = io.BytesIO(file.data), file.options
    with damaged(".npy file"):
        # The header alone could ask for any amount of memory, so it is judged first.
        first_version = npy.read_magic(stream) == (1, 0)
        if not first_version and int.from_bytes(file.data[8:12], "little") > MAX_HEADER:
            raise InputError(f"the array's header is past the size limit of {MAX_HEADER:,} bytes")
        read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
        shape, _, dtype = read_header(stream, max_header_size=MAX_HEADER)
        if dtype.hasobject:
            raise InputError("the array holds objects, and unpickling them could run code; use .astype(int)")
        require_table_fits(math.prod(shape[:1]), max(1, math.prod(shape[1:])))
        if math.prod(shape) * dtype.itemsize > len(file.data) - stream.tell():
            raise InputError(f"the .npy file is cut short: it does not hold an array of the shape {shape}")
        stream.seek(0)
        array = npy.read_array(stream, allow_pickle=False, max_header_size=MAX_HEADER)
        if stream.read(1):
            raise InputError("the file holds several arrays, one after another; save them as one")
        if array.ndim == 3 and not options.lists:
            scores = "probabilities, of which to save array.argmax(axis=-1)"
            raise unclear(f"the array has the shape {shape}, so it holds {scores}, or else lists", lists=True)
        # Weights of edges, and columns that are left out, may well be measurements.
        others = options.input_format == "edges" or options.long or options.drop
        return object_table(array, literal=bool(options.literal or others))
