"""Compiled loops, for the few jobs that numpy cannot do in whole arrays."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar, cast

import numba

from motifprint import __version__

P = ParamSpec("P")
R = TypeVar("R")


class CheckedCache:
    """numba's cache files, made safe against a full disk, a kill and a second job.

    numba writes its index before the code that the index points to, and so may later load the code of
    another signature or of an earlier source. Here each entry says what it is. A bad one is compiled anew.
    """

    def __init__(self, files: Any) -> None:
        self.files = files
        self.source = __version__, files._source_stamp  # a loop may call one from another file

    def load(self, key: Any) -> Any:
        try:
            entry = self.files.load(key)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.flush()
            return None
        return entry[1] if entry and entry[0] == (self.source, key) else None

    def save(self, key: Any, code: Any) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            self.files.save(key, ((self.source, key), code))

    def flush(self) -> None:
        with suppress(OSError):
            self.files.flush()


def jit(function: Callable[P, R]) -> Callable[P, R]:
    """Compile `function` on first use, and keep the result on disk if there is a place for it."""
    compiled: Any = numba.njit(function, nogil=True, error_model="numpy")
    # RuntimeError: the package, the home and NUMBA_CACHE_DIR are all read-only. The other: NUMBA_DISABLE_JIT.
    with suppress(RuntimeError, AttributeError):
        compiled.enable_caching()
        compiled._cache._cache_file = CheckedCache(compiled._cache._cache_file)
    return cast("Callable[P, R]", compiled)
