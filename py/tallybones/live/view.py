"""The state as play sees it while linked. Nothing that is laid over it here is ever saved."""

from contextlib import suppress
from dataclasses import dataclass, replace
from operator import is_
from typing import Any

from tallybones.live.link_record import LinkedTable
from tallybones.live.public_foes import public_foe
from tallybones.play import concentration, turns
from tallybones.play.character import Character
from tallybones.play.events import Event
from tallybones.play.replay import applied, rewound
from tallybones.play.sheet import Begin
from tallybones.play.state import Overlaid, State
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal


@dataclass(frozen=True)
class Visiting(State):
    """A player's state. The GM's table and fighters are found by id, and are in no list."""

    table: Table
    who: str

    def table_of(self, who: str) -> Table | None:
        is_here = who == self.who or who in self.table.members
        return self.table if is_here else super().table_of(who)


class Foresight:
    """Remembers the last sheet foreseen for each character, since hundreds of events may wait."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Character[Any], list[Event], Character[Any]]] = {}

    def after(self, character: Character[Any], events: list[Event]) -> Character[Any]:
        start, done, result = self._last.get(character.id, (character, [], character))
        if start is not character or len(done) > len(events) or not all(map(is_, done, events)):
            done, result = [], character
        for event in events[len(done) :]:
            result = _with(result, event)
        self._last[character.id] = character, events, result
        return result


def view(own: State, linked: LinkedTable, foresight: Foresight) -> State:
    """The state with each sheet kept elsewhere as it will be once its phone has taken our posts."""
    link, board = linked.link, linked.board
    if link.is_gm:
        copies = {who: each for who in linked.owners if (each := own.characters.get(who))}
        return replace(
            own, characters=Overlaid(own.characters, _expected(own, linked, copies, foresight))
        )
    if board is None or not linked.is_let_in:
        return own
    heard: dict[str, Character[Any]] = {each.face.id: public_foe(each) for each in board.figures}
    for key in board.seats:
        if (page := linked.pages.get(key)) and page.character:
            heard[page.character.id] = replace(page.character, copied=link.peer(key).heard)
    heard.pop(link.who, None)
    expected = _expected(own, linked, heard | {board.table.id: board.table.as_holder}, foresight)
    stores = expected.pop(board.table.id).sheet
    state = replace(own, characters=Overlaid(own.characters, expected))
    table = replace(board.table, aims={link.who: link.aim}, stores=stores)
    table = _after_own_turn(state, linked, table)
    state = replace(state, tables=Overlaid(own.tables, {table.id: table}))
    return Visiting(**vars(state), table=table, who=link.who)


def _after_own_turn(state: State, linked: LinkedTable, table: Table) -> Table:
    for slot, _ in linked.waiting:
        if slot.ends and table.fight and slot.ends.is_on(table.fight):
            with suppress(Refusal):  # the GM has emptied the fight, or nobody is left to wait for
                table = turns.passed_on(state, table, waits=slot.ends.waits)
    return table


def _expected(
    own: State, linked: LinkedTable, heard: dict[str, Character[Any]], foresight: Foresight
) -> dict[str, Character[Any]]:
    sheets = dict(heard)
    waiting = sorted({(slot.event, key) for slot, key in linked.waiting if slot.event})
    pending = [
        (event, who)
        for event_id, key in waiting
        if (event := own.events.get(event_id))
        for who in event.accounts
        if who in sheets and linked.owners.get(who) == key
    ]
    for event, who in reversed(pending):
        if event.accounts[who].landed and not event.stands:
            sheets[who] = _without(sheets[who], event)
    for bearer_id in {who for _, who in pending}:
        events = [e for e, who in pending if who == bearer_id and not e.accounts[who].landed]
        sheets[bearer_id] = foresight.after(sheets[bearer_id], events)
    characters = Overlaid(own.characters, sheets).get
    for who, bearer in list(sheets.items()):
        if endings := [
            e for e in concentration.borne(bearer) if concentration.is_let_go(characters, e)
        ]:
            sheets[who] = replace(bearer, sheet=applied(bearer.sheet, endings)[0])
    return sheets


def _with(character: Character[Any], event: Event) -> Character[Any]:
    effects = event.effects_on(character.id)
    if character.has_secret_numbers:  # only the GM's phone knows what a blow does to a foe
        effects = tuple(each for each in effects if isinstance(each, Begin))
    return replace(character, sheet=applied(character.sheet, effects)[0]) if effects else character


def _without(character: Character[Any], event: Event) -> Character[Any]:
    """The character before `event` if that is certain, or else unchanged until its keeper says."""
    with suppress(Refusal):
        earlier = rewound(character, [event])
        if _with(earlier, replace(event, undone=False, void=False)).sheet == character.sheet:
            return earlier
    return character
