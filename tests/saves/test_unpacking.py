"""Files and codes, as people pass them on."""

import base64
import io
import json
import re
import textwrap
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from tallybones.rules.refusal import Refusal
from tallybones.saves.files import decode
from tallybones.saves.parcel import Parcel, ParcelKind, as_code, as_file
from tallybones.saves.parcel_reader import Unpacked, unpack
from tests.play.records import hero, roll

LIMIT = 5 * 1024 * 1024
NOTES = (
    'Père said "go on"\n> and so they went, over the hills and a long way off {"x": 1} TB1-A-END'
)
PARCEL = Parcel(
    ParcelKind.BACKUP, 5, (replace(hero(1, notes=NOTES), name="Zoë 🎲"), hero(2)), (roll(1),)
)
FILE, CODE = as_file(PARCEL), as_code(PARCEL)
INDENTED = json.dumps(json.loads(FILE), indent=2)


def cut(text, width):
    return "\n".join(text[start : start + width] for start in range(0, len(text), width))


def quote(text):
    return textwrap.indent(text, "> ")


def code_of(data):
    return f"TB1-{base64.b32encode(zlib.compress(data)).decode().rstrip('=')}-END"


def refusal_of(text):
    with pytest.raises(Refusal) as refused:
        unpack(text, "File")
    assert refused.value.field == "File"
    return refused.value.cause


def test_a_code_is_the_file_in_zlib_and_base_32():
    body = re.fullmatch("TB1-([A-Z2-7]+)-END", CODE)[1]
    assert zlib.decompress(base64.b32decode(body + "=" * (-len(body) % 8))).decode() == FILE


@pytest.mark.parametrize("padding", range(5))
def test_a_code_of_any_length_is_read(padding):
    stored = zlib.compress(FILE.encode() + b" " * padding, 0)
    assert (
        unpack(f"TB1-{base64.b32encode(stored).decode().rstrip('=')}-END", "").parcels[0] == PARCEL
    )


@pytest.mark.parametrize("text", [FILE, CODE], ids=["file", "code"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_unicode_encoding(text, encoding):
    assert unpack(decode(f"{text}\r\n".encode(encoding)), "File").parcels[0] == PARCEL


def test_windows_old_encoding():
    file = FILE.replace("🎲", "€").encode("cp1252")
    assert unpack(decode(file), "File").parcels[0].characters[0].name == "Zoë €"


FILES = {
    "words around": f'Here {{"it": 1}} is: {FILE}\n\nSent from my phone :-}}',
    "fenced": f"```json\n{FILE}\n```",
    "indented with CRLF": INDENTED.replace("\n", "\r\n"),
    "reordered": json.dumps(dict(reversed(json.loads(FILE).items()))),
    "quoted": quote(FILE),
    "indented and quoted twice": quote(quote(INDENTED)),
    "cut at a column": f"Hello\n{cut(FILE, 72)}\nBye",
    "cut and quoted, with CRLF": quote(cut(FILE, 60)).replace("\n", "\r\n"),
    "wrapped at spaces": textwrap.fill(FILE, 40, break_long_words=False, break_on_hyphens=False),
}
CODES = {
    "words around": f'The "tallybones" code {{"a": 1}}, as promised: {CODE}. Week-end?',
    "in a link": f"https://example.org/#/import?code={CODE}",
    "wrapped and quoted": quote(quote(cut(CODE, 31))).replace("\n", "\r\n"),
    "quoted in HTML": cut(CODE, 40).replace("\n", "\n&gt; "),
    "quoted-printable": cut(CODE, 75).replace("\n", "=\r\n"),
    "unseen breaks": cut(CODE, 10).replace("\n", "\u200b\u00ad"),
    "lower case": CODE.lower(),
    "long dashes": CODE.replace("-", "–"),
    "with advice after it": f"{CODE}\nCopy it all, from TB1- to -END",
    "with advice before it": f"Copy from TB1- all the way through to the final -END: {CODE}",
    "in brackets": f"(https://example.org/#/import?code={CODE}).",
}


@pytest.mark.parametrize("way", FILES)
def test_a_file_passed_on(way):
    assert unpack(FILES[way], "File").parcels[0] == PARCEL


@pytest.mark.parametrize("way", CODES)
def test_a_code_passed_on(way):
    assert unpack(CODES[way], "Code") == Unpacked((PARCEL,))


OTHERS = [Parcel(ParcelKind.COPY, number, (hero(number),)) for number in (3, 4)]


@pytest.mark.parametrize("first", [as_code, as_file])
@pytest.mark.parametrize("second", [as_code, as_file])
def test_everything_in_a_paste_is_read(first, second):
    chat = f"Ann: {first(OTHERS[0])}\nBo, 19:02\n{second(OTHERS[1])} :)\n{quote(cut(CODE, 50))}"
    read = unpack(chat, "Code")
    assert (sorted(read.parcels, key=lambda each: each.made), read.refused) == (
        [*OTHERS, PARCEL],
        (),
    )


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (CODE[:-30], "its end, -END, is missing"),
        (CODE[30:], "its start, TB1-, is missing"),
        (CODE[:40] + CODE[50:], "is damaged"),
    ],
)
@pytest.mark.parametrize("place", range(3))
def test_a_broken_code_among_whole_ones_is_told_of(broken, cause, place):
    codes = [as_code(each) for each in OTHERS]
    codes.insert(place, broken)
    read = unpack("\nand mine\n".join(codes), "Code")
    [told] = read.refused
    assert (list(read.parcels), cause in told) == (OTHERS, True)


