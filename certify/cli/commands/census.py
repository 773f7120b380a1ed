"""`certify census`."""

import click

from certify.cli.help import Command
from certify.cli.output import (
    certificate_field,
    force_option,
    json_option,
    print_fields,
    print_json,
    require_output,
    save_certificate,
)
from certify.options.common import with_options
from certify.options.question import CENSUS_OPTIONS
from certify.workflows.census import census, require_folder


@click.command(cls=Command, examples=["certify census -n 3 -k 3 -d 1 --certificate census.json"])
@with_options(CENSUS_OPTIONS)
@click.option("-o", "--output", metavar="DIR", help="Write a certificate for each class into this folder.")
@click.option("--certificate", metavar="CERT", help="Also write one certificate that the list is complete.")
@force_option
@json_option
def command(
    n: int,
    k: int,
    list_size: int,
    d: int,
    output: str | None,
    certificate: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """List the DS-maximum classes, up to symmetry.

    These are the classes in [K]^N of ℓ-DS dimension D that meet the bound of Theorem 2.1. Each one is
    certified, and with --certificate so is the whole list.
    """
    if output is not None:
        require_folder(output, n, k, list_size, d, force=force)
    require_output(certificate, "certificate", force)
    found = census(n, k, list_size, d=d, certificate=certificate is not None)
    whole = []
    if certificate is not None and found.certificate is not None:
        save_certificate(found.certificate, certificate, force)
        whole = [certificate_field(certificate, found.certificate.checked_by)]
    paths = [] if output is None else found.save(output, force=force)
    if as_json:
        print_json(
            {
                "count": len(found),
                "labelled": str(found.labelled),
                "classes": [H.rows.tolist() for H in found],
                "automorphisms": [str(order) for order in found.automorphisms],
                "certificates": [str(path) for path in paths],
                "certificate": certificate,
            }
        )
        return
    print_fields(
        found.fields()
        + ([("Certificates", f"{len(paths):,} in {output} (checked)")] if paths else [])
        + whole
    )
