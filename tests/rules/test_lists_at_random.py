"""Random lists, written in every style that is read."""

import csv
import html
import io
import json
import random
import textwrap
from fractions import Fraction

import pytest

from tallybones.rules.lists import parse

NOUNS = "smoke", "ash", "wolves", "gold", "café", "R&D", "ice, for 30 feet", "2d6 rats", "o'clock"


def random_list(chance, *, is_even):
    """Rows of low, high and text."""
    rows, high = [], 0
    for number in range(chance.randint(4, 30)):
        low, high = high + 1, high + (1 if is_even else 2 if number == 0 else chance.randint(1, 5))
        words = " and ".join(chance.choices(NOUNS, k=chance.randint(1, 4)))
        rows.append((low, high, f"{chance.choice(['Old', 'Some', 'Évil'])} {words}"))
    return rows


def numbers(low, high, dash="-"):
    return str(low) if low == high else f"{low}{dash}{high}"


def spreadsheet(rows, delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def lines(pattern, above="", below="", escape=str):
    def write(rows):
        written = (
            pattern.format(
                n=numbers(a, b), en=numbers(a, b, "–"), a=a, b=b, w=b - a + 1, t=escape(t)
            )
            for a, b, t in rows
        )
        return above + "\n".join(written) + below

    return write


def wrapped(rows):
    return "\n".join(
        textwrap.fill(f"{numbers(a, b)} {t}", 24, break_long_words=False) for a, b, t in rows
    )


def two_columns(between, pattern):
    def write(rows):
        cells = [pattern.format(numbers(a, b), t) for a, b, t in rows]
        half = (len(cells) + 1) // 2
        return "\n".join(between.join(cells[at::half]) for at in range(half))

    return write


WITH_ODDS = {
    "dotted": lines("{n}. {t}"),
    "spaced": lines("{en} {t}", "Mishaps\n", "\n\nHope that helps!"),
    "quoted": lines("> Roll {n}: {t}"),
    "last": lines("{t} ({n})"),
    "wrapped": wrapped,
    "book": two_columns(" ", "{}. {}"),
    "halves": two_columns("\t", "{}\t{}"),
    "tabs": lines("{a}\t{b}\t{t}", "From\tTo\tResult\n"),
    "weights": lambda rows: spreadsheet(
        [("Result", "Weight"), *((t, b - a + 1) for a, b, t in rows)], ","
    ),
    "semicolons": lambda rows: spreadsheet([(numbers(a, b), t) for a, b, t in rows], ";"),
    "markdown": lines("| **{n}** | {t} |", "| Roll | Result |\n|:-:|---|\n", "\n^table"),
    "html": lines("<tr><td>{n}</td><td>{t}</td></tr>", "<table>", "</table>", html.escape),
    "bbcode": lines("[tr][td]{n}[/td][td]{t}[/td][/tr]", "[table]", "[/table]"),
    "wiki": lines("|-\n| {n} || {t}", "{|\n! Roll !! Result\n", "\n|}"),
    "arrays": lines('- [{a}, {b}, "{t}"]'),
    "carets": lines("  {t}^{w}", "mishap\n"),
    "foundry": lambda rows: json.dumps(
        {"results": [{"range": [a, b], "text": t} for a, b, t in rows]}
    ),
}
EVEN = {
    "plain": lines("{t}"),
    "bullets": lines("* {t}", "Mishaps\n"),
    "ones": lines("1. {t}"),
    "items": lines("<li>{t}</li>", "<ol>", "</ol>", html.escape),
    "stars": lines("[*]{t}", "[list]\n", "\n[/list]"),
    "strings": lambda rows: json.dumps([t for _, _, t in rows]),
}


@pytest.mark.parametrize("style", [*WITH_ODDS, *EVEN])
def test_a_list_reads_back_the_same(style):
    chance, write = random.Random(style), (WITH_ODDS | EVEN)[style]
    for _ in range(25):
        rows = random_list(chance, is_even=style in EVEN or chance.random() < 0.3)
        expected = [(text, Fraction(high - low + 1, rows[-1][1])) for low, high, text in rows]
        if style == "last" and rows[-1][1] == len(rows):
            continue  # a lone number in brackets may be a weight, so that is asked
        text = write(rows)
        assert [(e.text, p) for e, p in parse(text).chances().items()] == expected, text
