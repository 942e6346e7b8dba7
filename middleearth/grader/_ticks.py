"""From the results of the Fellowship's tests to its ticks. An error is told just once."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from middleearth.grader._grade import Fault, Grade, Note, Verdict

Broken = dict[tuple[str, str], list[str]]  # For each error, the rules that it breaks.


class Failure(NamedTuple):
    """Why a test failed. The other fields are those of the runner's Cause, if it had one."""

    sentence: str
    what: str = ""
    place: str = ""
    doubt: str = ""
    missing_file: str = ""

    @property
    def error(self) -> tuple[str, str]:
        """The same for two failures only if they show one crash or one loop."""
        return self.what, self.place

    def as_fault(self, start: str) -> Fault:
        return Fault(f"{start} {self.sentence}", missing_file=self.missing_file)


def grade_of(results: dict[str, dict[str, Failure | None]], notes: list[Note]) -> Grade:
    """The results are by rule, and then by the number of the test. None is a pass."""
    failures = [(rule, n, f) for rule in results for n, f in results[rule].items() if f]
    rules_with: Broken = defaultdict(list)
    for rule, _, failure in failures:
        if failure.what and rule not in rules_with[failure.error]:
            rules_with[failure.error].append(rule)

    faults: dict[str, list[Fault]] = {rule: [] for rule in results}
    told = set()
    for rule, number, failure in failures:
        if failure.what and (rule, failure.error) in told:
            continue
        told.add((rule, failure.error))
        first, *others = rules_with.get(failure.error, [rule])
        if rule == first:
            fault = failure.as_fault(f"Test {number}:")._replace(also_breaks=tuple(others))
        else:
            error = f"The error at {failure.place}" if failure.place else "The same error"
            fault = Fault(f"Test {number}: {error}, which is told under {first}.", told_under=first)
        faults[rule].append(fault)

    verdicts = [Verdict(rule, Fraction(not found), tuple(found)) for rule, found in faults.items()]
    broken = [rule for rule in faults if faults[rule]]
    return Grade(verdicts, notes, {}, remarks=_advice(broken, rules_with))


def _advice(broken: list[str], rules_with: Broken) -> tuple[str, ...]:
    (_, place), rules = max(
        rules_with.items(), key=lambda item: len(item[1]), default=(("", ""), [])
    )
    if len(rules) > 1:
        return (f"One error breaks {len(rules)} rules, so fix {place or rules[0]} first.",)
    return (f"One bug can break several rules, so fix {broken[0]} first.",) if broken[1:] else ()
