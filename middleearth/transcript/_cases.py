"""Finding the cases in files and folders, and making sure that each is complete."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._harness.files import read_text, with_final_newline
from middleearth._text import without_invisibles
from middleearth.transcript._words import fill_in, split_script

SUFFIXES = (".run", ".in", ".out")


class Case(NamedTuple):
    """A command, what to type at it, and the outputs that would be right."""

    name: str
    about: str
    command: list[str]
    input_file: Path
    output_files: list[Path]

    def typed(self) -> str:
        return with_final_newline(read_text(self.input_file))


def find_cases(
    paths: Iterable[Path], template: list[str] | None = None, need_outputs: bool = True
) -> list[Case]:
    """A case for each `.run`; or, given a command to run instead, one for each `.in`."""
    groups: dict[str, set[str]] = {}  # NAME, and its behaviours: NAME and each NAME.TAG.
    for path in paths:
        if path.is_dir() and not any(_files_in(path)):
            raise InputError(f"no cases found in {path}")
        for file in _files_in(path) if path.is_dir() else _files_named(path, bool(template)):
            behaviours = groups.setdefault(str(_input_stem(file)), set())
            if file.suffix != ".in":
                behaviours.add(str(file.with_suffix("")))
    cases = []
    for name, behaviours in groups.items():
        stems = [Path(one) for one in sorted(behaviours) or [name]]
        if template is None:
            cases += [_own_case(Path(name), one, need_outputs) for one in stems]
        else:
            cases.append(_case_for(template, Path(name), stems))
    return cases


def with_suffix(stem: Path, suffix: str) -> Path:
    """NAME plus a suffix. Path's own method would drop the TAG of NAME.TAG."""
    return stem.with_name(stem.name + suffix)


def _own_case(stem: Path, behaviour: Path, need_outputs: bool) -> Case:
    about, command = _read_script(_required(behaviour, ".run"))
    output = _required(behaviour, ".out") if need_outputs else with_suffix(behaviour, ".out")
    return Case(behaviour.as_posix(), about, command, with_suffix(stem, ".in"), [output])


def _case_for(template: list[str], stem: Path, behaviours: list[Path]) -> Case:
    scripts = [script for one in behaviours if (script := with_suffix(one, ".run")).is_file()]
    about, own_command = _read_script(scripts[0]) if scripts else ("", [])
    outputs = [_required(one, ".out") for one in behaviours]
    command = fill_in(template, own_command)
    return Case(stem.as_posix(), about, command, with_suffix(stem, ".in"), outputs)


def _files_in(folder: Path) -> Iterator[Path]:
    """The case files in a folder and the folders inside it, hidden ones aside."""
    for name in sorted(os.listdir(folder)):
        entry = folder / name
        if name.startswith("."):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _files_in(entry)
        elif _is_case_file(entry):
            yield entry


def _files_named(path: Path, whole_case: bool) -> list[Path]:
    """A `.run` or `.out` by itself; for a NAME, an `.in` or a `whole_case`, its fellows too."""
    endings = [""] if path.suffix in SUFFIXES else [".in", ".run"]
    file = next(filter(Path.is_file, (with_suffix(path, end) for end in endings)), None)
    if not file:
        raise InputError(f"{path}: no such case or folder")
    if file.suffix != ".in" and not whole_case:
        return [file]
    stem = _input_stem(file)
    nearby = filter(_is_case_file, sorted(stem.parent.glob(f"{glob.escape(stem.name)}.*")))
    return [other for other in nearby if _input_stem(other) == stem]


def _is_case_file(path: Path) -> bool:
    """Whether it has one of the suffixes. One that nearly has is refused, not passed over."""
    meant = Path(path.name.lower().removesuffix(".txt")).suffix
    if meant in SUFFIXES and path.suffix != meant:
        raise InputError(f"{path} looks like part of a case; its name must end in {meant}")
    return path.suffix in SUFFIXES


def _input_stem(file: Path) -> Path:
    """The NAME whose `.in` goes with NAME.out or NAME.TAG.out, and likewise for `.run`."""
    behaviour = file.with_suffix("")
    for stem in (behaviour, behaviour.with_suffix("")):
        if with_suffix(stem, ".in").is_file():
            return stem
    raise InputError(f"incomplete case: {file} has no {with_suffix(behaviour, '.in')}")


def _required(stem: Path, suffix: str) -> Path:
    path = with_suffix(stem, suffix)
    if not path.is_file():
        remedy = "`update` writes it from the .run" if suffix == ".out" else "or use --command"
        raise InputError(f"incomplete case: {path} is missing ({remedy})")
    return path


def _read_script(path: Path) -> tuple[str, list[str]]:
    """What a `.run` file says its case shows, and its command."""
    script = without_invisibles(read_text(path))
    comments = []
    for line in filter(None, map(str.strip, script.split("\n"))):
        if not line.startswith("#"):
            break
        if not line.startswith("#!"):
            comments.append(line.lstrip("# "))
    try:
        return " ".join(comments), split_script(script)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
