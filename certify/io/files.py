"""From a path to bytes, and from bytes to lines of text."""

import os
import re
import sys
from contextlib import nullcontext

from certify.model.classes import MAX_CELLS
from certify.support.errors import InputError

MAX_BYTES = 2**29  # four bytes for each cell of the largest table
ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]  # the first that fits is taken

_UNPACK = "unpack it first, or pipe it in and give - as the file"
_OTHER_FILES = {
    rb"(?s)PK\x03\x04.{26}[^\x00]{0,200}\.npy": "a NumPy .npz archive; save the one array with numpy.save",
    rb"PK\x03\x04": "a spreadsheet (.xlsx, .ods) or another zip archive; save the table as CSV",
    rb"\xd0\xcf\x11\xe0": "an Excel .xls workbook; save the table as CSV",
    rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": f"compressed; {_UNPACK}",
    rb"\x80[\x02-\x05]": "a pickle, which is never opened since it can run code; save it as CSV or .npy",
    rb"PAR1\x15|ARROW1\x00|\x89HDF|MATLAB \d.\d MAT": "in a binary format that is not read; save it as CSV",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)\b": "HTML or XML; save the table as CSV",
    rb"%PDF-|\{\\rtf|\x89PNG": "a document or a picture; save the table as CSV",
}


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, or of standard input for "-", within the size limit."""
    if path == "-" and sys.stdin is None:
        raise InputError("it is closed")
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        size = 0 if path == "-" else os.fstat(file.fileno()).st_size
        blocks: list[bytes] = []
        total = 0
        while max(size, total) <= MAX_BYTES and (block := file.read(2**22)):
            blocks.append(block)
            total += len(block)
    if max(size, total) > MAX_BYTES:
        raise InputError(f"the file is past the size limit of {MAX_BYTES:,} bytes")
    return b"".join(blocks)


def text_lines(data: bytes, encoding: str | None = None) -> list[str]:
    r"""The lines of a text file, without their ends.

    >>> text_lines("größe\r\n1\r\n".encode("utf-16"))
    ['größe', '1']
    """
    for start, what in _OTHER_FILES.items():
        if re.match(start, data[:512]):
            raise InputError(f"the file is {what}")
    text = _decode(data, encoding).lstrip("\ufeff").removesuffix("\x1a")  # DOS marks the end of a file
    if "\0" in text:
        raise InputError("the file is not text, or is UTF-16 with no byte-order mark (--encoding utf-16-le)")
    if "\r" in text:  # Python's csv module writes \r\r\n on Windows unless it is told not to
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_CELLS:
        raise InputError(f"the file is past the size limit of {MAX_CELLS:,} lines")
    return text.removesuffix("\n").split("\n")


def _decode(data: bytes, encoding: str | None) -> str:
    if encoding is not None:
        try:
            return data.decode(encoding)
        except (LookupError, ValueError) as error:
            raise InputError(f"cannot read the file with --encoding {encoding}: {error}") from None
    from charset_normalizer import from_bytes

    # Tables of symbols look like noise to the library, so its opinion of the text is not asked for.
    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    if not fits:
        raise InputError(
            "the file is not text in UTF-8, UTF-16 or Windows-1252; if it is text, give --encoding"
        )
    return str(min(fits, key=lambda fit: ENCODINGS.index(fit.encoding)))
