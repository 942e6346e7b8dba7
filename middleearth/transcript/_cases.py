"""Cases: what each group of files asks for, once it is known to be complete."""

import os
import re
import shlex
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._harness.files import read_text, with_final_newline
from middleearth._harness.gradescope import VISIBILITIES
from middleearth._text import without_invisibles
from middleearth.transcript._finding import Behaviour, Group, find_groups
from middleearth.transcript._words import fill_in, split_arguments, split_command

_SETTING = re.compile(r"(points|visibility) *: *(\S+)", re.IGNORECASE)  # As in "points: 3".
_ATTEMPTS = "actual got mine my student user result output tmp temp new old bak".split()


class Case(NamedTuple):
    """A command, what to type at it, and the outputs that would be right."""

    name: str
    command: list[str]
    input_file: Path
    output_files: list[Path]
    about: str = ""
    points: Fraction = Fraction(1)
    visibility: str | None = None
    script_files: tuple[Path, ...] = ()
    warnings: tuple[str, ...] = ()  # What its author may not have meant.

    def typed(self) -> str:
        return with_final_newline(read_text(self.input_file))


class _Script(NamedTuple):
    path: Path
    text: str


def find_cases(
    paths: Iterable[str | os.PathLike[str]],
    command: list[str] | None = None,
    *,
    need_outputs: bool = True,
) -> list[Case]:
    """A case for each `.run`; or, given a command to run instead, one for each input.

    ValueError names a case that is incomplete or cannot be read.
    """
    cases = []
    for group in find_groups(map(Path, paths), any_program=command is not None):
        if command is None:
            cases += [_own_case(group.input_file, one) for one in group.behaviours]
        else:
            cases.append(_case_for(command, group))
    for case in cases if need_outputs else ():
        for file in case.output_files:
            if not file.is_file():
                raise InputError(
                    f"incomplete case: {file} is missing. `update` writes it if the program ends "
                    f"cleanly; if it does not, complete {case.input_file} or delete the case"
                )
    return cases


def _own_case(input_file: Path, behaviour: Behaviour) -> Case:
    if not behaviour.script.is_file():
        raise InputError(f"incomplete case: {behaviour.script} is missing (or use --command)")
    script = _read_script(behaviour.script)
    case = Case(behaviour.name.as_posix(), _command_in(script), input_file, [behaviour.output])
    return _with_comments(case, script)._replace(script_files=(script.path,))


def _case_for(template: list[str], group: Group) -> Case:
    name = group.input_file.with_suffix("")
    scripts = tuple(one.script for one in group.behaviours if one.script.is_file())
    warnings = []
    for one in group.behaviours:
        if one.name != name and not one.script.is_file():
            remedy = f"delete it, or add {one.script.name} to say that it is right"
            if scripts or one.name.suffix[1:].lower() in _ATTEMPTS:
                raise InputError(f"{one.output} would count as a right answer; {remedy}")
            warnings.append(f"{one.output} counts as a right answer; {remedy}")
    args: list[str] = []
    script = _read_script(scripts[0]) if scripts else None
    if script and any("{args}" in word for word in template):
        left_out, args = split_arguments(_command_in(script))
        if left_out:
            words = shlex.join(left_out)
            warnings.append(
                f"{{args}} starts at the first option of {script.path}, so omits {words}"
            )
    case = Case(
        name.as_posix(),
        fill_in(template, args),
        group.input_file,
        [one.output for one in group.behaviours],
        script_files=scripts,
        warnings=tuple(warnings),
    )
    return _with_comments(case, script) if script else case


def _read_script(path: Path) -> _Script:
    return _Script(path, without_invisibles(read_text(path)))


def _command_in(script: _Script) -> list[str]:
    try:
        return split_command(script.text, is_script=True)
    except ValueError as error:
        raise InputError(f"{script.path}: {error}") from None


def _with_comments(case: Case, script: _Script) -> Case:
    """The case with what the # lines of its `.run` say: its settings, and on top, what it shows."""
    about, on_top = [], True
    for line in filter(None, map(str.strip, script.text.split("\n"))):
        on_top = on_top and line.startswith("#")
        comment = line.lstrip("# ")
        if line.startswith("#") and (setting := _SETTING.fullmatch(comment)):
            case = _with_setting(case, setting[1].lower(), setting[2].lower(), script.path)
        elif on_top and not line.startswith("#!"):
            about.append(comment)
    return case._replace(about=" ".join(about))


def _with_setting(case: Case, name: str, value: str, script: Path) -> Case:
    if name == "visibility":
        if value not in VISIBILITIES:
            raise InputError(f"{script}: visibility must be one of {', '.join(VISIBILITIES)}")
        return case._replace(visibility=value)
    if not re.fullmatch(r"\d{1,9}(\.\d{1,9})?", value):  # Digits, with perhaps a decimal part.
        raise InputError(f"{script}: points must be a number such as 3 or 0.5, not {value!r}")
    return case._replace(points=Fraction(value))
