"""Writing a line in the journal, and changing or deleting one."""

from dataclasses import replace
from functools import partial

import htpy as h
from htpy import Node

from tallybones.play import archive, rulings
from tallybones.play.events import Event, EventKind
from tallybones.play.filing import filing_for
from tallybones.play.history import Action
from tallybones.play.journal import LINE, Audience, Written
from tallybones.play.log import Entry
from tallybones.play.rows import Row, filing_of, is_heard, origin_of
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.web.core import events
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag, Words
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.unsaved import typed
from tallybones.web.core.urls import path_of, url
from tallybones.web.forms.result import headline, result
from tallybones.web.journal.here import called, here
from tallybones.web.screens.roll_actions import entry_of
from tallybones.web.ui import boxes
from tallybones.web.ui.controls import button, buttons, control, hint, menu_item
from tallybones.web.ui.icons import icon

TEXT = Words("to", "Line", LINE, lines=True)
PRIVATE = Flag("private", "Private")


def composer(context: Context, action: str, example: str, *, is_private: bool = False) -> Node:
    """The box for a new line. Each button says who will see it, so no switch can be left on."""
    adding = url("box.add", box=action, label=TEXT.label)
    box, refused = boxes.draft_box(context, TEXT.label, action, example)
    privately = "Add as a private line"
    return h.div(".composer")[
        refused,
        box,
        not is_private
        and control(".icon-button", f"{adding}&private=1", aria_label=privately, title=privately)[
            icon("lock")
        ],
        control(".button.primary", adding, data_post=True)["Add"],
    ]


def screen(context: Context) -> Screen:
    back = context.session.came_from or "#/journal"
    if context.draft.text("entry"):
        return _about_a_roll(context, entry_of(context, context.draft), back)
    line, written = _own_line(context, context.draft)
    is_packed = context.state.events.get(line.id) is None
    main = [
        boxes.saved_box(
            context, TEXT.label, written.text, url("line.change", line=line.id), lines=True
        ),
        written.is_private and hint("It is private: no other phone or post gets it."),
        is_packed and hint("It is an old line, so a change cannot be undone."),
        menu_item("Delete the line", url("line.delete", line=line.id), "trash"),
    ]
    name, game = called(context.state, filing_of(line).journal)
    done = buttons(button("Done", boxes.done(back), "check", "primary"))
    return Screen("A line", main, name, game, "journal", back, dock=done)


def _about_a_roll(context: Context, entry: Entry, back: str) -> Screen:
    action = url("line.add", entry=entry.id)
    return Screen(
        "What happened?",
        entry.secret and hint("The roll is secret, so the line will be private."),
        headline(entry),
        called(context.state, filing_of(entry).journal)[1],
        "journal",
        back,
        lead=result(entry, (), tools=False),
        dock=composer(context, action, "Tell what came of it", is_private=entry.secret),
    )


def _own_line(context: Context, fields: Fields) -> tuple[Event, Written]:
    line_id = fields.text("line")
    row = context.state.events.get(line_id) or archive.packed_row(context.state, line_id)
    if not (isinstance(row, Event) and row.written and row.written.text and row.stands):
        raise Refusal(TEXT.label, "it has been deleted, or is not on this device.")
    if is_heard(row):
        raise Refusal(TEXT.label, "only its writer can change it.")
    return row, row.written


def _add(context: Context, fields: Fields) -> Reply:
    if not (text := TEXT.parse(fields.text("to"))):
        raise Refusal(TEXT.label, "cannot be empty.")
    line_id, is_private = context.new_id(), fields.get(PRIVATE, default=False)
    if fields.text("entry"):
        roll = entry_of(context, fields)
        filing = replace(filing_of(roll), audience=Audience.ALL)
        written = Written(text, is_private=is_private or roll.secret, about=origin_of(roll))
    else:
        filing = filing_for(context.state, here(context, fields).timeline.id, line_id, Audience.ALL)
        written = Written(text, is_private=is_private)
    written = replace(written, by=context.live.writer_at(filing.journal) if context.live else "")
    recorder = context.recorder()
    recorder.add(Event(line_id, EventKind.WRITTEN, context.now, written=written, filed=filing))
    # The label shows on the list of actions, so it does not quote what is private.
    label = "Wrote a private line" if written.is_private else f"Wrote “{events.opening_of(text)}”"
    if path_of(context.session.route) == "journal":
        return Reply(Action(label, recorder.change()), quiet=True)
    back = context.session.came_from or "#/journal"
    return Reply(
        Action(label, recorder.change()), go=back, returning=True, say="It is in the journal"
    )


def _change(context: Context, fields: Fields) -> Reply:
    line, written = _own_line(context, fields)
    if not (text := typed(fields, TEXT, over=written.text)):
        raise Refusal(TEXT.label, "cannot be empty. To be rid of it, delete it.")
    return _reworded(context, line, text, "Changed a line")


def _delete(context: Context, fields: Fields) -> Reply:
    line, written = _own_line(context, fields)
    if context.state.events.get(line.id) is None and not fields.text("sure"):
        sure, note = Option("Delete for good", "sure", "1"), events.opening_of(written.text)
        raise Unanswered(Question("Delete this line?", options=(sure,), note=note))
    back = context.session.came_from or "#/journal"
    return replace(_reworded(context, line, "", "Deleted a line"), go=back, returning=True)


def _reworded(context: Context, line: Event, text: str, label: str) -> Reply:
    def reworded(_: Row) -> Row:
        return replace(line, written=line.written and replace(line.written, text=text))

    if context.state.events.get(line.id) is None:
        bundles = archive.rewritten(context.state, line.id, reworded)
        sending = partial(context.live.reword, line, text) if context.live else None
        return Reply(change=Change(bundles=bundles), say=label, linking=sending)
    recorder = context.recorder()
    rulings.reword(recorder, line, text)
    return Reply(Action(label, recorder.change()))


ROUTE = Route(screen, {"add": _add, "change": _change, "delete": _delete})
