"""No command takes two different values for one option."""

import click

from certify import rebuild
from certify.cli import certify


def commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(click.Context(group), name)
        yield from (
            commands(command, (*path, name))
            if isinstance(command, click.Group)
            else [((*path, name), command)]
        )


def test_every_option_of_every_command(shell):
    tried = 0
    for path, command in commands(certify):
        for option in (p for p in command.params if isinstance(p, click.Option) and not p.multiple):
            if option.secondary_opts:
                assert "are both given" in shell.refusal("", *path, option.opts[0], option.secondary_opts[0])
            elif not option.is_flag:
                assert "is given twice" in shell.refusal("", *path, option.opts[0], 1, option.opts[-1], 2)
            tried += 1
    assert tried > 200


def test_the_message_shows_both_values(shell):
    message = shell.refusal("find -n 2 -k 2 --list-size 1 --at-most ds=1 --list-size=2")
    assert "--list-size is given twice, as '1' and as '2'" in message


def test_one_value_may_be_given_twice_and_repeatable_options_add_up(shell):
    line = "dimension pets.csv --header --header --list-size 1 --list-size 01 --drop cover --drop home"
    assert shell.json(line)["read"]["coordinates"] == 1


def test_a_recipe_is_held_to_the_same_rule(tmp_path):
    recipe = 'make = ["hexagon"]\nrun = ["prove", "--list-size", "1", "--list-size", "2"]'
    (tmp_path / "recipes.toml").write_text(f'version = 1\n["a.json"]\n{recipe}\n')
    [result] = rebuild(tmp_path).results
    assert (result.outcome, result.ran) == ("FAILED", False)
    assert "given twice" in result.reasons[0]
