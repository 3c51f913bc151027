"""The one line that says how the link stands, and the thing most worth knowing about it."""

from dataclasses import dataclass

from tallybones.live.link_record import LinkedTable
from tallybones.play import fights
from tallybones.play.events import EventKind
from tallybones.play.offers import open_offers
from tallybones.play.tables import Table
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.core.urls import path_of, url
from tallybones.web.forms.result import headline
from tallybones.web.live import gm_choices
from tallybones.web.live.status import CURRENT, OFFLINE, SENDING, LinkStatus, Wait
from tallybones.web.table.fighters import GMS_TURN

WORDS = {CURRENT: "Linked", SENDING: "Sending", OFFLINE: "Offline"}
UPDATE = "Update"
PATIENCE = 3000  # milliseconds that an awake GM's phone may need to take a blow
QUIET = 5 * words.MINUTE  # phones write only when something changes, so less silence means little


@dataclass(frozen=True)
class Line:
    word: str
    text: str
    is_urgent: bool = False  # it calls for this person
    target: str = "#/live"


def line_of(context: Context, link_status: LinkStatus, linked: LinkedTable) -> Line:
    word, waits = WORDS[link_status.status], link_status.waiting(linked)
    if link_status.trouble:
        return Line(word, link_status.trouble, is_urgent=True)
    if update := update_needed(link_status, linked):
        return Line(UPDATE, update, is_urgent=True)
    table = context.state.tables.get(linked.table_id)
    if linked.link.is_gm:
        if link_status.knocking:
            return Line(word, "A phone is asking for a seat", is_urgent=True)
        return _for_the_gm(context, linked, table, word, waits)
    last_heard = gm_last_heard(context, link_status, linked)
    if not linked.is_let_in:
        return Line(word, words.joined("Waiting for a seat from the GM", last_heard))
    if link_status.status == CURRENT and (late := overdue(linked, waits, context.now)):
        text = f"The GM's phone has not taken {late}. Is it awake?"
        return Line(word, words.joined(text, last_heard), is_urgent=True)
    if waits:
        return Line(word, words.joined(_waiting_for(linked, waits), last_heard))
    return _for_a_player(context, linked, table, word, last_heard)


def update_needed(link_status: LinkStatus, linked: LinkedTable) -> str:
    """Which phone cannot be read, or cannot read this one, and who should update."""
    others, own = linked.others, "this device" if linked.link.is_display else "this phone"
    for key, (_, is_newer) in link_status.endpoint.unreadable.items():
        if key in others or linked.link.is_gm:
            theirs = words.sentence(linked.phone_name(key))
            if is_newer:
                return f"{theirs} runs a newer release. Update {own}."
            return f"{theirs} sent what {own} cannot read. Update {own}, then that one."
    if outdated := [key for key, page in linked.pages.items() if page.is_outdated]:
        theirs = words.sentence(" and ".join(map(linked.phone_name, outdated)))
        return f"{theirs} must update: an older release cannot read {own}."
    return ""


def gm_last_heard(context: Context, link_status: LinkStatus, linked: LinkedTable) -> str:
    """When the GM's phone last wrote, unless that was a moment ago and while this tab listened."""
    heard = linked.link.peer(linked.link.invite.gm).heard
    is_recent = context.now - heard < (QUIET if heard > link_status.started else words.MINUTE)
    return "" if is_recent or not heard else f"GM last heard {words.ago(heard, context.now)}"


def overdue(linked: LinkedTable, waits: list[Wait], now: int) -> str:
    """What the GM's phone should have taken by now, if anything."""
    sent = (each.event for each in waits if each.key == linked.link.invite.gm)
    late = [each for each in sent if each and now - each.time > PATIENCE]
    if not late:
        return ""
    return "your blow" if late[-1].kind is EventKind.ROLL and late[-1].stands else "your change"


def _waiting_for(linked: LinkedTable, waits: list[Wait]) -> str:
    return f"Waiting for {', '.join(dict.fromkeys(linked.name_of(each.key) for each in waits))}"


def _for_a_player(
    context: Context, linked: LinkedTable, table: Table | None, word: str, last_heard: str
) -> Line:
    if linked.link.is_display:
        return Line(word, last_heard or "This device is the table's display")
    if not (table and table.fight):
        return Line(word, last_heard or (table.name if table else linked.link.invite.name))
    turn = fights.whose_turn(context.state, table)
    is_ours = turn is not None and turn.id == linked.link.who
    whose = "your turn" if is_ours else f"{turn.name}'s turn" if turn else GMS_TURN
    if last_heard:
        return Line(word, words.joined(last_heard, whose), is_ours)
    return Line(word, words.joined(f"Round {table.fight.round}", whose), is_ours)


def _for_the_gm(
    context: Context, linked: LinkedTable, table: Table | None, word: str, waits: list[Wait]
) -> Line:
    is_at_the_table = path_of(context.session.route) == "table"
    for entry in gm_choices.choices(context, table) if table and not is_at_the_table else ():
        if any(each.is_gms for each in open_offers(context.state, entry)):
            there = url("#/table", table=linked.table_id)
            return Line(word, f"Your choice: {headline(entry)}", is_urgent=True, target=there)
    if waits:
        return Line(word, _waiting_for(linked, waits))
    latest = table and _latest_roll(context, table)
    return Line(word, latest or words.counted(len(linked.link.seats), "player"))


def _latest_roll(context: Context, table: Table) -> str:
    """In a fight, the players' latest roll, which the GM would otherwise have to be told."""
    entry = next(context.state.log.newest_first(), None)
    if not (table.fight and entry and entry.heard and entry.fight == table.fight.id):
        return ""
    verdict = "undone" if entry.undone else entry.report.verdict
    return words.joined(f"{entry.name}: {verdict}", *entry.report.consequences)
