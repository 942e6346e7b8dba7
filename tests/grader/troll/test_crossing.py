"""A small seeded sample of the builds and faults that the benchmark crosses."""

import random

import pytest
from skips import needs_java
from students.troll.crossing import BUILDS, RULE_OF, Case, claims, faults_of, grade, pairs, singles

pytestmark = needs_java

SAMPLES = {
    "right": [Case(build) for build in BUILDS],
    "chosen": [
        Case("coordinates.java", ("ignores r",)),
        Case("own-troll.java", ("ignores l",)),
        Case("blocks.java", ("crashes at the left", "a reset keeps the life")),
        Case("is-alive.py", ("a wall is free",)),
        Case("own-members.py", ("starts with 150",)),
    ],
    "random": random.Random(0).sample(singles(), 4) + pairs(0, 4),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """As one class, the samples share a javac."""
    cases = [case for sample in SAMPLES.values() for case in sample]
    return {result.case: result for result in grade(cases, tmp_path_factory.mktemp("crossing"))}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_fault_costs_its_own_rule_and_its_example_is_true(graded, name):
    results = [graded[case] for case in SAMPLES[name]]
    for result in results:
        assert result.is_exact, result.report
        assert (result.score == 100) == (name == "right"), result.report
    replayed = [is_true for result in results for is_true in claims(result)]
    assert all(replayed)
    assert len(replayed) >= (0 if name == "right" else 4)


def test_a_false_example_is_noticed(tmp_path):
    [result] = grade([Case("base.py", ("survives being caught",))], tmp_path)
    assert list(claims(result)) == [True]
    assert list(claims(result._replace(case=Case("base.py")))) == [False]


def test_each_build_has_about_twenty_faults():
    assert all(20 <= len(faults_of(build)) <= len(RULE_OF) for build in BUILDS)
