"""How test_troll_game.py imports your game without waiting for a key. You need not read it."""

import builtins
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from ..patching import replaced
from ..pauses import is_pause
from ..stubs import stubbed

FOLDER = os.path.abspath(os.path.join(__file__, "..", "..", ".."))  # The game's.


@contextmanager
def only_definitions() -> Iterator[None]:
    """Ends the tests with a sentence if the code inside asks a question, or calls sys.exit()."""
    real_input, sentence = input, ""
    pauses = iter(range(100))  # Any more are in an endless loop.

    def refuse(prompt: object = "") -> str:
        nonlocal sentence
        caller = traceback.extract_stack()[-2]
        if os.path.basename(caller.filename) in ("cmd.py", "pdb.py"):  # A debugger's prompt.
            return real_input(prompt)
        if is_pause(sys._getframe(), FOLDER) and next(pauses, None) is not None:
            return ""
        if sentence:  # A bare `except:` has caught the exit, and would ask for ever.
            print(sentence, file=sys.stderr, flush=True)
            os._exit(1)
        sentence = _sentence("input()", caller)
        raise SystemExit

    try:
        with stubbed(FOLDER), replaced([(builtins, "input", refuse)]):
            yield
    except SystemExit as error:
        calls = traceback.extract_tb(error.__traceback__)
        caller = [call for call in calls if call.name == "<module>"][-1]
        sentence = sentence or _sentence("sys.exit()", caller)
    if sentence:
        raise SystemExit(sentence)


def _sentence(function: str, caller: traceback.FrameSummary) -> str:
    return (
        f"Importing your files should only define things, but there is a call of {function} at "
        f"line {caller.lineno} of {os.path.basename(caller.filename)}. "
        'Remove it, or put it under `if __name__ == "__main__":`.'
    )
