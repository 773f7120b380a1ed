"""`certify rebuild`."""

import sys

import click

from certify.cli import BAD_INPUT, NOT_VERIFIED
from certify.cli.help import Command
from certify.workflows.rebuild import Rebuilt, rebuild
from checker.reports.text import escaped


@click.command(cls=Command, examples=["certify rebuild --check proofs"])
@click.argument("directory", metavar="DIR")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--check", is_flag=True, help="Write nothing, and fail unless each pinned statement is proved.")
@click.option("--replace", is_flag=True, help="Write a certificate even if its statement has changed.")
def command(directory: str, names: tuple[str, ...], check: bool, replace: bool) -> None:
    """Rebuild stored certificates from their recipes.

    The recipes are in DIR/recipes.toml. NAME picks some of them; the default is all. The manifest is left
    alone: `certify pin` changes it.
    """
    done = rebuild(directory, names, check=check, replace=replace, on_result=_print)
    click.echo(", ".join(f"{count:,} {outcome.lower()}" for outcome, count in done.counts.items()))
    if done.counts.keys() & {"new", "replaced"}:
        click.echo(escaped(f"note: `certify pin {directory}` pins the new statements."), err=True)
    if not done:
        sys.exit(NOT_VERIFIED if all(result.ran for result in done.results) else BAD_INPUT)


def _print(result: Rebuilt) -> None:
    lines = [f"{result.outcome} {result.path}", *(f"  {line}" for line in result.reasons)]
    click.echo("\n".join(map(escaped, lines)))
