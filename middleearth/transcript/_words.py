"""Commands as lists of words: read as a shell reads them, and filled in for `--command`."""

import re
import shlex
import sys
from pathlib import PureWindowsPath

_TYPOGRAPHIC = "\u2018\u2019\u201c\u201d\u2013\u2014"  # Curly quotes and long dashes.
_OPERATORS = ("&&", "||", "|", "&", ";", "<", ">", "`", "$(")
_INTERPRETERS = ("python", "py", "java", "node", "ruby", "perl", "sh", "bash")
_TAKE_A_VALUE = ("-cp", "-classpath", "--class-path", "-X", "-W")


def split_command(text: str, is_script: bool = False) -> list[str]:
    """The words of `--command`, or of a `.run` file. ValueError says why there are none."""
    words: list[str] = []
    quote = ""  # The mark that will close the open quotation.
    in_word = line_ended = False
    at = 0
    while at < len(text):
        character, following = text[at], text[at + 1 : at + 2]
        at += 1
        if character == "\\" and _is_escape(following, quote, is_script):
            at += 1
            if following == "\n":
                continue
            character = following
        elif quote:
            if character == quote:
                quote = character = ""
        elif character in " \t\n":
            in_word = False
            line_ended |= is_script and character == "\n" and bool(words)
            continue
        elif character == "#" and is_script and not in_word:
            at += len(text[at:].partition("\n")[0])
            continue
        elif character in "'\"":
            quote, character = character, ""
        else:
            _refuse_if_special(character + following, is_script)
        if line_ended:
            raise ValueError("there is more than one command; start each other line with #")
        if not in_word:
            words.append("")
        in_word = True
        words[-1] += character
    if quote:
        raise ValueError("the command cannot be read: no closing quotation")
    if not words:
        raise ValueError("there is no command")
    return words


def _is_escape(following: str, quote: str, is_script: bool) -> bool:
    """Whether a backslash only protects what follows it. On Windows it is often part of a path."""
    if sys.platform == "win32" and (not is_script or following.isalnum() or following in "._-"):
        return False
    if quote:
        return quote == '"' and following in ('"', "\\")
    return bool(following)


def _refuse_if_special(text: str, is_script: bool) -> None:
    if is_script and text[0] in _TYPOGRAPHIC:
        raise ValueError(f"the command has a curly quote or a long dash ({text[0]!a}); retype it")
    for operator in _OPERATORS:
        if text.startswith(operator):
            raise ValueError(
                f"the command runs without a shell, so {operator} does not work in it; "
                "write sh -c 'COMMAND', or quote it if it is plain text"
            )


def split_arguments(command: list[str]) -> tuple[list[str], list[str]]:
    """The words after the program's name: those before its first option, and the rest."""
    name_at = 0
    for at, word in enumerate(command):
        if word.startswith("-"):
            break
        if PureWindowsPath(word).stem.rstrip("0123456789.") in _INTERPRETERS:
            name_at = at + 1  # In `python -u -m game`, the program's name is `game`.
            while name_at < len(command) and command[name_at].startswith("-"):
                name_at += 2 if command[name_at] in _TAKE_A_VALUE else 1
            break
    arguments = command[name_at + 1 :]
    for at, word in enumerate(arguments):
        if re.match("--?[^-]", word):  # One dash or two, and then something else.
            return arguments[:at], arguments[at:]
    return arguments, []


def fill_in(template: list[str], args: list[str]) -> list[str]:
    words = []
    for word in template:
        words += args if word == "{args}" else [word.replace("{args}", shlex.join(args))]
    return words
