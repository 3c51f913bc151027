"""Changing a roll's terms or its verdict afterwards, with the same dice."""

from dataclasses import replace

from tallybones.play import rolling
from tallybones.play.history import Action
from tallybones.play.log import Entry, Ruling
from tallybones.play.source import Wanted
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields
from tallybones.web.core.questions import Unanswered, asked
from tallybones.web.forms.result import headline
from tallybones.web.games.registry import kind_of
from tallybones.web.games.telling import revised, told
from tallybones.web.screens.rolling import entry_of

UNJUDGED = {"pending", "impossible"}  # outcomes that are no verdict on any dice


def amend(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    numbers = {scale.number.name: scale.number for scale in kind_of(entry.route).amendable}
    if not (number := numbers.get(fields.text("name"))):
        raise Refusal("Amend", "that number cannot change while the dice stay.")
    to = asked(fields, replace(number, name="to"), number.label)
    report = entry.report
    was = "" if report.outcome == "pending" else words.joined(report.verdict, report.detail)
    called = f"{number.label} amended to {words.number(to)}"
    return _ruled(context, entry, Ruling(number.name, to, was=was), called)


def overrule(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    outcome = fields.text("outcome")
    if outcome not in kind_of(entry.route).verdicts or UNJUDGED & {outcome, entry.report.outcome}:
        raise Refusal("Verdict", "this roll cannot be overruled to that.")
    return _ruled(context, entry, Ruling(outcome=outcome, was=entry.report.verdict), "Overruled")


def _ruled(context: Context, entry: Entry, ruling: Ruling, called: str) -> Reply:
    state = context.state
    answered = replace(entry, given=context.given[0]) if context.given else entry
    try:
        ruled = rolling.ruled(state, answered, ruling, context.dice)
    except Wanted as wanted:
        question = kind_of(entry.move.tag if entry.move else "").question(entry.ruled_move, wanted)
        raise Unanswered(question, (wanted.given,)) from None
    if ruled is None or (move := ruled.entry.ruled_move) is None:
        return Reply(say="That is how it stands already")
    report, old = (
        told(state, move, ruled.resolution, *(ruled.retold or (state.characters.get, {}))),
        entry.report,
    )
    if ruled.entry.log_only:  # the new verdict, beside what the old one really did
        report = replace(report, rows=report.rows + old.rows[len(report.rows) :], draw=old.draw)
    if not ruled.retold and (entry.parties or ruled.entry.log_only):
        report = replace(report, effects=old.effects, fell=old.fell, won=old.won)
    log = {entry.id: replace(ruled.entry, report=report)}
    label = f"{called}: {headline(entry)} is now {report.verdict.lower()}"
    return Reply(
        Action(label, Change(ruled.sheets, log)),
        revised=revised(state, log, context.dice),
        say=words.joined(
            f"Now {report.verdict.lower()}", ruled.entry.log_only and "Only the log changed"
        ),
    )
