"""Whether an error may come only from code that was written for another Python."""

import ast
import inspect
import os
import re
import sys
import traceback
from collections.abc import Set
from functools import lru_cache
from types import CodeType, FrameType, ModuleType

from .source import is_on_line, is_pythons, tree_of

THIS_PYTHON = f"Python 3.{sys.version_info.minor}"

_NAMES = os.path.join(os.path.dirname(__file__), "standard_names.txt")
# How a line looks that has new syntax, and the first Python 3 that knows all its forms.
_NEW_SYNTAX = {
    r"^\s*except\s*\*": 11,
    r"[\w\])}]\[([^\]]*,)?\s*\*|\*\w+\s*:\s*\*": 11,  # grid[*square], *args: *Types
    # An f-string's own quote, or the end of the line, comes inside its braces.
    r"""(?i)(?<![\w'"])(f|fr|rf)(['"])((?!\2).)*\{((?!\2)[^}])*(\2|$)""": 12,
    r"^\s*type\s+\w+\s*[=\[]|\b(def|class)\s+\w+\s*\[": 13,  # type Row = ..., def first[T]
    r"""(?i)(?<![\w'"\\])(t|tr|rt)['"].*\{|[\s=(]t(""|'')|[=(]\s*t['"]""": 14,  # t"Life {life}"
    r"^\s*except\s+[\w.]+(\s*,\s*[\w.]+)+\s*:": 14,
    r"^\s*lazy\s+(import|from)\s": 15,
    r"(^|[\[{(])\s*\*.*\sfor\s": 15,  # [*row for row in grid]
}


def where_it_may_run(error: BaseException) -> str:
    """One of "newer", "older", "windows" and "unix"; or "" if every Python gives this error."""
    if type(error) is SyntaxError:  # No Python takes a wrong indentation.
        return "newer" if _may_be_new_syntax(error) else ""
    if where := _names_elsewhere().get(_missing_name(error)):
        return where
    calls = list(traceback.walk_tb(error.__traceback__))
    outside = [call for call in calls if not is_pythons(call[0].f_code.co_filename)]
    # From 3.14 on, annotations are not run.
    if outside and sys.version_info < (3, 14) and _is_from_an_annotation(error, *outside[-1]):
        return "newer"
    return _where_it_is_allowed(calls[-1][0]) if calls and isinstance(error, TypeError) else ""


@lru_cache
def _names_elsewhere() -> dict[str, str]:
    """For a name such as "math.cbrt", the part of the list that has it."""
    here = {"windows" if os.name == "nt" else "unix"}  # Advice to go there would be false.
    here |= {"older"} if sys.version_info < (3, 11) else set()
    here |= {"newer"} if sys.version_info >= (3, 15) else set()
    with open(_NAMES, encoding="utf-8") as file:
        parts = re.findall(r"\[(\w+)\]([^[]*)", file.read())
    return {
        f"{module}.{name}".lstrip("."): where
        for where, lines in parts
        if where not in here
        for module, names in re.findall(r"(.*):(.*)", lines)
        for name in names.split()
    }


def _missing_name(error: BaseException) -> str:
    """The name that was looked for in the standard library, if there was one."""
    if isinstance(error, ModuleNotFoundError):
        return error.name or ""
    if isinstance(error, ImportError) and _is_standard(sys.modules.get(error.name or "")):
        name = re.match(r"cannot import name '(\w+)'", str(error))  # It is a field only from 3.12.
        return f"{error.name}.{name[1]}" if name else ""
    if isinstance(error, AttributeError) and _is_standard(error.obj):
        return f"{vars(error.obj)['__name__']}.{error.name}"
    return f"builtins.{error.name}" if isinstance(error, NameError) else ""


def _where_it_is_allowed(frame: FrameType) -> str:
    """For a function of Python's that has refused an argument."""
    function, values = (frame.f_globals.get("__name__"), frame.f_code.co_name), frame.f_locals
    if function == ("enum", "__contains__") and sys.version_info < (3, 12):  # "u" in Direction
        return "newer"
    if function == ("random", "sample") and isinstance(values.get("population"), Set):
        return "older"
    if function in (("random", "randint"), ("random", "randrange")):  # randint(0, 10 / 2)
        return "older" if any(type(n) is float and n.is_integer() for n in values.values()) else ""
    return ""


def _may_be_new_syntax(error: SyntaxError) -> bool:
    minor = sys.version_info.minor
    if minor < 12 and str(error.msg).startswith("f-string"):
        return True
    patterns = [pattern for pattern, since in _NEW_SYNTAX.items() if minor < since]
    return any(re.search(pattern, error.text or "") for pattern in patterns)


def _is_standard(module: object) -> bool:
    """A student's own random.py is not."""
    if not isinstance(module, ModuleType):
        return False
    file = vars(module).get("__file__") or ""
    return is_pythons(file) or not file.endswith(".py")


def _is_from_an_annotation(error: BaseException, frame: FrameType, line: int) -> bool:
    """Python 3.10 gives only the line. So each annotation on it is run again, alone."""
    for annotation in _annotations_on_line(frame.f_code, frame.f_code.co_filename, line):
        try:
            eval(annotation, frame.f_globals, frame.f_locals)
        except Exception as again:
            # In a circular import, the words differ by now, but the missing name does not.
            first, second = (getattr(one, "name", None) or str(one) for one in (error, again))
            if type(again) is type(error) and first == second:
                return True
    return False


@lru_cache
def _annotations_on_line(code: CodeType, file: str, line: int) -> list[CodeType]:
    """A faulty game may crash on one line thousands of times."""
    nodes = list(ast.walk(tree_of(file)))
    if code.co_flags & inspect.CO_OPTIMIZED:  # In a function, a variable's annotation is not run.
        nodes = [node for node in nodes if not isinstance(node, ast.AnnAssign)]
    found = (getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes)
    on_line = [one for one in found if one and is_on_line(one, line)]
    return [compile(ast.Expression(one), file, "eval") for one in on_line]
