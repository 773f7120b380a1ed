"""`certify.rebuild`: make stored certificates again from their recipes."""

import filecmp
import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import checker
from certify.model.certificate import Certificate
from certify.model.saving import write
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError, NotVerifiedError
from certify.support.output import StrPath
from certify.support.wording import option
from certify.workflows.folders import open_folder
from certify.workflows.recipes import RECIPES, Recipe, read_recipes
from checker.gate.comparison import differences, side_by_side
from checker.gate.manifest import path_of, pinned_name
from checker.reports.text import WIDE
from checker.results import Statement


@dataclass(frozen=True)
class Rebuilt:
    """What became of one certificate: it is proved, unchanged, rebuilt, replaced, new or FAILED.

    `reasons` says why it failed, and `ran` is false if its recipe could not even run.
    """

    path: str
    outcome: str
    reasons: tuple[str, ...] = ()
    ran: bool = True


@dataclass(frozen=True)
class Rebuild(Displayed):
    """True only if no certificate failed."""

    results: tuple[Rebuilt, ...]

    def __bool__(self) -> bool:
        return "FAILED" not in self.counts

    @property
    def counts(self) -> Counter[str]:
        return Counter(result.outcome for result in self.results)

    def fields(self) -> Fields:
        return [(result.outcome, ": ".join([result.path, *result.reasons[:1]])) for result in self.results]


class _Refusal(Exception):
    """A recipe did not give what it should. The arguments are lines that say why."""


def rebuild(
    directory: StrPath,
    names: str | Iterable[str] = (),
    *,
    check: bool = False,
    replace: bool = False,
    on_result: Callable[[Rebuilt], object] = lambda result: None,
) -> Rebuild:
    r"""Make the certificates of a folder again from its recipes.toml. The manifest is left alone.

    Parameters
    ----------
    directory
        The folder of certificates.
    names
        Those to make, by default all.
    check
        Write nothing, and require each recipe to prove its pinned statement.
    replace
        Write a certificate even if its statement differs from the pinned or the stored one.
    on_result
        Is called with each result as it is done.

    Returns
    -------
    Rebuild
        What became of each certificate. It is true only if none failed.

    Raises
    ------
    InputError
        If the recipes are malformed, or a name has no recipe.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     recipes = 'version = 1\n["a.json"]\nmake = ["hexagon"]\nrun = ["prove"]'
    ...     _ = pathlib.Path(folder, "recipes.toml").write_text(recipes)
    ...     [result.outcome for result in rebuild(folder).results]
    ['new']
    """
    if check and replace:
        checking, replacing = option("check", True), option("replace", True)
        raise InputError(f"{checking} writes nothing, so it cannot go with {replacing}")
    folder = os.fspath(directory)
    _, pinned = open_folder(folder)
    recipes = read_recipes(folder)
    inputs = {os.path.realpath(os.path.join(folder, word)) for r in recipes.values() for word in r.inputs}
    for name in recipes:
        if os.path.realpath(path_of(folder, name)) in inputs:
            raise InputError(f"the certificate {name} is also a recipe's data; choose another name")
    chosen = [_recipe_name(name, folder, recipes) for name in ([names] if isinstance(names, str) else names)]
    if unknown := [name for name in chosen if name not in recipes]:
        raise InputError(f"{RECIPES} has no recipe for {', '.join(unknown)}")

    def outcome(name: str, path: Path) -> str:
        if name not in recipes:
            raise _Refusal("it is pinned, but has no recipe")
        certificate = recipes[name].build(folder)
        if recipes[name].run[0] == "profile" and name in pinned and not replace:
            certificate = _with_pinned_claims(certificate, pinned[name])
        if check:
            return _compare(certificate, pinned.get(name))
        return _store(path, certificate, pinned.get(name), replace)

    results = []
    for name in chosen or recipes | pinned:
        path = Path(path_of(folder, name))
        try:
            result = Rebuilt(str(path), outcome(name, path))
        except (_Refusal, NotVerifiedError) as error:
            result = Rebuilt(str(path), "FAILED", error.args)
        except InputError as error:
            result = Rebuilt(str(path), "FAILED", (str(error),), ran=False)
        except OSError as error:
            result = Rebuilt(str(path), "FAILED", (f"{error.filename or path}: {error.strerror}",), ran=False)
        results.append(result)
        on_result(result)
    return Rebuild(tuple(results))


def _recipe_name(given: str, directory: str, recipes: dict[str, Recipe]) -> str:
    """A name may also be the certificate's path, which is what a shell completes."""
    spellings = [given, Path(os.path.relpath(given or ".", directory)).as_posix()]
    return next((name for name in map(pinned_name, spellings) if name in recipes), given)


def _with_pinned_claims(certificate: Certificate, pinned: Statement) -> Certificate:
    """A profile gains claims when a release adds a measure, and that must not fail a folder's recipes."""
    pairs = zip(certificate.verdict.claims, certificate.claims, strict=True)
    claims = [claim for statement, claim in pairs if statement in pinned.claims]
    return Certificate(certificate.hypotheses, claims).verified() if claims else certificate


def _statement(verdict: checker.Verdict) -> Statement:
    return Statement(str(verdict.class_sha256), verdict.claims)


def _require_same(old: Statement, new: Statement, heading: str, *advice: str) -> None:
    if old != new:
        table = side_by_side(old, new, (heading, "rebuilt"), shutil.get_terminal_size((WIDE, 0)).columns - 2)
        raise _Refusal(f"the statement is not the {heading} one: {differences(old, new)}", *table, *advice)


def _compare(certificate: Certificate, pinned: Statement | None) -> str:
    if pinned is None:
        raise _Refusal("it has a recipe, but is not pinned")
    _require_same(pinned, _statement(certificate.verdict), "pinned")
    return "proved"


def _store(path: Path, certificate: Certificate, pinned: Statement | None, replace: bool) -> str:
    """Unless told to, write over nothing but a proof of the same statement, or a pinned file in ruins."""
    exists, statement = path.exists(), _statement(certificate.verdict)
    advice = f"the file is left as it was; {option('replace', True)} writes the rebuilt one"
    if pinned and not replace:
        _require_same(pinned, statement, "pinned", advice)
    if exists and path.read_bytes() == certificate.data and _has_its_parts(path, certificate):
        return "unchanged"
    if exists and not replace:
        stored = checker.check(path)
        if stored.class_sha256:
            _require_same(_statement(stored), statement, "stored", advice)
        elif not pinned:
            raise _Refusal(f"the file there is not a certificate: {stored.reason}", advice)
    path.parent.mkdir(parents=True, exist_ok=True)
    write(certificate, path, force=True)
    return "rebuilt" if statement == pinned else "replaced" if exists else "new"


def _has_its_parts(path: Path, certificate: Certificate) -> bool:
    files = [] if certificate.parts is None else certificate.parts.files(certificate.data)
    stored = (Path(checker.parts_folder(path), file.name) for file in files)
    return all(
        old.is_file() and filecmp.cmp(old, new, shallow=False) for old, new in zip(stored, files, strict=True)
    )
