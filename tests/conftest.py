import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent

# A shell's background job ignores Ctrl-C, and so would every process that a test starts and then interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def data_folder():
    folder = os.environ.get("SAUERCERT_DATA")
    if not folder:
        pytest.skip("SAUERCERT_DATA does not name a folder of real data")
    return Path(folder)


@pytest.fixture
def run(tmp_path):
    """Run `certify` or `checker` as a real process in a scratch folder. No run may end in a traceback."""

    def run(package, *arguments, **options):
        environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | options.pop("env", {})
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8", "env": environment} | options
        done = subprocess.run([sys.executable, "-m", package, *map(str, arguments)], check=False, **options)
        assert "Traceback" not in str(done.stderr), done.stderr
        return done

    return run
