"""One history: every action is a named step, which can be undone and then redone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tallybones.play import lineage
from tallybones.play.character import MAX_CHARACTERS, Character
from tallybones.play.games import game_id_in
from tallybones.play.holding import released
from tallybones.play.house import House
from tallybones.play.lists import offers_on_lists
from tallybones.play.log import MAX_ROLLS, Entry, FollowUp
from tallybones.play.moves import Effect, Offer
from tallybones.play.patch import Edit, edited, edits
from tallybones.play.state import Change, Patch, Shelf, State, Step
from tallybones.play.tables import MAX_TABLES, Table
from tallybones.rules.refusal import Refusal

MAX_STEPS = 50
KINDS: Mapping[Shelf, type[Any]] = {
    Shelf.CHARACTERS: Character,
    Shelf.LOG: Entry,
    Shelf.TABLES: Table,
    Shelf.HOUSE: House,
}
UNROLL = (Edit(("undone",), value=True),)  # a roll that was made stays in the log, marked

Key = tuple[Shelf, str]


@dataclass(frozen=True)
class Action:
    """A change that a player makes, and what to call it."""

    label: str
    change: Change
    follow_up: FollowUp | None = None
    imported: bool = False  # made elsewhere: undo removes its rolls, and sheets keep their lineage
    # For sheets that linked phones keep: the effects behind the change, if they are known, and
    # the rolls that it asks for, each as an id and an address.
    effects: tuple[Effect[Any], ...] = ()
    asks: tuple[tuple[str, str], ...] = ()


def recorded(state: State, action: Action, step_id: str) -> Change:
    """The action's change, with the step that reverses it, and with the too old dropped."""
    change = replace(action.change, characters=dict(_stamped(state, action, step_id)))
    check_room(state, len(change.characters.keys() - state.characters.ids))
    if change.tables and len({*state.tables.ids, *change.tables}) > MAX_TABLES:
        raise Refusal("Tables", f"a device holds {MAX_TABLES} at most. Delete one to make room.")
    change = replace(change, log={**_taking(state, action.follow_up), **change.log})
    patches, new_rolls = [], 0
    for (shelf, record_id), new in _records(change):
        old = _read(state, shelf, record_id)
        is_new_roll = shelf is Shelf.LOG and old is None
        new_rolls += is_new_roll
        back = UNROLL if is_new_roll and not action.imported else _back(new, old)
        patches.append(Patch(shelf, record_id, back))
    step = Step(step_id, action.label, tuple(patches))
    return replace(
        change,
        log={**_oldest(state.log.ids, MAX_ROLLS - new_rolls), **change.log},
        steps={**_oldest(state.steps.ids, MAX_STEPS - 1), step.id: step},
        undone=dict.fromkeys(state.undone.ids),
    )


def _stamped(
    state: State, action: Action, step_id: str
) -> Iterator[tuple[str, Character[Any] | None]]:
    for who, new in action.change.characters.items():
        old = state.characters.get(who)
        if action.imported:
            yield who, new and lineage.adopted(old, new)
        else:
            yield who, new and lineage.changed(old, new, step_id)
    # Concentration also ends with no effect applied: by a deletion, an import or a ruling.
    for who, freed in released(state.characters.get, action.change.characters).items():
        if not (action.imported and who in action.change.characters):
            yield who, lineage.changed(state.characters.get(who), freed, step_id)


def _back(new: Any, old: Any) -> tuple[Edit, ...]:
    """A lineage only goes forward, so no edit takes one back."""
    if isinstance(new, Character) and old:
        old = replace(old, lineage=new.lineage, branch=new.branch)
    return tuple(edits(new, old))


def check_room(state: State, more: int) -> None:
    if more and len(state.characters.ids) + more > MAX_CHARACTERS:
        raise Refusal(
            "Characters", f"a device holds {MAX_CHARACTERS} at most. Delete some to make room."
        )


