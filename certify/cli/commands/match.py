"""`certify match`."""

import sys

import click

from certify.cli import NOT_VERIFIED
from certify.cli.help import Command
from certify.cli.output import json_option, no_work_limit_option, print_fields, print_json
from certify.cli.source import Source, announced, reads_class
from certify.options.common import given
from certify.support.errors import NotVerifiedError
from certify.support.text import printable
from certify.support.wording import options
from certify.workflows.match import match


@click.command(cls=Command, examples=["certify match class.json class.csv"])
@click.argument("cert")
@reads_class
@click.option("--names", is_flag=True, help="Also fail if a name in the certificate is not the file's.")
@click.option("--ignore-note", is_flag=True, help="Take no reading flags from the certificate.")
@no_work_limit_option
@json_option
def command(
    cert: str, source: Source, names: bool, ignore_note: bool, limit_work: bool, as_json: bool
) -> None:
    """Show that a certificate is about the class in a data file.

    With no reading flags, those that CERT records are used, and shown. One that leaves data out, such as
    --drop, counts only if you give it. The exit status is 0 if CERT verifies and its class is that of FILE,
    and 1 if not.
    """
    flags = given(source.flags)
    try:
        found = match(cert, source.path, names=names, ignore_note=ignore_note, limit_work=limit_work, **flags)
    except NotVerifiedError as error:
        order = "" if cert.lower().endswith(".json") else "; the certificate comes first, then the data"
        raise NotVerifiedError(f"{error}{order}") from None
    announced(found.reading)
    if as_json:
        verdict = found.certificate.verdict
        print_json(
            {"match": found.matches, "differences": found.differences}
            | {"name_differences": found.name_differences, "noted_flags": found.noted_flags}
            | {"withheld_flags": found.withheld_flags}
            | {"class_sha256": verdict.class_sha256, "claims": verdict.claims}
        )
    else:
        file = "standard input" if source.path == "-" else source.path
        about = f"{cert} is {'' if found.same_class else 'not '}about the class in {file}"
        about += (
            f", read with {options(found.noted_flags)}"
            if found.noted_flags and not found.withheld_flags
            else ""
        )
        about += ", under other names" if found.name_differences else ""
        click.echo(printable(f"{'MATCH' if found else 'MISMATCH'}: {about}"))
        print_fields(found.fields())
    sys.exit(0 if found else NOT_VERIFIED)
