"""How fairly the grader prices one slip: random single edits of the right solutions.

The benchmark takes a large sample of these, and test_fairness.py a small one.
"""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

from helpers import gradebook, write
from students.troll.mistakes import SOLUTIONS, solution
from students.troll.model import sort_submission

from middleearth import grader

FLIPS = {"==": "!=", "!=": "==", "<": "<= >", ">": ">= <", "<=": "< >=", ">=": "> <="}
AND_OR = {"&&": "||", "||": "&&", "and": "or", "or": "and"}
ROW_COL = {"row": "col", "Row": "Col", "ROW": "COL", "col": "row", "Col": "Row", "COL": "ROW"}
NO_PIECES = ["None", '" "', "EmptyPiece"]
ARGUMENT = r"[\w.]+(?:\[\d\])?"


class Slip(NamedTuple):
    solution: str
    kind: str
    number: int  # Of the line, counted from 0.
    line: str  # What the line becomes.

    def files(self):
        files = solution(self.solution)
        name = "TrollGame.java" if "TrollGame.java" in files else "troll_game.py"
        lines = files[name].split("\n")
        lines[self.number] = self.line
        return files | {name: "\n".join(lines)}


class Result(NamedTuple):
    slip: Slip
    breaks_handout: bool  # As the model sees it.
    loss: float
    helpers_loss: float
    report: Path


def edits_of(line, is_java):
    """Each kind of slip that can be made in a line, and the line that it gives."""

    def replacing(pattern, options_for):
        for match in re.finditer(pattern, line):
            for option in options_for(match):
                yield line[: match.start()] + option + line[match.end() :]

    if line.endswith(";") if is_java else not line.endswith((":", "(")):
        yield "delete", re.sub(r"\S.*", ";" if is_java else "pass", line, count=1)
    for kind, pattern, options_for in (
        ("comparison", r"(?<= )([=!<>]=|[<>])(?= )", lambda match: FLIPS[match[0]].split()),
        ("off by one", r"\b\d+\b", lambda match: [str(int(match[0]) + by) for by in (1, -1)]),
        ("row and column", "|".join(ROW_COL), lambda match: [ROW_COL[match[0]]]),
        (
            "arguments",
            rf"(?<=[( ])({ARGUMENT}), ({ARGUMENT})(?=[,)])",
            lambda m: [f"{m[2]}, {m[1]}"],
        ),
        ("no piece", r"(new )?EmptyPiece\(\)", lambda _: ["null"] if is_java else NO_PIECES),
        ("and/or", r"&&|\|\||\band\b|\bor\b", lambda match: [AND_OR[match[0]]]),
    ):
        yield from ((kind, edited) for edited in replacing(pattern, options_for))


def all_slips(name):
    """The slips in the method bodies that a student writes. A slip uses only names that exist."""
    is_java = name.startswith("java")
    text = solution(name)["TrollGame.java" if is_java else "troll_game.py"]
    method, known = "", set()
    for number, line in enumerate(text.split("\n")):
        code = line.split("//")[0].rstrip()
        if heading := re.match(r"    (def|public|private) [^(=]*?(\w+)\(.*?\)", code):
            method = heading[2] if text.index("class TrollGame") < text.rindex(line) else ""
            body = re.split(r"\n    (?:def|public|private) ", text[text.rindex(line) + 1 :])[0]
            known = {
                *re.findall(r"\w+", body),
                *re.findall(r"\w*(?:_cur|cur[PT]|ROWS|COLS)\w*", text),
            }
        if method and "game_str" not in method and "GameStr" not in method and code.strip():
            for kind, edited in edits_of(code, is_java):
                keeps_heading = not heading or edited.startswith(heading[0])
                new_names = set(re.findall(r"[A-Za-z_]\w*", edited)) - known
                if (
                    edited != code
                    and keeps_heading
                    and new_names <= {"pass", "and", "or", "null", "None"}
                ):
                    yield Slip(name, kind, number, edited)


def sample(seed, count, folder, names=SOLUTIONS):
    """Grade `count` random slips that compile, as many from each solution and of each kind."""
    chooser, slips = random.Random(seed), []
    pools = {name: list(all_slips(name)) for name in names}
    with ThreadPoolExecutor(2) as pool:
        while len(slips) < count:
            batch = []
            for index in range(len(slips), count):
                left = pools[names[index % len(names)]]
                kind = chooser.choice(sorted({slip.kind for slip in left}))
                batch.append(chooser.choice([slip for slip in left if slip.kind == kind]))
                left.remove(batch[-1])
            sorts = pool.map(lambda slip: sort_submission(slip.files()), batch)
            slips += [pair for pair in zip(batch, sorts, strict=True) if pair[1] != "no program"]
    for number, (slip, _) in enumerate(slips):
        write(folder / "class" / str(number), slip.files())
    assert grader.main(["class", str(folder / "class"), "--out", str(folder)]) == 0
    return [
        Result(
            slip,
            sort != "harmless",
            100 - float(row["score"]),
            10 - float(row["helpers"]),
            folder / f"feedback/{row['student']}_report.txt",
        )
        for (slip, sort), row in zip(slips, gradebook(folder), strict=True)
    ]


def figures(results):
    losses = [result.loss for result in results if result.breaks_handout]
    harmless = [result for result in results if not result.breaks_handout]
    return {
        "break the handout": len(losses),
        "of those, score 100": losses.count(0),
        "median loss": median(losses),
        "% that lose over 25": round(100 * sum(loss > 25 for loss in losses) / len(losses), 1),
        "% that lose over 50": round(100 * sum(loss > 50 for loss in losses) / len(losses), 1),
        "harmless": len(harmless),
        "of those, lose more than a helper": sum(r.loss > r.helpers_loss for r in harmless),
    }