def open_offers(state: State, entry: Entry) -> list[Offer[Any]]:
    """Those that have been neither taken nor overtaken."""

    def stands(offer: Offer[Any]) -> bool:
        character = state.characters.get(offer.who)
        if character is None or character.game != game_id_in(offer.tag):
            return not offer.who
        return not offer.lapsed(character.sheet)

    offers = () if entry.undone else offers_on_lists(state, entry, filter(stands, entry.offers))
    return [each for each in offers if each.choice not in entry.taken]


def is_open(state: State, follow_up: FollowUp) -> bool:
    entry = state.log.get(follow_up.entry)
    offers = open_offers(state, entry) if entry and follow_up.choice else ()
    return any(each.choice == follow_up.choice for each in offers)


def _taking(state: State, follow_up: FollowUp | None) -> dict[str, Entry]:
    if follow_up is None:
        return {}
    entry = state.log.get(follow_up.entry)
    if entry is None or not is_open(state, follow_up):
        raise Refusal("Next step", "it has been taken already, or its roll no longer stands.")
    return {entry.id: replace(entry, taken=entry.taken | {follow_up.choice: True})}


def _oldest(ids: Sequence[str], keep: int) -> dict[str, None]:
    return dict.fromkeys(ids[: max(0, len(ids) - keep)])


def undo(state: State, count: int = 1) -> Change:
    """Take back the latest `count` steps."""
    steps = list(filter(None, map(state.steps.get, state.steps.ids[::-1][:count])))
    change, reverses = _through(state, steps, "Undo")
    return replace(change, steps=dict.fromkeys(reverses), undone=reverses)


def redo(state: State, count: int = 1) -> Change:
    """Bring back the `count` steps that were undone last."""
    steps = list(filter(None, map(state.undone.get, state.undone.ids[:count])))
    change, reverses = _through(state, steps, "Redo")
    return replace(change, steps=reverses, undone=dict.fromkeys(reverses))


def _through(state: State, steps: Sequence[Step], verb: str) -> tuple[Change, dict[str, Step]]:
    """What applying `steps` in turn changes, and for each the step that would reverse it."""
    if not steps:
        raise Refusal(verb, f"there is nothing left to {verb.lower()}.")
    records: dict[Key, Any] = {}
    reverses = {}
    for step in steps:
        back = []
        for patch in step.patches:
            key = patch.shelf, patch.id
            old = records[key] if key in records else _read(state, *key)
            new = edited(KINDS[patch.shelf], old, patch.edits, verb)
            if old and isinstance(new, Character):
                new = lineage.changed(old, new, step.id)
            records[key] = new
            back.append(replace(patch, edits=_back(new, old)))
        reverses[step.id] = replace(step, patches=tuple(back[::-1]))
    parts: dict[str, Any] = {}
    for (shelf, record_id), record in records.items():
        if shelf is Shelf.HOUSE:
            parts[shelf] = record
        else:
            parts.setdefault(shelf, {})[record_id] = record
    return Change(**parts), reverses


def before_roll(state: State, entry: Entry) -> dict[str, Character[Any] | None] | None:
    """Everyone who has changed since a roll, as they were before it. None if history is shorter."""
    since = []
    for step in state.steps.newest_first():
        since.append(replace(step, patches=tuple(_on(Shelf.CHARACTERS, step))))
        if Patch(Shelf.LOG, entry.id, UNROLL) in step.patches:
            return dict(_through(state, since, "Amend")[0].characters)
    return None


def _on(shelf: Shelf, step: Step) -> Iterator[Patch]:
    return (patch for patch in step.patches if patch.shelf is shelf)


def _read(state: State, shelf: Shelf, record_id: str) -> Any:
    return state.house if shelf is Shelf.HOUSE else getattr(state, shelf).get(record_id)


def _records(change: Change) -> Iterator[tuple[Key, Any]]:
    for shelf in Shelf:
        if shelf is not Shelf.HOUSE:
            yield from (((shelf, key), new) for key, new in getattr(change, shelf).items())
        elif change.house:
            yield (shelf, ""), change.house
