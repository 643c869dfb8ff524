"""Text from outside: decoding it as people save it, and keeping out what cannot be stored."""

import re
from collections.abc import Callable
from pathlib import Path

import chardet

from campaign.errors import BadInput, TooLarge

MEGABYTE = 2**20

_UTFS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UTFS, "cp1250", "cp1251", "cp1252")
_POLISH = re.compile(b"[%s]" % "ĄąŁłŹźŻż".encode("cp1250"))
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_LINE_END = re.compile("\r\n?")


def read_file(path: Path, limit: int, warn: Callable[[str], None]) -> str:
    """A text file of at most `limit` bytes, with plain line ends."""
    return file_text(read_bytes(path, limit), str(path), warn)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return within_limit(file.read(limit + 1), limit, str(path))
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', error)}") from None


def within_limit(data: bytes, limit: int, name: str) -> bytes:
    if len(data) > limit:
        raise TooLarge(f"{name}: the file is past the limit of {limit // MEGABYTE} MB")
    return data


def file_text(data: bytes, name: str, warn: Callable[[str], None]) -> str:
    """The text in the file called `name`. An encoding that had to be guessed is warned of."""
    if data.startswith(b"PK\x03\x04"):
        raise BadInput(f"{name}: this is a workbook or a zip file, not text; save the sheet as CSV")
    encoding, advice = _encoding(data), 'save it as "UTF-8" or "CSV UTF-8"'
    try:
        text = storable(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{name}: line {line}: this is not UTF-8 text; {advice}") from None
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None
    if encoding.startswith("Windows") and not data.isascii():
        warn(f"{name}: this was read as {encoding}; {advice} if any name comes out wrong")
    return text


def decoded(data: bytes) -> str:
    """Text of unknown encoding, with a replacement character for whatever cannot be read."""
    return data.decode(_encoding(data), errors="replace")


def _encoding(data: bytes) -> str:
    guesses = chardet.detect_all(data, True, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    scores = {guess["encoding"] or "utf-8": guess["confidence"] for guess in guesses}
    best = max(scores, key=scores.__getitem__)
    # In a short sheet chardet takes Liège for Ličge, and none of its arguments can favour a code
    # page. Such sheets must go on loading, so Western Europe wins a close call with Central.
    is_close = best == "Windows-1250" and 1.5 * scores.get("Windows-1252", 0) > scores[best]
    return "Windows-1252" if is_close and not _POLISH.search(data) else best


def storable(text: str) -> str:
    """The text with plain line ends and no byte-order mark, unless no database could hold it."""
    text = _LINE_END.sub("\n", text.lstrip("\ufeff"))
    if found := _UNSTORABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        what = "a NUL character" if found[0] == "\0" else "half of a surrogate pair"
        raise BadInput(f"line {line}: the text holds {what}")
    return text


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would take for a command."""
    return _CONTROL.sub("\ufffd", text)
