"""What the text of one cell means: which spellings are the same label, and which are no label at all."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

Key = Decimal | str  # two cells of a column hold the same label exactly when their keys are equal

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_TRUTH = {"false": Decimal(0), "true": Decimal(1)}
_SYMBOLS = {"", "?", "+", "-", "*", "yes", "no"}
_MISSING = re.compile(
    r"(?i:[-+]?nan|[-+]?inf(inity)?|#?n/a|<na>|null)|NA|NaT|\\N|#(DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|NV)"
)
_SEVERAL = re.compile(r"[-+]?[\d.]++([\s,;|]++[-+]?[\d.]++)+[,;|]?|[-+]?[\d.]++\s*[,;|]|[,;|]\s*\d+")
_BROKEN = re.compile(r"""[\[({]+\s*['\w.+-]+|[-+]?[\d.]+[\])}"]+""")  # such as [0 and 1]
_RESPELLED: dict[int, str | None] = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))  # invisible
_RESPELLED |= {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)}  # full width
_RESPELLED |= {0xA0: " "}


class Listed(str):
    """The JSON text of a list or a set that stood in a cell. It is a cell of a list predictor, no label."""


def clean(text: str) -> str:
    """A cell without the spaces round it, and with one spelling for each accented letter."""
    if isinstance(text, Listed):
        return text
    return (text if text.isascii() else unicodedata.normalize("NFC", text.translate(_RESPELLED))).strip()


@lru_cache(2**16)
def label_key(text: str) -> Key:
    """The value of a cell that holds a number or a truth value, and otherwise its text.

    >>> {label_key(text) for text in ("1", " 1.0", "+1", "1,0", "1.000e+00", "TRUE")}, label_key(" cat ")
    ({Decimal('1')}, 'cat')
    """
    text = clean(text)
    figures = text.replace("\N{MINUS SIGN}", "-")
    if _NUMBER.fullmatch(figures):
        return Decimal(figures.replace(",", "."))
    return _TRUTH.get(text.lower(), text)


def is_number(text: str) -> bool:
    return isinstance(label_key(text), Decimal)


def is_missing(text: str) -> bool:
    return _MISSING.fullmatch(text) is not None


def is_word(text: str) -> bool:
    """Whether a cell could be a name. Numbers, `?` and the like could only be labels."""
    key = label_key(text)
    return isinstance(key, str) and key.lower() not in _SYMBOLS and not is_missing(key)


def is_doubtful(text: str) -> bool:
    """Whether a number may not mean its value: 01 may be bits, 1,000 a thousand and 1.10 a version."""
    return re.fullmatch(r"0\d+|[-+]?[1-9]\d{0,2},\d{3}|\d+\.\d*[1-9]0", text) is not None


def folded(text: str) -> str:
    """What a word shares with its slips of typing. Shorter labels are left alone: AA and Aa are genotypes.

    >>> folded("Red  fox."), folded("Aa")
    ('red fox', 'Aa')
    """
    word = " ".join(text.casefold().rstrip(".").split())
    return word if len(word) > 2 and not is_number(text) else text


def label_name(text: str) -> str:
    """The name that a certificate keeps for a label.

    >>> [label_name(text) for text in ("2.000e+00", "-0.0", "007", "TRUE", "cat")]
    ['2', '0', '007', 'true', 'cat']
    """
    key = label_key(text)
    if text.lower() in _TRUTH:
        return text.lower()
    if isinstance(key, str) or is_doubtful(text) or key.adjusted() > 30:
        return text
    return str(int(key)) if key == key.to_integral_value() else f"{key:f}".rstrip("0")


def in_order(texts: Iterable[str]) -> list[str]:
    """Labels in sorted order, which is by value where all of them are numbers.

    >>> in_order(["10", "9"]), in_order(["10", "9", "?"])
    (['9', '10'], ['10', '9', '?'])
    """
    texts = list(texts)
    return sorted(texts, key=label_key if all(map(is_number, texts)) else label_name)


def complaint(text: str, literal: bool = False, *, delimited: bool = True) -> str | None:
    """Why a cleaned cell is no label, to follow its place in a message; None if it is one.

    With `literal`, only an empty cell is none. Only `delimited` text can have been split wrongly.

    >>> complaint("?"), complaint("NA", literal=True), complaint("")
    (None, None, 'is empty; write ? if an unknown value is to count as a label')
    """
    if not text:
        return "is empty; write ? if an unknown value is to count as a label"
    fault = None if literal else _fault(text) or (delimited and _splitting_fault(text))
    return f"holds {shown(text)}, {fault}, or give --literal if it is a label" if fault else None


def _fault(text: str) -> str | None:
    key = label_key(text)
    if isinstance(key, Decimal) and key != key.to_integral_value():
        return "a measurement rather than a label; round or bin the column, leave it out"
    if is_missing(text):
        return "which marks a missing value; write ? to count that as a label"
    return None


def _splitting_fault(text: str) -> str | None:
    if is_number(text):
        return None
    if text in ("...", "…"):
        return "which marks what a printout left out; save the whole table"
    if "\n" in text:
        return "which runs over several lines; close the quotation mark"
    if _SEVERAL.fullmatch(text) and text.strip("."):
        return "which is not one number; use one delimiter throughout"
    if text == "\\\\":
        return "which ends a row of LaTeX; save the table as CSV"
    if _BROKEN.fullmatch(text):
        return "whose bracket or quotation mark has no partner; remove it"
    if re.search(r"\s#\s|^[\d.]+\s*#", text):
        return "which ends in a comment; put that on a line of its own"
    return None


def shown(text: str) -> str:
    """A user's text in a message: quoted, and cut short where it is long."""
    return repr(text if len(text) <= 40 else text[:37] + "...")
