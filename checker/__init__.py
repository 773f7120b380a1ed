"""Checks sauercert certificates, with the standard library alone."""

from checker import safe_path  # noqa: F401

# isort: split
import gc
import math
import os
from functools import partial

from checker.core.compute.work import Work
from checker.core.rules.verdict import Verdict, decide
from checker.core.syntax.errors import Rejected, Undecided
from checker.core.syntax.limits import WORK_AT_LEAST, WORK_PER_BYTE, within_file_size
from checker.core.syntax.parsing import Json, parse
from checker.kinds import KINDS
from checker.machine import cores

__all__ = ["EXIT_STATUS", "Verdict", "check", "check_bytes"]

# In order of rank: with several files, the first status that occurs gives the exit status.
EXIT_STATUS = {"UNREADABLE": 2, "REJECTED": 1, "UNDECIDED": 3, "VERIFIED": 0}


def check(path: str | os.PathLike[str], *, limit_work: bool = True, jobs: int | None = None) -> Verdict:
    """Check the certificate in a file, together with any parts that lie beside it.

    Parameters
    ----------
    path : str or path
        The certificate.
    limit_work : bool
        Whether a check that takes more work than the file's size allows ends as UNDECIDED.
    jobs : int, optional
        How many parts to check at once. By default there is one for each core.

    Returns
    -------
    Verdict
        True only when every claim is verified. No fault of the file raises an exception.

    Examples
    --------
    >>> verdict = check("no-such-file.json")
    >>> bool(verdict), verdict.status
    (False, 'UNREADABLE')
    """
    try:
        data = read_file(path)
    except Undecided as error:
        return Verdict("UNDECIDED", str(error))
    except OSError as error:
        return Verdict("UNREADABLE", error.strerror or str(error))
    except MemoryError:
        return Verdict("UNDECIDED", "out of memory")
    return check_bytes(data, limit_work=limit_work, parts=parts_folder(path), jobs=jobs)


def check_bytes(
    data: bytes, *, limit_work: bool = True, parts: str | None = None, jobs: int | None = None
) -> Verdict:
    """Check a certificate held in memory.

    Parameters
    ----------
    data : bytes
        The certificate's file.
    limit_work, jobs
        As for `check`.
    parts : str, optional
        The folder of its parts. Without it, a proof in parts is UNDECIDED.

    Returns
    -------
    Verdict
        True only when every claim is verified. No fault of the file raises an exception.

    Examples
    --------
    >>> check_bytes(b"[]").status
    'REJECTED'
    """
    work = Work(WORK_AT_LEAST + WORK_PER_BYTE * len(data) if limit_work else math.inf, parts)
    if parts is not None and os.path.isdir(parts) and (processes := jobs or cores()) > 1:
        from checker.workers import in_workers  # slow to import, and most runs do without

        work.spread = partial(in_workers, jobs=processes)
    try:
        return decide(_parse_quickly(data), KINDS, work)
    except Rejected as error:
        return Verdict("REJECTED", str(error))
    except Undecided as error:
        return Verdict("UNDECIDED", str(error))
    except MemoryError:
        return Verdict("UNDECIDED", "out of memory")
    except Exception as error:  # a fault of ours must not pass for a verdict on the proof
        return Verdict("UNDECIDED", f"the checker failed: {error!r}")


def parts_folder(path: str | os.PathLike[str]) -> str:
    """Where the parts of the certificate in this file lie, if it has any. A link stands for its target."""
    return os.path.realpath(path) + ".parts"


def read_file(path: str | os.PathLike[str]) -> bytes:
    """A file past the size limit is refused unread. A pipe has no size, so it is read only that far."""
    with open(path, "rb") as file:
        within_file_size(os.fstat(file.fileno()).st_size)
        blocks, size = [], 0
        while block := file.read(2**20):
            blocks.append(block)
            size += len(block)
            within_file_size(size)
    return b"".join(blocks)


def _parse_quickly(data: bytes) -> Json:
    """Parsing makes millions of lists and no cycle, and looking for cycles would double its time."""
    if not gc.isenabled():
        return parse(data)
    gc.disable()
    try:
        return parse(data)
    finally:
        gc.enable()
