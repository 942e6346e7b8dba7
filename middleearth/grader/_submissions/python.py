"""Python submissions: a copy of the game's folder, from which no installed package is visible."""

import os
import re
import shutil
from collections.abc import Iterable
from importlib.util import decode_source, find_spec
from pathlib import Path, PurePosixPath

from middleearth import java_random
from middleearth._text import decode
from middleearth.grader._given import runner_files
from middleearth.grader._grade import Note
from middleearth.grader._probe.client import Program
from middleearth.grader._submissions.files import Sources, write_files

_PROBE = Path(__file__).parents[1] / "_probe" / "probe.py"


def prepare(
    game: PurePosixPath, files: Sources, scratch: Path, notes: list[Note]
) -> tuple[Program, dict[str, str]]:
    """The game, ready to run, and the text of its sources."""
    write_files({PurePosixPath(n): text.encode() for n, text in runner_files().items()}, scratch)
    copies = {PurePosixPath("java_random.py"): Path(java_random.__file__).read_bytes()}
    sources = {}
    for path, source in files.items():
        if path.suffix == ".py" and path.is_relative_to(game.parent):
            name = path.relative_to(game.parent)
            if all(part.isidentifier() for part in name.with_suffix("").parts):
                sources[str(name)] = decode(source).rstrip("\x1a")
                copies[name] = importable(source)
    notes += map(Note, write_files(copies, scratch / "game")[:3])
    return program(shutil.copy(_PROBE, scratch), scratch / "game"), sources


def files_used(starts: Iterable[PurePosixPath], files: Sources) -> Sources:
    """These files, and those beside them that their import lines name, and so on."""
    used = list(starts)
    for path in used:
        lines = re.findall(r"(?m)^.*\bimport .*", decode(files[path]))
        beside = {path.with_name(f"{word}.py") for word in re.findall(r"\w+", " ".join(lines))}
        used += sorted(beside.intersection(files).difference(used))
    return {path: files[path] for path in used}


def importable(source: bytes) -> bytes:
    """A Python file as UTF-8 if Python cannot tell its encoding, and with no Ctrl-Z at its end."""
    try:
        decode_source(source)
    except (LookupError, SyntaxError, UnicodeError):
        source = decode(source).encode()
    return source.rstrip(b"\x1a")


def program(script: str | Path, folder: Path) -> Program:
    """A script of the grader's, to run in a student's folder."""
    # -S leaves out every installed package, including this project.
    command = ["python", "-S", "-B", str(script)]
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    }
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONBREAKPOINT": "0"}
    if (tk := find_spec("_tkinter")) and tk.origin:
        environment["TKINTER_FOLDER"] = os.path.dirname(tk.origin)  # For _runner/stubs.py.
    return Program(command, folder, environment)
