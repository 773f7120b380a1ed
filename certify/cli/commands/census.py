"""`certify census`."""

import click

from certify.cli.output import force_option, json_option, print_fields, print_json
from certify.options.common import list_size_option
from certify.support.parameters import LARGEST_INTEGER
from certify.workflows.census import census, require_folder


@click.command()
@click.option("-n", type=click.IntRange(0, LARGEST_INTEGER), required=True, metavar="N", help="Coordinates.")
@click.option("-k", type=click.IntRange(1, LARGEST_INTEGER), required=True, metavar="K", help="Labels.")
@list_size_option
@click.option("-d", type=click.IntRange(0, LARGEST_INTEGER), required=True, metavar="D", help="DS dimension.")
@click.option("-o", "--output", metavar="DIR", help="Write a certificate for each class into this folder.")
@force_option
@json_option
def command(n: int, k: int, list_size: int, d: int, output: str | None, force: bool, as_json: bool) -> None:
    """List the DS-maximum classes, up to symmetry.

    These are the classes in [K]^N of ℓ-DS dimension D that meet the bound of Theorem 2.1. Each one is
    certified. That the list is complete rests on the search.

    \b
    certify census -n 3 -k 3 -d 1 -o census
    """
    if output is not None:
        require_folder(output, n, k, list_size, d, force=force)
    found = census(n, k, list_size, d=d)
    paths = [] if output is None else found.save(output, force=force)
    if as_json:
        print_json(
            {
                "count": len(found),
                "labelled": str(found.labelled),
                "classes": [H.rows.tolist() for H in found],
                "automorphisms": [str(order) for order in found.automorphisms],
                "certificates": [str(path) for path in paths],
            }
        )
        return
    print_fields(
        found.fields() + ([("Certificates", f"{len(paths):,} in {output} (checked)")] if paths else [])
    )
