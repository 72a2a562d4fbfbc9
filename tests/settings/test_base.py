import pytest

from motifprint.settings.base import thread_count


def test_the_first_level_of_a_nested_thread_count_holds(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", " 37,2")
    assert thread_count() == 37


@pytest.mark.parametrize("value", ["", "0", "-1", "many"])
def test_a_thread_count_that_is_none_is_as_if_unset(monkeypatch, value):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    cores = thread_count()
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert thread_count() == cores
