"""Gradescope's two formats: the results that it reads, and the autograder that it is given."""

import io
import json
import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from middleearth._command import InputError
from middleearth._harness.files import write_atomically

VISIBILITIES = ("visible", "hidden", "after_due_date", "after_published")
JDK = "openjdk-21-jdk-headless"

_UNFINISHED = "The autograder did not finish. Please tell the course staff."
_TOO_OLD = "The autograder needs Python 3.10 or later: ask the course staff to use Ubuntu 22.04."
_RESULT_KEYS = {"score", "execution_time", "output", "output_format", "tests"}
_PACKAGE = Path(__file__).resolve().parents[1]
_SETUP = """\
#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update
packages=({packages})
# Ubuntu 22.04 has JDK 21. A system without it gets 17.
apt-get install -y "${{packages[@]}}" || apt-get install -y "${{packages[@]/openjdk-21/openjdk-17}}"
"""
_RUN = """\
#!/usr/bin/env bash
# Gradescope copies this file to /autograder, beside source/ and submission/, and runs it there.
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..

# The submission runs as nobody, who may read neither of these.
mkdir -p results
chmod 700 source results
user=()
[ "$(id -u)" != 0 ] || user=(--user nobody)
echo '{unfinished}' > results/results.json

cd source
python3 -c 'import middleearth' || {{ echo '{too_old}' > ../results/results.json; exit; }}
[ ! -d added ] || cp -R --remove-destination added/. ../submission
# Status 1 only says that marks were lost.
python3 -m middleearth.{command} "${{user[@]}}" || [ $? = 1 ]
"""


class Test(NamedTuple):
    """One line of the results: it earns some part of its weight."""

    name: str
    passed: bool
    earned: Fraction
    weight: Fraction
    output: str  # The text that the student sees under it.
    visibility: str  # One of VISIBILITIES.


def scale_for(tests: Sequence[Test], points: float | None) -> Fraction:
    """What to multiply each weight by, so that they add up to `points` if that is given."""
    weight = sum(test.weight for test in tests)
    return Fraction(str(points)) / weight if points is not None and weight else Fraction(1)


def write_no_results(path: Path, reason: str = _UNFINISHED) -> None:
    """Write valid results with a reason and no score. Gradescope probably shows that as 0."""
    _refuse_to_replace(path, "a results file", _is_results)
    write_atomically(path, _no_results(reason).encode())


def write_results(
    path: Path, tests: Sequence[Test], points: float | None, seconds: float, output: str = ""
) -> None:
    weight, scale = sum(test.weight for test in tests), scale_for(tests, points)
    most = [float(test.weight * scale) for test in tests]
    if sum(most) != float(weight * scale):  # Put the rounding error into the last share.
        last = max(index for index, share in enumerate(most) if share)
        most[last] = float(weight * scale) - sum(most[:last])
    results = {
        "score": float(sum(test.earned for test in tests) * scale),
        "execution_time": round(seconds, 2),
        "output": output,
        "output_format": "text",
        "tests": [
            {
                "name": test.name,
                "score": share if test.earned == test.weight else float(test.earned * scale),
                "max_score": share,
                "status": "passed" if test.passed else "failed",
                "output": test.output,
                "output_format": "text",
                "visibility": test.visibility,
            }
            for test, share in zip(tests, most, strict=True)
        ],
    }
    write_atomically(path, f"{json.dumps(results, indent=2)}\n".encode())


def write_autograder(
    path: Path, command: Sequence[str], packages: Sequence[str], files: Mapping[str, bytes]
) -> None:
    """Zip a tool, such as ["grader", "grade", ...], and its files. The games stay out.

    The command runs in source/. Files under added/ are first copied into the submission.
    """
    _refuse_to_replace(path, "an autograder", _is_autograder)
    contents = dict(files)
    for pattern in ("*.py", "_harness/*.py", f"{command[0]}/**/*.py", f"{command[0]}/**/*.java"):
        for file in _PACKAGE.glob(pattern):
            contents[file.relative_to(_PACKAGE.parent).as_posix()] = file.read_bytes()
    contents["setup.sh"] = _SETUP.format(packages=shlex.join(["python3", *packages])).encode()
    contents["run_autograder"] = _RUN.format(
        command=shlex.join(command),
        unfinished=_no_results(_UNFINISHED),
        too_old=_no_results(_TOO_OLD),
    ).encode()
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in sorted(contents.items()):
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts wherever the zip is made.
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    write_atomically(path, data.getvalue())


def _no_results(reason: str) -> str:
    return json.dumps({"output": reason, "tests": []})


def _refuse_to_replace(path: Path, kind: str, is_of_that_kind: Callable[[Path], bool]) -> None:
    with suppress(ValueError, BadZipFile):
        if not path.is_file() or not path.stat().st_size or is_of_that_kind(path):
            return
    raise InputError(f"{path} exists and is not {kind} from this tool, so it was not replaced")


def _is_results(path: Path) -> bool:
    results = json.loads(path.read_bytes())
    return isinstance(results, dict) and results.keys() <= _RESULT_KEYS


def _is_autograder(path: Path) -> bool:
    with ZipFile(path) as archive:
        return {"run_autograder", "middleearth/__init__.py"} <= set(archive.namelist())
