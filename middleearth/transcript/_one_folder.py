"""Pairing inputs with the answers that lie beside them."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from middleearth._harness.files import is_script

from ._names import ANSWER_SUFFIXES, ANSWER_WORDS, INPUT_NAME, SUFFIXES, is_readme, with_suffix


class Behaviour(NamedTuple):
    """One right answer to an input: NAME or NAME.TAG. Either of its files may be missing."""

    name: Path
    script: Path
    output: Path


class Group(NamedTuple):
    input_file: Path
    behaviours: list[Behaviour]

    def other_files(self) -> list[Path]:
        """Its scripts and answers, as far as they exist."""
        return [file for _, *pair in self.behaviours for file in pair if file.exists()]


class Found(NamedTuple):
    """What one folder holds."""

    groups: list[Group]
    problems: dict[Path, str]


def in_one_folder(files: list[Path], any_program: bool = True) -> Found:
    """The files that pair up by their suffixes, and then the others by a word in their names."""
    groups, problems = _by_suffix(files, any_program)
    if any_program:
        taken = files_of(groups)
        groups += _by_word([file for file in files if file not in taken])
        paired = {group.behaviours[0].output for group in groups}
        problems = {file: text for file, text in problems.items() if file not in paired}
    return Found(groups, problems)


def _by_suffix(files: list[Path], any_program: bool) -> Found:
    """NAME.in with NAME.run and NAME.out or NAME.ans, and with any NAME.TAG.run and .out."""
    find = _finder(files)
    names: dict[Path, list[Path]] = {}  # NAME and each NAME.TAG, by input file.
    problems = {}
    # Other tools use .expected and .expect too, so those count only where one has an input.
    in_use = {".ans", *(file.suffix.lower() for file in files if find(f"{file.stem}.in"))}
    answers = in_use.intersection(ANSWER_SUFFIXES) if any_program else set()
    for file in files:
        name, suffix = file.with_suffix(""), file.suffix.lower()
        if suffix == ".txt" and (meant := name.suffix.lower()) in SUFFIXES:
            problems[file] = f"{file} looks like part of a case; its name must end in {meant}"
        elif suffix in SUFFIXES or suffix in answers:
            if input_file := find(f"{name.name}.in", f"{name.stem}.in"):
                its_names = names.setdefault(input_file, [input_file.with_suffix("")])
                if name.name.lower() != input_file.stem.lower() and name not in its_names:
                    its_names.append(name)
            else:
                problems[file] = f"incomplete case: {file} has no {name}.in"

    def behaviour(name: Path) -> Behaviour:
        script, out = find(f"{name.name}.run"), find(f"{name.name}.out")
        ans = find(*(name.name + suffix for suffix in ANSWER_SUFFIXES))
        output = (out or ans) if script else (ans or out)  # Beside an .ans, an .out is an attempt.
        script = script or with_suffix(name, ".run")
        return Behaviour(name, script, output or with_suffix(name, ".out"))

    groups = []
    for input_file, its_names in names.items():
        plain, *tagged = map(behaviour, sorted(its_names, key=lambda name: len(name.name)))
        is_used = not tagged or plain.script.exists() or plain.output.exists()
        groups.append(Group(input_file, [plain, *tagged] if is_used else tagged))
    return Found(groups, problems)


def _by_word(files: list[Path]) -> list[Group]:
    """input3.txt with output3.txt or expected3.txt, and test1_in.txt with test1_out.txt."""
    find = _finder(files)
    usual: list[Group] = []
    others: list[Group] = []
    for file in files:
        if match := INPUT_NAME.fullmatch(file.name):
            start, word, end = match.groups()
            answer = find(*(f"{start}{other}{end}" for other in ANSWER_WORDS))
            missing = file.with_name(f"{start}out{word[2:].lower()}{end}")
            is_usual = re.fullmatch(r"input.*\.txt|.+\.input", file.name.lower())
            (usual if is_usual else others).append(pair(file, answer or missing))
    # With no answer among them, files such as sign_in.txt are only data.
    return usual + (others if any(group.behaviours[0].output.exists() for group in others) else [])


def files_of(groups: list[Group]) -> set[Path]:
    return {file for group in groups for file in (group.input_file, *group.other_files())}


def pair(input_file: Path, output: Path) -> Group:
    name = input_file.with_suffix("")
    return Group(input_file, [Behaviour(name, with_suffix(name, ".run"), output)])


def tie(inputs: list[Path], answers: list[Path]) -> dict[Path, str]:
    names = [" or ".join(map(str, files)) for files in (answers, inputs)]
    problem = "cannot tell whether {} is the answer to {}; rename or remove one".format(*names)
    return dict.fromkeys(inputs, problem)


def files_in(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    files = [
        path for path in paths if path.name[0] != "." and path.is_file() and not is_readme(path)
    ]
    return [f for f in files if not (f.suffix.lower() in ANSWER_SUFFIXES and is_script(f))]


def _finder(files: list[Path]) -> Callable[..., Path | None]:
    """A function for the first file with one of some names. Letter case counts only if it must."""
    counts = Counter(file.name.lower() for file in files)
    twins = {file.stem.lower() for file in files if counts[file.name.lower()] > 1}
    exact = {file.name: file for file in files}
    loose = {file.name.lower(): file for file in files if file.stem.lower() not in twins}
    return lambda *names: next(
        filter(None, (exact.get(n, loose.get(n.lower())) for n in names)), None
    )
