"""Why some words do not fit a blank of an order."""

from collections.abc import Callable

from campaign.errors import NotUnderstood, Refusal


class Misread(Exception):
    """These words do not fit the blank.

    Most misreadings are thrown away for a better one, so the reason is worked out only if wanted.
    """

    def __init__(self, explain: Callable[[], str], kind: type[Refusal] = NotUnderstood) -> None:
        self._explain = explain
        self._kind = kind

    def kept(self) -> "Misread":
        """A copy with no traceback, which would hold every frame, and their worlds, in a cycle."""
        return Misread(self._explain, self._kind)

    def refusal(self) -> Refusal:
        return self._kind(self._explain())


def because(reason: str) -> Misread:
    return Misread(lambda: reason)
