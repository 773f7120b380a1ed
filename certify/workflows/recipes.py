"""Recipes: how each stored certificate is made. They are data, and can only call our own commands."""

import os
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

import click

from certify.inclusion.orientation import orient
from certify.io.reading import parse, read_class, read_list_class
from certify.io.writing import class_csv
from certify.model.certificate import Certificate
from certify.options.common import Option, any_list_size_option, given, list_size_option, with_options
from certify.options.families import FAMILIES
from certify.options.question import CENSUS_OPTIONS, FILES, QUESTION_OPTIONS
from certify.options.reading import READING_OPTIONS
from certify.options.repeats import require_one_value_each
from certify.options.search import DIMENSION_OPTIONS, PROVE_OPTIONS, workers_option
from certify.support.errors import InputError
from certify.workflows.census import census
from certify.workflows.dimension import dimension
from certify.workflows.find import find
from certify.workflows.profile import profile
from certify.workflows.prove import prove
from checker.gate.manifest import MANIFEST, stays_inside

RECIPES = "recipes.toml"

# A recipe has only these options, none of which names a file to write, a host to call or a time limit.
PROVERS: dict[str, tuple[list[Option], Callable[..., Certificate | None]]] = {
    "prove": ([*PROVE_OPTIONS, workers_option], prove),
    "dimension": (
        [*DIMENSION_OPTIONS, workers_option],
        lambda H, **values: dimension(H, certificate=True, **values).certificate,
    ),
    "orient": ([list_size_option], lambda H, **values: orient(H, **values).certificate),
    "profile": (
        [any_list_size_option, workers_option],
        lambda H, **values: profile(H, time_limit=None, certificate=True, **values).certificate,
    ),
    "find": ([*QUESTION_OPTIONS, workers_option], lambda **values: find(**values).certificate),
    "census": (CENSUS_OPTIONS, lambda **values: census(certificate=True, **values).certificate),
}
WITHOUT_A_CLASS = ("find", "census")
_PRINTING = [click.option("--json", "--edges", is_flag=True, expose_value=False)]  # a recipe prints nothing


@dataclass(frozen=True)
class Recipe:
    """The command that certifies, and its class: the arguments of `certify make`, or a data file."""

    run: list[str]
    make: list[str] | None = None
    data: str | None = None

    @property
    def inputs(self) -> list[str]:
        """Every word that could name a file to read, as those of `make product` and `find --within` do."""
        return [self.data] if self.data else self.make or [word.rpartition("=")[2] for word in self.run]

    def build(self, folder: str) -> Certificate:
        """Paths start at the folder, and nothing is written."""
        name, *words = self.run
        options, prover = PROVERS[name]
        values, typed = _parse(words, [*options, *READING_OPTIONS, *_PRINTING])
        reading = _parse([], READING_OPTIONS)[0].keys()
        flags = {key: typed[key] for key in typed if key in reading}
        values = {key: values[key] for key in values if key not in reading}
        if self.make is None and self.data is None:
            paths = {key: os.path.join(folder, values[key]) for key in FILES if values.get(key) is not None}
            certificate = prover(**values | {key: read_class(path, **flags) for key, path in paths.items()})
        else:
            certificate = prover(self._class(folder, flags), **values)
        if certificate is None:
            raise InputError("the search stopped without a certificate")
        return certificate

    def _class(self, folder: str, flags: dict[str, Any]) -> Any:
        if self.make is None:
            read = read_list_class if flags.get("lists") else read_class
            return read(os.path.join(folder, str(self.data)), **flags)
        name, *words = self.make
        if name not in FAMILIES:
            raise InputError(f"{name} is not a family of `certify make`")
        values, _ = _parse(words, FAMILIES[name].options)
        if "files" in values:
            values["files"] = [os.path.join(folder, file) for file in values["files"]]
        if "points" in values:
            values["points"] = os.path.join(folder, values["points"])
        # Through the table that `certify make` writes, so that a recipe gives what the two commands give.
        return parse(class_csv(FAMILIES[name].build(**values)).encode(), **flags)


def _parse(words: list[str], options: Sequence[Option]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The value of every option, and of those among them that the words give."""
    command = click.command(add_help_option=False)(with_options(options)(lambda: None))
    try:
        require_one_value_each(command, words)
        with command.make_context("recipe", list(words)) as context:
            return context.params, given(context.params)
    except click.NoSuchOption as error:
        raise InputError(f"a recipe cannot use {error.option_name}") from None
    except click.ClickException as error:
        raise InputError(error.format_message()) from None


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
    needs = (
        f"{name} needs `run`, and one of `make` and `data` unless it runs find or census, and nothing else"
    )
    if type(entry) is not dict or entry.keys() not in ({"run"}, {"run", "make"}, {"run", "data"}):
        raise InputError(needs)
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
    if (entry["run"][0] in WITHOUT_A_CLASS) != (len(entry) == 1):
        raise InputError(needs)
    return Recipe(**entry)
