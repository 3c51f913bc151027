"""Above the dock on every screen: news, a request to answer, and how the link stands."""

from collections.abc import Sequence
from contextlib import suppress

import htpy as h
from htpy import Node

from tallybones.live.link import Link, Linked
from tallybones.play import fights
from tallybones.play.events import Event
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.core.links import ASKED, link, path_of, url_of
from tallybones.web.live import asks
from tallybones.web.live.standing import Standing
from tallybones.web.rolls.lookup import roll_for
from tallybones.web.screens.rolling import BACK_TO_TABLE
from tallybones.web.ui.controls import button, cached, icon_button
from tallybones.web.ui.icons import icon


def strip(context: Context, standing: Standing) -> Node:
    if (linked := standing.linker.record) is None:
        return None
    if linked.link.over:
        return _news(linked.link.news, linked.link.invite.name)
    is_here = path_of(context.session.route) == "live"
    return [
        _news(linked.link.news, ""),
        not is_here and _line(standing.word, *_latest(context, standing, linked)),
        not linked.link.is_gm and _request(context, linked.link, standing.linker.requests),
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


def _latest(context: Context, standing: Standing, linked: Linked) -> tuple[str, bool]:
    """The one thing most worth saying, and whether it calls for this player."""
    record = linked.link
    if standing.trouble:
        return standing.trouble, True
    if not record.is_gm and record.me not in linked.seats:
        return "Waiting for a seat from the GM", False
    if record.is_gm and knocking(standing):
        return "A phone is asking for a seat", True
    owing = (key for _, key in standing.waiting(linked))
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


def _last_heard(context: Context, linked: Linked) -> str:
    """In a fight, the players' latest roll, which the GM would otherwise have to be told."""
    table = context.state.tables.get(linked.table_id)
    entry = next(context.state.log.newest_first(), None)
    if not (table and table.fight and entry and entry.heard and entry.fight == table.fight.id):
        return ""
    verdict = "undone" if entry.undone else entry.report.verdict
    return words.joined(f"{entry.name}: {verdict}", *entry.report.consequences)


def knocking(standing: Standing) -> list[tuple[str, str]]:
    """Phones that need the GM's word, each with the name on its sheet."""
    pages = ((key, kept.page) for key, kept in standing.linker.strangers.items())
    return [(key, page.character.name) for key, page in pages if page.character and not page.gone]


def _request(context: Context, record: Link, asked: Sequence[Event]) -> Node:
    """The oldest. One tap rolls it, and the pencil opens its form."""
    if not asked:
        return None
    event, more = asked[0], len(asked) > 1 and f"{len(asked) - 1} more"
    if context.draft.text(ASKED) == event.id:
        return None
    rolling = button("A request that cannot be read", "")
    form = None
    with suppress(Refusal):
        request = asks.asked_roll(context.state, record, event)
        roll = roll_for(context.state, request, context.character(record.who))
        texts, terms = roll.fields.texts, "" if roll.fields.lacking else roll.summary()
        note = words.joined(texts.get("intent"), terms, texts.get("stakes"), more)
        title = texts["use"] if roll.fields.lacking and "use" in texts else roll.title
        rolling = button(title, link("live.answer", n=event.id), "dices", "primary", note)
        is_at_table = path_of(context.session.route) == "table"
        address = url_of(request.but(**{BACK_TO_TABLE: True}) if is_at_table else request)
        form = icon_button("Change it first, or use real dice", address, "pencil")
    declining = icon_button("Put the request away", link("live.decline", n=event.id), "x")
    return h.div("#live-request.live-request", role="group", aria_label="The GM asks")[
        rolling, form, declining
    ]
