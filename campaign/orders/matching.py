"""Matching a line to the phrases of orders.

A name may hold words of the language (`Road to Ruin`), so the line is cut at every point where a
phrase could fit, and the readings are kept in which every blank makes sense.
"""

from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from campaign.kernel.introspection import Field
from campaign.kernel.order import Order
from campaign.orders.budget import Budget
from campaign.orders.misread import Misread
from campaign.orders.phrases import TOKEN, Phrase, phrases_of
from campaign.orders.vocabulary import Vocabulary

MOST_WORDS = 400
_MOST_CUTS = 16
_LONGEST_CACHED = 200


class Miss(NamedTuple):
    progress: tuple[int, int]
    """How far into its phrase the blank is, and how long the phrase is."""
    misread: Misread


class Match:
    """One line, tried against each phrase whose own words it has."""

    def __init__(
        self, text: str, orders: tuple[type[Order], ...], vocabulary: Vocabulary, budget: Budget
    ) -> None:
        self.found: list[tuple[Phrase, Order]] = []
        self.misses: list[Miss] = []
        split = _split_short if len(text) <= _LONGEST_CACHED else _split
        self._words, self._spans, phrases = split(orders, text)
        self._text, self._vocabulary, self._budget = text, vocabulary, budget
        self._read: dict[tuple[type[Order], str, int, int], Any] = {}
        budget.read(text, len(self._words) // 8)
        for phrase in phrases:
            self._fill(phrase, 0, 0, {})

    def _fill(self, phrase: Phrase, index: int, start: int, values: dict[str, Any]) -> None:
        """Go on from this part of the phrase, and this word of the line."""
        words = self._words
        for part in phrase.parts[index:]:
            index += 1
            if isinstance(part, str):
                if start == len(words) or words[start] != part:
                    return
                start += 1
                continue
            for end in self._cuts(phrase, index, start):
                if type(value := self._value(phrase, part, start, end)) is Misread:
                    self.misses.append(Miss((index, len(phrase.parts)), value))
                else:
                    self._fill(phrase, index, end, {**values, part.name: value})
            return
        if start == len(words):
            self.found.append((phrase, phrase.order(**values)))

    def _cuts(self, phrase: Phrase, following: int, start: int) -> list[int]:
        """Where a blank that begins at `start` could end."""
        words = self._words
        if following == len(phrase.parts):
            return [len(words)] if start < len(words) else []
        ends, word = range(start + 1, len(words)), phrase.parts[following]
        if isinstance(word, str):
            return [end for end in ends if words[end] == word][:_MOST_CUTS]
        return [*ends[:_MOST_CUTS]]

    def _value(self, phrase: Phrase, blank: Field, start: int, end: int) -> Any:
        """Or else the `Misread`. The phrases of an order mostly begin alike, so it is kept."""
        if (key := (phrase.order, blank.name, start, end)) in self._read:
            self._budget.spend(1)
            return self._read[key]
        stop = None if end == len(self._spans) else self._spans[end - 1][1]
        try:
            value = self._vocabulary.read(self._text[self._spans[start][0] : stop], blank.shape)
        except Misread as misread:
            value = misread.kept()
        self._read[key] = value
        return value


def _split(
    orders: tuple[type[Order], ...], text: str
) -> tuple[list[str], list[tuple[int, int]], list[Phrase]]:
    """What can be told with no world: the words, where they stand, and the phrases they may fit."""
    tokens = list(islice(TOKEN.finditer(text), MOST_WORDS + 1))
    words, by_first_word = [token[0].lower() for token in tokens], _by_first_word(orders)
    phrases = []
    for phrase, keywords in by_first_word.get("".join(words[:1])) or by_first_word[""]:
        if _has_in_order(words, keywords) and (len(words) <= MOST_WORDS or phrase.ends_in_prose):
            phrases.append(phrase)
    return words, [token.span() for token in tokens], phrases


_split_short = lru_cache(maxsize=2**14)(_split)
"""A forecast reads the same lines in every run."""


def _has_in_order(words: list[str], keywords: list[str]) -> bool:
    left = iter(words)
    return all(keyword in left for keyword in keywords)


@lru_cache(maxsize=64)
def _by_first_word(orders: tuple[type[Order], ...]) -> dict[str, list[tuple[Phrase, list[str]]]]:
    """The phrases that a line could fit, with their own words. Under "", a blank comes first."""
    phrases = [phrase for order in orders for phrase in phrases_of(order)]
    firsts = [first if isinstance(first := phrase.parts[0], str) else "" for phrase in phrases]
    return {
        word: [
            (phrase, [part for part in phrase.parts if isinstance(part, str)])
            for phrase, first in zip(phrases, firsts, strict=True)
            if first in (word, "")
        ]
        for word in ("", *firsts)
    }
