"""One person's actions, each a named step that they can undo and then redo.

A step takes back its events by revising them, so whatever else has happened since stays.
All that is not play, such as a name, a table or an import, goes back by patches.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tallybones.play import lineage, rulings, summaries
from tallybones.play.character import MAX_CHARACTERS, Character, Seat
from tallybones.play.events import Event, EventKind
from tallybones.play.filing import filed
from tallybones.play.house import House
from tallybones.play.journal import Bundle, Journal
from tallybones.play.log import Entry, FollowUp
from tallybones.play.offers import is_open
from tallybones.play.patch import Edit, edited, edits
from tallybones.play.recorder import Keeper, Recorder
from tallybones.play.state import Change, Patch, Revision, Shelf, State, Step
from tallybones.play.tables import MAX_TABLES, Table
from tallybones.rules.refusal import Refusal

MAX_STEPS = 50
KINDS: Mapping[Shelf, type[Any]] = {
    Shelf.CHARACTERS: Character,
    Shelf.LOG: Entry,
    Shelf.TABLES: Table,
    Shelf.HOUSE: House,
    Shelf.JOURNALS: Journal,
    Shelf.BUNDLES: Bundle,
}
# Paths in a table's record.
TURNS = {(), ("fight",), *(("fight", each) for each in ("turn", "round", "acted", "waiting"))}
LINEAGE, SINCE = ("lineage",), ("since",)  # paths in a character's record


@dataclass(frozen=True)
class Action:
    """A change that a player makes, and what to call it."""

    label: str
    change: Change
    follow_up: FollowUp | None = None
    imported: bool = False  # made elsewhere: undo removes its rolls, and sheets keep their lineage
    told_by_events: bool = False  # its label is made afresh from its events, as for a `Step`
    theirs: bool = False


def recorded(state: State, action: Action, keeper: Keeper) -> Change:
    """The action's change, with the step that reverses it, and with the too old dropped."""
    if not action.imported:
        in_step = _with_fights_in_step(state, action.change, keeper)
        action = replace(action, change=filed(state, in_step, keeper.table))
    change, step_id = action.change, keeper.new_id()
    check_room(state, sum(not state.characters.get(who) for who in change.characters))
    if change.tables and len({*state.tables.ids, *change.tables}) > MAX_TABLES:
        raise Refusal("Tables", f"a device holds {MAX_TABLES} at most. Delete one to make room.")
    change = replace(change, characters=dict(_started_afresh(state, action, step_id)))
    if action.imported:
        tables = {k: new and _imported(state, new, step_id) for k, new in change.tables.items()}
        change = replace(change, tables=tables)
    step = Step(
        step_id,
        action.label,
        tuple(_patches(state, change, imported=action.imported)),
        () if action.imported else tuple(_revisions(state, change)),
        action.told_by_events,
        action.theirs,
    )
    recorder = Recorder(state, keeper, change)
    if action.follow_up:
        _take_up(state, recorder, action.follow_up)
    recorder.pack_the_oldest()
    # A player's turn is no new action of the GM's, so it leaves what the GM can redo.
    ends_redo = not action.theirs or any(map(_moves_turns, state.undone.newest_first()))
    oldest = state.steps.ids[: max(0, len(state.steps.ids) + 1 - MAX_STEPS)]
    return replace(
        stamped(state, recorder.change(), step_id, change.characters if action.imported else {}),
        steps={**dict.fromkeys(oldest), step.id: step},
        undone=dict.fromkeys(state.undone.ids if ends_redo else ()),
    )


def _with_fights_in_step(state: State, change: Change, keeper: Keeper) -> Change:
    """The change, with what follows for any fight that it starts or takes someone away from."""

    def is_touched(table: Table) -> bool:
        was = state.tables.get(table.id)
        return was is None or was.fight is None or was.members != table.members

    absent = [who for who, new in change.characters.items() if not new or new.seat is Seat.AWAY]
    left = filter(None, map(state.table_of, absent))
    touched = filter(is_touched, filter(None, change.tables.values()))
    tables = {each.id: change.tables.get(each.id, each) for each in (*left, *touched)}
    fighting = [each for each in tables.values() if each and each.fight]
    if keeper.is_guest or not fighting:
        return change
    from tallybones.play import departures

    recorder = Recorder(state, keeper, change)
    for table in fighting:
        departures.end_stale_effects(recorder, table)
        departures.drop_the_absent(recorder, table)
    return recorder.change()


def check_room(state: State, more: int) -> None:
    if more and len(state.characters.ids) + more > MAX_CHARACTERS:
        raise Refusal(
            "Characters", f"a device holds {MAX_CHARACTERS} at most. Delete some to make room."
        )


