"""Whether a fault costs the same, however the game is built and whatever else is wrong.

builds/ holds a base game in each language, and the methods that other builds have in place of
the base's. Wherever fault("name") stands, it becomes true or false.
"""

import random
import re
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from helpers import gradebook, lost_rules, write
from students.troll.mistakes import solution
from students.troll.model import drive

from middleearth import grader

BUILDS = sorted(path.name for path in Path(__file__).parent.glob("builds/*.*"))
RULE_OF = {
    "the troll shows as t": "pieces",
    "no board without a seed": "deal",
    "deals onto the treasure": "deal-treasure",
    "draws the column first": "seed",
    "ignores d": "move",
    "ignores l": "move",
    "ignores r": "move",
    "wraps at the top": "wall",
    "crashes at the left": "wall",
    "a wall is free": "life",
    "a dead player moves": "life",
    "starts with 150": "life",
    "aims at the old square": "chase",
    "closes rows first": "chase",
    "survives being caught": "caught",
    "survives stepping onto the troll": "onto-troll",
    "a win needs life": "win",
    "a win scores 0": "points",
    "leaves a trail": "board",
    "swaps the treasure": "board",
    "leaves no piece behind": "board",
    "a reset keeps the square": "reset",
    "a reset keeps the loss": "reset",
    "a reset keeps the life": "reset",
    "a reset makes a generator": "reset",
}
# In these pairs, the first fault keeps the second one's line from ever running.
HIDING = [("ignores l", "crashes at the left")]
PROPERTY = """
    _life_points = property(lambda self: self.hp, lambda self, hp: setattr(self, "hp", hp))

    def get_life_points("""
PIECE_EDITS = {
    "coordinates.java": [("private int life", "protected int life"), ("lifePoints", "health")],
    "blocks.java": [("private int life", "private double life"), ("return lifePoints;", "return (int) lifePoints;")],
    "own-troll.java": [("Points) { super(initPoints); }\n\n    public String getType() { return \"Tr", "Points) { super(500); }\n\n    public String getType() { return \"Tr")],
    "scanning.py": [("\n    def get_life_points(", PROPERTY)],
    "is-alive.py": [("._life_points", ".__points")],
}  # fmt: skip
METHOD = r"(?ms)^    (?:def|p\w+ \S+) (\w+)\([^\n]*[:{]\n.*?(?=^    (?:def|p\w+) |^}|\Z)"


class Case(NamedTuple):
    build: str
    faults: tuple[str, ...] = ()

    def files(self):
        def value(match):
            is_on = match[1] in self.faults
            return str(is_on).lower() if self.build.endswith(".java") else str(is_on)

        return {
            name: re.sub(r'fault\("(.+?)"\)', value, text)
            for name, text in template(self.build).items()
        }


class Result(NamedTuple):
    case: Case
    score: float
    report: str

    @property
    def is_exact(self):
        """Whether it lost just the rules of its faults, helpers aside."""
        lost = lost_rules(self.report) - {"helpers"}
        return lost == {RULE_OF[fault] for fault in self.case.faults}


def template(build):
    folder, is_java = Path(__file__).parent / "builds", build.endswith(".java")
    game = (folder / f"base{Path(build).suffix}").read_text()
    if not build.startswith("base"):
        own = (folder / build).read_text().removeprefix("class TrollGame:")
        replaced = re.findall(METHOD, own)
        game = re.sub(METHOD, lambda method: "" if method[1] in replaced else method[0], game)
        game = game.removesuffix("}\n") + own + "}\n" if is_java else game + own
    files = solution("java" if is_java else "python")
    files.pop("TrollGame.java", None)
    symbol = '{} ? "t" : "T"' if is_java else '"t" if {} else "T"'
    edits = [('"T"', symbol.format('fault("the troll shows as t")')), *PIECE_EDITS.get(build, [])]
    for old, new in edits:
        assert any(old in text for text in files.values())
        files = {name: text.replace(old, new) for name, text in files.items()}
    if is_java:
        return files | {"TrollGame.java": game}
    return {"troll_game.py": files["troll_game.py"].split("class TrollGame")[0] + game}


def faults_of(build):
    return [fault for fault in RULE_OF if f'"{fault}"' in "".join(template(build).values())]


def singles():
    return [Case(build, (fault,)) for build in BUILDS for fault in faults_of(build)]


def pairs(seed, count):
    """Random pairs of faults that break different rules."""
    every = [
        Case(build, pair)
        for build in BUILDS
        for pair in combinations(faults_of(build), 2)
        if RULE_OF[pair[0]] != RULE_OF[pair[1]] and pair not in HIDING
    ]
    return random.Random(seed).sample(every, count)


def grade(cases, folder):
    for number, case in enumerate(cases):
        write(folder / "class" / str(number), case.files())
    assert grader.main(["class", str(folder / "class"), "--out", str(folder)]) == 0
    return [
        Result(case, float(row["score"] or "nan"), report.read_text())
        for case, row in zip(cases, gradebook(folder), strict=True)
        for report in [folder / f"feedback/{row['student']}_report.txt"]
    ]


CLAIM = re.compile(
    r"Seed (\d+)(?:, moves:((?:\s+[udlr]\b)+)|, before any move)"
    r"(,\s+then\s+a\s+reset)?\.?(?:\s+The\s+next\s+move\s+was\s+(\w)\.)?\n((?:    .*\n)*)"
)


def claims(result):
    """For each example with a seed: whether the public methods show what the report says."""
    for seed, moves, reset, last, boards in CLAIM.findall(result.report):
        moves = "".join(moves.split()) + ("n" if reset else "") + last
        states, has_crashed = drive(result.case.files(), [(seed, moves or ".")])
        title, *rows = boards.splitlines() or [""]
        if "yours" not in title:  # A crash, or the treasure's points.
            yield has_crashed or states[-1].split()[2] != "500"
        elif has_crashed:
            yield False
        else:
            start = title.index("yours")
            outcome = title[start : start + 23]
            shown = "".join(row[start : start + 21] for row in rows[:8])
            wins, loses, _, board = states[-1].split(" ", 3)
            said = str("won" in outcome), str("lost" in outcome), shown
            yield (wins.title(), loses.title(), board) == said


def figures(results):
    right, ones, twos = ([r for r in results if len(r.case.faults) == n] for n in (0, 1, 2))
    score = {result.case: result.score for result in results}

    def rises(result):
        """Whether fixing one of two faults lowers the score."""
        build, faults = result.case
        return any(score.get(Case(build, (fault,)), 100) < result.score for fault in faults)

    replayed = [is_true for result in results for is_true in claims(result)]
    return {
        "right games": len(right),
        "of those, score 100": sum(result.score == 100 for result in right),
        "single faults": len(ones),
        "of those, cost just their rule": sum(result.is_exact for result in ones),
        "of those, are free": sum(result.score == 100 for result in ones),
        "pairs": len(twos),
        "of those, cost just their rules": sum(result.is_exact for result in twos),
        "of those, lose by a fix": sum(map(rises, twos)),
        "examples replayed": len(replayed),
        "of those, are false": replayed.count(False),
    }
