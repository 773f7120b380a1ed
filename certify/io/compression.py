"""Compressed files. Python's own readers of xz and bzip2 pass over a later stream that is damaged."""

import bz2
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from typing import Any

_BLOCK = 2**16
_DECOMPRESSORS: dict[bytes, Callable[[], Any]] = {
    rb"\x1f\x8b": lambda: zlib.decompressobj(zlib.MAX_WBITS | 16),
    rb"\xfd7zXZ\0|\]\0\0": lzma.LZMADecompressor,
    rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": bz2.BZ2Decompressor,
}
_PADDING = re.compile(rb"\0*")  # xz allows it between streams, and tapes add it to any file


def unpacked_blocks(data: bytes, limit: int) -> Iterator[bytes]:
    """What every stream of a compressed file holds, or the data itself if it is not compressed.

    No block is longer than `limit` + 1 bytes. The caller must stop at one that is longer than `limit`.
    """
    new = next((new for signature, new in _DECOMPRESSORS.items() if re.match(signature, data)), None)
    if new is None:
        yield data
        return
    place = 0
    while place < len(data):
        decompressor = new()
        while not decompressor.eof:
            if not (block := data[place : place + _BLOCK]):
                raise EOFError("it ends in the middle of a stream")
            yield decompressor.decompress(block, limit + 1)
            place += len(block) - len(decompressor.unused_data)
        if padding := _PADDING.match(data, place):
            place = padding.end()
