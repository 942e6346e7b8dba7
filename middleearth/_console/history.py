"""Editing a typed line, but with no earlier lines to recall."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

with suppress(ImportError):
    import readline  # noqa: F401  Importing it lets the arrow keys move the cursor in input().


@contextmanager
def empty_history() -> Iterator[None]:
    """Up must not recall an old move, and a move must not be left in Python's own history."""
    # From Python 3.13, the >>> prompt replaces input() with one that has its own history.
    editor = sys.modules.get("_pyrepl.readline") if hasattr(input, "__func__") else None
    editor = editor or sys.modules.get("readline")
    if editor is None:
        yield
        return
    count = editor.get_current_history_length()
    lines = [editor.get_history_item(number) for number in range(1, count + 1)]
    editor.clear_history()
    try:
        yield
    finally:
        editor.clear_history()
        for line in lines:
            editor.add_history(line)
