"""`record`: run a program as usual, and keep what was typed and printed as a case."""

import codecs
import os
import shlex
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

from middleearth._command import InputError
from middleearth._harness.files import (
    SIZE_LIMIT,
    SIZE_LIMIT_IN_WORDS,
    with_final_newline,
    write_atomically,
)
from middleearth._harness.processes import (
    decode_output,
    exit_problem,
    start_problem,
    without_java_notice,
)
from middleearth._harness.running import Run, Runner, scratch_folder
from middleearth._text import decode
from middleearth.transcript._backup import Backup
from middleearth.transcript._cases import Case
from middleearth.transcript._causes import changed_since, not_repeated, snapshot
from middleearth.transcript._checking import NOT_SAVED, Result, check_case, require_text
from middleearth.transcript._finding import other_files_of
from middleearth.transcript._guard import refuse_links, refuse_to_empty
from middleearth.transcript._names import SUFFIXES, with_suffix

_CHUNK = 65_536
_TICK = 0.01


class Recording(NamedTuple):
    """What `record` did."""

    result: Result  # Of the replay; or of the first run, if that made no case.
    interrupted: bool  # By Ctrl-C, or by closing the terminal.
    written: list[Path]
    removed: list[Path]
    unfinished: Path | None = None  # Where the typed lines are, if no case was made.


def record(
    runner: Runner, stem: Path, command: list[str], force: bool, status: int, backup: Backup
) -> Recording:
    """Play, and write NAME.run, NAME.in and NAME.out. This prints nothing of its own."""
    old_files = _files_of(stem)
    if old_files and not force:
        raise InputError(
            f"{old_files[0]} exists; choose another name, or add --force to replace it"
        )
    refuse_links(with_suffix(stem, suffix) for suffix in SUFFIXES)
    stem.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(stem.parent, os.W_OK):  # Better to learn this before the run than after.
        raise InputError(f"cannot write in {stem.parent}")

    before = snapshot()
    typed, run = _play(runner, command, status)
    made_or_removed = before.keys() ^ snapshot().keys()
    # Until there is an output, the typed lines have a suffix that `check` ignores.
    unfinished = with_suffix(_free_name(stem, ".typed"), ".typed")
    write_atomically(unfinished, typed)
    interrupted = run is None
    if run is None:  # A replay gives the run an ending, but it replaces nothing.
        run = runner.run(command, with_final_newline(decode(typed)), status)
        stem, old_files = _free_name(stem, *SUFFIXES), []
    run = require_text(run)
    written = input_file, script, output = [with_suffix(stem, s) for s in (".in", ".run", ".out")]
    # Other behaviours were answers to the old input.
    kept = list(filter(Path.exists, written))
    removed = [file for file in old_files if file.exists() and not any(map(file.samefile, kept))]
    comments = "# A recorded run.\n" + (f"# exit: {status}\n" if status else "")
    contents = {
        input_file: typed,
        script: f"{comments}{shlex.join(command)}\n".encode(errors="replace"),
        output: run.stdout.encode(),
    }
    if not run.problem:
        try:
            refuse_to_empty(output, run.stdout)
            backup.replace({**contents, **dict.fromkeys(removed)})
        except (InputError, OSError) as error:
            run = run._replace(problem=f"{NOT_SAVED}: {error}")
    if run.problem:
        case = Case(stem.as_posix(), command, unfinished, [])
        return Recording(Result(case, run), interrupted, [], [], unfinished)

    unfinished.unlink()
    case = Case(stem.as_posix(), command, input_file, [output], exit_status=status)
    return Recording(_replay(runner, case, made_or_removed), interrupted, written, removed)


def _replay(runner: Runner, case: Case, made_or_removed: set[str]) -> Result:
    """A file that only grew in the first run is no evidence, since `tee` may have written it."""
    before = snapshot()
    result = check_case(runner, case)
    if result.difference and not result.cause and not result.run.timed_out:
        changed = set() if runner.copy else made_or_removed | changed_since(before)
        return result._replace(cause=not_repeated(runner, case, result.run, changed))
    return result


def _files_of(stem: Path) -> list[Path]:
    """The files that a case of this name has, its other behaviours' included."""
    files = [with_suffix(stem, suffix) for suffix in SUFFIXES]
    files += other_files_of(with_suffix(stem, ".in"))
    return [file for file in dict.fromkeys(files) if file.exists()]


def _free_name(stem: Path, *suffixes: str) -> Path:
    """NAME, or else NAME-2, NAME-3 and so on."""
    names = (with_suffix(stem, f"-{number}" if number > 1 else "") for number in count(1))
    return next(
        name for name in names if not any(with_suffix(name, end).exists() for end in suffixes)
    )


def _play(runner: Runner, command: list[str], expected: int) -> tuple[bytes, Run | None]:
    """Run the program, and copy its input and its output. The Run is None after a Ctrl-C.

    The program writes to files, as in a replay. A pipe would stay open in a child that it leaves.
    """
    typed = bytearray()
    with scratch_folder() as scratch, runner.fresh_folder() as folder:
        out, error_bytes = scratch / "out", 0
        try:
            with (
                out.open("wb") as stdout,
                out.open("rb") as new_output,
                _error_stream(scratch / "err") as (stderr, new_errors),
                runner.start(command, folder, (subprocess.PIPE, stdout, stderr), True) as process,
            ):
                threading.Thread(target=_pass_input, args=(process, typed), daemon=True).start()
                while True:
                    status = process.poll()
                    _show(new_output, 1)
                    error_bytes += _show(new_errors, 2)
                    if max(new_output.tell(), error_bytes) > SIZE_LIMIT:
                        return bytes(typed), Run("", "", f"printed more than {SIZE_LIMIT_IN_WORDS}")
                    if status is not None:
                        break
                    time.sleep(_TICK)
        except KeyboardInterrupt:
            return bytes(typed), None
        except OSError as error:
            raise InputError(f"the program {start_problem(command, error)}") from None
        printed = decode_output(out.read_bytes())
        return bytes(typed), Run(printed, "", exit_problem(status, expected), status)


@contextmanager
def _error_stream(file: Path) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """Its two ends. It is a terminal if ours is, because only then does a game give its seed."""
    if sys.platform != "win32" and os.isatty(2):
        reading, writing = os.openpty()
        os.set_blocking(reading, False)
        with open(writing, "wb") as writer, open(reading, "rb") as reader:
            yield writer, reader
    else:
        with file.open("wb") as writer, file.open("rb") as reader:
            yield writer, reader


def _pass_input(process: subprocess.Popen[bytes], copy: bytearray) -> None:
    """The program gets UTF-8, as in a replay. Unlike os.read, open() gets that from a console."""
    assert process.stdin
    decoder = codecs.getincrementaldecoder("utf-8")("ansi")
    with suppress(OSError, ValueError), process.stdin, open(0, "rb", 0, closefd=False) as keyboard:
        while sys.stdin and len(copy) < SIZE_LIMIT and (chunk := keyboard.read(_CHUNK)):
            copy += chunk
            process.stdin.write(decoder.decode(chunk).encode())


def _show(file: IO[bytes], screen: int) -> int:
    """Pass on the new bytes in a file, and count them. The run goes on even if nobody watches."""
    new = file.read(SIZE_LIMIT + 1) or b""
    with suppress(OSError), open(screen, "wb", closefd=False) as stream:
        stream.write(without_java_notice(new))
    return len(new)
