"""What an output may replace."""

import pytest

from certify import InputError, prove
from certify.cli.replacing import require_certificate_output


@pytest.mark.parametrize("name", ["class.csv", "zoo.data", "manifest.json"])
def test_a_certificate_replaces_only_a_certificate(tmp_path, name):
    path = tmp_path / name
    require_certificate_output(str(path))
    prove([[0], [1]]).save(path)
    require_certificate_output(str(path))
    path.write_text("0,0\n0,1\n")
    with pytest.raises(InputError, match="exists and is no certificate"):
        require_certificate_output(str(path))
