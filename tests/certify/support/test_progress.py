"""What users see while a certificate is checked, which can take far longer than finding it."""

import io
import sys
from threading import Event

import pytest

import certify
import checker
from certify import families
from certify.support import progress


def test_a_terminal_is_told_of_a_long_check(monkeypatch):
    told, check_bytes = Event(), checker.check_bytes

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "Checking the certificate" in text:
                told.set()
            return super().write(text)

    def long_check(*arguments, **options):
        assert told.wait(30)
        return check_bytes(*arguments, **options)

    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "enabled", True)
    monkeypatch.setattr(checker, "check_bytes", long_check)
    assert certify.prove(families.hexagon()).verdict


def test_ctrl_c_during_the_check_reports_the_dimension(monkeypatch):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(checker, "check_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt) as caught:
        certify.dimension(families.hexagon(), certificate=True)
    assert caught.value.__notes__ == ["The dimension is 2."]
