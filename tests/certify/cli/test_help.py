"""In `--help`, a command's own options come first, then the reading flags, and last an example."""

import pytest

from certify.cli import certify


@pytest.mark.parametrize("name", certify.list_commands(None))
def test_the_order_of_the_parts(shell, name):
    own, _, examples = shell(f"{name} --help").stdout.partition("\nExample")
    own, _, reading = own.partition("Reading the class:")
    assert "Options:" in own
    assert "--input-format" not in own
    assert not reading or "--input-format" in reading
    assert f"certify {name}" in examples
