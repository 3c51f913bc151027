"""The Journal tab: one chapter, told in order, with a box to write the next line."""

from dataclasses import replace
from itertools import pairwise

import htpy as h
from htpy import Node

from tallybones.play.rows import Row, filing_of, in_story_order, is_heard, time_of
from tallybones.play.state import Change
from tallybones.play.timeline import bundles_of, journal_of, newest_first, readable_lines
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Number
from tallybones.web.core.urls import HOME
from tallybones.web.journal import lines
from tallybones.web.journal.account import in_blocks
from tallybones.web.journal.here import Here, chapter_name, here
from tallybones.web.journal.rows import listing
from tallybones.web.ui.controls import button, buttons, empty, hint, icon_button, set_fields
from tallybones.web.ui.frame import notice

PAGE = 60  # rows
LONGEST_FIGHT = 400  # rows that are read past the page, to show a fight whole
SHOWN = Number("shown", "Shown", Range(1, 99_999))
SEEN = "_seen"  # the last row that had been heard before this look. See `Journal.seen`.
ALL_SEEN = "none"  # in its place, where nothing had been heard
PAUSE = words.DAY // 4  # after which a new chapter is offered


def screen(context: Context) -> Screen:
    place, shown = here(context), context.draft.get(SHOWN, PAGE)
    rows, has_more = _window(context, place, shown)
    sought = context.draft.text("at") or _first_new(context, rows)
    above = _marks(context, place, rows, sought)
    is_plain = len(place.timeline.chapters) == 1 and not place.timeline.chapters[0].name
    main = [
        _damage(context, place),
        buttons(button("Earlier rows", set_fields(shown=len(rows) + PAGE), "chevron-up", "quiet"))
        if has_more
        else _neighbour(place, -1),
        h.ol(".log.journal", id=f"journal-{place.timeline.id}-{place.number}")[
            listing(context, in_blocks(rows), lambda row: above.get(row.id), sought)
        ]
        if rows
        else _nothing(place),
        _after_a_pause(context, place, rows),
        _neighbour(place, 1),
    ]
    return Screen(
        "Journal" if is_plain else place.chapter_name,
        main,
        place.name,
        place.game,
        "journal",
        tools=icon_button(
            "Chapters, search and more", place.at("#/chapters", chapter=place.number), "book-open"
        ),
        dock=place.is_open and lines.composer(context, place.at("line.add"), "Write what happens"),
    )


def _window(context: Context, place: Here, shown: int) -> tuple[list[Row], bool]:
    """The chapter's last rows in order, and whether it has more. They reach any that is sought."""
    seen, sought, rows = _seen(context), context.draft.text("at"), list[Row]()
    for row in newest_first(context.state, place.timeline, place.span):
        if len(rows) >= shown and not sought and not (is_heard(row) and row.id > seen):
            fight = filing_of(row).fight
            is_same_fight = fight and fight == filing_of(rows[-1]).fight
            if not is_same_fight or len(rows) >= shown + LONGEST_FIGHT:
                return sorted(rows, key=in_story_order), True
        rows.append(row)
        sought = "" if row.id == sought else sought
    return sorted(rows, key=in_story_order), False


def _seen(context: Context) -> str:
    seen = context.draft.text(SEEN)
    return "" if seen == ALL_SEEN else seen


def _first_new(context: Context, rows: list[Row]) -> str:
    return next((each.id for each in rows if is_heard(each) and each.id > _seen(context)), "")


def _marks(context: Context, place: Here, rows: list[Row], sought: str) -> dict[str, Node]:
    """By a row's id, what goes above it: a new day, a pause, or where to start reading."""
    marks: dict[str, Node] = {}
    today = _day(context, context.now)
    if rows and (first := _day(context, time_of(rows[0]))) != today:
        marks[rows[0].id] = h.li(".divider")[first]
    pauses = [later for row, later in pairwise(rows) if time_of(later) - time_of(row) > PAUSE]
    for row, later in pairwise(rows):
        day = _day(context, time_of(later))
        is_last_pause = pauses[-1:] == [later] and _may_begin(place) and not filing_of(later).fight
        if is_last_pause or day != _day(context, time_of(row)):
            beginning = place.at("chapters.begin", starts=filing_of(later).place)
            offer = is_last_pause and button("Begin a chapter here", beginning, look="quiet")
            marks[later.id] = h.li(".divider")[day, offer]
    if sought:
        word = "Found" if context.draft.text("at") else "New"
        marks[sought] = [marks.get(sought), h.li(".divider.new", data_opens_here=True)[word]]
    return marks


def _day(context: Context, moment: int) -> str:
    return words.local(moment, context.platform.utc_offset).date().isoformat()


def _may_begin(place: Here) -> bool:
    return place.is_open and not place.is_led_elsewhere


def _after_a_pause(context: Context, place: Here, rows: list[Row]) -> Node:
    last = max(map(time_of, rows), default=context.now)
    return (
        _may_begin(place)
        and context.now - last > PAUSE
        and notice(
            f"The last row was {words.ago(last, context.now)}.",
            "Is this a new evening?",
            button("Begin the next chapter", place.at("chapters.begin"), "plus"),
            symbol="book-open",
        )
    )


def _neighbour(place: Here, step: int) -> Node:
    """A link to the chapter before this one, or after it."""
    if not 1 <= (number := place.number + step) <= len(place.timeline.chapters):
        return None
    label, symbol = (
        chapter_name(place.timeline, number),
        "arrow-right" if step > 0 else "arrow-left",
    )
    return buttons(button(label, place.at("#/journal", chapter=number), symbol, "quiet"))


def _nothing(place: Here) -> Node:
    if not place.is_open:
        text = (
            "It was before this phone joined, or it was saved to a file. Import opens such a file."
        )
        return empty("scroll-text", "Nothing of this chapter is here", hint(text))
    text = "Rolls, wounds and fights are told here, with whatever you write between them."
    way_on = place.number == 1 and button("Go and roll", HOME, look="primary")
    return empty("scroll-text", "The page is blank", hint(text), way_on)


def _damage(context: Context, place: Here) -> Node:
    # Only an earlier chapter is checked, since the open one is seldom read as far as its bundles.
    bundles = () if place.is_open else bundles_of(context.state, place.timeline, place.span)
    missed = context.live.missed if context.live and place.is_open else 0
    return [
        not all(map(readable_lines, bundles))
        and notice("Some of this chapter is damaged.", "A backup can bring it back."),
        bool(missed) and hint(f"{words.counted(missed, 'roll')} from linked phones never arrived."),
    ]


def _on_arrival(context: Context) -> Reply:
    """Pin which journal this is, and note that what has arrived in it is now seen."""
    try:
        place = here(context)
    except Refusal:  # the screen will say what is wrong
        return Reply()
    journal = journal_of(context.state, place.timeline.id)
    draft = {"journal": journal.id, SEEN: journal.seen or ALL_SEEN}
    if journal.seen == journal.heard or not place.is_open:
        return Reply(draft=draft)
    seen = replace(journal, seen=journal.heard)
    return Reply(change=Change(journals={seen.id: seen}), draft=draft)


ROUTE = Route(screen, on_arrival=_on_arrival, watches=True)
