"""The referee: runs every check on a submission, and gives a verdict on each rule."""

from fractions import Fraction

from middleearth.grader._probe.client import Probe
from middleearth.grader._rules import RULES, Fault, Findings, NotGraded, Verdict

from .blame import ROUND_RULES, check_rounds
from .deals import SEEDS, check_deals, deal, good_boards
from .getters import check_getters, check_points
from .helpers import check_helpers, check_pieces
from .resets import check_resets

_KEEP_AS_GIVEN = (
    "To try a helper, the grader puts pieces on the board and sets their life. For that, keep "
    "the skeleton's member for the board, and the methods of GamePiece, as they were given."
)


def judge_game(probe: Probe) -> list[Verdict]:
    """NotGraded if a rule went untested through no fault of the submission."""
    findings: Findings = {"pieces": check_pieces(probe)}

    def add(more: Findings) -> None:
        """Keep each rule's first fault. A fault outweighs any number of passes."""
        findings.update({rule: findings.get(rule) or more[rule] for rule in more})

    game, wrong_getters = check_getters(probe, pieces_are_right=not findings["pieces"])
    add(wrong_getters)
    boards = deal(game, SEEDS)
    round_findings, rounds = check_rounds(game, good_boards(boards))
    add(check_deals(game, boards, round_findings))
    add(round_findings)
    add(check_resets(game, boards, rounds, findings))
    add(check_points(game, rounds, findings))
    if game.can_place:
        helpers = check_helpers(game)
    elif findings["pieces"] or findings["deal"]:
        helpers = _verdict("helpers", findings)
    else:
        helpers = Verdict("helpers", Fraction(0), (Fault(_KEEP_AS_GIVEN),), "the given code")
    return [helpers if rule == "helpers" else _verdict(rule, findings) for rule in RULES]


def _verdict(rule: str, findings: Findings) -> Verdict:
    if rule not in findings:
        return Verdict(rule, Fraction(0), blocked_by=_cause(rule, findings))
    fault = findings[rule]
    return Verdict(rule, Fraction(0), (fault,)) if fault else Verdict(rule, Fraction(1))


def _cause(untested: str, findings: Findings) -> str:
    """The broken rule that kept this one from being tested."""
    for rule in (*RULES[untested].needs.split(), "pieces", "deal", *ROUND_RULES):
        if findings.get(rule):
            return rule
    raise NotGraded(f"the rule `{untested}` could not be tested, and no fault explains why")
