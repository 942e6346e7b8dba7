"""Pairing the inputs in one folder with the answers in another.

A folder holds another's answers if its name says so, and if one of its files is named like one of
those inputs and is no part of a case of its own.
"""

import os
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from ._names import (
    ANSWER_WORDS,
    INPUT_SUFFIXES,
    INPUT_WORDS,
    has_answer_suffix,
    is_answer,
    is_for_inputs,
    other_words,
    roles,
    without_role,
)
from ._one_folder import Found, Group, files_in, files_of, in_one_folder, pair, tie

Words = tuple[str, ...]


class FolderPairs:
    """Which folders go together. It looks at each just once, so make a new one for each search."""

    def __init__(self) -> None:
        self.files_in = cache(files_in)
        self._folders_by_words = cache(_folders_by_words)
        self._unanswered = cache(lambda folder: _unanswered(folder, self.files_in(folder)))
        self._askers = cache(self._find_askers)

    def answer_folder(self, folder: Path) -> Path | None:
        """A folder such as out/ beside this one, if its files pair up with these and no others."""
        if not self._unanswered(folder):
            return None
        siblings = self._folders_by_words(_parent(folder))
        named = siblings[other_words(folder.resolve())] + siblings[()]  # Not my_output/.
        for answers in (s for word in ANSWER_WORDS for s in named if word in roles(s)):
            askers = self._askers(answers)
            if folder.resolve() in askers and (len(askers) == 1 or is_for_inputs(folder)):
                return answers
        return None

    def inputs_folder(self, folder: Path) -> Path | None:
        """The folder whose answers this one holds."""
        for asker in self._askers(folder).values() if _says_answer(folder.resolve()) else ():
            if (answers := self.answer_folder(asker)) and answers.samefile(folder):
                return asker
        return None

    def _find_askers(self, answers: Path) -> dict[Path, Path]:
        """By their real paths, the folders beside this one whose inputs it has answers for."""
        siblings = self._folders_by_words(_parent(answers))
        words = other_words(Path(os.path.abspath(answers)))  # A link keeps its own name.
        folders = siblings[words] if words else [f for alike in siblings.values() for f in alike]
        files, askers = list(filter(has_answer_suffix, self.files_in(answers))), {}
        own = files_of(in_one_folder(self.files_in(answers)).groups)
        usual = {other_words(f) for f in files if f not in own and not _is_named_as_input(f)}
        for folder in folders:
            asked = set(map(other_words, self._unanswered(folder)))
            offered = set(map(other_words, files)) if _repeats_names(answers, folder) else usual
            if not offered.isdisjoint(asked) and not folder.samefile(answers):
                askers[folder.resolve()] = folder
        return askers


def own_cases(folder: Path, beside: Path) -> list[Group]:
    """The cases that lie in a folder which may hold the answers to another."""
    return [] if _repeats_names(folder, beside) else in_one_folder(files_in(folder)).groups


def in_two_folders(folder: Path, answer_folder: Path) -> Found:
    """in/NAME with out/NAME. Names that are more alike are paired first."""
    files = [file for file in files_in(folder) if _says_input(file)]
    problems = {
        file: f"{file} is a second answer, beside those in {answer_folder}"
        for file in filter(is_answer, files)
    }
    inputs = [f for f in files if f not in problems and f.suffix.lower() in INPUT_SUFFIXES]
    answers, groups = list(filter(has_answer_suffix, files_in(answer_folder))), []
    for key in (lambda file: file.name, lambda file: file.stem, without_role, other_words):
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
                groups.append(pair(its_inputs[0], its_answers[0]))
            else:
                problems |= tie(its_inputs, its_answers)
    for file in inputs:
        name = re.sub(r"^in(?=put)|(?<=\.)in(?=put$|$)", "out", file.name)
        groups.append(pair(file, answer_folder / name))
    problems |= {file: f"incomplete case: {file} has no input" for file in answers}
    own = files_of(own_cases(answer_folder, folder))
    users = {group.behaviours[0].output: group.input_file for group in groups}
    for file in sorted(own):
        problem = f"{file} looks like part of another case, among the answers to {folder}; move it"
        problems[file] = problems[users.get(file, file)] = problem
    return Found(groups, problems)


def _unanswered(folder: Path, files: list[Path]) -> list[Path]:
    """The inputs whose answers may be elsewhere. Only in/ may have finished cases among them."""
    inputs = [f for f in files if _says_input(f) and f.suffix.lower() in INPUT_SUFFIXES]
    if not inputs or is_for_inputs(folder):
        return inputs
    groups = in_one_folder(files).groups
    if not any(group.other_files() for group in groups):
        return inputs
    own = files_of(groups)  # In test_inputs/, log_in.txt and log_out.txt must not hide 1.txt.
    return [file for file in inputs if file not in own and not roles(file) - {"txt"}]


def _repeats_names(folder: Path, beside: Path) -> bool:
    """Whether out/1.in is an answer: only beside an in/, and if neither has a finished case."""
    if not is_for_inputs(beside) or roles(folder.resolve()) & {*INPUT_WORDS}:
        return False
    inputs = files_in(beside)
    names = {file.name for file in inputs if file.suffix.lower() in INPUT_SUFFIXES}
    has_answers = any(map(is_answer, _answers_and_scripts(inputs)))
    return not has_answers and all(f.name in names for f in _answers_and_scripts(files_in(folder)))


def _answers_and_scripts(files: list[Path]) -> list[Path]:
    return [file for group in in_one_folder(files).groups for file in group.other_files()]


def _is_named_as_input(file: Path) -> bool:
    return _says_input(file) and not _says_answer(file)


def _says_input(file: Path) -> bool:
    """Whether its name or its folder's has a word such as `in`."""
    return bool((roles(file) | roles(file.parent.resolve())) & {*INPUT_WORDS})


def _says_answer(path: Path) -> bool:
    return bool(roles(path) & {*ANSWER_WORDS})


def _parent(folder: Path) -> Path:
    return Path(os.path.normpath(folder / ".."))


def _folders_by_words(parent: Path) -> dict[Words, list[Path]]:
    """lab1_input/ and lab1_output/ come under the same words, and in/ and out/ under none."""
    folders = defaultdict(list)
    for folder in filter(Path.is_dir, sorted(parent.iterdir())):
        folders[other_words(folder)].append(folder)
    return folders
