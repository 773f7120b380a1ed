"""What the commands that change a gated folder share."""

import os
import sys

import click

from certify.cli import NOT_VERIFIED
from certify.support.errors import InputError
from certify.support.text import counted
from checker.gate.folder import Folder
from checker.gate.manifest import MANIFEST
from checker.reports.text import describe
from checker.results import Result, Statement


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


def require_none(failures: list[Result], consequence: str) -> None:
    """Show every failure, and stop if there is one."""
    for failure in failures:
        click.echo(describe(failure), err=True)
    if failures:
        click.echo(f"certify: {counted(len(failures), 'file')} did not verify, so {consequence}", err=True)
        sys.exit(NOT_VERIFIED)
