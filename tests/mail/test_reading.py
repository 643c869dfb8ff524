"""Finding the orders in a letter, whatever wrote it."""

import base64
import re
from email import message_from_bytes
from email.message import EmailMessage
from pathlib import Path

import pytest

from campaign.mail.incoming import read_letter
from campaign.mail.quoting import MARKER

NEW, OLD = "move Line to B", "move Line to J"
HEADERS = "From: Ney <ney@example.org>\nSent: Monday, 7 January 2030 12:00\nTo: x\nSubject: y"


def letter(body, content_type="text/plain; charset=utf-8", encoding="8bit"):
    head = f"Content-Type: {content_type}\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n"
    return head.encode() + (body if isinstance(body, bytes) else body.encode())


def lines(*arguments):
    return read_letter(letter(*arguments)).lines


def test_each_part_is_decoded_by_itself():
    message = EmailMessage()
    message.set_content("hold Liège", charset="iso-8859-1", cte="quoted-printable")
    message.add_attachment("\ufeffhold Łódź", disposition="inline")
    message.add_attachment(
        "hold Орша\r\n".encode("utf-16"), "application", "octet-stream", filename="a.TXT"
    )
    message.add_attachment(
        "hold Речица".encode("koi8-r"), "text", "plain", params={"charset": "koi8-r"}
    )
    message.add_attachment(b"\x89PNG hold nothing", "image", "png", filename="map.png")
    assert read_letter(message.as_bytes()).lines == [
        "hold Liège",
        "hold Łódź",
        "hold Орша",
        "hold Речица",
    ]


@pytest.mark.parametrize("charset", ["us-ascii", "x-unknown", "hex", "idna"])
def test_a_wrong_charset_is_seen_through(charset):
    assert lines("hold Liège", f"text/plain; charset={charset}") == ["hold Liège"]


@pytest.mark.parametrize(
    "body",
    [
        f"{NEW}\n\n > {OLD}\n-- \nNey\n{OLD}",
        f"{NEW}\n\nOn Mon, 7 Jan 2030 at 12:00, Sutler <u@example.org> wrote:\n\n> {OLD}",
        f"{NEW}\nOn Mon, 7 Jan 2030 at 12:00, Sutler <\nu@example.org> wrote:\n> {OLD}",
        f"{NEW}\nOn Mon, 7 Jan 2030 at 12:00, Sutler <u@example.org>\nwrote:\n> {OLD}",
        f"Am 07.01.30 um 12:00 schrieb Sutler:\n> {OLD}\n>> {OLD}\n{NEW}",
        f"> {OLD}\n{NEW}\n> {OLD}",
        f"{NEW}\n\nSent from my iPhone\n\n> On 7 Jan 2030, at 12:00, Sutler wrote:\n> {OLD}",
        f"{NEW}\n\n-----Original Message-----\n{HEADERS}\n\n{OLD}",
        f"{NEW}\n\n-----Ursprüngliche Nachricht-----\n{OLD}",
        f"{NEW}\n{'_' * 32}\n{HEADERS}\n\n{OLD}",
        f"{NEW}\n\n{HEADERS}\n\n{OLD}",
        f"{NEW}\n\nVon: Sutler\nGesendet: Montag\nAn: Ney\n\n{OLD}",
        f"{NEW}\n--- On Mon, 7/1/30, u@example.org wrote:\n\n{OLD}",
        f"{NEW}\nLe 7 janv. 2030 à 12:00, Sutler a écrit :\n{OLD}",
        f"{NEW}\n\n== {MARKER} ==\n{OLD}",
        f"{NEW}\n\nLe mar. 8 janv. 2030 à 09:12, Ney <ney@example.org>\na écrit :\n\n{OLD}",
        f"{NEW}\nвт, 8 янв. 2030 г. в 09:12, Ney <ney@example.org>:\n{OLD}",
        f"{NEW}\n8 янв. 2030 г., в 09:12, Ney\nнаписал(а):\n{OLD}",
        f"{NEW}\nEl mar, 8 ene 2030 a las 9:12, Ney (<\nney@example.org>) escribió:\n{OLD}",
        f"{NEW}\nNey <ney@example.org> schrieb am Di., 8. Jan. 2030,\n09:12:\n{OLD}",
        f"{NEW}\n8 Oca 2030 Sal 09:12 tarihinde Ney şunu yazdı:\n{OLD}",
        f"{NEW}\n2030/1/8 Ney <ney@example.org>\n\n{OLD}",
        f"{NEW}\nОт: Ney <ney@example.org>\nОтправлено: 8 января\nКому: Sutler\n\n{OLD}",
        f"{NEW}\n-------- Исходное сообщение --------\n{OLD}",
        f"{NEW}\n---------- Forwarded message ---------\n{OLD}",
        "".join(f"{letter}\u0336" for letter in OLD) + f"\n{NEW}",
        f"----- Infantry -----\n{'-' * 40}\n== Horse ==\n{'_' * 32}\n{NEW}",
        f"\u200b{NEW[:4]}\u200e{NEW[4:7]}\xad{NEW[7:]}\u200d\u2060\u202c",
        f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{NEW}\n- -- \n{OLD}\n"
        "-----BEGIN PGP SIGNATURE-----\n\niHUEARYI\n-----END PGP SIGNATURE-----",
    ],
    ids=range(29),
)
def test_only_the_new_order_counts(body):
    assert lines(body) == [NEW]


