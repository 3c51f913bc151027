"""What leaves a phone: `page_of` decides.

Everything is built afresh from named parts, so whatever a table, a foe or a roll gains later stays
at home until it is added here.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tallybones.live.faces import figure_of
from tallybones.live.link import Link, Linked
from tallybones.live.page import Board, Page, Receipt, Roll
from tallybones.play import fights, seating
from tallybones.play.character import Character, Seat
from tallybones.play.log import Entry, Report, Ruling
from tallybones.play.state import State
from tallybones.play.tables import Fight, Summary, Table
from tallybones.play.values import ID_PATTERN

FATES_TOLD = 50
ID = re.compile(ID_PATTERN)


def page_of(state: State, linked: Linked) -> Page:
    link = linked.link
    character, table = state.characters.get(link.who), state.tables.get(link.table)
    return Page(
        link.pages,
        character=character and _sheet(character),
        board=_board(state, table, link) if table else None,
        rolls=tuple(_rolls(state, linked)),
        rolled=link.rolled,
        seen={key: peer.edition for key, peer in link.peers.items() if peer.edition},
        letters=tuple(each.letter for each in link.waiting),
        receipts={key: _receipt(link, key) for key, peer in link.peers.items() if peer.letter},
        gone=bool(link.over),
    )


def _sheet(own: Character[Any]) -> Character[Any]:
    return Character(own.id, own.game, own.name, own.sheet.public(), lineage=own.lineage)


def _board(state: State, table: Table, link: Link) -> Board:
    """Foes show only once they are in the fight."""
    present = fights.fighters(state, table)
    order, fight = tuple(each.id for each in present), None
    if table.fight and (turn := fights.whose_turn(state, table)):
        fight = Fight(table.fight.id, order, turn.id, table.fight.round)
    party = (each.id for each in seating.members(state, table, Seat.PARTY))
    linked = link.seats.values()
    members = tuple(dict.fromkeys((*(each for each in party if each in linked), *order)))
    fought = tuple(
        Summary(e.id, e.time, e.rounds, e.fallen, e.beaten, e.standing, e.costs)
        for e in table.fought[-1:]
    )
    shown = Table(table.id, table.game, table.name, members, table.switched, fight, fought=fought)
    return Board(shown, link.seats, tuple(figure_of(e) for e in present if e.id not in linked))


def _rolls(state: State, linked: Linked) -> Iterator[Roll]:
    """Those that some phone has yet to see."""
    link = linked.link
    pages = [linked.pages.get(key) for key in linked.others]
    seen = min((page.seen.get(link.me, 0) if page else 0 for page in pages), default=link.edition)
    party = {link.who, *link.seats.values()}
    for posted in link.posted:
        if posted.edition > seen and (entry := state.log.get(posted.entry)) and not entry.secret:
            is_open = not link.is_gm or _is_only_about(entry, party)
            yield Roll(posted.serial, posted.edition, told(entry, working=is_open))


def _is_only_about(entry: Entry, party: set[str]) -> bool:
    texts = (text for name, text in entry.fields.items() if name not in {"table", "after"})
    named = (each for text in texts for each in ID.findall(text))
    return {entry.who, *entry.parties, *named} <= party | {""}


def told(entry: Entry, *, working: bool) -> Entry:
    """A roll for other phones' logs. Without its `working` it has only its verdict and its dice."""
    whole = entry.report
    report = Report(
        whole.outcome, whole.verdict, whole.tone, rows=whole.rows, fell=whole.fell, won=whole.won
    )
    if working:
        report = replace(
            report,
            detail=whole.detail,
            draw=whole.draw,
            working=whole.working,
            effects=whole.effects,
        )
    was = "judged otherwise"  # the earlier result's own words may hold a number
    rulings = (
        Ruling(e.term, 0, e.outcome, e.was if working else e.was and was) for e in entry.rulings
    )
    return Entry(
        entry.id,
        entry.time,
        entry.route,
        entry.title,
        report,
        rulings=tuple(rulings),
        who=entry.who,
        name=entry.name,
        parties=entry.parties,
        intent=entry.intent,
        stakes=entry.stakes,
        house=entry.house,
        real=entry.real,
        undone=entry.undone,
        retried=entry.retried,
        fight=entry.fight,
        round=entry.round,
    )


def _receipt(link: Link, key: str) -> Receipt:
    taken = [each for each in link.taken if each.sender == key][-FATES_TOLD:]
    return Receipt(link.peer(key).letter, {str(each.n): each.fate for each in taken})
