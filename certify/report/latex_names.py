"""Users' names in LaTeX. The macros that they use are in templates/macros.tex."""

import re
import unicodedata
from functools import lru_cache

# What the default font encoding can set. Any other character is shown by its code point.
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_LETTERS = dict(
    zip("ßæÆœŒøØłŁı…", ["ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "i", "dots"], strict=True)
)
_RUN = 24  # letters of a name between two places where a line may break
_GREEK = re.compile(
    "GREEK (?:SMALL LETTER (?!OMICRON)([A-Z]+)"
    "|CAPITAL LETTER (GAMMA|DELTA|THETA|LAMDA|XI|PI|SIGMA|PHI|PSI|OMEGA))"
)


@lru_cache(2**14)
def escape(text: str) -> str:
    r"""A user's text, in which nothing is a command, a ligature or an active character.

    >>> print(escape("é_\\x"))
    \sauername{\'{e}\sauerascii{95}\sauerascii{92}x}
    """
    letters = list(map(_character, unicodedata.normalize("NFC", text)))
    runs = ("".join(letters[i : i + _RUN]) for i in range(0, len(letters), _RUN))
    return "\\sauername{" + r"\allowbreak ".join(runs) + "}"


def heading(text: str) -> str:
    r"""A user's title. It also goes into the table of contents, where our macros are not defined.

    >>> print(heading("Don't: 5% of x_1"))
    Don't: 5\% of x\texttt{\symbol{95}}1
    """
    plain = {c: c for c in " ,:;'[]"} | {c: "\\" + c for c in "%&#"} | {"–": "--", "—": "---", "’": "'"}
    plain |= {"-": "-{}", "!": "!{}", "?": "?{}", "ℓ": r"\ensuremath{\ell}"}
    letters = "".join(plain.get(c) or _character(c) for c in unicodedata.normalize("NFC", text))
    letters = re.sub(r"\\sauerascii(\{\d+\})", r"\\texttt{\\symbol\1}", letters)
    return re.sub(r"\\sauerchar\{(\w+)\}", r"\\texttt{<U+\1>}", letters)


def _character(c: str) -> str:
    if c.isascii():
        if c.isalnum() or c in ".()/+=*@":
            return c
        return {" ": "\\space{}", "-": r"-\/"}.get(c, rf"\sauerascii{{{ord(c)}}}")
    base, *marks = list(unicodedata.normalize("NFD", c))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        dotless = "\\i" if base == "i" else base
        return f"\\{_ACCENTS[marks[0]]}{{{dotless}}}"
    if c in _LETTERS:
        return f"\\{_LETTERS[c]}{{}}"
    if "Α" <= c <= "ω" and (greek := _GREEK.fullmatch(unicodedata.name(c, ""))):
        name = greek[1].lower() if greek[1] else greek[2].title()
        return rf"\ensuremath{{\{name.replace('amda', 'ambda')}}}"
    return rf"\sauerchar{{{ord(c):04X}}}"
