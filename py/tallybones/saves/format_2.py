"""The undo steps of formats 1 and 2, which changed sheets by patches, as steps with events."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from tallybones.play.character import Character
from tallybones.play.codec import to_json
from tallybones.play.events import Event, EventKind, with_accounts
from tallybones.play.history import LINEAGE, character_back
from tallybones.play.log import Entry
from tallybones.play.moves import Effect
from tallybones.play.patch import Edit, edited
from tallybones.play.places import Add, Adjust, Place, Remove, Set
from tallybones.play.recorder import Keeper
from tallybones.play.referee import judged, on_sheets
from tallybones.play.replay import account_of, applied
from tallybones.play.roll_input import NeedsInput
from tallybones.play.state import Change, Patch, Revision, Shelf, State, Step
from tallybones.play.values import Gauge
from tallybones.rules.dice import RealDice
from tallybones.rules.refusal import Refusal

Versions = Mapping[str, tuple[Character[Any], Character[Any]]]  # by id: before a step, and after


def with_events(state: State, keeper: Keeper, sent_on: Collection[str] = ()) -> Change:
    """Every step, rewritten. The rolls that were `sent_on` as letters keep only their rows."""
    steps = _Steps(state, keeper, sent_on)
    done = dict(steps.converted(state.steps.ids[::-1], is_undone=False))
    undone = dict(steps.converted(state.undone.ids, is_undone=True))
    return Change(log=steps.rolls, steps=done, undone=undone, events=steps.events)


class _Steps:
    def __init__(self, state: State, keeper: Keeper, sent_on: Collection[str]) -> None:
        self._state, self._keeper = state, keeper
        self.rolls: dict[str, Entry] = {}
        self.events: dict[str, Event] = {}
        # A ruling was carried onto the sheets as a difference, so its roll's effects are not known.
        ruled = {
            patch.id
            for step in (*state.steps.newest_first(), *state.undone.newest_first())
            for patch in step.patches
            if any(edit.path[:1] == ("rulings",) for edit in patch.edits)
        }
        self._rows_only = {*ruled, *sent_on}

    def converted(
        self, ids: Collection[str], *, is_undone: bool
    ) -> Iterator[tuple[str, Step | None]]:
        """The steps with events, in the order of `ids`. Those past a damaged one are dropped."""
        shelf = self._state.undone if is_undone else self._state.steps
        characters: dict[str, Character[Any] | None] = {}
        fits = True
        for step in filter(None, map(shelf.get, ids)):
            if step.revisions:  # it was made in this format, while the upgrade could not be saved
                yield step.id, step
                continue
            try:
                versions = dict(self._versions(step, characters, is_undone=is_undone))
            except Refusal:
                fits = False
            yield step.id, self._step(step, versions, is_undone=is_undone) if fits else None

    def _versions(
        self, step: Step, characters: dict[str, Character[Any] | None], *, is_undone: bool
    ) -> Iterator[tuple[str, tuple[Character[Any], Character[Any]]]]:
        """Each character before and after the step. It also moves `characters` past the step."""
        for patch in step.patches:
            if patch.shelf is Shelf.CHARACTERS:
                now = characters.get(patch.id, self._state.characters.get(patch.id))
                characters[patch.id] = other = edited(Character, now, patch.edits, "Step")
                if now and other:
                    yield patch.id, (now, other) if is_undone else (other, now)

    def _step(self, step: Step, versions: Versions, *, is_undone: bool) -> Step:
        patches, rolls = [], []
        for patch in step.patches:
            is_rolled = patch.shelf is Shelf.LOG and [e.path for e in patch.edits] == [("undone",)]
            if is_rolled and (entry := self._state.rolls.get(patch.id)):
                rolls.append(entry)
            elif patch.id not in versions:
                patches.append(patch)
            elif back := _without_the_sheet(step, *versions[patch.id], is_undone=is_undone):
                patches.append(Patch(Shelf.CHARACTERS, patch.id, back))
        rolls.sort(key=lambda each: each.id)
        events = self._rolled(rolls, versions) or [
            *(Event(each.id, EventKind.ROLL, each.time, each.who, row_only=True) for each in rolls),
            *self._by_difference(step, versions),
        ]
        self.events |= {each.id: _undone(each) if is_undone else each for each in events}
        revisions = tuple(Revision(each.id, undone=not is_undone) for each in events)
        return Step(step.id, step.label, tuple(patches), revisions)

    def _rolled(self, rolls: list[Entry], versions: Versions) -> list[Event]:
        """The rolls' events, if their effects give just what the step did. Otherwise none."""
        characters = {who: before for who, (before, _) in versions.items()}
        events = []
        for entry in rolls:
            if entry.rulings or entry.log_only or entry.id in self._rows_only:
                return []
            try:
                effects = on_sheets(judged(replace(entry, undone=False), RealDice(()))[0])
            except (Refusal, NeedsInput):
                return []
            event = Event(entry.id, EventKind.ROLL, entry.time, entry.who, effects=effects)
            for who in filter(characters.__contains__, event.targets):
                old = characters[who]
                sheet, _ = applied(old.sheet, event.effects_on(who))
                account = account_of(event, old, old.sheet, sheet, self._keeper.describe)
                event, characters[who] = event.with_account(who, account), replace(old, sheet=sheet)
            events.append(replace(event, won=entry.report.won))
        if any(characters[who].sheet != after.sheet for who, (_, after) in versions.items()):
            return []
        self.rolls |= {e.id: _with_event(e, event) for e, event in zip(rolls, events, strict=True)}
        return events

    def _by_difference(self, step: Step, versions: Versions) -> list[Event]:
        changed = {who: pair for who, pair in versions.items() if pair[0].sheet != pair[1].sheet}
        effects = [
            effect
            for who, (before, after) in changed.items()
            for name, was in _lists_first(before.sheet)
            for effect in effects_between(who, Place(name), was, getattr(after.sheet, name))
        ]
        event = Event(step.id, EventKind.EDIT, title=step.label, effects=tuple(effects))
        for who, (before, after) in changed.items():
            account = account_of(event, before, before.sheet, after.sheet, self._keeper.describe)
            event = event.with_account(who, account)
        return [event] if changed else []


