"""Lines that can be read, but do not say what their writer meant."""

import ast
import re

from campaign.rules.house.game.queries import read_throw
from campaign.rules.house.language.limits import Failure
from campaign.rules.house.language.lookups import CALLS
from campaign.rules.house.language.scope import Scope

_COMMA = (
    "a comma cannot stand here; write figures like 1000 and 0.9, a list in square brackets, "
    "and each action on a line of its own"
)
_SEARCHES = (ast.In, ast.NotIn)
_TAKE_WORDS = ("item", "status", "throw")
_NO_WORDS = ("figure", "unit", "group", "place", "side")


def find_slips(tree: ast.AST, lines: list[str], scope: Scope) -> None:
    """Once it has been compiled, and the scope knows the kind of each part."""
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.stmt):
            # Columns count bytes, and within an f-string they are not to be trusted.
            line, column = lines[min(node.lineno, len(lines)) - 1].encode(), node.col_offset
            before, text = (it.decode(errors="ignore") for it in (line[:column], line[column:]))
            if cure := _in_writing(node, before, text) or _in_meaning(node, scope):
                scope.fault(node, cure)


def _in_writing(node: ast.AST, before: str, text: str) -> str | None:
    match node:
        case ast.Tuple([first, *_]) if first.col_offset == node.col_offset:
            return _COMMA
        case ast.Constant(0) if text.startswith("00"):
            return _COMMA
        case ast.UnaryOp() if before.endswith(" =") and text.startswith(("+", "-")):
            return f'write "{text[0]}=" to change it, or "= {text[0]}" to set it'
        case ast.BoolOp(_, [ast.Compare(left, [ast.Eq() | ast.NotEq()]), ast.Constant(), *_]):
            return f"to allow several, write {ast.unparse(left)[:80]} in [..., ...]"
    return None


def _in_meaning(node: ast.AST, scope: Scope) -> str | None:
    match node:
        case ast.Constant(str(text)) if blank := re.search(r"\{(\w+)[\w.]*\}", text):
            if blank[1] in scope.names or blank[1] in scope.values:
                return f"to have {blank[0]} filled in, write f before the quotation mark"
        case ast.BinOp(ast.Constant(str()), ast.Add(), right) if _kind(right, scope) in _NO_WORDS:
            return 'only text can be added to text; write it like f"lost {roll} men"'
        case ast.Compare(left, [sign], [ast.Constant(str(text))]) if type(sign) not in _SEARCHES:
            return _not_text(left, text[:80], scope)
        case ast.Call(ast.Name(name), arguments) if name in CALLS:
            return _out_of_place(name, arguments, scope)
    return None


def _kind(node: ast.expr, scope: Scope) -> str:
    """A value may be a figure today and a word tomorrow, unless it is a yes or a no."""
    value = scope.values.get(node.id, False) if isinstance(node, ast.Name) else False
    return scope.kinds.get(node, "") if type(value) is bool else ""


def _not_text(node: ast.expr, text: str, scope: Scope) -> str | None:
    kind, written = _kind(node, scope), ast.unparse(node)[:80]
    if kind.startswith("list"):
        return f'{written} is a list; write "{text}" in {written}'
    if kind != "figure":
        return None
    cure = "write 1 for January" if written == "month" else "write a figure, true or false"
    return f'{written} is never text such as "{text}"; {cure}, with no quotation marks'


def _out_of_place(name: str, arguments: list[ast.expr], scope: Scope) -> str | None:
    for parameter, given in zip(CALLS[name].parameters, arguments, strict=False):
        if parameter in _TAKE_WORDS and _kind(given, scope) in _NO_WORDS:
            return (
                f"write it as {name}({CALLS[name].takes}), with the {parameter} in quotation marks"
            )
        if parameter == "throw" and isinstance(given, ast.Constant):
            try:
                read_throw(str(given.value))
            except Failure as failure:
                return f'{failure}, and add to it afterwards: dice("d6") + 1'
    return None
