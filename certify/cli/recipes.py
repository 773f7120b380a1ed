"""Recipes: how each stored certificate is made. They are data, and can only call our own commands."""

import contextlib
import io
import os
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

import click

from certify.cli import certify
from certify.cli.source import reads_class
from certify.support.errors import InputError
from checker.gate.manifest import MANIFEST, stays_inside

RECIPES = "recipes.toml"
PROVERS = ("prove", "dimension", "orient")
_NEVER_A_PATH = (click.Choice, click.types.BoolParamType, click.types.IntParamType)
_READING_FLAGS = {flag for p in click.command()(reads_class(lambda: None)).params for flag in p.opts}


@dataclass(frozen=True)
class Recipe:
    """The class, as the arguments of `certify make` or as a data file, and the command that certifies it."""

    run: list[str]
    make: list[str] | None = None
    data: str | None = None

    def build(self, folder: str) -> bytes:
        """The certificate's bytes. Paths start at the folder, and nothing is written there."""
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(folder):
            table, output = os.path.join(scratch, "class.csv"), os.path.join(scratch, "certificate.json")
            if self.make is not None:
                _call(["make", *self.make], [], table)
            _call(self.run, [table if self.data is None else os.path.join(".", self.data)], output)
            return Path(output).read_bytes()


def read_recipes(folder: str) -> dict[str, Recipe]:
    """The recipe of each certificate, by its name in the folder."""
    path = Path(folder, RECIPES)
    try:
        file = tomllib.loads(path.read_text("utf-8-sig"))
        if type(file.get("version")) is not int or file.pop("version") != 1:
            raise InputError("it must start with `version = 1`, the only version that this release reads")
        if not file:
            raise InputError("it holds no recipe")
        return {name: _recipe(name, entry) for name, entry in file.items()}
    except (ValueError, RecursionError) as error:  # bad TOML, bad UTF-8 and our own errors alike
        raise InputError(f"{path}: {error}") from None


def _recipe(name: str, entry: Any) -> Recipe:
    if not (stays_inside(name) and name.endswith(".json")) or name.lower().split("/")[-1] == MANIFEST:
        raise InputError(f'a recipe is headed by a certificate inside the folder, as ["a.json"], not {name}')
    if type(entry) is not dict or entry.keys() not in ({"run", "make"}, {"run", "data"}):
        raise InputError(f"{name} needs `run`, and one of `make` and `data`, and nothing else")
    for key, words in entry.items():
        if key == "data":
            if type(words) is not str or "\0" in words or PureWindowsPath(words).anchor:
                raise InputError(f"{name}: `data` must be a path that starts at the folder")
        elif type(words) is not list or {type(word) for word in words} != {str}:
            raise InputError(f"{name}: `{key}` must be a list of strings, with numbers in quotes too")
        elif any(word == "-" or "\0" in word for word in words):
            raise InputError(f"{name}: `{key}` cannot hold - (standard input) or a null character")
    if entry["run"][0] not in PROVERS:
        raise InputError(f"{name}: `run` must start with one of {', '.join(PROVERS)}")
    return Recipe(**entry)


def _call(words: list[str], inputs: list[str], output: str) -> None:
    """Run one of our commands in this process, and keep what it prints to itself."""
    command: click.Command | None = certify
    while isinstance(command, click.Group) and words:
        name, *words = words
        command = command.get_command(click.Context(command), name)
    if command is None or isinstance(command, click.Group):
        raise InputError(f"{name} is not a family of `certify make`")
    try:
        with command.make_context(name, ["-o", output, *inputs, *words], help_option_names=[]) as context:
            _require_harmless(context, output)
            with contextlib.redirect_stdout(io.StringIO()):
                command.invoke(context)
    except click.ClickException as error:
        raise InputError(error.format_message()) from None


def _require_harmless(context: click.Context, output: str) -> None:
    """Free text could name a file to write or a host to call, so only options known to be neither take it."""
    for option in context.command.params:
        name = str(option.name)
        given = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
        if not given or not isinstance(option, click.Option) or isinstance(option.type, _NEVER_A_PATH):
            continue
        if context.params[name] != output and not {"--field", *_READING_FLAGS} & set(option.opts):
            raise InputError(f"a recipe cannot use {option.opts[-1]}")
