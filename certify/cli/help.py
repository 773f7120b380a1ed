"""The layout of `--help`."""

from collections.abc import Sequence
from typing import Any

import click

from certify.options.reading import ReadingOption

JOBS = {
    "Certify one class": ["prove", "dimension", "profile", "orient", "span"],
    "Ask about all classes": ["find", "census"],
    "Build a class": ["make", "patterns"],
    "Read and keep proofs": ["show", "match", "merge", "pin", "rebuild"],
    "Learn from examples": ["learn", "bound", "curve"],
}


class WithExamples(click.Command):
    """A command, or a group of them, whose help ends with examples."""

    def __init__(self, *arguments: Any, examples: Sequence[str], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.examples = examples

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples" if len(self.examples) > 1 else "Example"):
            for example in self.examples:
                formatter.write(f"  {example}\n")  # unwrapped, so that it can be copied


class Command(WithExamples):
    """Its help has its own options, then the flags for reading a class, and then the examples."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, reading in ("Options", False), ("Reading the class", True):
            options = (
                option for option in self.get_params(ctx) if isinstance(option, ReadingOption) == reading
            )
            if records := list(filter(None, (option.get_help_record(ctx) for option in options))):
                with formatter.section(title):
                    formatter.write_dl(records)
