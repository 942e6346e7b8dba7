"""From the results of the Fellowship's tests to its ticks. An error is told just once."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from middleearth.grader._grade import Fault, Grade, Note, Verdict


class Failure(NamedTuple):
    """Why a test failed. The other fields are those of the runner's Cause, if it had one."""

    sentence: str
    what: str = ""
    place: str = ""
    doubt: str = ""
    missing_file: str = ""

    def as_fault(self, start: str) -> Fault:
        return Fault(f"{start} {self.sentence}", missing_file=self.missing_file)


def grade_of(results: dict[str, dict[str, Failure | None]], notes: list[Note]) -> Grade:
    """The results are by rule, and then by the number of the test. None is a pass."""
    failures = [(rule, n, f) for rule in results for n, f in results[rule].items() if f]
    rules_at: dict[str, list[str]] = defaultdict(list)  # By the place of a crash or a loop.
    for rule, _, failure in failures:
        if failure.place and rule not in rules_at[failure.place]:
            rules_at[failure.place].append(rule)

    faults: dict[str, list[Fault]] = {rule: [] for rule in results}
    told = set()
    for rule, number, failure in failures:
        if failure.place and (rule, failure.place) in told:
            continue
        told.add((rule, failure.place))
        first, *others = rules_at.get(failure.place, [rule])
        if rule == first:
            fault = failure.as_fault(f"Test {number}:")._replace(also_breaks=tuple(others))
        else:
            problem = f"Test {number}: The error at {failure.place}, which is told under {first}."
            fault = Fault(problem, told_under=first)
        faults[rule].append(fault)

    verdicts = [Verdict(rule, Fraction(not found), tuple(found)) for rule, found in faults.items()]
    broken = [rule for rule in faults if faults[rule]]
    return Grade(verdicts, notes, {}, remarks=_advice(broken, rules_at))


def _advice(broken: list[str], rules_at: dict[str, list[str]]) -> tuple[str, ...]:
    place = max(rules_at, key=lambda place: len(rules_at[place]), default="")
    if (count := len(rules_at.get(place, []))) > 1:
        return (f"One error breaks {count} rules, so fix {place} first.",)
    return (f"One bug can break several rules, so fix {broken[0]} first.",) if broken[1:] else ()