def stamped(
    state: State,
    change: Change,
    change_id: str,
    adopted: Mapping[str, Character[Any] | None] | None = None,
) -> Change:
    """The change as it is saved, with lineages moved on and fights' summaries read again.

    A lineage moves on from the saved character's, or from the one `adopted`.
    """
    characters = {}
    for who, new in change.characters.items():
        old = (adopted or {}).get(who) or state.characters.get(who)
        characters[who] = new and lineage.changed(old, new, change_id)
    return summaries.following(state, replace(change, characters=characters))


def _started_afresh(
    state: State, action: Action, step_id: str
) -> Iterator[tuple[str, Character[Any] | None]]:
    """The changed characters. A sheet changed with no event is where later replays start."""
    events = filter(None, action.change.events.values())
    explained = {who for event in events for who in event.accounts}
    for who, new in action.change.characters.items():
        old = state.characters.get(who)
        if new is None:
            yield who, None
            continue
        if old is None:  # it may have been here before, and been deleted
            since = step_id if action.imported else ""
        else:
            since = old.since if who in explained or new.sheet == old.sheet else step_id
        character = new if since == new.since else replace(new, since=since)
        yield who, lineage.adopted(old, character) if action.imported else character


def _imported(state: State, table: Table, step_id: str) -> Table:
    """An incoming table. If it brings other stores, that is where later replays of them start."""
    old = state.tables.get(table.id)
    is_same = old and old.stores == table.stores
    return replace(
        table, stores=old.stores if old and is_same else replace(table.stores, since=step_id)
    )


def _take_up(state: State, recorder: Recorder, follow_up: FollowUp) -> None:
    if not is_open(state, follow_up):
        raise Refusal("Next step", "it has been taken already, or its roll no longer stands.")
    for event in _new_events(state, recorder.change()):
        recorder.note(replace(event, after=follow_up))
    recorder.mark_taken(follow_up)


def _new_events(state: State, change: Change) -> list[Event]:
    """The events that a step should take back. Releases are left out: they follow concentration."""
    events = filter(None, change.events.values())
    return [e for e in events if e.kind is not EventKind.RELEASE and not state.events.get(e.id)]


def _patches(state: State, change: Change, *, imported: bool) -> Iterator[Patch]:
    for who, new in change.characters.items():
        if back := character_back(new, state.characters.get(who), imported=imported):
            yield Patch(Shelf.CHARACTERS, who, back)
    for roll_id in change.log if imported else ():
        yield Patch(Shelf.LOG, roll_id, (Edit(),))
    for table_id, table in change.tables.items():
        old = state.tables.get(table_id)
        if (back := _table_back(table, old)) or not change.events:
            yield Patch(Shelf.TABLES, table_id, back)
    for shelf in Shelf.JOURNALS, Shelf.BUNDLES:
        for record_id, new in getattr(change, shelf).items():
            yield Patch(shelf, record_id, tuple(edits(new, getattr(state, shelf).get(record_id))))
    if change.house:
        yield Patch(Shelf.HOUSE, "", tuple(edits(change.house, state.house)))


def _table_back(new: Table | None, old: Table | None) -> tuple[Edit, ...]:
    """What turns `new` into `old`, apart from what events take back."""
    if new and old and new.stores is not old.stores and new.stores.since == old.stores.since:
        old = replace(old, stores=new.stores)
    return tuple(edits(new, old))


def character_back(
    new: Character[Any] | None, old: Character[Any] | None, *, imported: bool
) -> tuple[Edit, ...]:
    """What turns `new` into `old`, apart from what events take back."""
    if new is None or old is None:
        return tuple(edits(new, old))
    sheet = new.sheet if new.since == old.since else old.sheet
    wanted = replace(old, sheet=sheet, lineage=new.lineage, branch=new.branch, since=new.since)
    back = list(edits(new, wanted))
    if new.since != old.since:
        back.append(Edit(SINCE, old.since))
    if imported:  # any other change only moves a lineage forward, even as it is undone
        back.append(Edit(LINEAGE, old.lineage))
    return tuple(back)


def _revisions(state: State, change: Change) -> Iterator[Revision]:
    for event in _new_events(state, change):
        yield Revision(event.id, undone=True)
    for event in filter(None, change.events.values()):
        old = state.events.get(event.id)
        if old and old.undone != event.undone and event.kind is not EventKind.RELEASE:
            yield Revision(old.id, old.undone, old.struck_by)
        if old and old.written and old.written != event.written:
            yield Revision(old.id, text=old.written.text)
    for entry in filter(None, change.log.values()):
        if (was := state.log.get(entry.id)) is None:
            continue
        if rulings.is_judged_otherwise(was, entry):
            yield rulings.restoring(state, was, entry.rulings)
        elif was.undone != entry.undone and not state.events.get(was.id):
            yield Revision(was.id, was.undone, was.struck_by)


@dataclass(frozen=True)
class Moved:
    """The result of an undo or a redo."""

    change: Change
    steps: Sequence[Step]  # those that it went through, in that order
    overtaken: bool  # another phone had already revised some of their events, which were left
    too_old: bool  # some of their events are no longer kept


