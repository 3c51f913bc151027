"""Which phone may speak for which sheet, and the GM's copy of that sheet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tallybones.live.link_record import LinkedTable, LinkRecord
from tallybones.live.own_page import as_on_a_page
from tallybones.live.page import MOST_SEATS, Page, short
from tallybones.play import lineage, seating
from tallybones.play.character import MAX_CHARACTERS, Character, Seat
from tallybones.play.lineage import Relation
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Refusal


def check(link: LinkRecord, author: str, page: Page) -> None:
    """Refuse a page unless it is the GM's, a display's, or a player's for one sheet of the game."""
    game, board, character = link.invite.game, page.board, page.character
    if author == link.invite.gm:
        faces = [each.face for each in board.figures] if board else []
        fits = not character and (board.table.game == game if board else page.gone)
        fits = fits and all(each.game == game for each in faces)
    elif page.is_display:
        fits = not (board or page.moved or character or page.posts)
    else:
        fits = not (board or page.moved) and (character.game == game if character else page.gone)
    if not fits:
        raise Refusal("Page", "speaks for what is not its own.")


def is_seated(linked: LinkedTable, author: str, page: Page) -> bool:
    seat = linked.seats.get(author)
    if author == linked.link.invite.gm:
        return True
    if page.is_display:
        return author in linked.displays
    return seat is not None and (page.character is None or page.character.id == seat)


def may_sit(own: State, link: LinkRecord, character: Character[Any]) -> bool:
    """Whether a phone is seated unasked: not if its sheet is taken, or changed on both sides."""
    if len(link.seats) >= MOST_SEATS or character.id in link.seats.values():
        return False
    if (here := own.characters.get(character.id)) is None:
        return len(own.characters.ids) < MAX_CHARACTERS
    table = own.table_of(here.id)
    is_free = table is None or table.id == link.table
    is_a_copy = bool(here.copied) and here.seat is not Seat.FOE
    return is_free and is_a_copy and relation(here, character) is not Relation.DIVERGED


def relation(here: Character[Any], sent: Character[Any]) -> Relation:
    """What the sheet that a phone comes with is to the GM's copy, in all that a page carries."""
    if as_on_a_page(here) == sent:
        return Relation.SAME
    return lineage.compare(here, sent)


def taken_over(
    own: State, seen: State, ids: Iterable[str], since: str
) -> dict[str, Character[Any]]:
    """The GM's copies, as the GM keeps them from now on. What was on its way to them is on them."""
    taken = {}
    for who in ids:
        if (copy := own.characters.get(who)) and (expected := seen.characters.get(who)):
            taken[who] = lineage.changed(
                copy, replace(copy, sheet=expected.sheet, since=since), since
            )
    return taken


def name_at(own: State, link: LinkRecord, character: Character[Any]) -> str:
    """The character's name, numbered if someone else at the table has it or is about to."""
    table = own.tables.get(link.table)
    given = {who: e for key, who in link.seats.items() if (e := link.names.get(short(key)))}
    others = [e for e in seating.members(own, table) if e.id != character.id] if table else []
    renamed = [replace(each, name=given[each.id].to) for each in others if each.id in given]
    return unused_name((*others, *renamed), character.name)


def copy_of(own: State, sent: Character[Any], now: int, since: str) -> dict[str, Character[Any]]:
    """The GM's copy of a player's sheet, unless the one that is saved is the same."""
    old = own.characters.get(sent.id)
    if old and old.copied and (old.name, old.sheet) == (sent.name, sent.sheet):
        return {}
    copy = Character(
        sent.id, sent.game, sent.name, sent.sheet, lineage=sent.lineage, copied=now or 1
    )
    if old:
        copy = replace(copy, notes=old.notes, seat=old.seat)
    return {sent.id: replace(lineage.adopted(old, copy), since=since)}


def joined(own: State, table_id: str, who: str) -> dict[str, Table]:
    """The tables that change when a player's phone is seated.

    It is no step of the GM's. The player goes at the end, where the steps before it still fit.
    """
    table, other = own.tables.get(table_id), own.table_of(who)
    if table is None or who in table.members:
        return {}
    tables = {table.id: replace(table, members=(*table.members, who))}
    return tables | {other.id: seating.without(other, who)} if other else tables
