"""`record`: play a program as usual, and keep the game as a case."""

import os
import shlex
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from middleearth._command import INTERRUPTED, InputError
from middleearth._harness.files import SIZE_LIMIT, SIZE_LIMIT_IN_WORDS, write_whole
from middleearth._harness.processes import exit_problem, start_problem, started
from middleearth._harness.running import Runner
from middleearth._text import decode
from middleearth.transcript._cases import SUFFIXES, Case, with_suffix
from middleearth.transcript._checking import check_case, print_result, update_case
from middleearth.transcript._reports import print_safely

_CHUNK = 65_536


class _Game(NamedTuple):
    typed: bytes
    printed: str | None  # None unless the program ran to a clean end.
    problem: str = ""  # If there is neither this nor `printed`, the player pressed Ctrl-C.


def record(stem: Path, command: list[str], force: bool, timeout: float) -> int:
    """Play, write NAME.run, NAME.in and NAME.out, and return the exit status."""
    if (taken := _existing(stem)) and not force:
        raise InputError(f"{taken} exists; choose another name, or add --force to replace it")
    stem.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(stem.parent, os.W_OK):  # Better to learn this before the game than after.
        raise InputError(f"cannot write in {stem.parent}")

    game = _play(command)
    print()
    if taken and game.printed is None:  # An unfinished game replaces nothing, even with --force.
        stem = next(free for n in count(2) if not _existing(free := with_suffix(stem, f"-{n}")))
    script, typed, output = (with_suffix(stem, suffix) for suffix in SUFFIXES)
    _save(typed, game.typed)
    _save(script, f"# A recorded game.\n{shlex.join(command)}\n".encode(errors="replace"))
    if game.problem:
        print_safely(f"The program {game.problem}, so {output.name} was not written.")
        return 1

    runner, case = Runner(timeout), Case(stem.as_posix(), "", command, typed, [output])
    if game.printed is None:  # A replay gives the interrupted game an ending.
        print_result(update_case(runner, case))
        return INTERRUPTED
    _save(output, game.printed.encode())
    result = check_case(runner, case, ignore=())
    print_result(result)
    if not result.passed:
        print("The program does not repeat itself, so this case fails. Does it need a seed?")
    return 0 if result.passed else 1


def _existing(stem: Path) -> Path | None:
    return next((path for end in SUFFIXES if (path := with_suffix(stem, end)).exists()), None)


def _save(path: Path, data: bytes) -> None:
    write_whole(path, data)
    print_safely(f"wrote {path.as_posix()}")


def _play(command: list[str]) -> _Game:
    """Stand between the player and the program, keeping a copy of what each one says."""
    typed, printed = bytearray(), bytearray()
    try:
        with started(command, subprocess.PIPE, subprocess.PIPE, None) as process:
            threading.Thread(target=_pass_input, args=(process, typed), daemon=True).start()
            echo = threading.Thread(target=_pass_output, args=(process, printed), daemon=True)
            echo.start()
            process.wait()
        echo.join()
        flood = f"printed more than {SIZE_LIMIT_IN_WORDS}" if len(printed) > SIZE_LIMIT else ""
        if problem := flood or exit_problem(process.returncode):
            return _Game(bytes(typed), None, problem)
        return _Game(bytes(typed), decode(bytes(printed)))
    except KeyboardInterrupt:
        return _Game(bytes(typed), None)
    except UnicodeError:
        return _Game(bytes(typed), None, "printed binary data")
    except OSError as error:
        raise InputError(f"the program {start_problem(command, error)}") from None


def _pass_input(process: subprocess.Popen[bytes], copy: bytearray) -> None:
    assert process.stdin
    with suppress(OSError), process.stdin:
        while sys.stdin and len(copy) < SIZE_LIMIT and (chunk := os.read(0, _CHUNK)):
            copy += chunk
            process.stdin.write(chunk)


def _pass_output(process: subprocess.Popen[bytes], copy: bytearray) -> None:
    assert process.stdout
    with suppress(OSError), process.stdout, open(1, "wb", closefd=False) as screen:
        while chunk := process.stdout.read(_CHUNK):
            copy += chunk
            screen.write(chunk)
            screen.flush()
            if len(copy) > SIZE_LIMIT:
                process.kill()
                return
