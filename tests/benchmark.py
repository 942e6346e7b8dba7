"""Measure speed, memory and win rates: `python3 tests/benchmark.py`, on Linux or macOS.

To measure only some parts, name them: games, checker, grader, class, fellowship, ticks, fairness.
The parts grader, class and fairness need a JDK.

It installs the project and prysk into a throwaway environment. Commands that are compared take
turns, so that a busy moment slows them alike, and each figure is a median.
"""

import math
import os
import platform
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

import helpers  # noqa: E402
from students.lotr import slips, ticks, unseen_slips  # noqa: E402
from students.troll import advice, crossing, fairness, mistakes  # noqa: E402

from middleearth.lotr import MEWorld, Mode  # noqa: E402

# A child's peak memory is never below its parent's, so a bare interpreter starts each command.
STOPWATCH = """
import os, sys, time
start = time.perf_counter()
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)
_, status, usage = os.wait4(child, 0)
unit = 1 if sys.platform == "darwin" else 1024
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)
sys.exit(os.waitstatus_to_exitcode(status) not in (0, 1))
"""
# The grader, and then the peak memory of its own process, without the JVMs.
GRADER = """
import resource, sys
from middleearth.grader import main
status = main(sys.argv[1:])
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
print(peak, file=open("peak", "w"))
sys.exit(status)
"""
SEEDS = 5000
FAIRNESS_SEED = 4409  # After a change to the judge, take one that the change was not tuned to.


def make_environment():
    """A Python with the project compiled into it, and no pip or other start-up hooks."""
    subprocess.run([sys.executable, "-m", "venv", "env"], check=True)
    python = str(Path("env/bin/python").absolute())
    subprocess.run([python, "-m", "pip", "install", "-q", ROOT, "prysk==0.20.0"], check=True)
    subprocess.run([python, "-m", "pip", "uninstall", "-qy", "setuptools", "pip"], check=True)
    return python


def compare(python, rounds, commands):
    """Print each command's time, processor time and memory, with ratios to the first's."""
    samples = {label: [] for label in commands}
    for _ in range(rounds):
        for label, (command, typed) in commands.items():
            words = [python if word == "python" else word for word in shlex.split(command)]
            with open(typed or os.devnull) as stdin:
                figures = subprocess.check_output(
                    [python, "-S", "-c", STOPWATCH, *words], stdin=stdin
                )
            seconds, processor, megabytes = map(float, figures.split())
            if Path("peak").exists():
                megabytes = float(Path("peak").read_text())
                Path("peak").unlink()
            samples[label].append((seconds, processor, megabytes))
    medians = {label: [*map(median, zip(*runs, strict=True))] for label, runs in samples.items()}
    first = next(iter(medians.values()))
    for label, (seconds, processor, megabytes) in medians.items():
        print(
            f"{label:32}{seconds:9.4f} s{seconds / first[0]:6.2f} x"
            f"   CPU{processor:9.4f} s{processor / first[1]:6.2f} x{megabytes:7.1f} MB"
        )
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


def write_class(count):
    """That many different Java submissions. One in ten is right; the rest have 1 or 2 mistakes."""
    chooser, sources = random.Random(1), {}
    while len(sources) < count:
        faults = 0 if len(sources) % 10 == 0 else chooser.randint(1, 2)
        edits = [mistake[1] for mistake in chooser.sample(list(mistakes.MISTAKES.values()), faults)]
        style = chooser.choice(
            [edit for name, edit in mistakes.LEGAL.items() if "no seed" not in name]
        )
        with suppress(ValueError):  # Two of the edits wanted the same line.
            sources[len(sources)] = mistakes.edited(
                style, *edits, [("oldRow", f"row{len(sources)}")]
            )
    for number, files in sources.items():
        helpers.write(Path(f"class-{count}/{number}"), files)
    return f"class-{count}"


def measure_games(python):
    runs, troll = ROOT / "sample_runs", "python -m middleearth.troll --seed 123"
    lotr = "python -m middleearth.lotr --seed 2"
    compare(python, 101, {
        "python -c pass": ("python -c pass", None),
        "a whole Troll game": (troll, runs / "troll/handout-win.in"),
        "a whole Fellowship game": (lotr, runs / "lotr/whole-game.in"),
    })  # fmt: skip
    compare(python, 5, {
        "1,000 Troll games in one run": (troll, write_games(1000)),
        "10,000 Troll games in one run": (troll, write_games(10_000)),
    })  # fmt: skip
    for strategy in (idle, hunt):
        rate = sum(wins(seed, strategy) for seed in range(SEEDS)) / SEEDS
        print(f"Fellowship wins over {SEEDS:,} seeds, {strategy.__name__}: {rate:.1%}")


