"""Strict JSON: no repeated key, and no number but a plain run of digits."""

import json
import re
from collections import Counter
from functools import cache
from itertools import accumulate
from typing import Any

from checker.core.syntax.errors import Rejected, rejection, require
from checker.core.syntax.limits import NESTING, within, within_file_size

Json = Any
_STRING = rb'"(?:[^"\\]++|\\.)*+"?'
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def parse(data: bytes) -> Json:
    """The value in a file. Every number in it is an integer, and none is negative."""
    within_file_size(len(data))
    within(_nesting(data), NESTING, "nesting")
    number = cache(_number)  # a file repeats a few numbers millions of times
    try:
        text = data.decode("utf-8-sig")
        return json.loads(
            text, object_pairs_hook=_object, parse_int=number, parse_float=number, parse_constant=number
        )
    except ValueError as error:
        raise Rejected(f"not JSON in UTF-8: {error}") from None


def _nesting(data: bytes) -> int:
    """The most brackets that are open at once, outside strings."""
    brackets = re.sub(_STRING, b"", data).translate(None, _NOT_BRACKETS)
    return max(accumulate((1 if bracket in b"[{" else -1 for bracket in brackets), initial=0))


def _number(text: str) -> int:
    require(text.isdigit(), "the number {} has a sign, a fraction or an exponent, or is not finite", text)
    return int(text[:600])  # far above the largest integer already, and Python may refuse more digits


def _object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    result = dict(pairs)
    if len(result) < len(pairs):
        [(repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise rejection("repeated key {}", repeated)
    return result
