"""The one rule for writing files, in both packages.

An output may replace an empty file, the same bytes, or a file of the same kind that sauercert wrote and
nobody has edited. Anything else needs `force`. A file is replaced in one step, so it is either whole or as
it was.
"""

import errno
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

StrPath = str | os.PathLike[str]
UNFINISHED = ".sauercert-unfinished"  # ends the name of what a killed write leaves behind

# These kinds say what they are in their first bytes.
_SIGNATURES = {
    "certificate": rb'(\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"ds-certificate"',
    "manifest": rb'(\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"ds-manifest"',
    "curve table": rb"series,list_size,examples,value,low,high\r?\n",
    "sweep table": rb"n,k,list_size,answer,lower,upper,certificate\r?\n",
    "JUnit report": rb'<\?xml [^>]*>\s*<testsuites [^>]*>\s*<testsuite [^>]* name="certify-check"',
    "SMT query": rb"; Class [0-9a-f]{64}\r?\n; unsat means ",
    "zipapp": rb"(?s)#!/usr/bin/env python3\nPK\x03\x04.*from checker\.cli import main",
}
# Every other kind holds `mark(kind)`. It counts only where we put it: a paper may quote a report whole.
_MARK = rb"Written by sauercert: ([A-Za-z]+(?: [a-z]+)?)"
_CHECKSUM = re.compile(_MARK + rb", checksum (?P<digits>[0-9a-f]{12})")
_PLACES = (
    rb"(?:(?:VERIFIED|<!DOCTYPE html>).*\n)?(?:(?:%|#|--|;|<!--) )?",  # the first line that the format allows
    rb"(?s)\x89PNG.{,200}tEXt\w+\0",
    rb"(?s)<\?xml [^>]*>\s*<!DOCTYPE svg [^>]*>\s*<svg [^>]*>\s*<metadata>.{,1000}<dc:title>",
)
_PNG = b"\x89PNG"
_PEEK = 2**16  # bytes read at each end of a file. A PDF's metadata comes just before its index.


class OutputExistsError(FileExistsError):
    """Writing would destroy a file that is no earlier output of the same kind."""

    def __str__(self) -> str:
        return f"{self.filename}: {self.strerror}"


def mark(kind: str) -> str:
    """The words that mark an output as ours. A kind is one word, or two with the second in lower case.

    They open the first line, after the format's comment sign. In a text report and an HTML page they open
    the second. In a PNG they are the metadata `Software`, and in an SVG or a PDF the metadata `Creator`.
    They end with room for a checksum, which `sealed` fills in.

    >>> kind_of(f"-- {mark('Lean report')}.".encode())
    'Lean report'
    """
    return f"Written by sauercert: {kind}, checksum {0:012}"


def sealed(data: bytes) -> bytes:
    """A finished output with the checksum in its mark filled in, by which an edit will show.

    >>> sealed(f"-- {mark('Lean report')}.".encode())
    b'-- Written by sauercert: Lean report, checksum d565a449fca0.'
    """
    found = _CHECKSUM.search(data)
    if found is None:
        raise ValueError("an output needs a mark before it is sealed")
    start, end = found.span("digits")
    head = data[:start] + _checksum(data, start, end)
    if data.startswith(_PNG):  # the chunk that holds the mark ends with a CRC of its own
        return head + zlib.crc32(head[head.rindex(b"tEXt") :]).to_bytes(4) + data[end + 4 :]
    return head + data[end:]


def _checksum(data: bytes, start: int, end: int) -> bytes:
    """Of all but the checksum itself. Line ends do not count, since git may change them."""
    rest = data[:start] + data[end + 4 if data.startswith(_PNG) else end :]
    return sha256(rest.replace(b"\r\n", b"\n")).hexdigest()[: end - start].encode()


def kind_of(data: bytes) -> str | None:
    """The kind of output that these bytes are, or None if nothing shows that sauercert wrote them."""
    start, end = data[:_PEEK], data[-_PEEK:]
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, start):
            return kind
    if start.startswith(b"%PDF"):
        # Only the document's own metadata counts, since pdflatex copies in that of every figure.
        own = re.search(rb"trailer\s*<<[^>]*/Info (\d+) 0 R[^>]*>>\s*startxref\s+\d+\s+%%EOF\s*\Z", end)
        found = own and re.search(rb"\n%b 0 obj\s*<<[^>]*/Creator \(%b" % (own[1], _MARK), end)
    else:
        found = next(filter(None, (re.match(place + _MARK, start) for place in _PLACES)), None)
    return found[1].decode() if found else None


