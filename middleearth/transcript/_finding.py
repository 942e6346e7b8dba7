"""Which cases the paths on a command line stand for."""

import glob
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import natural_order

from ._names import with_suffix
from ._one_folder import Behaviour, Found, Group, in_one_folder, tie
from ._two_folders import FolderPairs, in_two_folders

_LAYOUTS = (
    "NAME.run with NAME.in and NAME.out. With --command, it is a file with `in` or `input` in its "
    "name, and one with `out`, `output`, `ans` or `expected` in place of that word, as in "
    "NAME.in with NAME.ans, or input1.txt with output1.txt; also in a folder such as out/ beside it"
)


def find_groups(paths: Iterable[Path], any_program: bool) -> tuple[list[Group], list[str]]:
    """The inputs that the paths name, and a message for each file that belongs to no input.

    With `any_program`, each input has all its behaviours, and other layouts are accepted too.
    """
    pairs = FolderPairs()
    index_of = cache(lambda folder: _index(folder, any_program, pairs))
    found: dict[Path, list[Behaviour]] = {}
    problems: list[str] = []
    for path in _expanded(paths):
        if path.is_dir():
            inner = list(_folders_in(path))
            answers = set(map(pairs.answer_folder, inner)) if any_program else set()
            folders = [_found_in(f, any_program, pairs) for f in inner if f not in answers]
            groups = [group for folder in folders for group in folder.groups]
            problems += [text for folder in folders for text in folder.problems.values()]
            if any(group.input_file.suffix.lower() == ".in" for group in groups):
                groups = [group for folder in folders for group in _without_data(folder.groups)]
            if not groups and not problems:
                raise InputError(f"no cases found in {path}. A case is {_LAYOUTS}")
        elif isinstance(named := _group_named(path, index_of(path.parent)), str):
            groups = []
            problems.append(named)
        else:
            groups = [named]
        for input_file, behaviours in groups:
            found[input_file] = list(dict.fromkeys(found.get(input_file, []) + behaviours))
    inputs = sorted(found, key=lambda file: [*map(natural_order, file.with_suffix("").parts)])
    return [Group(file, found[file]) for file in inputs], list(dict.fromkeys(problems))


def other_files_of(input_file: Path) -> list[Path]:
    """Its scripts and answers, or none if it is not the input of a case."""
    with suppress(InputError):
        group = _group_named(input_file, _index(input_file.parent, True, FolderPairs()))
        return [] if isinstance(group, str) else group.other_files()
    return []


def _found_in(folder: Path, any_program: bool, pairs: FolderPairs) -> Found:
    """The groups of the layout that fits the folder."""
    files = pairs.files_in(folder)
    if any_program and (other := pairs.inputs_folder(folder)):
        problem = f"{folder} holds the answers to {other}; name that folder, or its files"
        return Found([], dict.fromkeys(files, problem))
    if any_program and (answers := pairs.answer_folder(folder)):
        groups, problems = in_two_folders(folder, answers)
    else:
        groups, problems = in_one_folder(files, any_program)
    inputs_for = defaultdict(list)
    for group in groups:
        inputs_for[group.behaviours[0].output].append(group.input_file)
    for answer, inputs in inputs_for.items():
        problems |= tie(inputs, [answer]) if len(inputs) > 1 else {}
    return Found([group for group in groups if group.input_file not in problems], problems)


def _index(folder: Path, any_program: bool, pairs: FolderPairs) -> dict[str, Group | str]:
    """For each file's name, and that name in lower case, its group or its problem."""
    groups, problems = _found_in(folder, any_program, pairs)
    index: dict[str, Group | str] = {}
    for group in groups:
        for behaviour in group.behaviours:
            files = behaviour.script, behaviour.output, with_suffix(behaviour.name, ".out")
            own = group if any_program else Group(group.input_file, [behaviour])
            index |= {file.name: own for file in files if file.exists()}
        index[group.input_file.name] = group
    index |= {file.name: problem for file, problem in problems.items()}
    return {name.lower(): entry for name, entry in index.items()} | index


def _group_named(path: Path, index: dict[str, Group | str]) -> Group | str:
    """The whole group for a NAME or an input, one behaviour for any other file, or a problem."""
    for name in (path.name + suffix for suffix in ("", ".in", ".run", ".txt")):
        if entry := index.get(name) or index.get(name.lower()):
            return entry
    raise InputError(f"{path}: no such case or folder")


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


def _without_data(groups: list[Group]) -> list[Group]:
    """Among NAME.in cases, files such as input.txt are a program's data if none has an answer."""
    texts = [group for group in groups if group.input_file.suffix.lower() in (".txt", ".input")]
    if any(group.other_files() for group in texts):
        return groups
    data = {group.input_file for group in texts}
    return [group for group in groups if group.input_file not in data]
