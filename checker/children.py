"""Child processes. They import nothing from the current folder, and do not outlive the command."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


def python_command(program: str, *arguments: str) -> list[str]:
    """This Python, as isolated as it is now. With -P, the current folder is not on its path."""
    flags = sys.flags
    inherited = {"-E": flags.ignore_environment, "-s": flags.no_user_site, "-S": flags.no_site}
    inherited |= {"-B": flags.dont_write_bytecode, f"-Xutf8={flags.utf8_mode}": True}
    return [sys.executable, "-P", *(flag for flag, on in inherited.items() if on), "-c", program, *arguments]


class _Terminated(BaseException):
    pass


@contextmanager
def children_end_on_sigterm() -> Iterator[None]:
    """SIGTERM still ends this process, but first raises, on which `subprocess.run` kills its child."""

    def unwind(number: int, frame: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not cut the killing short
        raise _Terminated

    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield  # the signal is some caller's business
        return
    signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
        raise
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
