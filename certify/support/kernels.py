"""Functions that numba compiles on their first call, and keeps in its cache."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba

from certify.support.progress import announce


class Kernel:
    """It releases the interpreter's lock while it runs. With NUMBA_DISABLE_JIT it is the plain function."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        self.name = function.__qualname__
        self.dispatcher: Any = numba.njit(function, nogil=True, **options)
        self.ready = not jit_is_on()
        if not self.ready:
            with suppress(RuntimeError):  # with no folder to write to, every run compiles afresh
                self.dispatcher.enable_caching()

    def is_cached(self) -> bool:
        folder = self.dispatcher.stats.cache_path
        return folder is not None and any(Path(folder).glob(f"*.{self.name}-*.nbi"))

    def __call__(self, *arguments: Any) -> Any:
        if not self.ready:
            self._load(tuple(map(numba.typeof, arguments)))
            self.ready = True
        return self.dispatcher(*arguments)

    def _load(self, types: tuple[Any, ...]) -> None:
        if not self.is_cached():
            announce("compiling kernels, which takes some seconds, once for each installation")
        try:
            self.dispatcher.compile(types)
        except Exception:  # a damaged cache fails to unpickle, in any of many ways
            announce("the cache of compiled kernels is damaged, so they are compiled again")
            self.dispatcher.recompile()  # this empties the cache


def jit_is_on() -> bool:
    return not getattr(numba.config, "DISABLE_JIT", False)
