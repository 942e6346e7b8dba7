"""Commands as lists of words: read as a shell reads them, and filled in for `--command`."""

import re
import shlex
import sys
from pathlib import PureWindowsPath

_QUOTED = r"""'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\[\s\S]"""  # In quotes, or after a backslash.
_TYPOGRAPHIC = "[\u2018\u2019\u201c\u201d\u2013\u2014]"  # Curly quotes and long dashes.
_OPERATOR = r"&&|\|\||[|&;<>`]|\$\("
_INTERPRETERS = ("python", "py", "java", "node", "ruby", "perl", "sh", "bash")
_TAKE_A_VALUE = ("-cp", "-classpath", "--class-path", "-X", "-W")


def split_command(text: str, is_script: bool = False) -> list[str]:
    """The words of `--command`, or of a `.run` file. ValueError says why there are none."""
    if is_script:
        text = re.sub(rf"{_QUOTED}|(?<!\S)#.*", _prepare_for_shlex, text)
    unquoted = re.sub(_QUOTED, "_", text).strip()
    if is_script and (mark := re.search(_TYPOGRAPHIC, unquoted)):
        raise ValueError(f"the command has a curly quote or a long dash ({mark[0]!a}); retype it")
    if operator := re.search(_OPERATOR, unquoted):
        raise ValueError(
            f"the command runs without a shell, so {operator[0]} does not work in it; "
            "write sh -c 'COMMAND', or quote it if it is plain text"
        )
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if sys.platform == "win32" and not is_script else "\\"
    if not (words := list(lexer)):
        raise ValueError("there is no command")
    if is_script and "\n" in unquoted:
        raise ValueError("there is more than one command; start each other line with #")
    return words


def _prepare_for_shlex(match: re.Match[str]) -> str:
    """Drop a comment or a line continuation. On Windows, keep the backslash in a path."""
    if match[0].startswith(("#", "\\\n")):
        return ""
    is_in_a_path = sys.platform == "win32" and re.fullmatch(r"\\[\w.-]", match[0])
    return f"\\{match[0]}" if is_in_a_path else match[0]


def split_arguments(command: list[str]) -> tuple[list[str], list[str]]:
    """The words after the program's name: those before its first option, and the rest."""
    name_index = 0
    for index, word in enumerate(command):
        if word.startswith("-"):
            break
        if PureWindowsPath(word).stem.rstrip("0123456789.") in _INTERPRETERS:
            name_index = index + 1  # In `python -u -m game`, the program's name is `game`.
            while name_index < len(command) and command[name_index].startswith("-"):
                name_index += 2 if command[name_index] in _TAKE_A_VALUE else 1
            break
    arguments = command[name_index + 1 :]
    for index, word in enumerate(arguments):
        if re.match("--?[^-]", word):  # One dash or two, and then something else.
            return arguments[:index], arguments[index:]
    return arguments, []


def fill_in(template: list[str], args: list[str]) -> list[str]:
    words = []
    for word in template:
        words += args if word == "{args}" else [word.replace("{args}", shlex.join(args))]
    return words