@pytest.mark.parametrize("break_long_words", [False, True])
def test_a_wrapped_file_is_read_exactly_or_not_at_all(break_long_words):
    sample = (Path(__file__).parent / "samples" / "format-1-backup.txt").read_text("utf-8")
    parcel, read = unpack(sample, "File").parcels[0], {}
    for width in range(30, 600, 7):
        wrapped = textwrap.fill(sample, width, break_long_words=break_long_words)
        with suppress(Refusal):
            read[width] = unpack(wrapped, "File").parcels[0]
    assert all(each == parcel for each in read.values())
    assert (72 in read) is not break_long_words


def test_a_file_cut_off_anywhere_says_so():
    data = FILE.encode()
    for length in range(len('{"app":"tallybones"'), len(data)):
        assert refusal_of(decode(data[:length])) == "is cut off: its end is missing.", length


def test_a_code_with_any_letter_changed_or_missing_is_never_misread():
    for place in range(4, len(CODE) - 5):
        for letter in "", "A" if CODE[place] != "A" else "B":
            try:
                read = unpack(CODE[:place] + letter + CODE[place + 1 :], "Code").parcels[0]
            except Refusal as refusal:
                read = refusal.cause.partition(":")[0]
            assert read in ("is damaged", PARCEL)


WRONG = {
    "is empty": " \n",
    "holds no Tallybones backup": '{"app": "other"}',
    "its end, -END, is missing": CODE[:-20],
    "its start, TB1-, is missing": CODE[20:],
    "is cut off: its start is missing": FILE[FILE.index('"seat"') :],
    "has a stray “…” inside it": CODE[:30] + "…" + CODE[-30:],
    "quotation marks curled": "{“app”:“tallybones”}",
    "is damaged at line 1, column 29": FILE.replace('"format":', '"format"?'),
    "has had its lines broken": FILE.replace("hills", "hi\nlls"),
    "made by a newer Tallybones": FILE.replace('"format":3', '"format":4'),
    "two records with one id": FILE.replace(hero(2).id, hero(1).id),
    "is not a Tallybones backup": code_of(b"{}"),
    "number too long": FILE.replace('"made":5', '"made":' + "5" * 5000),
    "nested more than 16 levels": '{"app":"tallybones","data":' + "[" * 10**6 + "]" * 10**6 + "}",
    "is nested more than": code_of(b'{"a":[[],' * 10**5),
    "larger than the limit of 5 MB": FILE.ljust(LIMIT + 1),
    "more than the limit of 100 codes": CODE * 101,
    "unpacks to more than the limit": code_of(FILE.encode().ljust(LIMIT // 2)) * 3,
    "unpacks to more than the limit of 5 MB": code_of(FILE.encode().ljust(4 * LIMIT)),
}


@pytest.mark.parametrize("cause", WRONG)
def test_the_cause_is_named(cause):
    assert cause in refusal_of(WRONG[cause])


def test_the_size_limit_itself_is_allowed():
    data = FILE.encode().ljust(LIMIT)
    assert (
        unpack(decode(data), "File").parcels[0]
        == unpack(code_of(data), "Code").parcels[0]
        == PARCEL
    )


@pytest.mark.parametrize("name", ["Zoë 🎻", "Владимир", "देवनागरी", "龍の騎士", "charset=cp1252 é"])
def test_our_own_file_is_never_taken_for_another_encoding(name):
    sample = (Path(__file__).parent / "samples" / "format-1-backup.txt").read_text("utf-8")
    text = sample.replace("Zoë the Bard 🎻", name)
    assert decode(text.encode()) == text


def test_a_file_that_is_no_text():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(zipfile.ZipInfo("backup.txt"), INDENTED, zipfile.ZIP_DEFLATED)
    with pytest.raises(Refusal, match="File: is not plain text"):
        decode(archive.getvalue())
