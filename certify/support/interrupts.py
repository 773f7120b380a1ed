"""Ctrl-C during a library call that never returns to Python to hear it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from certify.support import progress


@contextmanager
def killed_by_interrupt() -> Iterator[None]:
    """Let Ctrl-C end a command at once, with no clean-up. A Python caller's process is never ended so."""
    ours = progress.enabled and threading.current_thread() is threading.main_thread()
    if not ours or signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
