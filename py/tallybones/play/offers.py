"""Which of a roll's offers are still open, and which of a table's own lists it offers."""

from binascii import crc32
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tallybones.games import find_game, game_id_in
from tallybones.play.kit import Occasion
from tallybones.play.log import Entry, FollowUp
from tallybones.play.moves import Offer
from tallybones.play.referee import judged
from tallybones.play.roll_input import NeedsInput
from tallybones.play.state import State
from tallybones.play.values import Label, Name
from tallybones.rules.dice import RandomDice
from tallybones.rules.refusal import Refusal


def open_offers(state: State, entry: Entry) -> list[Offer[Any]]:
    """A roll's offers that have been neither taken nor made pointless by a change to the sheet."""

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


@dataclass(frozen=True)
class RollOnList(Offer[object]):
    """An offer to roll on a list. It is never saved, so it follows rulings and edited lists."""

    tag = "dice/roll-on-list"
    name: Name
    table: Label = ""  # that keeps it, if the device does not

    @property
    def choice(self) -> str:
        return f"list-{crc32(self.name.encode()):08x}"


def offers_on_lists(state: State, entry: Entry, own: Iterable[Offer[Any]]) -> list[Offer[Any]]:
    """The roll's `own` offers, then the lists tied to it: its table's, or else the device's."""
    table = state.tables.get(entry.table) if entry.table else None
    keepers = [*([(table.id, table.lists)] if table else []), ("", state.house.lists)]
    if any(kept.ties for _, lists in keepers for kept in lists):
        met = _occasions(entry)
        who = entry.who if state.characters.get(entry.who) else ""
        for keeper, lists in keepers:
            if tied := [(kept, each) for kept in lists for each in met if each.id in kept.ties]:
                replaced = {each.replaces for _, each in tied if each.replaces}
                offers = dict.fromkeys(RollOnList(who, kept.name, keeper) for kept, _ in tied)
                return [*(each for each in own if each.choice not in replaced), *offers]
    return list(own)


def _occasions(entry: Entry) -> list[Occasion]:
    """The occasions that a roll meets. It is judged again, since its verdict can hide a fumble."""
    game, move = find_game(entry.game), entry.ruled_move
    if game and move and not entry.report.is_total:
        with suppress(NeedsInput, Refusal):  # an imported roll may lack some of its dice
            resolution, _ = judged(entry, RandomDice())
            return [each for each in game.kit.occasions if each.test(move, resolution)]
    return []
