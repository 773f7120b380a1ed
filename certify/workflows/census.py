"""`certify.census`: the DS-maximum classes in [k]^n, up to symmetry."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from errno import EEXIST
from itertools import count
from pathlib import Path
from random import Random

from certify.extremal.completeness import census_certificate
from certify.extremal.encoding import require_encodable
from certify.extremal.maximum import Enumeration, maximum_classes
from certify.extremal.question import Question
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass
from certify.model.spaces import Space
from certify.structure.labelling import symmetries
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError, NotVerifiedError
from certify.support.output import OutputExistsError, StrPath, require_writable
from certify.support.parameters import require_count
from certify.support.progress import progress
from certify.support.text import counted
from certify.support.wording import option
from certify.workflows.prove import prove

SHOWN_CLASSES = 40
_NAME = re.compile(r"n\d+-k\d+-l\d+-d\d+-\d+-of-\d+\.json")


@dataclass(frozen=True, repr=False)
class Census(Displayed):
    """The DS-maximum classes in [k]^n, one for each symmetry class, the most symmetric first.

    `automorphisms[i]` is the order of the group of `classes[i]`, and `certificates[i]` proves that it is
    maximum. `certificate`, if it was asked for, proves that none is missing and that no two are isomorphic.
    Iteration gives the classes.
    """

    n: int
    k: int
    list_size: int
    d: int
    classes: tuple[HypothesisClass, ...]
    automorphisms: tuple[int, ...]
    certificates: tuple[Certificate, ...]
    certificate: Certificate | None = None

    def __len__(self) -> int:
        return len(self.classes)

    def __iter__(self) -> Iterator[HypothesisClass]:
        return iter(self.classes)

    @property
    def labelled(self) -> int:
        """The number of maximum classes, with every isomorphic copy counted."""
        return sum(symmetries(self.n, self.k) // order for order in self.automorphisms)

    def save(self, directory: StrPath, *, force: bool = False) -> list[Path]:
        """Write a certificate for each class into a folder, which is made if need be, and return the paths.

        A folder holds one census. Removing another, or replacing anything but a certificate, needs `force`.
        """
        stem, total = _stem(self.n, self.k, self.list_size, self.d), str(len(self))
        numbers = (str(i + 1).zfill(len(total)) for i in range(len(self)))
        paths = [Path(directory, f"{stem}-{number}-of-{total}.json") for number in numbers]
        require_folder(directory, self.n, self.k, self.list_size, self.d, force=force)
        stale = sorted(set(_census_files(directory)).difference(paths))
        if stale and not force:
            raise _another_census(stale[0])
        Path(directory).mkdir(exist_ok=True)
        with progress("Writing", len(self)) as advance:
            for path, certificate in zip(paths, self.certificates, strict=True):
                certificate.save(path, force=force)
                advance(1)
        for path in stale:  # last, so that a failure above costs nothing
            path.unlink()
        return paths

    def fields(self) -> Fields:
        each = counted(len(self.classes[0]), "row")
        fields = [
            ("Classes", f"{len(self):,} up to symmetry, of {each}"),
            ("Labelled", f"{self.labelled:,}"),
            ("Certified", f"each is maximum, with {self.list_size}-DS dimension at most {self.d}"),
            (
                "Not certified",
                f"that the list is complete and has no repeats; {option('certificate')} proves it",
            )
            if self.certificate is None
            else ("", "every maximum class is isomorphic to exactly one of them"),
        ]
        width = len(f"{self.automorphisms[0]:,}")
        for i, H in enumerate(self.classes[:SHOWN_CLASSES]):
            words = " ".join("".join(map(str, row)) for row in H)
            fields.append((f"Class {i + 1}", f"|Aut| = {self.automorphisms[i]:<{width},}  {words}"))
        if len(self) > SHOWN_CLASSES:
            fields.append(("", f"and {len(self) - SHOWN_CLASSES:,} more"))
        return fields

    def __repr__(self) -> str:
        classes = counted(len(self), "maximum class", "maximum classes")
        return f"<Census of [{self.k}]^{self.n}: {classes}, {self.labelled:,} labelled>"


def census(n: int, k: int, list_size: int = 1, *, d: int, certificate: bool = False) -> Census:
    """The classes in [k]^n with ℓ-DS dimension at most d that meet the bound of Theorem 2.1, up to symmetry.

    A symmetry permutes the coordinates, and the labels at each.

    Parameters
    ----------
    n, k
        The numbers of coordinates and of labels.
    list_size
        The list size ℓ.
    d
        The dimension.
    certificate
        Whether to prove also that the list is complete and has no repeats. Otherwise that rests on the
        search.

    Returns
    -------
    Census
        The classes, each with a verified certificate that it is maximum.

    Raises
    ------
    InputError
        If a parameter is not valid, or the search would be past its limits.

    Examples
    --------
    >>> trees = census(2, 3, d=1, certificate=True)
    >>> trees, trees.automorphisms, bool(trees.certificate.verdict)
    (<Census of [3]^2: 3 maximum classes, 81 labelled>, (8, 2, 2), True)
    """
    n, k, list_size, d = _parameters(n, k, list_size, d)
    if certificate:  # before the search, which may be long
        require_encodable(Question.asked(Space(k, n), list_size, {"ds": d}, None))
    found = maximum_classes(n, k, list_size, d)
    classes = tuple(HypothesisClass.from_labels(rows, k) for rows, _ in found)
    certificates = []
    with progress("Certifying", len(classes)) as advance:
        for H in classes:
            certificates.append(_certified(H, list_size, d))
            advance(1)
    complete = census_certificate(classes, list_size, d) if certificate else None
    return Census(
        n, k, list_size, d, classes, tuple(order for _, order in found), tuple(certificates), complete
    )


def draw_maximum(n: int, k: int, list_size: int = 1, *, d: int, seed: int = 0) -> Iterator[HypothesisClass]:
    """An endless stream of maximum classes, for a space that has too many to list.

    Every maximum class can be drawn, but not all are equally likely, and one may come twice.

    Parameters
    ----------
    n, k
        The numbers of coordinates and of labels.
    list_size
        The list size ℓ.
    d
        The dimension.
    seed
        The same seed gives the same stream.

    Returns
    -------
    iterator of HypothesisClass
        Classes of ℓ-DS dimension at most d that meet the bound of Theorem 2.1. They have no certificates.

    Raises
    ------
    InputError
        If a parameter is not valid, or past the limits of `census` on n, k and the number of rows.

    Examples
    --------
    >>> len(next(draw_maximum(6, 2, d=2)))
    22
    """
    search, generator = Enumeration(*_parameters(n, k, list_size, d)), Random(require_count(seed, "seed"))
    return (HypothesisClass.from_labels(search.draw(generator), search.k) for _ in count())


def _parameters(n: int, k: int, list_size: int, d: int) -> tuple[int, int, int, int]:
    n, k = require_count(n, "n"), require_count(k, "k", 1)
    return n, k, require_count(list_size, "list_size", 1), require_count(d, "d")


def _certified(H: HypothesisClass, list_size: int, d: int) -> Certificate:
    certificate = prove(H, list_size, exact=True)
    proved = certificate.size_bound()
    if not proved.maximum or proved.upper != (min(d, H.coordinates) if list_size < H.alphabet_size else 0):
        raise NotVerifiedError(f"the census listed {list(H)}, which is not maximum: a fault in sauercert")
    return certificate


def require_folder(directory: StrPath, n: int, k: int, list_size: int, d: int, *, force: bool) -> None:
    """Raise now, before the search, what `Census.save` would raise."""
    if os.fspath(directory) in ("", "-"):
        raise InputError("a census needs the name of a folder")
    if not os.path.isdir(directory):
        if os.path.lexists(directory):
            raise InputError(f"{os.fspath(directory)} is not a folder")
        require_writable(Path(directory), None)
        return
    stem = _stem(n, k, list_size, d)
    require_writable(Path(directory, stem), None)
    for path in _census_files(directory):
        ours = path.name.startswith(f"{stem}-")
        if not (ours or force):
            raise _another_census(path)
        require_writable(path, "certificate", force=force)


def _stem(n: int, k: int, list_size: int, d: int) -> str:
    return f"n{n}-k{k}-l{list_size}-d{d}"


def _census_files(directory: StrPath) -> list[Path]:
    names = sorted(os.listdir(directory)) if os.path.isdir(directory) else []
    return [Path(directory, name) for name in names if _NAME.fullmatch(name)]


def _another_census(path: Path) -> OutputExistsError:
    advice = f"choose another folder, or give {option('force', True)} to remove that census"
    return OutputExistsError(EEXIST, f"the file is of another census; {advice}", str(path))
