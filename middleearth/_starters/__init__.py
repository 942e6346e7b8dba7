"""The files that a student gets for each assignment. troll/ and lotr/ hold the outlines."""

import io
import re
import shlex
from contextlib import redirect_stdout
from pathlib import Path

from middleearth._console import Console, Quit
from middleearth.lotr import CommandProcessor, FileMEWorld, MEWorld

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent
# A wheel has data/ and sample_runs/ in _bundled/, as pyproject.toml says. A clone has them on top.
_RESOURCES = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
_GIVEN = {
    "troll": "java_random",
    "lotr": "java_random _text lotr/_keypad lotr/_maps "
    "lotr/coordinate lotr/file_world lotr/humanoid lotr/me_object lotr/mode",
}


def starter_files(game: str) -> dict[str, str]:
    """The text of each file, by its name."""
    paths = [path for path in (_HERE / game).iterdir() if path.suffix in (".py", ".md")]
    paths += [_PACKAGE / f"{name}.py" for name in _GIVEN[game].split()]
    files = {path.name: _without_package(path.read_text("utf-8")) for path in sorted(paths)}
    if game == "lotr":
        rows = "".join(f'        "{row.replace(" ", ".")}",\n' for row in MEWorld().rows)
        files["world.py"] = files["world.py"].replace("= ()\n", f"= (\n{rows}    )\n")
        for path in sorted(_RESOURCES.glob("data/*.txt")):
            files[f"data/{path.name}"] = path.read_text("utf-8")
        for path in sorted(_RESOURCES.glob("sample_runs/lotr/*.run")):
            if "--debug" not in (script := path.read_text("utf-8")) and "--brief" not in script:
                files[f"sample_runs/{path.stem}.txt"] = _sample_run(path)
    return files


def _without_package(source: str) -> str:
    return re.sub(r"from middleearth\.(lotr\.)?", "from ", source)


class _Echo(Console):
    """Takes its lines from a list, and prints each as a terminal would."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def _read_line(self) -> str:
        if not self._lines:
            raise Quit
        print(f"> {self._lines[0]}")
        return self._lines.pop(0)


def _sample_run(script: Path) -> str:
    """A recorded game, played again so that what was typed shows in its place."""
    *comments, command = script.read_text("utf-8").splitlines()
    words = shlex.split(command)[3:]  # What follows `python -m middleearth.lotr`.
    options = dict(zip(words[::2], words[1::2], strict=True))
    world = FileMEWorld(_RESOURCES / options.get("--map", "data/input.txt"), int(options["--seed"]))
    typed = script.with_suffix(".in").read_text("utf-8").splitlines()
    with redirect_stdout(io.StringIO()) as game:
        CommandProcessor(world, _console=_Echo(typed)).start()
    return "\n".join([*comments, f"# python lotr.py {shlex.join(words)}", "", game.getvalue()])
