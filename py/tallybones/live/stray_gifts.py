"""Gifts that one of their sheets can no longer follow, so that the others must go back."""

from collections.abc import Iterator

from tallybones.live.link_record import LinkedTable
from tallybones.live.page import GM, short
from tallybones.play.events import Event, EventKind, Shared
from tallybones.play.recorder import Recorder


def bounce(recorder: Recorder, linked: LinkedTable) -> None:
    for event in recorder.before.events.newest_first():
        is_shared_gift = event.kind is EventKind.GIFT and linked.link.shares(event)
        if is_shared_gift and event.shared and not event.bounced:
            for who in _left_behind(event, event.shared, linked):
                holder = recorder.state.holder(who)
                name = holder.name if holder else "Someone"
                recorder.bounce(event, f"{name}'s sheet is out of reach.")
                break


def _left_behind(event: Event, shared: Shared, linked: LinkedTable) -> Iterator[str]:
    me = short(linked.link.me)
    for who, account in event.accounts.items():
        is_kept_here = linked.speaks_for(who) and shared.keepers.get(who, me) == me
        if is_kept_here and account.left_with is not None:
            yield who
    # What the GM sends to a phone that then leaves goes on the GM's copy. A player's does not.
    last_word = shared.stood.by if shared.stood.revision else shared.author
    if linked.link.is_gm and last_word != GM:
        phones = {me, *map(short, linked.seats)}
        for who, phone in shared.keepers.items():
            has_it = who in event.accounts and event.accounts[who].landed
            if phone not in phones and has_it != event.stands:
                yield who
