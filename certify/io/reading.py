"""Reading a class from a file. The rules are in docs/input.md."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

from certify.io.advice import Outcome, advised
from certify.io.files import File, Rows, naming, read_bytes
from certify.io.flags import ReadOptions
from certify.io.formats import edges, sets
from certify.io.layout import table_of
from certify.io.recognition import recognise
from certify.io.tables import class_of, find_column, memberships_of
from certify.labels.cells import shown
from certify.labels.incidences import Graph, Incidences
from certify.labels.numbering import with_alphabet
from certify.labels.table import Table
from certify.labels.unclear import Flags, UnclearError
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.list_classes import ListClass
from certify.support.display import Displayed, Fields
from certify.support.errors import InputError
from certify.support.text import counted
from certify.support.wording import option, worded


@dataclass(frozen=True)
class Reading(Displayed):
    """A class, and how it was read. `flags` is ready for JSON: `read_class(path, **flags)` reads it again."""

    hypotheses: HypothesisClass | SetFamily
    summary: str
    notes: list[str] = field(default_factory=list)
    flags: dict[str, Any] = field(default_factory=dict)
    lossy_flags: tuple[str, ...] = ()  # those of `flags` that left out or merged some of the file's data

    def to_json(self) -> dict[str, Any]:
        """The object `read` in the JSON of a command."""
        sizes = dict(zip(("rows", "coordinates", "alphabet_size"), self.hypotheses.shape(), strict=True))
        return sizes | {"summary": self.summary}

    def fields(self) -> Fields:
        return [("Read", self.summary), *(("Note", note) for note in self.notes)]


@dataclass(frozen=True)
class ListReading(Reading):
    """The same for a class of list predictors. Its `flags` hold `lists=True`."""

    hypotheses: ListClass  # type: ignore[assignment]


def read_class(path: str | os.PathLike[str], **flags: Any) -> Reading:
    """Read a class from a file, with one row for each hypothesis and one column for each point.

    Parameters
    ----------
    path : str or path
        The file, in any format of docs/input.md, or "-" for standard input.
    **flags
        The reading flags of the commands, such as `header=False`, `drop=["id"]` and `input_format="edges"`.

    Returns
    -------
    Reading
        The class as `hypotheses`, with a `summary` and `notes` on how it was read.

    Raises
    ------
    InputError
        If the file is wrong or could mean two classes. The message names the flags that would read it.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "a.csv")).write_text("id,p,q\\nf,0,1\\ng,1,1\\n")
    ...     read_class(path, drop="id").hypotheses.rows.tolist()
    [[0, 1], [1, 1]]
    """
    with naming(path):
        if flags.get("lists") or isinstance(found := parse(read_bytes(path), path, **flags), ListReading):
            advice = worded(python="use certify.read_list_class", command_line="see `certify patterns`")
            raise InputError(f"this takes a class of single labels, not of list predictors; {advice}")
        return found


def read_list_class(path: str | os.PathLike[str], **flags: Any) -> ListReading:
    """Read a class of list predictors from a table whose cells are lists, such as {cat, dog} or cat|dog.

    Parameters
    ----------
    path : str or path
        The file, or "-" for standard input.
    **flags
        As for `read_class`.

    Returns
    -------
    ListReading
        The class as `hypotheses`, with a `summary` and `notes` on how it was read.

    Raises
    ------
    InputError
        If the file is wrong, holds no list, or could mean two classes.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "a.csv")).write_text("{0,1},{1}\\n")
    ...     read_list_class(path).hypotheses.rows
    (((0, 1), (1,)),)
    """
    with naming(path):
        if not isinstance(found := parse(read_bytes(path), path, **flags | {"lists": True}), ListReading):
            raise InputError("the file holds a class of single labels, and is not about list predictors")
        return found


def read_columns(path: str | os.PathLike[str], names: Sequence[str]) -> list[tuple[int, list[str]]]:
    """Each row's number, and its texts under these names, which the header may have in any case and order."""
    with naming(path):
        file = File.unpacked(read_bytes(path), path, ReadOptions())
        try:
            if recognise(file) not in ("csv", "workbook"):
                raise InputError(f"the file must be a table of text or a workbook, headed {','.join(names)}")
            table = table_of(_reader(file).read(file), file)
        except UnclearError as error:  # the reading flags are for the class, and not for this file
            raise InputError(error.doubt) from None
        header, *rows = table.cells()
        if any([cell.lower() for cell in header].count(name) != 1 for name in names):
            raise InputError(f"the first line must be {','.join(names)}, not {shown(','.join(header))}")
        places, numbers = [find_column(name, header, 0) for name in names], table.row_numbers[1:].tolist()
        found = [(number, [row[j] for j in places]) for number, row in zip(numbers, rows, strict=True)]
        for number, cells in found:
            if "" in cells:
                raise InputError(f"{table.unit} {number} has no {names[cells.index('')]}")
        return found


