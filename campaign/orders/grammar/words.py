"""The words of a line, and sets of wordings to look for among them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from campaign.text.names import fold

MOST_TOKENS = 400
ARTICLES = frozenset(("the", "a", "an", "its", "their", "his", "her", "your", "my", "our"))

_TOKEN = re.compile(
    r"(?P<arrow>[-=\u2013\u2014]{0,3}>{1,2}|[\u2192\u21d2\u27f6\u2794])"
    r"|(?<![\w.)])[-\u2212.][0-9][0-9.]{0,20}"  # No blank takes a sign, so none can drop it.
    r"|(?P<thousands>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}+(?:\.[0-9]{1,20})?+)(?!\w|,[0-9])"
    r"|[0-9]{1,20}(?:(?:\.[0-9]{1,20})+|(?=k(?:ts?|n|nots)\b))"
    r"|[\w\u0300-\u036f]++(?:['\u2019]\w++)*+|\S"
)
_CHOICE = re.compile(r"\(([^][()]*)\)|\[([^][()]*)\]")
_LONGEST_WORD = 60
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"))
_PAST_ENDINGS = (("ed", ""), ("ed", "e"), ("ied", "y"))
_IRREGULARS = """won:win lost:lose took:take taken:take fell:fall fallen:fall held:hold sent:send
    went:go gone:go gave:give given:give drew:draw drawn:draw withdrew:withdraw withdrawn:withdraw
    stood:stand kept:keep made:make left:leave brought:bring bought:buy paid:pay laid:lay dug:dig
    flew:fly fled:flee rode:ride shot:shoot spent:spend told:tell shown:show beaten:beat ate:eat
    fought:fight threw:throw saw:see seen:see met:meet"""
_IRREGULAR = dict(pair.split(":") for pair in _IRREGULARS.split())


class Token(NamedTuple):
    word: str
    """Without case or accents. Every arrow is `->`, and `4,000` is `4000`."""
    start: int
    end: int


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        matches = list(islice(_TOKEN.finditer(text), MOST_TOKENS + 1))
        self.is_whole = len(matches) <= MOST_TOKENS
        words = map(_word, matches)
        self._tokens = [Token(w, *it.span()) for w, it in zip(words, matches, strict=True) if w]
        self.words = [token.word for token in self._tokens]
        self.count = len(self.words)

    def __getitem__(self, index: int) -> str:
        return self.words[index] if 0 <= index < self.count else ""

    def span(self, start: int, end: int) -> str:
        """As it was typed."""
        return self.text[self._tokens[start].start : self._tokens[end - 1].end]

    def rest(self, start: int) -> str:
        return self.text[self._tokens[start].start :]


def _word(token: re.Match[str]) -> str:
    if token["thousands"]:
        return token[0].replace(",", "")
    return "->" if token["arrow"] else fold(token[0][:_LONGEST_WORD])


class Match(NamedTuple):
    end: int
    wording: str
    is_past: bool


class Wordings:
    """Ways to say one thing, written `fall back | (go|push) [on]`.

    A word may be inflected, and articles and hyphens between words are passed over.
    """

    def __init__(self, *patterns: str) -> None:
        self._next: dict[str, Wordings] = {}
        self._wording = ""
        for pattern in patterns:
            for wording in _expanded(pattern):
                self.add(wording)

    @property
    def first_words(self) -> list[str]:
        return list(self._next)

    def matches(self, tokens: Tokens, at: int, is_past: bool = False) -> Iterator[Match]:
        word = tokens[at]
        for base, its_past in bases(word):
            if rest := self._next.get(base):
                if rest._wording:
                    yield Match(at + 1, rest._wording, is_past or its_past)
                if rest._next:
                    after = at + 1 + (tokens[at + 1] == "-")
                    for start in (after, after + 1) if tokens[after] in ARTICLES else (after,):
                        yield from rest.matches(tokens, start, is_past or its_past)

    def ends(self, tokens: Tokens, at: int) -> list[int]:
        """Where a wording in the present tense that begins here could end."""
        return [match.end for match in self.matches(tokens, at) if not match.is_past]

    def passed(self, tokens: Tokens, at: int) -> list[int]:
        """`at`, and what follows one or two of these wordings there."""
        ends = self.ends(tokens, at)
        return [at, *ends, *(then for end in ends for then in self.ends(tokens, end))]

    def add(self, wording: str) -> None:
        node, words = self, Tokens(wording).words
        for word in words:
            node = node._next.setdefault(word, Wordings())
        node._wording = " ".join(words)


def _expanded(pattern: str) -> set[str]:
    wordings = set()
    depth, start = 0, 0
    for index, character in enumerate(pattern + "|"):
        depth += (character in "([") - (character in ")]")
        if character == "|" and not depth:
            wordings |= _alternatives(pattern[start:index])
            start = index + 1
    return wordings - {""}


def _alternatives(pattern: str) -> set[str]:
    if not (group := _CHOICE.search(pattern)):
        return {" ".join(pattern.split())}
    choices = group[1].split("|") if group[2] is None else ["", *group[2].split("|")]
    before, after = pattern[: group.start()], pattern[group.end() :]
    return {each for choice in choices for each in _alternatives(f"{before} {choice} {after}")}


@lru_cache(maxsize=2**14)
def bases(word: str) -> tuple[tuple[str, bool], ...]:
    """Each word that this could be a form of, and whether it would be the past tense."""
    found = {word: False}
    for endings, is_past in ((_ENDINGS, False), (_PAST_ENDINGS, True)):
        for ending, restored in endings:
            if len(word) > 3 and len(stem := word.removesuffix(ending)) in range(2, len(word)):
                found.setdefault(stem + restored, is_past)
                if stem[-1] == stem[-2] and ending[0] != "s":
                    found.setdefault(stem[:-1], is_past)
    if word in _IRREGULAR:
        found[_IRREGULAR[word]] = True
    return tuple(found.items())
