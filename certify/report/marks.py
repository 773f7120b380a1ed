"""The mark by which a report is known as ours and unedited, so that writing it again may replace it."""

from certify.support.output import mark, sealed

_KINDS = {"text": "text report", "latex": "LaTeX report", "html": "HTML report", "lean": "Lean file"}


def output_kind(format: str, fragment: bool = False) -> str:
    return "LaTeX fragment" if fragment else _KINDS[format]


def marked(format: str, fragment: bool = False) -> str:
    return f"{mark(output_kind(format, fragment))}."


def with_checksum(report: str) -> str:
    return sealed(report.encode()).decode()
