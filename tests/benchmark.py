"""Measure speed, memory and win rates: `python3 tests/benchmark.py`, on Linux or macOS.

It installs the project and prysk into a throwaway environment. Commands that are compared take
turns, so that a busy moment slows them alike, and each figure is a median.
"""

import math
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from middleearth.lotr import MEWorld, Mode  # noqa: E402

# A child's peak memory is never below its parent's, so a bare interpreter starts each command.
STOPWATCH = """
import os, sys, time
start = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)
_, status, usage = os.wait4(child, 0)
unit = 1 if sys.platform == "darwin" else 1024
print(time.perf_counter() - start, usage.ru_maxrss * unit / 1e6)
sys.exit(status != 0)
"""
SEEDS = 5000


def make_environment():
    """A Python with the project compiled into it, and no pip or other start-up hooks."""
    subprocess.run([sys.executable, "-m", "venv", "env"], check=True)
    python = str(Path("env/bin/python").absolute())
    subprocess.run([python, "-m", "pip", "install", "-q", ROOT, "prysk==0.20.0"], check=True)
    subprocess.run([python, "-m", "pip", "uninstall", "-qy", "setuptools", "pip"], check=True)
    return python


def compare(python, rounds, commands):
    """Print the time and memory of each command, and its time as a multiple of the first's."""
    samples = {label: [] for label in commands}
    for _ in range(rounds):
        for label, (arguments, typed) in commands.items():
            with open(typed or os.devnull) as stdin:
                words = [python, "-S", "-c", STOPWATCH, python, *arguments.split()]
                figures = subprocess.check_output(words, stdin=stdin).split()
            samples[label].append([float(figure) for figure in figures])
    medians = {label: [*map(median, zip(*runs, strict=True))] for label, runs in samples.items()}
    base = next(iter(medians.values()))[0]
    for label, (seconds, megabytes) in medians.items():
        print(f"{label:34}{seconds * 1000:9.1f} ms{seconds / base:7.2f} x{megabytes:7.1f} MB")
    print(flush=True)


def write_games(count):
    """Input for that many Troll games: 17 moves up lose on any board."""
    Path(f"{count}.games").write_text(("u\n" * 17 + "y\n") * (count - 1) + "u\n" * 17 + "x\n")
    return f"{count}.games"


def write_cases(python, count):
    """That many copies of one case, in our format and in prysk's."""
    source, folder = ROOT / "sample_runs/troll/handout-win", Path(f"cases-{count}")
    folder.mkdir()
    output = source.with_suffix(".out").read_text().splitlines()
    for number in range(count):
        case = folder.absolute() / str(number)
        for suffix in (".run", ".in", ".out"):
            shutil.copy(source.with_suffix(suffix), case.with_suffix(suffix))
        command = (
            f"{shlex.quote(python)} -m middleearth.troll --seed 123 < {shlex.quote(f'{case}.in')}"
        )
        case.with_suffix(".t").write_text(
            "".join(f"  {line}\n" for line in [f"$ {command}", *output])
        )
    return folder


def idle(world):
    """Boromir neither moves nor attacks."""


def hunt(world):
    """Boromir heads for the orc nearest the hobbits, and strikes the weakest one next to him."""
    if not (boromir := world.boromir):
        return
    squares = [orc.location for orc in world.orcs] or [(0, 0)]  # With none left, out of the way.
    goal = min(squares, key=lambda square: math.dist(square, world.hobbits.location))

    def distance_after(key):
        return math.dist(boromir.position_to_location(key), goal)

    world.move_boromir(min([5, *world.open_keys(boromir)], key=distance_after))
    if adjacent := world.adjacent_orcs(boromir):
        world.boromir_attacks(min(adjacent, key=lambda key: adjacent[key].hit_points))


def wins(seed, strategy):
    Mode.reset()
    world = MEWorld(seed)
    while True:
        strategy(world)
        for step in (world.move_hobbits, world.hobbits_attack, world.move_orcs, world.orcs_attack):
            step()
            if Mode.check_game_status() != Mode.NEUTRAL:
                return Mode.check_game_status() == Mode.WON


def measure(python):
    runs, troll = ROOT / "sample_runs", "-m middleearth.troll --seed 123"
    check = "-m middleearth.transcript check --jobs 2"
    hundred, thousand = write_cases(python, 100), write_cases(python, 1000)
    compare(python, 101, {
        "python -c pass": ("-c pass", None),
        "a whole Troll game": (troll, runs / "troll/handout-win.in"),
        "a whole Fellowship game": ("-m middleearth.lotr --seed 2", runs / "lotr/whole-game.in"),
    })  # fmt: skip
    compare(python, 5, {
        "check, 100 cases": (f"{check} {hundred}", None),
        "prysk, the same cases": (f"-m prysk {hundred}", None),
        "check, 1,000 cases": (f"{check} {thousand}", None),
    })  # fmt: skip
    compare(python, 5, {
        "1,000 Troll games in one run": (troll, write_games(1000)),
        "10,000 Troll games in one run": (troll, write_games(10_000)),
    })  # fmt: skip


def main():
    for name in [name for name in os.environ if name.startswith("PYTHON")]:
        del os.environ[name]
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure(make_environment())
        os.chdir(ROOT)
    for strategy in (idle, hunt):
        rate = sum(wins(seed, strategy) for seed in range(SEEDS)) / SEEDS
        print(f"Fellowship wins over {SEEDS:,} seeds, {strategy.__name__}: {rate:.1%}")


if __name__ == "__main__":
    main()
