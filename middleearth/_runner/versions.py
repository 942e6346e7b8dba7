"""Whether an error may come only from code that was written for a newer Python."""

import ast
import re
import sys
import traceback
from functools import lru_cache
from types import CodeType, ModuleType

from .source import is_on_line, tree_of

THIS_PYTHON = f"Python 3.{sys.version_info.minor}"

_NEW_BUILTINS = "BaseExceptionGroup ExceptionGroup PythonFinalizationError frozendict sentinel"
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


def may_need_a_newer_python(error: BaseException) -> bool:
    if type(error) is SyntaxError:  # No Python takes a wrong indentation.
        return _may_be_new_syntax(error)
    if isinstance(error, ImportError):
        return _is_standard(sys.modules.get(error.name or ""))
    if isinstance(error, AttributeError) and _is_standard(error.obj):
        return True
    if isinstance(error, NameError) and error.name in _NEW_BUILTINS.split():
        return True
    calls = list(traceback.walk_tb(error.__traceback__))
    if not calls or sys.version_info >= (3, 14):  # From then on, annotations are not run.
        return False
    frame, line = calls[-1]
    parts = _annotations_on_line(frame.f_code, frame.f_code.co_filename, line)
    return any(_fails(part, error) for part in parts)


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
    file = vars(module).get("__file__") or sys.base_prefix
    is_pythons = file.startswith((sys.base_prefix, sys.base_exec_prefix))
    return is_pythons and module.__name__.partition(".")[0] in sys.stdlib_module_names


@lru_cache
def _annotations_on_line(_: CodeType, file: str, line: int) -> list[ast.AST]:
    """All their parts. A faulty game may crash on one line thousands of times."""
    nodes = ast.walk(tree_of(file))
    found = (getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes)
    return [part for one in found if one and is_on_line(one, line) for part in ast.walk(one)]


def _fails(part: ast.AST, error: BaseException) -> bool:
    """Whether this part of an annotation names something that is not defined yet."""
    match part, error:
        case (ast.Name(name), NameError(name=missing)):
            return name == missing
        case (ast.Attribute(attr=name), AttributeError(name=missing)):  # In a circular import.
            return name == missing
        case (ast.BinOp(ast.Constant(str())) | ast.BinOp(right=ast.Constant(str())), TypeError()):
            return True  # "Piece" | None
    return False
