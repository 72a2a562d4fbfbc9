"""Progress bars."""

import threading

from tqdm import tqdm

__all__ = ["tqdm"]

# Its own lock is a semaphore, which from Python 3.14 starts a process that warns of a leak after a signal.
tqdm.set_lock(threading.RLock())
