"""Filing what other phones send in this phone's journal of the table."""

from collections.abc import Sequence
from dataclasses import replace

from tallybones.live.link_record import LinkedTable
from tallybones.live.own_page import redacted
from tallybones.live.page import GM, Board, Rewording, SharedEvent
from tallybones.play import archive
from tallybones.play.codec import from_json
from tallybones.play.events import Event, EventKind, Shared
from tallybones.play.journal import MOST_AHEAD, Filing, Journal
from tallybones.play.log import Entry
from tallybones.play.packing import origin_in
from tallybones.play.recorder import Recorder
from tallybones.play.rows import Row, filing_of, origin_of
from tallybones.play.state import Change, State
from tallybones.play.timeline import bundles_of, journal_of, readable_lines, timeline_of


def filed_here(recorder: Recorder, linked: LinkedTable, sent: Filing, row_id: str) -> Filing:
    """Note that a row has arrived, and give its filing on this phone."""
    journal = _keeping_up(recorder, journal_of(recorder.state, linked.table_id), sent.place)
    recorder.put(Change(journals={journal.id: replace(journal, heard=max(journal.heard, row_id))}))
    return replace(
        sent, journal=journal.id, place=min(sent.place, recorder.keeper.now + MOST_AHEAD)
    )


def follow_chapters(recorder: Recorder, board: Board) -> None:
    """On a player's phone, take the GM's latest chapters. Earlier ones stay as they were heard."""
    old, table = journal_of(recorder.state, board.table.id), board.table
    latest = sorted({each.starts: each for each in board.chapters}.values(), key=lambda e: e.starts)
    if not latest or latest[-1].starts > recorder.keeper.now + MOST_AHEAD:
        return
    earlier = (each for each in old.chapters if each.starts < latest[0].starts)
    new = replace(old, chapters=(*earlier, *latest), name=table.name, game=table.game)
    if (new := _keeping_up(recorder, new, latest[-1].starts)) != old:
        recorder.put(Change(journals={new.id: new}))


def take_recalled(recorder: Recorder, linked: LinkedTable, records: Sequence[object]) -> None:
    """Pack the rows that the GM's phone has sent of what this one has missed."""
    state, rows = recorder.state, []
    known = {*archive.packed_origins(state), *state.rolls.ids, *state.events.ids}
    for row in map(_read, records):
        if row.id not in known:
            filing = filed_here(recorder, linked, filing_of(row), "")
            rows.append(replace(_as_heard(row, linked), filed=filing))
    bundles = archive.packed_away(state, rows, recorder.keeper.new_id, recalled=True)
    recorder.put(Change(bundles=bundles))


def is_a_packed_gift(state: State, linked: LinkedTable, sent: SharedEvent) -> bool:
    """Whether it is a gift that was taken and packed here. A phone that returns repeats its own."""
    content = sent.content
    if not (content and content.kind is EventKind.GIFT and content.filed):
        return False
    there = range(content.filed.place, content.filed.place + 1)
    bundles = bundles_of(state, timeline_of(state, linked.table_id), there)
    lines = (line for each in bundles if not each.is_recalled for line in readable_lines(each))
    return sent.origin in map(origin_in, lines)


def revise_packed(recorder: Recorder, sent: SharedEvent) -> None:
    """Follow a later word on a row that has no event here.

    Any line can be reworded. Only a row from a recall is taken out, since no sheet here has it.
    """

    def unless_its_authors(row: Row) -> Row | None:
        return None if _author_of(row) == sent.author else row

    if sent.undone:
        state = recorder.state
        bundles = archive.rewritten(state, sent.origin, unless_its_authors, only_recalled=True)
        recorder.put(Change(bundles=bundles))
    elif sent.content and sent.content.written:
        reword(recorder, sent.author, Rewording(sent.origin, sent.content.written.text))


def reword(recorder: Recorder, writer: str, new: Rewording) -> None:
    """Give a line its writer's new text, whether it is packed here or not."""

    def reworded(row: Row) -> Row:
        if isinstance(row, Event) and row.written and _author_of(row) == writer:
            return replace(row, written=replace(row.written, text=new.text))
        return row

    recorder.put(Change(bundles=archive.rewritten(recorder.state, new.origin, reworded)))
    for event in list(recorder.state.events.newest_first()):
        if origin_of(event) == new.origin and isinstance(line := reworded(event), Event):
            recorder.note(line)


def _author_of(row: Row) -> str | None:
    """None for an event that was never shared."""
    if isinstance(row, Entry):
        return row.author
    return row.shared.author if row.shared else None


def _keeping_up(recorder: Recorder, journal: Journal, place: int) -> Journal:
    """The journal with its places running far enough ahead that the next comes after this one."""
    return replace(
        journal, ahead=max(journal.ahead, min(place + 1 - recorder.keeper.now, MOST_AHEAD))
    )


def _read(record: object) -> Row:
    kind: type[Row] = Entry if isinstance(record, dict) and "route" in record else Event
    return from_json(kind, record, "Row")


def _as_heard(row: Row, linked: LinkedTable) -> Row:
    if isinstance(row, Entry):
        shown = redacted(row, working=True)
        report = replace(shown.report, fell=row.report.fell)
        is_heard = row.author != linked.link.person
        return replace(
            shown, id=row.id, time=row.time, report=report, heard=is_heard, author=row.author
        )
    author = row.shared.author if row.shared else GM
    name = "the GM" if author == GM else (row.shared and row.shared.author_name) or "a player"
    written = row.written and replace(row.written, by=name, is_private=False)
    shared = Shared(row.id, "", author, "" if author == linked.link.person else name)
    return replace(row, shared=shared, written=written)
