"""Changing a roll's terms or its verdict afterwards, with the same dice."""

from dataclasses import replace

from tallybones.play import rulings
from tallybones.play.history import Action
from tallybones.play.log import Entry, Ruling
from tallybones.play.moves import PENDING
from tallybones.play.roll_input import NeedsInput
from tallybones.play.state import Revision
from tallybones.rules.refusal import Refusal
from tallybones.web.core import events, words
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields
from tallybones.web.core.questions import Unanswered, asked
from tallybones.web.forms.dice_questions import naming, whose_dice
from tallybones.web.forms.result import headline
from tallybones.web.rolls.lookup import form_class
from tallybones.web.rolls.revisions import aftermath, revised
from tallybones.web.screens.roll_actions import entry_of


def amend(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    numbers = {scale.number.name: scale.number for scale in form_class(entry.route).amendable}
    if not (number := numbers.get(fields.text("name"))):
        raise Refusal("Amend", "that number cannot change while the dice stay.")
    to = asked(fields, replace(number, name="to"), number.label)
    report = entry.report
    was = "" if report.outcome == PENDING else words.joined(report.verdict, report.detail)
    called = f"{number.label} amended to {words.number(to)}"
    return _ruled(context, entry, Ruling(number.name, to, was=was), called)


def overrule(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    outcome, kind = fields.text("outcome"), form_class(entry.route)
    if outcome not in kind.verdicts or {outcome, entry.report.outcome} & set(kind.unjudged):
        raise Refusal("Verdict", "this roll cannot be overruled to that.")
    return _ruled(context, entry, Ruling(outcome=outcome, was=entry.report.verdict), "Overruled")


def finish(context: Context, fields: Fields) -> Reply:
    """Answer what a roll was still asking when its pad was put away."""
    return _ruled(context, entry_of(context, fields), None, "Finished")


def _ruled(context: Context, entry: Entry, ruling: Ruling | None, called: str) -> Reply:
    if entry.move is None or entry.undone:
        raise Refusal("Amend", "this roll cannot be judged again.")
    recorder, kind = context.recorder(), form_class(entry.move.tag)
    answered = replace(entry, given=context.given[0]) if context.given else entry
    try:
        if not rulings.rule(recorder, answered, ruling, context.dice, kind.describe):
            return Reply(say="That is how it stands already")
    except NeedsInput as wanted:
        move = entry.ruled_move
        names = whose_dice(context.state.characters.get, move, wanted) if move else ""
        raise Unanswered(naming(kind.question(move, wanted), names), (wanted.given,)) from None
    change = recorder.change()
    verdict = (recorder.state.log.get(entry.id) or entry).report.verdict.lower()
    lead = f"Now {verdict}" if ruling else called
    return _reply(context, Action(f"{called}: {headline(entry)} is now {verdict}", change), lead)


def strike(context: Context, fields: Fields) -> Reply:
    """Strike out an event, whoever made it and however long ago, or put it back."""
    state, event_id, undone = context.state, fields.text("entry"), not fields.text("back")
    event = state.events.get(event_id)
    name = events.name_of(state, event) if event else headline(entry_of(context, fields))
    if event and context.live and not context.live.may_strike(event):
        raise Refusal("Strike out", "only the GM can, or a player on their own sheet.")
    recorder = context.recorder()
    if event and (holder := recorder.holds_back(event)):
        raise Refusal("Gift", f"{holder}'s sheet is out of reach, so it stays as it is.")
    if not rulings.apply(recorder, Revision(event_id, undone, "" if undone else None)):
        return Reply(say="That is how it stands already")
    label = f"{'Struck out' if undone else 'Put back'}: {name}"
    return _reply(context, Action(label, recorder.change()), label)


def _reply(context: Context, action: Action, lead: str) -> Reply:
    state, change = context.state, action.change
    return Reply(
        action, revised=revised(state, change, context.dice), say=aftermath(state, change, lead)
    )
