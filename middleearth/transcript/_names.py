"""What the name of a file or a folder says: whether it is for input or for an answer."""

import re
from pathlib import Path

SUFFIXES = (".run", ".in", ".out")
ANSWER_SUFFIXES = (".ans", ".expected", ".expect")  # Best first.
INPUT_SUFFIXES = ("", ".in", ".input", ".txt")
INPUT_WORDS = ["in", "input", "inputs"]
# Best first.
ANSWER_WORDS = "expected expected_output ans answer answers out output outputs expect".split()
_ROLE_WORD = re.compile(rf"(?<![^\W\d_])({'|'.join(INPUT_WORDS + ANSWER_WORDS)}|txt)(?![^\W\d_])")
# input.txt, input_07.txt, test1_in.txt, NAME.input
INPUT_NAME = re.compile(r"(.*[-_. \d]|)(in|input)([-_ ]?\d*(?:\.txt)?)", re.IGNORECASE)


def with_suffix(stem: Path, suffix: str) -> Path:
    """NAME plus a suffix. Path's own method would drop the TAG of NAME.TAG."""
    return stem.with_name(stem.name + suffix)


def is_for_inputs(folder: Path) -> bool:
    return folder.resolve().name.lower() in INPUT_WORDS


def is_answer(file: Path) -> bool:
    name = file.name.lower()
    return name.startswith(("output", "expected")) or file.suffix[1:].lower() in ANSWER_WORDS


def roles(path: Path) -> set[str]:
    return set(_ROLE_WORD.findall(path.name.lower()))


def without_role(file: Path) -> str:
    """What an input's name shares with its answer's: "t-7" for input_t-7.txt and for T-7.out."""
    return _ROLE_WORD.sub("", file.name.lower()).strip("-_. ")


def other_words(file: Path) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", without_role(file)))
