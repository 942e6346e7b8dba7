"""From the files that a student handed in to a grade."""

import re
from collections.abc import Iterable
from contextlib import closing
from fractions import Fraction
from pathlib import Path

from middleearth._harness.running import Runner, scratch_folder
from middleearth.grader._checks.referee import judge_game
from middleearth.grader._probe.client import TIMEOUT_SECONDS, Probe
from middleearth.grader._rules import RULES, Crash, Fault, Grade, NotGraded, Refused, Verdict
from middleearth.grader._submissions import python as _python
from middleearth.grader._submissions.files import File, with_zips_opened
from middleearth.grader._submissions.java import Java

GAMES = ("TrollGame.java", "troll_game.py")
_PIECE_FILES = ("GamePiece.java", "EmptyPiece.java", "Player.java", "Troll.java", "Treasure.java")
_PLAYS_AT_IMPORT = (
    " It seems to start playing as soon as it is imported. Put the code that plays under the line "
    '`if __name__ == "__main__":`, so that it runs only when you start the file yourself.'
)


class Grader:
    """Grades submissions, from any thread. Close it afterwards."""

    def __init__(self, strict: bool, many: bool = False, user: str | None = None) -> None:
        self._strict = strict
        self.runner = Runner(TIMEOUT_SECONDS, user=user)
        self._java = Java(self.runner, keep_warm=many)

    def close(self) -> None:
        self._java.close()

    def grade(self, handed_in: Iterable[File]) -> Grade:
        """NotGraded if the grader or the machine fails."""
        notes: list[str] = []
        try:
            files, troubles = with_zips_opened(handed_in)
            game = self._choose_game(files, troubles, notes)
            with scratch_folder() as scratch:
                return self._play(game, files, scratch, notes)
        except Refused as reason:
            return _zero(str(reason), notes, {})
        except OSError as error:
            raise NotGraded(f"the machine failed: {error.strerror}") from None

    def _choose_game(self, files: list[File], troubles: list[str], notes: list[str]) -> File:
        games = [file for file in files if file.path.name in GAMES]
        if not games:
            raise Refused(" ".join(troubles + _near_misses(GAMES, files)) or _nothing_in(files))
        if len(games) > 1:  # The top one; and of those, the longest, since a skeleton is short.
            games.sort(key=lambda one: (len(one.folders), -len(one.text()), one.path))
            others = ", ".join(str(one.path) for one in games[1:4])
            notes.append(
                f"There is more than one game. {games[0].path} was graded, and not {others}."
            )
        if folders := games[0].folders:
            self._excuse(
                f"{games[0].path.name} is in {'/'.join(folders)}/, not at the top level", notes
            )
        notes += _near_misses(_PIECE_FILES, files)
        return games[0]

    def _play(self, game: File, files: list[File], scratch: Path, notes: list[str]) -> Grade:
        is_java = game.path.suffix == ".java"
        prepare = self._java.prepare if is_java else _python.prepare
        program, sources, package = prepare(game, files, scratch)
        if package:
            self._excuse(f"The code has the line `package {package};`", notes)
        self.runner.hand_over(scratch)
        with closing(Probe(self.runner, program, is_java)) as probe:
            if isinstance(crash := probe.run("skip")[0], Crash):
                plays = crash.name in ("EOFError", "SystemExit", "loop")
                reason = "troll_game.py cannot be imported." + (_PLAYS_AT_IMPORT if plays else "")
                return _zero(reason, notes, sources, crash)
            return Grade(judge_game(probe), notes, sources)

    def _excuse(self, slip: str, notes: list[str]) -> None:
        if self._strict:
            raise Refused(
                f"{slip}. The source files must be at the top level of the submission, "
                "with no package line: zip the files themselves, not their folder."
            )
        notes.append(f"{slip}. It was graded all the same.")


def _zero(
    reason: str, notes: list[str], sources: dict[str, str], crash: Crash | None = None
) -> Grade:
    return Grade(
        [Verdict(rule, Fraction(0)) for rule in RULES], notes, sources, Fault(reason, crash=crash)
    )


def _near_misses(wanted: Iterable[str], files: list[File]) -> list[str]:
    """A sentence for each file that is missing, while one of nearly its name is there."""
    names = sorted({file.path.name for file in files})
    sentences = []
    for name in wanted:
        stem, suffix = name.lower().split(".")
        # Any letter case; a copy's number, as in "TrollGame (1)"; and one more suffix, as in .txt.
        nearly = rf"{stem.replace('_', '')}[-\s(\d)]*(copy)?\.({suffix}(\.\w+)?|txt)"
        similar = [one for one in names if re.fullmatch(nearly, one.lower().replace("_", ""))]
        if similar and name not in names:
            sentences.append(f"There is a {similar[0]}, but it must be named exactly {name}.")
    return sentences


def _nothing_in(files: list[File]) -> str:
    if not files:
        return "The submission is empty."
    names = ", ".join(file.path.name for file in files[:8]) + (", ..." if files[8:] else "")
    return f"There is no {' or '.join(GAMES)}, only {names}."
