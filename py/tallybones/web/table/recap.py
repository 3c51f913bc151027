"""An evening's recap, for the group's chat."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import htpy as h
from htpy import Node

from tallybones.games import GAMES
from tallybones.play.character import Seat
from tallybones.play.house import House
from tallybones.play.log import Entry, Tone
from tallybones.play.seating import members
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.saves.parcel import Parcel, ParcelKind, as_code
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.result import badges, headline
from tallybones.web.sharing.parts import copy_post
from tallybones.web.sharing.posts import Block, post
from tallybones.web.table.summary import summary_lines
from tallybones.web.ui.controls import button, buttons, card, empty, hint, set_fields, switch

WITH_CODE = Flag("restore", "Add a restore code")
TABLE = Words("table", "Only this table")
LONGEST_PAUSE = words.DAY // 4  # a longer gap between rolls ends an evening
MOST_ROLLS = 30
MOST_BLOWS = 200


def _evening(context: Context, table: Table | None) -> Iterator[Entry]:
    """The rolls of the latest evening, newest first."""
    later = None
    for entry in context.state.log.newest_first():
        if table and entry.table != table.id:
            continue
        if later and later.time - entry.time > LONGEST_PAUSE:
            return
        later = entry
        if not entry.secret and not entry.undone:
            yield entry


def _mattered(entry: Entry) -> bool:
    extreme = entry.report.mood in {Tone.GREAT, Tone.DIRE}
    return extreme or bool(
        entry.intent or entry.stakes or entry.report.consequences or entry.overrule
    )


def _line(entry: Entry) -> str:
    text = f"{headline(entry)}{entry.intent and f' ({entry.intent})'}: {entry.report.verdict}"
    return words.joined(text, *entry.report.consequences, *badges(entry))


def _fights(state: State, table: Table | None, evening: list[Entry]) -> Iterator[Block]:
    """Each fight round by round, and then how it ended."""
    tables = [table] if table else state.tables.newest_first()
    summaries = {each.id: each for one in tables for each in one.fought}
    blows = sorted(
        [each for each in evening if each.fight][:MOST_BLOWS], key=lambda e: (e.fight, e.id)
    )
    fights = [(fight, list(rolls)) for fight, rolls in groupby(blows, lambda each: each.fight)]
    for number, (fight, rolls) in enumerate(fights, 1):
        called = f"Fight {number}" if fights[1:] else "The fight"
        for round_, entries in groupby(rolls, lambda each: each.round):
            yield Block(f"{called}, round {round_}", [_line(each) for each in entries])
        if summary := summaries.get(fight):
            yield Block(f"{called} ends", summary_lines(summary))


def _recap(context: Context) -> tuple[list[Block], Parcel]:
    state = context.state
    table = state.tables.get(context.draft.text("table"))
    evening = list(_evening(context, table))
    played = {entry.game for entry in evening} & {game.id for game in GAMES}
    characters = members(state, table) if table else list(state.characters.newest_first())[::-1]
    party = [
        replace(each, sheet=each.sheet.public())
        for each in characters
        if each.seat is Seat.PARTY
        and not each.has_secret_numbers
        and (table or each.game in played or not played)
    ]
    mattered = [_line(each) for each in evening if _mattered(each) and not each.fight]
    blocks = [
        Block("Rolls that mattered", mattered[:MOST_ROLLS][::-1]),
        *_fights(state, table, evening),
        Block(
            "The party",
            [f"{e.name}: {', '.join(ui_of(e.game).summary(e.sheet)[0][1])}" for e in party],
        ),
        Block(
            "Still open",
            [f"{e.name}, {work}" for e in party for work in ui_of(e.game).open_work(e.sheet)],
        ),
    ]
    day = words.local(
        evening[0].time if evening else context.now, context.platform.utc_offset
    ).date()
    title = Block(
        words.joined(table and table.name, f"Recap of {day}"), [words.counted(len(evening), "roll")]
    )
    parcel = Parcel(
        ParcelKind.BACKUP,
        context.now,
        tuple(party),
        house=House(table.switched if table else state.house.switched),
    )
    return [title, *(block for block in blocks if block.lines)], parcel


def _narrowing(context: Context) -> Node:
    tables = [(each.id, each.name, "") for each in context.state.tables.newest_first()]
    return inputs.choice(TABLE, context.draft.text(TABLE.name), tables, optional=True)


def screen(context: Context) -> Screen:
    (title, *blocks), _ = _recap(context)
    if not blocks:
        nothing = empty("scroll-text", "Nothing to recap yet", hint("Come back after some play."))
        return Screen("Recap", [_narrowing(context), nothing], tab="log", back="#/log")
    with_code = context.draft.get(WITH_CODE, default=False)
    note = "The chat then holds a backup of the party, notes included"
    main = [
        _narrowing(context),
        switch(WITH_CODE.label, set_fields(restore=not with_code), on=with_code, note=note),
        [card(e.heading, h.ul(".steps")[[h.li[line] for line in e.lines]]) for e in blocks],
    ]
    dock = buttons(button("Copy for the chat", "recap.copy", "copy", "primary"))
    return Screen("Recap", main, title.lines[0], tab="log", back="#/log", dock=dock)


def _copy(context: Context, _: Fields) -> Reply:
    blocks, parcel = _recap(context)
    dialect = context.device.dialect
    if context.draft.get(WITH_CODE, default=False):
        blocks.append(Block("To restore the party, paste this under Import", [as_code(parcel)]))
    return copy_post(post(blocks, dialect), dialect)


ROUTE = Route(screen, {"copy": _copy})
