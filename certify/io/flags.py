"""The reading flags: what a user can say about a file, where the file does not say it itself.

Each is declared here once. The keywords of `read_class` and the options of the commands both come from this.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, get_args

from certify.labels.cells import shown
from certify.support.errors import InputError
from certify.support.parameters import is_whole, require_count, require_size
from certify.support.wording import option

FORMATS = (
    *("csv", "strings", "sets", "edges", "json", "npy", "arff", "workbook", "parquet"),
    *("mtx", "dimacs", "graph6", "gml", "graphml"),
)
TABLES = ("csv", "workbook", "json", "npy", "arff", "parquet")

Column = str | int


@dataclass(frozen=True)
class Flag:
    """How a flag is described and checked. One with no `metavar` takes no value."""

    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    formats: tuple[str, ...] = FORMATS  # those that it applies to
    repeatable: bool = False


def _flag(default: Any, *described: Any, **more: Any) -> Any:
    return field(default=default, metadata={"flag": Flag(*described, **more)})


@dataclass(frozen=True)
class ReadOptions:
    """The reading flags, under their Python names. None leaves the choice to the file."""

    input_format: str | None = _flag(
        None,
        "csv is any delimited text; strings, a label a character; sets, a set a line; edges, a graph's "
        "neighbourhoods. Default: as the file's start or suffix shows.",
        "FORMAT",
        choices=FORMATS,
    )
    header: bool | None = _flag(None, "Whether the first line holds names.", formats=TABLES)
    index: bool | None = _flag(
        None, "Whether the first column holds names. With --no-index none does.", formats=TABLES
    )
    transpose: bool = _flag(False, "FILE has one column per hypothesis.")
    drop: tuple[Column, ...] = _flag(
        (), "Leave out a column of FILE, by name or by index from 0. Repeatable.", "COLUMN", repeatable=True
    )
    long: tuple[Column, ...] = _flag(
        (),
        "HYPOTHESIS,POINT,LABEL if FILE has one line for each cell, or SET,ELEMENT if it has one for each "
        "element of each set.",
        "COLUMNS",
        formats=TABLES,
    )
    wide: bool = _flag(False, "FILE is not in long form, though it looks it.")
    skip: int = _flag(0, "Pass over the first N lines.", "N", formats=("csv", "workbook"))
    sheet: str | None = _flag(None, "The sheet of a workbook.", "NAME", formats=("workbook",))
    blank: str | None = _flag(None, "What an empty cell stands for.", "LABEL", formats=TABLES)
    blank_lines: str | None = _flag(
        None,
        "With sets or --blank: whether an empty row is a gap or a hypothesis. empty-set means keep.",
        "RULE",
        choices=("skip", "keep", "empty-set"),
    )
    comments: bool | None = _flag(
        None, "Whether a line that starts with #, % or // is a comment.", formats=("csv",)
    )
    alphabet_size: int | None = _flag(None, "Take k = K, and keep integer labels below K as they are.", "K")
    literal: bool = _flag(False, "Every cell is a label as it is spelled, even 0.5 or NA.")
    lists: bool | None = _flag(None, "Whether a cell such as {a,b} is a list of labels.")
    delimiter: str | None = _flag(None, "One character, or tab or space.", "CHAR", formats=("csv",))
    encoding: str | None = _flag(None, "For text not in UTF-8, UTF-16 or Windows-1252.", "NAME")
    open_neighbourhoods: bool = _flag(False, "Of a graph: N(v) rather than N[v].")

    @classmethod
    def of(cls, flags: Mapping[str, Any]) -> "ReadOptions":
        """Check every name and value: they may come from a certificate's note, which nobody vouches for."""
        options = cls(**{name: _checked(name, value) for name, value in flags.items() if value is not None})
        if len(options.long) not in (0, 2, 3):
            columns = "three columns, for hypothesis, point and label, or two, for set and element"
            raise InputError(f"{option('long')} takes {columns}")
        if options.long and options.input_format in ("sets", "edges"):
            both = f"{option('long')} and {option('input_format', options.input_format)}"
            raise InputError(f"{both} each say what a row means; give one of them")
        return options

    def flags(self) -> dict[str, Any]:
        """The options that differ from their defaults, as JSON holds them and as `of` takes them."""
        values = {f.name: value for f in fields(self) if (value := getattr(self, f.name)) != f.default}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


FLAGS: dict[str, Flag] = {f.name: f.metadata["flag"] for f in fields(ReadOptions)}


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
    elif choices := FLAGS[name].choices:
        if value not in choices:
            raise InputError(f"{option(name)} must be one of {', '.join(choices)}, not {shown(str(value))}")
        return value
    elif type(value) in (kind, *get_args(kind)) and value != "":
        return value
    raise InputError(f"{option(name)} cannot be {shown(str(value))}")
