"""Runs the Fellowship's tests in the current folder, and saves why each failed, as JSON.

It runs alone, with nothing but the standard library and the starter's files to import.
"""

import json
import os
import re
import sys
import unittest
from typing import Any

sys.path.append(os.getcwd())

from _runner import drawing, limits
from _runner.lotr import causes


class Failures(unittest.TestResult):
    def __init__(self) -> None:
        super().__init__()
        self.by_number: dict[str, dict[str, str] | None] = {}  # None for a test that passed.

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.by_number[number_of(test)] = None

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        sentence, cause = causes.explain(err[1])
        fields = cause._asdict() if cause else {}
        self.by_number[number_of(test)] = {"sentence": sentence[:5000], **fields}
        if cause and cause.doubt:  # There will be no score.
            self.stop()

    addError = addFailure


def number_of(test: unittest.TestCase) -> str:
    number = re.search(r"\.test_(\d+)_", test.id())  # Without one, it is the tests' set-up.
    return number[1] if number else "import"


if __name__ == "__main__":
    failures = Failures()
    limits.turn_on()
    unittest.defaultTestLoader.loadTestsFromName("test_lotr").run(failures)
    with open(sys.argv[1], "w") as file:
        json.dump([failures.by_number, bool(drawing.drawing_lines)], file)
    os._exit(0)  # A thread of the student's must not keep this process alive.
