"""A small seeded sample of the slips that the benchmark measures."""

from skips import needs_java
from students.troll.fairness import figures, sample
from students.troll.mistakes import MISTAKES, edited, solution
from students.troll.model import sort_submission


@needs_java
def test_one_slip_costs_little_and_never_nothing(tmp_path):
    found = figures(sample(seed=0, count=8, folder=tmp_path))
    assert found["of those, score 100"] == found["of those, lose more than a helper"] == 0
    assert found["median loss"] <= 14


@needs_java
def test_the_model_tells_a_right_game_from_a_nearly_right_one():
    assert sort_submission(solution("java-2")) == "harmless"
    assert sort_submission(edited(MISTAKES["hitting a wall is free"][1])) != "harmless"
