"""Options and printing that the commands share."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout, suppress
from typing import TYPE_CHECKING, Any

import click

from certify.model.saving import KEPT, store
from certify.support import output as files
from certify.support.display import aligned
from certify.support.errors import InputError
from certify.support.text import printable

if TYPE_CHECKING:
    from certify.model.certificate import Certificate

_REMEMBERED = "certify.json"

no_work_limit_option = click.option(
    "--no-work-limit",
    "limit_work",
    is_flag=True,
    callback=lambda context, option, given: not given,
    help="Finish checking, however long it takes.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
force_option = click.option("--force", is_flag=True, help="Replace the output, whatever it holds.")


def require_output(path: str | None, kind: str | None, force: bool, *inputs: str) -> None:
    """Refuse, before any long work, an output that may not be written. Not even `force` replaces an input."""
    if path is None:
        return
    if path in ("", "-"):
        raise InputError("an output needs the name of a file; /dev/stdout is standard output")
    for source in inputs:
        # Standard input may be a redirected file, which is an input as much as any other.
        if os.path.isfile(path) and os.path.samestat(os.stat(path), os.stat(0 if source == "-" else source)):
            raise InputError(f"the output {path} is also the input; choose another name")
    files.require_writable(path, kind, force=force)
    if _is_standard_output(path):  # the summary would spoil the file
        click.get_current_context().with_resource(redirect_stdout(sys.stderr))


def _is_standard_output(path: str) -> bool:
    with suppress(OSError):
        return os.path.samestat(os.stat(path), os.fstat(1))
    return False


def print_fields(fields: Iterable[tuple[str, str]]) -> None:
    """Print labelled lines, with the values aligned and escaped."""
    click.echo(aligned(fields))


def save_certificate(certificate: "Certificate", path: str, force: bool) -> bool:
    """Save it, or say that the file is kept because it proves more. Return whether it was written."""
    written = store(certificate, path, force=force)
    if not written:
        print_notes(f"{KEPT.format(path)}; --force replaces it.")
    return written


def certificate_field(path: str, checked_by: str) -> tuple[str, str]:
    return "Certificate", f"{path} (checked{' by the verified program' if checked_by == 'lean' else ''})"


def print_notes(*notes: str) -> None:
    for note in notes:
        click.echo(f"note: {printable(note)}", err=True)


def print_json(result: dict[str, Any]) -> None:
    """Print the result, and with it what `remember_for_json` was told."""
    click.echo(json.dumps(result | click.get_current_context().meta.get(_REMEMBERED, {})))


def remember_for_json(**keys: Any) -> None:
    """Add keys to the JSON object that the running command will print, if it prints one."""
    click.get_current_context().meta.setdefault(_REMEMBERED, {}).update(keys)
