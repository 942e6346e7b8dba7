"""Replacing files so that the old ones are kept. A wrong `update` can then be undone."""

import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import BACKUPS, copy_file, next_folder, write_atomically

from ._guard import refuse_links


class Backup:
    """For one run. The copy of cases/1.out is cases/.middleearth-backup/run-N/1.out."""

    def __init__(self) -> None:
        self.copies: dict[Path, Path] = {}  # By the file that was replaced.
        self._folders: dict[Path, Path] = {}

    def replace(self, contents: Mapping[Path, bytes | None]) -> None:
        """Write all of these files, or none. A file with None for its bytes is removed."""
        with ExitStack() as undo:
            for file in contents:
                if not file.exists():
                    undo.callback(file.unlink, missing_ok=True)
                elif file not in self.copies:
                    undo.callback(self._tidy, file.parent)
                    self.copies[file] = self._copy(file)
                    undo.callback(self._put_back, file)
            for file, data in contents.items():
                if data is None:
                    file.unlink()
                else:
                    write_atomically(file, data)
            undo.pop_all()

    def _copy(self, file: Path) -> Path:
        top = file.parent / BACKUPS
        refuse_links([top])
        try:
            if file.parent not in self._folders:
                top.mkdir(exist_ok=True)
                with suppress(FileExistsError), open(top / ".gitignore", "x") as ignored:
                    ignored.write("*\n")
                (folder := next_folder(top, "run")).mkdir()
                self._folders[file.parent] = folder
            copy = self._folders[file.parent] / file.name
            copy.touch(exist_ok=False)
            with ExitStack() as undo:
                undo.callback(copy.unlink)  # Half a copy must not pass for the old file.
                copy_file(file, copy)
                undo.pop_all()
        except OSError as error:
            raise InputError(f"cannot keep a copy of {file} in {top}: {error.strerror}") from None
        return copy

    def _put_back(self, file: Path) -> None:
        with suppress(OSError):  # Then the copy stays.
            self.copies[file].replace(file)
            del self.copies[file]

    def _tidy(self, parent: Path) -> None:
        """Remove this run's folder if it holds no copy; and the hidden one, if none is left."""
        with suppress(KeyError, OSError):
            self._folders[parent].rmdir()
            top = self._folders.pop(parent).parent
            if [path.name for path in top.iterdir()] == [".gitignore"]:
                shutil.rmtree(top)
