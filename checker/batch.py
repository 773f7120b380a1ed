"""Checking many files, on several cores where that saves time."""

import os
from collections.abc import Generator, Sequence
from functools import partial

from checker import parts_folder
from checker.machine import cores
from checker.one_file import Options, check_or_fail
from checker.output import descriptor_of
from checker.results import Result

_WORTH_PROCESSES = 2**18  # bytes: less is checked in the time that it takes to start them
_SLOW_TO_PARSE = 2**23  # bytes: Python misses Ctrl-C while it parses, so a worker takes a larger file
_BYTES_AT_ONCE = 2**28  # of the files in hand together, as each takes many times its size in memory


def check_files(paths: Sequence[str], options: Options) -> Generator[Result, None, None]:
    """One result for each path, in their order."""
    sizes = [os.path.getsize(path) for path in paths if os.path.isfile(path)]
    jobs = min(options.jobs or _default_jobs(sizes, options), len(paths))
    if any(os.path.isdir(parts_folder(path)) for path in paths):
        jobs = 1  # the parts of each file take the cores instead
    if (jobs > 1 or max(sizes, default=0) > _SLOW_TO_PARSE) and all(map(_same_to_any_process, paths)):
        from checker.workers import KILLED, in_workers  # slow to import, and most runs do without

        check = partial(check_or_fail, options=options)
        return in_workers(check, paths, jobs, if_killed=lambda path: Result(path, "UNDECIDED", KILLED))
    return (check_or_fail(path, options) for path in paths)


def _same_to_any_process(path: str) -> bool:
    """A path such as /dev/stdin or /dev/fd/63 is not."""
    return descriptor_of(path) is None


def _default_jobs(sizes: list[int], options: Options) -> int:
    if sum(sizes) < _WORTH_PROCESSES and not (options.z3 or options.lean):
        return 1
    return max(1, min(cores(), _BYTES_AT_ONCE // max([1, *sizes])))
