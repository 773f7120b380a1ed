"""Which files below a folder are certificates. Nothing that could be one is passed over."""

import mmap
import os
import re

from checker.core.syntax.limits import FILE_BYTES
from checker.gate.manifest import MANIFEST, pinned_name
from checker.output import UNFINISHED
from checker.results import Result

_FORMAT = re.compile(rb'"format"\s*:\s*"ds-certificate"')


def is_certificate(path: str) -> bool:
    """Whether a file must be pinned: it is named *.json in any case, or it is an object in our format."""
    if path.lower().endswith(".json"):
        return True
    if path.endswith(UNFINISHED) or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        start = file.read(4096)
        if not start or not re.match(rb"(\xef\xbb\xbf)?\s*(\{|\Z)", start):
            return False
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:  # it may be too large to read
            return bool(_FORMAT.search(content, 0, FILE_BYTES))


def list_folder(folder: str) -> tuple[list[str], list[Result]]:
    """The certificates' names, sorted and with / between their parts, and what must not be in a folder."""
    names, faults, waiting = [], [], [""]
    for name in waiting:  # grows as folders are opened
        path = os.path.join(folder, name)
        try:
            if name and os.path.islink(path):  # what it shows could change with no change to the folder
                faults.append(Result(path, "REJECTED", "a symbolic link cannot be in a gated folder"))
            elif os.path.isdir(path):
                found = (f"{name}/{entry}" if name else entry for entry in sorted(os.listdir(path)))
                waiting += [inner for inner in found if inner not in (MANIFEST, ".git")]
            elif not os.path.isfile(path):
                os.stat(path)  # an error here tells an unreadable file from a pipe or a device
                faults.append(Result(path, "REJECTED", "only regular files can be in a gated folder"))
            elif is_certificate(path):
                names.append(pinned_name(name))
        except OSError as error:
            faults.append(Result(path, "UNREADABLE", error.strerror or str(error)))
    return sorted(names), faults
