"""Cases on Gradescope: the zip that carries them there, the build, and their results."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness import gradescope
from middleearth._harness.running import Run, Runner
from middleearth.transcript._cases import Case

_BUILD_SECONDS = 300
_PACKAGES = {
    "java": gradescope.JDK, "javac": gradescope.JDK, "node": "nodejs",
    "cc": "build-essential", "gcc": "build-essential", "g++": "build-essential",
    "make": "build-essential",
}  # fmt: skip


def write_zip(
    path: Path,
    cases: Sequence[Case],
    options: dict[str, str],
    added: Sequence[Path],
    packages: Sequence[str],
) -> None:
    """Make an autograder that runs `check` with these options, in copies of the submission."""
    root = common_folder(cases)
    files = {}
    for case in cases:
        for file in (case.input_file, *case.output_files, *case.script_files):
            files[f"cases/{Path(os.path.relpath(file, root)).as_posix()}"] = file
    for one in added:
        if not one.exists():
            raise InputError(f"{one}: no such file or folder")
        for file in filter(Path.is_file, [one, *one.rglob("*")]):
            files[f"added/{(one.resolve().name / file.relative_to(one)).as_posix()}"] = file
    words = re.findall(r"[\w+]+", f"{options['--command']} {options.get('--build', '')}")
    needed = {_PACKAGES[word] for word in words if word in _PACKAGES} | set(packages)
    # Gradescope gives as little as half a core, whatever number of them the machine shows.
    command = shlex.split("transcript check cases --copy ../submission --jobs 1")
    command += ["--gradescope", "../results/results.json"]
    command += [f"{name}={value}" for name, value in options.items()]
    gradescope.write_autograder(path, command, sorted(needed), files)


def build(script: str, folder: Path | None, user: str | None) -> Run:
    """Run a shell command that makes the program. All that it says is in `stderr`."""
    shell = ["cmd", "/c"] if sys.platform == "win32" else ["sh", "-c"]
    run = Runner(_BUILD_SECONDS, user=user).run_in(folder, [*shell, script])
    problem = f"could not be built, as `{script}` {run.problem}" if run.status != 0 else ""
    return Run("", run.stdout + run.stderr, problem)


def common_folder(cases: Sequence[Case]) -> str:
    return os.path.commonpath([os.path.abspath(case.input_file.parent) for case in cases])


def as_test(case: Case, passed: bool, report: str, root: str, visibility: str) -> gradescope.Test:
    name = Path(os.path.relpath(case.name, root)).as_posix()
    earned = case.points if passed else Fraction(0)
    return gradescope.Test(name, passed, earned, case.points, report, case.visibility or visibility)
