"""The grading cases pass every correct game and catch every mistake, under both tie-breaks."""

import re
import shlex
from functools import cache

import pytest
from faulty_troll import MISTAKES, transcript
from helpers import ROOT, checker

KIT = ROOT / "sample_runs/grading"
NAMES = sorted(path.stem for path in KIT.glob("*.in"))

pytestmark = pytest.mark.parametrize("tie_break", ["column", "row"])


@cache
def case(name):
    """What is typed, the seed, and the outputs that are accepted."""
    seed = re.search(r"--seed (\d+)", (KIT / f"{name}.run").read_text())[1]
    outputs = [path.read_text() for path in KIT.glob(f"{name}.*") if path.suffix == ".out"]
    return (KIT / f"{name}.in").read_text(), int(seed), outputs


def failures(tie_break, mistake):
    cases = {name: case(name) for name in NAMES}
    return [
        name
        for name, (typed, seed, outputs) in cases.items()
        if transcript(typed, seed, tie_break, mistake) not in outputs
    ]


def test_a_second_correct_game_passes_and_meets_no_open_question(tie_break):
    assert failures(tie_break, mistake=None) == []


def test_only_the_courses_keys_are_typed_and_y_only_when_it_is_asked_for(tie_break):
    for typed, seed, _ in map(case, NAMES):
        assert re.fullmatch(r"([udlry]\n)*x\n", typed)
        prompts = re.findall("Enter (.)", transcript(typed, seed, tie_break))
        assert all(
            prompt == "Y" for key, prompt in zip(typed.split(), prompts, strict=True) if key == "y"
        )


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_caught(tie_break, mistake):
    assert failures(tie_break, mistake)


@pytest.mark.parametrize(
    "mistake",
    [
        "hitting a wall is free",
        "a dead player moves",
        "a win scores 0",
        "a reset seeds a new generator",
    ],
)
def test_a_narrow_mistake_costs_few_points(tie_break, mistake):
    assert len(failures(tie_break, mistake)) <= 3


def test_the_real_game_passes_through_the_checker(tie_break):
    command = f"python -m middleearth.troll {{args}} --tie-break {tie_break}"
    status, report = checker("check", KIT, "--command", command)
    assert (status, report) == (0, f"{len(NAMES)} passed, 0 failed\n")


def test_a_faulty_game_fails_through_the_checker(tie_break):
    command = shlex.join(
        ["python", "tests/transcript/faulty_troll.py", tie_break, "a win scores 0"]
    )
    status, report = checker("check", KIT / f"win-{tie_break}", "--command", f"{command} {{args}}")
    assert status == 1
    assert "follows typed line 16" in report
