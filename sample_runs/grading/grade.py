"""Grade the Java Troll Game in a folder: compile it with our driver, then check the cases."""

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

KIT = Path(__file__).resolve().parent
if not (KIT / "middleearth").is_dir():  # It is beside this file in the zip, but not in a clone.
    sys.path.insert(0, str(KIT.parents[1]))

from middleearth import transcript  # noqa: E402
from middleearth._command import InputError, Parser, run_command  # noqa: E402
from middleearth._harness.files import write_whole  # noqa: E402
from middleearth._harness.printing import print_safely, visible  # noqa: E402
from middleearth._text import decode  # noqa: E402

LEFT_OUT = {"Driver.java", "TrollGameMain.java", "TrollGameTest.java"}
COMPILE_SECONDS = 60
ERROR_LINES = 40
# Two Java processes of this size fit well within Gradescope's 768 MB, however many cores it has.
JAVA = ["java", "-Xmx128m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
JOBS = 2


class Ungradable(Exception):
    """The submission scores 0. The message tells the student what to do."""


def main() -> int:
    parser = Parser("grade.py", description=__doc__)
    parser.add_argument("folder", type=Path, help="the submission, with TrollGame.java at the top")
    parser.add_argument("--results", type=Path, metavar="FILE", help="keep Gradescope's results")
    parser.add_argument("--points", default="100", metavar="N", help="the total (default: 100)")
    parser.add_argument("--visibility", default="visible", help="as for `transcript check`")
    with tempfile.TemporaryDirectory() as build:
        return run_command(parser, None, lambda options: grade(options, Path(build)))


def grade(options: argparse.Namespace, build: Path) -> int:
    """Write the results, print the score, and return the exit status."""
    results, points = options.results or build / "results.json", options.points
    # Whatever happens next, Gradescope finds a file.
    write_zero(results, "The autograder did not finish. Please tell the course staff.")
    try:
        compile_submission(options.folder, build)
    except Ungradable as reason:
        write_zero(results, str(reason))
        print_safely(f"{reason}\nScore: 0 of {points}")
        return 1
    command = shlex.join([*JAVA, "-cp", build.as_posix(), "Driver"]) + " {args}"
    check = ["check", str(KIT), "--command", command, "--jobs", str(JOBS)]
    scoring = ["--gradescope", str(results), "--points", points, "--visibility", options.visibility]
    status = transcript.main([*check, *scoring])
    if tests := json.loads(results.read_text())["tests"]:
        print(f"Score: {sum(test['score'] for test in tests):g} of {points}")
    return status


def compile_submission(folder: Path, build: Path) -> None:
    """Leave the classes of the submission and our driver in `build`."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    if not (folder / "TrollGame.java").is_file():
        found = "is missing"
        if nested := next(folder.glob("*/**/TrollGame.java"), None):
            found = f"is in {visible(nested.parent.relative_to(folder).as_posix())}/"
        raise Ungradable(
            f"TrollGame.java {found}. The .java files must be at the top level of your "
            "submission: zip the files themselves, not their folder, and submit again."
        )
    if not shutil.which("javac"):
        raise InputError("javac is missing; install a JDK")
    for path in folder.glob("[!.]*.java"):
        if path.is_file() and path.name not in LEFT_OUT:
            copy_source(path, build)
    shutil.copy(KIT / "Driver.java", build)
    sources = sorted(f"./{path.name}" for path in build.glob("*.java"))
    javac = ["javac", "-J-Xmx256m", "-encoding", "UTF-8", "-proc:none", "-cp", ".", *sources]
    try:
        done = subprocess.run(javac, cwd=build, capture_output=True, timeout=COMPILE_SECONDS)
    except subprocess.TimeoutExpired:
        raise Ungradable(f"Your code took over {COMPILE_SECONDS} seconds to compile.") from None
    if done.returncode:
        errors = done.stderr.decode(errors="replace").expandtabs().splitlines()[:ERROR_LINES]
        raise Ungradable(
            "Your code does not compile. An error in Driver.java, which is ours, means that "
            "TrollGame has a `package` line or differs from the skeleton's public signatures.\n\n"
            + "\n".join(visible(line[:200]) for line in errors)
        )


def copy_source(path: Path, build: Path) -> None:
    """Copy a file as UTF-8, however it was saved, unless it is a JUnit test."""
    try:
        source = decode(path.read_bytes())
    except UnicodeError:
        raise Ungradable(f"{visible(path.name)} is not a text file. Submit its source.") from None
    if not re.search(r"(?m)^[ \t]*import\s+(static\s+)?(org\.)?junit\.", source):
        (build / path.name).write_text(source, encoding="utf-8")


def write_zero(results: Path, reason: str) -> None:
    zero = {"score": 0, "output": reason, "output_format": "text", "execution_time": 0, "tests": []}
    write_whole(results, json.dumps(zero, indent=2).encode())


if __name__ == "__main__":
    sys.exit(main())
