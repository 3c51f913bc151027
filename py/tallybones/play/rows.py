"""A row of a journal: a roll, or an event that is worth telling."""

from dataclasses import replace

from tallybones.play.events import TOLD, Account, Event, Shared
from tallybones.play.journal import NOBODYS, Filing, time_in
from tallybones.play.log import Entry

Row = Entry | Event


def filing_of(row: Row) -> Filing:
    if row.filed:
        return row.filed
    if isinstance(row, Entry):
        journal = row.table or row.who or NOBODYS
        return Filing(journal, time_in(row.id), fight=row.fight, round=row.round)
    return Filing(NOBODYS, time_in(row.id))


def origin_of(row: Row) -> str:
    """The id that a row has on every linked phone."""
    if isinstance(row, Entry):
        return row.origin or row.id
    return row.shared.origin if row.shared else row.id


def is_told(row: Row) -> bool:
    """Whether it is part of the story. Turns, edits and whatever was taken back are not."""
    if isinstance(row, Entry):
        return not row.undone
    if not (row.filed and row.stands):
        return False
    if row.written:
        return bool(row.written.text)
    return bool(row.summary) or (row.kind in TOLD and bool(row.title or row.changes))


def is_heard(row: Row) -> bool:
    """Whether it came from another phone."""
    return row.heard if isinstance(row, Entry) else bool(row.shared and row.shared.author_name)


def is_private(row: Row) -> bool:
    """Whether it must reach no other phone, post or display."""
    if isinstance(row, Entry):
        return row.secret
    return row.is_hidden or bool(row.written and row.written.is_private)


def time_of(row: Row) -> int:
    """When it happened, which for a row from another phone can be long before it arrived."""
    return min(row.time, filing_of(row).place)


def in_story_order(row: Row) -> tuple[int, bool, str]:
    """A key to sort by. What is written about a roll shares its place, and follows it."""
    is_about = isinstance(row, Event) and bool(row.written and row.written.about)
    return filing_of(row).place, is_about, origin_of(row)


def as_told(row: Row) -> Row:
    """The row without what was needed only to revise it."""
    if isinstance(row, Entry):
        return replace(row, offers=(), fields={}, taken={}, misfits=(), filed=filing_of(row))
    shared = row.shared and Shared(row.shared.origin, "", row.shared.author, row.shared.author_name)
    accounts = {
        who: Account(each.name, each.lines, each.notes, each.fell, each.is_foe)
        for who, each in row.accounts.items()
    }
    return Event(
        row.id,
        row.kind,
        row.time,
        row.who,
        row.title,
        accounts=accounts,
        shared=shared,
        summary=row.summary,
        written=row.written,
        filed=row.filed,
        is_hidden=row.is_hidden,
    )
