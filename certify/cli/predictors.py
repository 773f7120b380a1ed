"""What the commands that also take classes of list predictors share."""

from certify.cli.output import print_notes
from certify.cli.source import Source
from certify.dimensions.prover import AnyClass
from certify.io.reading import ListReading, read_list_class


def read_lists(source: Source) -> ListReading:
    reading = read_list_class(source.path, **source.flags)
    print_notes(*reading.notes)
    return reading


def read_either(source: Source) -> tuple[AnyClass, str]:
    """The class, of list predictors if --lists was given, and the summary of its reading."""
    reading = read_lists(source) if source.flags["lists"] else source.read()
    return reading.hypotheses, reading.summary
