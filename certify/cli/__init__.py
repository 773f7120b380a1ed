"""The `certify` command. Each module in `commands` is one subcommand, imported only when it is used."""

import atexit
import gc
import importlib
import io
import pkgutil
import sys
from typing import Any, NoReturn

import click

from certify import __version__
from certify.cli import commands
from certify.cli.help import JOBS, WithExamples
from certify.options.repeats import require_one_value_each
from certify.support import progress
from certify.support.errors import InputError, NotVerifiedError
from certify.support.text import printable
from certify.support.wording import named_as_flags

NOT_VERIFIED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class Group(WithExamples, click.Group):
    """Commands that refuse two different values for one option."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            require_one_value_each(command, words)
        return name, command, words


class _Commands(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in ("check", "verify"):
            ctx.fail("The checker is a command of its own: certify-check.")
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, names in JOBS.items():
            found = {name: command for name in names if (command := self.get_command(ctx, name))}
            with formatter.section(job):
                formatter.write_dl(
                    [(name.ljust(9), command.get_short_help_str(200)) for name, command in found.items()]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with named_as_flags():
                return super().invoke(ctx)
        except InputError as error:
            _fail(BAD_INPUT, f"error: {error}")
        except NotVerifiedError as error:
            _fail(NOT_VERIFIED, f"error: the certificate is not verified. {error}")
        except BrokenPipeError:
            raise  # click ends quietly, as a pipe into `head` expects
        except OSError as error:
            _fail(
                BAD_INPUT,
                f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}",
            )
        except MemoryError:
            _fail(BAD_INPUT, "error: out of memory")
        except KeyboardInterrupt as interrupt:
            _fail(INTERRUPTED, " ".join(["interrupted.", *getattr(interrupt, "__notes__", [])]))


def _fail(status: int, message: str) -> NoReturn:
    click.echo(f"certify: {printable(message)}", err=True)
    sys.exit(status)


@click.group(
    "certify",
    cls=_Commands,
    examples=[
        "certify make hexagon -o class.csv",
        "certify prove class.csv -o class.json",
        "certify-check class.json",
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
def certify() -> None:
    """Certificates for the optimal Sauer lemma over k-ary alphabets. `certify-check` verifies them."""


def main() -> None:
    progress.enabled = True
    gc.set_threshold(1_000_000)  # a large proof is millions of small lists, and none of them is garbage
    atexit.register(gc.freeze)  # the search for garbage at exit would be a tenth of a small run
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal can show ℓ or a user's names
    certify(prog_name="certify")
