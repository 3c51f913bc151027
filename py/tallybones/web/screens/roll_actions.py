"""Rolling the form on screen, a logged one again, or one that follows."""

from dataclasses import replace
from typing import Any

from tallybones.play.log import Entry
from tallybones.play.requests import RollRequest
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import AFTER, BACK_TO_TABLE, path_of, request_in, url_of
from tallybones.web.forms.roll_form import RollForm
from tallybones.web.rolls.lookup import form_for, rollers
from tallybones.web.rolls.revisions import left_on_form
from tallybones.web.screens.roll_batch import REAL, RollBatch


def _now(context: Context, fields: Fields) -> Reply:
    """Roll the form on screen."""
    batch, texts = RollBatch(context), {**context.session.draft, **fields.texts}
    batch.roll(RollRequest(path_of(context.session.route), texts), on_form=True)
    reply = batch.reply(texts.get(AFTER, ""))
    if texts.get(BACK_TO_TABLE) and (table := context.session.last_visit_to("table")):
        return replace(reply, go=table.route, returning=True, draft=None)
    return replace(reply, draft=batch.draft)


def _again(context: Context, fields: Fields) -> Reply:
    """Roll a logged form afresh, on the sheet as it is now."""
    entry, batch = entry_of(context, fields), RollBatch(context)
    again = another_go(context, entry).request
    batch.roll(again.but(**{REAL.name: fields.text(REAL.name)}))
    reply = batch.reply(again.fields.get(AFTER, ""))
    return replace(reply, go=url_of(again.but(**batch.chosen)), draft=batch.draft)


def _next(context: Context, fields: Fields) -> Reply:
    """Roll a form that an offer has filled in, and show the result there."""
    request, batch = request_in(fields.texts), RollBatch(context)
    batch.roll(request)
    return replace(batch.reply(fields.text(AFTER)), go=url_of(request), draft=batch.draft)


def another_go(context: Context, entry: Entry) -> RollForm[Any, Any]:
    """A logged roll's form, as amended and without its one-off bonuses."""
    who = entry.who or NOBODY
    logged = RollRequest(entry.route, entry.fields)
    character = rollers(context, logged.but(who=who))[0]
    first = form_for(context.state, logged, character).fields
    kept = logged.without(*first.spent, *(field.name for field in first.throws))
    again = kept.but(**left_on_form(entry, context.dice)).but(who=who)
    blank = (name for name, text in again.fields.items() if not text)
    return form_for(context.state, again.without(*blank), character)


def entry_of(context: Context, fields: Fields) -> Entry:
    if entry := context.state.log.get(fields.text("entry")):
        return entry
    raise Refusal("Roll", f"{quoted(fields.text('entry'))} is not in this device's log.")


ROUTE = Route(actions={"now": _now, "again": _again, "next": _next})
