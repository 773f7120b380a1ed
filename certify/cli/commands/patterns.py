"""`certify patterns`."""

import click

from certify.cli.help import Command
from certify.cli.output import force_option, require_output
from certify.cli.predictors import read_lists
from certify.cli.source import Source, reads_class
from certify.io.writing import class_csv, write_class
from certify.support.errors import InputError
from certify.support.text import counted, printable


@click.command(cls=Command, examples=["certify patterns predictors.csv -o patterns.csv"])
@reads_class
@click.option("-o", "--output", metavar="FILE", help="CSV, or JSON if it ends in .json. Default: print CSV.")
@force_option
def command(source: Source, output: str | None, force: bool) -> None:
    """Write the class of the patterns that list predictors realise, for `certify prove`.

    FILE has one row per predictor, and lists such as {cat, dog} or cat|dog for cells; - is standard input.
    """
    require_output(output, None, force, source.path)
    if source.flags["lists"] is False:
        raise InputError("patterns are those of list predictors, so --no-lists does not apply")
    reading = read_lists(source)
    C = reading.hypotheses
    H = C.patterns()
    if output is None:
        click.echo(class_csv(H).encode(), nl=False)  # as bytes, so that it is UTF-8 on any console
    else:
        write_class(H, output, force=force)
    click.echo(printable(f"Read {reading.summary}."), err=True)
    click.echo(
        f"They realise {counted(len(H), 'pattern')}. Prove with --list-size {C.list_size()}.", err=True
    )
