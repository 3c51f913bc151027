"""Above the dock on every screen: news, a request to answer, and how the link stands."""

from collections.abc import Sequence
from contextlib import suppress

import htpy as h
from htpy import Node

from tallybones.live.link_record import LinkedTable, LinkRecord
from tallybones.play import fights
from tallybones.play.events import Event
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.core.urls import ASKED, path_of, url, url_of
from tallybones.web.live import gm_requests
from tallybones.web.live.status import LinkStatus
from tallybones.web.rolls.lookup import form_for
from tallybones.web.screens.roll_actions import BACK_TO_TABLE
from tallybones.web.ui.controls import button, cached, icon_button
from tallybones.web.ui.icons import icon


def strip(context: Context, link_status: LinkStatus) -> Node:
    if (linked := link_status.endpoint.record) is None:
        return None
    if linked.link.over:
        return _news(linked.link.news, linked.link.invite.name)
    is_here = path_of(context.session.route) == "live"
    return [
        _news(linked.link.news, ""),
        not is_here and _line(link_status.word, *_latest(context, link_status, linked)),
        not linked.link.is_gm and _request(context, linked.link, link_status.endpoint.requests),
    ]


@cached
def _news(lines: tuple[str, ...], title: str) -> Node:
    return (
        bool(lines)
        and h.div("#live-news.live-news", role="status")[
            h.div[title and h.b[title], [h.p[line] for line in lines]],
            icon_button("Put the news away", "live.seen", "x"),
        ]
    )


@cached
def _line(word: str, text: str, is_urgent: bool) -> Node:
    return h.a("#live-line", class_=["live-line", is_urgent and "urgent"], href="#/live")[
        h.span(".lamp"), h.b[word], h.span[text], icon("chevron-right")
    ]


def _latest(context: Context, link_status: LinkStatus, linked: LinkedTable) -> tuple[str, bool]:
    """The one thing most worth saying, and whether it calls for this player."""
    record = linked.link
    if link_status.trouble:
        return link_status.trouble, True
    if not record.is_gm and record.me not in linked.seats:
        return "Waiting for a seat from the GM", False
    if record.is_gm and knocking(link_status):
        return "A phone is asking for a seat", True
    owing = (key for _, key in link_status.waiting(linked))
    if names := dict.fromkeys(map(linked.name_of, owing)):
        return f"Waiting for {', '.join(names)}", False
    table = context.state.tables.get(linked.table_id)
    if not record.is_gm and table and table.fight:
        turn = fights.whose_turn(context.state, table)
        is_ours = turn is not None and turn.id == record.who
        whose = turn and ("your turn" if is_ours else f"{turn.name}'s turn")
        return words.joined(f"Round {table.fight.round}", whose), is_ours
    if record.is_gm:
        return _last_heard(context, linked) or words.counted(len(record.seats), "player"), False
    return table.name if table else record.invite.name, False


def _last_heard(context: Context, linked: LinkedTable) -> str:
    """In a fight, the players' latest roll, which the GM would otherwise have to be told."""
    table = context.state.tables.get(linked.table_id)
    entry = next(context.state.log.newest_first(), None)
    if not (table and table.fight and entry and entry.heard and entry.fight == table.fight.id):
        return ""
    verdict = "undone" if entry.undone else entry.report.verdict
    return words.joined(f"{entry.name}: {verdict}", *entry.report.consequences)


def knocking(link_status: LinkStatus) -> list[tuple[str, str]]:
    """Phones that need the GM's word, each with the name on its sheet."""
    pages = ((key, kept.page) for key, kept in link_status.endpoint.strangers.items())
    return [(key, page.character.name) for key, page in pages if page.character and not page.gone]


def _request(context: Context, record: LinkRecord, asked: Sequence[Event]) -> Node:
    """The oldest request for a roll. One tap rolls it, and the pencil opens its form."""
    if not asked:
        return None
    event, more = asked[0], len(asked) > 1 and f"{len(asked) - 1} more"
    if context.draft.text(ASKED) == event.id:
        return None
    rolling = button("A request that cannot be read", "")
    editing = None
    with suppress(Refusal):
        request = gm_requests.asked_roll(context.state, record, event)
        form = form_for(context.state, request, context.character(record.who))
        texts, terms = form.fields.texts, "" if form.fields.lacking else form.summary()
        note = words.joined(texts.get("intent"), terms, texts.get("stakes"), more)
        title = texts["use"] if form.fields.lacking and "use" in texts else form.title
        rolling = button(title, url("live.answer", n=event.id), "dices", "primary", note)
        is_at_table = path_of(context.session.route) == "table"
        address = url_of(request.but(**{BACK_TO_TABLE: True}) if is_at_table else request)
        editing = icon_button("Change it first, or use real dice", address, "pencil")
    declining = icon_button("Put the request away", url("live.decline", n=event.id), "x")
    return h.div("#live-request.live-request", role="group", aria_label="The GM asks")[
        rolling, editing, declining
    ]
