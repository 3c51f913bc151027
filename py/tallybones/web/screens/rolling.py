"""Rolling the form on screen, a logged one again, or one that follows."""

from dataclasses import replace
from typing import Any

from tallybones.play.log import Entry
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields
from tallybones.web.core.links import AFTER, fields_of, link, path_of
from tallybones.web.core.session import NOBODY
from tallybones.web.forms.roll import Roll
from tallybones.web.rolls.lookup import roll_for, rollers
from tallybones.web.rolls.offers import left_on_form
from tallybones.web.screens.making import REAL, Rolling

BACK_TO_TABLE = "from_table"  # the result is shown there, beside the fight


def _now(context: Context, fields: Fields) -> Reply:
    """Roll the form on screen."""
    making, texts = Rolling(context), {**context.session.draft, **fields.texts}
    making.roll(path_of(context.session.route), texts, on_form=True)
    reply = making.reply(texts.get(AFTER, ""))
    if texts.get(BACK_TO_TABLE) and (table := context.session.last_visit_to("table")):
        return replace(reply, go=table.route, returning=True, draft=None)
    return replace(reply, draft=making.draft)


def _again(context: Context, fields: Fields) -> Reply:
    """Roll a logged form afresh, on the sheet as it is now."""
    entry, making = entry_of(context, fields), Rolling(context)
    again = another_go(context, entry).fields.texts
    making.roll(entry.route, {**again, REAL.name: fields.text(REAL.name)})
    form = link(f"#/{entry.route}", {**again, **making.chosen})
    return replace(making.reply(again.get(AFTER, "")), go=form, draft=making.draft)


def _next(context: Context, fields: Fields) -> Reply:
    """Roll a form that an offer has filled in, and show the result there."""
    form, making = fields.text("form"), Rolling(context)
    texts = fields_of(form)
    making.roll(path_of(form), texts)
    return replace(making.reply(texts.get(AFTER, "")), go=form, draft=making.draft)


def another_go(context: Context, entry: Entry) -> Roll[Any, Any]:
    """A logged roll's form, as amended and without its one-off bonuses."""
    who = entry.who or NOBODY
    character = rollers(context, entry.route, who)[0]
    first = roll_for(context.state, entry.route, entry.fields, character).fields
    spent = {*first.spent, *(field.name for field in first.throws)}
    kept = {name: text for name, text in entry.fields.items() if name not in spent}
    texts = kept | left_on_form(entry, context.dice) | {"who": who}
    return roll_for(context.state, entry.route, {k: v for k, v in texts.items() if v}, character)


def entry_of(context: Context, fields: Fields) -> Entry:
    if entry := context.state.log.get(fields.text("entry")):
        return entry
    raise Refusal("Roll", f"{quoted(fields.text('entry'))} is not in this device's log.")


ROUTE = Route(actions={"now": _now, "again": _again, "next": _next})
