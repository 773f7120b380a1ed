"""`certify pin`."""

import shutil
import sys

import click

from certify.cli import NOT_VERIFIED
from certify.cli.help import Command
from certify.cli.output import json_option, no_work_limit_option, print_json
from certify.support.text import counted
from certify.workflows.pin import NotPinnedError, pin
from checker.gate.comparison import differences, side_by_side
from checker.reports.text import WIDE, describe, escaped
from checker.results import Statement
from checker.words import claim_in_words


@click.command(cls=Command, examples=["certify pin proofs"])
@click.argument("directory", metavar="DIR")
@no_work_limit_option
@json_option
def command(directory: str, limit_work: bool, as_json: bool) -> None:
    """Pin the statement of each certificate in a folder.

    Writes DIR/manifest.json, which `certify-check DIR` then holds the folder to, and shows what changed.
    If any certificate does not verify, the manifest stays as it was.
    """
    try:
        pins = pin(directory, limit_work=limit_work)
    except NotPinnedError as error:
        click.echo("\n".join(map(describe, error.failures)), err=True)
        failed = counted(len(error.failures), "file")
        click.echo(f"certify: {failed} did not verify, so nothing is pinned", err=True)
        sys.exit(NOT_VERIFIED)
    if as_json:
        print_json({"manifest": pins.manifest, "pinned": len(pins.new)} | pins.changes)
        return
    for change, names in pins.changes.items():
        for name in names:
            click.echo(escaped(f"{change} {name}"))
            for line in _details(pins.old.get(name), pins.new.get(name)):
                click.echo(escaped(f"  {line}"))
    counts = ", ".join(f"{len(names):,} {change}" for change, names in pins.changes.items() if names)
    pinned = counted(len(pins.new), "certificate")
    click.echo(escaped(f"{pins.manifest} pins {pinned}: {counts or 'no change'}"))


def _details(old: Statement | None, new: Statement | None) -> list[str]:
    if old and new:
        columns = shutil.get_terminal_size((WIDE, 0)).columns - 2
        return [differences(old, new), *side_by_side(old, new, ("was", "now"), columns)]
    only = old or new
    assert only
    claims = (f"claim {i:<2} {claim_in_words(claim)}" for i, claim in enumerate(only.claims))
    return [f"class    {only.class_sha256}", *claims]
