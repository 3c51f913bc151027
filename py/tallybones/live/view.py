"""The state as play sees it while linked. Nothing that is laid over it here is ever saved."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from tallybones.live.effects import MISFITS, Carry
from tallybones.live.faces import face_of
from tallybones.live.link import Linked
from tallybones.play.character import Character
from tallybones.play.state import Overlaid, State
from tallybones.play.tables import Table


@dataclass(frozen=True)
class Visiting(State):
    """A player's. The GM's table and its fighters are found by id, and are in no list."""

    table: Table
    who: str

    def table_of(self, who: str) -> Table | None:
        is_here = who == self.who or who in self.table.members
        return self.table if is_here else super().table_of(who)


def view(own: State, linked: Linked) -> State:
    link, board = linked.link, linked.board
    if link.is_gm:
        return replace(own, characters=Overlaid(own.characters, _expected(own, linked)))
    if board is None or board.seats.get(link.me) != link.who:
        return own
    cast: dict[str, Character[Any]] = {each.face.id: face_of(each) for each in board.figures}
    for key in board.seats:
        if (page := linked.pages.get(key)) and page.character:
            cast[page.character.id] = replace(page.character, copied=link.peer(key).heard)
    cast.pop(link.who, None)
    table = replace(board.table, aims={link.who: link.aim})
    characters, tables = Overlaid(own.characters, cast), Overlaid(own.tables, {table.id: table})
    return Visiting(characters, own.log, own.steps, own.undone, tables, own.house, table, link.who)


def _expected(own: State, linked: Linked) -> dict[str, Character[Any]]:
    """Players' sheets as they will be once the waiting letters are taken, so play can go on."""
    sheets: dict[str, Character[Any]] = {}
    for sent in linked.link.waiting:
        who = sent.letter.who
        if sent.parts and (character := sheets.get(who) or own.characters.get(who)):
            with suppress(*MISFITS):
                sheet = Carry(who, sent.parts).apply(character.sheet)
                sheets[who] = replace(character, sheet=sheet)
    return sheets
