"""YAML and JSON, built from libyaml's events.

A stock loader would turn `12.30` into 12.3 and `No` into false, forget the line, and let the last
of two equal keys win.
"""

import re
from dataclasses import dataclass, field

import yaml

from campaign.errors import BadInput
from campaign.scenario import limits
from campaign.scenario.nodes import Items, Node, Pairs, Scalar, Where

_NULLS = {"", "~", "null", "Null", "NULL"}
_ESCAPE = re.compile(r"\\(?:u(d[89ab]..)\\u(d[c-f]..)|.)", re.IGNORECASE)
_RUNS_ON = re.compile(r"""\s*+[^\s:]++: ++("[^"]*"|'[^']*'|\{[^{}]*\}|\[[^][]*\]) *+[^\s,#\]}]""")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass
class _Built:
    """A node, with the size and height that it has once its aliases are expanded."""

    node: Node
    size: int = 1
    values: int = 1
    height: int = 0


@dataclass
class _Open:
    built: _Built
    anchor: str | None
    name: str
    """The key that it is the value of."""
    key: Scalar | None = None
    merged: list[Pairs] = field(default_factory=list)


def read_yaml(text: str, source: str) -> Node:
    if text.lstrip().startswith("{"):
        text = _ESCAPE.sub(_joined_surrogates, text.replace("\t", " "))
    builder = _Builder(source)
    try:
        for event in yaml.parse(text, _LOADER):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may notice first.
            limits.check_depth(limits.DEEPEST + 1, source)
        raise BadInput(_explained(error, text, source)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise BadInput(f"{Where(source, line)}: the text holds a control character") from None
    if builder.root is None:
        raise BadInput(f"{source}: the file is empty")
    return builder.root


def _joined_surrogates(escape: re.Match[str]) -> str:
    """JSON writes a character beyond 16 bits as two escapes, which YAML does not allow."""
    try:
        return bytes.fromhex(escape[1] + escape[2]).decode("utf-16-be") if escape[1] else escape[0]
    except ValueError:
        return escape[0]


def _explained(error: yaml.MarkedYAMLError, text: str, source: str) -> str:
    mark, context = error.problem_mark, error.context_mark
    line = mark.line if mark else 0
    message = f"{Where(source, line + 1)}: this cannot be read: {error.problem}"
    written = "".join(text.split("\n")[line : line + 1])
    if written.lstrip(" ").startswith("\t"):
        return f"{message}; indent with spaces, not tabs"
    if _RUNS_ON.match(written):
        cure = (
            "text that begins with a quotation mark or a bracket goes on the next line, after a |"
        )
        return f"{message}; {cure}"
    if "mapping values" in str(error.problem):
        cure = "put text with a colon in quotation marks, or on the next line after a |"
        return f"{message}; check the indentation, and {cure}"
    if context and context.line != line:
        return f"{message}; check the brackets and indentation from line {context.line + 1} on"
    if "expected ',' or '}'" in str(error.problem):
        return f"{message}; inside braces, put text with a comma or a bracket in quotation marks"
    return message


class _Builder:
    def __init__(self, source: str) -> None:
        self.root: Node | None = None
        self._source = source
        self._open: list[_Open] = []
        self._anchors: dict[str, _Built] = {}
        self._size = self._values = 0

    def take(self, event: yaml.Event) -> None:
        where = Where(self._source, event.start_mark.line + 1 if event.start_mark else 0)
        if isinstance(event, yaml.ScalarEvent):
            text = event.value
            # YAML takes the start of `!unit.moved` for a tag, which would be dropped in silence.
            if not event.style and event.tag and event.tag.startswith("!"):
                text = f"{event.tag} {text}".rstrip()
            scalar = Scalar(
                where, text, not event.style and text in _NULLS, event.style in ("|", ">")
            )
            built = _Built(scalar, len(text) + 1)
            self._count(built, where)
            self._close(built, event.anchor)
        elif isinstance(event, yaml.CollectionStartEvent):
            self._begin(event, where)
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self._open.pop()
            _merge(done)
            self._close(done.built, done.anchor)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise BadInput(f"{where}: nothing above is marked &{event.anchor}")
            self._count(self._anchors[event.anchor], where)
            self._close(self._anchors[event.anchor], None)

    def _begin(self, event: yaml.CollectionStartEvent, where: Where) -> None:
        is_list = isinstance(event, yaml.SequenceStartEvent)
        built = _Built(Items(where, []) if is_list else Pairs(where, []), height=1)
        self._count(built, where)
        key = self._open[-1].key if 0 < len(self._open) <= 2 else None
        self._open.append(_Open(built, event.anchor, key.text.lower() if key else ""))

    def _count(self, built: _Built, where: Where) -> None:
        self._size += built.size
        self._values += built.values
        limits.check_size(self._size, self._values, where)
        limits.check_depth(len(self._open) + built.height, where)

    def _close(self, built: _Built, anchor: str | None) -> None:
        if anchor:
            self._anchors[anchor] = built
        if self._open:
            _attach(self._open[-1], built)
        elif self.root is None:
            self.root = built.node
        elif not (isinstance(built.node, Scalar) and built.node.null):
            raise BadInput(f"{built.node.where}: a second document begins; one scenario a file")


def _attach(parent: _Open, child: _Built) -> None:
    whole, node = parent.built, child.node
    whole.size += child.size
    whole.values += child.values
    whole.height = max(whole.height, child.height + 1)
    if isinstance(whole.node, Items):
        whole.node.items.append(node)
        limits.check_count(parent.name, len(whole.node.items), node.where)
    elif parent.key is None:
        if not isinstance(node, Scalar):
            raise BadInput(f"{node.where}: a key must be plain text")
        parent.key = node
    elif isinstance(whole.node, Pairs):
        sources = node.items if isinstance(node, Items) else [node]
        if parent.key.text == "<<" and all(isinstance(each, Pairs) for each in sources):
            parent.merged += [each for each in sources if isinstance(each, Pairs)]
        else:
            whole.node.pairs.append((parent.key, node))
            limits.check_count(parent.name, len(whole.node.pairs), node.where)
        parent.key = None


def _merge(done: _Open) -> None:
    """`<<: *anchor` supplies the keys that are not written out."""
    if isinstance(node := done.built.node, Pairs):
        written = {key.text for key, _ in node.pairs} if done.merged else set()
        for source in done.merged:
            node.pairs += [pair for pair in source.pairs if pair[0].text not in written]
            written.update(key.text for key, _ in source.pairs)
