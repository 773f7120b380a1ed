"""`certify rebuild`."""

import os
import shutil
import sys
from collections import Counter
from pathlib import Path

import click

import checker
from certify.cli import BAD_INPUT, NOT_VERIFIED
from certify.cli.folders import open_folder
from certify.cli.recipes import RECIPES, Recipe, read_recipes
from certify.support.errors import InputError, NotVerifiedError
from certify.support.output import write_atomically
from checker.gate.comparison import differences, side_by_side
from checker.gate.manifest import path_of, pinned_name
from checker.reports.text import WIDE, escaped
from checker.results import Statement


class _Refusal(Exception):
    """A recipe did not give what it should. The arguments are lines that say why."""


@click.command()
@click.argument("directory", metavar="DIR")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--check", is_flag=True, help="Write nothing, and fail unless each pinned statement is proved.")
@click.option("--replace", is_flag=True, help="Write a certificate even if its statement has changed.")
def command(directory: str, names: tuple[str, ...], check: bool, replace: bool) -> None:
    """Rebuild stored certificates from their recipes.

    The recipes are in DIR/recipes.toml. NAME picks some of them; the default is all. The manifest is left
    alone: `certify pin` changes it.
    """
    if check and replace:
        raise InputError("--check writes nothing, so it cannot go with --replace")
    _, pinned = open_folder(directory)
    recipes = read_recipes(directory)
    words = (word for recipe in recipes.values() for word in recipe.make or [recipe.data or ""])
    inputs = {os.path.realpath(os.path.join(directory, word)) for word in words}  # `make product` reads files
    for name in recipes:
        if os.path.realpath(path_of(directory, name)) in inputs:
            raise InputError(f"the certificate {name} is also a recipe's data; choose another name")
    names = tuple(_recipe_name(name, directory, recipes) for name in names)
    if unknown := [name for name in names if name not in recipes]:
        raise InputError(f"{RECIPES} has no recipe for {', '.join(unknown)}")

    outcomes: Counter[str] = Counter()
    status = 0
    for name in names or recipes | pinned:
        path = Path(path_of(directory, name))
        lines: tuple[str, ...] = ()
        try:
            if name not in recipes:
                raise _Refusal("it is pinned, but has no recipe")
            data, statement = _build(recipes[name], directory)
            if check:
                outcome = _compare(statement, pinned.get(name))
            else:
                outcome = _store(path, data, statement, pinned.get(name), replace)
        except (_Refusal, NotVerifiedError) as error:
            outcome, lines, status = "FAILED", error.args, max(status, NOT_VERIFIED)
        except InputError as error:
            outcome, lines, status = "FAILED", (str(error),), BAD_INPUT
        except OSError as error:
            outcome, lines, status = "FAILED", (f"{error.filename or path}: {error.strerror}",), BAD_INPUT
        outcomes[outcome] += 1
        click.echo("\n".join(map(escaped, [f"{outcome} {path}", *(f"  {line}" for line in lines)])))
    click.echo(", ".join(f"{count:,} {outcome.lower()}" for outcome, count in outcomes.items()))
    if outcomes.keys() & {"new", "replaced"}:
        click.echo(escaped(f"note: `certify pin {directory}` pins the new statements."), err=True)
    sys.exit(status)


def _recipe_name(given: str, directory: str, recipes: dict[str, Recipe]) -> str:
    """A NAME may also be the certificate's path, which is what a shell completes."""
    spellings = [given, Path(os.path.relpath(given or ".", directory)).as_posix()]
    return next((name for name in map(pinned_name, spellings) if name in recipes), given)


def _statement(verdict: checker.Verdict) -> Statement | None:
    return Statement(verdict.class_sha256, verdict.claims) if verdict.class_sha256 else None


def _build(recipe: Recipe, directory: str) -> tuple[bytes, Statement]:
    data = recipe.build(directory)
    verdict = checker.check_bytes(data, limit_work=False)
    if not verdict or not (statement := _statement(verdict)):
        raise NotVerifiedError(f"{verdict.status}: {verdict.reason}")
    return data, statement


def _require_same(old: Statement, new: Statement, heading: str, *advice: str) -> None:
    if old != new:
        table = side_by_side(old, new, (heading, "rebuilt"), shutil.get_terminal_size((WIDE, 0)).columns - 2)
        raise _Refusal(f"the statement is not the {heading} one: {differences(old, new)}", *table, *advice)


def _compare(statement: Statement, pinned: Statement | None) -> str:
    if pinned is None:
        raise _Refusal("it has a recipe, but is not pinned")
    _require_same(pinned, statement, "pinned")
    return "proved"


def _store(path: Path, data: bytes, statement: Statement, pinned: Statement | None, replace: bool) -> str:
    """Unless told to, write over nothing but a proof of the same statement, or a pinned file in ruins."""
    exists, advice = path.exists(), "the file is left as it was; --replace writes the rebuilt one"
    if pinned and not replace:
        _require_same(pinned, statement, "pinned", advice)
    if exists and path.read_bytes() == data:
        return "unchanged"
    if exists and not replace:
        verdict = checker.check(path)
        if stored := _statement(verdict):
            _require_same(stored, statement, "stored", advice)
        elif not pinned:
            raise _Refusal(f"the file there is not a certificate: {verdict.reason}", advice)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)
    return "rebuilt" if statement == pinned else "replaced" if exists else "new"
