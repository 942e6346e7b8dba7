"""Runs the Fellowship's tests in the current folder, and saves why each failed, as JSON.

It runs alone, with nothing but the standard library to import.
"""

import json
import os
import re
import sys
import unittest
from typing import Any

sys.path.append(os.getcwd())

from _runner import drawing, limits
from _runner.lotr import running


class Failures(unittest.TestResult):
    def __init__(self) -> None:
        super().__init__()
        self.by_number: dict[str, str | None] = {}  # None for a test that passed.

    def addSuccess(self, test: unittest.TestCase) -> None:
        self._add(test, None)

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._add(test, str(err[1])[:5000])

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self._add(test, f"{running.in_words(err[1])}.")

    def _add(self, test: unittest.TestCase, sentence: str | None) -> None:
        number = re.search(r"\.test_(\d+)_", test.id())  # Without one, it is the tests' set-up.
        self.by_number[number[1] if number else "import"] = sentence


if __name__ == "__main__":
    failures = Failures()
    limits.is_memory_limited = True
    unittest.defaultTestLoader.loadTestsFromName("test_lotr").run(failures)
    with open(sys.argv[1], "w") as file:
        json.dump([failures.by_number, bool(drawing.drawing_lines)], file)
    os._exit(0)  # A thread of the student's must not keep this process alive.
