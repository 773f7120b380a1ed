"""How a message names an option: as a keyword in Python, and as a flag at the command line."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_as_flags = ContextVar("as_flags", default=False)


def option(keyword: str, value: object = None) -> str:
    """An option as the user would type it, with a value if one is given.

    >>> option("time_limit"), option("header", False), option("drop", "my name")
    ('time_limit', 'header=False', "drop='my name'")
    >>> with named_as_flags():
    ...     option("time_limit"), option("header", False), option("drop", "my name")
    ('--time-limit', '--no-header', "--drop 'my name'")
    """
    if not _as_flags.get():
        return keyword if value is None else f"{keyword}={value!r}"
    flag = keyword.replace("_", "-")
    if value is None or isinstance(value, bool):
        return f"--no-{flag}" if value is False else f"--{flag}"
    words = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return f"--{flag} {shlex.quote(words)}"


def options(values: Mapping[str, object]) -> str:
    """Several options. At the command line a list is a flag that is repeated."""
    if not _as_flags.get():
        return ", ".join(option(keyword, value) for keyword, value in values.items())
    repeated = ((key, item) for key, v in values.items() for item in (v if isinstance(v, list) else [v]))
    return " ".join(option(keyword, value) for keyword, value in repeated)


def worded(*, python: str, command_line: str) -> str:
    """Advice that names a function in Python, and a command at the command line."""
    return command_line if _as_flags.get() else python


@contextmanager
def named_as_flags() -> Iterator[None]:
    token = _as_flags.set(True)
    try:
        yield
    finally:
        _as_flags.reset(token)
