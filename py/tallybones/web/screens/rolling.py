"""Making a roll: its cost, its dice and its consequences land as one change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tallybones.play.character import Character
from tallybones.play.history import Action
from tallybones.play.log import Entry, FollowUp
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields
from tallybones.web.core.links import AFTER, fields_of, link, path_of
from tallybones.web.core.questions import Unanswered
from tallybones.web.core.session import NOBODY
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Roll
from tallybones.web.forms.roll_fields import INTENT, STAKES
from tallybones.web.games.registry import roll_for, rollers

MOST_AT_ONCE = 50


def _now(context: Context, fields: Fields) -> Reply:
    """Roll the form on screen."""
    return _rolled(
        context, path_of(context.session.route), {**context.session.draft, **fields.texts}
    )


def _again(context: Context, fields: Fields) -> Reply:
    """Roll a logged form afresh, on the sheet as it is now."""
    entry = entry_of(context, fields)
    who = entry.who or NOBODY
    roll = roll_for(context, entry.route, entry.fields, rollers(context, entry.route, who)[0])
    spent = {*roll.spent, *(field.name for field in roll.given)}
    kept = {name: text for name, text in roll.as_amended.items() if name not in spent}
    again = fields_of(link("", kept, who=who))
    reply = _rolled(context, entry.route, again | dict(fields.texts))
    return replace(reply, go=link(f"#/{entry.route}", again))


def entry_of(context: Context, fields: Fields) -> Entry:
    if entry := context.state.log.get(fields.text("entry")):
        return entry
    raise Refusal("Roll", f"{quoted(fields.text('entry'))} is not in this device's log.")


def _rolled(context: Context, route: str, texts: Mapping[str, str]) -> Reply:
    everyone = rollers(context, route, texts.get("who", ""))
    if len(everyone) > MOST_AT_ONCE:
        raise Refusal("Who", f"at most {MOST_AT_ONCE} can roll at once.")
    entries: list[Entry] = []
    sheets: dict[str, Character[Any]] = {}
    spent: set[str] = set()
    for character in everyone:
        # In a group each answers their own questions, under fields that end in their id.
        suffix = f"@{character.id}" if character and len(everyone) > 1 else ""
        own = {name.removesuffix(suffix): text for name, text in texts.items()}
        mine = {name: text for name, text in own.items() if "@" not in name}
        roll = roll_for(context, route, mine, character)
        try:
            entry, changed = _entry(context, roll, mine)
        except Unanswered as unanswered:
            raise _addressed(unanswered, suffix, character) from None
        if twice := [each.name for each in changed if each.id in sheets]:
            raise Refusal("Who", f"{twice[0]} can face only one of these rolls at a time.")
        entries.append(entry)
        spent |= {*roll.spent, *entry.dice}
        sheets |= context.stamped(*changed)
    first = entries[0]
    name = first.name if len(entries) == 1 else f"{len(entries)} characters"
    action = Action(
        words.joined(name, first.title, len(entries) == 1 and first.report.verdict),
        Change(sheets, {entry.id: entry for entry in entries}),
        FollowUp.parse(texts.get(AFTER, "")),
    )
    say = " ".join(spoken(entry, named=len(entries) > 1) for entry in entries)
    results = tuple(entry.id for entry in entries)
    return Reply(action, draft=dict.fromkeys(spent, ""), results=results, say=say)


def _entry(
    context: Context, roll: Roll[Any], texts: Mapping[str, str]
) -> tuple[Entry, tuple[Character[Any], ...]]:
    ask, hand = roll.ask, Hand(texts, context.dice)
    ask.check()
    played = roll.perform(hand)
    hand.finish()
    character = ask.character
    entry = Entry(
        context.new_id(),
        context.now,
        roll.route,
        roll.title,
        played.report,
        fields={name: texts[name] for name in sorted({*ask.read, AFTER}) if texts.get(name)},
        dice=hand.record,
        terms=played.terms,
        who=character.id if character else "",
        name=character.name if character else "",
        parties=tuple(each.id for each in played.sheets),
        intent=ask.get(INTENT, ""),
        stakes=ask.get(STAKES, ""),
        house=ask.switches,
        real=hand.was_real,
        secret=ask.is_secret,
    )
    return entry, played.sheets


def _addressed(unanswered: Unanswered, suffix: str, character: Character[Any] | None) -> Unanswered:
    if not (suffix and character):
        return unanswered
    question = unanswered.question
    question = replace(
        question,
        prompt=f"{character.name}. {question.prompt}",
        field=question.field and question.field + suffix,
        options=tuple(replace(each, field=each.field + suffix) for each in question.options),
    )
    return Unanswered(question, {name + suffix: text for name, text in unanswered.carry.items()})


def spoken(entry: Entry, *, named: bool = False) -> str:
    report = entry.report
    faces = ", ".join(str(face) for row in report.rows for face in row.faces)
    parts = (named and entry.name, report.verdict, report.detail, faces and f"Rolled {faces}")
    return " ".join(f"{part}." for part in (*parts, *report.effects) if part)


ROUTE = Route(actions={"now": _now, "again": _again})
