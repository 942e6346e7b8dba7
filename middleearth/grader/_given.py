"""The files that students are given: from the starters, or from an autograder's copy of them."""

import json
import os
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import write_atomically
from middleearth._runner.given import CHECKSUMS, checksum
from middleearth.grader._submissions.files import FILES

COPY_IN_ZIP = "middleearth/grader/fellowship.json"
# Students need not read the files whose names start so, and each version has other ones.
SUPPORT_FILES = ("_", "test_")

_PACKAGE = Path(__file__).parents[1]


def runner_files(*games: str) -> dict[str, str]:
    """The package that runs a student's Python, with the subfolders for these games."""
    folders = [_PACKAGE / "_runner", *(_PACKAGE / "_runner" / game for game in games)]
    paths = sorted(path for folder in folders for path in folder.iterdir())
    paths = [path for path in paths if path.suffix in (".py", ".txt")]
    return {path.relative_to(_PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}


def fellowship_files() -> dict[str, str]:
    """The Fellowship's starter. Its autograder has a copy, as it lacks the game to make it from."""
    copy = _PACKAGE.parent / COPY_IN_ZIP
    if copy.exists():
        return dict(json.loads(copy.read_bytes()))
    files = _starter_files("lotr")
    return {name: text for name, text in files.items() if not name.startswith("sample_runs/")}


def write_starter(game: str, folder: Path) -> int:
    """Returns the number of files."""
    files = {folder / name: text for name, text in _starter_files(game).items()}
    for path in filter(os.path.lexists, files):
        raise InputError(f"{path} exists, so nothing was written")
    for path, text in files.items():
        write_atomically(path, text.encode())
    return len(files)


def _starter_files(game: str) -> dict[str, str]:
    try:
        from middleearth._starters import starter_files
    except ModuleNotFoundError:
        raise InputError("the autograder's zip has no starters; ask your instructor") from None
    files = starter_files(game)
    if game == "lotr":
        given = [n for n in files if n.endswith(".py") and not n.startswith(SUPPORT_FILES)]
        sums = {name: checksum(files[name]) for name in given if name not in FILES[game]}
        files[CHECKSUMS] = json.dumps(sums, indent=2) + "\n"
    return files | runner_files(game)
