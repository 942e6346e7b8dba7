"""Which rule to fix first: the broken one that kept another from being tested."""

from collections import Counter

from middleearth.grader._grade import NotGraded
from middleearth.grader._rules import Findings

from .blame import ROUND_RULES, Charge
from .play import Game
from .rounds import Expected


def cause(untested: str, findings: Findings, game: Game, charges: list[Charge]) -> str:
    """NotGraded if no fault of the submission explains it."""
    suspects = ["deal", "pieces"] if game.can_place else ["pieces", "deal"]
    if untested == "points" and not findings.is_broken("deal"):  # It needs a game that was won.
        suspects = [*_what_stopped("win", charges), "win"]
    elif untested in ROUND_RULES:
        suspects = [*_what_stopped(untested, charges), *suspects]
    for rule in (*suspects, *ROUND_RULES):
        if findings.is_broken(rule):
            return rule
    raise NotGraded(f"the rule `{untested}` could not be tested, and no fault explains why")


def _what_stopped(untested: str, charges: list[Charge]) -> list[str]:
    """The rules to which the rounds that should have tested it were charged, the commonest first.

    After those come the rules that ended games on the way to the treasure.
    """
    trying: Counter[str] = Counter()
    on_the_way: Counter[str] = Counter()
    for round_, rule, _ in charges:
        expected, ruling = round_.expected, round_.ruling
        if untested in _rules_tried(expected) and untested not in ruling.passed:
            trying[rule] += 1
        elif expected.rule == "move" and expected.move in "dr" and not ruling.next:
            on_the_way[rule] += not expected.ending
    return [rule for rule, _ in trying.most_common() + on_the_way.most_common()]


def _rules_tried(expected: Expected) -> tuple[str, ...]:
    if expected.ending:
        return (expected.ending,)
    return ("move", "chase", "board") if expected.rule == "move" else (expected.rule,)
