"""Bringing storage from an earlier format up to this one, in one save that is all or nothing."""

from dataclasses import replace

from tallybones.play.recorder import Keeper
from tallybones.play.seating import first_tables
from tallybones.saves.format_2 import with_events
from tallybones.saves.keys import LIVE
from tallybones.saves.store import Store


def upgrade(store: Store, keeper: Keeper) -> None:
    state, device = store.state, replace(store.device, upgrading_from=0)
    tables = first_tables(state, keeper.new_id).tables if store.upgrading_from == 1 else {}
    link: dict[str, str | None] = {}
    change = None
    if store.text(LIVE):
        from tallybones.live.format_2 import upgraded_in

        change, link = upgraded_in(store, keeper)
    change = replace(change or with_events(state, keeper), tables=tables)
    store.commit(change, replace(device, runs_table=device.runs_table or bool(tables)), more=link)
