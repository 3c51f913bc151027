"""A chapter as a post or a CSV, and a whole journal as Markdown. None holds anything private."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from tallybones.play.character import Seat
from tallybones.play.events import Event, EventKind
from tallybones.play.house import House
from tallybones.play.journal import Audience
from tallybones.play.log import Entry
from tallybones.play.rows import Row, filing_of, is_private, time_of
from tallybones.play.seating import members
from tallybones.play.timeline import EVER, in_order
from tallybones.saves.parcel import Parcel, ParcelKind, as_code
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.host import File
from tallybones.web.forms.game import ui_of
from tallybones.web.journal.account import FightBlock, in_blocks, in_words
from tallybones.web.journal.here import Here, chapter_name, here
from tallybones.web.sharing.parts import copy_post
from tallybones.web.sharing.posts import Block, as_markdown, post
from tallybones.web.sharing.spreadsheet import spreadsheet

WITH_CODE = Flag("restore", "Add a restore code")


def _public(context: Context, place: Here, span: range) -> list[Row]:
    def is_lurking(row: Row) -> bool:
        filing = row.filed
        return bool(filing and filing.fight and filing.audience is Audience.NONE)

    rows = in_order(context.state, place.timeline, span)
    return [each for each in rows if not (is_private(each) or is_lurking(each))]


def _heading(context: Context, place: Here, number: int, rows: list[Row]) -> str:
    began = time_of(rows[0]) if rows else place.timeline.chapters[number - 1].time or context.now
    day = words.local(began, context.platform.utc_offset).date()
    return words.joined(chapter_name(place.timeline, number), day)


def _lines(rows: Iterable[Row]) -> list[str]:
    return [line for row in rows for line in in_words(row)]


def copy(context: Context, fields: Fields) -> Reply:
    place, dialect = here(context, fields), context.device.dialect
    rows = _public(context, place, place.span)
    title = words.joined(place.name, _heading(context, place, place.number, rows))
    blocks = list(_blocks(title, rows))
    if place.is_open:
        blocks += _the_party(context, place)
    return copy_post(post(blocks, dialect), dialect)


def _blocks(title: str, rows: list[Row]) -> Iterator[Block]:
    parts = in_blocks(rows)
    if not parts or isinstance(parts[0], FightBlock):
        yield Block(title)
    heading = title
    for _, group in groupby(parts, lambda each: isinstance(each, FightBlock)):
        between = []
        for each in group:
            if isinstance(each, FightBlock):
                yield from _fight(each)
            else:
                between.append(each)
        if between:
            yield Block(heading, _lines(between))
        heading = "After the fight"


def _fight(fight: FightBlock) -> Iterator[Block]:
    yield from (Block(f"{fight.title}, round {n}", _lines(rows)) for n, rows in fight.rounds)
    if fight.end:
        yield Block("The fight ends" if fight.rounds else fight.title, _lines([fight.end]))


def _the_party(context: Context, place: Here) -> Iterator[Block]:
    """How everyone stands now, and if asked for, the code that would restore them."""
    state, journal = context.state, place.timeline.id
    table, alone = state.tables.get(journal), state.characters.get(journal)
    present = members(state, table, Seat.PARTY) if table else [alone] if alone else []
    party = [replace(e, sheet=e.sheet.public()) for e in present if not e.has_secret_numbers]
    states = [f"{e.name}: {', '.join(ui_of(e.game).summary(e.sheet)[0][1])}" for e in party]
    work = [f"{e.name}, {each}" for e in party for each in ui_of(e.game).open_work(e.sheet)]
    yield from (Block(*each) for each in (("The party", states), ("Still open", work)) if each[1])
    with_code = context.draft.get(WITH_CODE, default=False)
    if party and with_code:
        house = House(table.switched if table else state.house.switched)
        code = as_code(Parcel(ParcelKind.BACKUP, context.now, tuple(party), house=house))
        yield Block("To restore the party, paste this under Import", [code])


def markdown(context: Context, fields: Fields) -> Reply:
    place = here(context, fields)
    paragraphs = [f"# {as_markdown(place.name)}"]
    rows = _public(context, place, EVER)
    for number, group in groupby(
        rows, lambda each: place.timeline.number_at(filing_of(each).place)
    ):
        own = list(group)
        paragraphs.append(f"## {as_markdown(_heading(context, place, number, own))}")
        for part in in_blocks(own):
            paragraphs += (
                _fight_paragraphs(part) if isinstance(part, FightBlock) else _paragraphs(part)
            )
    data = "\n\n".join(paragraphs).encode() + b"\n"
    return Reply(
        command=File(context.file_name(f"{place.name} journal", "md"), data, "text/markdown")
    )


def _paragraphs(row: Row) -> list[str]:
    """What people wrote is prose, and what the app tells is a list."""
    if isinstance(row, Event) and row.kind is EventKind.SCENE:
        return [f"### {as_markdown(row.title)}"]
    lines = map(as_markdown, in_words(row))
    is_written = isinstance(row, Event) and row.written
    return list(lines) if is_written else ["\n".join(f"- {each}" for each in lines)]


def _fight_paragraphs(fight: FightBlock) -> Iterator[str]:
    yield f"### {as_markdown(fight.title)}"
    for number, rows in fight.rounds:
        yield f"**Round {number}**"
        yield from (each for row in rows for each in _paragraphs(row))
    yield "**The end**" if fight.end else "**It goes on**"
    yield from _paragraphs(fight.end) if fight.end else ()


def csv(context: Context, fields: Fields) -> Reply:
    place = here(context, fields)
    rolls = [each for each in _public(context, place, place.span) if isinstance(each, Entry)]
    return spreadsheet(context, rolls, place.chapter_name)
