"""Which files belong together, in each of the layouts that test sets come in."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._harness.files import natural_order

SUFFIXES = (".run", ".in", ".out")
_NUMBERED_INPUT = re.compile(r"input([-_ ]?\d*)\.txt", re.IGNORECASE)  # input.txt, input_07.txt
_INPUT_WORDS = ("in", "input", "inputs")
_ANSWER_WORDS = ("expected", "ans", "answer", "answers", "out", "output", "outputs")  # Best first.
_LAYOUTS = (
    "NAME.run with NAME.in and NAME.out; and with --command, NAME.in with NAME.out or NAME.ans, "
    "inputN.txt or input.txt with outputN.txt or expected.txt, or in/NAME with out/NAME"
)


class Behaviour(NamedTuple):
    """One right answer to an input: NAME or NAME.TAG. Either of its files may be missing."""

    name: Path
    script: Path
    output: Path


class Group(NamedTuple):
    input_file: Path
    behaviours: list[Behaviour]


def find_groups(paths: Iterable[Path], any_program: bool) -> tuple[list[Group], list[str]]:
    """The inputs that the paths name, and a message for each file that belongs to no input.

    With `any_program`, each input has all its behaviours, and other layouts are accepted too.
    """
    folder_at = cache(lambda path: Folder(path, any_program))
    found: dict[Path, list[Behaviour]] = {}
    problems: list[str] = []
    for path in _expanded(paths):
        if path.is_dir():
            folders = [folder_at(inner) for inner in _folders_in(path)]
            answer_folders = {file.parent for folder in folders for file in folder.answers.values()}
            folders = [folder for folder in folders if folder.path not in answer_folders]
            groups = [group for folder in folders for group in folder.groups()]
            problems += [problem for folder in folders for problem in folder.problems.values()]
            if any(group.input_file.suffix.lower() == ".in" for group in groups):
                groups = [group for group in groups if not _is_only_data(group)]
            if not groups and not problems:
                raise InputError(f"no cases found in {path}. A case is {_LAYOUTS}")
        else:
            groups = [folder_at(path.parent).group_named(path)]
        for input_file, behaviours in groups:
            found[input_file] = list(dict.fromkeys(found.get(input_file, []) + behaviours))
    inputs = sorted(found, key=lambda file: [*map(natural_order, file.with_suffix("").parts)])
    return [Group(file, found[file]) for file in inputs], problems


def with_suffix(stem: Path, suffix: str) -> Path:
    """NAME plus a suffix. Path's own method would drop the TAG of NAME.TAG."""
    return stem.with_name(stem.name + suffix)


