"""From text to a syntax tree, with Python's complaints put so that anybody can act on them."""

import ast
import re
from keyword import kwlist
from textwrap import dedent

from campaign.rules.house.language.limits import DEEPEST_NESTING, LONGEST_TEXT

_CURES = (
    ("[\u2018\u2019\u201c\u201d]", 'write straight quotation marks, like "this"'),
    ("[\u00d7\u00f7\u2013\u2014\u2212\u2260\u2264\u2265]", "write sums with + - * / and < > ="),
    (r"[-+*/<>!=] =", "write -=, <= and the like with no space in them"),
    (r"(?<![\d.,])0\d", "write a figure with no 0 before it"),
    (rf"(stock|stats)\.({'|'.join(kwlist)})\b", 'write that item in brackets, like stats["yield"]'),
    (r"(stock|stats)\.\w+ \w+ *[-+*/<>=]", 'write an item of two words as stock["siege guns"]'),
    (r"'\w+'\w|'[^']*\w'\w", 'put text that has an apostrophe in "double quotation marks"'),
    (r"\b(AND|OR|NOT|IN|IF|If|ELSE|Else|For)\b", "write words like and or if in small letters"),
    (r"\belse if\b", 'write "elif" for "else if"'),
    (r"\bthen\b", 'write a colon in place of "then"'),
    (r"&&|\|\||!(?!=)", 'write "and", "or" and "not" as words'),
    (r"=>|=<|<>", "the comparisons are ==, !=, <, <=, > and >="),
    (r"\b\d*d\d+\b(?![\"'])", 'roll dice with "roll:" above, or with dice("2d6")'),
    (r"\d\s*%\s*($|[),:]|of\b)", "for 10% of something, write * 10 / 100"),
    (r"^\s*(if|elif)\b[^\"']*[^=!<>]=[^=]*:", "compare with ==, since one = sets a name"),
    (r"^\s*(if|elif|else|for)\b[^:]*$", "end this line with a colon"),
    (r"(\)|[^=!<>]=[^=]).* [\w.]+( [-+*/]?= |\()", "write | after the key, and each line below it"),
    (r"[\d)] ?x ?[\d(]", "multiply with *"),
)  # fmt: skip

_OUTSIDE = {
    "Import": "nothing can be imported",
    "ImportFrom": "nothing can be imported",
    "While": 'there is no "while"; write "for x in LIST"',
    "Pow": 'there is no "**"; multiply instead',
    "BitXor": 'there is no "^"; multiply instead',
    "BitAnd": 'write "and" for "&"',
    "BitOr": 'write "or" for "|"',
    "Is": 'write == for "is"',
    "IsNot": 'write != for "is not"',
    "Dict": 'a table belongs under "values"',
    "Set": "write a list in square brackets",
    "Slice": "a list cannot be sliced",
    "AnnAssign": "set a name with =, not with a colon",
}


class Unreadable(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def parse(source: str) -> list[ast.stmt]:
    if len(source) > LONGEST_TEXT:
        raise Unreadable(1, f"this is past the limit of {LONGEST_TEXT:,} characters")
    try:
        tree = ast.parse(dedent(source))
    except SyntaxError as error:
        lines = source.splitlines() or [""]
        line = min(error.lineno or 1, len(lines))
        raise Unreadable(line, f"this cannot be read; {_cure(error, lines[line - 1])}") from None
    except ValueError:
        raise Unreadable(1, "this holds a character that cannot be stored") from None
    except (RecursionError, MemoryError):
        raise _too_deep(1) from None
    _check_depth(tree)
    return tree.body


def on_one_line(source: str) -> str:
    """An expression may run over several, as YAML lets it."""
    return re.sub("[\r\n]", " ", source).strip()


def parse_expression(source: str) -> ast.expr:
    body = parse(on_one_line(source))
    if len(body) == 1 and isinstance(body[0], ast.Expr):
        return body[0].value
    if len(body) == 1 and isinstance(body[0], ast.Assign):
        raise Unreadable(1, "compare with ==, since one = sets a name")
    raise Unreadable(1, 'one figure or condition should stand here; orders to act go under "do"')


def outside_the_subset(node: ast.AST) -> str:
    name = type(node).__name__
    what = "this" if isinstance(node, ast.stmt | ast.expr) else "this operator"
    return _OUTSIDE.get(name, f"{what} is not part of the language of house rules")


def _cure(error: SyntaxError, line: str) -> str:
    if isinstance(error, IndentationError):
        return 'indent the lines under an "if" or "for" alike, and no others'
    if "never closed" in error.msg or "unmatched" in error.msg or "does not match" in error.msg:
        return "a bracket has no partner"
    cures = (cure for pattern, cure in _CURES if re.search(pattern, line[:500]))
    if "unterminated" in error.msg:
        return next(cures, "a quotation mark has no partner, or a # has cut the line short")
    return next(cures, "look for a missing comma or operator, or text without quotation marks")


def _check_depth(tree: ast.AST) -> None:
    """A long run of `elif` counts as no deeper than its `if`."""
    pending = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > DEEPEST_NESTING:
            raise _too_deep(getattr(node, "lineno", 1))
        for child in ast.iter_child_nodes(node):
            is_elif = isinstance(node, ast.If) and node.orelse == [child]
            pending.append((child, depth + (not (is_elif and isinstance(child, ast.If)))))


def _too_deep(line: int) -> Unreadable:
    return Unreadable(line, f"this is past the limit of {DEEPEST_NESTING} levels; split it up")
