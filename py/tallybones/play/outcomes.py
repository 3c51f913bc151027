"""Which outcomes of the scene in play are on offer.

None of this is stored. It is read from the record, so it follows every undo and ruling.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tallybones.play import summaries
from tallybones.play.calls import answers_to, open_call
from tallybones.play.character import Seat
from tallybones.play.events import Cue, Event
from tallybones.play.log import Entry, Tone
from tallybones.play.scenes import Outcome, Scene, When
from tallybones.play.seating import members
from tallybones.play.state import State
from tallybones.play.stores import MoveTracker
from tallybones.play.tables import Table


@dataclass(frozen=True)
class Due:
    outcome: Outcome
    occasion: str  # as on a `Cue`
    rolls: tuple[Entry, ...] = ()


def due_outcomes(state: State, table: Table) -> list[Due]:
    scene, now = table.scene, table.stores.scene
    if not (scene and now and scene.outcomes):
        return []
    events = [each for each in state.events_since(now.began) if each.stands]
    cues = [each.cue for each in events if each.cue and not each.stranded]
    found = (
        *_of_the_call(state, table, scene),
        *_of_the_fight(state, table, scene, cues, now.began),
        *_of_trackers(table, scene, events, now.began),
        *(Due(each, now.began) for each in scene.outcomes_of("", When.ANY)),
    )
    left = (_left_of(each, cues) for each in found)
    return [each for each in left if each and not each.outcome.is_blank]


def stranded_events(state: State, table: Table) -> list[Event]:
    """What outcomes have done in this scene, on the strength of rolls that have changed since."""
    scene, now = table.scene, table.stores.scene
    events = state.events_since(now.began) if scene and scene.calls and now else []
    return [each for each in events if each.cue and each.stranded and each.stands]


def _left_of(due: Due, cues: list[Cue]) -> Due | None:
    """An outcome is taken once. Only its harm is left, for anyone whose answer has come since."""
    taken = [e for e in cues if (e.outcome, e.occasion) == (due.outcome.id, due.occasion)]
    if not taken:
        return due
    covered = {roll for each in taken for roll in each.rolls}
    late = tuple(each for each in due.rolls if each.id not in covered)
    outcome = due.outcome
    harm = Outcome(outcome.id, outcome.when, outcome.of, harm=outcome.harm)
    return replace(due, outcome=harm, rolls=late) if late else None


def _of_the_call(state: State, table: Table, scene: Scene) -> Iterator[Due]:
    if (called := open_call(table)) is None:
        return
    rolls = [each.roll for each in answers_to(state, called) if each.roll]
    for outcome in scene.outcomes_of(called.call.id):
        fitting = tuple(e for e in rolls if e.passed is (outcome.when is When.SUCCESS))
        if outcome.when is When.DISASTER:
            fitting = tuple(each for each in fitting if each.report.tone is Tone.DIRE)
        if fitting or (called.is_by_link and not rolls):
            yield Due(outcome, called.id, fitting)


def _of_the_fight(
    state: State, table: Table, scene: Scene, cues: list[Cue], began: str
) -> Iterator[Due]:
    """With both sides standing, as after a flight or a surrender, the GM says who has won."""
    summary = summaries.latest(state, table) if table.last_fight > began else None
    if summary is None or table.fight:
        return
    is_possible = {
        When.WON: any(not each.sheet.is_down for each in members(state, table, Seat.PARTY)),
        When.LOST: bool(summary.standing),
    }
    taken = {each.outcome for each in cues if each.occasion == summary.id}
    outcomes = scene.outcomes_of("", When.WON, When.LOST)
    chosen = {each.when for each in outcomes if each.id in taken}
    for each in outcomes:
        if each.when in chosen if chosen else is_possible[each.when]:
            yield Due(each, summary.id)


def _of_trackers(table: Table, scene: Scene, events: list[Event], began: str) -> Iterator[Due]:
    """Each time that a tracker becomes full is an occasion of its own."""
    for tracker in filter(table.stores.is_full, table.prepared.trackers):
        moves = (
            event.id
            for event in reversed(events)
            for effect in event.effects
            if isinstance(effect, MoveTracker)
            and effect.tracker.id == tracker.id
            and event.accounts[table.id].back
        )
        occasion = next(moves, began)
        yield from (Due(each, occasion) for each in scene.outcomes_of(tracker.id))