@pytest.mark.parametrize(
    "own",
    [
        f"dispatch to Ney: On Tuesday at 10:30 the Emperor wrote:\n- {NEW}\n- hold Guard",
        f"dispatch to Ney:\nOn Tuesday at 10:30 the Emperor wrote to me.\nend\n{NEW}",
        f"My orders of 8 January 2030, 09:12:\n{NEW}",
        "Guard: hold\nLine: hold\nHussars: hold",
        "umpire: ask ney@example.org\nreason: a slip\nfor Blue: hold all",
        "move Panzers to 31.12",
        "dispatch to Shah: می\u200cروم",
    ],
    ids=range(7),
)
def test_a_players_words_are_not_taken_for_a_quotation(own):
    assert lines(f"{own}\nOn Tuesday, Sutler wrote:\n> {OLD}") == own.splitlines()


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("windows-874", "cp874", "สวัสดี"),
        ("iso-8859-8-i", "iso8859_8", "שלום"),
        ("iso-8859-1", "cp1252", "“Liège”"),
        ("ks_c_5601-1987", "cp949", "똠방"),
        ("gb2312", "gbk", "朱镕基"),
        ("ISO-8859-2", "iso8859_2", "Łódź i Częstochowa"),
        ("x-cp1251", "cp1251", "Смоленск"),
        ("", "cp1250", "marsz na Łódź, potem Częstochowa i Białystok"),
        ("us-ascii", "cp1251", "идти на Смоленск и Вязьму"),
    ],
)
def test_a_label_means_what_it_does_in_a_browser(label, codec, text):
    assert lines(text.encode(codec), f"text/plain; charset={label}") == [text]


@pytest.mark.parametrize(("delsp", "joint"), [("", "=20\r\n"), ("; delsp=yes", " =20\r\n")])
def test_a_flowed_order_keeps_every_waypoint(delsp, joint):
    first = "move Old Guard to Moscow via Wilna, Gloubokoe, Witebsk, Smolensk,"
    rest = "Dorogobouge, Wiazma, Gjat, Borodino, Mojaisk"
    body = f"{first[:40]}=\r\n{first[40:]}{joint}{rest}\r\n> quoted=20\r\n{NEW}"
    read = lines(body, f"text/plain; format=flowed{delsp}", "quoted-printable")
    assert (read, len(read[0])) == ([f"{first} {rest}", NEW], 110)


def test_html_alone_is_read():
    body = f"""<html><head><style>p {{ color: red }} /* {OLD} */</style></head><body>
        <div style="margin: 999999999em">move&nbsp;Line <b>to</b>
        B<br>hold Tom &amp; Jerry</div><ol><li>hold Guard</li></ol><!-- {OLD} -->
        <div class="gmail_quote">On Monday, Sutler wrote:
        <blockquote><p>{OLD}</p>{OLD}</blockquote></div>
        <table><tr><td>ready</td></tr></table><script>{OLD}</script>"""
    assert lines(body, "text/html") == [NEW, "hold Tom & Jerry", "hold Guard", "ready"]


