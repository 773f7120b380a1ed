"""The mark by which a report is known as ours, so that writing it again may replace it and nothing else."""

from certify.support.output import mark

_KINDS = {"text": "text report", "latex": "LaTeX report", "html": "HTML report", "lean": "Lean file"}


def output_kind(format: str, fragment: bool = False) -> str:
    return "LaTeX fragment" if fragment else _KINDS[format]


def marked(format: str, fragment: bool = False) -> str:
    return f"{mark(output_kind(format, fragment))}."