def undo(state: State, keeper: Keeper, to: str = "") -> Moved:
    """Take back this person's latest step, or every step as far as the one with the id `to`."""
    steps = _chosen(state.steps.ids[::-1], state.steps.get, to, "Undo")
    moved, reverses = _through(state, keeper, steps, "Undo")
    return replace(
        moved, change=replace(moved.change, steps=dict.fromkeys(reverses), undone=reverses)
    )


def redo(state: State, keeper: Keeper, to: str = "") -> Moved:
    """Bring back the step that was undone last, or every one as far as `to`."""
    if not (to or state.undone.ids):
        raise Refusal("Redo", "there is nothing left to redo.")
    steps = _chosen(state.undone.ids, state.undone.get, to or state.undone.ids[0], "Redo")
    moved, reverses = _through(state, keeper, steps, "Redo")
    return replace(
        moved, change=replace(moved.change, steps=reverses, undone=dict.fromkeys(reverses))
    )


def _chosen(ids: Sequence[str], read: Any, to: str, verb: str) -> list[Step]:
    """The steps as far as the id `to`. An id stays right even if another tab has acted since."""
    if to and to not in ids:
        raise Refusal(verb, f"that action has been {verb.lower()}ne already.")
    steps: list[Step] = []
    for step in filter(None, map(read, ids)):
        steps.append(step)
        if step.id == to:
            return steps
        if not to and not step.theirs:
            # Other phones' steps stay, except for later turns of the fight that this step rewinds.
            return [e for e in steps if e is step or (_moves_turns(e) and _moves_turns(step))]
    raise Refusal(verb, f"there is nothing left to {verb.lower()}.")


def _moves_turns(step: Step) -> bool:
    patches = (each for each in step.patches if each.shelf is Shelf.TABLES)
    return any(edit.path[:2] in TURNS for each in patches for edit in each.edits)


def _through(
    state: State, keeper: Keeper, steps: Sequence[Step], verb: str
) -> tuple[Moved, dict[str, Step]]:
    """What applying `steps` in turn changes, and for each the step that would reverse it."""
    recorder, reverses, overtaken, too_old = Recorder(state, keeper), {}, False, False
    adopted: dict[str, Character[Any] | None] = {}
    for step in steps:
        revisions = []
        # A character must be there for its events to reach it: it returns first, and leaves last.
        patches = [
            _patched(recorder, e, step.id, verb, adopted) for e in step.patches if not _removes(e)
        ]
        for revision in step.revisions:
            if reverse := rulings.apply(recorder, revision):
                revisions.append(reverse)
            elif state.events.get(revision.event) or state.rolls.get(revision.event):
                overtaken = True
            else:
                too_old = True
        overtaken |= not (step.patches or step.revisions)  # all of it was left when it was undone
        recorder.settle()
        patches += [
            _patched(recorder, e, step.id, verb, adopted) for e in step.patches if _removes(e)
        ]
        recorder.settle()
        reverses[step.id] = replace(
            step, patches=tuple(patches[::-1]), revisions=tuple(revisions[::-1])
        )
    change = stamped(state, recorder.change(), keeper.new_id(), adopted)
    return Moved(change, steps, overtaken, too_old), reverses


def _removes(patch: Patch) -> bool:
    return patch.edits == (Edit(),)


def _patched(
    recorder: Recorder,
    patch: Patch,
    step_id: str,
    verb: str,
    adopted: dict[str, Character[Any] | None],
) -> Patch:
    """Apply one patch, and return its reverse. `adopted` gains anyone whose lineage it sets."""
    state, shelf, paths = recorder.state, patch.shelf, {each.path[:1] for each in patch.edits}
    if shelf is not Shelf.CHARACTERS:
        old = recorder.house if shelf is Shelf.HOUSE else getattr(state, shelf).get(patch.id)
        changes = patch.edits
        if isinstance(old, Table) and old.fight is None:  # another phone may have ended it
            changes = tuple(e for e in changes if e.path[:1] != ("fight",) or len(e.path) == 1)
        new = edited(KINDS[shelf], old, changes, verb)
        parts: dict[str, Any] = {shelf: new if shelf is Shelf.HOUSE else {patch.id: new}}
        recorder.put(Change(**parts))
        return replace(patch, edits=tuple(edits(new, old)))

    who = patch.id
    if ("sheet",) in paths:  # other phones' events may have landed on the sheet since
        recorder.rewind(who, step_id)
    old = state.characters.get(who)
    new = edited(Character, old, patch.edits, verb)
    if new and old and LINEAGE in paths:
        old = lineage.changed(
            adopted.get(who) or recorder.before.characters.get(who), old, recorder.keeper.new_id()
        )
        adopted[who] = new = lineage.adopted(old, new)
    elif new and not old:
        adopted[who] = new
    recorder.put(Change({who: new}))
    if paths & {(), ("sheet",)}:
        recorder.catch_up(who)
    return replace(patch, edits=character_back(new, old, imported=LINEAGE in paths))