@pytest.mark.parametrize(
    ("plain", "html"),
    [
        (NEW, f"<p>{NEW}</p>"),
        (" ", f"<p>{NEW}</p>"),
        (NEW, "<img src=x>"),
        (NEW, "<p>This letter is in plain text.</p>"),
        ("move *Line*\nto B", "move <b>Line</b> to B"),
        (f"{NEW}\n{OLD}", f"<div>{NEW}</div><div><strike>{OLD}</strike></div>"),
        (f"{OLD} B", 'move Line to <span style="text-decoration: line-through">J</span> B'),
        (f"{OLD}\n{NEW}", f"<del><p>{OLD}</p></del>{NEW}<p hidden>{OLD}</p>"),
        (
            f"{NEW}\n{OLD}",
            "<style><!-- p.a {margin:0} span.Gone, #b {text-decoration:line-through} --></style>"
            f'<p class=a>{NEW}</p><p class=a><span class="x Gone">{OLD}</span><i id=b>{OLD}</i>',
        ),
        (f"> {NEW}", f'<blockquote style="margin:0 0 0 40px;border:none">{NEW}</blockquote>'),
        (" ", f'{NEW}<blockquote class="gmail_quote" style="margin:0">{OLD}</blockquote>'),
        (" ", f'{NEW}<blockquote style="margin:0;border-left:1px solid">{OLD}</blockquote>'),
    ],
    ids=range(12),
)
def test_of_two_alternatives_what_the_writer_saw_is_read_once(plain, html):
    message = EmailMessage()
    message.set_content(plain)
    message.add_alternative(html, "html")
    assert read_letter(message.as_bytes()).lines == [NEW]


@pytest.mark.parametrize(
    ("html", "paragraphs"),
    [
        ("<p>a</p><p>b</p>", "a||b"),
        ("<div>a</div><div>b<br></div><div><br></div><div>c</div>", "a|b||c"),
        ("<p class=MsoNormal>a<p class=MsoNormal>b<p class=MsoNormal>&nbsp;<p>c", "a|b||c"),
        ("<pre>a\nb\n\nc</pre>", "a|b||c"),
        ("<table><tr><td>a</td><td>b</td></tr><tr><td>c", "a b|c"),
    ],
)
def test_html_keeps_its_paragraphs(html, paragraphs):
    [writing] = read_letter(letter(html, "text/html")).body.writings
    assert "|".join(writing.lines) == paragraphs


# Replies from real mail programs are not ours to keep here. They are read if they lie beside us.
CORPUS = sorted((Path(__file__).parents[3] / "shared" / "data" / "mail").glob("*.eml"))
NEW_TEXT = re.compile(r"Hello|Allo! Follow up MIME!|Hi Katharine\..*?(Joe XXX|Jhon Doe)", re.DOTALL)

if CORPUS:

    @pytest.mark.parametrize("html_only", [False, True])
    @pytest.mark.parametrize("path", CORPUS, ids=lambda path: path.stem)
    def test_only_the_new_text_of_real_mail_programs_counts(path, html_only):
        message = message_from_bytes(path.read_bytes())
        parts = [part for part in message.walk() if part.get_content_maintype() == "text"]
        for part in parts:
            text = part.get_payload(decode=True).decode(part.get_content_charset() or "utf-8")
            del part["Content-Transfer-Encoding"]
            part.set_param("charset", "utf-8")
            part["Content-Transfer-Encoding"] = "base64"
            part.set_payload(base64.encodebytes(NEW_TEXT.sub(NEW, text, 1).encode()).decode())
        assert read_letter((parts[-1] if html_only else message).as_bytes()).lines == [NEW]


def test_headers_are_decoded_and_keys_are_found():
    key = "abcdefghijklmnopqrstuv27"
    subject = base64.b64encode(f"AW: Liège; orders for turn 12 [key {key}]".encode()).decode()
    read = read_letter(f"Subject: =?utf-8?b?{subject}?=\nTo: U+{key[::-1].upper()}@x\n\n".encode())
    assert (read.keys, read.turn) == ([key[::-1], key], 12)


def test_a_stray_nul_does_not_hide_an_unlabelled_letter():
    assert lines(b"move all to Brucken\n\xff\0", "text/plain")[0] == "move all to Brucken"
