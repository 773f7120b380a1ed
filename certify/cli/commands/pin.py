"""`certify pin`."""

import os
import shutil
from pathlib import Path

import click

from certify.cli.folders import open_folder, require_none
from certify.cli.output import json_option, print_json
from certify.support.errors import InputError
from certify.support.output import write_atomically
from certify.support.text import counted
from checker.batch import Options, check_files
from checker.gate.comparison import differences, side_by_side
from checker.gate.manifest import MANIFEST, manifest_bytes, stays_inside
from checker.reports.text import WIDE, escaped
from checker.results import Statement
from checker.words import claim_in_words


@click.command()
@click.argument("directory", metavar="DIR")
@click.option("--no-work-limit", is_flag=True, help="Finish every check, however long it takes.")
@json_option
def command(directory: str, no_work_limit: bool, as_json: bool) -> None:
    """Pin the statement of each certificate in a folder.

    Writes DIR/manifest.json, which `certify-check DIR` then holds the folder to, and shows what changed.
    If any certificate does not verify, the manifest stays as it was.
    """
    folder, old = open_folder(directory)
    if not folder.names:
        raise InputError(f"{directory} holds no certificate to pin")
    for name in folder.names:
        if not stays_inside(name):
            raise InputError(f"a manifest cannot hold the name {name}: it means another path on Windows")
    results = list(check_files(folder.paths, Options(limit_work=not no_work_limit)))
    require_none([result for result in results if not result], "nothing is pinned")
    new = {name: r.statement for name, r in zip(folder.names, results, strict=True) if r.statement}
    path = os.path.join(directory, MANIFEST)
    data = manifest_bytes(new)
    if folder.manifest.pinned is None or Path(path).read_bytes() != data:
        write_atomically(path, data)

    changes = {
        "added": [name for name in new if name not in old],
        "changed": [name for name in new if name in old and old[name] != new[name]],
        "removed": [name for name in old if name not in new],
    }
    if as_json:
        print_json({"manifest": path, "pinned": len(new)} | changes)
        return
    for change, names in changes.items():
        for name in names:
            click.echo(escaped(f"{change} {name}"))
            for line in _details(old.get(name), new.get(name)):
                click.echo(escaped(f"  {line}"))
    counts = ", ".join(f"{len(names):,} {change}" for change, names in changes.items() if names)
    click.echo(escaped(f"{path} pins {counted(len(new), 'certificate')}: {counts or 'no change'}"))


def _details(old: Statement | None, new: Statement | None) -> list[str]:
    if old and new:
        columns = shutil.get_terminal_size((WIDE, 0)).columns - 2
        return [differences(old, new), *side_by_side(old, new, ("was", "now"), columns)]
    only = old or new
    assert only
    claims = (f"claim {i:<2} {claim_in_words(claim)}" for i, claim in enumerate(only.claims))
    return [f"class    {only.class_sha256}", *claims]
