"""The one rule for writing files. It lives in the checker, which writes its reports the same way."""

from collections.abc import Iterator
from contextlib import contextmanager

from certify.support.wording import option
from checker import output
from checker.output import OutputExistsError, StrPath, mark, sealed, write_fresh

__all__ = [
    "OutputExistsError",
    "StrPath",
    "mark",
    "require_writable",
    "sealed",
    "write_fresh",
    "write_output",
]


@contextmanager
def _naming_the_option() -> Iterator[None]:
    try:
        yield
    except OutputExistsError as error:
        error.strerror = str(error.strerror).replace("--force", option("force", True))
        raise


require_writable = _naming_the_option()(output.require_writable)
write_output = _naming_the_option()(output.write_output)