def measure_checker(python):
    check = "python -m middleearth.transcript check --jobs 2"
    hundred, thousand = write_cases(python, 100), write_cases(python, 1000)
    compare(python, 3, {
        "check, 100 cases": (f"{check} {hundred}", None),
        "prysk, the same cases": (f"python -m prysk {hundred}", None),
        "check, 1,000 cases": (f"{check} {thousand}", None),
    })  # fmt: skip
    compare(python, 15, {
        "check, one case": (f"{check} {hundred}/0", None),
        "the same, with --command yes": (f"{check} {hundred}/0 --command yes", None),
    })  # fmt: skip


def measure_grader(python):
    helpers.write(Path("one"), mistakes.edited(mistakes.MISTAKES["crashes at wall u"][1]))
    compare(python, 15, {
        "javac, one submission": ("sh -c 'javac -d classes one/*.java'", None),
        "grade, the same": (f"python -c {shlex.quote(GRADER)} grade one", None),
    })  # fmt: skip


def measure_class(python):
    small, large = write_class(20), write_class(200)
    javac = f"sh -c 'for folder in {large}/*; do javac -d classes $folder/*.java; done'"
    grade = f"python -c {shlex.quote(GRADER)} class --jobs 2 --out marks"
    compare(python, 1, {
        "javac, 200 one by one": (javac, None),
        "class, the same 200": (f"{grade} {large}", None),
        "class, 20": (f"{grade} {small}", None),
    })  # fmt: skip


def measure_fellowship(python):
    """One in three is right, and the others have a slip. Each is a whole starter's folder."""
    edits = random.Random(1).sample([slip[1:] for slip in slips.THAT_END.values()], 20)
    for number in range(30):
        folder = Path(f"fellowships-30/{number}")
        starter = [python, "-m", "middleearth.grader", "starter", folder, "--game=lotr"]
        subprocess.run(starter, check=True, stdout=subprocess.DEVNULL)
        slips.solve(edits.pop() if number % 3 else [], folder)
        if number < 6:
            shutil.copytree(folder, f"fellowships-6/{number}")
    tests = f"cd $0 && {python} -m unittest 2>/dev/null; true"
    each = f"ls -d fellowships-30/* | xargs -P 2 -n 1 sh -c {shlex.quote(tests)}"
    grade = f"python -c {shlex.quote(GRADER)} class --game lotr --jobs 2 --out marks"
    compare(python, 3, {
        "the starter's tests, 30 times": (f"sh -c {shlex.quote(each)}", None),
        "class --game lotr, the same 30": (f"{grade} fellowships-30", None),
        "class --game lotr, 6": (f"{grade} fellowships-6", None),
    })  # fmt: skip


def measure_ticks(_):
    lost = sorted(map(len, ticks.ticks_lost(slips.THAT_END, Path("ticks")).values()))
    print(f"Ticks lost by {len(lost)} slips in a Fellowship: median {median(lost)}, all {lost}")
    for label, table, answer in (
        ("known", slips.FAIR, slips.ANSWER),
        ("later", {name: row[1:] for name, row in slips.LATER.items()}, slips.ANSWER),
        ("seen", unseen_slips.SEEN, unseen_slips.ANSWER_2),
        ("unseen", unseen_slips.UNSEEN, unseen_slips.ANSWER_2),
    ):
        lost = ticks.ticks_lost(table, Path(label), answer)
        unfair = [name for name in table if lost[name] != set(table[name][0].split())]
        print(
            f"Of {len(table)} {label} slips, {len(table) - len(unfair)} lose just their fair ticks"
        )
        for name in unfair:
            print(f"Not just its rules: {name}: {sorted(lost[name])}")


def measure_fairness(_):
    results = fairness.sample(seed=FAIRNESS_SEED, count=240, folder=Path("slips"))
    for label, figure in fairness.figures(results).items():
        print(f"{label:36}{figure:6}")
    for result in results:
        if (result.loss == 0) if result.breaks_handout else (result.loss > result.helpers_loss):
            print("The grader and the model disagree:", result.slip)

    pairs = crossing.pairs(FAIRNESS_SEED, 300)
    cases = [*map(crossing.Case, crossing.BUILDS), *crossing.singles(), *pairs]
    results = crossing.grade(cases, Path("builds"))
    for label, figure in crossing.figures(results).items():
        print(f"{label:36}{figure:6}")
    for result in results:
        if not result.is_exact:
            print("Not just its rules:", *result.case, sorted(helpers.lost_rules(result.report)))

    steps = advice.follow(FAIRNESS_SEED, 100, Path("advice"))
    for verdict, count in Counter(step.verdict for step in steps).most_common():
        print(f"{'advice: ' + verdict:36}{count:6}")


def main():
    parts = {
        "games": measure_games,
        "checker": measure_checker,
        "grader": measure_grader,
        "class": measure_class,
        "fellowship": measure_fellowship,
        "ticks": measure_ticks,
        "fairness": measure_fairness,
    }
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    for name in [name for name in os.environ if name.startswith("PYTHON")]:
        del os.environ[name]
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        python = make_environment()
        for name in sys.argv[1:] or parts:
            parts[name](python)
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
