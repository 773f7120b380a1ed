"""What the commands that also take classes of list predictors share."""

from certify.cli.source import Source, announced
from certify.dimensions.prover import AnyClass
from certify.io.reading import ListReading, read_list_class


def read_lists(source: Source) -> ListReading:
    return announced(read_list_class(source.path, **source.flags))


def read_either(source: Source) -> tuple[AnyClass, str]:
    """The class, of list predictors if --lists was given, and the summary of its reading."""
    reading = read_lists(source) if source.flags["lists"] else source.read()
    return reading.hypotheses, reading.summary
