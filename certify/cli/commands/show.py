"""`certify show`."""

from pathlib import Path
from typing import Any

import click

from certify.cli.help import Command
from certify.cli.output import force_option, print_notes, require_output
from certify.model.certificate import Certificate
from certify.report.marks import output_kind
from certify.support.errors import InputError
from certify.support.output import write_output

SUFFIXES = {".html": "html", ".htm": "html", ".tex": "latex", ".lean": "lean"}


@click.command(cls=Command, examples=["certify show class.json -o class.html"])
@click.argument("cert")
@click.option(
    "--format",
    type=click.Choice(["text", "latex", "html", "lean"]),
    help="Default: latex for an output named *.tex, html for *.html, lean for *.lean, otherwise text.",
)
@click.option(
    "--claims",
    metavar="CLAIMS",
    help="The claims to show, by dimension, kind or index: natarajan,ds or sauer or 0,2. Default: all.",
)
@click.option("--title", metavar="TEXT", help="The title, as plain text. Default: the class's name and size.")
@click.option("--name", metavar="TEXT", help="What to call the class. Default: CERT without its .json.")
@click.option("--steps", metavar="STEPS", help="The steps to show, counted from 1: 7, or 1-10,25,40- or all.")
@click.option("--expand", is_flag=True, help="Also multiply each polynomial out into monomials.")
@click.option(
    "--argument",
    type=click.Choice(["vertex-peeling", "forests"]),
    help="Show this combinatorial proof for the class instead: the first needs n = 2, the second d = ℓ = 1.",
)
@click.option("--fragment", is_flag=True, help="LaTeX without a preamble, to \\input into a paper.")
@click.option(
    "--label", metavar="PREFIX", help="The start of every LaTeX \\label. Default: the class's name."
)
@click.option(
    "--native", is_flag=True, help="Lean theorems for every kind of claim, proved by compiled evaluation."
)
@click.option("--no-work-limit", is_flag=True, help="Let the checker take as long as the proof needs.")
@click.option("-o", "--output", metavar="FILE", help="Default: standard output.")
@force_option
def command(
    cert: str,
    format: str | None,
    name: str | None,
    no_work_limit: bool,
    output: str | None,
    force: bool,
    **options: Any,
) -> None:
    """Check a certificate, then show its proof as text, LaTeX, one HTML page or Lean theorems.

    Nothing is shown of a certificate that the checker does not verify.
    """
    suffix = Path(output or "").suffix.lower()
    if suffix == ".pdf":
        raise InputError("a PDF is not written directly; write a .tex file, and run pdflatex on it")
    implied = "latex" if options["fragment"] else "lean" if options["native"] else "text"
    format = format or SUFFIXES.get(suffix, implied)
    require_output(output, output_kind(format, options["fragment"]), force, cert)
    if name is None and Path(cert).suffix.lower() == ".json":
        name = Path(cert).stem
    report = Certificate.load(cert, limit_work=not no_work_limit).render(format, name=name, **options)
    if format == "lean":
        from certify.report.lean.writing import left_out, native_advice

        if missing := left_out(report):
            print_notes(*missing, native_advice())
    if output:
        write_output(output, report.encode(), force=force)
    else:  # a page declares itself UTF-8, whatever the terminal's encoding
        click.echo(report if format == "text" else report.encode(), nl=False)
