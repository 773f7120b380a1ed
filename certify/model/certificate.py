"""A certificate: a class with claims and their proofs. None is saved or loaded without being checked."""

import json
import os
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import checker
from certify.model.bounds import box_bound
from certify.model.checking import Checker, Judgement, judge
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.fields import uncompiled_fields
from certify.model.frozen import frozen
from certify.model.json_layout import lay_out
from certify.model.list_classes import ListClass
from certify.model.parts import Parts
from certify.model.saving import KEPT, Origin, store, store_fresh
from certify.model.size_bound import SizeBound, column_sizes
from certify.model.spaces import Space
from certify.support.errors import InputError, NotVerifiedError
from certify.support.progress import waiting
from checker.core.syntax.errors import Undecided

if TYPE_CHECKING:
    from certify.sauer.evaluation import SauerProof

Steps = str | Iterable[int] | None  # numbered from 1, as in [1, 2, 7] or "1-10,25"
Claim = dict[str, Any]  # as in the file: see docs/format.md
Subject = HypothesisClass | SetFamily | ListClass | Space
_NOTE = "Read with: "  # and the reading flags, as JSON


class Certificate:
    """Claims about one class, each with its proof.

    It is its bytes, which are fixed when it is made. So `claims`, `verdict` and the saved file always agree.
    `origin` is no part of the file. It tells `save` that `merge` or `find` made the certificate. A long
    proof about a space is in `parts`, which are files of their own that `save` puts beside it.
    """

    origin: Origin | None = None
    # If `prove` gave up on the upper bound: about how many more seconds its search would have taken.
    seconds_left: float | None = None
    parts: Parts | None = None

    def __init__(
        self,
        hypotheses: Subject,
        claims: Sequence[Claim],
        *,
        origin: Origin | None = None,
        parts: Parts | None = None,
    ) -> None:
        self.origin, self.parts = origin, parts
        file: dict[str, Any] = {"format": "ds-certificate", "version": 1}
        if flags := getattr(hypotheses, "reading_flags", None):
            file["note"] = _NOTE + json.dumps(flags, sort_keys=True)
        self._hypotheses = hypotheses
        self._data = lay_out(file | {"class": hypotheses.to_json(), "claims": claims})
        self._statements = [{key: frozen(c[key]) for key in c if key != "proof"} for c in claims]

    @property
    def hypotheses(self) -> Subject:
        """The class, or for a claim about all classes their space."""
        return self._hypotheses

    @property
    def data(self) -> bytes:
        """The file's bytes. They are what `verdict` judges and what `save` writes."""
        return self._data

    @property
    def claims(self) -> Sequence[Claim]:
        """The claims with their proofs, as in the file. They are read-only."""
        return self._frozen_claims

    @property
    def statements(self) -> Sequence[Claim]:
        """The claims without their proofs, which is quick however large those are."""
        return cast(Sequence[Claim], frozen(self._statements))

    @property
    def verdict(self) -> checker.Verdict:
        verdict = self._judgement.verdict
        return replace(verdict, claims=deepcopy(verdict.claims))

    @property
    def checked_by(self) -> Checker:
        """Who gave `verdict`: "lean", the verified program, where that is installed; or else "python"."""
        return self._judgement.by

    @cached_property
    def _frozen_claims(self) -> Sequence[Claim]:
        return cast(Sequence[Claim], frozen(json.loads(self._data)["claims"]))

    @cached_property
    def _judgement(self) -> Judgement:
        with waiting("Checking the certificate"):
            folder = None if self.parts is None else str(self.parts.folder)
            return judge(self._data, limit_work=False, parts=folder)

    def verified(self) -> "Certificate":
        """This certificate, if the checker verifies it. Otherwise `NotVerifiedError` is raised."""
        if not self.verdict:
            raise NotVerifiedError(f"{self.verdict.status}: {self.verdict.reason}")
        return self

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Check the certificate, then write it.

        If the file already proves all that this certificate does and more, it is kept, with a warning.

        Parameters
        ----------
        path : str or path
            The file to write.
        force : bool
            Replace the file whatever it holds.

        Raises
        ------
        OutputExistsError
            If the file is no certificate, or if a merge or a stopped search would lose what it proves. The
            result of a search is then saved under another name, which the message gives.
        NotVerifiedError
            If the checker does not verify this certificate.
        """
        if not store(self, path, force=force):
            warnings.warn(KEPT.format(os.fspath(path)), stacklevel=2)

    def save_fresh(self, stem: str) -> Path:
        """Save as STEM.cert.json, or STEM-2.cert.json and so on, and return the path. Nothing is replaced."""
        names = (f"{stem}{'' if i == 1 else f'-{i}'}.cert.json" for i in count(1))
        return store_fresh(self, names)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, limit_work: bool = True) -> "Certificate":
        """Read a certificate. One that the checker does not verify raises `NotVerifiedError`."""
        try:
            data = checker.read_file(path)
        except Undecided as limit:
            raise NotVerifiedError(f"UNDECIDED: {limit}") from None
        judgement = judge(data, limit_work=limit_work, parts=checker.parts_folder(path))
        verdict = judgement.verdict
        if not verdict:
            raise NotVerifiedError(f"{verdict.status}: {verdict.reason}")
        certificate = cls.__new__(cls)
        certificate._hypotheses = cls._subject_of(data)
        if (parts := Parts.beside(path)) is not None and parts.files(data):
            certificate.parts = parts
        certificate._data, certificate._statements, certificate._judgement = data, verdict.claims, judgement
        return certificate

    @staticmethod
    def _subject_of(data: bytes) -> Subject:
        return _read_subject(json.loads(data))

    def size_bound(self) -> SizeBound:
        """What the first `sauer` claim shows, with the bounds on the dimension that stand beside it.

        >>> from certify import prove
        >>> found = prove([[0, 0], [0, 1], [1, 0]]).size_bound()
        >>> found.lower, found.upper, found.bound, found.maximum
        (1, 1, 3, True)
        """
        statements = self.verified().statements
        sauer = next((claim for claim in statements if claim["kind"] == "sauer"), None)
        if sauer is None or not isinstance(H := self.hypotheses, HypothesisClass):
            raise InputError("this certificate has no sauer claim")

        ell = sauer["list_size"]

        def values(kind: str) -> list[int]:
            return [c["value"] for c in statements if c["kind"] == kind and c["list_size"] == ell]

        lower, upper = max(values("ds-at-least"), default=0), min(values("ds-at-most"), default=None)
        own_labels = box_bound(column_sizes(H), ell, sauer["degree"])
        return SizeBound(*H.shape(), ell, sauer["degree"], lower, upper, own_labels)

    def claim(self, kind: str) -> Claim | None:
        """The first claim of a kind, if there is one."""
        return next((claim for claim in self.claims if claim["kind"] == kind), None)

    @uncompiled_fields()
    def render(self, format: str = "text", **options: Any) -> str:
        """The proof for people, as "text", "latex" or "html", or as a "lean" file. The options are `show`'s.

        They are `claims`, `title`, `name`, `steps`, `expand`, `argument`, `fragment`, `label` and `native`.

        >>> from certify import prove
        >>> prove([[0, 0], [0, 1], [1, 0]]).render(name="corner").splitlines()[0]
        'VERIFIED: The class corner: 3 rows on 2 coordinates'
        """
        from certify.report.rendering import render

        return render(self, format, **options)

    def variables(self) -> tuple[Any, ...]:
        """The sympy symbols of `polynomials`, one for each coordinate."""
        from certify.sauer.symbolic import variables

        H = self.hypotheses
        return variables(getattr(H, "coordinate_names", None) or [""] * H.coordinates)

    def peeling_order(self, *, claim: int | None = None) -> list[tuple[int, int | None]]:
        """Each step's row, as an index into `hypotheses.rows`, and its direction (proof of Theorem 2.1).

        `claim` is an index into `claims`; the default is the first `sauer` claim.

        >>> from certify import prove
        >>> prove([[0, 0], [0, 1]]).peeling_order()
        [(0, 0), (1, 0)]
        """
        return [(step["row"], step["direction"]) for step in self._sauer(None, claim)[0].steps]

    @uncompiled_fields()
    def polynomials(
        self, steps: Steps = None, *, expand: bool = False, claim: int | None = None
    ) -> list[Any]:
        """The Q_t as sympy expressions: Q_t is 1 on the row of step t, and 0 on all later rows.

        Over GF(p) read them modulo p, and over GF(p^r) also modulo the field's modulus in the symbol α.

        >>> from certify import prove
        >>> prove([[0, 0], [0, 1]]).polynomials()
        [1 - x1, 1]
        """
        from certify.sauer import symbolic

        return (symbolic.expanded if expand else symbolic.factored)(*self._sauer(steps, claim))

    @uncompiled_fields()
    def matrix(self, steps: Steps = None, *, claim: int | None = None) -> Any:
        """The values Q_t(h_u): a sympy matrix over the rationals, and a galois array over a finite field.

        >>> from certify import prove
        >>> prove([[0, 0], [0, 1]]).matrix().tolist()
        [[1, 0], [1, 1]]
        """
        from certify.sauer.symbolic import matrix

        return matrix(*self._sauer(steps, claim))

    @cached_property
    def _checked_claims(self) -> list[Claim]:
        """The claims as plain JSON, for the proofs that are shown, where freezing would cost seconds."""
        return list(json.loads(self.verified().data)["claims"])

    def _sauer(self, steps: Steps, index: int | None) -> tuple["SauerProof", list[int]]:
        from certify.report.limits import chosen_steps
        from certify.sauer.evaluation import SauerProof

        H = self.hypotheses
        for i, claim in enumerate(self._checked_claims):
            if claim["kind"] == "sauer" and index in (None, i) and isinstance(H, HypothesisClass):
                return SauerProof(H, claim), chosen_steps(steps, len(H))
        raise InputError("this certificate has no sauer claim" + ("" if index is None else f" at {index}"))

    @uncompiled_fields()
    def _repr_html_(self) -> str:
        from certify.report.rendering import notebook

        return notebook(self)

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Certificate) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        H, kinds = self.hypotheses, ", ".join(str(claim.get("kind")) for claim in self._statements)
        about = str(H) if isinstance(H, Space) else f"{len(H):,} rows"
        return f"<Certificate for {about}: {kinds}>"


def as_certificate(given: Certificate | str | os.PathLike[str], *, limit_work: bool = True) -> Certificate:
    """A verified certificate, from one in hand or from its file."""
    if isinstance(given, Certificate):
        return given.verified()
    try:
        return Certificate.load(given, limit_work=limit_work)
    except NotVerifiedError as error:
        raise NotVerifiedError(f"{os.fspath(given)} is {error}") from None  # of several files, say which


def _read_subject(file: dict[str, Any]) -> Subject:
    part = file["class"]
    names, flags = part.get("names", {}), _reading_flags(file.get("note", ""))
    if part.get("kind") in ("space", "box"):
        return Space.from_json(part)
    if part.get("kind") == "sets":
        family = SetFamily.from_lists(part["sets"], part["coordinates"], names.get("coordinates"))
        return family.read_with(flags)
    kind = ListClass if "kind" in part else HypothesisClass
    H = kind.from_labels(part["rows"], part["alphabet_size"], names.get("coordinates"), names.get("labels"))
    return H.read_with(flags)


def _reading_flags(note: str) -> dict[str, Any]:
    """A note is free text, so one that is not ours holds no flags."""
    with suppress(ValueError, RecursionError):
        if note.startswith(_NOTE) and isinstance(flags := json.loads(note.removeprefix(_NOTE)), dict):
            return cast(dict[str, Any], frozen(flags))
    return {}
