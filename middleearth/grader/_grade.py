"""A grade as data, for either assignment; and the reasons for a 0 or for no grade."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple


class Note(NamedTuple):
    """Something about the files or the run, for the student and for the marker."""

    text: str
    may_cost_points: bool = True


class Rule(NamedTuple):
    points: int  # Its default weight.
    summary: str


class Crash(NamedTuple):
    """An exception; or, with the name "loop", a call that never returned."""

    name: str  # The exception's class.
    message: str
    method: str  # The method that the probe had called.
    line: str  # Such as TrollGame.java:57, if it was in the student's code.


class Fault(NamedTuple):
    """What went wrong, and how to see it."""

    problem: str
    example: str = ""  # The game that shows it, such as "Seed 1, moves: d r".
    boards: tuple[tuple[str, str], ...] = ()  # The title and the text of each board to show.
    crash: Crash | None = None
    missing_file: str = ""  # The name of a file that the game could not open.
    also_breaks: tuple[str, ...] = ()  # The other rules that this same error has broken.
    told_under: str = ""  # For each of those, the rule whose fault has the whole error.


class Verdict(NamedTuple):
    """How a submission did on one rule."""

    rule: str
    earned: Fraction  # From 0 to 1. Only `helpers` can be in between.
    faults: tuple[Fault, ...] = ()
    blocked_by: str = ""  # If this rule could not be tested, the broken one that is the cause.


class Grade(NamedTuple):
    verdicts: list[Verdict]
    notes: list[Note]
    sources: dict[str, str]  # The text of the student's files, by name.
    refusal: Fault | None = None  # Why nothing could be run, so that every rule scores 0.
    holds_work: bool = True  # Whether the submission has any of the assignment's files.
    remarks: tuple[str, ...] = ()  # For the student alone. The notes are for the marker too.
    without_strict: "Grade | None" = None  # If a new --strict may be why a mark falls.


def zero(rules: Iterable[str], refusal: Fault, notes: list[Note], sources: dict[str, str]) -> Grade:
    return Grade([Verdict(rule, Fraction(0)) for rule in rules], notes, sources, refusal)


class Scale:
    """What each rule is worth: the weights, scaled so that they add up to `total`."""

    def __init__(
        self,
        rules: Mapping[str, Rule],
        total: float,
        weights: Mapping[str, float],
        waived: Collection[str],
        is_strict: bool,
    ) -> None:
        self.rules = rules
        self.total = total
        self.is_strict = is_strict
        self.waived = waived  # Everyone gets the points for these rules.
        self.weights = {
            name: Fraction(str(weights.get(name, rule.points))) for name, rule in rules.items()
        }

    def points(self, rule: str) -> Fraction:
        return self.weights[rule] * Fraction(str(self.total)) / sum(self.weights.values())

    def share(self, verdict: Verdict) -> Fraction:
        return Fraction(1) if verdict.rule in self.waived else verdict.earned

    def earned(self, verdict: Verdict) -> Fraction:
        return self.share(verdict) * self.points(verdict.rule)

    def score(self, grade: Grade) -> Fraction:
        grade = grade if self.is_strict else grade.without_strict or grade
        return rounded(sum(map(self.earned, grade.verdicts), Fraction(0)))

    def is_full_marks(self, grade: Grade) -> bool:
        return all(self.share(v) == 1 for v in grade.verdicts if self.weights[v.rule])


def rounded(points: Fraction, decimals: int = 2) -> Fraction:
    """With a half going up, as on the course sites."""
    return Fraction(int(points * 10**decimals + Fraction(1, 2)), 10**decimals)


class Refused(Exception):
    """The submission scores 0. The message tells the student why."""


class NotGraded(Exception):
    """The grader cannot tell what the work deserves, so there is no score at all."""


class SeveralGames(NotGraded):
    """It is unclear which game is meant. They may be a whole class's."""
