"""What the text of one cell means: which spellings are the same label, a list of labels, or no label."""

import json
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from certify.labels.unclear import unclear
from certify.support.errors import InputError

Key = Decimal | str  # two cells of a column hold the same label exactly when their keys are equal

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
_TRUTH = {"false": Decimal(0), "true": Decimal(1)}
_SYMBOLS = {"", "?", "+", "-", "*", "yes", "no"}
_MISSING = re.compile(
    r"(?i:[-+]?nan|[-+]?inf(inity)?|#?n/a|<na>|null)|NA|NaT|\\N"
    r"|#([A-Z¡¿][A-ZÀ-ÜА-Я/0_]+[!?]|NV|N/[BD]|GETTING_DATA)|Err:\d{3}"  # the errors of spreadsheets
)
_DOUBTFUL = re.compile(r"0\d+|[-+]?[1-9]\d{0,2},\d{3}|\d+\.\d*[1-9]0|(0|\d\d+)[eE]0*[1-9]\d*")
_BADLY_SPLIT = {
    r"\.\.\.|…": "which marks what a printout left out; save the whole table",
    r":?-{3,}:?|[-+=]{8,}|\\\\|&|```\w*": "which is markup of a printed table; save the table as CSV",
    r"(?s).*[\n\x1a].*": "which holds the end of a line or a file; close the quotation mark",
    r"[-+]?\d[\d.]*+([\s,;|]++[-+]?[\d.]++)+[,;|]?|[-+]?\d[\d.]*+\s*[,;|]|[,;|]\s*\d+": (
        "which is not one number; use one delimiter throughout"
    ),
    r"""[\[({]++\s*['\w.+-]+|[-+]?[\d.]++[\])}"]+""": "whose bracket or quote has no partner; remove it",
    r".*\\": "whose backslash may escape a delimiter; put cells in double quotes instead",
    r".*\s#\s.*|[\d.]++\s*#.*": "which ends in a comment; put that on a line of its own",
}
_ENCLOSED = re.compile(r"\{(.*)\}|\[(.*)\]|(?:frozen)?set\((?:\{(.*)\})?\)|\((.*,.*|)\)")
_JOINED = re.compile(r"[^|]\|[^|]|[^\W\d][,;][^\W\d]")  # "Paris, France" and 0,5 are single labels
_QUOTED = r"""'[^']*'|"[^"]*\""""
_MEMBER = re.compile(rf"\s*(?:({_QUOTED})\s*[,;|]?|([^,;|]*)[,;|]?)")
_NUMPY = re.compile(rf"np\.\w+\(({_QUOTED}|[^()]*)\)")  # NumPy's scalars, as Python prints them in a list
_RESPELLED: dict[int, str | None] = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))  # invisible
_RESPELLED |= {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)}  # full width
_RESPELLED |= {0xA0: " "}


class Verbatim(str):
    """A text that its source declares to be a label. It is one just as it is spelled."""


class Listed(str):
    """The JSON text of a list or a set that stood in a cell. It is a cell of a list predictor, no label."""


class Nested(str):
    """The text of a record that stood in a cell. No option makes it a label."""


def clean(text: str) -> str:
    """A cell without the spaces round it, and with one spelling for each accented letter."""
    if isinstance(text, Verbatim | Listed | Nested):
        return text
    return (text if text.isascii() else unicodedata.normalize("NFC", text.translate(_RESPELLED))).strip()


@lru_cache(2**16)
def label_key(text: str) -> Key:
    """The value of a cell that holds a number or a truth value, and otherwise its text.

    >>> {label_key(text) for text in ("1", " 1.0", "+1", "1,0", "1.000e+00", "TRUE")}, label_key(" cat ")
    ({Decimal('1')}, 'cat')
    """
    text = clean(str(text))
    figures = text.replace("\N{MINUS SIGN}", "-")
    if _NUMBER.fullmatch(figures):
        return Decimal(figures.replace(",", "."))
    return _TRUTH.get(text.lower(), text)


def is_number(text: str) -> bool:
    return isinstance(label_key(text), Decimal)


def is_missing(text: str) -> bool:
    """Whether a cell is a mark for a missing value, or a spreadsheet's error."""
    return bool(_MISSING.fullmatch(text))


