"""Python submissions: the game's folder, laid out where nothing else can be imported."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from middleearth import java_random
from middleearth.grader._probe.client import Program
from middleearth.grader._rules import Refused
from middleearth.grader._submissions.files import File

_PROBE = Path(__file__).parents[1] / "_probe" / "probe.py"
_CODING_LINE = re.compile(r"^[ \t]*#.*coding[:=].*", re.MULTILINE)  # The copy is always UTF-8.


def prepare(game: File, files: list[File], scratch: Path) -> tuple[Program, dict[str, str], str]:
    """The game, ready to play; the text of its sources; and no package."""
    folder = scratch / "game"
    folder.mkdir()
    shutil.copy(java_random.__file__, folder)
    sources = {game.path.name: game.text()}
    for file in files:
        if file.path.suffix == ".py" and file.path.is_relative_to(game.path.parent):
            path = file.path.relative_to(game.path.parent)
            with suppress(Refused):  # If the game needs it, the import will say so.
                if all(part.isidentifier() for part in path.with_suffix("").parts):
                    sources.setdefault(str(path), file.text())
    for name, text in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(_CODING_LINE.sub("", text), encoding="utf-8")
    # -S leaves out every installed package, this project among them.
    command = ["python", "-S", "-B", str(shutil.copy(_PROBE, scratch))]
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    }
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    return Program(command, folder, environment), sources, ""
