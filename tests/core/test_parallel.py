import multiprocessing
import os
import signal
from multiprocessing.connection import Connection

import pytest

from motifprint.core.parallel import start_workers
from motifprint.errors import InputError, MotifprintError


def square(number):
    if number < 0:
        raise InputError("negative")
    return number**2


def die_while_answering(_):
    def send_half(pipe, data):
        os.write(pipe.fileno(), data[: len(data) // 2])
        signal.raise_signal(signal.SIGKILL)

    Connection._send = send_half
    return bytes(1000)


def test_results_keep_their_order_and_errors_their_kind():
    with start_workers(2) as workers:
        assert list(workers.map(square, range(50))) == [number**2 for number in range(50)]
        with pytest.raises(InputError, match="negative"):
            list(workers.map(square, [1, -1, 2]))
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_halfway_through_its_answer_ends_the_job():
    with pytest.raises(MotifprintError, match="a worker was killed"), start_workers(2) as workers:
        list(workers.map(die_while_answering, [0]))
