"""A new page from another phone: its sheet, its rolls and its receipts."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tallybones.live.link import Link, Linked
from tallybones.live.page import MOST_ROLLS, MOST_SEATS, Fate, Page
from tallybones.live.publishing import told
from tallybones.play import lineage
from tallybones.play.character import MAX_CHARACTERS, Character, Seat
from tallybones.play.codec import from_json
from tallybones.play.log import MAX_ROLLS, Entry
from tallybones.play.state import Change, State
from tallybones.play.tray import TrayRoll
from tallybones.rules.refusal import Refusal

_NEWS = {
    Fate.UNDONE: "{name} undid “{label}”.",
    Fate.REFUSED: "“{label}” no longer fitted on {name}'s phone, and changed nothing.",
    Fate.DECLINED: "{name} put away the request, and did not roll.",
    Fate.LOST: "{name} left before taking “{label}”.",
}


def check(link: Link, author: str, page: Page) -> None:
    """Only the GM speaks for the table, and a player only for one sheet of its game."""
    game, board, character = link.invite.game, page.board, page.character
    if author == link.invite.gm:
        faces = [each.face for each in board.figures] if board else []
        fits = not character and (board.table.game == game if board else page.gone)
        fits = fits and all(each.game == game for each in faces)
    else:
        fits = not (board or page.moved) and (character.game == game if character else page.gone)
    if not fits:
        raise Refusal("Page", "speaks for what is not its own.")


def is_seated(linked: Linked, author: str, page: Page) -> bool:
    seat = linked.seats.get(author)
    if author == linked.link.invite.gm:
        return True
    return seat is not None and (page.character is None or page.character.id == seat)


def may_sit(own: State, link: Link, character: Character[Any]) -> bool:
    """Without the GM's word: the invite is enough, unless the sheet is already someone's."""
    if len(link.seats) >= MOST_SEATS or character.id in link.seats.values():
        return False
    if (here := own.characters.get(character.id)) is None:
        return len(own.characters.ids) < MAX_CHARACTERS
    table = own.table_of(here.id)
    is_free = table is None or table.id == link.table
    return is_free and bool(here.copied) and here.seat is not Seat.FOE


def heard(
    own: State, linked: Linked, author: str, page: Page, now: int, new_id: Callable[[], str]
) -> tuple[Change, Link]:
    """Raises a `Refusal` if any of it cannot be read."""
    link = linked.link.with_peer(author, heard=now)
    log, link = _rolls(own, replace(linked, link=link), author, page, now, new_id)
    name = page.character.name if page.character else linked.name_of(author)
    link = _receipted(link, author, page, name)
    return Change(_copy(own, page, now) if link.is_gm else {}, log), link


def _copy(own: State, page: Page, now: int) -> dict[str, Character[Any]]:
    if (new := page.character) is None:
        return {}
    old = own.characters.get(new.id)
    if old and old.copied and (old.name, old.sheet) == (new.name, new.sheet):
        return {}
    copy = Character(new.id, new.game, new.name, new.sheet, lineage=new.lineage, copied=now or 1)
    if old:
        copy = replace(copy, notes=old.notes, seat=old.seat)
    return {new.id: lineage.adopted(old, copy)}


def _rolls(
    own: State, linked: Linked, author: str, page: Page, now: int, new_id: Callable[[], str]
) -> tuple[dict[str, Entry | None], Link]:
    """They take this phone's ids and times, so that no other clock can disorder its log."""
    link, peer = linked.link, linked.link.peer(author)
    table_id = page.board.table.id if page.board else linked.table_id
    fresh = sorted((e for e in page.rolls if e.edition > peer.edition), key=lambda e: e.serial)
    log: dict[str, Entry | None] = {}
    ids = dict(peer.entries)
    for roll in fresh:
        entry = told(from_json(Entry, roll.entry, "Roll"), working=True)
        if entry.game not in {link.invite.game, TrayRoll.tag}:
            raise Refusal("Roll", "is of another game.")
        if author != link.invite.gm:
            who = linked.seats[author]
            if entry.who not in {"", who}:
                raise Refusal("Roll", "speaks for someone else's sheet.")
            name = page.character.name if page.character else linked.name_of(author)
            entry = replace(entry, who=who, name=name)
        entry = replace(entry, table=table_id, heard=True)
        if old := own.log.get(ids.get(str(roll.serial), "")):
            log[old.id] = replace(entry, id=old.id, time=old.time, taken=old.taken)
        elif str(roll.serial) not in ids:
            ids[str(roll.serial)] = entry_id = new_id()
            log[entry_id] = replace(entry, id=entry_id, time=now)
    over = len(own.log.ids) + len(ids) - len(peer.entries) - MAX_ROLLS
    log |= dict.fromkeys(own.log.ids[: max(0, over)])
    # Rolls from before a player joined were not missed.
    if author in linked.pages or link.is_gm:
        arrived = sum(peer.rolled < int(serial) <= page.rolled for serial in ids)
        link = replace(link, missed=link.missed + max(0, page.rolled - peer.rolled - arrived))
    return log, link.with_peer(
        author,
        edition=max((peer.edition, *(each.edition for each in fresh))),
        rolled=max(peer.rolled, page.rolled),
        entries=dict(list(ids.items())[-MOST_ROLLS:]),
    )


def _receipted(link: Link, author: str, page: Page, name: str) -> Link:
    if (receipt := page.receipts.get(link.me)) is None:
        return link
    fates: dict[int, Fate] = {}
    for sent in link.sent:
        if sent.letter.to == author and sent.letter.n <= receipt.n:
            usual = Fate.TAKEN if sent.fate is Fate.WAITING else sent.fate
            fate = receipt.fates.get(str(sent.letter.n), usual)
            fates[sent.letter.n] = usual if fate is Fate.WAITING else fate
    return settled(link, fates, name)


def settled(link: Link, fates: dict[int, Fate], name: str) -> Link:
    """With these letters' new fates, and news of any that the sender would not expect."""
    news = []
    for sent in link.sent:
        fate = fates.get(sent.letter.n, sent.fate)
        redone = (sent.fate, fate) == (Fate.UNDONE, Fate.TAKEN) and "{name} redid “{label}”."
        is_late_turn = sent.letter.ends and fate is Fate.REFUSED  # the GM got there first
        if fate is not sent.fate and not is_late_turn and (text := redone or _NEWS.get(fate)):
            line = text.format(name=name, label=sent.label)
            news.append(line[0].upper() + line[1:])
    sent_now = (
        each
        if (fate := fates.get(each.letter.n, each.fate)) is each.fate
        else replace(each, fate=fate)
        for each in link.sent
    )
    return replace(link, sent=tuple(sent_now)).telling(*news)
