"""Above the dock on every screen: news, a request to answer, and how the link stands."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from tallybones.live.link_record import LinkRecord
from tallybones.play.events import Event
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.core.urls import ASKED, BACK_TO_TABLE, path_of, url, url_of
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.odds import stacked
from tallybones.web.forms.roll_fields import INTENT, STAKES
from tallybones.web.forms.roll_form import RollForm
from tallybones.web.live import gm_requests
from tallybones.web.live.line import UPDATE, Line, line_of
from tallybones.web.live.status import LinkStatus
from tallybones.web.rolls.lookup import form_for
from tallybones.web.ui.controls import button, cached, icon_button
from tallybones.web.ui.icons import icon

NEWS_SHOWN = 2


def strip(context: Context, link_status: LinkStatus) -> Node:
    if (linked := link_status.endpoint.record) is None:
        return None
    if linked.link.over:
        return _news(linked.link.news, linked.link.invite.name)
    is_here = path_of(context.session.route) == "live"
    return [
        _news(linked.link.news[-NEWS_SHOWN:], ""),
        not is_here and _line(line_of(context, link_status, linked)),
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
def _line(line: Line) -> Node:
    looks = ["live-line", line.is_urgent and "urgent", line.word == UPDATE and "stuck"]
    return h.a("#live-line", class_=looks, href=line.target)[
        h.span(".lamp"), h.b[line.word], h.span[line.text], icon("chevron-right")
    ]


def _request(context: Context, record: LinkRecord, asked: Sequence[Event]) -> Node:
    """The oldest request for a roll. One tap rolls it, and the pencil opens its form."""
    if not asked:
        return None
    event, more = asked[0], len(asked) > 1 and f"{len(asked) - 1} more"
    if context.draft.text(ASKED) == event.id:
        return None
    rolling = button("A request that cannot be read", "")
    editing, about = None, None
    with suppress(Refusal):
        request = gm_requests.asked_roll(context.state, record, event)
        form = form_for(context.state, request, context.character(record.who))
        texts, terms = form.fields.texts, "" if form.fields.lacking else form.summary()
        title = texts["use"] if form.fields.lacking and "use" in texts else form.title
        rolling = button(
            title, url("live.answer", n=event.id), "dices", "primary", words.joined(terms, more)
        )
        intent, stakes = form.fields.get(INTENT, ""), form.fields.get(STAKES, "")
        has_odds = terms and not context.device.hide_odds
        about = h.div(".asking")[
            intent and h.p[h.b[intent]],
            stakes and h.p[f"At stake: {stakes}"],
            has_odds and partial(_odds, context, form),
        ]
        is_at_table = path_of(context.session.route) == "table"
        address = url_of(request.but(**{BACK_TO_TABLE: True}) if is_at_table else request)
        editing = icon_button("Change it first, or use real dice", address, "pencil")
    declining = icon_button("Put the request away", url("live.decline", n=event.id), "x")
    return h.div("#live-request.live-request", role="group", aria_label="The GM asks")[
        about, rolling, editing, declining
    ]


def _odds(context: Context, form: RollForm[Any, Any]) -> Node:
    def bar() -> Markup:
        return Markup(h.fragment[stacked(form, form.odds())])

    fields = form.fields
    key = frozenset(fields.texts.items()), fields.switches, fields.character
    odds = context.later.get("request", key, ui_of(fields.game_id).odds_library, bar)
    return h.div(class_=["reading", not odds.fresh and "stale"])[odds.value]
