"""Results and sheets as text for a chat or a forum."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tallybones.games import game_of
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.log import Entry, Mark, Row
from tallybones.rules.dice import die_name
from tallybones.saves.device import Dialect
from tallybones.web.core import words
from tallybones.web.core.fields import Choice
from tallybones.web.forms import belongings
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.lasting_effects import in_full
from tallybones.web.forms.result import badges, headline

DIALECT_NAMES = {
    Dialect.PLAIN: "Plain text",
    Dialect.MARKDOWN: "Markdown",
    Dialect.BBCODE: "BBCode",
}
DIALECT = Choice("dialect", "Copy text as", Dialect)
MESSAGE = 2000  # characters, the most that Discord takes at once

# A zero-width space after these stops mentions, channel links, emoji codes and auto-links.
_SUMMONS = re.compile(r"[@#]|:(?=[\w/])|(?<=www)(?=\.)", re.IGNORECASE)
_MARKDOWN = re.compile(r"[\\`*_~|<>\[\]&$^]")
_STARTS_A_BLOCK = re.compile(r"^([0-9]*)([-+=#.)])")  # a heading, a rule or a list
_BRACKETS = str.maketrans(
    "[]", "\N{FULLWIDTH LEFT SQUARE BRACKET}\N{FULLWIDTH RIGHT SQUARE BRACKET}"
)
_FACES = {Mark.SUCCESS: "{}✓", Mark.EXPLODED: "{}!", Mark.DROPPED: "({})"}


@dataclass(frozen=True)
class Block:
    """A heading and its lines. Any of it may be a player's own text."""

    heading: str
    lines: Sequence[str] = ()


def _escaped(text: str, dialect: Dialect) -> str:
    text = _SUMMONS.sub("\\g<0>\N{ZERO WIDTH SPACE}", " ".join(text.split()))
    if dialect is Dialect.MARKDOWN:
        return _MARKDOWN.sub(r"\\\g<0>", text)
    return text.translate(_BRACKETS) if dialect is Dialect.BBCODE else text


def as_markdown(text: str) -> str:
    """Text for a paragraph of a Markdown file, which no character of it can turn into markup."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
    return _STARTS_A_BLOCK.sub(r"\1\\\2", escaped)


def post(blocks: Iterable[Block], dialect: Dialect) -> str:
    """Blocks as a post. No line starts with a player's text, which chat could take as a command."""
    bold = {Dialect.PLAIN: "{}", Dialect.MARKDOWN: "**{}**", Dialect.BBCODE: "[b]{}[/b]"}[dialect]
    line_end = "  \n" if dialect is Dialect.MARKDOWN else "\n"
    return "\n\n".join(
        line_end.join(
            [
                f"▸ {bold.format(_escaped(block.heading, dialect))}",
                *(f"• {_escaped(line, dialect)}" for line in block.lines if line.strip()),
            ]
        )
        for block in blocks
    )


def fits(text: str) -> bool:
    return _first_message(text) == text


def _first_message(text: str) -> str:
    """As much of the text as one message holds. An emoji counts as two, as in JavaScript."""
    return text[:MESSAGE].encode("utf-16-le")[: 2 * MESSAGE].decode("utf-16-le", "ignore")


def split(text: str) -> list[str]:
    """A post or a code as messages that each fit."""
    parts = []
    while not fits(text):
        part, text = _cut(text)
        parts.append(part.rstrip())
    return [*parts, text]


def _cut(text: str) -> tuple[str, str]:
    """Cut off one message, between lines if it can. The rest never starts with a player's text."""
    head = _first_message(text)
    start = head.rfind("\n") + 1
    if start and fits(text[start:].partition("\n")[0]):
        above = head.rfind("\n", 0, start - 1) + 1
        cut = above if above and head[above] == "▸" else start  # a heading goes with its lines
        return text[:cut], text[cut:].lstrip("\n")
    if (space := head.rstrip().rfind(" ")) > start + len("• "):
        return text[:space], f"•{text[space:]}"
    cut = len(head) - (len(head) - len(head.rstrip("\\"))) % 2  # an escape stays whole
    # Import passes over this space, so the parts of a code join up again.
    return text[:cut], f"\N{ZERO WIDTH SPACE}{text[cut:]}"


def faces_of(row: Row) -> str:
    marked = zip(row.shown, map(Mark, row.marks), strict=True)
    faces = " ".join(_FACES.get(mark, "{}").format(face) for face, mark in marked)
    die = die_name(row.die)
    return f"{row.label if die in row.label else f'{row.label} {die}'}: {faces}".strip()


def result_block(entry: Entry) -> Block:
    report = entry.report
    return Block(
        f"{headline(entry)}: {words.joined(report.verdict, report.detail)}",
        [
            entry.intent and f"Intent: {entry.intent}",
            entry.stakes and f"At stake: {entry.stakes}",
            *map(faces_of, report.rows),
            f"Drawn: {', '.join(report.draw).upper()}" if report.draw else "",
            *report.working,
            *report.consequences,
            words.joined(*badges(entry)),
        ],
    )


def sheet_blocks(character: Character[Any], switches: Switches) -> list[Block]:
    ui = ui_of(character.game)
    about = words.joined(game_of(character.game).name, ui.status(character.sheet, switches))
    effects = [
        f"{each.name}: {in_full(each, character.sheet.terms)}" for each in character.sheet.effects
    ]
    parts = [
        *ui.summary(character.sheet.public()),
        *belongings.summary(character.sheet),
        ("Effects", effects),
        ("Notes", character.notes.splitlines()),
    ]
    headed: dict[str, list[str]] = {}  # a game may have its own lines for a shared heading
    for heading, lines in parts:
        headed.setdefault(heading, []).extend(lines)
    return [Block(character.name, [about]), *(Block(*part) for part in headed.items() if part[1])]
