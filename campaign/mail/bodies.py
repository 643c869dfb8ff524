"""Choosing which parts of a letter to read, and getting the text of each."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from email.message import EmailMessage
from typing import NamedTuple

import webencodings

from campaign.errors import TooLarge
from campaign.mail.attributions import Attributions
from campaign.mail.html_text import read_html
from campaign.mail.quoting import Writing, new_writing
from campaign.text.decoding import MEGABYTE, decoded, printable

MOST_TEXT = 2 * MEGABYTE
MOST_TEXTS = 20
MOST_LINES = 30_000
MOST_TAGS = 50_000

_ADVICE = "send it without the quoted letters"
_TEXT_FILES = (".txt", ".text", ".orders")
_SIGNATURES = ("pgp-signature", "pkcs7-signature", "pgp-keys", "vcard", "x-vcard")
_ENCRYPTED = "It is encrypted, which Sutler cannot undo. Turn off encryption for this address."
_SEALED = {
    "ms-tnef": 'Part of it is inside winmail.dat. In Outlook, turn off "Rich Text" for this '
    "address: choose HTML or Plain Text under Format Text.",
    "pkcs7-mime": "It is sealed with S/MIME. Turn off encryption and signing for this address, or "
    'turn on "Send clear text signed message".',
    "pgp-encrypted": _ENCRYPTED,
}
_ADDED_TO_PLAIN_TEXT = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|[^\w<\[]+|[\d_]+")


class Body(NamedTuple):
    writings: list[Writing]
    unread_files: list[str]
    advice: list[str]
    """Which settings of the writer's mail program hid text from us."""


def read_body(message: EmailMessage) -> Body:
    leaves = list(_leaves(message))
    _check_limits([part for part in leaves if _is_text(part)])
    writings = _Texts().writings(message)
    others = [p for p in leaves if not (_is_text(p) or _subtype(p).endswith(_SIGNATURES))]
    advice = [_SEALED[_subtype(part)] for part in others if _subtype(part) in _SEALED]
    advice += [_ENCRYPTED for writing in writings if writing.is_encrypted]
    # A picture in a signature is not marked as an attachment.
    files = [p.get_filename() or p.get_content_type() for p in others if _is_attached(p)]
    return Body(writings, [printable(name[:80]) for name in files], list(dict.fromkeys(advice)))


def text_of(part: EmailMessage) -> str:
    """A label means what it does in a browser. `us-ascii` is MIME's default, and so no label."""
    label = part.get_content_charset("us-ascii")
    encoding = None if label in ("us-ascii", "ascii") else webencodings.lookup(label)
    data = _bytes(part)
    if not (encoding or data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))):
        data = data.replace(b"\0", b"")  # A stray NUL would make it look like UTF-16.
    text = webencodings.decode(data, encoding)[0] if encoding else decoded(data)
    return "\n".join(text.replace("\0", "").splitlines())


def _check_limits(texts: list[EmailMessage]) -> None:
    if len(texts) > MOST_TEXTS:
        raise TooLarge(f"it is past the limit of {MOST_TEXTS} texts and text files")
    data = b"".join(map(_bytes, texts))
    if len(data) > MOST_TEXT:
        raise TooLarge(f"its text is past the limit of {MOST_TEXT // MEGABYTE} MB; {_ADVICE}")
    if data.count(b"<") + data.count(b"&") > MOST_TAGS:
        raise TooLarge(f"it is past the limit of {MOST_TAGS:,} HTML tags and entities; {_ADVICE}")


def _children(part: EmailMessage) -> list[EmailMessage]:
    """An attached letter is not looked into: it is a quotation."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return []
    return [each for each in part.get_payload() if isinstance(each, EmailMessage)]


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    if children := _children(part):
        for child in children:
            yield from _leaves(child)
    else:
        yield part


class _Texts:
    """Reads the texts of one letter, which share a budget."""

    def __init__(self) -> None:
        self._lines_left = MOST_LINES
        self._attributions = Attributions()

    def writings(self, part: EmailMessage) -> list[Writing]:
        within = [self.writings(child) for child in _children(part)]
        if within and part.get_content_type() == "multipart/alternative":
            return _best(plain=within[0], rich=within[-1])
        if within or not _is_text(part):
            return [writing for writings in within for writing in writings]
        text = text_of(part)
        self._spend(text)
        if part.get_content_type() == "text/html":
            page = read_html(text)
            self._spend(page.text)
            return [self._new(page.text)._replace(says_more=page.says_more)]
        if str(part.get_param("format")).lower() == "flowed":
            delsp = str(part.get_param("delsp")).lower() == "yes"
            return [self._new("\n".join(_unflowed(text, delsp=delsp)))]
        return [self._new(text)._replace(may_be_wrapped=not _is_attached(part))]

    def _spend(self, text: str) -> None:
        self._lines_left -= text.count("\n")
        if self._lines_left < 0:
            raise TooLarge(f"its text is past the limit of {MOST_LINES:,} lines; {_ADVICE}")

    def _new(self, text: str) -> Writing:
        return new_writing(text, self._attributions)


def _best(plain: list[Writing], rich: list[Writing]) -> list[Writing]:
    """Of two alternatives, the rich one has the writer's own line breaks.

    If their words differ and formatting is not the cause, the plain one is the surer guide.
    """
    words = _words(plain)
    is_better = any(each.says_more for each in rich) or not words or words == _words(rich)
    return rich if is_better and any(each.lines or each.says_more for each in rich) else plain


def _words(writings: list[Writing]) -> str:
    return _ADDED_TO_PLAIN_TEXT.sub("", " ".join(line for each in writings for line in each.lines))


def _is_text(part: EmailMessage) -> bool:
    is_text_file = (part.get_filename() or "").lower().endswith(_TEXT_FILES)
    is_text = part.get_content_type() in ("text/plain", "text/html") or is_text_file
    return is_text and not part.is_multipart()


def _is_attached(part: EmailMessage) -> bool:
    return part.get_content_disposition() == "attachment"


def _subtype(part: EmailMessage) -> str:
    if (part.get_filename() or "").lower() == "winmail.dat":
        return "ms-tnef"
    return part.get_content_subtype().removeprefix("x-").removeprefix("vnd.")


def _bytes(part: EmailMessage) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _unflowed(text: str, *, delsp: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next."""
    begun: list[str] = []
    for line in text.split("\n"):
        if line.startswith(">") or line == "-- ":
            yield from ["".join(begun), line] if begun else [line]
            begun = []
        elif (line := line.removeprefix(" ")).endswith(" "):
            begun.append(line[:-1] if delsp else line)
        else:
            yield "".join([*begun, line])
            begun = []
    yield "".join(begun)
