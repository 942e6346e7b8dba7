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
from middleearth._text import decode
from middleearth.transcript._cases import SUFFIXES, Case, with_suffix
from middleearth.transcript._checking import print_result, update_case
from middleearth.transcript._comparing import first_difference
from middleearth.transcript._files import SIZE_LIMIT, SIZE_LIMIT_IN_WORDS, read_text, write_whole
from middleearth.transcript._running import Runner, exit_problem, start_problem, started

_CHUNK = 65_536


class _Game(NamedTuple):
    typed: bytes
    printed: bytes
    status: int | None  # None after a Ctrl-C.


def record(stem: Path, command: list[str], force: bool, timeout: float) -> int:
    """Play, write NAME.run, NAME.in and NAME.out, and return the exit status."""
    if (taken := _existing(stem)) and not force:
        raise InputError(f"{taken} exists; choose another name, or add --force to replace it")
    stem.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(stem.parent, os.W_OK):  # Better to learn this before the game than after.
        raise InputError(f"cannot write in {stem.parent}")

    game = _play(command)
    if taken and game.status != 0:  # An unfinished game replaces nothing, even with --force.
        stem = next(free for n in count(2) if not _existing(free := with_suffix(stem, f"-{n}")))
    script, typed, output = (with_suffix(stem, suffix) for suffix in SUFFIXES)
    write_whole(typed, game.typed)
    write_whole(script, f"# A recorded game.\n{shlex.join(command)}\n".encode(errors="replace"))
    print(f"wrote {script.as_posix()}\nwrote {typed.as_posix()}")
    if game.status:
        print(f"The program {exit_problem(game.status)}, so {output.name} was not written.")
        return 1

    # The output comes from a replay, which also gives an interrupted game its ending.
    result = update_case(Runner(timeout), Case(stem.as_posix(), "", command, typed, [output]))
    print_result(result)
    if game.status is None:
        return INTERRUPTED
    if not result.passed:
        return 1
    if not _is_same(game.printed, read_text(output)):
        write_whole(output, game.printed)
        print("The program does not repeat itself, so this case will fail. Does it need a seed?")
        return 1
    return 0


def _existing(stem: Path) -> Path | None:
    return next((path for end in SUFFIXES if (path := with_suffix(stem, end)).exists()), None)


def _is_same(printed: bytes, replayed: str) -> bool:
    try:
        return not first_difference(decode(printed), replayed)
    except UnicodeError:
        return False


def _play(command: list[str]) -> _Game:
    """Stand between the player and the program, keeping a copy of what each one says."""
    typed, printed = bytearray(), bytearray()
    status = None
    try:
        with suppress(KeyboardInterrupt):
            with started(command, subprocess.PIPE, subprocess.PIPE, None) as process:
                threading.Thread(target=_pass_input, args=(process, typed), daemon=True).start()
                echo = threading.Thread(target=_pass_output, args=(process, printed), daemon=True)
                echo.start()
                status = process.wait()
            echo.join(timeout=1)
    except OSError as error:
        raise InputError(f"the program {start_problem(command, error)}") from None
    return _Game(bytes(typed), bytes(printed), status)


def _pass_input(process: subprocess.Popen[bytes], copy: bytearray) -> None:
    assert process.stdin
    with suppress(OSError), process.stdin:
        while sys.stdin and len(copy) < SIZE_LIMIT and (chunk := os.read(0, _CHUNK)):
            copy += chunk
            process.stdin.write(chunk)


def _pass_output(process: subprocess.Popen[bytes], copy: bytearray) -> None:
    assert process.stdout
    with suppress(OSError), process.stdout:
        while chunk := process.stdout.read(_CHUNK):
            copy += chunk
            os.write(1, chunk)
            if len(copy) > SIZE_LIMIT:
                print(f"\nStopping the program: it printed more than {SIZE_LIMIT_IN_WORDS}.")
                process.kill()
                return
