"""A case gets one verdict: in place, in a copy, and from the autograder's zip."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import JAVA, JAVAC, checker, run_autograder, unpack_autograder, write
from skips import like_gradescope, needs_java

pytestmark = pytest.mark.usefixtures("in_tmp")

needs_make = pytest.mark.skipif(not (shutil.which("make") and shutil.which("cc")), reason="needs C")

PYTHON = "print(sum(map(int, open(0))))\n"
C = '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d\\n", a + b); }\n'
MAIN = """public class Main { public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(in.nextInt() + in.nextInt());
} }
"""
MADE = {"main.c": C, "Makefile": "sum: main.o\n\t$(CC) main.o -o sum\n"}
MAKE = ("--build", "make", "--command", "./sum")
IN_JAVA = ("--build", f"{JAVAC} *.java", "--command", f"{JAVA} Main")
BY_NAME = "cat /dev/stdin > /dev/stderr; echo 5 > /dev/stdout"

# The options, the files, and whether the case passes. A Makefile has been run, before `edits`.
PROGRAMS = [
    pytest.param(MAKE, MADE, {}, True, id="a source with its binary", marks=needs_make),
    pytest.param(MAKE, MADE, {"main.c": "("}, False, id="a broken source", marks=needs_make),
    pytest.param(
        MAKE, MADE, {"main.c": C.replace("+", "*")}, False, id="a wrong source", marks=needs_make
    ),
    pytest.param(("--command", f"sh -ec '{BY_NAME}'"), {}, {}, True, id="streams by name"),
    pytest.param(
        ("--command", "./add.py"),
        {"add.py": f"#!/usr/bin/env python3\n{PYTHON}".replace("\n", "\r\n")},
        {},
        True,
        id="a script from Windows",
    ),
    pytest.param(
        IN_JAVA, {"Main.java": f"package lab1;\n{MAIN}"}, {}, False, id="package", marks=needs_java
    ),
]


@pytest.fixture(autouse=True)
def case(in_tmp):
    write(Path("cases"), {"1.in": "2\n3\n", "1.out": "5\n"})


def from_the_zip(options, files):
    """Gradescope writes the files with no execute bit. Here the sources come first."""
    assert checker("zip", "cases", "--timeout", 60, *options)[0] == 0
    submission = unpack_autograder("autograder.zip", Path("autograder").absolute())
    for seconds, name in enumerate(files, 10**9):
        os.utime(write(submission, {name: files[name]}) / name, (seconds, seconds))
    return run_autograder(submission.parent)


@like_gradescope
@pytest.mark.parametrize(("options", "files", "edits", "passes"), PROGRAMS)
def test_three_ways_give_one_verdict(options, files, edits, passes, monkeypatch):
    (work := Path("work")).mkdir()
    for path in write(work, files).glob("*.py"):
        path.chmod(0o755)
    if "Makefile" in files:
        subprocess.run(["make", "-s"], cwd=work, check=True)
        for path in work.iterdir():
            os.utime(path, (10**9, 10**9))
    write(work, edits)
    handed_in = {path.name: path.read_bytes() for path in sorted(work.iterdir())}

    verdicts = {"zip": from_the_zip(options, handed_in)["score"] == 1}
    verdicts["copy"] = checker("check", "cases", "--copy", work, *options)[0] == 0
    monkeypatch.chdir(work)
    verdicts["in place"] = checker("check", "../cases", *options)[0] == 0
    assert verdicts == dict.fromkeys(verdicts, passes)


def test_a_copy_keeps_the_times_of_its_files():
    write(Path("work"), {"src/a.py": "import os; print(int(os.path.getmtime(__file__)) - 10**9)"})
    os.utime("work/src/a.py", (10**9 + 5,) * 2)
    assert checker("check", "cases", "--copy", "work", "--command", "python src/a.py")[0] == 0


@like_gradescope
@pytest.mark.parametrize(
    ("command", "script"),
    [
        ("./run.sh", "#!/bin/sh\r\nif true; then\r\necho 5\r\nfi\r\n"),
        ("./run.sh", "\ufeff#!/bin/sh\recho 5\r"),
        ("sh run.sh", "if true; then\r\necho 5\r\nfi\r\n"),
    ],
)
def test_a_submitted_script_runs_whatever_its_line_endings(command, script):
    assert from_the_zip(["--command", command], {"run.sh": script})["score"] == 1


@like_gradescope
@pytest.mark.parametrize(
    ("folder", "others"),
    [
        ("lab1/src", ["lab1/lab1.iml", "lab1/.idea/misc.xml", "lab1/out/production/Main.class"]),
        ("lab1/src", ["lab1/README.md", "lab1/bin/Main.class", "lab1/lib/a.jar", "Thumbs.db"]),
        ("bin", []),
    ],
)
def test_the_search_for_the_folder_passes_over_an_editors_files(folder, others):
    files = dict.fromkeys(others, "") | {f"{folder}/add.py": PYTHON}
    results = from_the_zip(["--build", "cp *.py built", "--command", "python built"], files)
    assert results["score"] == 1
    assert results["output"].startswith(f"Your files are in {folder}/, not")


@needs_java
def test_a_package_line_is_named_as_the_cause_and_removing_it_helps():
    def report(*options):
        return " ".join(checker("check", "cases", "--copy", "work", *options)[1].split())

    write(Path("work"), {"Main.java": f"// Lab 1\npackage lab1;\n{MAIN}"})
    assert "Main.java has the line `package lab1;`" in report(*IN_JAVA)
    assert "package" not in report("--command", f"{JAVA} lab1.Main")  # It was only not built.
    write(Path("work"), {"Main.java": MAIN})
    assert report(*IN_JAVA) == "1 passed, 0 failed"


def test_a_build_that_fails_is_shown_once():
    write(Path("cases"), {"2.in": "", "2.out": ""})
    options = ("--build", "echo Wrong&& exit 3", "--command", "sum")
    status, output = checker("check", "cases", *options)
    assert status == 1
    assert output.endswith("Its stderr:\n  Wrong\n0 passed, 2 failed\n")
    assert output.count("could not be built") == 1
