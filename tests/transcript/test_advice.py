"""Each piece of advice: a program that it helps, and programs for which it would be false."""

from pathlib import Path
from subprocess import check_call

import pytest
from helpers import JAVA, JAVAC, checker, run, time_out_once, write_case
from skips import needs_java

pytestmark = pytest.mark.usefixtures("in_tmp")

NEW, ONE = "new java.util.Scanner(System.in)", "in"
ECHO = "for (int i = 0; i < {}; i++) System.out.println({}.nextLine());"
JAVA_PROGRAMS = {
    "NewScanners": ECHO.format(3, NEW),
    "OneScanner": ECHO.format(3, ONE),
    "ThrowsFirst": "throw new IllegalStateException();",
    "EmptyList": f"{ECHO.format(1, ONE)} new java.util.ArrayList<String>().iterator().next();",
    "StopsEarly": ECHO.format(1, ONE),
    "NeedsMore": f"{ECHO.format(1, ONE)} for (int i = 0; i < 9; i++) in.nextLine();",
    "NeverEnough": f"{ECHO.format(1, ONE)} while (true) in.nextLine();",
}


def words_of(*options):
    return " ".join(checker("check", ".", *options)[1].split())


@needs_java
def test_only_a_program_with_new_scanners_is_told_of_them():
    for name, body in JAVA_PROGRAMS.items():
        main = f"public static void main(String[] a) {{ java.util.Scanner in = {NEW}; {body} }}"
        Path(f"{name}.java").write_text(f"class {name} {{ {main} }}")
    check_call([*JAVAC.split(), *map(str, Path().glob("*.java"))])
    write_case("a", "", "a\nb\nc\n", "a\nb\nc\n")
    reports = {name: words_of("--command", f"{JAVA} {name}") for name in [*JAVA_PROGRAMS, "Absent"]}
    assert [name for name in reports if "Use one Scanner" in reports[name]] == ["NewScanners"]
    assert [name for name in reports if "too soon" in reports[name]] == ["StopsEarly"]
    assert reports["OneScanner"] == "1 passed, 0 failed"


@pytest.mark.parametrize(
    "script", ["print(", "import nothing", "print(input()); print('Ciao')"], ids=str
)
def test_a_program_that_did_not_stop_too_soon_is_not_asked(script):
    write_case("a", script, "quit\nspare\nlines\n", "quit\nBye\n")
    report = words_of()
    assert "0 passed" in report and "too soon" not in report


def test_a_slow_program_is_not_told_of_a_loop(monkeypatch):
    write_case("a", "import time; open('slow', 'w'); time.sleep(999)")
    time_out_once(Path("slow"), monkeypatch)
    report = words_of()
    assert "timed out after" in report and "loop" not in report


# The first run of each case waits for the other's, so they overlap however busy the machine is.
SHARER = """\
import os, sys
open("tmp.txt", "w").write(input())
open({flags!r} + sys.argv[1], "a").close()
while not all(os.path.exists({flags!r} + case) for case in "ab"):
    pass
print(open("tmp.txt").read())
"""


def test_cases_that_share_a_file_are_told_what_helps(tmp_path_factory):
    script = SHARER.format(flags=str(tmp_path_factory.mktemp("flags") / "started-"))
    for name in "ab":
        write_case(name, script, name, name)
        Path(f"{name}.run").write_text(f"python {name}.py {name}")
    report = words_of("--jobs", 2)
    assert "pass when run alone" in report and "They write tmp.txt" in report
    assert "Use --jobs 1, or --copy DIR" in report and "2 passed" not in report
    assert words_of("--jobs", 1) == words_of("--jobs", 2, "--copy", ".") == "2 passed, 0 failed"


def test_a_wrong_program_that_writes_a_file_is_not_told_to_run_alone():
    for name in "ab":
        write_case(name, "open('tmp.txt', 'w'); print('wrong')", output="right")
    report = words_of("--jobs", 2)
    assert "2 failed" in report and "--jobs" not in report and "alone" not in report


def test_a_program_that_fails_once_and_writes_nothing_here_is_not_told_to_copy(tmp_path_factory):
    flag = str(tmp_path_factory.mktemp("flags") / "ran")
    write_case("a", f"import os; print(os.path.exists({flag!r})); open({flag!r}, 'w')", "", "True")
    write_case("b", "")
    report = words_of("--jobs", 2)
    assert "pass when run alone: a." in report and "--copy" not in report


def test_update_runs_cases_in_one_folder_one_at_a_time():
    script = "import time; open('tmp.txt', 'w').write(input()); time.sleep(0.1)"
    for name in "abc":
        write_case(name, f"{script}; print(open('tmp.txt').read())", name)
    assert checker("update", ".")[0] == 0
    assert [Path(f"{name}.out").read_text() for name in "abc"] == ["a\n", "b\n", "c\n"]


def record(script, *options):
    done = run("transcript", "record", "--force", *options, "a", "--", "python", "-c", script)
    return done.returncode, " ".join(done.stdout.split())


@pytest.mark.parametrize(
    "script",
    [
        "open('saved', 'a').write('.'); print(open('saved').read())",
        "import os; print(os.path.exists('saved') or open('saved', 'w').close())",
    ],
)
def test_record_names_a_saved_file_and_a_copy_helps(script):
    status, report = record(script)
    assert status == 1
    assert "wrote saved" in report
    assert "--copy" in report
    assert "seed" not in report and "Scanner" not in report
    Path("saved").unlink()
    assert record(script, "--copy", ".")[0] == 0


def test_record_gives_no_cause_when_it_has_no_evidence():
    status, report = record("import os; print(os.fstat(0).st_mode >> 12)")
    assert status == 1
    assert "printed something different" in report
    assert not any(word in report for word in ("seed", "--copy", "Scanner"))
