"""A journal's menu: its search, its chapters, and the ways to take it elsewhere."""

from dataclasses import replace
from itertools import groupby, islice

import htpy as h
from htpy import Node

from tallybones.play.character import Seat
from tallybones.play.history import Action
from tallybones.play.journal import CHAPTERS, Chapter
from tallybones.play.rows import filing_of
from tallybones.play.state import Change
from tallybones.play.timeline import journal_of, newest_first, timeline_of
from tallybones.play.values import Text
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number, Words
from tallybones.web.core.unsaved import typed
from tallybones.web.core.urls import url
from tallybones.web.forms import inputs
from tallybones.web.journal import exports, room, search
from tallybones.web.journal.here import Here, called, chapter_name, here
from tallybones.web.journal.rows import row_of
from tallybones.web.ui import boxes
from tallybones.web.ui.controls import button, buttons, card, fold, hint, menu_item, text_box

QUERY = Words("find", "Search every chapter", Text(200))
SOUGHT = Words("found", QUERY.label, QUERY.limit)  # the query as it was when Search was tapped
NAME = Words("to", "Chapter's name")
STARTS = Number("starts", "Chapter", Range(0, 2**44))
MOST_FOUND = 50
LISTED = 6  # chapters, before the rest fold away
MOST_OTHERS = 60


def screen(context: Context) -> Screen:
    place, draft = here(context), context.draft
    finding = h.div(".row.finding")[
        text_box(QUERY, draft.text(QUERY.name), "A name, a place, a word", enter="chapters.find"),
        button("Search", "chapters.find"),
    ]
    sought = draft.get(SOUGHT, "")
    main = [finding, _found(context, place, sought) if sought else _menu(context, place)]
    back = place.at("#/journal", chapter=None if place.is_open else place.number)
    return Screen("Chapters", main, place.name, place.game, "journal", back)


def _menu(context: Context, place: Here) -> Node:
    return [
        _this_chapter(context, place),
        _chapters(context, place),
        h.div(".list.card")[
            menu_item(
                "Save as Markdown",
                place.at("chapters.markdown"),
                "download",
                "Every chapter, in one file",
            ),
            bool(context.state.bundles.ids)
            and menu_item(
                "Put old chapters away",
                "chapters.put-away",
                "backpack",
                "In a file, to make room here",
            ),
            menu_item("Every roll", "#/log", "dices", "On this phone, with those that were undone"),
            menu_item(
                "Luck", url("#/luck", who=place.timeline.id if place.game else None), "clover"
            ),
            menu_item("Actions", "#/undo", "undo-2", "Undo or redo several at once"),
        ],
        _others(context, place),
    ]


def _this_chapter(context: Context, place: Here) -> Node:
    chapter, number = place.timeline.chapters[place.number - 1], place.number
    naming = place.at("chapters.name", starts=chapter.starts)
    with_code = context.draft.get(exports.WITH_CODE, default=False)
    note = "The chat then holds a backup of the party, notes included"
    return card(
        place.chapter_name if place.is_led_elsewhere else "",
        not place.is_led_elsewhere
        and boxes.saved_field(
            context, NAME.label, chapter.name, naming, example=f"Chapter {number}"
        ),
        h.div(".buttons.wide")[
            button(
                "Copy for the chat", place.at("chapters.copy", chapter=number), "copy", "primary"
            ),
            button("Its rolls as CSV", place.at("chapters.csv", chapter=number), "download"),
        ],
        place.is_open
        and bool(place.game)
        and inputs.toggle(exports.WITH_CODE, on=with_code, note=note),
    )


def _chapters(context: Context, place: Here) -> Node:
    def item(number: int, chapter: Chapter) -> Node:
        day = chapter.time and words.local(chapter.time, context.platform.utc_offset).date()
        target = place.at("#/journal", chapter=number)
        return menu_item(
            chapter_name(place.timeline, number), target, "scroll-text", words.joined(day)
        )

    items = [item(*each) for each in enumerate(place.timeline.chapters, 1)][::-1]
    return (items[1:] or not place.is_led_elsewhere) and h.div(".list.card")[
        not place.is_led_elsewhere
        and menu_item("Begin the next chapter", place.at("chapters.begin"), "plus"),
        items[:LISTED] if items[1:] else None,
        bool(items[LISTED:]) and fold("chapters", f"{len(items) - LISTED} earlier", items[LISTED:]),
    ]


