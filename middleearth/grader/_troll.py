"""The Troll Game: choosing a submission's game, and having it judged."""

import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path, PurePosixPath

from middleearth._harness.gradescope import JDK
from middleearth._harness.running import scratch_folder
from middleearth._runner.versions import THIS_PYTHON
from middleearth.grader._checks.referee import judge_game
from middleearth.grader._grade import (
    Crash,
    Fault,
    Grade,
    Note,
    Refused,
    SeveralGames,
    zero,
)
from middleearth.grader._grading import DRAWING, Grader
from middleearth.grader._probe.client import Probe
from middleearth.grader._rules import RULES
from middleearth.grader._submissions import java, python
from middleearth.grader._submissions.files import FILES, ZIPS, Contents, Sources
from middleearth.grader._submissions.names import (
    misnamed_files,
    no_work_among,
    note_left_out,
    with_right_name,
)

_PIECE_FILES = ("GamePiece.java", "EmptyPiece.java", "Player.java", "Troll.java", "Treasure.java")
# The constructor, as it is in the Java skeleton and in the Python starter.
_UNWRITTEN = re.compile(
    rb"TrollGame\s*\(\s*\)\s*\{(\s|//.*\n)*\}[\s\S]*return\s+1000\b"
    rb'|"""\s*raise NotImplementedError\("Step 1'
)
_PLAYS_AT_IMPORT = (
    " It seems to start playing as soon as it is imported. Put the code that plays under the line "
    '`if __name__ == "__main__":`, so that it runs only when you start the file yourself.'
)


class TrollGrader(Grader):
    game = "troll"
    rules = RULES
    packages = (JDK, "python3-tk")

    def __init__(self, strict: bool, many: bool = False, user: str | None = None) -> None:
        super().__init__(strict, many, user)
        self._java = java.Java(self.runner, keep_warm=many)

    def close(self) -> None:
        self._java.close()

    def _judge(self, contents: Contents, notes: list[Note], to_mark: Sequence[Path]) -> Grade:
        renamed = contents if self._strict else _with_right_names(contents, notes)
        game, sources = self._choose_game(renamed, notes), renamed.sources
        if game.suffix == ".java":
            used, wanted = java.files_used(game, sources), FILES["troll"] + _PIECE_FILES
        else:
            used, wanted = python.files_used([game], sources), FILES["troll"]
        note_left_out(contents, used, wanted, _is_written, notes)
        with scratch_folder() as scratch:
            return self._play(game, sources, scratch, notes)

    def _choose_game(self, contents: Contents, notes: list[Note]) -> PurePosixPath:
        sources, names = contents.sources, contents.names
        games = [path for path in sources if path.name in FILES["troll"]]
        if not games:
            raise Refused(no_work_among(FILES["troll"], names))
        games = [path for path in games if _is_written(sources[path])] or games
        # The top one counts. In one folder, the longer one does, since a skeleton is short.
        game, *others = sorted(games, key=lambda path: (len(path.parts), -len(sources[path]), path))
        for other in others:
            if not other.is_relative_to(game.parent) and sources[other] != sources[game]:
                raise SeveralGames(
                    f"the grader cannot tell whether {game} or {other} is the work to grade. "
                    "Keep just one of them"
                )
        folders = [part for part in game.parts[:-1] if not part.lower().endswith(ZIPS)]
        if folders:
            self._note_or_refuse(
                f"{game.name} is in {'/'.join(folders)}/, not at the top level", notes
            )
        notes += map(Note, misnamed_files(_PIECE_FILES, names))
        return game

    def _play(self, game: PurePosixPath, files: Sources, scratch: Path, notes: list[Note]) -> Grade:
        is_java = game.suffix == ".java"
        if is_java:
            program, sources, package = self._java.prepare(game, files, scratch)
            if package:
                self._note_or_refuse(f"The code has the line `package {package};`", notes)
        else:
            program, sources = python.prepare(game, files, scratch, notes)
        self.runner.give_to_user(scratch)
        with closing(Probe(self.runner, program, is_java)) as probe, probe.time_limit():
            if isinstance(crash := probe.run("skip")[0], Crash):
                plays = not is_java and crash.name in ("EOFError", "SystemExit", "loop")
                verb = "loaded" if is_java else f"imported in {THIS_PYTHON}"
                reason = f"{game.name} cannot be {verb}."
                reason += _PLAYS_AT_IMPORT if plays else ""
                return zero(RULES, Fault(reason, crash=crash), notes, sources)
            verdicts = judge_game(probe)
            if not is_java and any(v.faults for v in verdicts) and probe.run("window") == ["used"]:
                notes.append(DRAWING)
            return Grade(verdicts, notes, sources)

    def _note_or_refuse(self, problem: str, notes: list[Note]) -> None:
        if self._strict:
            raise Refused(
                f"{problem}. The source files must be at the top level of the submission, "
                "with no package line: zip the files themselves, not their folder."
            )
        notes.append(Note(f"{problem}. It was graded anyway.", may_cost_points=False))


def _with_right_names(contents: Contents, notes: list[Note]) -> Contents:
    sources = with_right_name(contents.sources, FILES["troll"], _is_written, notes)
    if any(path.name == "TrollGame.java" for path in sources):
        for name in _PIECE_FILES:
            sources = with_right_name(sources, [name], _is_written, notes)
    new_paths = list(sources.keys() - contents.sources.keys())
    return contents._replace(sources=sources, paths=contents.paths + new_paths)


def _is_written(source: bytes) -> bool:
    """Whether it is more than an outline. In Python, the first step is to add the pieces."""
    return bool(source.strip()) and (b"class Player" in source or not _UNWRITTEN.search(source))
