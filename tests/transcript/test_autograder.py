"""Any console assignment on Gradescope: weights, totals, and the zip."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import checker, run_autograder, time_out_once, unpack_autograder, write, write_case
from skips import as_root, like_gradescope

pytestmark = pytest.mark.usefixtures("in_tmp")


def results_of(*options):
    checker("check", ".", "--gradescope", "results.json", *options)
    return json.loads(Path("results.json").read_text())


def test_totals_are_exact():
    for name in "abcdefg":
        write_case(name, "")
    results = results_of("--points", 100)
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 100


@pytest.mark.parametrize(
    ("options", "score", "most"), [("", 3, [3, 1]), ("--points 10", 7.5, [7.5, 2.5])]
)
def test_a_case_sets_its_own_weight_and_visibility(options, score, most):
    write_case("a", "")
    write_case("b", "print()")
    Path("a.run").write_text("# Heavy.\n# points: 3\n# visibility: hidden\npython a.py")
    results = results_of(*options.split())
    assert (results["score"], [test["max_score"] for test in results["tests"]]) == (score, most)
    assert [test["visibility"] for test in results["tests"]] == ["hidden", "visible"]
    assert results["tests"][0]["output"] == "Heavy."


def test_equal_names_from_two_folders_stay_apart():
    for folder in ("easy", "hard"):
        Path(folder).mkdir()
        write_case(f"{folder}/a", "")
    assert [test["name"] for test in results_of()["tests"]] == ["easy/a", "hard/a"]


@pytest.fixture
def make_autograder(tmp_path):
    def make(*options):
        Path("set").mkdir()
        for name, typed, answer in (("1", "2 3", "Sum: 5"), ("2", "-1 1", "Sum: 0")):
            Path(f"set/{name}.in").write_text(typed)
            Path(f"set/{name}.ans").write_text(answer)
        Path("set/2.run").write_text("# points: 3\n# visibility: hidden\n")
        assert checker("zip", "set", *options) == (0, "wrote autograder.zip\n")
        return unpack_autograder("autograder.zip", tmp_path / "autograder")

    return make


@like_gradescope
@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
@pytest.mark.parametrize(("answer", "score"), [("a + b", 20), ("5", 5), ("a +", 0)])
def test_a_c_assignment_from_end_to_end(make_autograder, answer, score):
    Path("main.c").write_text(
        "#include <stdio.h>\nint add(int, int);\n"
        'int main() { int a, b; scanf("%d %d", &a, &b); printf("Sum:%d", add(a, b)); }'
    )
    options = ("--command", "./sum", "--build", "gcc *.c -o sum", "--add", "main.c")
    submission = make_autograder(*options, "--points", 20, "--ignore", "spaces", "--timeout", 60)
    (submission / "add.c").write_text(f"int add(int a, int b) {{ return {answer}; }}")
    results = run_autograder(submission.parent)
    assert results["score"] == score
    assert [test["visibility"] for test in results["tests"]] == ["visible", "hidden"]
    assert ("add.c:1:" in results["tests"][0]["output"]) == (score == 0)
    assert "build-essential" in (submission.parent / "source/setup.sh").read_text()


@like_gradescope
@as_root
def test_a_submission_cannot_read_the_answers(make_autograder):
    submission = make_autograder("--command", "python main.py", "--timeout", 60)
    (submission / "answer").symlink_to(submission.parent / "source/cases/1.ans")
    (submission / "main.py").write_text("print(open('answer').read())")
    results = run_autograder(submission.parent)
    assert results["score"] == 0
    assert "PermissionError" in results["tests"][0]["output"]


@pytest.mark.parametrize(
    ("weight", "options", "last"),
    [(1, "", "1 passed, 1 failed"), (1, "--points 14", "Score: 7 of 14"), (3, "", "Score: 3 of 4")],
)
def test_check_ends_with_a_score_if_there_are_points(weight, options, last):
    write_case("a", "")
    write_case("b", "print()")
    Path("a.run").write_text(f"# points: {weight}\npython a.py")
    assert checker("check", ".", *options.split())[1].splitlines()[-1] == last


def test_a_program_that_always_hangs_gets_results_within_the_budget(monkeypatch):
    """The clock is stopped, but 11 seconds pass whenever the program starts to hang."""
    for number in range(1, 13):
        write_case(f"t{number}", "open('hangs', 'w').close()\nwhile True: pass")
    seen = []

    def read_results():
        seen.append(json.loads(Path("results.json").read_text()))

    time_out_once(Path("hangs"), monkeypatch, jump=11, on_jump=read_results)
    results = results_of("--timeout", 10, "--budget", 100, "--jobs", 1)
    assert (results["score"], len(results["tests"]), len(seen)) == (0, 12, 10)
    assert results["output"].endswith("were not run: t9, t10, t11, t12")
    assert all(placeholder["tests"] == [] for placeholder in seen)


def test_hidden_cases_that_were_not_run_are_counted_and_not_named(monkeypatch):
    for name, visibility in (("a", "visible"), ("b", "visible"), ("secret", "after_due_date")):
        write_case(name, "open('hangs', 'w').close()\nwhile True: pass")
        Path(f"{name}.run").write_text(f"# visibility: {visibility}\npython {name}.py")
    time_out_once(Path("hangs"), monkeypatch)
    results = results_of("--budget", 100, "--jobs", 1)
    assert results["output"].endswith("were not run: a, b, 1 hidden")


ADDER = "print('Sum:', sum(map(int, input().split())))"


@like_gradescope
@pytest.mark.parametrize(
    ("command", "file", "is_noted"),
    [
        ("python main.py", "hw1/main.py", True),
        ("python hw1.py", "hw1/hw1.py", True),
        ("python driver.py", "hw1/hw1/main.py", True),
        ("python hw1/main.py", "hw1/main.py", False),
        ("python -m hw1.main", "hw1/main.py", False),
        ("sh -c 'cd hw1; python3 main.py'", "hw1/main.py", False),
    ],
)
@pytest.mark.parametrize(("program", "score"), [(ADDER, 4), ("print('Sum: 5')", 1), ("print()", 0)])
def test_a_zipped_folder_is_graded(make_autograder, command, file, is_noted, program, score):
    Path("driver.py").write_text("import main")
    submission = make_autograder("--command", command, "--add", "driver.py", "--timeout", 60)
    write(submission, {file: program, "__MACOSX/hw1/._main.py": "", ".DS_Store": ""})
    results = run_autograder(submission.parent)
    assert results["score"] == score
    assert (f"are in {Path(file).parent}/" in results["output"]) == is_noted
    assert "stderr" not in str(results)


@like_gradescope
@pytest.mark.parametrize("command", ["python main.py", "python hw1/main.py"])
def test_a_zipped_folder_that_does_not_run_shows_its_own_error(make_autograder, command):
    submission = write(make_autograder("--command", command, "--timeout", 60), {"hw1/main.py": "("})
    assert "SyntaxError" in run_autograder(submission.parent)["tests"][0]["output"]


def test_a_submission_with_no_folder_is_refused(capsys):
    assert checker("check", "--submission") == (2, "")
    assert "--submission needs --copy DIR" in capsys.readouterr().err


@like_gradescope
@pytest.mark.parametrize("prefix", ["", "hw1/"])
@pytest.mark.parametrize("is_added", [False, True])
def test_a_script_needs_no_execute_bit(make_autograder, prefix, is_added):
    script = {"run.sh": "#!/bin/sh\nexec python3 main.py"}
    added = ("--add", write(Path(), script) / "run.sh") if is_added else ()
    submission = make_autograder("--command", "./run.sh", "--timeout", 60, *added)
    for file in submission.parent.glob("source/added/*"):
        file.chmod(0o644)
    write(submission / prefix, {"main.py": ADDER} | ({} if is_added else script))
    assert run_autograder(submission.parent)["score"] == 4


def test_the_zip_installs_a_python_command(make_autograder):
    submission = make_autograder("--command", "./main", "--build", "python make.py")
    assert "python-is-python3" in (submission.parent / "source/setup.sh").read_text()
