"""What players' phones put on the GM's table: answers to a request, and choices to make."""

from itertools import islice

import htpy as h
from htpy import Node

from tallybones.live.link_record import LinkedTable
from tallybones.live.requests import latest_call
from tallybones.play.events import Event
from tallybones.play.log import Entry
from tallybones.play.offers import open_offers
from tallybones.play.tables import Table
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.core.urls import fields_of, url
from tallybones.web.forms.result import badge_list, badges, result
from tallybones.web.rolls.offers import offers_of
from tallybones.web.ui.controls import card, hint, icon_button

LOOK_BACK = 30  # rolls
MOST_CHOICES = 2
ANSWERS_STAY = 30 * words.MINUTE
CHOICES_STAY = 5 * words.MINUTE  # between fights. In one, they stay for the round.


def on_table(context: Context, linked: LinkedTable, table: Table) -> Node:
    return [
        _answers(context, linked, table),
        [result(e, offers_of(context.state, e), titled=True) for e in choices(context, table)],
    ]


def choices(context: Context, table: Table) -> list[Entry]:
    """Players' latest rolls that leave the GM a next step. Older ones keep theirs in the log."""

    def is_fresh(entry: Entry) -> bool:
        if table.fight:
            return (entry.fight, entry.round) == (table.fight.id, table.fight.round)
        return not entry.fight and context.now - entry.time < CHOICES_STAY

    recent = islice(context.state.rolls.newest_first(), LOOK_BACK)
    heard = [e.id for e in recent if e.heard and e.offers and e.table == table.id and is_fresh(e)]
    entries = filter(None, map(context.state.log.get, heard))
    return [each for each in entries if open_offers(context.state, each)][:MOST_CHOICES]


def _answers(context: Context, linked: LinkedTable, table: Table) -> Node:
    call = latest_call(context.state)
    if not call:
        return None
    last, _ = call[-1]
    put_away = max(linked.link.answers_seen, table.fight.id if table.fight else "")
    # In play by post, the answers can come days after the request.
    latest = max((answer or request).time for request, answer in call)
    if last.id <= put_away or context.now - latest > ANSWERS_STAY:
        return None
    asked = fields_of(last.request.address if last.request else "")
    about = words.joined(
        asked.get("intent"), asked.get("stakes") and f"At stake: {asked['stakes']}"
    )
    return card(
        words.joined("Answers", asked.get("use")),
        about and hint(about),
        h.ul("#live-answers.live-answers")[[_answer(context, linked, *each) for each in call]],
        tool=icon_button("Put the answers away", url("live.read", n=last.id), "x"),
    )


def _answer(context: Context, linked: LinkedTable, request: Event, answer: Event | None) -> Node:
    character = context.state.characters.get(request.who)
    name = h.span(".label")[character.name if character else "Someone"]
    if answer and (entry := context.state.log.get(answer.id)):
        report = entry.report
        verdict = h.span[h.b[report.verdict], h.small[report.detail], badge_list((*badges(entry),))]
        return h.li(f".{report.mood}")[h.a(href=url("#/entry", entry=entry.id))[name, verdict]]
    is_owed = answer is None and request.who in linked.owners
    return h.li[h.div[name, h.small["Not yet" if is_owed else "Did not roll"]]]
