"""Which files are a game's, and their syntax trees, which are the same on every Python."""

import ast
import os
import warnings
from functools import lru_cache


def is_pythons(file: str) -> bool:
    """Whether it is in the standard library, or in an installed package."""
    return file.startswith(os.path.dirname(os.__file__) + os.sep) or "site-packages" in file


def is_in_game(file: str, folder: str) -> bool:
    """Python itself may be in the game's folder, as VS Code's .conda is."""
    return file.startswith(folder) and not is_pythons(file)


def tree_of(file: str) -> ast.Module:
    """An empty one if there is no such file, as for code that is given to exec()."""
    try:
        with open(file, "rb") as source:
            return _parse(source.read())
    except (OSError, SyntaxError, ValueError):
        return ast.Module([], [])


def parent_of(node: ast.AST) -> ast.AST:
    """The node that holds this one, in a tree from tree_of()."""
    parent: ast.AST = vars(node)["parent"]
    return parent


def is_on_line(node: ast.expr | ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


@lru_cache
def _parse(source: bytes) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The import has given them already.
        tree = ast.parse(source)
    for node in ast.walk(tree):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr_context):  # All trees share these.
                vars(child)["parent"] = node
    return tree
