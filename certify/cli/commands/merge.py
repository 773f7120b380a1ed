"""`certify merge`."""

import click

from certify.cli.help import Command
from certify.cli.output import (
    certificate_field,
    force_option,
    json_option,
    no_work_limit_option,
    print_fields,
    print_json,
    require_output,
    save_certificate,
)
from certify.workflows.merge import merge
from checker.words import claim_in_words


@click.command(cls=Command, examples=["certify merge class.json natarajan.json -o both.json"])
@click.argument("certificates", nargs=-1, required=True, metavar="CERT...")
@click.option("-o", "--output", required=True, metavar="CERT", help="It may be one of those that are merged.")
@no_work_limit_option
@force_option
@json_option
def command(certificates: tuple[str, ...], output: str, limit_work: bool, force: bool, as_json: bool) -> None:
    """Join certificates about one class into one."""
    require_output(output, "certificate", force)
    merged = merge(*certificates, limit_work=limit_work)
    save_certificate(merged, output, force)
    verdict = merged.verdict
    if as_json:
        print_json({"certificate": output, "class_sha256": verdict.class_sha256, "claims": verdict.claims})
    else:
        claims = [("Proved", claim_in_words(claim)) for claim in verdict.claims]
        print_fields([*claims, certificate_field(output, merged.checked_by)])
