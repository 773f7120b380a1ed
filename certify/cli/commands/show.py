"""`certify show`."""

from pathlib import Path

import click

from certify.cli.output import require_writable
from certify.cli.replacing import require_same_kind
from certify.model.certificate import Certificate
from certify.support.errors import InputError
from certify.support.output import write_atomically

SUFFIXES = {".html": "html", ".htm": "html", ".tex": "latex"}
STARTS = {"html": b"<!DOCTYPE html>", "latex": b"\\documentclass", "text": b"VERIFIED"}


@click.command()
@click.argument("cert")
@click.option(
    "--format",
    type=click.Choice(["text", "latex", "html"]),
    help="Default: latex for an output named *.tex, html for *.html, otherwise text.",
)
@click.option("--steps", metavar="STEPS", help="The steps to show, counted from 1: 7, or 1-10,25,40- or all.")
@click.option("--expand", is_flag=True, help="Also multiply each polynomial out into monomials.")
@click.option(
    "--argument",
    type=click.Choice(["vertex-peeling", "forests"]),
    help="Show this combinatorial proof for the class instead: the first needs n = 2, the second d = ℓ = 1.",
)
@click.option("--fragment", is_flag=True, help="LaTeX without a preamble, to \\input into a paper.")
@click.option("--no-work-limit", is_flag=True, help="Let the checker take as long as the proof needs.")
@click.option("-o", "--output", metavar="FILE", help="Default: standard output.")
def command(
    cert: str,
    format: str | None,
    steps: str | None,
    expand: bool,
    argument: str | None,
    fragment: bool,
    no_work_limit: bool,
    output: str | None,
) -> None:
    """Check a certificate, then show its proof as text, LaTeX or one HTML page.

    Nothing is shown of a certificate that the checker does not verify.
    """
    require_writable(output, cert)
    suffix = Path(output or "").suffix.lower()
    if suffix == ".pdf":
        raise InputError("a PDF is not written directly; write a .tex file, and run pdflatex on it")
    format = format or SUFFIXES.get(suffix, "latex" if fragment else "text")
    require_same_kind(output, "report", [*SUFFIXES, ".txt"], b"% Written by" if fragment else STARTS[format])
    certificate = Certificate.load(cert, limit_work=not no_work_limit)
    report = certificate.render(format, steps=steps, expand=expand, argument=argument, fragment=fragment)
    if output:
        write_atomically(output, report.encode())
    else:  # a page declares itself UTF-8, whatever the terminal's encoding
        click.echo(report if format == "text" else report.encode(), nl=False)