def is_word(text: str) -> bool:
    """Whether a cell could be a name. Numbers, `?` and the like could only be labels."""
    key = label_key(text)
    return isinstance(key, str) and key.lower() not in _SYMBOLS and not is_missing(key)


def is_list(text: str) -> bool:
    """Whether a cell is written as a list. Any other cell of a list predictor is one label.

    >>> [is_list(text) for text in ("{}", "[0, 1]", "cat|dog", "cat", "|", "[0,5)")]
    [True, True, True, False, False, False]
    """
    plain = not isinstance(text, Verbatim | Nested)
    return isinstance(text, Listed) or (plain and bool(_ENCLOSED.fullmatch(text) or _JOINED.search(text)))


def members(text: str) -> list[str]:
    """The labels in a cell."""
    if isinstance(text, Listed):
        return list(map(clean, json.loads(text)))
    if enclosed := _ENCLOSED.fullmatch(text):
        text = _NUMPY.sub(r"\1", "".join(enclosed.groups("")).strip())
        if "," not in text and all(map(is_number, text.split())):
            return text.split()
    found = [match for match in _MEMBER.finditer(text) if match[0].strip()]
    return [clean(match[1][1:-1] if match[1] else match[2]) for match in found] or [""]


def confusable(texts: Iterable[str]) -> tuple[str, str] | None:
    """Two texts that may be one label or two, if there are such.

    They are words that differ in case, spacing or a last stop, or equal numbers of which one may not mean
    its value: 01 may be bits, 1,000 a thousand, 1.10 a version and 0e12 a hash.

    >>> confusable(["Red  fox.", "red fox"]), confusable(["0e12", "0e34"]), confusable(["1", "1.0"])
    (('Red  fox.', 'red fox'), ('0e12', '0e34'), None)
    """
    seen: dict[Key, str] = {}
    for text in texts:
        key = label_key(text)
        word = isinstance(key, str)
        other = seen.setdefault(" ".join(text.casefold().rstrip(".,;").split()) if word else key, text)
        if other != text and (word or _DOUBTFUL.fullmatch(text) or _DOUBTFUL.fullmatch(other)):
            return other, text
    return None


def label_name(text: str) -> str:
    """The name that a certificate keeps for a label.

    >>> [label_name(text) for text in ("2.000e+00", "-0.0", "007", "TRUE", "cat")]
    ['2', '0', '007', 'true', 'cat']
    """
    key = label_key(text)
    if text.lower() in _TRUTH:
        return text.lower()
    if isinstance(key, str) or _DOUBTFUL.fullmatch(text) or key.adjusted() > 30:
        return str(text)
    return str(int(key)) if key == key.to_integral_value() else f"{key:f}".rstrip("0")


def in_order(texts: Iterable[str]) -> list[str]:
    """Labels in sorted order, which is by value where all of them are numbers."""
    texts = sorted(texts)  # spellings of one value have an order too
    return sorted(texts, key=label_key if all(map(is_number, texts)) else label_name)


def complaint(text: str, literal: bool = False, *, delimited: bool = False) -> str | None:
    """Why a cleaned cell is no label, if it is none. Only `delimited` text can have been split wrongly."""
    if isinstance(text, Nested):
        return f"holds the nested record {shown(text)}; flatten the records, as pandas.json_normalize does"
    if not text:
        return "is empty; write ? if an unknown value is to count as a label"
    if literal or isinstance(text, Verbatim):
        return None
    key, fault = label_key(text), None
    if isinstance(key, Decimal):
        if key != key.to_integral_value():
            fault = "a measurement rather than a label; round or bin the column, or leave it out"
    elif is_missing(text):
        fault = "which marks a missing value or an error; write ? to count that as a label"
    elif delimited:
        fault = next((why for pattern, why in _BADLY_SPLIT.items() if re.fullmatch(pattern, text)), None)
    return fault and f"holds {shown(text)}, {fault}"


def no_label(place: str, text: str, fault: str) -> InputError:
    """The refusal of a cell that has this `complaint`."""
    if not text or isinstance(text, Nested):
        return InputError(f"{place} {fault}")
    return unclear(f"{place} {fault}", provided="it is a label", literal=True)


def shown(text: str) -> str:
    """A user's text in a message: quoted, and cut short where it is long."""
    return repr(str(text) if len(text) <= 40 else text[:37] + "...")
