"""Which of a certificate's claims a report shows."""

from collections.abc import Iterable, Sequence

from certify.report.kinds import KINDS
from certify.report.subject import Claim
from certify.support.errors import InputError

Choice = str | int | Iterable[str | int] | None


def chosen_claims(claims: Sequence[Claim], choice: Choice) -> dict[int, Claim]:
    """The claims by their indices, in the order asked for: by index, by kind or by dimension.

    >>> claims = [{"kind": kind} for kind in ("sauer", "ds-at-least", "ds-at-most")]
    >>> list(chosen_claims(claims, "ds, 0")), list(chosen_claims(claims, [2]))
    ([1, 2, 0], [2])
    """
    if choice is None:
        return dict(enumerate(claims))
    words = choice if isinstance(choice, Iterable) and not isinstance(choice, str) else str(choice).split(",")
    chosen: dict[int, Claim] = {}
    for word in (str(word).strip().lower() for word in words):
        found = {i: claim for i, claim in enumerate(claims) if word in _handles(i, claim)}
        if not found:
            held = ", ".join(f"{i} ({claim['kind']})" for i, claim in enumerate(claims))
            raise InputError(f"no claim has the index, kind or dimension {word!r}; the claims are {held}")
        chosen |= found
    if not chosen:
        raise InputError("no claim is chosen")
    return chosen


def _handles(index: int, claim: Claim) -> list[str]:
    dimension = KINDS[claim["kind"]].dimension
    return [str(index), claim["kind"], *([dimension.family] if dimension else [])]
