"""A statement in words, from the records in checker/kinds.py. No verdict depends on this file."""

import json
import re
from collections.abc import Callable, Iterator
from string import Formatter

from checker.core.rules.verdict import Verdict
from checker.core.syntax.errors import Rejected
from checker.core.syntax.parsing import Json
from checker.kinds import KINDS, claim_kinds
from checker.reports.monomials import bound_in_words

__all__ = ["bound_in_words", "claim_in_words", "consequences", "measure_in_words"]


def claim_in_words(claim: Json) -> str:
    """What a claim says, in ASCII. One that does not fit its sentence is shown as JSON, to hide no key.

    >>> claim_in_words({"kind": "ds-at-most", "list_size": 2, "value": 3})
    'the 2-DS dimension is at most 3'
    >>> claim_in_words({"kind": "ds-at-most", "value": 3})
    '{"kind": "ds-at-most", "value": 3}'
    """
    values = {key: value for key, value in claim.items() if key not in ("kind", "proof")}
    kind = claim_kinds().get(claim["kind"])
    if kind is None or values.keys() != {key for _, key, _, _ in Formatter().parse(kind.words) if key}:
        return _as_json({"kind": claim["kind"]} | values)
    return kind.words.format_map({key: _spelled(value, kind.spell.get(key)) for key, value in values.items()})


def measure_in_words(claim: Json) -> str | None:
    """The measure that a well-formed claim bounds, if it bounds one.

    >>> measure_in_words({"kind": "natarajan-at-least", "list_size": 2, "value": 3})
    'the 2-Natarajan dimension'
    """
    kind = claim_kinds().get(claim["kind"])
    return kind.measure.words.format_map(claim) if kind and kind.measure else None


def consequences(verdict: Verdict) -> Iterator[str]:
    """What the claims of a verified file say together. Two bounds that meet give an exact value."""
    named = KINDS[verdict.class_kind].named
    claims = [(claim, kind) for claim in verdict.claims if (kind := named(claim["kind"]))]
    lower = {(measure_in_words(claim), claim["value"]) for claim, kind in claims if kind.side == "at-least"}
    for claim, kind in claims:
        if kind.consequences:
            yield from kind.consequences(verdict.hypotheses, claim, verdict.claims)
        if kind.side == "at-most" and (measure_in_words(claim), claim["value"]) in lower:
            yield f"{measure_in_words(claim)} is exactly {claim['value']}"


def _spelled(value: Json, spell: Callable[[Json], str] | None) -> str:
    if type(value) is str and re.fullmatch("[0-9]{1,200}(/[0-9]{1,200})?", value):
        return value  # a fraction, which the format writes as a string
    try:
        return (spell or _as_json)(value)
    except Rejected:
        return _as_json(value)


def _as_json(value: Json) -> str:
    text = json.dumps(value)
    return text if len(text) <= 400 else text[:400] + "..."
