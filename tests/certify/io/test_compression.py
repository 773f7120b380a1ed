"""Every stream of a compressed file is read, or the file is refused."""

import bz2
import gzip
import lzma
import random

import pytest

from certify import InputError
from certify.io.reading import parse

PACKERS = {"gzip": gzip.compress, "bzip2": bz2.compress, "xz": lzma.compress}
PACKERS["lzma"] = lambda data: lzma.compress(data, lzma.FORMAT_ALONE)


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
@pytest.mark.parametrize("padding", [0, 4, 100_000])
def test_streams_follow_one_another(pack, padding):
    long_comment = b"# " + random.Random(0).randbytes(70_000).hex().encode() + b"\n"
    parts = [b"", b"0,0\n1,", b"0\n", long_comment, b"", b"1,1\n"]
    data = b"".join(pack(part) + bytes(padding) for part in parts)
    assert list(parse(data).hypotheses) == [(0, 0), (1, 0), (1, 1)]


@pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
def test_a_later_stream_that_is_damaged_or_cut_or_not_packed_is_refused(pack):
    first, second = pack(b"0,0\n1,0\n"), pack(b"1,1\n")
    for rest in (b"\xff" + second[1:], second[:-3], second[:2], b"1,1\n"):
        with pytest.raises(InputError, match="not a valid compressed file"):
            parse(first + rest)
