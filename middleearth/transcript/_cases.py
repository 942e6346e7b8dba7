"""Turning each group of files into a Case."""

import os
import re
import shlex
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._harness.files import is_script, read_text, with_final_newline
from middleearth._harness.gradescope import VISIBILITIES
from middleearth._text import without_invisibles
from middleearth.transcript._finding import find_groups
from middleearth.transcript._one_folder import Group
from middleearth.transcript._words import fill_in, split_arguments, split_command

_SETTING = re.compile(r"(points|visibility|exit(?= *: *\d{1,9}$)) *: *(\S+)", re.IGNORECASE)
_ATTEMPT_TAGS = "actual got mine my student user result output tmp temp new old bak".split()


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
    exit_status: int = 0

    def typed(self) -> str:
        return with_final_newline(read_text(self.input_file))


def read_answer(case: Case, file: Path) -> str:
    """InputError if the file is a program. Only a `.run` can say that a script is an answer."""
    is_run = file.name in (Path(word).name for word in case.command)
    if (is_run or not case.script_files) and is_script(file):
        raise InputError(f"{file} starts with #!/, so it is a script, and not an answer")
    return read_text(file)


def find_cases(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    command: list[str] | None = None,
    *,
    need_outputs: bool = True,
) -> list[Case]:
    """A case for each `.run`; or, given a command to run instead, one for each input.

    ValueError names a case that is incomplete or cannot be read.
    """
    paths = [paths] if isinstance(paths, str | os.PathLike) else paths
    cases, problems = collect_cases(paths, command, need_outputs)
    if problems:
        raise InputError(problems[0])
    return cases


def collect_cases(
    paths: Iterable[str | os.PathLike[str]], command: list[str] | None, need_outputs: bool
) -> tuple[list[Case], list[str]]:
    """The cases that can run, and a message for each one that cannot."""
    groups, problems = find_groups(map(Path, paths), any_program=command is not None)
    if command is None:
        groups = [Group(file, [behaviour]) for file, several in groups for behaviour in several]
    cases = []
    for group in groups:
        try:
            case = _own_case(group) if command is None else _case_for(command, group)
            case.typed()  # A file that cannot be read is found now, and not in the middle of a run.
            for file in case.output_files:
                if file.is_file():
                    read_answer(case, file)
                elif need_outputs:
                    raise InputError(
                        f"incomplete case: {case.input_file} has no answer, as {file} is missing. "
                        "Add that file, or run `update` with a program that you know is right"
                    )
            cases.append(case)
        except InputError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"{error.filename}: {error.strerror}")
    return cases, problems


def _own_case(group: Group) -> Case:
    input_file, [behaviour] = group
    if not behaviour.script.is_file():
        raise InputError(f"incomplete case: {behaviour.script} is missing (or use --command)")
    name, script, output = behaviour
    case = Case(name.as_posix(), _command_in(script), input_file, [output], script_files=(script,))
    return _with_comments(case, script)


def _case_for(template: list[str], group: Group) -> Case:
    name = group.input_file.with_suffix("")
    scripts = tuple(b.script for b in group.behaviours if b.script.is_file())
    warnings = []
    for tagged_name, its_script, output in group.behaviours:
        if tagged_name != name and not its_script.is_file():
            remedy = f"delete it, or add {its_script.name} to say that it is right"
            if scripts or tagged_name.suffix[1:].lower() in _ATTEMPT_TAGS:
                raise InputError(f"{output} would count as a right answer; {remedy}")
            warnings.append(f"{output} counts as a right answer; {remedy}")
    args: list[str] = []
    script = scripts[0] if scripts else None
    if script and any("{args}" in word for word in template):
        left_out, args = split_arguments(_command_in(script))
        if left_out:
            words = shlex.join(left_out)
            warnings.append(f"{{args}} starts at the first option of {script}, so omits {words}")
    case = Case(
        name.as_posix(),
        fill_in(template, args),
        group.input_file,
        [behaviour.output for behaviour in group.behaviours],
        script_files=scripts,
        warnings=tuple(warnings),
    )
    return _with_comments(case, script) if script else case


def _command_in(script: Path) -> list[str]:
    text = without_invisibles(read_text(script))
    try:
        return split_command(text, is_script=True)
    except ValueError as error:
        raise InputError(f"{script}: {error}") from None


def _with_comments(case: Case, script: Path) -> Case:
    """The case with what the # lines of its `.run` say: its settings, and on top, what it shows."""
    about, on_top = [], True
    for line in filter(None, map(str.strip, without_invisibles(read_text(script)).split("\n"))):
        on_top = on_top and line.startswith("#")
        comment = line.lstrip("# ")
        if line.startswith("#") and (setting := _SETTING.fullmatch(comment)):
            case = _with_setting(case, setting[1].lower(), setting[2].lower(), script)
        elif on_top and not line.startswith("#!"):
            about.append(comment)
    return case._replace(about=" ".join(about))


def _with_setting(case: Case, name: str, value: str, script: Path) -> Case:
    if name == "exit":
        return case._replace(exit_status=int(value))
    if name == "visibility":
        if value not in VISIBILITIES:
            raise InputError(f"{script}: visibility must be one of {', '.join(VISIBILITIES)}")
        return case._replace(visibility=value)
    if not re.fullmatch(r"\d{1,9}(\.\d{1,9})?", value):  # Digits, with perhaps a decimal part.
        raise InputError(f"{script}: points must be a number such as 3 or 0.5, not {value!r}")
    return case._replace(points=Fraction(value))
