"""`certify prove`."""

from itertools import count
from pathlib import Path

import click

from certify.cli.output import json_option, list_size_option, print_fields, print_json, print_notes
from certify.cli.replacing import require_certificate_output
from certify.cli.search_options import scheduler_option, workers_option
from certify.cli.source import Source, reads_class
from certify.model.bounds import ds_bound
from certify.model.certificate import Certificate
from certify.support.text import decimal, readable
from certify.workflows.prove import BUDGET, prove


@click.command()
@reads_class
@list_size_option
@click.option("--field", default="Q", metavar="F", help="Q (the default), or a prime power such as 7 or 9.")
@click.option("--exact", is_flag=True, help="Search to the end, however long it takes.")
@click.option(
    "--budget",
    type=click.IntRange(0),
    default=BUDGET,
    metavar="STEPS",
    help=f"Give up on the upper bound past this much search. Default: {BUDGET}.",
)
@workers_option
@scheduler_option
@click.option("-o", "--output", metavar="CERT", help="Default: a new file here, named after FILE.")
@json_option
def command(
    source: Source,
    list_size: int,
    field: str,
    exact: bool,
    budget: int,
    workers: int | None,
    scheduler: str | None,
    output: str | None,
    as_json: bool,
) -> None:
    """Certify the Sauer bound and the ℓ-DS dimension of a class.

    FILE has one row per hypothesis and one column per point; - is standard input.
    """
    require_certificate_output(output, source.path)
    reading = source.read()
    certificate = prove(
        reading.hypotheses,
        list_size,
        field=field,
        exact=exact,
        budget=budget,
        workers=workers,
        scheduler=scheduler,
    )
    output = output or _free_name(source.path, certificate)
    certificate.save(output)

    H, lower = certificate.hypotheses, certificate.claims[0]["degree"]
    upper = lower if certificate.claim("ds-at-most") else None
    bound = ds_bound(H.coordinates, H.alphabet_size, list_size, lower)
    # Below the bound for `lower` is below that for any larger dimension; meeting it settles nothing alone.
    maximum = None if upper is None and len(H) == bound else len(H) == bound
    if upper is None:
        print_notes(
            "the upper bound on the dimension is not certified: its search passed the work budget. "
            "The Sauer bound is certified all the same. Use --exact to search to the end."
        )
    if as_json:
        shape = {"rows": len(H), "coordinates": H.coordinates, "alphabet_size": H.alphabet_size}
        bounds = {"lower": lower, "upper": upper, "bound": decimal(bound)}
        print_json(shape | {"list_size": list_size} | bounds | {"maximum": maximum, "certificate": output})
        return
    proved = (
        f"at least {lower}; the upper bound is not certified"
        if upper is None
        else f"{lower}, proved from both sides"
    )
    answers = {True: "yes", False: "no", None: f"yes if the dimension is exactly {lower}"}
    print_fields(
        [
            ("Read", reading.summary),
            (f"{list_size}-DS dimension", proved),
            ("Size", f"{len(H):,}, and the bound for d = {lower} is {readable(bound)}"),
            ("Maximum class", answers[maximum]),
            ("Certificate", f"{output} (checked)"),
        ]
    )


def _free_name(source: str, certificate: Certificate) -> str:
    """A name in the current folder that holds nothing, or this same certificate: none is ever replaced."""
    stem = "class" if source == "-" else Path(source).stem
    paths = (Path(f"{stem}{'' if i == 1 else f'-{i}'}.cert.json") for i in count(1))
    return str(
        next(p for p in paths if not p.exists() or (p.is_file() and p.read_bytes() == certificate.data))
    )
