"""An answer that was copied from a terminal, where the typed lines show among the printed ones.

A line that ends in the next key (typed line) was either printed, or is a prompt and that key.
A depth-first search looks for a reading that takes out every key and leaves the program's output.
"""

from collections.abc import Callable, Collection
from itertools import combinations, product
from pathlib import Path
from typing import Any, NamedTuple

from middleearth._harness.files import common_start, with_final_newline
from middleearth.transcript._comparing import first_difference, normalize

_SPARE_STEPS = 200_000  # Besides five for each line. Only a long run of like lines needs them.


class TooManyReadings(Exception):
    """The search gave up, so nothing is known about the output."""


class OutOfTime(Exception):
    """The same, because the caller had no more time."""


class Reading(NamedTuple):
    """One way to read the start of the answer."""

    line: int = 0  # The next line of the answer,
    key: int = 0  # the next key,
    row: int = 0  # and the next line of the output.
    prompts: str = ""  # What that row starts with.
    text: Any = None  # The answer so far without its keys: the earlier text, and the last piece.


def without_typed(
    answer: str,
    typed: str,
    actual: str,
    ignore: Collection[str],
    tolerance: float | None,
    has_time: Callable[[], bool] = lambda: True,
) -> list[str]:
    """The answer without its keys, as best fits `actual`; or nothing, if it lacks one of them.

    The search compares parts of lines, and there an option can mislead it. So it is repeated
    without those options, or ignoring more could turn a pass into a failure.
    """
    readings, has_given_up = [], False
    misleading = sorted({"spaces", "blank-lines"}.intersection(ignore))
    left_out = [names for count in range(3) for names in combinations(misleading, count)]
    for names, its_tolerance in product(left_out, dict.fromkeys([tolerance, None])):
        search = _Search(answer, typed, actual, set(ignore).difference(names), its_tolerance)
        if search.keys and search.last_chance[0] >= 0:
            try:
                readings.append(search.best_text(has_time))
            except TooManyReadings:
                has_given_up = True
                continue
            if not first_difference(Path(), readings[-1], actual, ignore, tolerance):
                return readings[-1:]
    if has_given_up:
        raise TooManyReadings
    return readings[:1]


class _Search:
    def __init__(
        self, answer: str, typed: str, actual: str, ignore: Collection[str], tolerance: float | None
    ) -> None:
        self.actual, self.ignore, self.tolerance = actual, ignore, tolerance
        self.skips_blanks = "blank-lines" in ignore  # Then a bare Enter need not show at all.
        self.lines = with_final_newline(answer).split("\n")[:-1]
        self.keys = typed.split("\n")[:-1]
        self.rows = [row for row in actual.split("\n") if row.strip() or not self.skips_blanks]
        # From each key on: the first key that must show, and the last line where it can do so.
        self.must_show = [len(self.keys)] * (len(self.keys) + 1)
        self.last_chance = [len(self.lines)] * (len(self.keys) + 1)
        shown, line = len(self.keys), len(self.lines)
        for key, text in reversed(list(enumerate(self.keys))):
            if text or not self.skips_blanks:
                ends = (n for n in reversed(range(line)) if self.lines[n].endswith(text))
                shown, line = key, next(ends, -1)
            self.must_show[key], self.last_chance[key] = shown, line

    def best_text(self, has_time: Callable[[], bool]) -> str:
        """That of a reading which matches, or else that of the one which gets furthest."""
        untried, seen, best = [Reading()], set(), Reading()
        while untried:
            reading = untried.pop()
            if (place := (*reading[:3], len(reading.prompts))) in seen:
                continue
            seen.add(place)
            if len(seen) > _SPARE_STEPS + 5 * len(self.lines):
                raise TooManyReadings
            if not has_time():
                raise OutOfTime
            if reading.line == len(self.lines):
                text = self.finished(reading)
                if not first_difference(Path(), text, self.actual, self.ignore, self.tolerance):
                    return text
            else:
                untried += self.next_readings(reading)
            if reading.row >= best.row:
                best = max(best, reading, key=self.progress)
        return self.finished(best)

    def next_readings(self, reading: Reading) -> list[Reading]:
        """Those with one more line that fit the output. The last is the most likely."""
        line, key, row, prompts, text = reading
        whole, printed = prompts + self.lines[line], self.row_text(row)
        is_skipped = self.skips_blanks and not whole.strip()
        fits = self.is_same(whole, printed)
        needs_enter = not self.skips_blanks or (whole and not fits)
        readings = []
        for used in {self.must_show[key]} | ({key} if needs_enter else set()):
            if used < len(self.keys) and self.lines[line].endswith(self.keys[used]):
                prompt = self.lines[line].removesuffix(self.keys[used])
                start = prompts + prompt
                if self.starts_with(printed, start):
                    readings.append(Reading(line + 1, used + 1, row, start, (text, prompt)))
        if fits or is_skipped:
            text = text, f"{self.lines[line]}\n"
            readings.append(Reading(line + 1, key, row + (not is_skipped), "", text))
        return list(filter(self.has_room_for_all_keys, readings))

    def has_room_for_all_keys(self, reading: Reading) -> bool:
        return reading.line <= self.last_chance[reading.key]

    def is_same(self, text: str, row: str) -> bool:
        return text == row or len(set(normalize(text, row, self.ignore, self.tolerance))) == 1

    def starts_with(self, row: str, text: str) -> bool:
        if row.startswith(text):
            return True
        start, whole = normalize(text, row, self.ignore, self.tolerance)
        return whole.startswith(start)

    def row_text(self, row: int) -> str:
        return self.rows[row] if row < len(self.rows) else ""

    def progress(self, reading: Reading) -> tuple[int, int]:
        """The row and the column up to which it fits the output."""
        line = "".join(self.lines[reading.line : reading.line + 1])
        rest = self.row_text(reading.row)[len(reading.prompts) :]
        return reading.row, len(reading.prompts) + len(common_start([line, rest]))

    def finished(self, reading: Reading) -> str:
        """Its text, and the rest without keys. A bare Enter fits any line, so it goes last."""
        pieces, text, key = [], reading.text, self.must_show[reading.key]
        while text:
            text, piece = text
            pieces.append(piece)
        pieces.reverse()
        for number, line in enumerate(self.lines[reading.line :], reading.line):
            typed = self.keys[key] if key < len(self.keys) else ""
            if (typed and line.endswith(typed)) or number == self.last_chance[key]:
                pieces.append(line.removesuffix(typed))
                key = self.must_show[key + 1]
            else:
                pieces.append(f"{line}\n")
        return "".join(pieces)
