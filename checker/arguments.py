"""The options of `certify-check`."""

import argparse
import os
import sys
from typing import NoReturn

from checker.one_file import Z3_SECONDS
from checker.reports.escaping import escaped

VERSION = "0.3.0"  # a copy of this folder has no package metadata to ask


class _Parser(argparse.ArgumentParser):
    """Help is a success only when nothing else was asked, so a file named -h cannot pass a gate."""

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        super().exit(status or (0 if sys.argv[1:] in (["-h"], ["--help"], ["--version"]) else 2), message)

    def error(self, message: str) -> NoReturn:
        super().error(escaped(message))


def parse_arguments() -> argparse.Namespace:
    parser = _Parser(
        prog="certify-check",
        description="Check certificates, or folders of them against their manifests.",
        epilog="Exit status: 0 VERIFIED, 1 REJECTED, 2 bad arguments or an unreadable path, 3 UNDECIDED.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a certificate, or a folder with a manifest.json")
    add("--no-work-limit", action="store_true", help="finish every check, however long it takes")
    add("-j", "--jobs", type=int, metavar="N", help="files or parts to check at once (default: all cores)")
    add("--version", action="version", version=f"certify-check {VERSION}")
    add = parser.add_argument_group("second opinions").add_argument
    add("--z3", action="store_true", help="also have z3 decide each small claim that it can")
    add("--z3-timeout", type=float, metavar="SECONDS", help=f"for each claim (default: {Z3_SECONDS:g})")
    add("--smtlib", metavar="FOLDER", help="write those queries there, as standard SMT-LIB")
    add("--dimacs", metavar="FOLDER", help="write each refutation there, as NAME.cnf and NAME.lrat")
    add("--lean", action="store_true", help="also run verified-check, the checker proved sound in Lean")
    add = parser.add_argument_group("reports").add_argument
    add("--json", action="store_true", help="print one JSON object in place of the text")
    add("--table", action="store_true", help="print the class as CSV, and the verdict to standard error")
    add("--junit", metavar="FILE", help="also write JUnit XML")
    add("--github", action="store_true", help="also print a GitHub annotation for each failure")
    add("--force", action="store_true", help="let a report or a query replace a file of another kind")
    # Paths may follow options too. `parse_intermixed_args` would take a path after -- for an option.
    arguments, later = parser.parse_known_args()
    if unknown := [word for word in later if word.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.paths += later
    if arguments.table and (arguments.json or len(arguments.paths) > 1 or os.path.isdir(arguments.paths[0])):
        parser.error("--table takes one certificate, and does not go with --json")
    if arguments.jobs is not None and arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if arguments.z3_timeout is not None and not (arguments.z3 and 0 < arguments.z3_timeout <= 10**6):
        parser.error("--z3-timeout goes with --z3, and is above 0 and at most 1000000")
    return arguments
