"""The grader's limits on a game's memory and threads."""

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "linux":
    import resource

MEMORY_MIB = 400
MOST_THREADS = 200
WATCHER = "watcher"  # The name of a thread that is not the game's.
is_limited = False  # At home, the process may be a large editor's.

_earlier_threads = set(threading.enumerate())


def turn_on() -> None:
    global is_limited
    is_limited = True
    threading.stack_size(2**20)  # Each thread's stack counts as memory.


def game_threads() -> list[threading.Thread]:
    """Those that games have started, and that are still running."""
    return [t for t in threading.enumerate() if t not in _earlier_threads and t.name != WATCHER]


def is_out_of_threads(error: BaseException) -> bool:
    """Whether it comes from a thread that the system would not start."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    is_from_start = bool(frames) and frames[-1].f_code is threading.Thread.start.__code__
    return is_from_start and frames[-1].f_locals["self"].ident is None


@contextmanager
def memory_limit() -> Iterator[None]:
    """The code inside gets a MemoryError if the process grows too large. Only on Linux."""
    if sys.platform != "linux" or not is_limited:
        yield
        return
    usual, highest = resource.getrlimit(resource.RLIMIT_DATA)
    limit = min(size for size in (MEMORY_MIB * 2**20, usual) if size != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (limit, highest))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (usual, highest))
