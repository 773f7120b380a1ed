"""What a user can say about a file, where the file does not say it itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from certify.support.errors import InputError

FORMATS = ("csv", "strings", "json", "npy", "arff", "sets", "edges")
BLANK_LINES = ("skip", "empty-set")


@dataclass(frozen=True)
class ReadOptions:
    """The reading flags, under their Python names. None leaves the choice to the file. See docs/input.md."""

    input_format: str | None = None
    header: bool | None = None
    index: bool | None = None
    transpose: bool = False
    drop: str | int | Sequence[str | int] = ()
    alphabet_size: int | None = None
    literal: bool = False
    lists: bool | None = None
    delimiter: str | None = None
    encoding: str | None = None
    open_neighbourhoods: bool = False
    blank_lines: str | None = None

    def __post_init__(self) -> None:
        for name, choices in (("input_format", FORMATS), ("blank_lines", BLANK_LINES)):
            if getattr(self, name) not in (None, *choices):
                raise InputError(f"{name} must be one of {', '.join(choices)}, not {getattr(self, name)!r}")

    @property
    def dropped(self) -> Sequence[str | int]:
        return [self.drop] if isinstance(self.drop, str | int) else self.drop
