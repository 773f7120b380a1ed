"""The parts of a certificate: refutations that lie beside its file, in the folder FILE.parts."""

import json
import os
import shutil
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import checker
from certify.support.errors import InputError
from certify.support.output import StrPath
from checker.core.syntax.errors import Undecided
from checker.output import UNFINISHED, descriptor_of


class TemporaryFolder:
    """A folder that is removed when this object is no longer used."""

    def __init__(self) -> None:
        self.path = Path(mkdtemp(prefix="sauercert-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


@dataclass(frozen=True)
class Parts:
    """Where the parts of a certificate lie now. A temporary folder lasts as long as its `owner` does."""

    folder: Path
    owner: object = None

    @classmethod
    def beside(cls, path: StrPath) -> "Parts | None":
        """Those of the certificate in this file, or None if it has no such folder."""
        folder = Path(checker.parts_folder(path))
        return cls(folder) if folder.is_dir() else None

    @classmethod
    def of(cls, files: list[Path]) -> "Parts | None":
        """These files, which may lie in several folders, in a temporary one. None if there is no file."""
        if not files:
            return None
        owner = TemporaryFolder()
        gather(files, owner.path)
        return cls(owner.path, owner)

    def files(self, data: bytes) -> list[Path]:
        """The files here that the certificate with these bytes names. An unreadable one names none."""
        names: dict[str, None] = {}

        def note(item: dict[str, Any]) -> None:
            if isinstance(name := item.get("part"), str):
                names[f"{name}.lrat"] = None

        with suppress(ValueError, RecursionError):
            json.loads(data, object_hook=note)
        present = set(os.listdir(self.folder))  # so no name leads outside the folder
        return [self.folder / name for name in names if name in present]


@contextmanager
def parts_replaced(path: StrPath, data: bytes, parts: Parts | None) -> Iterator[None]:
    """Around the writing of a certificate's file: its parts come before, and those of the old one go after.

    So whenever this is stopped, the file that lies there has all of its parts.
    """
    if is_stream(path):
        if parts is not None:
            raise InputError(
                f"this proof is in parts, so it needs a regular file, and {os.fspath(path)} is not one"
            )
        yield
        return
    stale, new = [], [] if parts is None else parts.files(data)
    if (old := Parts.beside(path)) is not None:
        with suppress(OSError, Undecided):
            stale = old.files(checker.read_file(path))
    folder = Path(checker.parts_folder(path))
    gather(new, folder)
    yield
    for name in {file.name for file in stale}.difference(file.name for file in new):
        (folder / name).unlink()
    if stale:
        with suppress(OSError):
            folder.rmdir()


def is_stream(path: StrPath) -> bool:
    """Whether an output is a pipe, a device or /dev/stdout, and so has no place for a folder beside it."""
    return descriptor_of(path) is not None or (os.path.exists(path) and not os.path.isfile(path))


def gather(files: Iterable[Path], folder: Path) -> None:
    """Put each file into a folder, whole or not at all. Where a hard link is possible, it takes no room."""
    for file in files:
        folder.mkdir(exist_ok=True)
        temporary = folder / f".{os.urandom(8).hex()}{UNFINISHED}"
        try:
            try:
                os.link(file, temporary)
            except OSError:
                shutil.copyfile(file, temporary)
            with temporary.open("ab") as written:
                os.fsync(written.fileno())
            temporary.replace(folder / file.name)
        finally:
            temporary.unlink(missing_ok=True)
