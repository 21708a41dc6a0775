"""Compiles a script so that it can take a break at each round of its outermost loops.

Python has the page's only thread, and not every browser can suspend it. A coroutine can always be
suspended, so the script becomes one. Functions and classes are left exactly as they were written.
"""

import ast
import warnings
from types import CodeType

FILENAME = "<script>"
# No script can spell these names, so none can clash with them.
IS_DUE, TAKE_BREAK = "<is due>", "<take break>"


def compile_with_breaks(source: str) -> CodeType:
    """Code that `eval` either runs at once, or turns into a coroutine."""
    tree = ast.parse(source, FILENAME)
    # The script as written decides what is a syntax error: an `await` of its own is one.
    plain = compile(tree, FILENAME, "exec", dont_inherit=True)
    try:
        with warnings.catch_warnings(action="ignore"):  # they have been given once
            ast.fix_missing_locations(_Breaks().visit(tree))
            code: CodeType = compile(tree, FILENAME, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
            return code
    except (SyntaxError, RecursionError):  # a loop where no `await` may be, as in an annotation
        return plain


def _break_if_due() -> ast.expr:
    """`not is_due() or await take_break()`, which is always true."""
    is_due, take_break = (ast.Call(ast.Name(n, ast.Load()), [], []) for n in (IS_DUE, TAKE_BREAK))
    return ast.BoolOp(ast.Or(), [ast.UnaryOp(ast.Not(), is_due), ast.Await(take_break)])


class _Breaks(ast.NodeTransformer):
    _OWN_SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.GeneratorExp)

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, self._OWN_SCOPE):
            return node
        self.generic_visit(node)
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, ast.copy_location(ast.Expr(_break_if_due()), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _break_if_due())
        return node
