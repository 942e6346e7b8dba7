"""A student's upload on Gradescope: the folder of the work, and what the upload has changed."""

import codecs
import os
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from middleearth._harness.files import SCRIPT_STARTS

_ADDED = Path("added")  # In the zip. `run_autograder` has copied these files into the submission.
_HIDDEN = (".", "__MACOSX")
# What an editor or a file manager puts into a project, beside the student's own folder.
_EDITORS = re.compile(
    r".*(\.(iml|gpj|sln|cbp|code-workspace|bak)|~)|readme.*|thumbs\.db|desktop\.ini|build\.xml"
    r"|manifest\.mf|bin|lib|out|build|dist|target|nbproject|cmake-build-.*|venv|__pycache__",
    re.IGNORECASE,
)


def inner_folders(folder: Path) -> Iterator[Path]:
    """If a student zipped a folder and not its files: that folder, with the added files in it."""
    for _ in range(3):  # It may be in another one.
        own = [path for path in folder.iterdir() if not (_ADDED / path.name).exists()]
        own = [path for path in own if not path.name.startswith(_HIDDEN)]
        own = [path for path in own if not _EDITORS.fullmatch(path.name)] or own
        if len(own) != 1 or own[0].is_symlink() or not own[0].is_dir():
            return
        folder = own[0]
        if _ADDED.is_dir():  # Unlike shutil, this does not write through a student's link.
            subprocess.run(["cp", "-R", "--remove-destination", f"{_ADDED}/.", folder], check=False)
        yield folder


def prepare(folder: Path) -> None:
    """Make each script run, and each compiled file older than the sources, so that it is rebuilt.

    Gradescope writes a submission's files with no execute bit, and in any order.
    """
    now = time.time()
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                start = file.read(8192).removeprefix(codecs.BOM_UTF8)
            is_binary = b"\0" in start
            if start.startswith(SCRIPT_STARTS) or path.suffix == ".sh":
                path.chmod(path.stat().st_mode | 0o111)
                if not is_binary:
                    script = path.read_bytes().removeprefix(codecs.BOM_UTF8)
                    path.write_bytes(re.sub(rb"\r+\n?", b"\n", script))
            seconds = now - (120 if is_binary or not path.suffix else 60)
            os.utime(path, (seconds, seconds))
