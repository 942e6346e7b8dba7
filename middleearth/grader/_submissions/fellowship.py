"""Fellowship submissions: which folder holds the work, and a copy of it beside the given files."""

import re
import sys
from pathlib import PurePosixPath

from middleearth._text import decode
from middleearth.grader._given import SUPPORT_FILES
from middleearth.grader._grade import Note, SeveralGames

from .files import FILES, Contents, Sources
from .names import misnamed_files, note_left_out, right_name, with_right_name
from .python import files_used, importable

_OWN = FILES["lotr"]
_NOT_CODE = re.compile(rb'(?s)""".*?"""|' rb"'''.*?'''|#[^\n]*")  # Docstrings and comments.
_OUTLINE = re.compile(rb":\s*raise NotImplementedError\(\s*.Part")  # As a block's first statement.


def choose_work(contents: Contents, notes: list[Note]) -> Sources:
    """What the folder holds in which the most of the student's four files have been written."""
    files = dict(sorted(contents.sources.items()))
    folders: dict[PurePosixPath, dict[str, bytes]] = {}
    for path, data in files.items():
        name = right_name(path.name, _OWN)
        if name or path.suffix == ".py":
            files[path] = importable(data)
        if name and not _is_written(folders.setdefault(path.parent, {}).get(name, b"")):
            folders[path.parent][name] = files[path]

    def merit(folder: PurePosixPath) -> tuple[int, ...]:
        """The most written files; then right names over renamed ones; then the top folder."""
        written = _written(folders[folder])
        right = sum(_is_written(files.get(folder / name, b"")) for name in written)
        return len(written), right > 0, len(folders[folder]), -len(folder.parts), right

    best, *others = sorted(folders, key=merit, reverse=True)
    own = folders[best]
    others = [other for other in others if folders[other] != own]
    if others and merit(others[0]) == merit(best):
        raise SeveralGames(f"the grader cannot tell whether {best} or {others[0]} is the work")
    work = {p.relative_to(best): data for p, data in files.items() if best in p.parents}
    for name in _OWN:  # A renamed file also stays, as the others may import it by that name.
        top = {path: data for path, data in work.items() if len(path.parts) == 1}
        work |= with_right_name(top, [name], _is_written, notes)
    graded = {best / path: data for path, data in work.items()}
    used = files_used([best / name for name in _OWN if best / name in graded], graded)
    note_left_out(contents._replace(sources=files), used, _OWN, _is_written, notes)
    # An outline does not count as a file of the right name.
    notes += map(
        Note, misnamed_files(_OWN, [n for n in contents.names if n not in _OWN] + _written(own))
    )
    if missing := [name for name in _OWN if name not in own]:
        notes.append(
            Note(f"There is no {' or '.join(missing)}, so the starter's outline was used.")
        )
    return work


def with_given_files(work: Sources, starter: dict[str, str], notes: list[Note]) -> Sources:
    """The student's files, and the starter's own in place of any copy of a given one."""
    files = {PurePosixPath(name): text.encode() for name, text in starter.items()}
    given = {path for path in files if path.name not in _OWN and path.suffix != ".md"}
    modules = {path.parts[0].removesuffix(".py") for path in given if path.suffix == ".py"}
    edited = []
    for path, data in work.items():
        if path not in given and not (path.parts[0] in modules and path.suffix == ".py"):
            files[path] = data
        elif not str(path).startswith(SUPPORT_FILES):
            is_same = decode(data).split() == starter.get(str(path), "").split()
            edited += [] if is_same else [str(path)]
        if path.suffix == ".py" and str(path.with_suffix("")) in sys.stdlib_module_names:
            notes.append(Note(f"{path} hides Python's own module of that name from the game."))
    if edited:
        notes.append(
            Note(f"Replaced by the given file, from which it differs: {', '.join(edited[:8])}.")
        )
    return files


def _written(files: dict[str, bytes]) -> list[str]:
    return [name for name, data in files.items() if _is_written(data)]


def _is_written(source: bytes) -> bool:
    """Whether it is more than an outline, of whichever version of the starter."""
    code = _NOT_CODE.sub(b"", source)
    takes_classes_from_others = b"import " in code and b"class " not in code
    return (b"def " in code or takes_classes_from_others) and not _OUTLINE.search(code)
