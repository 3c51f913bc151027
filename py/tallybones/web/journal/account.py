"""Rows as an account of play: gathered into fights, and put into words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tallybones.play.events import Event
from tallybones.play.log import Entry
from tallybones.play.rows import Row, filing_of
from tallybones.play.tables import FightSummary
from tallybones.web.core import events, words
from tallybones.web.forms.result import badges
from tallybones.web.table.summary import summary_lines


@dataclass(frozen=True)
class FightBlock:
    id: str
    rounds: Sequence[tuple[int, Sequence[Row]]]
    end: Event | None  # None while it is on, or if it ended in another chapter

    @property
    def summary(self) -> FightSummary | None:
        return self.end.summary if self.end else None

    @property
    def rows(self) -> list[Row]:
        return [row for _, rows in self.rounds for row in rows]

    @property
    def title(self) -> str:
        summary = self.summary
        kinds = Counter(map(_kind_of, (*summary.beaten, *summary.standing) if summary else ()))
        foes = [f"{kind} ×{count}" if count > 1 else kind for kind, count in kinds.items()]
        return f"A fight with {', '.join(foes[:3])}" if foes else "A fight"


def _kind_of(name: str) -> str:
    """A foe's name without its number."""
    stem, _, last = name.rpartition(" ")
    return stem if stem and last.isdecimal() else name


def in_blocks(rows: Iterable[Row]) -> list[Row | FightBlock]:
    """The rows, with each fight as one block where it began. A late answer joins its own fight."""
    fights: dict[str, list[Row]] = {}
    parts: list[Row | str] = []
    for row in rows:
        if not (fight := filing_of(row).fight):
            parts.append(row)
            continue
        if fight not in fights:
            parts.append(fight)
        fights.setdefault(fight, []).append(row)
    return [_block(each, fights[each]) if isinstance(each, str) else each for each in parts]


def _block(fight: str, rows: Sequence[Row]) -> FightBlock:
    def round_of(row: Row) -> int:
        return filing_of(row).round

    end = next((each for each in rows if isinstance(each, Event) and each.summary), None)
    played = sorted((each for each in rows if each is not end), key=round_of)
    return FightBlock(fight, [(n, list(group)) for n, group in groupby(played, round_of)], end)


def attempt(entry: Entry) -> str:
    """Who tried what. Their intent says it better than the name of the skill."""
    what = entry.intent or entry.title
    return f"{entry.name}: {what}" if entry.name else what


def in_words(row: Row) -> Iterator[str]:
    """A row as plain paragraphs."""
    if isinstance(row, Entry):
        yield _roll(row)
    elif row.written:
        first, *others = [each for each in row.written.text.splitlines() if each.strip()] or [""]
        yield f"{words.sentence(row.written.by)}: {first}" if row.written.by else first
        yield from others
    elif row.summary:
        yield from summary_lines(row.summary)
    else:
        yield events.label_of(row)


def _roll(entry: Entry) -> str:
    report = entry.report
    how = ", ".join(filter(None, (entry.intent and entry.title, report.detail)))
    parts = (
        f"{attempt(entry)} \N{EM DASH} {report.verdict}{how and f' ({how})'}",
        entry.stakes and f"At stake: {entry.stakes}",
        *report.consequences,
        *badges(entry),
    )
    return " ".join(each if each[-1] in ".!?" else f"{each}." for each in parts if each)
