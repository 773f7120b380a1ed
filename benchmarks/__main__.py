"""Measure, and print Markdown. With no names given, also rewrite the figures in docs/performance.md."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks import comparisons, finding, questions, rules, teaching, timings
from benchmarks.measuring import machine

DOCS = Path(__file__).parent.parent / "docs"
TIMINGS = [*timings.TIMINGS, *rules.TIMINGS, *questions.TIMINGS]
NAMES = [*(timing.__name__ for timing in TIMINGS), "baselines", "teaching", "cp-sat"]


def _report(names: tuple[str, ...], picture: Path) -> Iterator[str]:
    yield from (f"Measured on {machine()}.", "", "| Work | Measured |", "|---|--:|")
    for timing in TIMINGS:
        if timing.__name__ in names:
            with tempfile.TemporaryDirectory() as folder:
                yield from (f"| {work} | {measured} |" for work, measured in timing(Path(folder)))
    if "baselines" in names:
        compared = [comparisons.dimensions(), comparisons.polynomials()]
        comparisons.plot(compared, picture)
        yield from ("", "## Against other methods", "", f"![Seconds against n]({picture.name})")
        for comparison in compared:
            yield from ("", f"{comparison.title}:", "", *comparison.table())
    if "teaching" in names:
        yield from ("", *teaching.against_the_definitions())
    if "cp-sat" in names:
        yield from ("", "## Finding classes", "", *finding.against_cp_sat())


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    folder = DOCS.parent / "build" if names else DOCS
    folder.mkdir(exist_ok=True)
    lines = []
    for line in _report(names or tuple(NAMES), folder / "performance.png"):
        click.echo(line)
        lines.append(line)
    if not names:
        page = DOCS / "performance.md"
        before, _, after = re.split(
            "(?s)(?<=<!-- measured -->\n)(.*)(?=<!-- end -->)", page.read_text("utf-8")
        )
        page.write_text(before + "\n".join(lines) + "\n" + after, "utf-8")


if __name__ == "__main__":
    main()
