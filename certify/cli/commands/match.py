"""`certify match`."""

import sys
from typing import Any

import click

from certify.cli import NOT_VERIFIED
from certify.cli.output import json_option, print_fields, print_json
from certify.cli.predictors import read_either
from certify.cli.source import Source, reads_class
from certify.model.certificate import Certificate
from certify.support.errors import NotVerifiedError
from certify.support.text import counted, printable
from certify.workflows.differences import class_differences, first_few, name_differences, same_class
from checker.words import claim_in_words


@click.command()
@click.argument("cert")
@reads_class
@click.option("--names", is_flag=True, help="Also fail if a name in the certificate is not the file's.")
@click.option("--no-work-limit", is_flag=True, help="Finish checking the certificate, however long it takes.")
@json_option
def command(cert: str, source: Source, names: bool, no_work_limit: bool, as_json: bool) -> None:
    """Show that a certificate is about the class in a data file.

    Give the reading flags that CERT was made with. The exit status is 0 if CERT verifies and its class is
    that of FILE, and 1 if not.
    """
    try:
        certificate = Certificate.load(cert, limit_work=not no_work_limit)
    except NotVerifiedError as error:
        order = "" if cert.lower().endswith(".json") else "; the certificate comes first, then the data"
        raise NotVerifiedError(f"{cert} is {error}{order}") from None  # of two files, say which
    found, summary = read_either(source)
    proved: Any = certificate.hypotheses
    read, verdict = found.table(), certificate.verdict
    same = same_class(proved, read)
    differences = [] if same else list(class_differences(proved, read))
    renamed = name_differences(proved, read) if same else []
    matches = same and not (names and renamed)
    if as_json:
        statement = {"class_sha256": verdict.class_sha256, "claims": verdict.claims}
        print_json({"match": matches, "differences": differences, "name_differences": renamed} | statement)
        sys.exit(0 if matches else NOT_VERIFIED)

    file = "standard input" if source.path == "-" else source.path
    about = f"{cert} is {'' if same else 'not '}about the class in {file}"
    headline = f"{'MATCH' if matches else 'MISMATCH'}: {about}{', under other names' if renamed else ''}"
    click.echo(printable(headline))
    fields = [("Read", summary), *(("Differs", line) for line in differences)]
    if same:
        fields.append(("Class", str(verdict.class_sha256)))
        fields += [("Proved", claim_in_words(claim)) for claim in verdict.claims]
    if renamed:
        fields.append(("Names", f"{counted(len(renamed), 'difference')}: {first_few(renamed, '; ')}"))
    elif same and (proved.coordinate_names or proved.label_names):
        fields.append(("Names", "every name in the certificate is the file's"))
    print_fields(fields)
    sys.exit(0 if matches else NOT_VERIFIED)
