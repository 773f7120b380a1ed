"""Text from a file stays text: in a terminal, in a CI runner's log and in a spreadsheet."""

import re

# A spreadsheet runs a cell that starts like a formula, and a CI runner obeys a line that starts with ::.
_ACTIVE_START = re.compile(r"^( *)([=+@-](?![0-9.]*$)|:(?=:))")


def escaped(text: str) -> str:
    r"""Spell out control characters, and the mark that starts a command anywhere in a CI runner's log.

    >>> print(escaped("größe\x1b[2J\n##[error]"))
    größe\x1b[2J\n#\x23[error]
    """
    spelled = (c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    return "".join(spelled).replace("##[", r"#\x23[").replace("##vso[", r"#\x23vso[")


def escaped_cell(text: str) -> str:
    r"""The same for a cell of a table, which may begin a line.

    >>> print(*map(escaped_cell, ["=A1", "::error::", "-1.5", "+"]))
    \x3dA1 \x3a:error:: -1.5 +
    """
    return _ACTIVE_START.sub(lambda start: rf"{start[1]}\x{ord(start[2]):x}", escaped(text))
