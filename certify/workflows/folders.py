"""Opening a gated folder in order to change it."""

import os

from certify.support.errors import InputError
from checker.gate.folder import Folder
from checker.gate.manifest import MANIFEST
from checker.results import Statement


def open_folder(directory: str) -> tuple[Folder, dict[str, Statement]]:
    """A folder and what it pins so far. A manifest that we cannot read is never written over."""
    if not os.path.isdir(directory):
        raise InputError(f"{directory} is not a folder")
    folder = Folder(directory)
    if folder.manifest.faults and os.path.lexists(path := os.path.join(directory, MANIFEST)):
        raise InputError(f"{path}: {folder.manifest.faults[0].reason}. Mend it, or delete it and pin afresh")
    if folder.strays:
        raise InputError("; ".join(f"{stray.path}: {stray.reason}" for stray in folder.strays))
    return folder, folder.manifest.pinned or {}
