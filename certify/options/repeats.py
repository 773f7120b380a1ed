"""Two different values for one option are refused, where click would silently take the last."""

from collections.abc import Sequence

import click


def require_one_value_each(command: click.Command, words: Sequence[str]) -> None:
    """Raise `click.UsageError` if the words give an option two values, unless it is one to be repeated."""
    options = [param for param in command.params if isinstance(param, click.Option)]
    collector = click.Command(None, params=[*map(_collecting, options)], add_help_option=False)
    # The command itself reports every other fault in the words.
    given = collector.make_context(
        None, list(words), resilient_parsing=True, ignore_unknown_options=True
    ).params
    for option in options:
        values = [] if option.multiple else list(given.get(str(option.name)) or ())
        if others := [value for value in values if not _same(option, values[0], value)]:
            if option.is_flag:
                fault = f"{option.opts[0]} and {option.secondary_opts[0]} are both given"
            else:
                fault = f"{max(option.opts, key=len)} is given twice, as {values[0]!r} and as {others[0]!r}"
            raise click.UsageError(f"{fault}; give one of them.")


def _collecting(option: click.Option) -> click.Option:
    """An option of the same names that keeps all its values, as they were typed."""
    negations = [f" /{name}" for name in option.secondary_opts]
    names = [str(option.name), *option.opts, *negations]
    if option.is_flag:
        return click.Option(names, multiple=True, is_flag=True, default=())
    return click.Option(names, multiple=True, nargs=option.nargs)


def _same(option: click.Option, one: object, other: object) -> bool:
    try:
        return one == other or bool(option.type(one) == option.type(other))
    except click.BadParameter:
        return False
