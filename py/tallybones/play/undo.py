"""Making a change undoable, and undoing it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from tallybones.play.character import MAX_CHARACTERS, Character
from tallybones.play.log import MAX_ROLLS, Entry, FollowUp
from tallybones.play.state import Change, State, Step
from tallybones.rules.refusal import Refusal

MAX_STEPS = 50


@dataclass(frozen=True)
class Action:
    """A change that a player makes, and what to call it."""

    label: str
    change: Change
    sequel: FollowUp | None = None
    imported: bool = False  # its rolls were made elsewhere, so undo removes them


def undoable(state: State, action: Action, step_id: str) -> Change:
    """The action's change, with the step that reverses it, and with the too old dropped."""
    change, imported = action.change, action.imported
    before = {each: state.characters.get(each) for each in change.characters}
    created = tuple(each for each, old in before.items() if old is None)
    check_room(state, len(created))
    new_rolls = change.log.keys() - state.log.ids
    step = Step(
        step_id,
        action.label,
        before=tuple(filter(None, before.values())),
        created=created,
        rolled=() if imported else tuple(change.log),
        imported=tuple(change.log) if imported else (),
        house=state.house if change.house else None,
        sequel=action.sequel,
    )
    return replace(
        change,
        log={
            **_taking(state, action.sequel),
            **_oldest(state.log.ids, MAX_ROLLS - len(new_rolls)),
            **change.log,
        },
        steps={**_oldest(state.steps.ids, MAX_STEPS - 1), step.id: step},
    )


def check_room(state: State, more: int) -> None:
    if more and len(state.characters.ids) + more > MAX_CHARACTERS:
        raise Refusal(
            "Characters", f"a device holds {MAX_CHARACTERS} at most. Delete some to make room."
        )


def is_open(state: State, sequel: FollowUp) -> bool:
    entry = state.log.get(sequel.entry)
    if entry is None or entry.undone or sequel.once in entry.taken:
        return False
    return any(step.once == sequel.once for step in entry.report.steps)


def _taking(state: State, sequel: FollowUp | None) -> dict[str, Entry]:
    if sequel is None:
        return {}
    entry = state.log.get(sequel.entry)
    if entry is None or not is_open(state, sequel):
        raise Refusal("Next step", "it has been taken already, or its roll no longer stands.")
    return {entry.id: replace(entry, taken=(*entry.taken, sequel.once))}


def _oldest(ids: Sequence[str], keep: int) -> dict[str, None]:
    return dict.fromkeys(ids[: max(0, len(ids) - keep)])


def undo(state: State, count: int = 1) -> Change:
    """Reverse the latest `count` steps. Their rolls stay in the log: a rolled result stands."""
    characters: dict[str, Character[Any] | None] = {}
    log: dict[str, Entry | None] = {}
    house = None

    def entry_of(entry_id: str) -> Entry | None:
        return log[entry_id] if entry_id in log else state.log.get(entry_id)

    steps = list(islice(state.steps.newest_first(), count))
    if not steps:
        raise Refusal("Undo", "there is nothing left to undo.")
    for step in steps:
        characters |= dict.fromkeys(step.created) | {old.id: old for old in step.before}
        log |= dict.fromkeys(step.imported)
        for entry in filter(None, map(entry_of, step.rolled)):
            log[entry.id] = replace(entry, undone=True)
        if step.sequel and (parent := entry_of(step.sequel.entry)):
            taken = tuple(each for each in parent.taken if each != step.sequel.once)
            log[parent.id] = replace(parent, taken=taken)
        house = step.house or house
    return Change(characters, log, dict.fromkeys(step.id for step in steps), house)


def rewound(state: State, entry: Entry) -> dict[str, Character[Any]] | None:
    """The sheets that a roll changed, as they were before it. None unless it is the latest."""
    step = state.latest_step
    if step is None or entry.id not in step.rolled or entry.log_only:
        return None
    return {old.id: old for old in step.before if old.id in entry.parties}


def redone(state: State, entry: Entry, sheets: Iterable[Character[Any]]) -> Change:
    """The latest action's `entry` with other consequences. One undo still reverses it all."""
    step, before = state.latest_step, rewound(state, entry)
    if step is None or before is None:
        raise Refusal("Roll", "it is no longer the latest action.")
    after = {character.id: character for character in sheets}
    snapshotted = {old.id for old in step.before}
    newly = filter(None, (state.characters.get(each) for each in after if each not in snapshotted))
    was = state.log.get(entry.id) or entry
    label = step.label
    if label.endswith(was.report.verdict):  # a group's label names no verdict
        label = label.removesuffix(was.report.verdict) + entry.report.verdict
    return Change(
        before | after,
        {entry.id: replace(entry, parties=tuple(after))},
        {step.id: replace(step, label=label, before=(*step.before, *newly))},
    )
