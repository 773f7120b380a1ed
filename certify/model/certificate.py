"""A certificate: a class with claims and their proofs. None is saved or loaded without being checked."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import checker
from certify.model.classes import HypothesisClass
from certify.model.json_layout import lay_out
from certify.model.list_classes import ListClass
from certify.support.errors import InputError, NotVerifiedError
from certify.support.output import write_output
from certify.support.progress import waiting
from checker.core.syntax.limits import FILE_BYTES

if TYPE_CHECKING:
    from certify.sauer.evaluation import SauerProof

Steps = str | Iterable[int] | None  # numbered from 1, as in [1, 2, 7] or "1-10,25"
Claim = dict[str, Any]  # as in the file: see docs/format.md


@dataclass(frozen=True, eq=False, repr=False)
class Certificate:
    """Claims about one class, each with its proof."""

    hypotheses: HypothesisClass | ListClass
    claims: Sequence[Claim]

    @cached_property
    def data(self) -> bytes:
        """The file's bytes. They are what `verdict` judges and what `save` writes."""
        part = self.hypotheses.to_json()
        return lay_out({"format": "ds-certificate", "version": 1, "class": part, "claims": self.claims})

    @cached_property
    def verdict(self) -> checker.Verdict:
        with waiting("Checking the certificate"):
            return checker.check_bytes(self.data, limit_work=False)

    def verified(self) -> "Certificate":
        """This certificate, if the checker verifies it. Otherwise `NotVerifiedError` is raised."""
        if not self.verdict:
            raise NotVerifiedError(f"{self.verdict.status}: {self.verdict.reason}")
        return self

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Check the certificate, then write it. Replacing anything but a certificate needs `force`."""
        write_output(path, self.verified().data, force=force)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, limit_work: bool = True) -> "Certificate":
        """Read a certificate. One that the checker does not verify raises `NotVerifiedError`."""
        with Path(path).open("rb") as stream:
            data = stream.read(FILE_BYTES + 1)  # enough for the checker to refuse a longer file
        verdict = checker.check_bytes(data, limit_work=limit_work)
        if not verdict:
            raise NotVerifiedError(f"{verdict.status}: {verdict.reason}")
        file = json.loads(data)
        certificate = cls(_read_class(file["class"]), file["claims"])
        certificate.__dict__.update(data=data, verdict=verdict)  # both are known: spare the second check
        return certificate

    def claim(self, kind: str) -> Claim | None:
        """The first claim of a kind, if there is one."""
        return next((claim for claim in self.claims if claim["kind"] == kind), None)

    def render(self, format: str = "text", **options: Any) -> str:
        """The proof for people, as "text", "latex" or "html". The options are those of `certify show`.

        >>> from certify import prove
        >>> prove([[0, 0], [0, 1], [1, 0]]).render().startswith("VERIFIED")
        True
        """
        from certify.report.rendering import render

        return render(self, format, **dict.fromkeys(["steps", "expand", "argument", "fragment"]) | options)

    def variables(self) -> tuple[Any, ...]:
        """The sympy symbols of `polynomials`, one for each coordinate."""
        from certify.sauer.symbolic import variables

        return variables(self.hypotheses.coordinate_names or [""] * self.hypotheses.coordinates)

    def peeling_order(self, *, claim: int | None = None) -> list[tuple[int, int | None]]:
        """Each step's row, as an index into `hypotheses.rows`, and its direction (proof of Theorem 2.1).

        `claim` is an index into `claims`; the default is the first `sauer` claim.

        >>> from certify import prove
        >>> prove([[0, 0], [0, 1]]).peeling_order()
        [(0, 0), (1, 0)]
        """
        return [(step["row"], step["direction"]) for step in self._sauer(None, claim)[0].steps]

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
        """The claims as the checker saw them, whatever has been done to `claims` since."""
        return list(json.loads(self.verified().data)["claims"])

    def _sauer(self, steps: Steps, index: int | None) -> tuple["SauerProof", list[int]]:
        from certify.report.limits import chosen_steps
        from certify.sauer.evaluation import SauerProof

        H = self.hypotheses
        for i, claim in enumerate(self._checked_claims):
            if claim["kind"] == "sauer" and index in (None, i) and isinstance(H, HypothesisClass):
                return SauerProof(H, claim), chosen_steps(steps, len(H))
        raise InputError("this certificate has no sauer claim" + ("" if index is None else f" at {index}"))

    def _repr_html_(self) -> str:
        from certify.report.rendering import notebook

        return notebook(self)

    def __repr__(self) -> str:
        kinds = ", ".join(claim["kind"] for claim in self.claims)
        return f"<Certificate for {len(self.hypotheses):,} rows: {kinds}>"


def _read_class(part: dict[str, Any]) -> HypothesisClass | ListClass:
    names = part.get("names", {})
    k, kind = part["alphabet_size"], ListClass if "kind" in part else HypothesisClass
    return kind.from_labels(part["rows"], k, names.get("coordinates"), names.get("labels"))
