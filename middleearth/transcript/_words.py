"""Commands as lists of words: read as a shell reads them, and filled in for `--command`."""

import re
import shlex
import sys
from itertools import dropwhile

_QUOTED = r"""'[^']*'|"(?:\\.|[^"\\])*"|\\."""
_TYPOGRAPHIC = r"[\u2018\u2019\u201c\u201d\u2013\u2014]"  # Curly quotes and long dashes.


def split_script(script: str) -> list[str]:
    """The words of the one command in a `.run` file. ValueError says why there is none."""
    # Each pattern matches quoted text first, so that it is passed over.
    script = re.sub(rf"(?<!\S)#.*|\\\n|({_QUOTED})", r"\1", script)
    unquoted = re.sub(_QUOTED, "_", script).strip()
    if mark := re.search(_TYPOGRAPHIC, unquoted):
        raise ValueError(f"the command has a curly quote or a long dash ({mark[0]!a}); retype it")
    words = _split(script)
    if "\n" in unquoted:
        raise ValueError("there is more than one command; start each other line with #")
    return words


def split_option(command: str) -> list[str]:
    """The words of `--command`. On Windows a backslash belongs to a path, so it is kept."""
    return _split(command, escape="" if sys.platform == "win32" else "\\")


def fill_in(template: list[str], case_command: list[str]) -> list[str]:
    """The template, with the case's words from its first `--option` on in place of {args}."""
    args = list(dropwhile(lambda word: not re.match("--.", word), case_command))
    words = []
    for word in template:
        words += args if word == "{args}" else [word.replace("{args}", shlex.join(args))]
    return words


def _split(command: str, escape: str = "\\") -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", escape
    try:
        words = list(lexer)
    except ValueError as error:
        raise ValueError(f"the command cannot be read: {str(error).lower()}") from None
    if not words:
        raise ValueError("there is no command")
    return words
