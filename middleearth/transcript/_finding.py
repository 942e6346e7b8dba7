"""Which files belong together, in each of the layouts that test sets come in."""

import glob
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._harness.files import is_script, natural_order

SUFFIXES = (".run", ".in", ".out")
_ANSWER_SUFFIXES = (".ans", ".expected", ".expect")  # Best first.
_INPUT_SUFFIXES = ("", ".in", ".input", ".txt")
_INPUT_WORDS = ["in", "input", "inputs"]
# Best first.
_ANSWER_WORDS = "expected expected_output ans answer answers out output outputs expect".split()
_ROLE_WORD = re.compile(rf"(?<![^\W\d_])({'|'.join(_INPUT_WORDS + _ANSWER_WORDS)}|txt)(?![^\W\d_])")
# input.txt, input_07.txt, test1_in.txt, NAME.input
_INPUT_NAME = re.compile(r"(.*[-_. \d]|)(in|input)([-_ ]?\d*(?:\.txt)?)", re.IGNORECASE)
_LAYOUTS = (
    "NAME.run with NAME.in and NAME.out. With --command, it is a file with `in` or `input` in its "
    "name, and one with `out`, `output`, `ans` or `expected` in place of that word, as in "
    "NAME.in with NAME.ans, or input1.txt with output1.txt; also in a folder such as out/ beside it"
)


class Behaviour(NamedTuple):
    """One right answer to an input: NAME or NAME.TAG. Either of its files may be missing."""

    name: Path
    script: Path
    output: Path


class Group(NamedTuple):
    input_file: Path
    behaviours: list[Behaviour]


class _Found(NamedTuple):
    """What one folder holds."""

    groups: list[Group]
    problems: dict[Path, str]


def find_groups(paths: Iterable[Path], any_program: bool) -> tuple[list[Group], list[str]]:
    """The inputs that the paths name, and a message for each file that belongs to no input.

    With `any_program`, each input has all its behaviours, and other layouts are accepted too.
    """
    index_of = cache(lambda folder: _index(folder, any_program))
    found: dict[Path, list[Behaviour]] = {}
    problems: list[str] = []
    for path in _expanded(paths):
        if path.is_dir():
            inner = list(_folders_in(path))
            answers = {_answer_folder(f, _files_in(f)) for f in inner} if any_program else set()
            folders = [_found_in(folder, any_program) for folder in inner if folder not in answers]
            groups = [group for folder in folders for group in folder.groups]
            problems += [text for folder in folders for text in folder.problems.values()]
            if any(group.input_file.suffix.lower() == ".in" for group in groups):
                groups = [group for group in groups if not _is_only_data(group)]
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


def with_suffix(stem: Path, suffix: str) -> Path:
    """NAME plus a suffix. Path's own method would drop the TAG of NAME.TAG."""
    return stem.with_name(stem.name + suffix)


def behaviours_of(input_file: Path) -> list[Behaviour]:
    """All that go with an input, or none if it is not the input of a case."""
    with suppress(InputError):
        group = _group_named(input_file, _index(input_file.parent, any_program=True))
        return [] if isinstance(group, str) else group.behaviours
    return []


def _found_in(folder: Path, any_program: bool) -> _Found:
    """The groups of the first layout that fits the folder."""
    files = _files_in(folder)
    if any_program and (answers := _answer_folder(folder, files)):
        groups, problems = _in_two_folders(_unanswered(folder, files), answers)
    else:
        groups, problems = _by_suffix(files, any_program)
        if any_program and not groups:
            groups = _by_word(files)
            paired = {group.behaviours[0].output for group in groups}
            problems = {file: text for file, text in problems.items() if file not in paired}
    inputs_for = defaultdict(list)
    for group in groups:
        inputs_for[group.behaviours[0].output].append(group.input_file)
    for answer, inputs in inputs_for.items():
        problems |= _tie(inputs, [answer]) if len(inputs) > 1 else {}
    return _Found([group for group in groups if group.input_file not in problems], problems)


def _by_suffix(files: list[Path], any_program: bool) -> _Found:
    """NAME.in with NAME.run and NAME.out or NAME.ans, and with any NAME.TAG.run and .out."""
    find = _finder(files)
    names: dict[Path, list[Path]] = {}  # NAME and each NAME.TAG, by input file.
    problems = {}
    # Other tools use .expected and .expect too, so those count only where one has an input.
    in_use = {".ans", *(file.suffix.lower() for file in files if find(f"{file.stem}.in"))}
    answers = in_use.intersection(_ANSWER_SUFFIXES) if any_program else set()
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
        ans = find(*(name.name + suffix for suffix in _ANSWER_SUFFIXES))
        output = (out or ans) if script else (ans or out)  # Beside an .ans, an .out is an attempt.
        script = script or with_suffix(name, ".run")
        return Behaviour(name, script, output or with_suffix(name, ".out"))

    groups = []
    for input_file, its_names in names.items():
        plain, *tagged = map(behaviour, sorted(its_names, key=lambda name: len(name.name)))
        is_used = not tagged or plain.script.exists() or plain.output.exists()
        groups.append(Group(input_file, [plain, *tagged] if is_used else tagged))
    return _Found(groups, problems)


