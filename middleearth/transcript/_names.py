"""What the name of a file or a folder says: whether it is for input or for an answer."""

import re
from pathlib import Path

SUFFIXES = (".run", ".in", ".out")
ANSWER_SUFFIXES = (".ans", ".expected", ".expect")  # Best first.
INPUT_SUFFIXES = ("", ".in", ".input", ".txt")
INPUT_WORDS = ["in", "input", "inputs"]
# Best first.
ANSWER_WORDS = "expected expected_output ans answer answers out output outputs expect".split()
_ROLES = "|".join([*INPUT_WORDS, *ANSWER_WORDS, "txt"])
_ROLE_WORD = re.compile(rf"(?<![^\W\d_])({_ROLES})(?![^\W\d_])")
_ROLE_SUFFIX = re.compile(rf"(\.[-_ \d]*({_ROLES})[-_ \d]*)?")
# input.txt, input_07.txt, test1_in.txt, NAME.input
INPUT_NAME = re.compile(r"(.*[-_. \d]|)(in|input)([-_ ]?\d*(?:\.txt)?)", re.IGNORECASE)


def with_suffix(stem: Path, suffix: str) -> Path:
    """NAME plus a suffix. Path's own method would drop the TAG of NAME.TAG."""
    return stem.with_name(stem.name + suffix)


def is_for_inputs(folder: Path) -> bool:
    return folder.resolve().name.lower() in INPUT_WORDS


def is_readme(file: Path) -> bool:
    """README.run, .in and .out are a case that somebody has named so."""
    return file.suffix.lower() in ("", ".txt") and without_role(file).split(".")[0] == "readme"


def has_answer_suffix(file: Path) -> bool:
    """None, .txt, or one such as .out. Beside a folder in/, even .in may be an answer's."""
    return bool(_ROLE_SUFFIX.fullmatch(file.suffix.lower()))


def is_answer(file: Path) -> bool:
    """The suffix decides, if it says anything: output_format.in is an input."""
    suffix = file.suffix.lower()
    if suffix in ("", ".txt"):
        return file.name.lower().startswith(("output", "expected"))
    return suffix[1:] in ANSWER_WORDS


def roles(path: Path) -> set[str]:
    return set(_ROLE_WORD.findall(path.name.lower()))


def without_role(file: Path) -> str:
    """What an input's name shares with its answer's: "t-7" for input_t-7.txt and for T-7.out."""
    return _ROLE_WORD.sub("", file.name.lower()).strip("-_. ")


def other_words(file: Path) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", without_role(file)))
