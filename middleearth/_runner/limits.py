"""The grader's limit on a game's memory."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "linux":
    import resource

MEMORY_MIB = 400
is_memory_limited = False  # The grader sets it. At home, the process may be a large editor's.


@contextmanager
def memory_limit() -> Iterator[None]:
    """The code inside gets a MemoryError if the process grows too large. Only on Linux."""
    if sys.platform != "linux" or not is_memory_limited:
        yield
        return
    usual, highest = resource.getrlimit(resource.RLIMIT_DATA)
    limit = min(size for size in (MEMORY_MIB * 2**20, usual) if size != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (limit, highest))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (usual, highest))