def parse(data: bytes, name: str | os.PathLike[str] = "", /, **flags: Any) -> Reading:
    """The class in the bytes of a file with this name. A refusal offers the readings that would succeed."""
    file = File.unpacked(data, name, ReadOptions.of(flags))

    def outcome(flags: Flags) -> Outcome:
        return _outcome(parse_once(File(file.data, file.suffix, ReadOptions.of(flags))))

    try:
        return parse_once(file)
    except UnclearError as error:
        refusal = error.with_traceback(None)  # which would keep the first reading's tables in memory
    raise advised(refusal, flags, len(file.data), outcome)


def _outcome(reading: Reading) -> Outcome:
    H, as_sets = reading.hypotheses, reading.flags.get("input_format") == "sets"
    if as_sets and "input_format" in reading.lossy_flags:
        raise InputError("")  # lines that repeat an element are hardly sets, and that is no fault to report
    noun = "list predictor" if isinstance(H, ListClass) else "set" if isinstance(H, SetFamily) else "row"
    shape = f"{counted(len(H), noun)} on {counted(H.coordinates, 'point')}"
    if isinstance(H, ListClass):
        shape += worded(python=", for read_list_class", command_line=", for `dimension` or `patterns`")
    return Outcome(H, shape)


def parse_once(file: File) -> Reading:
    """The class in a file under its options, with no search for other readings if it is refused."""
    given = file.options
    H = content = content_of(file)
    if isinstance(content, Table) and len(given.long) == 2:
        content = memberships_of(content, file)
    if isinstance(content, Table):
        H, rows = class_of(content, file)
    elif isinstance(content, Graph | Incidences):
        H, rows = _family(content, file)
    elif given.transpose or given.drop or (isinstance(H, ListClass) and given.alphabet_size):
        raise InputError("a certificate states its class, so options that change it do not apply")
    else:
        rows = len(H)
    if given.transpose:
        file.facts.append("transposed")
    if not isinstance(H, ListClass):
        H = with_alphabet(H, file.options.alphabet_size)
    kind = ListReading if isinstance(H, ListClass) else Reading
    flags = given.flags()
    lossy = tuple(name for name in flags if name in {"drop", "skip", *file.lossy})
    return kind(H.read_with(flags), _summary(H, rows, file), file.notes, flags, lossy)


def _reader(file: File) -> Any:
    """The module of a file's format. It is imported on use, and its library with it."""
    name = "graphs" if file.format in ("graph6", "graphml") else file.format
    return import_module(f"certify.io.formats.{name}")


def content_of(file: File) -> Any:
    """A table, a graph, a family of sets, or the class that a certificate states."""
    found = recognise(file)
    view = file.options.input_format if file.options.input_format in ("sets", "edges") else None
    content = (sets if (found, view) == ("csv", "sets") else _reader(file)).read(file)
    if view and isinstance(content, Table) and found != "mtx":
        header = [(0, content.names)] if content.names else []
        file.options = replace(file.options, header=bool(header or file.options.header))
        content = Rows([*header, *enumerate(content.cells(), 1)], "row")
    if isinstance(content, Rows):
        content = {"sets": sets.family_of, "edges": edges.graph_of, None: table_of}[view](content, file)
    if view and not isinstance(content, Graph if view == "edges" else Incidences):
        raise InputError(f"the file holds no {view}, so leave out {option('input_format', view)}")
    if file.options.open_neighbourhoods and not isinstance(content, Graph):
        raise InputError(f"{option('open_neighbourhoods')} needs {option('input_format', 'edges')}")
    return content


def _family(content: Graph | Incidences, file: File) -> tuple[SetFamily, int]:
    options = file.options
    if isinstance(content, Graph):
        size = f"{counted(len(content.names), 'vertex', 'vertices')} and {counted(content.edges(), 'edge')}"
        kind = "open" if options.open_neighbourhoods else "closed"
        file.facts.insert(0, f"{kind} neighbourhoods of a graph with {size}")
        content = content.neighbourhoods(closed=not options.open_neighbourhoods)
    dropped = [find_column(str(point), content.names, 0) for point in options.drop]
    file.facts += [f"without {shown(content.names[j])}" for j in dropped]
    content = content.without(dropped).turned() if options.transpose else content.without(dropped)
    return content.family(), content.size


def _summary(H: HypothesisClass | SetFamily | ListClass, rows: int, file: File) -> str:
    noun = "list predictor" if isinstance(H, ListClass) else "row"
    parts = [f"{counted(len(H), noun)}, {counted(H.coordinates, 'column')}, k = {H.alphabet_size}"]
    if isinstance(H, ListClass):
        lengths = sorted({min(H.lengths, default=0), max(H.lengths, default=0)})
        parts.append(f"lists of {' to '.join(map(str, lengths))}")
    skipped = [f"{counted(count, what)} skipped" for what, count in file.skipped.items() if count]
    repeats = f"{counted(rows - len(H), 'repeated row')} left out" if rows > len(H) else "no repeats"
    return "; ".join([*parts, *file.facts, *skipped, repeats])
