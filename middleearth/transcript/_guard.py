"""Which files `update` may write. This does not trust the pairing that chose them."""

import os
from collections.abc import Iterable
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import read_text

from ._cases import Case
from ._names import has_answer_suffix, is_readme
from ._two_folders import own_cases


class Guard:
    """For one update of these cases. Its checks raise InputError."""

    def __init__(self, cases: list[Case]) -> None:
        files = [file for case in cases for file in (case.input_file, *case.script_files)]
        answers = [(os.path.realpath(c.output_files[0]), c.input_file.parent) for c in cases]
        for folder, beside in {(Path(answer).parent, beside) for answer, beside in answers}:
            files += folder.glob("*.run")
            files += [group.input_file for group in own_cases(folder, beside)]
        self._inputs_and_scripts = {_identity(file) for file in files if file.exists()}

    def check_is_no_input(self, file: Path) -> None:
        """Of these cases, or of any other in the folders where their answers go."""
        if file.exists() and _identity(file) in self._inputs_and_scripts:
            raise InputError(f"{file} is the input or the script of a case")

    def check_may_write(self, file: Path, input_file: Path) -> None:
        """Only a new file, or a plain file with a suffix that answers have."""
        # The user has named the input's folder. Another was only found beside it.
        refuse_links({file, file.parent} - {input_file.parent})
        if not file.exists():
            return
        if not (file.is_file() and has_answer_suffix(file)) or is_readme(file):
            raise InputError(f"{file} is not a plain file that is named as an answer is")
        if not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222):
            raise InputError(f"{file} is read-only")


def refuse_links(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_symlink():
            raise InputError(f"{path} is a link, and nothing is written through a link")


def refuse_to_empty(answer: Path, output: str) -> None:
    """A program that prints nothing has most likely not run at all."""
    if not output and answer.is_file() and read_text(answer).strip():
        raise InputError(
            f"it printed nothing, and {answer} has text. If no output is right, delete that file "
            "and run again"
        )


def _identity(file: Path) -> tuple[int, int]:
    """The same for every name of a file, and for every link to it."""
    return file.stat().st_dev, file.stat().st_ino