def _others(context: Context, place: Here) -> Node:
    state = context.state
    heroes = (each.id for each in state.characters.newest_first() if each.seat is not Seat.FOE)
    latest = (filing_of(each).journal for each in islice(state.log.newest_first(), MOST_OTHERS))
    packed = (each.journal for each in state.bundles.newest_first())
    sources = dict.fromkeys((*state.tables.ids, *state.journals.ids, *latest, *packed))
    sources |= dict.fromkeys(islice(heroes, MOST_OTHERS))
    ids = dict.fromkeys(timeline_of(state, each).id for each in sources)
    items = [
        menu_item(name, url("#/journal", journal=each), "scroll-text", game.name if game else "")
        for each in ids
        if each != place.timeline.id
        for name, game in [called(state, each)]
    ]
    return bool(items) and fold("journals", "Other journals", h.div(".list")[items])


def _found(context: Context, place: Here, sought: str) -> Node:
    timeline = place.timeline
    rows = list(islice(search.found(context.state, timeline, sought), MOST_FOUND + 1))
    latest = sorted(rows[:MOST_FOUND], key=lambda each: -filing_of(each).place)
    groups = [
        h.section(".group")[
            h.h2[chapter_name(timeline, number)],
            h.ol(".log")[
                [row_of(context, e, place.at("#/journal", chapter=number, at=e.id)) for e in own]
            ],
        ]
        for number, own in groupby(latest, lambda each: timeline.number_at(filing_of(each).place))
    ]
    return [
        groups or hint(f"No row has “{sought}”."),
        len(rows) > MOST_FOUND
        and hint(f"These are the latest {MOST_FOUND}. Add a word to find older ones."),
        buttons(button("Clear the search", "chapters.find?clear=1", "x", "quiet")),
    ]


def _find(context: Context, fields: Fields) -> Reply:
    query = "" if fields.text("clear") else context.draft.get(QUERY, "")
    return Reply(draft={QUERY.name: query, SOUGHT.name: query})


def _saving(context: Context, place: Here, label: str, chapters: tuple[Chapter, ...]) -> Action:
    if place.is_led_elsewhere:
        raise Refusal("Chapter", "at a linked table, the GM begins and names them.")
    CHAPTERS.check("Chapters", len(chapters))
    journal = replace(journal_of(context.state, place.timeline.id), chapters=chapters)
    return Action(label, Change(journals={journal.id: journal}))


def _begin(context: Context, fields: Fields) -> Reply:
    """Begin a chapter now, or at the place that it `starts`."""
    place = here(context, fields)
    timeline, (*earlier, last) = place.timeline, place.timeline.chapters
    starts = fields.get(STARTS, timeline.place_of(context.new_id()))
    closing = range(last.starts, starts)
    if starts <= last.starts or not next(newest_first(context.state, timeline, closing), None):
        raise Refusal("Chapter", "the open one is still blank.")
    if not last.time:  # the first chapter began with its first row
        first = min(
            filing_of(each).place for each in newest_first(context.state, timeline, closing)
        )
        last = replace(last, time=min(first, context.now))
    new = Chapter(starts, f"Chapter {len(earlier) + 2}", min(starts, context.now))
    action = _saving(context, place, f"Began {new.name}", (*earlier, last, new))
    return Reply(action, go=place.at("#/journal"))


def _name(context: Context, fields: Fields) -> Reply:
    place, starts = here(context, fields), fields.need(STARTS)
    chapters = place.timeline.chapters
    if (old := next((each for each in chapters if each.starts == starts), None)) is None:
        raise Refusal(NAME.label, "that chapter is no longer here.")
    new = replace(old, name=typed(fields, NAME, over=old.name))
    renamed = tuple(new if each is old else each for each in chapters)
    return Reply(_saving(context, place, f"Named a chapter {new.name}".strip(), renamed))


ROUTE = Route(
    screen,
    {
        "find": _find,
        "begin": _begin,
        "name": _name,
        "copy": exports.copy,
        "markdown": exports.markdown,
        "csv": exports.csv,
        "put-away": room.save,
        "saved": room.saved,
    },
)
