"""Submissions as students send them, and the `grade` command."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from helpers import checker, command, inside, lost_rules, run_grader, write, write_case, zipped
from skips import like_gradescope, needs_java, posix_only
from students.troll.mistakes import CORRECT, MISTAKES, PIECES_ONLY, edited, in_python

from middleearth._starters import starter_files
from middleearth.grader._rules import RULES

GAME = CORRECT["TrollGame.java"]
PACKAGED = {name: f"package cs.troll;\n{text}" for name, text in CORRECT.items()}


@pytest.fixture
def grade(tmp_path):
    def grade_files(files, *options):
        (tmp_path / "work").mkdir(exist_ok=True)
        status, report = run_grader("grade", write(tmp_path / "work", files), *options)
        assert status == (0 if report.endswith("Score: 100 of 100\n") else 1)
        return " ".join(report.split()), report

    return grade_files


@needs_java
def test_clutter_and_code_pages_cost_nothing(grade, tmp_path):
    files = CORRECT | {
        "TrollGame (1).java": "public class TrollGame { broken",
        "Scratch.java": "not even Java",
        "TrollGameTest.java": "import org.junit.Test; public class TrollGameTest { TrollGame g; }",
        "TrollGameMain.java": "public class TrollGameMain { Missing driver; }",
        "TrollGame.class": b"\xca\xfe\xba\xbe\0\0",
        "__MACOSX/._TrollGame.java": b"\0\5\x16\7",
        "TrollGame.java": f"// \u8868unit Scratch\n{GAME}".encode("shift_jis"),
        "Troll.java": f"/* \u4e02 */{CORRECT['Troll.java']}".encode("gbk"),
        "Player.java": f"// \xc5\xe7\r{CORRECT['Player.java']}".encode("mac_roman"),
        "GamePiece.java": CORRECT["GamePiece.java"].encode("utf-16"),
        "Others.java": CORRECT["Treasure.java"].replace("public class", "class"),
    }
    del files["Treasure.java"]
    words = grade(files)[0]
    assert re.fullmatch(r"Note: [^:]* and not TrollGame \(1\).java. ok pieces.*100 of 100", words)
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == len(files)


@needs_java
@pytest.mark.parametrize(
    ("files", "words"),
    [(inside("Project5/src/", CORRECT), "is in Project5/src/"), (PACKAGED, "`package cs.troll;`")],
    ids=["subfolder", "package"],
)
def test_a_slip_is_noted_and_only_strict_gives_0(grade, files, words):
    assert re.fullmatch(f"Note: .*{words}.*100 of 100", grade(files)[0])
    assert re.fullmatch(f".*{words}.*top level.*Score: 0 of 100", grade(files, "--strict")[0])


@needs_java
def test_a_zip_is_graded_and_of_two_games_the_report_names_one(tmp_path):
    files = CORRECT | inside("old/", edited(MISTAKES["ignores u"][1]))
    write(tmp_path, {"work.zip": zipped(files)})
    status, report = run_grader("grade", tmp_path / "work.zip", "--strict")
    assert status == 0
    assert "work.zip/TrollGame.java was graded, and not work.zip/old/" in " ".join(report.split())


@pytest.mark.parametrize(
    "name", ["trollgame.java", "TrollGame.java.txt", "TrollGame (1).java", "TrollGame.py"]
)
def test_with_strict_a_renamed_file_is_named_and_scores_0(grade, name):
    words = grade({name: GAME}, "--strict")[0]
    assert re.fullmatch(rf"There is a {re.escape(name)}, but it must be named .* 0 of 100", words)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("TrollGame.java.bak", GAME),
        ("TrollGame.txt", GAME),
        ("TrollGame2.java", GAME.replace("TrollGame", "TrollGame2")),
    ],
    ids=["a backup", "a text", "another class"],
)
def test_a_file_that_may_be_something_else_is_only_named(grade, name, text):
    assert grade({name: text})[0].startswith(f"There is a {name}, but it must be named exactly")


OUTLINE = starter_files("troll")["troll_game.py"]
SKELETON = """public class TrollGame {
    public TrollGame() {
        //TODO: implement this method.
    }
    private int getRandTrollRow(java.util.Random rand, int numRows) { return 1000; }
}"""


@pytest.mark.parametrize(
    "name", ["troll_game (1).py", "Troll_Game.PY", "troll_game.py.txt", "troll_game copy 2.py"]
)
@pytest.mark.parametrize("outlines", [(), ("troll_game.py", "troll_game (3).py")])
def test_a_renamed_python_game_is_graded_with_a_note(grade, name, outlines):
    files = dict.fromkeys(outlines, OUTLINE) | {f"hw/{name}": PIECES_ONLY["troll_game.py"]}
    words = grade(files)[0]
    assert f"Note: hw/{name} was graded as troll_game.py" in words
    assert words[-9:] == " 8 of 100"


@needs_java
@pytest.mark.parametrize("skeleton", [{}, {"TrollGame.java": SKELETON}])
def test_renamed_java_files_are_graded_with_a_note(grade, skeleton):
    files = {name.replace(".", " (1)."): text for name, text in CORRECT.items()} | skeleton
    words = grade(files)[0]
    assert (words.count("was graded as"), words.count("Note:"), words[-10:]) == (6, 6, "100 of 100")


def test_a_copy_does_not_replace_a_game_that_is_begun_unless_it_is_named(grade, tmp_path):
    begun = PIECES_ONLY["troll_game.py"] + OUTLINE[OUTLINE.index("class TrollGame") :]
    words = grade({"troll_game.py": begun, "troll_game (1).py": in_python()["troll_game.py"]})[0]
    assert re.search(r"troll_game.py was graded, and not troll_game \(1\).py.* 8 of 100", words)
    assert run_grader("grade", tmp_path / "work/troll_game (1).py")[0] == 0


@pytest.mark.parametrize("outline", ["troll_game.py", "starter/troll_game.py"])
def test_an_outline_never_beats_written_work(grade, outline):
    words = grade({outline: OUTLINE} | inside("work/", PIECES_ONLY))[0]
    assert words.endswith("Score: 8 of 100")


@pytest.mark.parametrize("name", ["troll_game.py.txt", "troll_game.py.bak", "troll_game_latest.py"])
def test_a_written_python_game_that_is_left_out_is_named(grade, name):
    others = {"troll_game (2).py": OUTLINE, "troll_game_main.py": "1", "test_troll_game.py": "1"}
    words = grade(PIECES_ONLY | others | {name: in_python()["troll_game.py"]})[0]
    assert words.startswith(f"Note: troll_game.py was graded, and not {name}. ")


@needs_java
def test_a_repaired_piece_that_is_left_out_is_named_beside_the_compilers_error(grade):
    files = CORRECT | {"Player.java": "class Player {", "Player (1).java": CORRECT["Player.java"]}
    words = grade(files | {"TrollGameTest.java": "1", "old/Troll.java": CORRECT["Troll.java"]})[0]
    assert words.startswith("Note: Player.java was graded, and not Player (1).java. The code does")


def test_of_several_renamed_games_none_is_chosen(tmp_path, capsys):
    files = {f"troll_game ({n}).py": f"{PIECES_ONLY['troll_game.py']}# {n}" for n in (1, 2)}
    assert run_grader("grade", write(tmp_path, files)) == (2, "")
    assert "whether troll_game (1).py or troll_game (2).py is" in capsys.readouterr().err


@needs_java
def test_a_compile_error_scores_0_in_the_compilers_words(grade):
    words, report = grade(edited([("rand = new Random();", "rand = new Random()")]))
    assert re.search(
        r"says: TrollGame.java:18: error: ';' expected rand = new Random\(\) \^", words
    )
    assert report.endswith("Score: 0 of 100\n")
    assert "middleearth" not in report


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = (\n", "SyntaxError: .* at troll_game.py:1"),
        ("from java_random import nothing", "cannot import name 'nothing'"),
        ("while True: pass", "never returned"),
    ],
)
def test_an_import_error_scores_0_in_pythons_words(grade, text, words):
    assert re.search(f"cannot be imported.*{words}.*Score: 0 of", grade({"troll_game.py": text})[0])


@pytest.mark.parametrize(
    "text",
    [
        "from middleearth.troll import *",
        "try: import colorama\nexcept ImportError: exit('Install it')",
        in_python(("row -= 1", "import colorama"))["troll_game.py"],
    ],
    ids=["this project", "gives up", "in a method"],
)
def test_a_game_that_needs_a_package_gets_no_score(tmp_path, capsys, text):
    assert run_grader("grade", write(tmp_path, {"troll_game.py": text})) == (2, "")
    assert re.search("No module named '(middleearth|colorama)'", capsys.readouterr().err)


def test_a_python_game_may_have_modules_of_its_own(grade):
    text = in_python()["troll_game.py"]
    pieces, game = text.split("class TrollGame:")
    files = {
        "pieces.py": f"# coding: gbk\n# \u4e02\n{pieces}".encode("gbk"),
        "troll_game.py": f"from pieces import *\nclass TrollGame:{game}",
        "scratch.py": "def broken(",
    }
    assert grade(files)[0].endswith("100 of 100")


def test_a_python_module_may_have_the_name_of_a_standard_one(grade):
    pieces, game = in_python()["troll_game.py"].split("class TrollGame:")
    files = {"token.py": pieces, "json.py": "SIZE = 8"}
    files["troll_game.py"] = f"from token import *\nfrom json import SIZE\nclass TrollGame:{game}"
    assert grade(files)[0].endswith("100 of 100")


def test_a_game_that_plays_at_import_is_told_what_to_do(grade):
    text = in_python()["troll_game.py"] + "TrollGame().move_player(input())"
    assert '`if __name__ == "__main__":`' in grade({"troll_game.py": text})[0]


@needs_java
def test_the_users_java_options_change_nothing(grade, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xms512m")
    monkeypatch.setenv("_JAVA_OPTIONS", "-XX:+UseG1GC")
    assert grade(CORRECT)[0].endswith("100 of 100")


THREADS = """\
from threading import Event, Thread
for _ in range(2000):
    Thread(target=Event().wait, daemon=True).start()
