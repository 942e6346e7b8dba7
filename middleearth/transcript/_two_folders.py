"""Pairing the inputs in one folder with the answers in another.

A folder may hold another's answers only if its name says so and it has no input of its own.
"""

import os
import re
from collections import defaultdict
from pathlib import Path

from ._names import (
    ANSWER_WORDS,
    INPUT_SUFFIXES,
    INPUT_WORDS,
    is_answer,
    is_for_inputs,
    other_words,
    roles,
    without_role,
)
from ._one_folder import Found, Group, files_in, in_one_folder, pair, tie


def answer_folder(folder: Path, files: list[Path]) -> Path | None:
    """A folder such as out/ beside this one, if its files pair up with these and no others."""
    if not unanswered(folder, files):
        return None
    siblings = _siblings(folder)
    own_words = other_words(folder.resolve())
    named = [
        s for s in siblings if roles(s) and other_words(s) in ((), own_words)
    ]  # Not my_output/.
    for answers in (s for word in ANSWER_WORDS for s in named if word in roles(s)):
        if _has_own_input(answers, beside=folder):
            continue
        names = set(map(other_words, files_in(answers)))
        askers = [
            sibling.resolve()
            for sibling in siblings
            if names.intersection(map(other_words, unanswered(sibling, files_in(sibling))))
        ]
        if folder.resolve() in askers and (len(askers) == 1 or is_for_inputs(folder)):
            return answers
    return None


def inputs_folder(folder: Path) -> Path | None:
    """The folder whose answers this one holds."""
    for sibling in _siblings(folder) if roles(folder.resolve()) & {*ANSWER_WORDS} else ():
        if (answers := answer_folder(sibling, files_in(sibling))) and answers.samefile(folder):
            return sibling
    return None


def own_cases(folder: Path, beside: Path) -> list[Group]:
    """Beside in/, out/1.in may be an answer. It is a case if it has an answer or a script too."""
    groups = in_one_folder(files_in(folder)).groups
    if not _may_repeat_names(folder, beside):
        return groups
    names = {file.name for file in files_in(beside) if file.suffix.lower() in INPUT_SUFFIXES}
    return [g for g in groups if any(file.name not in names for file in g.other_files())]


def _has_own_input(folder: Path, beside: Path) -> bool:
    has_new_input = not _may_repeat_names(folder, beside) and unanswered(folder, files_in(folder))
    return bool(has_new_input or own_cases(folder, beside))


def _may_repeat_names(folder: Path, beside: Path) -> bool:
    """Whether it is out/ or the like, beside an in/ that has no answers."""
    are_named_so = is_for_inputs(beside) and not roles(folder.resolve()) & {*INPUT_WORDS}
    return are_named_so and not any(map(is_answer, files_in(beside)))


def _siblings(folder: Path) -> list[Path]:
    return sorted(Path(os.path.normpath(folder / "..")).iterdir())


def in_two_folders(files: list[Path], folder: Path) -> Found:
    """in/NAME with out/NAME. Names that are more alike are paired first."""
    problems = {
        file: f"{file} is a second answer, beside those in {folder}"
        for file in filter(is_answer, files)
    }
    inputs = [f for f in files if f not in problems and f.suffix.lower() in INPUT_SUFFIXES]
    answers, groups = files_in(folder), []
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
        groups.append(
            pair(file, folder / re.sub(r"^in(?=put)|(?<=\.)in(?=put$|$)", "out", file.name))
        )
    return Found(groups, problems | {f: f"incomplete case: {f} has no input" for f in answers})


def unanswered(folder: Path, files: list[Path]) -> list[Path]:
    """All the files of a folder such as in/. Of another, the inputs, if it holds no answer."""
    if is_for_inputs(folder):
        return files
    if any(roles(file) & {*ANSWER_WORDS} or file.suffix == ".run" for file in files):
        return []
    return [file for file in files if (roles(file) | roles(folder.resolve())) & {*INPUT_WORDS}]
