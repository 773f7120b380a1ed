"""From a path to bytes, unpacked and within the size limit, and from bytes to lines of text."""

import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

from charset_normalizer import from_bytes

from certify.io.compression import unpacked_blocks
from certify.io.flags import ReadOptions
from certify.labels.table import Row
from certify.labels.unclear import unclear
from certify.model.classes import require_table_fits
from certify.support.errors import InputError
from certify.support.interrupts import killed_by_interrupt
from certify.support.wording import option

MAX_BYTES = 2**29  # four bytes for each cell of the largest table
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32", "cp1252": "Windows-1252"}
# UTF-16 and UTF-32 are left out: a declaration that can be read as ASCII is not in them.
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!(?i:utf-?(?:16|32)))([\w.-]+)["']""")


@dataclass
class File:
    """A file that is being read. Its reader adds the options that the file states, and what to tell users."""

    data: bytes
    suffix: str
    options: ReadOptions
    format: str = ""
    facts: list[str] = field(default_factory=list)  # for the summary
    skipped: Counter[str] = field(default_factory=Counter)  # how many of each thing, such as "comment"
    notes: list[str] = field(default_factory=list)
    lossy: set[str] = field(default_factory=set)  # the flags that left out or merged some of its data
    bipartite: bool = False  # whether it says that the two ends of its edges are numbered apart

    @classmethod
    def unpacked(cls, data: bytes, name: str | os.PathLike[str], options: ReadOptions) -> "File":
        with damaged("compressed file"):
            data = _within_limit(unpacked_blocks(data, MAX_BYTES))
        inner_name = re.sub(r"\.(gz|gzip|bz2|xz|lzma)$", "", os.fspath(name).lower())
        return cls(data, PurePath(inner_name).suffix, options)

    def state(self, **stated: Any) -> None:
        """Take options from the file itself, where the user has given none."""
        unset = {name: value for name, value in stated.items() if name not in self.options.flags()}
        self.options = replace(self.options, **unset)

    @cached_property
    def text(self) -> str:
        """The whole file, with \\n for every line end."""
        declared = _XML_DECLARATION.match(self.data)
        if encoding := self.options.encoding or (declared and declared[1].decode().upper()):
            with damaged(f"text for {option('encoding', encoding)}"):
                text = self.data.decode(encoding)
            if "\xa0" in text or text.count("\n") != self.data.count(b"\n"):
                self.lossy.add("encoding")
        # With no chunk of text to judge, the library goes by the byte-order mark and by what decodes.
        elif fits := from_bytes(self.data, 1, 0, cp_isolation=[*_ENCODINGS], preemptive_behaviour=False):
            text, encoding = str(fits[0]), _ENCODINGS[fits[0].encoding]
            if encoding == "Windows-1252" and "\xa0" in text:  # the only byte that cleaning a cell removes
                doubt = "the byte A0 is a space in Windows-1252, but part of a letter in other code pages"
                raise InputError(f"{doubt}; name one, such as cp1252 or cp866, with {option('encoding')}")
        else:
            fault = "the file is not text in UTF-8, UTF-16 or Windows-1252"
            raise InputError(f"{fault}; name its code page with {option('encoding')}")
        if encoding != "UTF-8":
            self.facts.append(f"read as {encoding}")
        if "\0" in text:
            doubt = "the file holds a NUL, so it is not text, or is in UTF-16"
            raise unclear(doubt, encoding="utf-16-be" if text[0] == "\0" else "utf-16-le")
        # Python's csv module writes \r\r\n on Windows unless it is told not to.
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")

    def lines(self) -> list[str]:
        """The lines. Those that the user skips are empty, so that all keep their numbers."""
        require_table_fits(self.text.count("\n"), 1)
        lines = self.text.removesuffix("\n").split("\n")
        self.skipped["line"] = skip = min(self.options.skip, len(lines))
        return [""] * skip + lines[skip:]


@dataclass(frozen=True)
class Rows:
    """Rows of cells as they stand in a text or on a sheet, with any titles, margins and blank rows."""

    rows: Iterable[Row]
    unit: str


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, or of standard input for "-"."""
    if path == "-" and sys.stdin is None:
        raise InputError("it is closed")
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
        require_few_bytes(0 if path == "-" else os.fstat(stream.fileno()).st_size)
        return _within_limit(iter(lambda: stream.read(2**22), b""))


def require_few_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the file is past the size limit of {MAX_BYTES:,} bytes, counted after unpacking")


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{'standard input' if path == '-' else path}: {error}") from None


@contextmanager
def damaged(what: str) -> Iterator[None]:
    """Round a library's parser, which may raise anything on a damaged file, and hears no Ctrl-C."""
    try:
        with killed_by_interrupt():
            yield
    except (InputError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise InputError(f"the file is not a valid {what}: {str(error)[:200]}") from None


def _within_limit(blocks: Iterable[bytes]) -> bytes:
    data = io.BytesIO()
    for block in blocks:
        require_few_bytes(data.tell() + len(block))
        data.write(block)
    return data.getvalue()
