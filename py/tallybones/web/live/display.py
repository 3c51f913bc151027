"""The address `#/display`: a screen for the middle of the table, with no controls."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.games import Game, game_of
from tallybones.live.displayed import Displayed, displayed, own_table, scene_began
from tallybones.live.link_record import LinkedTable
from tallybones.play.log import Entry
from tallybones.web.core import words
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.forms.result import headline, result
from tallybones.web.live import line
from tallybones.web.live.board import public_health
from tallybones.web.live.consent import route_of
from tallybones.web.live.driver import LinkDriver
from tallybones.web.live.status import OFFLINE, LinkStatus
from tallybones.web.sharing.handover import qr_code
from tallybones.web.table.fighters import fighter_row, round_heading, standing_of
from tallybones.web.table.here import table_here
from tallybones.web.table.scenes.clocks import open_trackers
from tallybones.web.table.summary import summary_lines
from tallybones.web.ui.icons import icon

MOST_ROWS = 8  # more could not be read from across a room
MOST_TRACKERS = 6
TEXT_SIZES = {240: "short", 600: "medium", 1500: "long"}  # by the most characters that fit


def screen(context: Context) -> Screen:
    link_status = context.live.link_status if isinstance(context.live, LinkDriver) else None
    record = link_status.endpoint.record if link_status else None
    if link_status and record and _is_a_guest_there(context, record):
        return _as_a_guest(context, link_status, record)
    table = table_here(context)
    linked = link_status.endpoint.linked if link_status else None
    shown = own_table(context.state, table, linked)
    is_inviting = linked and linked.link.table == table.id and linked.link.shows_invite
    return _table(context, shown, linked if is_inviting else None, "")


def _is_a_guest_there(context: Context, record: LinkedTable) -> bool:
    """Whether the address means the table that this device has joined."""
    link, draft = record.link, context.draft
    if link.is_gm or (link.over and not (link.is_display and link.news)):
        return False
    return not draft.text("table") and draft.text("game") in {"", link.invite.game}


def _as_a_guest(context: Context, link_status: LinkStatus, linked: LinkedTable) -> Screen:
    link, board = linked.link, linked.board
    game, news = game_of(link.invite.game), " ".join(link.news)
    if link.over:
        return _screen(game, link.invite.name, "", _notice("link", "The link has ended", news))
    trouble = link_status.trouble or line.update_needed(link_status, linked)
    if link_status.status == OFFLINE:
        trouble = trouble or "Offline. This may be out of date."
    if not (board and linked.is_let_in):
        waiting = _notice("hourglass", "Waiting for the GM's phone", "")
        return _screen(game, link.invite.name, trouble, waiting)
    shown = displayed(context.state, board, list(board.seats.values()))
    return _table(context, shown, linked if board.shows_invite else None, trouble)


def _screen(
    game: Game, name: str, trouble: str, body: Node, round_: Node = None, scene: str | None = None
) -> Screen:
    corner = round_ or (game.name not in name and h.small[game.name])
    main = h.div(".display")[
        h.header[h.h1(data_scene=scene)[name], trouble and h.p(role="status")[trouble], corner],
        h.div(".floor")[body],
    ]
    return Screen(name, main, game=game, is_bare=True)


def _table(
    context: Context, shown: Displayed, inviting: LinkedTable | None, trouble: str
) -> Screen:
    table, fight = shown.table, shown.table.fight
    stage = _invite(context, inviting, table.name) if inviting else _stage(context, shown)
    round_ = round_heading(fight) if fight else None
    clocks = open_trackers(table)[:MOST_TRACKERS]
    body = _people(shown), h.div(".stage")[stage, clocks and h.div(".clocks")[clocks]]
    scene = table.scene.name if table.scene else None
    return _screen(game_of(table.game), scene or table.name, trouble, body, round_, scene)


def _people(shown: Displayed) -> Node:
    """The order or the party. Of a long order, the part around whoever's turn it is."""
    table, people = shown.table, shown.people
    turn = table.fight.turn if table.fight else ""
    # While a hidden foe acts, the list stays near whoever is next.
    near = turn or next(
        (e.id for e in people if table.fight and not table.fight.has_acted(e.id)), ""
    )
    place = next((n for n, each in enumerate(people) if each.id == near), 0)
    room = MOST_ROWS - (len(people) > MOST_ROWS)  # "and 3 more" takes a row's place
    first = max(0, min(place - 1, len(people) - room))
    rows = [
        fighter_row(
            each,
            *public_health(each, table, is_hurt=each.id in shown.hurt),
            h.div(".figure"),
            None,
            standing_of(table, each.id, turn),
        )
        for each in people[first : first + room]
    ]
    unlisted = len(people) - len(rows)
    return (
        bool(rows)
        and h.section(".fight.visited", aria_label="The fight" if table.fight else "The party")[
            h.ol[rows], bool(unlisted) and h.p[f"and {unlisted} more"]
        ]
    )


def _stage(context: Context, shown: Displayed) -> Node:
    table = shown.table
    if shown.rolls:
        latest, *earlier = shown.rolls
        return [
            h.p(".roller")[headline(latest)],
            result(latest, (), live=True, tools=False),
            bool(earlier) and h.ul(".earlier")[map(_earlier, earlier)],
        ]
    since = max(context.now - words.DAY // 4, scene_began(table))
    if ended := [each for each in table.fought if not table.fight and each.time > since]:
        return _notice("flag", "The fight is over", *summary_lines(ended[-1]))
    if table.scene and (text := table.scene.text):
        size = next((name for most, name in TEXT_SIZES.items() if len(text) <= most), "longest")
        return h.section(".notice-board")[h.p(f".notes.aloud.{size}")[text]]
    return _notice("dices", "The dice are waiting", "Each open roll shows here.")


def _earlier(entry: Entry) -> Node:
    verdict = "Undone" if entry.undone else entry.report.verdict
    look = "even" if entry.undone else entry.report.mood
    return h.li(f".{look}")[h.span[entry.name or entry.title], h.b[verdict]]


def _invite(context: Context, linked: LinkedTable, name: str) -> Node:
    route = route_of(replace(linked.link.invite, name=name))
    return h.section(".notice-board")[h.h2["Scan to join"], qr_code(context, route)]


def _notice(symbol: str, title: str, *lines: str) -> Node:
    return h.section(".notice-board")[icon(symbol), h.h2[title], [h.p[e] for e in lines if e]]


ROUTE = Route(screen)
