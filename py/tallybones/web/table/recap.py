"""An evening's recap, for the group's chat."""

from collections.abc import Iterator

import htpy as h

from tallybones.play.character import Seat
from tallybones.play.games import GAMES
from tallybones.play.house import House
from tallybones.play.log import Entry, Tone
from tallybones.saves.device import Dialect
from tallybones.saves.parcel import Kind, Parcel, as_code
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.forms.result import badges, headline
from tallybones.web.games.registry import ui_of
from tallybones.web.sharing.parts import copy_post
from tallybones.web.sharing.posts import DIALECT, Block, copy_buttons, post
from tallybones.web.table.roster import seated
from tallybones.web.ui.controls import card, empty, hint, set_fields, switch

WITH_CODE = Flag("restore", "Add a restore code")
LONGEST_PAUSE = words.DAY // 4  # a longer gap between rolls ends an evening
MOST_ROLLS = 30


def _evening(context: Context) -> Iterator[Entry]:
    """Newest first."""
    later = None
    for entry in context.state.log.newest_first():
        if later and later.time - entry.time > LONGEST_PAUSE:
            return
        later = entry
        if not entry.secret and not entry.undone:
            yield entry


def _mattered(entry: Entry) -> bool:
    extreme = entry.report.tone in {Tone.GREAT, Tone.DIRE}
    return extreme or bool(entry.intent or entry.stakes or entry.parties or entry.overrule)


def _line(entry: Entry) -> str:
    told = f"{headline(entry)}{entry.intent and f' ({entry.intent})'}: {entry.report.verdict}"
    return words.joined(told, *entry.report.effects, *badges(entry))


def _recap(context: Context) -> tuple[list[Block], Parcel]:
    evening = list(_evening(context))
    played = {entry.game for entry in evening} & {game.id for game in GAMES}
    party = [
        each
        for game in GAMES
        if game.id in played or not played
        for each in seated(context, game.id, Seat.PARTY)
    ]
    house = context.state.house
    blocks = [
        Block(
            "Rolls that mattered", [_line(e) for e in evening if _mattered(e)][:MOST_ROLLS][::-1]
        ),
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
    title = Block(f"Recap of {day}", [words.counted(len(evening), "roll")])
    parcel = Parcel(Kind.BACKUP, context.now, tuple(party), house=House(house.switched))
    return [title, *(block for block in blocks if block.lines)], parcel


def screen(context: Context) -> Screen:
    (title, *blocks), _ = _recap(context)
    if not blocks:
        nothing = empty("scroll-text", "Nothing to recap yet", hint("Come back after some play."))
        return Screen("Recap", nothing, tab="log", back="#/log")
    with_code = context.draft.get(WITH_CODE, default=False)
    note = "The chat then holds a backup of the party, notes included"
    main = [
        switch(WITH_CODE.label, set_fields(restore=not with_code), on=with_code, note=note),
        [card(e.heading, h.ul(".steps")[[h.li[line] for line in e.lines]]) for e in blocks],
    ]
    dock = copy_buttons("recap.copy", "copy")
    return Screen("Recap", main, title.lines[0], tab="log", back="#/log", dock=dock)


def _copy(context: Context, fields: Fields) -> Reply:
    blocks, parcel = _recap(context)
    dialect = fields.get(DIALECT, Dialect.PLAIN)
    if context.draft.get(WITH_CODE, default=False):
        blocks.append(Block("To restore the party, paste this under Import", [as_code(parcel)]))
    return copy_post(post(blocks, dialect), dialect)


ROUTE = Route(screen, {"copy": _copy})
