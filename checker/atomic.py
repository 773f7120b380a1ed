"""Superseded by `checker.output`."""

from checker.output import StrPath, write_output


def write_atomically(path: StrPath, data: bytes) -> None:
    write_output(path, data, force=True)