def _without_the_sheet(
    step: Step, before: Character[Any], after: Character[Any], *, is_undone: bool
) -> tuple[Edit, ...]:
    now, wanted = (before, after) if is_undone else (after, before)
    back = character_back(now, wanted, imported=False)
    if step.label.startswith("Imported") and not is_undone:
        # The lineage before it was not kept. With none, the sheet is never taken for the newer.
        return (*back, Edit(LINEAGE, ""))
    return back


def _lists_first(sheet: object) -> list[tuple[str, Any]]:
    """A sheet's fields. Concentration, which is a list, must end before HP can reach 0."""
    return sorted(vars(sheet).items(), key=lambda part: not isinstance(part[1], tuple))


def _undone(event: Event) -> Event:
    accounts = {who: replace(each, back=()) for who, each in event.accounts.items()}
    return replace(event, undone=True, accounts=accounts)


def _with_event(entry: Entry, event: Event) -> Entry:
    """An old roll without its words about the sheets, which its event now gives."""
    said = entry.report.effects
    if event.changes:
        report = replace(entry.report, effects=tuple(e for e in said if e not in event.changes))
    else:
        report = replace(entry.report, effects=(), otherwise=said)
    return with_accounts(replace(entry, report=report), replace(event, undone=entry.undone))


def effects_between(who: str, place: Place, was: Any, now: Any) -> Iterator[Effect[Any]]:
    """Effects that make the same difference to one field. Numbers move, and are not set."""
    if was == now:
        return
    if type(was) is int and type(now) is int:
        yield Adjust(who, place, now - was)
    elif isinstance(was, Gauge) and was.full == now.full:
        yield Adjust(who, place, now.now - was.now)
    elif not place.items and isinstance(was, tuple) and all(map(is_dataclass, (*was, *now))):
        yield from _between_lists(who, place.field, was, now)
    else:
        yield Set(who, place, to_json(now))


def _between_lists(who: str, items: str, was: Any, now: Any) -> Iterator[Effect[Any]]:
    old, new = ({each.name: each for each in things} for things in (was, now))
    if [*(name for name in old if name in new), *(e for e in new if e not in old)] != list(new):
        yield Set(who, Place(items), to_json(now))  # one was renamed, or they were put in order
        return
    yield from (Remove(who, items, name) for name in old if name not in new)
    for name, thing in new.items():
        if name not in old:
            yield Add(who, items, name, to_json(thing))
            continue
        for part in (each.name for each in fields(thing)):
            place = Place(part, items, name)
            yield from effects_between(who, place, getattr(old[name], part), getattr(thing, part))
