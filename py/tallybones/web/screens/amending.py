"""Changing a roll's terms or its verdict afterwards, with the same dice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tallybones.play import history
from tallybones.play.character import Character
from tallybones.play.history import Action
from tallybones.play.log import Entry, Report
from tallybones.play.state import Change, Records, State
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields
from tallybones.web.core.links import fields_of, path_of
from tallybones.web.core.questions import asked
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Played
from tallybones.web.forms.roll_fields import OVERRULE, RollFields, amended
from tallybones.web.games.registry import asked_for, kind_of
from tallybones.web.screens.rolling import entry_of

UNJUDGED = {"pending", "impossible"}  # outcomes that are no verdict on any dice


@dataclass(frozen=True)
class _Rewound:
    """The device's characters as they were before the latest action."""

    now: Records[Character[Any]]
    before: Mapping[str, Character[Any]]

    @property
    def ids(self) -> Sequence[str]:
        return self.now.ids

    def get(self, record_id: str) -> Character[Any] | None:
        return self.before.get(record_id) or self.now.get(record_id)

    def newest_first(self) -> Iterator[Character[Any]]:
        return (self.before.get(each.id, each) for each in self.now.newest_first())


def amend(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    numbers = {scale.number.name: scale.number for scale in kind_of(entry.route).amendable}
    if not (number := numbers.get(fields.text("name"))):
        raise Refusal("Amend", "that number cannot change while the dice stay.")
    value = asked(fields, replace(number, name="to"), number.label)
    was = words.joined(entry.report.verdict, entry.report.detail)
    # Telling a secret TN completes a roll; it does not change one.
    first = entry.amended or ("" if entry.report.outcome == "pending" else was)
    changes = {amended(number).name: str(value), OVERRULE: ""}
    return _replayed(context, replace(entry, amended=first, overruled=""), changes, fields)


def overrule(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    outcome, verdicts = fields.text("outcome"), kind_of(entry.route).verdicts
    if outcome not in verdicts or UNJUDGED & {outcome, entry.report.outcome}:
        raise Refusal("Verdict", "this roll cannot be overruled to that.")
    by_dice = entry.overruled or entry.report.verdict
    restores = verdicts[outcome].name == by_dice
    marked = replace(entry, overruled="" if restores else by_dice)
    return _replayed(context, marked, {OVERRULE: "" if restores else outcome}, fields)


def _replayed(context: Context, entry: Entry, changes: Mapping[str, str], answers: Fields) -> Reply:
    state = context.state
    earlier = history.before_roll(state, entry) if is_latest(state, entry) else None
    before = earlier and {e.id: e for e in earlier.values() if e and e.id in entry.parties}
    form = {name: text for name, text in (entry.fields | dict(changes)).items() if text}
    cast = _Rewound(state.characters, before or {})
    if before is None:
        texts = {**fields_of(entry.terms), **changes, **answers.texts}
        route, ask = path_of(entry.terms), RollFields[Any](texts, None, entry.house, cast)
    else:
        texts = {**form, **answers.texts}
        route, ask = entry.route, RollFields(texts, cast.get(entry.who), entry.house, cast)
    hand = Hand({**entry.dice, **answers.texts}, context.dice, amending=True)
    roll = asked_for(route, ask)
    ask.check()
    played = roll.perform(hand)
    entry = replace(entry, fields=form, dice=entry.dice | hand.record, terms=played.terms)

    if before is None:
        entry, sheets = replace(entry, report=_on_paper(entry.report, played), log_only=True), {}
    else:
        sheets = before | context.stamped(*played.sheets)
        entry = replace(entry, report=played.report, parties=tuple(sheets))
    label = f"{entry.title} is now {entry.report.verdict.lower()}"
    return Reply(Action(label, Change(sheets, {entry.id: entry})))


def _on_paper(old: Report, played: Played) -> Report:
    """The new verdict, beside what the old one really did to the sheets."""
    new = played.report
    return replace(
        new, rows=new.rows + old.rows[len(new.rows) :], draw=old.draw, effects=old.effects
    )


def is_latest(state: State, entry: Entry) -> bool:
    step = next(state.steps.newest_first(), None)
    return bool(step and not entry.log_only and any(each.id == entry.id for each in step.patches))
