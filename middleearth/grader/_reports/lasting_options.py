"""upload-options.txt: the options that a later run must repeat, one to a line."""

import re
from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import read_text
from middleearth.grader._grade import Rule, Scale

_NAME = re.compile(r"--(waive|weight) [^=]+|\S+")  # With its rule, but with no value.


def as_lines(options: Namespace) -> list[str]:
    lines = [f"--waive {rule}" for rule in options.waive]
    lines += [f"--weight {rule}={weight:.15g}" for rule, weight in options.weight]
    lines += ["--strict"] if options.strict else []
    lines += [f"--points {options.points:.15g}"] if options.points is not None else []
    return lines + ([f'--comments "{options.comments}"'] if options.comments else [])


def read(record: Path) -> list[str] | None:
    """None if there is no record, as in a folder from an early version."""
    with suppress(InputError, OSError):
        return [line.strip() for line in read_text(record).split("\n") if line.strip()]
    return None


def left_out(old: list[str], new: list[str]) -> list[str]:
    """The old lines whose option is not among the new ones, with whatever value."""
    names = [name[0] for name in map(_NAME.match, new) if name]
    return [line for line in old if (name := _NAME.match(line)) and name[0] not in names]


def scale_of(lines: list[str], rules: Mapping[str, Rule], total: float) -> Scale | None:
    """`total` counts if there is no --points. None if a line cannot be read."""
    weights, waived = {}, []
    with suppress(ValueError):
        for line in lines:
            match line.replace("=", " ").split():
                case ["--waive", rule]:
                    waived.append(rule)
                case ["--weight", rule, weight]:
                    weights[rule] = float(weight)
                case ["--points", points]:
                    total = float(points)
                case ["--strict"] | ["--comments", *_]:
                    pass
                case _:
                    return None
        scale = Scale(rules, total, weights, waived, "--strict" in lines)
        return scale if any(scale.weights.values()) else None
    return None
