"""Why a case failed. A cause is named only if a second run or the source gives evidence."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from middleearth._harness.printing import visible
from middleearth._harness.running import Run, Runner
from middleearth._text import decode
from middleearth.transcript._cases import Case

_MAX_FOLDERS = 500  # The current folder may be somebody's whole home.
_NO_CLASS = re.compile(
    r"(?:main class|ClassNotFoundException:|NoClassDefFoundError:) (?:\S+/)?(\w+)\s"
)

Snapshot = dict[str, int]  # When each file and folder was last changed.


def new_scanner(runner: Runner, case: Case, run: Run) -> str:
    """For a program that ignores the rest of its input.

    A Scanner takes some thousands of bytes at once. So a second one finds nothing after a few
    more lines, as before, but finds something after very many.
    """

    def changes_with(extra_lines: int) -> bool:
        return runner.run(case.command, case.typed() + "1\n" * extra_lines, case.exit_status) != run

    is_java = "java" in " ".join([*case.command, run.stderr]).lower()
    if is_java and changes_with(50_000) and not changes_with(100):
        return (
            "The program loses input that it has not used yet. That happens when it makes a new "
            "Scanner for each line, because the first takes all the input. Use one Scanner."
        )
    return ""


def package_line(runner: Runner, run: Run) -> str:
    """For a class that Java does not find, because an editor has put it into a package."""
    if not (missing := _NO_CLASS.search(run.stderr)):
        return ""
    name, folder = missing[1], runner.copy or Path()
    for file in (*folder.glob(f"{name}.java"), *folder.glob(f"*/{name}.java")):
        with suppress(OSError):
            source = "" if file.is_symlink() else decode(file.read_bytes())
            if line := re.search(r"(?m)^\s*package\s+([\w.]+)\s*;", source):
                return (
                    f"{name}.java has the line `package {line[1]};`, so Java finds no class that "
                    f"is called just {name}. Remove that line from each file that has it."
                )
    return ""


def passing_alone(names: list[str], changed: Iterable[str]) -> str:
    """For cases that failed beside others, and then passed alone while changing these files."""
    fact = f"These cases failed beside others, but pass when run alone: {', '.join(names)}."
    if not (files := _in_words(changed)):
        return visible(fact)
    return visible(
        f"{fact} They write {files}, and cases that share a file cannot run at the same time. "
        "Use --jobs 1, or --copy DIR to give each case its own copy of the program's folder."
    )


def not_repeated(runner: Runner, case: Case, replay: Run, changed: Iterable[str]) -> str:
    """For a recorded program that printed something else in its replay."""
    if files := _in_words(changed):
        return (
            f"The program wrote {visible(files)}. If it also reads that, put the folder back "
            "as it was, and record and check with --copy DIR."
        )
    if runner.run(case.command, case.typed(), case.exit_status).stdout != replay.stdout:
        return (
            "A second replay differs too, so the output depends on more than the input: "
            "on random numbers with no seed, for example, or on the time."
        )
    return ""


def snapshot() -> Snapshot:
    """Of the current folder, without what is hidden and without Python's cache."""
    times = {}
    for folder, inner, files in islice(os.walk("."), _MAX_FOLDERS):
        inner[:] = [name for name in inner if not name.startswith((".", "__pycache__"))]
        for path in (os.path.normpath(os.path.join(folder, name)) for name in (".", *files)):
            with suppress(OSError):
                times[path] = os.stat(path).st_mtime_ns
    return times


def changed_since(before: Snapshot) -> set[str]:
    return {path for path, _ in before.items() ^ snapshot().items()}


def _in_words(changed: Iterable[str]) -> str:
    """A file that was made and then removed shows only in the time of its folder."""
    paths = sorted(changed)
    files = [path for path in paths if not os.path.isdir(path)]
    return ", ".join(files[:3]) or ("a temporary file" if paths else "")
