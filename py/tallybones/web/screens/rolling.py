"""Rolling the form on screen, a logged one again, or one that follows."""

from dataclasses import replace
from typing import Any

from tallybones.play.log import Entry
from tallybones.play.requests import RollRequest
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields
from tallybones.web.core.links import AFTER, path_of, request_in, url_of
from tallybones.web.core.session import NOBODY
from tallybones.web.forms.roll import Roll
from tallybones.web.rolls.lookup import roll_for, rollers
from tallybones.web.rolls.revisions import left_on_form
from tallybones.web.screens.making import REAL, Rolling

BACK_TO_TABLE = "from_table"  # the result is shown there, beside the fight


def _now(context: Context, fields: Fields) -> Reply:
    """Roll the form on screen."""
    making, texts = Rolling(context), {**context.session.draft, **fields.texts}
    making.roll(RollRequest(path_of(context.session.route), texts), on_form=True)
    reply = making.reply(texts.get(AFTER, ""))
    if texts.get(BACK_TO_TABLE) and (table := context.session.last_visit_to("table")):
        return replace(reply, go=table.route, returning=True, draft=None)
    return replace(reply, draft=making.draft)


def _again(context: Context, fields: Fields) -> Reply:
    """Roll a logged form afresh, on the sheet as it is now."""
    entry, making = entry_of(context, fields), Rolling(context)
    again = another_go(context, entry).request
    making.roll(again.but(**{REAL.name: fields.text(REAL.name)}))
    reply = making.reply(again.fields.get(AFTER, ""))
    return replace(reply, go=url_of(again.but(**making.chosen)), draft=making.draft)


def _next(context: Context, fields: Fields) -> Reply:
    """Roll a form that an offer has filled in, and show the result there."""
    request, making = request_in(fields.texts), Rolling(context)
    making.roll(request)
    return replace(making.reply(fields.text(AFTER)), go=url_of(request), draft=making.draft)


def another_go(context: Context, entry: Entry) -> Roll[Any, Any]:
    """A logged roll's form, as amended and without its one-off bonuses."""
    who = entry.who or NOBODY
    logged = RollRequest(entry.route, entry.fields)
    character = rollers(context, logged.but(who=who))[0]
    first = roll_for(context.state, logged, character).fields
    kept = logged.without(*first.spent, *(field.name for field in first.throws))
    again = kept.but(**left_on_form(entry, context.dice)).but(who=who)
    blank = (name for name, text in again.fields.items() if not text)
    return roll_for(context.state, again.without(*blank), character)


def entry_of(context: Context, fields: Fields) -> Entry:
    if entry := context.state.log.get(fields.text("entry")):
        return entry
    raise Refusal("Roll", f"{quoted(fields.text('entry'))} is not in this device's log.")


ROUTE = Route(actions={"now": _now, "again": _again, "next": _next})
