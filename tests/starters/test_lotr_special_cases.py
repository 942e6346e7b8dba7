"""Each special case in the Fellowship's tests is there so that some slip costs no further rule.

Without one of them, such as an `unless_broken`, a row of this table fails. Give a new one a row.
"""

import ast
from graphlib import TopologicalSorter

import pytest
from helpers import ROOT, bare_python
from students.lotr.slips import (
    ANSWER,
    BROKEN_PROMISES,
    FAIR,
    LATER,
    RARE,
    SLIPS,
    WITHOUT_A_STEP,
    WRONG_RANGES,
    solve,
)
from students.lotr.unseen_slips import ANSWER_2, SEEN

# For each slip, tests of other rules, which must still pass.
SPARED = {
    "the attack menu is not written yet": [7, 9, 12],
    "Boromir is taken from the corner": [7, 28],
    "Boromir's row and column are swapped in a move": [10, 11, 13],
    "5 does not pass": [10, 11, 14],
    "the game is lost while the hobbits live": [10, 15, 19, 20, 21],
    "the cheat menu uses up the move": [12, 38],
    "5 is taken for an occupied square": [14, 15, 20, 28],
    "the cheat menu closes after any choice": [17],
    "Boromir's damage is rolled, and never dealt": [17],
    "the cheat menu's keys are swapped": [17, 38],
    "an orc walks over others": [18],
    "Boromir rolls 0 to 3": [18],
    "an orc crashes after its roll, with one display in a turn": [18, 24],
    "Boromir's old square is not emptied": [21],
    "the hobbits' search checks no bounds": [21],
    "the hobbits count their steps": [21, 24, 25],
    "an orc steps onto hobbits beside it": [21, 32],
    "Boromir's kills are removed only at exactly 0": [22],
    "the hobbits go two squares south": [23],
    "orcs trample, and the hobbits leave by the exit": [23],
    "the hobbits do not look ahead": [24],
    "the hobbits' move": [25, 41],
    "a dead orc is removed from its starting square": [26],
    "the orcs' attacks are not written yet": [28],
    "an orc rolls 1 to 8": [29],
    "has_moved is never set": [29, 31],
    "an orc may step off the grid": [30, 33, 42],
    "an orc crashes at the edge": [32],
    "only goblins move": [32],
    "the hobbits always hide": [34, 38],
    "an orc's search stops a column short": [35],
    "only goblins attack": [35],
    "Boromir attacks before he moves": [35, 38],
    "0 hit points is alive": [40],
    "cheat mode is read from the debug flag": [41],
    "an orc's search checks no bounds": [41],
    "the orcs freeze after one move": [42],
    "the hobbits' attack": [42],
    "the orcs' attacks": [42],
    "display() crashes without the hobbits": [42],
}
EDITS = {
    name: row[1:] for name, row in (FAIR | SLIPS | WITHOUT_A_STEP | WRONG_RANGES | SEEN).items()
}
EDITS |= {name: row[2:] for name, row in LATER.items()}
EDITS |= {name: row[2] for name, row in BROKEN_PROMISES.items()} | RARE


@pytest.mark.usefixtures("lotr_starter")
@pytest.mark.parametrize("slip", SPARED)
def test_a_slip_does_not_fail_the_tests_of_other_rules(slip):
    solve(EDITS[slip], answer=ANSWER_2 if slip in SEEN else ANSWER)
    status, output = bare_python("-m", "unittest", *(f"-k=test_{n:02}_" for n in SPARED[slip]))
    assert status == 0, output
    assert f"Ran {len(SPARED[slip])} test" in output


def test_no_test_depends_on_itself():
    tree = ast.parse((ROOT / "middleearth/_starters/lotr/test_lotr.py").read_text())
    methods = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    tests = {int(name[5:7]): name for name in methods if name.startswith("test_")}

    def needs(method):
        for node in ast.walk(method):
            if getattr(node, "attr", "") in methods:
                yield node.attr
            if getattr(getattr(node, "func", 0), "attr", "") in ("unless_broken", "passes"):
                yield from (
                    tests[n.value] for n in ast.walk(node) if getattr(n, "value", 0) in tests
                )

    order = TopologicalSorter({name: set(needs(node)) for name, node in methods.items()})
    names = list(order.static_order())  # This raises CycleError.
    assert names.index(tests[30]) < names.index(tests[18])
