"""Plays the marking sheet's games in the current folder, and prints them with the typed lines.

It runs alone, and uses the starter's own way to run a game: with no window, and never for ever.
"""

import json
import os
import random
import re
import runpy
import sys

sys.path.append(os.getcwd())

from _runner import limits
from _runner.lotr import causes, importing, running, streams

SEED = 1
LINES_OF_A_LOOP = 1000
ADVICE = """\
A line to look for may not show, by chance, in one game of twenty. Before you take a tick away,
run that game in this student's program folder with another --seed, and type the same keys.
"""


def play(command: str, keys: list[str]) -> str:
    ending, crash = "", None

    def next_key() -> str | None:
        if not keys:
            return None
        print(keys[0])
        return keys.pop(0)

    def start() -> None:
        nonlocal ending, crash
        try:
            runpy.run_path(os.path.abspath(sys.argv[0]), run_name="__main__")
        except SystemExit as stop:
            ending = stop.code if isinstance(stop.code, str) else ""
        except Exception as error:
            crash = error

    sys.argv = command.split()
    random.seed(SEED)
    run = running.Run(next_key).call(start)
    lines = streams.printed().splitlines()
    if run.endless_loop:
        del lines[LINES_OF_A_LOOP:]
        ending = f"[Cut short: there is {run.endless_loop}.]"
    elif crash:
        ending = f"[Cut short: the game crashed with {causes.crash(crash)}.]"
    elif streams.bytes_printed() > streams.KEPT_BYTES:
        ending = f"[Cut short: the game printed over {streams.KEPT_BYTES:,} bytes.]"
    elif run.stopped_at:
        ending = f"[The keys ran out here, at {run.stopped_at}.]"
    return "\n".join([*lines, ending])


if __name__ == "__main__":
    games = json.loads(sys.argv[1])
    limits.turn_on()
    with importing.your_folder():
        print(ADVICE)
        for number, (command, typed, table) in enumerate(games, 1):
            command += f" --seed {SEED}"
            print(f"===== Game {number}: python {command}\n===== Keys: {typed}")
            for line in re.findall(r"(?m)^\| \[ \] \| (.+?) \|", table):
                print(f"===== Look for: {line}")
            print(flush=True)
            importing.fresh_modules()
            print(play(command, typed.split()), end="\n\n", flush=True)
    os._exit(0)
