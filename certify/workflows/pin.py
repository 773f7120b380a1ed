"""`certify.pin`: record what each certificate in a folder states."""

import os
from dataclasses import dataclass
from pathlib import Path

from certify.support.display import Displayed, Fields
from certify.support.errors import InputError, NotVerifiedError
from certify.support.output import StrPath, write_output
from certify.support.text import counted
from certify.workflows.folders import open_folder
from checker.batch import check_files
from checker.gate.manifest import MANIFEST, manifest_bytes, stays_inside
from checker.one_file import Options
from checker.results import Result, Statement


class NotPinnedError(NotVerifiedError):
    """Some certificates did not verify. `failures` has the checker's result for each."""

    def __init__(self, failures: list[Result]) -> None:
        reasons = "; ".join(f"{failure.path} is {failure.status}: {failure.reason}" for failure in failures)
        super().__init__(f"nothing is pinned, since {reasons}")
        self.failures = failures


@dataclass(frozen=True)
class Pins(Displayed):
    """The statements that `manifest` pinned before and pins now, by the certificate's name."""

    manifest: str
    old: dict[str, Statement]
    new: dict[str, Statement]

    @property
    def added(self) -> list[str]:
        return [name for name in self.new if name not in self.old]

    @property
    def changed(self) -> list[str]:
        return [name for name in self.new if name in self.old and self.old[name] != self.new[name]]

    @property
    def removed(self) -> list[str]:
        return [name for name in self.old if name not in self.new]

    @property
    def changes(self) -> dict[str, list[str]]:
        return {"added": self.added, "changed": self.changed, "removed": self.removed}

    def fields(self) -> Fields:
        changes = [(change, name) for change, names in self.changes.items() for name in names]
        return [(self.manifest, f"pins {counted(len(self.new), 'certificate')}"), *changes]


def pin(directory: StrPath, *, limit_work: bool = True) -> Pins:
    """Write the folder's manifest.json, which `certify-check` then holds the folder to.

    Parameters
    ----------
    directory
        The folder of certificates.
    limit_work
        Whether the checker may give up on a certificate that takes very long.

    Returns
    -------
    Pins
        The statements before and after.

    Raises
    ------
    InputError
        If the folder holds no certificate, or a manifest that cannot be read.
    NotPinnedError
        If a certificate does not verify. The manifest then stays as it was.

    Examples
    --------
    >>> import certify, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     certify.prove([[0], [1]]).save(f"{folder}/a.json")
    ...     list(pin(folder).new)
    ['a.json']
    """
    directory = os.fspath(directory)
    folder, old = open_folder(directory)
    if not folder.names:
        raise InputError(f"{directory} holds no certificate to pin")
    for name in folder.names:
        if not stays_inside(name):
            raise InputError(f"a manifest cannot hold the name {name}: it means another path on Windows")
    results = list(check_files(folder.paths, Options(limit_work=limit_work)))
    if failures := [result for result in results if not result]:
        raise NotPinnedError(failures)
    new = {name: r.statement for name, r in zip(folder.names, results, strict=True) if r.statement}
    path, data = os.path.join(directory, MANIFEST), manifest_bytes(new)
    if folder.manifest.pinned is None or Path(path).read_bytes() != data:
        write_output(path, data, force=True)  # any file there has just been read as a manifest
    return Pins(path, old, new)
