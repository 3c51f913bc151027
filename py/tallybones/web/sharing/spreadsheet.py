"""Rolls as CSV."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress

from tallybones.play.log import Entry, Tone
from tallybones.play.moves import PENDING, Figures
from tallybones.play.referee import resolved_again
from tallybones.play.roll_input import NeedsInput
from tallybones.rules.dice import RealDice
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.host import File
from tallybones.web.forms.result import badges
from tallybones.web.rolls.lookup import form_class
from tallybones.web.sharing.posts import faces_of

ODDS_LIBRARY = "icepool"
HEADS = (
    *("time", "route", "character", "roll", "intent", "outcome", "detail", "dice"),
    *("working", "effects", "marks", "difficulty", "total", "margin", "chance"),
)
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
# Some spreadsheets split on these instead of on commas, which starts a new cell.
_FORMULA_INSIDE = re.compile(r"""([;\t\r\n][\s"]*)(?=[=+\-@])""")


def spreadsheet(context: Context, entries: Iterable[Entry], called: str) -> Reply:
    if ODDS_LIBRARY not in context.later.libraries:
        return Reply(needs=ODDS_LIBRARY)
    out = io.StringIO()
    table = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(HEADS)
    for entry in entries:
        texts, figures = _texts(entry, context.platform.utc_offset), _figures(entry)
        numbers = figures.difficulty, figures.total, figures.margin, _chance(entry)
        table.writerow((*map(_cell, texts), *numbers))
    data = out.getvalue().encode("utf-8-sig")  # Excel takes a file with no BOM for Latin-1
    return Reply(command=File(context.file_name(called, "csv"), data, "text/csv"))


def _texts(entry: Entry, utc_offset: words.UtcOffset) -> tuple[str, ...]:
    report = entry.report
    lists = map(faces_of, report.rows), report.working, report.consequences, badges(entry)
    return (
        words.local(entry.time, utc_offset).isoformat(" ", "seconds"),
        *(entry.route, entry.name, entry.title, entry.intent, report.outcome, report.detail),
        *(" | ".join(lines) for lines in lists),
    )


def _figures(entry: Entry) -> Figures:
    """The roll's numbers, after any ruling. Another player's roll comes with no move to judge."""
    if entry.move and (move := entry.ruled_move):
        with suppress(NeedsInput, Refusal):  # it is unfinished, or an import has lost its dice
            resolution, _ = resolved_again(entry.move, entry.given, entry.rulings, RealDice(()))
            return move.figures(resolution)
    return Figures(total=int(entry.report.outcome)) if entry.report.is_total else Figures()


def _chance(entry: Entry) -> float | None:
    """The chance, from 0 to 1, that the roll would succeed, hit or win as it was first made."""
    if entry.move is None or entry.report.is_total or entry.report.outcome == PENDING:
        return None
    verdicts = form_class(entry.route).verdicts
    good = {name for name, each in verdicts.items() if each.tone in {Tone.GOOD, Tone.GREAT}}
    with suppress(ImportError, Refusal):  # the library could not be fetched
        if odds := entry.move.odds():
            return round(float(sum(chance for name, chance in odds.items() if name in good)), 6)
    return None


def _cell(text: str) -> str:
    """Text for a CSV cell. A leading apostrophe stops a spreadsheet reading it as a formula."""
    safe = _FORMULA_INSIDE.sub(r"\1'", text)
    return f"'{safe}" if _FORMULA.match(text) else safe
