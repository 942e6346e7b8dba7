"""The referee: runs every check on a submission, and gives a verdict on each rule."""

from fractions import Fraction

from middleearth.grader._grade import Fault, Verdict
from middleearth.grader._probe.client import Probe
from middleearth.grader._rules import RULES, Findings

from .blame import check_rounds
from .causes import cause
from .deals import SEEDS, check_deals, deal, good_boards
from .getters import check_getters, check_points
from .helpers import check_helpers, check_pieces
from .resets import check_resets

_KEEP_AS_GIVEN = (
    "To try a helper, the grader puts pieces on the board and sets their life. For that, keep "
    "the skeleton's member variable for the board, and GamePiece, as they were given."
)


def judge_game(probe: Probe) -> list[Verdict]:
    """NotGraded if a rule went untested through no fault of the submission."""
    findings = Findings()
    if fault := check_pieces(probe):
        findings.add_fault("pieces", fault)
    else:
        findings.add_pass("pieces")
    game, getter_findings = check_getters(probe, pieces_are_right=not fault)
    findings.add_all(getter_findings)
    boards = deal(game, SEEDS)
    round_findings, rounds, charges = check_rounds(game, good_boards(boards))
    # The deal's check needs to know what the rounds found. But a rule shows only its first fault,
    # and where both find one, the deal's is the cause: "a new Player has 150 life points" helps
    # more than "the player stayed in place for move 16". So the deal's findings are added first.
    findings.add_all(check_deals(game, boards, round_findings))
    findings.add_all(round_findings)
    findings.add_all(check_resets(game, boards, rounds, findings))
    findings.add_all(check_points(game, rounds, findings))

    def verdict(rule: str) -> Verdict:
        if rule == "helpers" and game.can_place:
            return check_helpers(game)
        if rule == "helpers" and not (findings.is_broken("pieces") or findings.is_broken("deal")):
            return Verdict(rule, Fraction(0), (Fault(_KEEP_AS_GIVEN),), "the given code")
        if not findings.is_tested(rule):
            return Verdict(rule, Fraction(0), blocked_by=cause(rule, findings, game, charges))
        if findings.is_broken(rule):
            return Verdict(rule, Fraction(0), (findings.faults[rule],))
        return Verdict(rule, Fraction(1))

    return list(map(verdict, RULES))