def _by_word(files: list[Path]) -> list[Group]:
    """input3.txt with output3.txt or expected3.txt, and test1_in.txt with test1_out.txt."""
    find = _finder(files)
    usual: list[Group] = []
    others: list[Group] = []
    for file in files:
        if match := _INPUT_NAME.fullmatch(file.name):
            start, word, end = match.groups()
            answer = find(*(f"{start}{other}{end}" for other in _ANSWER_WORDS))
            missing = file.with_name(f"{start}out{word[2:].lower()}{end}")
            is_usual = re.fullmatch(r"input.*\.txt|.+\.input", file.name.lower())
            (usual if is_usual else others).append(_pair(file, answer or missing))
    # With no answer among them, files such as sign_in.txt are only data.
    return usual + (others if any(group.behaviours[0].output.exists() for group in others) else [])


def _in_two_folders(files: list[Path], folder: Path) -> _Found:
    """in/NAME with out/NAME. Names that are more alike are paired first."""
    problems = {
        file: f"{file} is a second answer, beside those in {folder}"
        for file in files
        if re.search(r"^(output|expected)|\.(out|ans|expect|expected)$", file.name.lower())
    }
    inputs = [f for f in files if f not in problems and f.suffix.lower() in _INPUT_SUFFIXES]
    answers, groups = _files_in(folder), []
    for key in (lambda file: file.name, lambda file: file.stem, _without_role, _words):
        alike: dict[object, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
        for side, paths in enumerate((inputs, answers)):
            for path in paths:
                alike[key(path)][side].append(path)
        inputs, answers = [], []
        for its_inputs, its_answers in alike.values():
            if not (its_inputs and its_answers):
                inputs += its_inputs
                answers += its_answers
            elif len(its_inputs) == len(its_answers) == 1:
                groups.append(_pair(its_inputs[0], its_answers[0]))
            else:
                problems |= _tie(its_inputs, its_answers)
    for file in inputs:
        groups.append(
            _pair(file, folder / re.sub(r"^in(?=put)|(?<=\.)in(?=put$|$)", "out", file.name))
        )
    return _Found(groups, problems | {f: f"incomplete case: {f} has no input" for f in answers})


def _answer_folder(folder: Path, files: list[Path]) -> Path | None:
    """A folder such as out/ beside this one, if its files pair up with these and no others."""
    if not _unanswered(folder, files):
        return None
    siblings = sorted(Path(os.path.normpath(folder / "..")).iterdir())
    own_words = _words(folder.resolve())
    named = [s for s in siblings if _roles(s) and _words(s) in ((), own_words)]  # Not my_output/.
    for answers in (s for word in _ANSWER_WORDS for s in named if word in _roles(s)):
        names = set(map(_words, _files_in(answers)))
        askers = [
            sibling.resolve()
            for sibling in siblings
            if names.intersection(map(_words, _unanswered(sibling, _files_in(sibling))))
        ]
        if folder.resolve() in askers and (len(askers) == 1 or _is_for_inputs(folder)):
            return answers
    return None


def _unanswered(folder: Path, files: list[Path]) -> list[Path]:
    """All the files of a folder such as in/. Of another, the inputs, if it holds no answer."""
    if _is_for_inputs(folder):
        return files
    if any(_roles(file) & {*_ANSWER_WORDS} or file.suffix == ".run" for file in files):
        return []
    return [file for file in files if (_roles(file) | _roles(folder)) & {*_INPUT_WORDS}]


def _is_for_inputs(folder: Path) -> bool:
    return folder.resolve().name.lower() in _INPUT_WORDS


def _roles(path: Path) -> set[str]:
    return set(_ROLE_WORD.findall(path.name.lower()))


def _without_role(file: Path) -> str:
    """What an input's name shares with its answer's: "t-7" for input_t-7.txt and for T-7.out."""
    return _ROLE_WORD.sub("", file.name.lower()).strip("-_. ")


def _words(file: Path) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", _without_role(file)))


def _pair(input_file: Path, output: Path) -> Group:
    name = input_file.with_suffix("")
    return Group(input_file, [Behaviour(name, with_suffix(name, ".run"), output)])


def _tie(inputs: list[Path], answers: list[Path]) -> dict[Path, str]:
    names = [" or ".join(map(str, files)) for files in (answers, inputs)]
    problem = "cannot tell whether {} is the answer to {}; rename or remove one".format(*names)
    return dict.fromkeys(inputs, problem)


def _finder(files: list[Path]) -> Callable[..., Path | None]:
    """A function for the first file with one of some names. Letter case counts only if it must."""
    counts = Counter(file.name.lower() for file in files)
    twins = {file.stem.lower() for file in files if counts[file.name.lower()] > 1}
    exact = {file.name: file for file in files}
    loose = {file.name.lower(): file for file in files if file.stem.lower() not in twins}
    return lambda *names: next(
        filter(None, (exact.get(n, loose.get(n.lower())) for n in names)), None
    )


def _index(folder: Path, any_program: bool) -> dict[str, Group | str]:
    """For each file's name, and that name in lower case, its group or its problem."""
    groups, problems = _found_in(folder, any_program)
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


def _files_in(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    files = [path for path in paths if path.name[0] != "." and path.is_file()]
    return [f for f in files if not (f.suffix.lower() in _ANSWER_SUFFIXES and is_script(f))]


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
    is_named_so = group.input_file.suffix.lower() in (".txt", ".input")
    return is_named_so and not group.behaviours[0].output.exists()
