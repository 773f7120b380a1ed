"""The command `certify-check`. Its exit status is that of the worst result, and `run` alone gives 0."""

import argparse
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import TextIO

from checker import EXIT_STATUS
from checker.arguments import parse_arguments
from checker.batch import check_files
from checker.gate.folder import Folder
from checker.gate.listing import is_certificate
from checker.gate.manifest import MANIFEST
from checker.machine import collect_garbage_rarely
from checker.one_file import Z3_SECONDS, Options
from checker.output import require_writable, write_output
from checker.reports.ci import as_annotation, as_json, as_junit
from checker.reports.text import WIDE, describe, escaped, summary
from checker.results import Result, worst

USAGE, FAILED, INTERRUPTED = EXIT_STATUS["UNREADABLE"], EXIT_STATUS["UNDECIDED"], 130


class BadOutput(Exception):
    """A report or an export cannot go where it was asked to."""


def main() -> None:
    collect_garbage_rarely()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(run(parse_arguments()))
    except BadOutput as error:
        status, message = USAGE, f"error: {error}"
    except KeyboardInterrupt:
        status, message = INTERRUPTED, "interrupted"
    except Exception as error:  # left alone, Python would exit 1, which means REJECTED
        status, message = FAILED, f"UNDECIDED: the checker failed: {error!r}"
    with suppress(OSError):
        print(f"certify-check: {escaped(message)}", file=sys.stderr, flush=True)
    os._exit(status)  # an orderly exit would write to a broken output again


def run(arguments: argparse.Namespace) -> int:
    targets = [Folder(path) if os.path.isdir(path) else path for path in arguments.paths]
    files = [path for target in targets for path in ([target] if isinstance(target, str) else target.paths)]
    inputs = frozenset(map(os.path.realpath, files))
    folders = {"--smtlib": arguments.smtlib, "--dimacs": arguments.dimacs}
    _prepare_outputs(arguments.junit, folders, inputs, arguments.force)
    options = Options(
        limit_work=not arguments.no_work_limit,
        z3=arguments.z3,
        z3_seconds=arguments.z3_timeout or Z3_SECONDS,
        lean=arguments.lean,
        smtlib=arguments.smtlib,
        dimacs=arguments.dimacs,
        inputs=frozenset(path for path in inputs if path.lower().endswith(".smt2")),
        force=arguments.force,
        table=arguments.table,
        jobs=arguments.jobs,
    )
    columns = shutil.get_terminal_size((WIDE, 0)).columns
    for_people = sys.stderr if arguments.json or arguments.table else sys.stdout
    results = []
    with closing(check_files(files, options)) as checked:
        for result in _results(targets, checked):
            results.append(result)
            if result.table:
                _say(result.table.removesuffix("\n"))
            if not arguments.json:
                _say(describe(result, columns), for_people)
            if arguments.github and not result:
                _say(as_annotation(result), for_people)
    asked = ["z3"] * arguments.z3 + ["Lean"] * arguments.lean
    if arguments.json:
        _say(as_json(results))
    elif len(results) > 1 or (asked and not results[0].opinions):
        _say(summary(results, asked), for_people)
    if arguments.junit is not None:
        try:
            write_output(arguments.junit, as_junit(results), force=arguments.force)
        except OSError as error:
            raise BadOutput(f"cannot write {arguments.junit}: {error.strerror}") from None
    return EXIT_STATUS[worst(result.status for result in results)]


def _say(text: str, stream: TextIO | None = None) -> None:
    try:
        print(text + "\n", end="", file=stream, flush=True)  # one write, so that `| head -1` gets all of it
    except OSError as error:  # a closed pipe or a full disk
        raise BadOutput(f"cannot write the output: {error.strerror}") from None


def _results(targets: list[Folder | str], checked: Iterator[Result]) -> Iterator[Result]:
    for target in targets:
        if isinstance(target, Folder):
            yield from (target.judge(name, next(checked)) for name in target.names)
            yield from target.faults()
        elif (result := next(checked)).status == "REJECTED" and os.path.basename(target) == MANIFEST:
            yield result.failing("REJECTED", "to check against a manifest, name its folder")
        elif result.status == "UNREADABLE" and target == "-":
            yield result.failing("UNREADABLE", "to check standard input, name /dev/stdin")
        else:
            yield result


def _prepare_outputs(
    junit: str | None, folders: dict[str, str | None], inputs: frozenset[str], force: bool
) -> None:
    """Refuse before any checking. In `--junit *.json` the first certificate would become the report."""
    try:
        if junit is not None:
            path = os.path.realpath(junit)
            if path in inputs or is_certificate(path) or is_certificate(junit):
                raise BadOutput(f"--junit {junit} names an input or a certificate; choose a name in .xml")
            if junit == "-":
                raise BadOutput("--junit needs the name of a file")
            require_writable(junit, "JUnit report", force=force)
        for flag, folder in folders.items():
            if folder is not None:
                if os.path.lexists(folder) and not os.path.isdir(folder):
                    raise BadOutput(f"{flag} needs a folder, and {folder} is a file")
                os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise BadOutput(f"cannot write {error.filename}: {error.strerror}") from None
