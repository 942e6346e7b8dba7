"""A student's code gets the same verdict from every Python, or none."""

import functools
import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest
from helpers import ROOT, gradebook, run_grader, write
from standard_names import FILE, as_lines, names_of, only_in
from students.lotr.slips import QUICK
from students.python.habits import fellowship, troll_game
from students.python.snippets import BROKEN, FOR_WINDOWS, HELPERS, NEWER, OLDER, PAUSES, QUESTIONS
from students.troll.mistakes import PIECES_ONLY

pytestmark = pytest.mark.usefixtures("in_tmp")

OLDEST, NEWEST = (os.environ.get(f"{age}_PYTHON") for age in ("OLDEST", "NEWEST"))
REAL = [
    pytest.param(python, id=age, marks=pytest.mark.skipif(not python, reason=f"set {age}_PYTHON"))
    for age, python in (("OLDEST", OLDEST), ("NEWEST", NEWEST))
]
PYTHONS = [pytest.param(sys.executable, id="this"), *REAL]
# A start of each game, which is quick to grade, and its score.
STARTS = {"troll": (PIECES_ONLY, "8"), "lotr": (QUICK, "3.45")}

COUNT_QUESTIONS = """
import builtins, json, os, runpy, sys
from middleearth._runner.stubs import stubbed
asked = []
builtins.input = lambda prompt="": asked.append(name) or "1"
with stubbed(os.getcwd()):
    for name in sorted(os.listdir()):
        runpy.run_path(os.path.abspath(name))
print(json.dumps(asked))
"""


def call(python, *words):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run([python, "-B", *words], capture_output=True, text=True, env=environment)


@functools.cache
def name_of(python):
    return call(python, "-V").stdout.rpartition(".")[0]


def grade_all(python, game, tops):
    """The gradebook's row for each of these, put at the top of a game's first file."""
    [(file, text)] = STARTS[game][0].items()
    write(Path(game), {f"{number}/{file}": f"{top}\n{text}" for number, top in enumerate(tops)})
    write(Path(game), {f"{len(tops)}/{file}": "("})  # With only blanks, there is no gradebook.
    call(python, "-m", "middleearth.grader", "class", game, "--out", f"{game}-out", "--game", game)
    return dict(zip(tops, gradebook(Path(f"{game}-out"))[:-1], strict=True))


@pytest.mark.parametrize("python", PYTHONS)
def test_every_python_tells_the_same_pauses_from_questions(python):
    cases = [
        code
        for snippet in (*PAUSES, *QUESTIONS)
        for code in (snippet, f"def turn():\n{indent(snippet, '    ')}\nturn()")
    ]
    write(Path(), {f"{number:03}.py": HELPERS + code for number, code in enumerate(cases)})
    done = call(python, "-c", COUNT_QUESTIONS)
    assert done.stderr == ""
    asked = [cases[int(name[:3])] for name in json.loads(done.stdout.splitlines()[-1])]
    assert asked == cases[2 * len(PAUSES) :]


@pytest.mark.parametrize("python", REAL)
def test_those_pauses_cost_nothing_in_either_game(python):
    turns = [f"def pause_{n}():\n{indent(code, '    ')}\n" for n, code in enumerate(PAUSES)]
    top = HELPERS + "".join(turns) + "_ = input()\npaused = []"
    shown = "; ".join(f"pause_{number}()" for number in range(len(PAUSES)))
    run_grader("starter", "lotr", "--game", "lotr")
    write(Path("lotr"), fellowship(top, shown))
    assert call(python, "lotr/test_lotr.py", "-k=test_07", "-k=test_09").returncode == 0

    run_grader("starter", "troll")
    once = f"if not paused: paused.append(1); {shown}"
    game = troll_game(top, once)["troll_game.py"] + "\n_ = input()"
    write(Path("troll"), {"troll_game.py": game})
    assert call(python, "troll/test_troll_game.py").returncode == 0
    assert call(python, "-m", "middleearth.grader", "grade", "troll").returncode == 0


@pytest.mark.parametrize("game", STARTS)
@pytest.mark.parametrize("python", REAL[:1])
def test_code_for_a_newer_python_gets_a_blank_that_names_this_one(python, game):
    for snippet, row in grade_all(python, game, NEWER).items():
        words = f"This is {name_of(python)}, so"
        assert row["score"] == "", snippet
        assert words in row["note"], snippet
        assert "newer one" in row["note"], snippet


