"""Delimited text: what its first line declares, and its rows of cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from certify.io.comments import MARKS, marked_lines, rows_among
from certify.io.delimiters import QUOTED, delimiter_named, find_delimiter, name_of, split, without_titles
from certify.io.files import File, Rows
from certify.io.header import Kind
from certify.io.layout import first_rows
from certify.labels.cells import is_number, shown
from certify.labels.table import Row
from certify.labels.unclear import EITHER, unclear

_BLANK = " \t,;\xa0\ufeff"  # a spreadsheet saves an empty row as its delimiters
_STATEMENT = re.compile(r'"?# certify: (no-header|header) alphabet-size ([0-9]{1,16})"?[,;\s]*')
_EXCEL = re.compile(r'"?sep=(.)"?[,;\t]*')
_KONECT = re.compile(r"% ?(bip|a?sym) +[a-z]+\s*")
_NETWORKX = re.compile(r"([^\s{]+)(?:[ \t]([^\s{]+)[ \t]\{(?:'.*)?\})?\s*")  # an edge with its attributes
_ENDED = re.compile(r"[-+.\d\s,]*\d\s*(;)\s*|[-+.\d]+(?:\s+[-+.\d]+)+(,)\s*")  # numbers, then a closing mark
_LIST = r'\{[^{}"]*\}|\[[^\[\]"]*\]'
_ENCLOSED = re.compile(rf"""(?<![^\s,;|])(?:{_LIST}|\([^()"]*\)|'[^'"]*')(?![^\s,;|])""")


def statement(header: bool, alphabet_size: int) -> str:
    """The first line of a CSV file that would otherwise need flags to be read."""
    return f"# certify: {'header' if header else 'no-header'} alphabet-size {alphabet_size}"


def read(file: File) -> Rows:
    lines = _after_declaration(file)
    options, marked = file.options, marked_lines(lines, file)
    edges = options.input_format == "edges"
    if edges and "}" in file.text and (networkx := _networkx_edges(lines, marked, bool(options.comments))):
        file.skipped["comment"] = len(marked)
        return Rows(networkx, "line")
    filled = (line for i, line in enumerate(lines) if i not in marked and line.strip(_BLANK))
    sample = [*islice((line for line in filled if not (edges and line.isalnum())), 200)]
    end = "" if options.literal else _closing_mark(sample)
    delimiter = _delimiter([line.rstrip(end + " ") for line in sample], file)
    if options.lists:
        lines = _with_lists_quoted(lines, delimiter)
    elif options.delimiter is None:
        _require_nothing_enclosed(lines, marked, delimiter, file)

    head = first_rows(_without_closing_mark(split(lines, delimiter, marked), end))
    kept = rows_among(marked, head, delimiter, file) if marked and not options.comments else {}
    file.skipped["comment"] = len(marked) - len(kept)
    if len(head) > 1 and _is_quoted_above_bare_numbers(head, lines):
        file.state(header=True)
    rows = _without_closing_mark(split(lines, delimiter, marked.keys() - kept), end)
    if Kind.NAMES in kept.values():  # a header in a comment, whose first name starts after the mark
        rows = ((n, [c[0].lstrip(MARKS), *c[1:]] if kept.get(n - 1) is Kind.NAMES else c) for n, c in rows)
    return Rows(rows, "line")


def _after_declaration(file: File) -> list[str]:
    """The lines, less a first one that says how to read the others. What it says becomes the options."""
    lines = file.lines()
    top = next((i for i, line in enumerate(lines) if line.strip()), 0)
    if stated := _STATEMENT.fullmatch(lines[top]):
        file.state(input_format="csv", header=stated[1] == "header", index=False, wide=True)
        file.state(alphabet_size=int(stated[2]))
    elif stated := _EXCEL.fullmatch(lines[top]):
        file.state(delimiter=stated[1])
    elif stated := _KONECT.fullmatch(lines[top]):
        file.state(comments=True, header=False)
        file.bipartite = stated[1] == "bip"
        if not (file.options.input_format or file.options.long):
            sets = [{"long": (0, 1)}, {"long": (1, 0)}] if file.bipartite else []
            raise unclear("the file is a network in KONECT's format", *sets, input_format="edges")
    return [*lines[:top], "", *lines[top + 1 :]] if stated else lines


def _networkx_edges(lines: Sequence[str], comments: dict[int, str], asked: bool) -> list[Row]:
    """The vertices on each line, if all the lines are as networkx.write_edgelist writes them."""
    rows: list[Row] = []
    for i, line in enumerate(lines):
        if edge := _NETWORKX.fullmatch(line):
            if i in comments and edge[2] and not asked:
                raise unclear(f"line {i + 1}, {shown(line)}, could be a comment or an edge", comments=EITHER)
            rows += [] if i in comments else [(i + 1, [vertex for vertex in edge.groups() if vertex])]
        elif line.strip() and i not in comments:
            return []
    return rows if any(len(row) == 2 for _, row in rows) else []


def _delimiter(sample: list[str], file: File) -> str:
    if file.options.lists or not (file.options.lists is False or file.options.literal):
        sample = [_ENCLOSED.sub("list", line) for line in sample]  # the commas in a list have no vote
    if file.options.delimiter is None:
        return find_delimiter(sample, file)
    delimiter = delimiter_named(file.options.delimiter)
    if not all(delimiter in QUOTED.sub("q", line) for line in without_titles(sample)):
        file.lossy.add("delimiter")  # it may join columns
    return delimiter


def _closing_mark(sample: list[str]) -> str:
    """The semicolon or comma that closes each row of numbers, as in MATLAB. The last row may lack it."""
    rows = without_titles(sample[:-1]) or sample
    marks = {ended and (ended[1] or ended[2]) for ended in map(_ENDED.fullmatch, rows)}
    return (marks.pop() or "") if len(marks) == 1 else ""


def _without_closing_mark(rows: Iterable[Row], mark: str) -> Iterator[Row]:
    """A number with this mark after it is no label, so leaving the mark out merges none."""

    def closed(cells: Sequence[str]) -> Sequence[str]:
        if (last := cells[-1].strip().removesuffix(mark)) == cells[-1].strip():
            return cells
        return cells[:-1] if not last else [*cells[:-1], last] if is_number(last) else cells

    return ((number, closed(cells)) for number, cells in rows) if mark else iter(rows)


def _with_lists_quoted(lines: list[str], delimiter: str) -> list[str]:
    """The one edit to lines, made only when lists are asked for: a delimiter within a list splits nothing."""
    mark = re.escape(delimiter + "\t" * (delimiter == " "))
    whole_cell = re.compile(rf'"[^"]*"|(?<![^{mark}])( *)({_LIST})(?= *(?:[{mark}]|$))')
    return [whole_cell.sub(lambda m: f'{m[1]}"{m[2]}"' if m[2] else m[0], line) for line in lines]


def _require_nothing_enclosed(lines: list[str], comments: dict[int, str], delimiter: str, file: File) -> None:
    """Refuse brackets or single quotes with a delimiter within them, which may be meant for one cell."""
    for i, line in enumerate(lines) if any(opening in file.text for opening in "{[('") else ():
        for enclosed in _ENCLOSED.findall(QUOTED.sub("q", line)) if i not in comments else ():
            if delimiter in enclosed:
                doubt = f"in line {i + 1}, {shown(enclosed)} could be a list, one label, or several cells"
                lists = [True] if file.options.lists is None else []
                remedy = "put one label in double quotes"
                raise unclear(f"{doubt}; {remedy}", lists=lists, delimiter=name_of(delimiter))


def _is_quoted_above_bare_numbers(head: Sequence[Row], lines: Sequence[str]) -> bool:
    """R quotes names and never numbers, which tells the header "1","2" from the row 1,2."""
    (_, first), (top, *below) = head[0], (lines[number - 1] for number, _ in head)
    quoted = top.count('"') == 2 * len(first) and len(set(first)) == len(first) > 1
    whole = not any("," in cell for cell in first)  # a decimal comma needs quotation marks in any row
    return quoted and whole and all(map(is_number, first)) and not any('"' in line for line in below)
