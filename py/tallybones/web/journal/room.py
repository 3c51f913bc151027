"""Making room: the oldest chapters go to a file, and leave the device once that is safe."""

from collections.abc import Sequence

from tallybones.play.journal import Bundle
from tallybones.play.state import Change, State
from tallybones.play.timeline import timeline_of
from tallybones.rules.refusal import Refusal
from tallybones.saves.parcel import Parcel, ParcelKind, as_file
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields
from tallybones.web.core.host import File
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.unsaved import digest
from tallybones.web.core.urls import url

MOST_AT_ONCE = 400_000  # characters, so that the file can be opened again beside all that stays


def _oldest(state: State) -> list[Bundle]:
    """The older half of what is packed, in whole chapters where they have been closed."""
    bundles = sorted(state.bundles.newest_first(), key=lambda each: each.first)
    wanted = min(MOST_AT_ONCE, sum(len(each.packed) for each in bundles) // 2)
    timelines = {each: timeline_of(state, each) for each in {e.journal for e in bundles}}
    chosen, closed, size = [], set(), 0
    for bundle in bundles:
        timeline = timelines[bundle.journal]
        chapter = timeline.id, timeline.number_at(bundle.first)
        if size <= wanted or chapter in closed:
            chosen.append(bundle)
            size += len(bundle.packed)
            if bundle.first not in timeline.open_span:
                closed.add(chapter)
    return chosen


def _mark(bundles: Sequence[Bundle]) -> str:
    return digest("".join(each.packed for each in bundles))


def save(context: Context, _: Fields) -> Reply:
    state = context.state
    if not (bundles := _oldest(state)):
        raise Refusal("Journal", "nothing in it is old enough to put away yet.")
    journals = tuple(state.journals.newest_first())
    parcel = Parcel(ParcelKind.BACKUP, context.now, journals=journals, bundles=tuple(bundles))
    file = File(context.file_name("old chapters"), as_file(parcel).encode())
    return Reply(command=file, on_success=url("chapters.saved", mark=_mark(bundles)))


def saved(context: Context, fields: Fields) -> Reply:
    """Remove what the file holds, once the person says that they have it."""
    bundles = _oldest(context.state)
    if fields.text("mark") != _mark(bundles):
        raise Refusal("Journal", "it has changed since that file was made. Save it again.")
    last = words.local(max(each.last for each in bundles), context.platform.utc_offset).date()
    if not fields.text("sure"):
        options = (Option("Yes, remove them from here", "sure", "1"),)
        note = f"It holds the rows up to {last}, private ones too. Import opens it again"
        raise Unanswered(Question("Do you have the file?", options=options, note=note))
    removing = Change(bundles=dict.fromkeys(each.id for each in bundles))
    return Reply(change=removing, say=f"The rows up to {last} are now only in your file")
