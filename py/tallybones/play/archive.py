"""Packing away the rows that are too old to revise, and changing those that are packed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tallybones.play.journal import Bundle
from tallybones.play.log import Entry
from tallybones.play.packing import id_in, line_of, origin_in, packed, row_in
from tallybones.play.rows import Row, filing_of, is_heard, is_told, origin_of
from tallybones.play.state import Change, State
from tallybones.play.timeline import readable_lines, timeline_of

MOST_ROWS = 200  # in a bundle, so that adding to one stays quick
MOST_TEXT = 200_000

Bundles = dict[str, Bundle | None]


def packed_away(
    state: State, rows: Sequence[Row], new_id: Callable[[], str], *, recalled: bool = False
) -> Bundles:
    """The bundles that change when these rows join them. Each holds rows of one chapter."""
    changed: Bundles = {}
    state = state.after(Change(bundles=changed))
    for row in filter(is_heard, () if recalled else rows):  # it is the later word than a recall
        changed |= rewritten(state, origin_of(row), lambda _: None, only_recalled=True)
    timelines = {e: timeline_of(state, e) for e in {filing_of(each).journal for each in rows}}

    def shelf_of(row: Row) -> tuple[str, bool, int]:
        filing = filing_of(row)
        return filing.journal, _is_secret(row), timelines[filing.journal].number_at(filing.place)

    for (journal, is_secret, number), group in groupby(
        sorted(filter(is_told, rows), key=shelf_of), shelf_of
    ):
        span = timelines[journal].span(number)
        for run in _in_runs(list(group)):
            fitting = (
                each
                for each in state.bundles.newest_first()
                if (each.journal, each.is_secret, each.is_recalled)
                == (journal, is_secret, recalled)
                and each.is_open
                and each.first in span
            )
            old = next((each for each in fitting if readable_lines(each)), None)
            new = _bundle(new_id(), run, old)
            changed[new.id] = replace(new, is_recalled=recalled)
    return changed


def bundled(rows: Iterable[Row]) -> Iterator[Bundle]:
    """Rows as bundles for a file, each under the id of its first row."""

    def shelf_of(row: Row) -> tuple[str, bool]:
        return filing_of(row).journal, _is_secret(row)

    for _, group in groupby(sorted(filter(is_told, rows), key=shelf_of), shelf_of):
        yield from (_bundle(run[0].id, run, None) for run in _in_runs(list(group)))


def rewritten(
    state: State, row_id: str, change: Callable[[Row], Row | None], *, only_recalled: bool = False
) -> Bundles:
    """The bundle that holds this row, with the row changed or, for None, taken out.

    A row from another phone is also found by its origin.
    """
    for bundle in state.bundles.newest_first():
        lines = list(readable_lines(bundle)) if bundle.is_recalled or not only_recalled else []
        for place, line in enumerate(lines):
            if (
                row_id in line
                and row_id in {id_in(line), origin_in(line)}
                and (old := row_in(line))
            ):
                new = change(old)
                lines[place : place + 1] = [line_of(new)] if new and is_told(new) else []
                return {bundle.id: with_lines(bundle, lines)}
    return {}


def packed_row(state: State, row_id: str) -> Row | None:
    lines = (line for bundle in state.bundles.newest_first() for line in readable_lines(bundle))
    return next((row_in(line) for line in lines if id_in(line) == row_id), None)


def packed_ids(state: State) -> set[str]:
    return {id_in(line) for each in state.bundles.newest_first() for line in readable_lines(each)}


def packed_origins(state: State) -> set[str]:
    bundles = state.bundles.newest_first()
    return {origin_in(line) for each in bundles for line in readable_lines(each)}


def with_lines(bundle: Bundle, lines: Sequence[str]) -> Bundle | None:
    return replace(bundle, packed=packed(lines)) if lines else None


def _is_secret(row: Row) -> bool:
    return isinstance(row, Entry) and row.secret


def _in_runs(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows, in runs that are each small enough for a bundle."""
    run, size = list[Row](), 0
    for row in rows:
        run.append(row)
        size += len(line_of(row))
        if len(run) >= MOST_ROWS or size >= MOST_TEXT:
            yield run
            run, size = [], 0
    if run:
        yield run


def _bundle(new_id: str, rows: Sequence[Row], old: Bundle | None) -> Bundle:
    places = [filing_of(each).place for each in rows] + ([old.first, old.last] if old else [])
    lines = [*(readable_lines(old) if old else ()), *map(line_of, rows)]
    return Bundle(
        old.id if old else new_id,
        filing_of(rows[0]).journal,
        min(places),
        max(places),
        packed(lines),
        _is_secret(rows[0]),
        is_open=len(lines) < MOST_ROWS and sum(map(len, lines)) < MOST_TEXT,
    )
