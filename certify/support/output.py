"""The one rule for writing files. It lives in the checker, which writes its reports the same way."""

from checker.output import OutputExistsError, StrPath, mark, require_writable, write_fresh, write_output

__all__ = [
    "OutputExistsError",
    "StrPath",
    "mark",
    "require_writable",
    "write_fresh",
    "write_output",
]
