"""What slips cost a Fellowship, for the benchmark."""

from helpers import gradebook
from students.lotr.slips import ANSWER, solve

from middleearth import grader


def ticks_lost(slips, folder, answer=ANSWER):
    """For each slip, the rules of the Fellowship that it costs."""
    for number, (_, *edits) in enumerate(slips.values()):
        (folder / f"class/{number}").mkdir(parents=True)
        solve(edits, folder / f"class/{number}", answer)
    options = ["--out", str(folder), "--game", "lotr", "--points", "29"]
    assert grader.main(["class", str(folder / "class"), *options]) == 0
    return {
        name: {rule for rule in list(row)[3:-2] if row[rule] != "1"}
        for name, row in zip(slips, gradebook(folder), strict=True)
    }
