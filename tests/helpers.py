"""Ways to run the games and the checker, and to set up worlds and cases."""

import csv
import io
import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

from middleearth import grader, lotr, transcript
from middleearth.lotr import CommandProcessor, MEWorld

ROOT = Path(__file__).resolve().parents[1]
TIMEOUT_SECONDS = 60  # Seconds before a test gives up on a process. It is no measure of speed.
SIGN_OFFS = {"lotr": "Farewell, and thanks for playing.\n", "troll": "Thanks for playing!\n"}


def examples_in(page):
    """The Python examples in a package's README."""
    text = (ROOT / "middleearth" / page / "README.md").read_text()
    return [block.split("```")[0] for block in text.split("```python\n")[1:]]


README_CREATURE = examples_in(".")[0]

# With these options, a short program compiles and starts in about half the processor time.
JAVA = "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
JAVAC = "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -XDstringConcat=inline"

# The ways in which the same text gets saved.
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.removesuffix("\n").encode(),
    "utf-8 bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16 no bom": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
}

# Lines that a beginner leaves at the top level of a file, and what a starter's tests say of each.
STRAYS = {
    "print(input('Name? '))": r"a call of input\(\) at line \d+ of {}.py",
    "while True:\n try: int(input())\n except: pass": r"a call of input\(\) at line \d+ of {}.py",
    "import sys; sys.exit()": r"a call of sys.exit\(\) at line \d+ of {}.py",
}


def lines(words):
    return "".join(f"{word}\n" for word in words.split())


def play(game, options, typed):
    """What a game prints, in this process, for some bytes or for words typed one to a line."""
    data = typed if isinstance(typed, bytes) else lines(typed).encode()
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), encoding="utf-8")
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as stdout:
        assert game.main(options.split()) == 0
    return stdout.getvalue()


def lotr_with(**classes):
    """The Fellowship with these subclasses, to use in place of the module `lotr`."""
    return SimpleNamespace(main=partial(lotr.main, **classes))


def play_in(world, typed, console=None):
    """What the Fellowship prints in a given world."""
    with patch("sys.stdin", io.StringIO(lines(typed))), redirect_stdout(io.StringIO()) as stdout:
        CommandProcessor(world, _console=console).start()
    return stdout.getvalue()


def bare_python(*words, typed=""):
    """With -S and -E, only the standard library and the current folder can be imported."""
    done = subprocess.run(
        [sys.executable, "-S", "-E", *words], input=typed, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def run_script(script, *options, typed=""):
    words = [sys.executable, "-c", script, *map(str, options)]
    return subprocess.check_output(
        words, input=lines(typed), stderr=subprocess.PIPE, text=True, timeout=TIMEOUT_SECONDS
    )


def command(name, *options):
    return [sys.executable, "-m", f"middleearth.{name}", *map(str, options)]


def run(name, *options, typed=b"", **more):
    """One of the commands, as a real process. Its output comes back as text."""
    done = subprocess.run(
        command(name, *options), input=typed, capture_output=True, timeout=TIMEOUT_SECONDS, **more
    )
    done.stdout = done.stdout.decode().replace(os.linesep, "\n")
    done.stderr = done.stderr.decode()
    return done


@contextmanager
def start(name, *options, **more):
    """One of the commands, running, with a pipe on each stream. It is killed at the end."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command(name, *options), text=True, **{**pipes, **more}) as process:
        try:
            yield process
        finally:
            process.kill()  # Or a failed test would wait for it for ever.


def read_until(process, text):
    """The output up to the end of the next line that holds `text`."""
    output = ""
    for line in process.stdout:
        output += line
        if text in line:
            return output
    raise AssertionError(f"{text!r} never came, after: {output}")


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def world_of(*rows, seed=0, draws=None, kinds=MEWorld.KINDS):
    """A world with these top rows. `draws` scripts its generator, as (bound, result) pairs."""

    class Drawn(MEWorld):
        KINDS = kinds
        START = rows

    def next_int(bound):
        expected_bound, result = draws.pop(0)
        assert bound == expected_bound
        return result

    world = Drawn(seed)
    if draws is not None:
        world.random.next_int = next_int
    return world


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_case(name, script, typed="", output=""):
    """A case in the current folder that runs a Python script."""
    Path(f"{name}.py").write_text(script)
    Path(f"{name}.run").write_text(f"# About {name}.\npython {shlex.quote(name)}.py\n")
    Path(f"{name}.in").write_text(typed)
    if output is not None:
        Path(f"{name}.out").write_text(output, encoding="utf-8")


def checker(*arguments):
    """The checker's exit status and stdout, from this process."""
    with redirect_stdout(io.StringIO()) as stdout:
        words = [str(argument) for argument in arguments]
        if words[:1] in (["check"], ["update"]):
            words.insert(1, f"--timeout={TIMEOUT_SECONDS}")
        status = transcript.main(words)
    return status, stdout.getvalue()


def run_grader(*arguments):
    """The grader's exit status and stdout, from this process."""
    with redirect_stdout(io.StringIO()) as stdout:
        status = grader.main([str(argument) for argument in arguments])
    return status, stdout.getvalue()


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def inside(prefix, files):
    return {f"{prefix}{name}": content for name, content in files.items()}


def lost_rules(report):
    """The rules that a report says are broken; and, with a ?, those that it did not test."""
    found = re.findall(r"(?m)^(BROKEN|Not tested) +(\S+)", report)
    return {rule if status == "BROKEN" else f"{rule}?" for status, rule in found}


def gradebook(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade_class(path, *options):
    """The rows of the gradebook, and what was printed."""
    status, output = run_grader("class", path, "--out", "marks", *options)
    assert status == 0
    return gradebook(Path("marks")), output


def time_out_once(sign, monkeypatch, jump=86_400, on_jump=lambda: None):
    """Stop the runner's clock. `jump` seconds pass whenever a program makes the file `sign`."""
    now = 0

    def sleep(seconds):
        nonlocal now
        with suppress(OSError):
            sign.unlink()
            on_jump()
            now += jump
        time.sleep(seconds)

    clock = SimpleNamespace(monotonic=lambda: now, sleep=sleep)
    monkeypatch.setattr("middleearth._harness.running.time", clock)


def unpack_autograder(archive, root):
    """Lay a zip out as Gradescope does, beside an empty submission, which is returned."""
    with ZipFile(archive) as opened:
        for entry in opened.infolist():
            os.chmod(opened.extract(entry, root / "source"), entry.external_attr >> 16)
    shutil.copy(root / "source/run_autograder", root)
    (root / "submission").mkdir()
    return root / "submission"


def run_autograder(root, first_on_path=""):
    """Gradescope's results. The system's own python3 runs it, since any user can read that one."""
    path = f"{first_on_path}:/usr/bin:{os.environ['PATH']}".lstrip(":")
    done = subprocess.run(
        ["./run_autograder"], cwd=root, env={"PATH": path}, capture_output=True, timeout=600
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads((root / "results/results.json").read_text())


@contextmanager
def failing_move(number):
    """That move of a file, counted from 0, fails as it does on Windows if the file is open."""
    moves, rename = itertools.count(), Path.rename

    def move(path, target):
        if next(moves) == number:
            raise PermissionError(13, "It is in use", str(path))
        return rename(path, target)

    with patch.object(Path, "rename", move):
        yield


def files_in(folder):
    """The bytes of each file, and False for each folder."""
    paths = Path(folder).rglob("*")
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in paths}