"""


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"troll_game.py": "cache = bytearray(2**29)"}, marks=like_gradescope),
        pytest.param({"troll_game.py": THREADS}, marks=like_gradescope),
        pytest.param(
            edited(
                [("private Random rand;", "static int[] cache = new int[1 << 26]; Random rand;")]
            ),
            marks=needs_java,
        ),
    ],
    ids=["python memory", "python threads", "java memory"],
)
def test_a_limit_of_the_grader_is_nobodys_fault(tmp_path, capsys, files):
    assert run_grader("grade", write(tmp_path, files)) == (2, "")
    assert "a limit of the grader" in capsys.readouterr().err


@needs_java
def test_a_game_in_which_nothing_moves_keeps_no_rule_of_play(grade):
    report = grade(edited([("int oldRow = curPlayerRow;", "if (true) return; int oldRow = 0;")]))[1]
    assert re.findall(r"(?m)^ok +(\S+)", report) == [
        "pieces",
        "helpers",
        "deal",
        "deal-treasure",
        "seed",
        "points",
        "reset",
    ]
    assert "move" in lost_rules(report)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "The submission is empty"),
        ({"essay.pdf": "x"}, "There is no TrollGame.java or troll_game.py, only essay.pdf"),
    ],
)
def test_work_with_no_game_scores_0_and_says_why(grade, files, words):
    assert re.search(f"{words}.*Score: 0 of 100", grade(files)[0])


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.zip": b"PK\3\4 cut short"}, "a.zip is damaged"),
        ({"a.zip": zipped({"troll_game.py": "#" * 2**21})}, "too large"),
        ({"a.zip": zipped({f"m{n}.py": "#" * 2**20 for n in range(11)})}, "10 MiB for all"),
        ({"a.zip": zipped(dict.fromkeys(map(str, range(5001)), ""))}, "over 5,000 files"),
        ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": b""})})})}, "inside 3 other"),
    ],
)
def test_work_that_cannot_be_opened_gets_no_score(tmp_path, capsys, files, words):
    results = tmp_path / "r.json"
    assert run_grader("grade", write(tmp_path / "work", files), "--results", results) == (2, "")
    assert words in capsys.readouterr().err
    written = json.loads(results.read_text())
    assert words in written.pop("output")
    assert written == {"tests": []}


@pytest.mark.parametrize(
    "prefix",
    ["", "quillana_31_999_", "1-2 - Ana - Mar 29, 2018 1205 PM - ", "Ana_4_assignsubmission_file_"],
)
def test_one_students_file_is_graded_with_those_beside_it(tmp_path, prefix):
    files = {"parts.py": PIECES_ONLY["troll_game.py"], "troll_game.py": "from parts import *"}
    write(tmp_path, inside(prefix, files) | inside("tarnbo_32_1000_", in_python()))
    status, report = run_grader("grade", tmp_path / f"{prefix}troll_game.py")
    assert (status, report.splitlines()[-1]) == (1, "Score: 8 of 100")


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("prefixes", [("ana/", "bo/src/"), ("ana_1_100_", "bo_2_101_")])
def test_grade_points_a_whole_class_to_class(tmp_path, capsys, prefixes, as_zip):
    files = inside(prefixes[0], PIECES_ONLY) | inside(prefixes[1], in_python())
    write(tmp_path, {"all.zip": zipped(files)} if as_zip else inside("all/", files))
    assert run_grader("grade", tmp_path / ("all.zip" if as_zip else "all")) == (2, "")
    assert "`class`" in capsys.readouterr().err


def test_a_rule_of_weight_0_is_reported_and_costs_nothing(grade):
    words, _ = grade(in_python((" and row > 0", "")), "--weight", "wall=0")
    assert re.search("BROKEN wall 0/0 .*Score: 100 of 100", words)


@pytest.mark.usefixtures("in_tmp")
@pytest.mark.parametrize(
    ("tool", "words"),
    [
        (run_grader, "zip"),
        (run_grader, "grade work --results"),
        (checker, "zip . --command python --out"),
        (checker, "check . --gradescope"),
    ],
)
def test_a_command_replaces_only_its_own_kind_of_file(tool, words, capsys):
    write_case("case", "")
    others = {"class.zip": zipped(PIECES_ONLY), "a.json": b'{"name": 1}', "a.py": b"x = 1"}
    write(Path(), others | {"work/notes.txt": ""})
    for name, content in others.items():
        assert tool(*words.split(), name)[0] == 2
        assert f"{name} exists" in capsys.readouterr().err
        assert Path(name).read_bytes() == content
    assert [tool(*words.split(), "own")[0] < 2 for _ in range(2)] == [True, True]


@needs_java
def test_gradescopes_results(tmp_path):
    write(tmp_path / "work", edited(MISTAKES["stops short of the last row"][1]))
    options = ("--results", tmp_path / "r.json", "--points", 7, "--visibility", "hidden")
    assert run_grader("grade", tmp_path / "work", *options)[1].endswith("Score: 5.88 of 7\n")
    results = json.loads((tmp_path / "r.json").read_text())
    tests = {test["name"].split(": ")[0]: test for test in results["tests"]}
    assert (results["score"], sum(test["max_score"] for test in tests.values()), len(tests)) == (
        5.88,
        7,
        15,
    )
    assert (tests["chase"]["score"], tests["move"]["status"]) == (0.84, "failed")
    assert tests["win"]["output"] == "Not tested: fix move first."
    assert {test["visibility"] for test in tests.values()} == {"hidden"}


@posix_only
@pytest.mark.parametrize(
    ("javac", "cause"),
    [(None, "install a JDK"), ("echo 'No Java runtime' >&2; exit 1", "javac failed: No Java")],
)
def test_a_fault_of_the_machine_is_nobodys_0(tmp_path, monkeypatch, capsys, javac, cause):
    if javac:
        write(tmp_path, {"javac": f"#!/bin/sh\n{javac}"})
        (tmp_path / "javac").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    work = write(tmp_path / "work", CORRECT)
    assert run_grader("grade", work, "--results", tmp_path / "r.json") == (2, "")
    assert cause in capsys.readouterr().err
    assert "score" not in json.loads((tmp_path / "r.json").read_text())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("grade nowhere", "no such file or folder"),
        ("grade README.md", "not a folder, a zip or a source file"),
        ("grade . --points x", "--points"),
        ("class README.md --out x", "neither a folder nor a valid zip"),
        ("class tests/students/troll/solutions/java --out x", "for one, use `grade`"),
        ("class data --out data", "must not be"),
        ("grade . --weight walls=1", "'walls' is not one of the rules: pieces,"),
        ("grade . --weight wall=-1", "must be a number"),
        ("zip " + " ".join(f"--weight {rule}=0" for rule in RULES), "at least one rule"),
    ],
)
def test_a_wrong_call_exits_2(arguments, cause, capsys):
    assert run_grader(*arguments.split())[0] == 2
    assert cause in capsys.readouterr().err


TIMER = "new java.util.Timer().schedule(new java.util.TimerTask() { public void run() {} }, 99999);"


@needs_java
@like_gradescope
def test_a_timer_on_each_move_gives_a_blank_long_before_the_machine_is_full(tmp_path):
    """Each thread's stack counts against this cap, so a flood would end in another message."""
    write(tmp_path, edited([("int oldRow = curPlayerRow;", f"{TIMER} int oldRow = curPlayerRow;")]))
    capped = [
        "sh",
        "-c",
        'ulimit -d 4000000; exec "$@"',
        "sh",
        *command("grader", "grade", tmp_path),
    ]
    done = subprocess.run(capped, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "started more than 200 threads" in done.stderr


def test_a_game_that_is_slow_in_every_script_gets_a_blank(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("middleearth.grader._probe.client.TIMEOUT_SECONDS", 0)
    wait = "__import__('threading').Event().wait(0.01); row, col = old_row, old_col"
    write(tmp_path, in_python(("row, col = old_row, old_col", wait)))
    assert run_grader("grade", tmp_path) == (2, "")
    assert "needed more than 0 seconds" in capsys.readouterr().err


def test_a_python_file_that_cannot_be_written_is_left_out_with_a_note(grade):
    report = grade({"work.zip": zipped(in_python() | {"x" * 300 + ".py": ""})})[0]
    assert "cannot be written on this system, so it was left out." in report
    assert report.endswith("Score: 100 of 100")
