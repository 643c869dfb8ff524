"""Reading the plain-text cases. `tests/cases/README.md` describes them."""

import re
from dataclasses import dataclass, field
from textwrap import dedent

import yaml

from tests.support.factories import UnitFactory


@dataclass
class Case:
    name: str
    setting: str
    blocks: list[tuple[str, str]] = field(default_factory=list)

    def block(self, heading):
        return "\n".join(body for title, body in self.blocks if title == heading)

    def in_its_words(self, text):
        """What the game said, as the case would put it."""
        return text

    @property
    def scenario(self):
        data = _merged(_yaml(self.setting), _yaml(self.block("given")))
        units = data.get("units") or {}
        return data | {"units": {name: UnitFactory(**unit or {}) for name, unit in units.items()}}

    @property
    def orders(self):
        return "\n".join(f"{t}\n{body}" for t, body in self.blocks if t.startswith("turn "))

    @property
    def expectations(self):
        """The lines to check after each turn."""
        found = {}
        for title, body in self.blocks:
            if after := re.fullmatch(r"after turn (\d+)", title):
                found.setdefault(int(after[1]), []).extend(filter(None, body.splitlines()))
        return found


def read_cases(path):
    setting, cases = "", []
    for title, body in _blocks(path.read_text(encoding="utf-8")):
        if title == "setting":
            setting = body
        elif title.startswith("case "):
            cases.append(Case(f"{path.stem} {title.removeprefix('case ')}", setting))
        else:
            known = r"given|dice|for each|is faulty|check warns|after turn \S+|turn \S+ .+"
            assert re.fullmatch(known, title), f"{path.name}: no such heading as {title!r}"
            cases[-1].blocks.append((title, body))
    return [each for case in cases for each in _rows(case)]


def _blocks(text):
    """Each line in the margin is a heading, and what is indented below it is its body."""
    lines = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    for block in re.split(r"\n(?=\S)", "\n".join(lines).strip()):
        title, _, body = block.partition("\n")
        yield title.strip(), dedent(body).strip("\n")


def _rows(case):
    if not (table := case.block("for each")):
        yield case
        return
    names, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
    for row in rows:
        blocks = case.blocks
        for name, value in zip(names, row, strict=True):
            blocks = [tuple(part.replace(f"<{name}>", value) for part in b) for b in blocks]
        yield Case(f"{case.name} [{', '.join(row)}]", case.setting, blocks)


def _yaml(text):
    return yaml.load(text, yaml.CBaseLoader) or {}


def _merged(base, changes):
    if changes == "none":
        return None
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes or None if changes == "" else changes
    merged = base | {key: _merged(base.get(key), value) for key, value in changes.items()}
    return {key: value for key, value in merged.items() if changes.get(key) != "none"}