@pytest.mark.parametrize("game", STARTS)
@pytest.mark.parametrize("python", REAL[1:])
def test_trying_the_newest_python_helps(python, game):
    [row] = grade_all(python, game, ["\n".join(NEWER)]).values()
    assert row["score"] == STARTS[game][1], row["note"]


def test_on_this_python_such_code_never_gets_0():
    for snippet, row in grade_all(sys.executable, "troll", NEWER).items():
        assert row["score"] in ("", "8"), snippet


@pytest.mark.parametrize(
    ("python", "game"),
    [(sys.executable, "lotr"), *(pytest.param(*p.values, "troll", marks=p.marks) for p in REAL)],
)
def test_any_other_failure_scores_0_with_its_error_and_the_python(python, game):
    for snippet, row in grade_all(python, game, list(BROKEN)).items():
        assert row["score"] == "0", snippet
        assert f"cannot be imported in {name_of(python)}." in row["note"], snippet
        assert BROKEN[snippet] in row["note"], snippet


@pytest.mark.parametrize("game", STARTS)
def test_a_name_that_a_students_own_random_file_lacks_scores_0(game):
    [file] = STARTS[game][0]
    write(Path("ana"), {file: "from random import randint", "random.py": ""})
    assert run_grader("grade", "ana", "--game", game)[1].endswith("Score: 0 of 100\n")


@pytest.mark.parametrize("game", STARTS)
@pytest.mark.parametrize("python", REAL[:1])
def test_a_newer_name_is_a_doubt_also_during_a_game(python, game):
    files = (fellowship if game == "lotr" else troll_game)("import itertools", "itertools.batched")
    done = call(python, "-m", "middleearth.grader", "grade", write(Path(), files), "--game", game)
    assert (done.returncode, done.stdout) == (2, "")
    assert "may be for a newer Python" in done.stderr


@pytest.mark.skipif(not (OLDEST and NEWEST), reason="set OLDEST_PYTHON and NEWEST_PYTHON")
def test_code_for_an_older_python_gets_a_blank_and_that_python_helps():
    for snippet, row in grade_all(NEWEST, "troll", OLDER).items():
        assert row["score"] == "", snippet
        assert "so try Python 3.10" in row["note"]
    [row] = grade_all(OLDEST, "lotr", ["\n".join(OLDER)]).values()
    assert row["score"] == "3.45"


@pytest.mark.skipif(os.name == "nt", reason="these run on Windows")
def test_no_blank_advises_a_newer_python_that_would_not_help():
    rows = grade_all(sys.executable, "lotr", [*FOR_WINDOWS, "from World import MEWorld"])
    for snippet, row in rows.items():
        assert row["score"] == "", snippet
        assert "newer" not in row["note"]
        assert ("may be for Windows" in row["note"]) == (snippet in FOR_WINDOWS)


@pytest.mark.skipif(Path(__file__.upper()).exists(), reason="this system ignores letter case")
@pytest.mark.parametrize(
    "line",
    [
        r"open('data\\Intro.txt')",
        "open('data/intro.txt')",
        "import pathlib; (pathlib.Path(__file__).parent / 'DATA/Intro.txt').read_text()",
        "try: open('data/intro.txt')\nexcept OSError: exit('No introduction')",
    ],
)
def test_a_file_that_only_windows_would_find_gives_a_blank_that_names_it(line, capsys):
    write(Path(), {"pieces.py": f"{line}\n{QUICK['pieces.py']}", "data/Intro.txt": "Hello"})
    assert run_grader("grade", ".", "--game", "lotr") == (2, "")
    assert "does not take for data/Intro.txt" in capsys.readouterr().err
    Path("data/Intro.txt").unlink()
    assert run_grader("grade", ".", "--game", "lotr")[1].endswith("Score: 0 of 100\n")


@pytest.mark.skipif(not (OLDEST and NEWEST), reason="set OLDEST_PYTHON and NEWEST_PYTHON")
def test_the_list_of_names_is_that_of_the_real_pythons():
    old, new = names_of(OLDEST), names_of(NEWEST)
    newer, older = ("".join(as_lines(only_in(*pair))) for pair in ((new, old), (old, new)))
    listed = FILE.read_text().partition("[newer]\n")[2]
    assert listed == f"{newer}\n[older]\n{older}", "See standard_names.py"
