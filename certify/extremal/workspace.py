"""The folder in which a search keeps the outcome of every task that it has finished.

A search is the same on every run. So a stopped one is resumed by running it again, with each known outcome
read from here. Nothing here is trusted: the answer is checked as a whole, like any other.
"""

import hashlib
import json
import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import pysat

from certify import __version__
from certify.extremal.solver import part_name
from certify.extremal.tasks import Found, Open, Outcome, Refuted, Result
from certify.model.parts import TemporaryFolder, is_stream
from certify.model.spaces import Space
from certify.support.output import StrPath

_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (Found, Refuted, Open)}
_OURS = re.compile(r"[0-9a-f]{32}\.(outcome|lrat)")


def digest(value: object) -> str:
    """A name for a task or a question. Another version may solve it in another way, and so names it anew."""

    def plain(part: Any) -> Any:
        return part.to_json() if isinstance(part, Space) else getattr(part, "__dict__", None) or str(part)

    text = json.dumps([__version__, pysat.__version__, value], default=plain)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class Workspace:
    """The folder is made on first use. With no `place` it is temporary, and lasts as long as this object."""

    def __init__(self, place: Path | None = None) -> None:
        self.place = place
        self.known: dict[str, Outcome] = {}
        self.bytes_used = 0

    @classmethod
    def beside(cls, output: StrPath | None, question: object) -> "Workspace":
        """Within OUTPUT.work, where each question has a folder. A stream has nothing beside it."""
        if output is None or is_stream(output):
            return cls()
        return cls(Path(f"{os.fspath(output)}.work", digest(question)))

    @cached_property
    def folder(self) -> Path:
        if self.place is None:
            self.temporary = TemporaryFolder()
            return self.temporary.path
        self.place.mkdir(parents=True, exist_ok=True)
        return self.place

    def get(self, name: str) -> Outcome | None:
        """The outcome of the task with this digest. One whose files are damaged counts as unknown."""
        if name not in self.known and self.place is not None:
            with suppress(OSError):
                checksum, _, text = (self.place / f"{name}.outcome").read_bytes().partition(b"\n")
                if checksum == part_name(text).encode():
                    outcome = _outcome(text)
                    if (
                        not isinstance(outcome, Refuted)
                        or part_name(self.refutation(outcome)) == outcome.part
                    ):
                        self._note(name, outcome)
        return self.known.get(name)

    def put(self, name: str, result: Result) -> None:
        outcome, refutation = result
        # Every outcome goes through its text, so that a search sees the same whether or not it was resumed.
        text = json.dumps([type(outcome).__name__, *outcome], default=lambda array: array.tolist()).encode()
        if isinstance(outcome, Refuted):
            self._write(f"{outcome.part}.lrat", refutation)
        if self.place is not None:
            self._write(f"{name}.outcome", part_name(text).encode() + b"\n" + text)
        self._note(name, _outcome(text))

    def refutation(self, leaf: Refuted) -> bytes:
        return (self.folder / f"{leaf.part}.lrat").read_bytes()

    def remove(self) -> None:
        """Remove what was kept, once the answer is safe elsewhere. A file that is not ours stays."""
        if self.place is not None and self.place.is_dir():
            for name in filter(_OURS.fullmatch, os.listdir(self.place)):
                (self.place / name).unlink()
            with suppress(OSError):
                self.place.rmdir()
                self.place.parent.rmdir()

    def _note(self, name: str, outcome: Outcome) -> None:
        self.known[name] = outcome
        self.bytes_used += outcome.size if isinstance(outcome, Refuted) else 0

    def _write(self, name: str, data: bytes) -> None:
        """A file that is cut short fails its checksum later. It is removed now, as its room may be needed."""
        path = self.folder / name
        if path.is_file() and path.read_bytes() == data:  # two cases can have the same refutation
            return
        path.unlink(missing_ok=True)  # a saved certificate may hold a link to it
        try:
            path.write_bytes(data)
        except OSError:
            path.unlink(missing_ok=True)
            raise


def _outcome(text: bytes) -> Outcome:
    kind, *fields = json.loads(text)
    outcome: Outcome = _KINDS[kind](*fields)
    return outcome
