"""A student who does what the report says gets closer to full marks."""

import pytest
from helpers import lost_rules, run_grader, write
from students.troll.advice import Game, advice_in, follow


def test_after_the_named_fault_is_fixed_the_rule_is_tested_or_waits_for_another(tmp_path):
    steps = follow(seed=0, count=8, folder=tmp_path)
    assert len({step.game for step in steps}) >= 5
    assert [step for step in steps if step.verdict not in ("is tested", "waits for another")] == []


def report_on(tmp_path, *faults, has_own_members=False):
    files = Game(has_own_members, frozenset(faults)).files()
    return run_grader("grade", write(tmp_path, files))[1]


def test_the_advice_names_what_ended_the_rounds_and_not_another_broken_rule(tmp_path):
    report = report_on(tmp_path, "every move wins", "ignores l", "player_loses is unwritten")
    assert {"caught", "win"} <= lost_rules(report)
    assert set(advice_in(report).values()) == {"win"}


def test_a_game_with_its_own_members_is_not_staged_if_every_first_move_crashes(tmp_path):
    report = report_on(tmp_path, "the troll's step is unwritten", has_own_members=True)
    assert {rule for rule in lost_rules(report) if "?" not in rule} == {"chase", "helpers"}
    assert set(advice_in(report).values()) == {"chase"}


def test_a_dead_player_who_is_caught_on_the_trolls_trail_has_not_moved(tmp_path):
    report = report_on(tmp_path, "a move costs 100", "leaves a trail", has_own_members=True)
    assert lost_rules(report) == {"helpers", "life", "board", "win?"}


def broken_rules(report):
    return {rule for rule in lost_rules(report) if "?" not in rule} - {"helpers"}


@pytest.mark.parametrize(
    ("fault", "rule"), [("ignores every direction", "move"), ("every move wins", "win")]
)
def test_a_game_with_its_own_members_that_never_gets_going_breaks_one_rule(tmp_path, fault, rule):
    assert broken_rules(report_on(tmp_path, fault, has_own_members=True)) == {rule}


@pytest.mark.parametrize("has_own_members", [False, True])
@pytest.mark.parametrize(("other", "rule"), [("ignores r", "move"), ("every move wins", "win")])
def test_a_crash_in_plain_rounds_is_not_charged_to_a_wall_or_a_catch(
    tmp_path, other, rule, has_own_members
):
    faults = "the troll's step is unwritten", other
    broken = broken_rules(report_on(tmp_path, *faults, has_own_members=has_own_members))
    assert broken and broken <= {"chase", rule}
