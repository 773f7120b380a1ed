"""Files that state their own class: certificates, and the CSV files that `certify make` writes."""

import re
from dataclasses import replace

from certify.io.arranging import arranged
from certify.io.options import ReadOptions
from certify.labels.table import from_codes
from certify.model.classes import HypothesisClass

_STATEMENT = re.compile(r'"?# certify: (no-header|header) alphabet-size ([0-9]{1,16})"?[,;\s]*')


def statement(header: bool, alphabet_size: int) -> str:
    """The first line of a CSV file that would otherwise need flags to be read."""
    return f"# certify: {'header' if header else 'no-header'} alphabet-size {alphabet_size}"


def stated_options(first_line: str, options: ReadOptions) -> ReadOptions:
    """The options, completed by what the first line of the file states."""
    if not (stated := _STATEMENT.fullmatch(first_line)):
        return options
    return replace(
        options,
        input_format=options.input_format or "csv",
        header=stated[1] == "header" if options.header is None else options.header,
        index=bool(options.index),
        alphabet_size=int(stated[2]) if options.alphabet_size is None else options.alphabet_size,
    )


def rearranged(H: HypothesisClass, options: ReadOptions) -> tuple[HypothesisClass, tuple[str, ...]]:
    """A class after --drop and --transpose, with its labels and k as they are; and what was done."""
    if not (options.dropped or options.transpose):
        return H, ()
    table = arranged(from_codes(H.rows, (), H.coordinate_names), replace(options, index=False))
    names = (
        None if options.transpose else H.label_names and [H.label_names[j - 1] for j in table.column_numbers]
    )
    return HypothesisClass.from_labels(table.codes, H.alphabet_size, table.names, names), table.facts
