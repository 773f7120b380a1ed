import json

import pytest
from click.testing import CliRunner

from certify import families
from certify.cli import certify
from certify.io.writing import write_class


class Shell:
    """`certify` in this process. Arguments are split at spaces."""

    def __call__(self, line, *more, status=0, **options):
        result = CliRunner().invoke(
            certify, [*line.split(), *map(str, more)], catch_exceptions=False, **options
        )
        assert result.exit_code == status, result.output
        return result

    def json(self, line, *more):
        return json.loads(self(line, *more, "--json").stdout)

    def refusal(self, line, *more):
        return self(line, *more, status=2).stderr


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.csv").write_text("cover,legs,home\nfur,4,den\nfur,2,cave\nfur,4,cave\nscales,0,sea\n")
    (tmp_path / "lists.csv").write_text("p,q\n0|1,0|1\n0|2,0|2\n1|2,1|2\n")
    (tmp_path / "short.csv").write_text("p,q\n0|1,0\n0|2,0|2\n")
    write_class(families.extremal(5, 3, 1, 1), tmp_path / "star.json")
    return Shell()
