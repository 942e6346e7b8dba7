"""A game's source as a syntax tree, which is the same on every Python."""

import ast
import warnings
from functools import lru_cache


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
