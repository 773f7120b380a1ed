"""Progress bars on standard error: only from the command line, on a terminal, and for long work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Event, Thread

enabled = False


def _shown() -> bool:
    return enabled and sys.stderr is not None and sys.stderr.isatty()


@cache
def announce(note: str) -> None:
    """Explain a pause, once. Unlike a bar, it goes into a log too."""
    if enabled and sys.stderr is not None:
        print(f"note: {note}.", file=sys.stderr, flush=True)


@contextmanager
def progress(
    what: str, total: float | None = None, remark: Callable[[], str] | None = None
) -> Iterator[Callable[[float], object]]:
    """Yield a function that takes how much more is done. `remark` gives words for the end of the line."""
    if not _shown():
        yield lambda amount: None
        return
    from tqdm import tqdm

    layout = "{desc}: " + ("{percentage:3.0f}%|{bar}| " if total else "") + "{elapsed}{postfix}"
    with tqdm(desc=what, total=total, delay=0.5, leave=False, miniters=0, bar_format=layout) as bar:

        def advance(amount: float) -> None:
            if remark is not None:
                bar.set_postfix_str(remark(), refresh=False)
            bar.update(amount)

        yield advance


@contextmanager
def waiting(what: str) -> Iterator[None]:
    """A running clock, for work that cannot report on itself."""
    if not _shown():
        yield
        return
    done = Event()

    def show() -> None:
        if not done.wait(0.25):  # quick work is spared the import of tqdm
            with progress(what) as advance:
                while not done.wait(0.25):
                    advance(0)

    clock = Thread(target=show, daemon=True)
    clock.start()
    try:
        yield
    finally:
        done.set()
        clock.join()
