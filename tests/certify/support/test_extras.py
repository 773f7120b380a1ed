"""A missing extra gives one line with the install command, before any long work."""

import pytest

from certify.support import extras


@pytest.mark.parametrize(
    ("line", "extra"),
    [
        ("curve pets.csv --trials 1000000 -o curve.png", "plots"),
        ("bound -n 4..8 -k 3 -d 2 -o bound.png", "plots"),
        ("dimension pets.parquet", "parquet"),
        ("dimension pets.csv --scheduler tcp://127.0.0.1:1", "cluster"),
    ],
)
def test_the_refusal_names_the_extra(shell, tmp_path, monkeypatch, line, extra):
    (tmp_path / "pets.parquet").write_bytes(b"PAR1\x15")
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    [message] = shell.refusal(line).splitlines()
    assert message.endswith(f"pip install 'sauercert[{extra}]'")
