"""numba's cache, after a full disk, a crash or an upgrade."""

import importlib.util
import resource
import sys

import numba
import pytest


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    """A loop that adds `number`, as a new process would find it: its result, and whether it was cached."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr("sys.dont_write_bytecode", True)

    def call(number, room=resource.RLIM_INFINITY):
        source, text = tmp_path / "loop.py", "from motifprint.core.jit import jit\n@jit\n"
        text += f"def add(x):\n    return x + {number}\n"
        if not source.exists() or source.read_text() != text:
            source.write_text(text)
        spec = importlib.util.spec_from_file_location("loop", source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "loop", module)
        spec.loader.exec_module(module)
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            return module.add(0), bool(module.add.stats.cache_hits)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return call


def test_room_for_the_index_but_not_the_code_never_brings_old_code_back(compiled, tmp_path):
    assert [compiled(1), compiled(1)] == [(1, False), (1, True)]
    (index,) = tmp_path.rglob("*.nbi")
    assert compiled(200, room=index.stat().st_size + 100) == (200, False)
    assert [compiled(200), compiled(200)] == [(200, False), (200, True)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_file_that_a_crash_cut_short_is_made_anew(compiled, tmp_path, suffix):
    compiled(1)
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:50])
    assert [compiled(1), compiled(1)] == [(1, False), (1, True)]
