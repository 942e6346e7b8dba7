"""Runs the Fellowship's tests in the current folder, and saves why each failed, as JSON.

It runs alone, with nothing but the standard library to import.
"""

import json
import os
import sys
import unittest
from typing import Any


class Sentences(unittest.TestResult):
    def __init__(self) -> None:
        super().__init__()
        self.by_number: dict[str, str] = {}  # Empty for a test that passed.

    def addSuccess(self, test: unittest.TestCase) -> None:
        self._add(test, "")

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._add(test, str(err[1]) or "An `assert` failed.")

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        place = f" at {sys.modules['_running'].place_of(err[1])}"
        place = "" if isinstance(err[1], SyntaxError) else place  # Its message has the line.
        self._add(test, f"{err[0].__name__} ({err[1]}){place}.")

    def _add(self, test: unittest.TestCase, sentence: str) -> None:
        self.by_number[test.id().split("_")[2]] = sentence  # As in test_lotr.Test.test_07_quit.


if __name__ == "__main__":
    sys.path.append(os.getcwd())
    sentences = Sentences()
    unittest.defaultTestLoader.loadTestsFromName("test_lotr").run(sentences)
    with open(sys.argv[1], "w") as file:
        json.dump(sentences.by_number, file)
    os._exit(0)  # A thread of the student's must not keep this process alive.
