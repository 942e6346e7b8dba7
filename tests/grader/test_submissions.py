"""Submissions as students send them, and the `grade` command."""

import json
import re

import pytest
from helpers import like_gradescope, needs_java, posix_only, run_grader
from mistakes import CORRECT, MISTAKES, edited, in_python, inside, lost_rules, write, zipped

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
    assert grade(files)[0].startswith("ok pieces")
    assert grade(files)[0].endswith("100 of 100")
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
def test_a_near_miss_is_named(grade, name):
    assert grade({name: GAME})[0].startswith(f"There is a {name}, but it must be named exactly")


@needs_java
def test_a_compile_error_scores_0_in_the_compilers_words(grade):
    words, report = grade(edited([("rand = new Random();", "rand = new Random()")]))
    assert re.search(
        r"says: TrollGame.java:18: error: ';' expected rand = new Random\(\) \^", words
    )
    assert (report.endswith("Score: 0 of 100\n"), "middleearth" in report) == (True, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = (\n", "SyntaxError: .* at troll_game.py:1"),
        ("from middleearth.troll import *", "No module named 'middleearth'"),
        ("while True: pass", "never returned"),
    ],
)
def test_an_import_error_scores_0_in_pythons_words(grade, text, words):
    assert re.search(f"cannot be imported.*{words}.*Score: 0 of", grade({"troll_game.py": text})[0])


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


THREADS = "from threading import *\nwhile True: Thread(target=Event().wait, daemon=True).start()"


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
        ({"a.zip": b"PK\3\4 cut short"}, "a.zip is damaged"),
        ({"a.zip": zipped({"troll_game.py": "#" * 2**21})}, "too large"),
        ({"a.zip": zipped({f"m{n}.py": "#" * 2**20 for n in range(11)})}, "may have 10 MiB"),
        ({"a.zip": zipped(dict.fromkeys(map(str, range(5001)), ""))}, "over 5,000 files"),
        ({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": b""})})})}, "inside 3 other"),
    ],
)
def test_what_cannot_be_graded_says_why(grade, files, words):
    assert re.search(f"{words}.*Score: 0 of 100", grade(files)[0])


@needs_java
def test_gradescopes_results(tmp_path):
    write(tmp_path / "work", edited(MISTAKES["stops short of the last row"][1]))
    options = ("--results", tmp_path / "r.json", "--points", 7, "--visibility", "hidden")
    assert run_grader("grade", tmp_path / "work", *options)[1].endswith("Score: 5.88 of 7\n")
    results = json.loads((tmp_path / "r.json").read_text())
    tests = {test["name"].split(": ")[0]: test for test in results["tests"]}
    assert (results["score"], sum(one["max_score"] for one in tests.values()), len(tests)) == (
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
        ("grade nowhere", "no such folder or zip"),
        ("grade README.md", "neither a folder nor a zip"),
        ("grade . --points x", "--points"),
        ("class README.md --out x", "neither a folder nor a sound zip"),
        ("class tests/grader/solutions/java --out x", "for one submission, use `grade`"),
        ("class data --out data", "must not be"),
    ],
)
def test_a_wrong_call_exits_2(arguments, cause, capsys):
    assert run_grader(*arguments.split())[0] == 2
    assert cause in capsys.readouterr().err
