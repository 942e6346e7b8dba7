"""Telling a pause, such as input("Press Enter"), from a question.

It is a pause if the source shows that the line is dropped, also after it has passed through a
string's method, a variable or a `return`. When in doubt, it is a question.
"""

import ast
from collections.abc import Iterator
from functools import lru_cache
from inspect import getattr_static
from types import CodeType, FrameType

from .source import is_in_game, is_on_line, parent_of, tree_of

DROPPED, RETURNED, USED = range(3)  # What becomes of a value. Of several, the highest counts.

_READERS = ("input", "readline", "next")
_STRING_METHODS = {*dir(str), "decode"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES = (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef, ast.Module)


def is_pause(call: FrameType, folder: str) -> bool:
    """Whether code in the folder will drop the line that this call is reading."""
    if not (caller := call.f_back):
        return False
    file = caller.f_code.co_filename
    calls = _calls_on_line(caller.f_code, file, caller.f_lineno)
    # Python 3.10 does not say which call on a line is running, so all that may be it must agree.
    fate = max((fate for callee, fate in calls if _may_be(callee, call, caller)), default=USED)
    if fate == RETURNED:
        return is_pause(caller, folder)
    return fate == DROPPED and is_in_game(file, folder)


@lru_cache
def _calls_on_line(_: CodeType, file: str, line: int) -> list[tuple[ast.expr, int]]:
    """What each one calls, and the fate of its result. An edited file has other code objects."""
    calls = [n for n in ast.walk(tree_of(file)) if isinstance(n, ast.Call) and is_on_line(n, line)]
    return [(call.func, _fate(call, frozenset())) for call in calls]


def _may_be(callee: ast.expr, call: FrameType, caller: FrameType) -> bool:
    """By its name; or by its value, for a function that goes by another name."""
    name = getattr(callee, "id", "") or getattr(callee, "attr", "")
    if name in (call.f_code.co_name, *_READERS):
        return True
    return getattr(_value_of(callee, caller), "__code__", None) is call.f_code


def _value_of(node: ast.expr, frame: FrameType) -> object:
    """That of a name such as `ask` or `self.ask`, or else None."""
    if isinstance(node, ast.Name):
        return frame.f_locals.get(node.id, frame.f_globals.get(node.id))
    if isinstance(node, ast.Attribute):
        return getattr_static(_value_of(node.value, frame), node.attr, None)
    return None


def _fate(value: ast.AST, followed: frozenset[str]) -> int:
    """`followed` names the variables through which the value has come."""
    match parent := parent_of(value):
        case ast.Expr():
            return DROPPED
        case ast.Return() | ast.Lambda():
            return RETURNED
        case ast.Attribute(attr=name) if name in _STRING_METHODS:
            call = parent_of(parent)
            if isinstance(call, ast.Call) and call.func is parent:
                return _fate(call, followed)
        case ast.Call(func=ast.Name("str")):
            return _fate(parent, followed)
        case ast.IfExp(test=test) if value is not test:
            return _fate(parent, followed)
        case ast.BoolOp(values=[*_, last]) if value is last:
            return _fate(parent, followed)
        case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
            return DROPPED if name in followed else _fate_in(name, parent, followed | {name})
    return USED


def _fate_in(variable: str, assignment: ast.AST, followed: frozenset[str]) -> int:
    scope = assignment
    while not isinstance(scope, _SCOPES):
        scope = parent_of(scope)
    if not (isinstance(scope, ast.Module) or _is_local(variable, scope)):
        return USED
    reads = _reads(variable, scope)
    return max((USED if is_inner else _fate(n, followed) for n, is_inner in reads), default=DROPPED)


def _reads(variable: str, scope: ast.AST) -> Iterator[tuple[ast.Name, bool]]:
    """Each place that reads it, and whether that is in an inner scope."""
    for node in _nodes_in(scope):
        if isinstance(node, _SCOPES) and not _is_local(variable, node):
            yield from ((read, True) for read, _ in _reads(variable, node))
        elif isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS)):  # These parts run outside it.
            outer = node.args if isinstance(node, _FUNCTIONS) else node.generators[0].iter
            names = [name for name in ast.walk(outer) if isinstance(name, ast.Name)]
            yield from ((name, True) for name in names if name.id == variable)
        elif isinstance(node, ast.Name) and node.id == variable and _is_read(node):
            yield node, False


def _is_read(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Load) or isinstance(parent_of(name), ast.AugAssign)


def _is_local(variable: str, scope: ast.AST) -> bool:
    """Whether a function or a comprehension has a variable of its own by that name."""
    nodes = [] if isinstance(scope, ast.ClassDef) else list(_nodes_in(scope))
    shared = [name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names]
    own = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    own += [n.arg for n in nodes if isinstance(n, ast.arg)]
    return variable in own and variable not in shared


def _nodes_in(scope: ast.AST) -> Iterator[ast.AST]:
    """An inner scope is among them, but what it holds is not."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, _SCOPES):
            yield from _nodes_in(child)
