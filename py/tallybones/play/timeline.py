"""Reading a journal: its chapters and its rows, whether they are packed or not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import merge

from tallybones.play.events import Event, EventKind
from tallybones.play.journal import Bundle, Chapter, Filing, Journal, time_in
from tallybones.play.packing import lines_in, row_in
from tallybones.play.rows import Row, filing_of, in_story_order, is_told, origin_of
from tallybones.play.state import State
from tallybones.play.tables import FightSummary, Table
from tallybones.rules.refusal import Refusal

EVER = range(2**45)  # every place


@dataclass(frozen=True)
class Timeline:
    """The journal of a table, or of a character who sits at none."""

    id: str
    sources: frozenset[str]  # a table's also has what its members did before they sat down
    chapters: tuple[Chapter, ...]  # never empty
    ahead: int = 0
    table: Table | None = None  # if it is this device's own

    def span(self, number: int) -> range:
        """The places in a chapter. The first chapter is number 1."""
        later = self.chapters[number:]
        return range(self.chapters[number - 1].starts, later[0].starts if later else EVER.stop)

    @property
    def open_span(self) -> range:
        return self.span(len(self.chapters))

    def number_at(self, place: int) -> int:
        return sum(each.starts <= place for each in self.chapters)

    def place_of(self, new_id: str) -> int:
        return max(time_in(new_id) + self.ahead, self.chapters[-1].starts)


def timeline_of(state: State, journal_id: str) -> Timeline:
    """The timeline that holds what is filed under this id."""
    own = (each for each in state.tables.newest_first() if each.id in state.tables.ids)
    table = next((e for e in own if journal_id == e.id or journal_id in e.members), None)
    sources = (table.id, *table.members) if table else (journal_id,)
    kept = [each for each in map(state.journals.get, sources) if each] if state.journals.ids else []
    chapters = next((each.chapters for each in kept if each.chapters), ())
    if not chapters or chapters[0].starts:
        chapters = (Chapter(), *chapters)
    ahead = max((each.ahead for each in kept), default=0)
    return Timeline(sources[0], frozenset(sources), chapters, ahead, table)


def journal_of(state: State, journal_id: str) -> Journal:
    return state.journals.get(journal_id) or Journal(journal_id)


def newest_first(state: State, timeline: Timeline, span: range = EVER) -> Iterator[Row]:
    """The rows in a span of places, as they arrived, from the last. Each is read only if needed."""
    met: set[str] = set()
    for row in _every_row(state, timeline, span):
        # A row that the GM's phone recalled may also have come from its author's, and been revised.
        if (origin := origin_of(row)) not in met:
            met.add(origin)
            if is_told(row) and filing_of(row).place in span:
                yield row


def in_order(state: State, timeline: Timeline, span: range = EVER) -> list[Row]:
    return sorted(newest_first(state, timeline, span), key=in_story_order)


def _every_row(state: State, timeline: Timeline, span: range) -> Iterator[Row]:
    yield from unpacked_rows(state, timeline, span.start)
    for bundle in bundles_of(state, timeline, span):
        yield from filter(None, map(row_in, readable_lines(bundle)[::-1]))
    yield from old_summaries(timeline)


def unpacked_rows(state: State, timeline: Timeline, start: int = 0) -> Iterator[Row]:
    """A timeline's rolls and events, told or not, back to the place `start` at least."""
    events = (each for each in state.events.newest_first() if each.filed)
    both: tuple[Iterator[Row], ...] = state.log.newest_first(), events
    for row in merge(*both, key=lambda each: each.id, reverse=True):
        if (filing := filing_of(row)).journal in timeline.sources:
            if max(filing.place, time_in(row.id) + timeline.ahead) < start:
                return
            yield row


def bundles_of(state: State, timeline: Timeline, span: range = EVER) -> list[Bundle]:
    """Those that may hold rows of the span, the latest first."""
    own = (each for each in state.bundles.newest_first() if each.journal in timeline.sources)
    found = [each for each in own if each.first < span.stop and each.last >= span.start]
    return sorted(found, key=lambda each: (each.is_recalled, -each.last))


def readable_lines(bundle: Bundle) -> Sequence[str]:
    """A damaged bundle gives none. It stays as it is, and the journal's screen says so."""
    with suppress(Refusal):
        return lines_in(bundle)
    return ()


def old_summaries(timeline: Timeline) -> list[Event]:
    """Rows for the fights that ended in format 2."""

    def row(summary: FightSummary) -> Event:
        filed = Filing(timeline.id, summary.time, fight=summary.id, round=summary.rounds)
        return Event(summary.id, EventKind.TURN, summary.time, summary=summary, filed=filed)

    return [row(each) for each in timeline.table.fought[::-1]] if timeline.table else []
