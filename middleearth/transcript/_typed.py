"""An answer that was copied from a terminal, where the typed lines show among the printed ones."""

from collections.abc import Collection
from typing import Any

from middleearth._harness.files import with_final_newline
from middleearth.transcript._comparing import normalize

_MOST_READINGS = 20  # There are more only if line after line equals a typed one.

# How many typed lines and how many printed lines are used up, and the prompts on the next line.
Reading = tuple[int, int, str]


def without_typed(
    answer: str, typed: str, actual: str, ignore: Collection[str], tolerance: float | None
) -> list[str]:
    """The answer with every typed line taken out once, in the ways that best fit `actual`.

    A line that ends in the next typed line may have been typed or printed, so both are tried.
    """
    keys, lines = typed.split("\n")[:-1], with_final_newline(answer).split("\n")[:-1]
    unread = iter(lines)
    if not keys or not all(any(line.endswith(key) for line in unread) for key in keys):
        return []
    skips_blanks = "blank-lines" in ignore
    rows = [row for row in actual.split("\n") if row.strip() or not skips_blanks]
    texts: dict[Reading, Any] = {(0, 0, ""): None}  # Each is the text before, and its last line.
    for line in lines:
        fitting, unfitting = dict[Reading, Any](), dict[Reading, Any]()
        for (used, row, start), text in texts.items():
            if used < len(keys) and line.endswith(keys[used]):
                fitting[used + 1, row, start + line.removesuffix(keys[used])] = text
            whole, printed = start + line, "".join(rows[row : row + 1])
            is_skipped = skips_blanks and not whole.strip()
            fits = is_skipped or len(set(normalize(whole, printed, ignore, tolerance))) == 1
            (fitting if fits else unfitting)[used, row + (not is_skipped), ""] = text, f"{whole}\n"
        readings = fitting or unfitting  # After a real difference it goes on, for the report.
        texts = {reading: readings[reading] for reading in sorted(readings)[-_MOST_READINGS:]}
    return [_joined(text) + start for (used, _, start), text in texts.items() if used == len(keys)]


def _joined(text: Any) -> str:
    lines = []
    while text:
        text, line = text
        lines.append(line)
    return "".join(reversed(lines))
