"""Which package may import which."""

import ast

import pytest
from helpers import ROOT

SHARED = {"_command", "_text", "java_random"}
MAY_USE = {
    "lotr": {"_console"},
    "troll": {"_console"},
    "transcript": {"_harness"},
    "grader": {"_harness", "_runner", "_starters"},
    "_starters": {"_console", "lotr"},
    "_console": set(),
    "_harness": set(),
    "_runner": set(),
}


def imported_by(package):
    for path in (ROOT / "middleearth" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("package", MAY_USE)
def test_a_package_imports_only_what_others_offer(package):
    for name in imported_by(package):
        top, *parts = name.split(".")
        if top == "middleearth" and parts[0] != package:
            assert parts[0] in SHARED | MAY_USE[package], name
            assert not any(part.startswith("_") for part in parts[1:]), name


def test_the_runner_can_be_copied_as_it_is():
    assert not [name for name in imported_by("_runner") if name.startswith("middleearth")]
