"""Results that show themselves as labelled lines: as text, and as a table in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from html import escape

from certify.support.text import printable

Fields = list[tuple[str, str]]
# Without these classes a notebook would set the text between two of a user's dollar signs as mathematics.
TABLE = '<table class="tex2jax_ignore mathjax_ignore">'


def aligned(fields: Iterable[tuple[str, str]]) -> str:
    """Labelled lines, with the values aligned and escaped.

    >>> print(aligned([("Size", "3"), ("Maximum class", "yes")]))
    Size           3
    Maximum class  yes
    """
    pairs = [(printable(label), printable(value)) for label, value in fields]
    width = max((len(label) for label, _ in pairs), default=0)
    return "\n".join(f"{label:<{width}}  {value}" for label, value in pairs)


class Displayed(ABC):
    @abstractmethod
    def fields(self) -> Fields:
        """The lines that the command prints, each as a label and a value."""

    def __str__(self) -> str:
        return aligned(self.fields())

    def _repr_html_(self) -> str:
        row = '<tr><th style="text-align:left">{}</th><td style="text-align:left">{}</td></tr>'
        rows = (row.format(*(escape(printable(text)) for text in field)) for field in self.fields())
        return f"{TABLE}{''.join(rows)}</table>"