class Folder:
    """One folder's files, sorted into groups."""

    def __init__(self, path: Path, any_program: bool) -> None:
        self.path = path
        self.problems: dict[str, str] = {}  # By a file's name.
        self._any_program = any_program
        files = _files_in(path)
        # Any letter case matches, but the exact one is preferred.
        self._files = {f.name.lower(): f for f in files} | {file.name: file for file in files}
        self._behaviours: dict[Path, list[Behaviour]] = {}  # By input file.
        self._owners: dict[Path | None, tuple[Path, Behaviour]] = {}  # The case of each file.
        self.answers = _answers_beside(path, files) if any_program else {}
        for file in files:
            (self._add_with_answer_folder if self.answers else self._add_by_suffix)(file)
        for file in files if any_program and not self._behaviours else ():
            if match := _NUMBERED_INPUT.fullmatch(file.name):
                names = [
                    f"{word}{match[1]}.txt" for word in ("expected", "expected_output", "output")
                ]
                self._add_pair(file, self._find(*names) or path / names[-1])
        for key in sorted(self.answers.keys() - map(_key, files)):
            self.problems[str(key)] = f"incomplete case: {self.answers[key]} has no input"

    def groups(self) -> list[Group]:
        return [self._group(input_file) for input_file in self._behaviours]

    def group_named(self, path: Path) -> Group:
        """The whole group for a NAME or an input; only its own behaviour for any other file."""
        for suffix in ("", ".in", ".run", ".txt"):
            file = self._find(path.name + suffix)
            if file and file.name in self.problems:
                raise InputError(self.problems[file.name])
            if file in self._owners:
                input_file, behaviour = self._owners[file]
                is_whole = self._any_program or file == input_file
                return self._group(input_file) if is_whole else Group(input_file, [behaviour])
        raise InputError(f"{path}: no such case or folder")

    def _group(self, input_file: Path) -> Group:
        """NAME comes first. It is left out if only tagged behaviours have files."""
        plain, *tagged = sorted(self._behaviours[input_file], key=lambda b: len(b.name.name))
        if tagged and not plain.script.exists() and not plain.output.exists():
            return Group(input_file, tagged)
        return Group(input_file, [plain, *tagged])

    def _add_by_suffix(self, file: Path) -> None:
        name, suffix = file.with_suffix(""), file.suffix.lower()
        if suffix == ".txt" and (meant := name.suffix.lower()) in SUFFIXES:
            self.problems[file.name] = (
                f"{file} looks like part of a case; its name must end in {meant}"
            )
        elif suffix in SUFFIXES or (suffix == ".ans" and self._any_program):
            if input_file := self._find(f"{name.name}.in", f"{name.stem}.in"):
                self._add(file, input_file, self._behaviour(input_file.with_suffix("")))
                if name.name.lower() != input_file.stem.lower():
                    self._add(file, input_file, self._behaviour(name))
            else:
                self.problems[file.name] = f"incomplete case: {file} has no {name}.in"

    def _add_with_answer_folder(self, file: Path) -> None:
        folder = next(iter(self.answers.values())).parent
        if re.search(r"^(output|expected)|\.(out|ans)$", file.name.lower()):
            self.problems[file.name] = f"{file} is a second answer, beside those in {folder}"
        elif file.suffix.lower() in ("", ".in", ".txt"):
            missing = folder / re.sub(r"^in(?=put)|(?<=\.)in$", "out", file.name)
            self._add_pair(file, self.answers.get(_key(file), missing))

    def _add_pair(self, input_file: Path, output: Path) -> None:
        name = input_file.with_suffix("")
        for file in (input_file, output):
            self._add(file, input_file, Behaviour(name, with_suffix(name, ".run"), output))

    def _behaviour(self, name: Path) -> Behaviour:
        script, out, ans = (self._find(name.name + end) for end in (".run", ".out", ".ans"))
        output = (out or ans) if script else (ans or out)  # Beside an .ans, an .out is an attempt.
        return Behaviour(
            name, script or with_suffix(name, ".run"), output or with_suffix(name, ".out")
        )

    def _add(self, file: Path, input_file: Path, behaviour: Behaviour) -> None:
        self._owners[file] = input_file, behaviour
        if behaviour not in self._behaviours.setdefault(input_file, []):
            self._behaviours[input_file].append(behaviour)

    def _find(self, *names: str) -> Path | None:
        found = (self._files.get(name) or self._files.get(name.lower()) for name in names)
        return next(filter(None, found), None)


def _answers_beside(folder: Path, inputs: list[Path]) -> dict[tuple[str, ...], Path]:
    """For a folder such as in/, the files of a folder such as out/, if any pair with its own."""
    if folder.resolve().name.lower() in _INPUT_WORDS:
        siblings = {
            path.name.lower(): path for path in Path(os.path.normpath(folder / "..")).iterdir()
        }
        for sibling in filter(None, map(siblings.get, _ANSWER_WORDS)):
            answers = {_key(file): file for file in _files_in(sibling)}
            if answers.keys() & map(_key, inputs):
                return answers
    return {}


def _key(file: Path) -> tuple[str, ...]:
    """What an input's name shares with its answer's: ("07",) for input07.txt and for 07.out."""
    words = re.findall(r"[^\W\d_]+|\d+", file.name.lower())
    return tuple(word for word in words if word not in (*_INPUT_WORDS, *_ANSWER_WORDS, "txt"))


def _files_in(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in paths if path.name[0] != "." and path.is_file()]


def _expanded(paths: Iterable[Path]) -> Iterator[Path]:
    """The paths, with patterns such as *.run filled in, which Windows's shells do not do."""
    for path in paths:
        matches = [] if path.exists() else glob.glob(str(path))
        yield from map(Path, matches or [str(path)])


def _folders_in(folder: Path) -> Iterator[Path]:
    yield folder
    for path in folder.iterdir():
        if path.name[0] != "." and path.is_dir() and not path.is_symlink():
            yield from _folders_in(path)


def _is_only_data(group: Group) -> bool:
    """Among NAME.in cases, an input.txt with no answer is a file that some program reads."""
    return group.input_file.suffix.lower() == ".txt" and not group.behaviours[0].output.exists()
