"""Cases on Gradescope: the zip that carries them there, the build, and their results."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness import gradescope
from middleearth._harness.files import BACKUPS
from middleearth._harness.running import Run, Runner
from middleearth.transcript._cases import Case
from middleearth.transcript._checking import Result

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
            files[f"cases/{_relative(file, root)}"] = file
    for extra in added:
        if not extra.exists():
            raise InputError(f"{extra}: no such file or folder")
        for file in filter(Path.is_file, [extra, *extra.rglob("*")]):
            files[f"added/{(extra.resolve().name / file.relative_to(extra)).as_posix()}"] = file
    words = re.findall(r"[\w+]+", f"{options['--command']} {options.get('--build', '')}")
    needed = {_PACKAGES[word] for word in words if word in _PACKAGES} | set(packages)
    needed.add("python-is-python3")  # A build or a script may say `python`, which Ubuntu lacks.
    # Gradescope gives as little as half a core, whatever number of them the machine shows.
    command = shlex.split("transcript check cases --copy ../submission --submission --jobs 1")
    command += ["--gradescope", "../results/results.json"]
    command += [f"{name}={value}" for name, value in options.items()]
    contents = {n: file.read_bytes() for n, file in files.items() if BACKUPS not in n.split("/")}
    gradescope.write_autograder(path, command, sorted(needed), contents)


@contextmanager
def built(
    script: str | None, folder: Path | None, user: str | None = None, budget: float | None = None
) -> Iterator[tuple[Path | None, Run]]:
    """The folder after a shell command has made the program, in a copy if a folder is given.

    The run has a problem if the build failed, and all its output in `stderr`.
    """
    if not script:
        yield folder, Run("")
        return
    shell = ["cmd", "/c"] if sys.platform == "win32" else ["sh", "-c"]
    with Runner(_BUILD_SECONDS, folder, user).fresh_folder() as copy:
        run = Runner(_BUILD_SECONDS, None, user, budget).run([*shell, script], folder=copy)
        problem = f"could not be built, as `{script}` {run.problem}" if run.status != 0 else ""
        yield copy, Run("", run.stdout + run.stderr, problem)


def common_folder(cases: Sequence[Case]) -> str:
    """Empty if there is none, as for cases on two drives."""
    files = [file for case in cases for file in (case.input_file, *case.output_files)]
    try:
        return os.path.commonpath([os.path.abspath(file.parent) for file in files])
    except ValueError:
        return ""


def _relative(path: Path | str, root: str) -> str:
    name = os.path.relpath(path, root) if root else os.path.abspath(path).replace(":", "")
    return Path(name).as_posix().lstrip("/")


def as_test(result: Result, report: str, root: str, visibility: str) -> gradescope.Test:
    case, passed = result.case, result.passed
    name = _relative(case.name, root)
    earned = case.points if passed else Fraction(0)
    return gradescope.Test(name, passed, earned, case.points, report, case.visibility or visibility)