def require_writable(path: StrPath, kind: str | None, *, force: bool = False) -> None:
    """Raise now, before long work, what `write_output` would raise for an output of this kind.

    An output with no kind may still turn out to equal the old file, so for None only the place is checked.
    """
    if descriptor_of(path) is not None or _is_stream(path):
        return
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or os.fspath(path).endswith(os.sep):
        raise IsADirectoryError(errno.EISDIR, "it is a folder", os.fspath(path))
    if not os.path.isdir(folder):
        raise FileNotFoundError(errno.ENOENT, "its folder does not exist", os.fspath(path))
    if not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder is not writable", os.fspath(path))
    if kind is not None and not force:
        _require_replaceable(path, kind)


def write_output(path: StrPath, data: bytes, *, force: bool = False) -> None:
    """Write a file under the rule above. A pipe, a device or /dev/stdout is written to, never replaced."""
    with _naming(path):
        if (descriptor := descriptor_of(path)) is not None:  # opening it again would erase `>> log`
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif _is_stream(path):
            Path(path).write_bytes(data)
        else:
            require_writable(path, None)
            if not (force or _holds(path, data)):
                _require_replaceable(path, kind_of(data))
            target = Path(os.path.realpath(path))  # keep a symbolic link, and replace what it points to
            with _on_disk(data, target) as temporary:
                temporary.replace(target)


def write_fresh(names: Iterable[StrPath], data: bytes) -> Path:
    """Write under the first name that is free, or that holds these bytes already, and return it.

    The system grants each name to one process, so runs at the same time never replace each other's files.
    """
    for path in map(Path, names):
        if _holds(path, data):
            return path
        if not os.path.lexists(path):
            with _naming(path), _on_disk(data, path) as temporary, suppress(FileExistsError):
                path.touch(exist_ok=False)
                temporary.replace(path)
                return path
    raise FileExistsError(errno.EEXIST, "every default name is taken")


def _require_replaceable(path: StrPath, kind: str | None) -> None:
    if not os.path.exists(path):
        return
    with open(path, "rb") as file:
        ends = file.read(_PEEK)
        file.seek(max(len(ends), os.path.getsize(path) - _PEEK))
        ends += file.read(_PEEK)
    if not ends:
        return
    if kind is None or kind_of(ends) != kind:
        what = f"exists and is no {kind} that sauercert wrote" if kind else "exists and holds something else"
    elif kind in _SIGNATURES:
        return
    else:
        data = Path(path).read_bytes()
        found = _CHECKSUM.search(data)
        if found and found["digits"] == _checksum(data, *found.span("digits")):
            return
        what = "has been edited since sauercert wrote it"
        if not found:
            what = "has no checksum, like those of sauercert 0.2.0 and before, so it may have been edited"
    advice = "choose another name, or give --force to replace it"
    raise OutputExistsError(errno.EEXIST, f"the file {what}; {advice}", os.fspath(path))


def _holds(path: StrPath, data: bytes) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) == len(data) and Path(path).read_bytes() == data


def _is_stream(path: StrPath) -> bool:
    return Path(path).is_fifo() or Path(path).is_char_device()


def descriptor_of(path: StrPath) -> int | None:
    """The open file of this process that a path such as /dev/stdout or /dev/fd/3 stands for."""
    name = os.path.abspath(path)
    for _ in range(40):  # the system follows no more links than this
        folder, last = os.path.split(name)
        if last.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(last)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


@contextmanager
def _on_disk(data: bytes, target: Path) -> Iterator[Path]:
    """A temporary file beside the target that holds all of the data."""
    temporary = target.with_name(f".{os.urandom(8).hex()}{UNFINISHED}")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)  # first, so that a private file is never open to others
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield temporary
    finally:
        if os.path.exists(temporary):
            temporary.unlink()


@contextmanager
def _naming(path: StrPath) -> Iterator[None]:
    """Errors name the user's file, not our temporary one."""
    try:
        yield
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
