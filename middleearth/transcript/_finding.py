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
_LOOKED_FOR = (
    "NAME.run with NAME.in and NAME.out; and with --command, NAME.in with NAME.out or NAME.ans, "
    "and inputN.txt or input.txt with outputN.txt or expected.txt"
)


class Behaviour(NamedTuple):
    """One right answer to an input: NAME or NAME.TAG. Either of its files may be missing."""

    name: Path
    script: Path
    output: Path


class Group(NamedTuple):
    input_file: Path
    behaviours: list[Behaviour]


def find_groups(paths: Iterable[Path], any_program: bool) -> list[Group]:
    """The inputs that the paths name. For `any_program`, with all their behaviours and layouts."""
    folder = cache(lambda path: Folder(path, any_program))
    found: dict[Path, list[Behaviour]] = {}
    for path in _expanded(paths):
        if path.is_dir():
            groups = [group for one in _folders_in(path) for group in folder(one).all_groups()]
            if any(_is_suffix(group.input_file, ".in") for group in groups):
                groups = [group for group in groups if not _is_only_data(group)]
            if not groups:
                raise InputError(f"no cases found in {path}. A case is {_LOOKED_FOR}")
        else:
            groups = [folder(path.parent).group_named(path)]
        for input_file, behaviours in groups:
            known = found.setdefault(input_file, [])
            known += [one for one in behaviours if one not in known]
    inputs = sorted(found, key=lambda file: [*map(natural_order, file.with_suffix("").parts)])
    return [Group(file, found[file]) for file in inputs]


def with_suffix(stem: Path, suffix: str) -> Path:
    """NAME plus a suffix. Path's own method would drop the TAG of NAME.TAG."""
    return stem.with_name(stem.name + suffix)


class Folder:
    """One folder's files, listed once and sorted into groups."""

    def __init__(self, path: Path, any_program: bool) -> None:
        self._path = path
        self._any_program = any_program
        names = os.listdir(path) if path.is_dir() else []
        names = sorted(name for name in names if name[0] != "." and (path / name).is_file())
        # Any letter case will do, but the exact one comes first.
        self._names = {name.lower(): name for name in names} | {name: name for name in names}
        self._groups: dict[Path, list[Behaviour]] = {}
        self._owners: dict[str, tuple[Path, Behaviour]] = {}  # By a file's name.
        self._faults: dict[str, str] = {}
        for name in names:
            self._sort_in(path / name)
        if any_program and not self._groups:
            for name in names:
                self._sort_in_numbered(path / name)

    def all_groups(self) -> list[Group]:
        for fault in self._faults.values():
            raise InputError(fault)
        return [self._group(input_file) for input_file in self._groups]

    def group_named(self, path: Path) -> Group:
        """The whole group for a NAME or an input; only its own behaviour for any other file."""
        for name in (path.name, f"{path.name}.in", f"{path.name}.run", f"{path.name}.txt"):
            name = self._real_name(name)
            if name in self._faults:
                raise InputError(self._faults[name])
            if name in self._owners:
                input_file, behaviour = self._owners[name]
                if self._any_program or name == input_file.name:
                    return self._group(input_file)
                return Group(input_file, [behaviour])
        raise InputError(f"{path}: no such case or folder")

    def _group(self, input_file: Path) -> Group:
        """NAME comes first. It is left out if only tagged behaviours have files."""
        plain, *tagged = sorted(self._groups[input_file], key=lambda one: len(one.name.name))
        if tagged and not plain.script.exists() and not plain.output.exists():
            return Group(input_file, tagged)
        return Group(input_file, [plain, *tagged])

    def _sort_in(self, file: Path) -> None:
        suffix, meant = file.suffix.lower(), Path(file.name.lower().removesuffix(".txt")).suffix
        if meant in SUFFIXES and suffix != meant:
            self._faults[file.name] = (
                f"{file} looks like part of a case; its name must end in {meant}"
            )
        elif suffix in SUFFIXES or (suffix == ".ans" and self._any_program):
            name = file.with_suffix("")
            input_file = self._find(f"{name.name}.in") or self._find(f"{name.stem}.in")
            if input_file:
                self._add(file, input_file, self._behaviour(input_file.with_suffix("")))
                if name.name.lower() != input_file.stem.lower():
                    self._add(file, input_file, self._behaviour(name))
            else:
                self._faults[file.name] = f"incomplete case: {file} has no {name}.in"

    def _sort_in_numbered(self, file: Path) -> None:
        if match := _NUMBERED_INPUT.fullmatch(file.name):
            names = [f"{word}{match[1]}.txt" for word in ("expected", "expected_output", "output")]
            output = next(filter(None, map(self._find, names)), self._path / names[-1])
            name = file.with_suffix("")
            for one in (file, output):
                self._add(one, file, Behaviour(name, with_suffix(name, ".run"), output))

    def _behaviour(self, name: Path) -> Behaviour:
        script, out, ans = (self._find(name.name + end) for end in (".run", ".out", ".ans"))
        output = (out or ans) if script else (ans or out)  # Beside an .ans, an .out is an attempt.
        return Behaviour(
            name, script or with_suffix(name, ".run"), output or with_suffix(name, ".out")
        )

    def _add(self, file: Path, input_file: Path, behaviour: Behaviour) -> None:
        self._owners[file.name] = input_file, behaviour
        if behaviour not in self._groups.setdefault(input_file, []):
            self._groups[input_file].append(behaviour)

    def _find(self, name: str) -> Path | None:
        found = self._real_name(name)
        return self._path / found if found else None

    def _real_name(self, name: str) -> str:
        """The name in the letter case that it has on disk, or "" if there is no such file."""
        return self._names.get(name) or self._names.get(name.lower(), "")


def _expanded(paths: Iterable[Path]) -> Iterator[Path]:
    """The paths, with patterns such as *.run filled in, which Windows's shells do not do."""
    for path in paths:
        matches = [] if path.exists() else glob.glob(str(path))
        yield from map(Path, matches or [str(path)])


def _folders_in(path: Path) -> Iterator[Path]:
    for folder, inside, _ in os.walk(path, onerror=_raise):
        inside[:] = [name for name in inside if not name.startswith(".")]
        yield Path(folder)


def _raise(error: OSError) -> None:
    raise error


def _is_suffix(file: Path, suffix: str) -> bool:
    return file.suffix.lower() == suffix


def _is_only_data(group: Group) -> bool:
    """Among cases of the other layouts, an input.txt with no answer is some program's data."""
    return _is_suffix(group.input_file, ".txt") and not group.behaviours[0].output.exists()
