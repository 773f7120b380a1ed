"""What a user can say about a file, where the file does not say it itself."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, get_args

from certify.labels.cells import shown
from certify.support.errors import InputError
from certify.support.parameters import is_whole, require_count, require_size
from certify.support.wording import option

FORMATS = (
    *("csv", "strings", "sets", "edges", "json", "npy", "arff", "workbook", "parquet"),
    *("mtx", "dimacs", "graph6", "gml", "graphml"),
)
BLANK_LINES = ("skip", "keep", "empty-set")  # the last two mean the same
EITHER = [True, False]

Column = str | int


@dataclass(frozen=True)
class ReadOptions:
    """The reading flags, under their Python names. None leaves the choice to the file."""

    input_format: str | None = None
    header: bool | None = None
    index: bool | None = None
    transpose: bool = False
    drop: tuple[Column, ...] = ()
    long: tuple[Column, ...] = ()
    wide: bool = False
    skip: int = 0
    sheet: str | None = None
    blank: str | None = None
    blank_lines: str | None = None
    comments: bool | None = None
    alphabet_size: int | None = None
    literal: bool = False
    lists: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    open_neighbourhoods: bool = False

    @classmethod
    def of(cls, flags: Mapping[str, Any]) -> "ReadOptions":
        """Check every name and value: they may come from a certificate's note, which nobody vouches for."""
        options = cls(**{name: _checked(name, value) for name, value in flags.items() if value is not None})
        if len(options.long) not in (0, 3):
            raise InputError(f"{option('long')} takes three columns: hypothesis, point and label")
        return options

    def flags(self) -> dict[str, Any]:
        """The options that differ from their defaults, as JSON holds them and as `of` takes them."""
        values = {f.name: value for f in fields(self) if (value := getattr(self, f.name)) != f.default}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def unclear(doubt: str, **settings: Any) -> InputError:
    """The refusal of a file that could mean several classes, with the option for each, in the same order.

    >>> print(unclear("line 1 could be a title, a header or a row", skip=1, header=EITHER))
    line 1 could be a title, a header or a row; give skip=1, header=True or header=False
    """
    lists = {name: values if isinstance(values, list) else [values] for name, values in settings.items()}
    *others, last = (option(name, value) for name, values in lists.items() for value in values)
    choices = f"{', '.join(others)} or {last}" if others else last
    return InputError(f"{doubt}, give {choices}" if "; " in doubt else f"{doubt}; give {choices}")


def _checked(name: str, value: Any) -> Any:
    if (kind := ReadOptions.__annotations__.get(name)) is None:
        raise InputError(f"there is no reading option {shown(name)}")
    if name in ("drop", "long"):
        if name == "long" and isinstance(value, str):
            value = value.split(",")
        columns = list(value) if hasattr(value, "__iter__") and not isinstance(value, str | dict) else [value]
        if all(isinstance(column, str) or is_whole(column) for column in columns):
            return tuple(str(column) if isinstance(column, str) else int(column) for column in columns)
    elif name == "skip":
        return require_count(value, option(name))
    elif name == "alphabet_size":
        return require_size(value, "the alphabet size")
    elif name == "blank" and is_whole(value):
        return str(value)
    elif choices := {"input_format": FORMATS, "blank_lines": BLANK_LINES}.get(name):
        if value not in choices:
            raise InputError(f"{option(name)} must be one of {', '.join(choices)}, not {shown(str(value))}")
        return value
    elif type(value) in (kind, *get_args(kind)) and value != "":
        return value
    raise InputError(f"{option(name)} cannot be {shown(str(value))}")
