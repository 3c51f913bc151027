"""Gifts whose two halves have come apart, because a sheet or its phone went out of reach."""

from collections.abc import Iterator

from tallybones.live.link_record import LinkedTable, LinkRecord
from tallybones.live.page import GM, short
from tallybones.play.events import Event, EventKind, Shared
from tallybones.play.recorder import Recorder
from tallybones.play.state import State


def bounce(recorder: Recorder, linked: LinkedTable) -> None:
    for event in _shared_gifts(recorder.before, linked.link):
        if event.shared and not event.bounced:
            for who in _left_behind(event, event.shared, linked):
                holder = recorder.state.holder(who)
                name = holder.name if holder else "Someone"
                recorder.bounce(event, f"{name}'s sheet is out of reach.")
                break


def called_off_for(state: State, link: LinkRecord, who: str) -> list[Event]:
    """Gifts that were reversed while a sheet's phone was gone. That phone may not have followed."""
    return [each for each in _shared_gifts(state, link) if each.bounced and who in each.targets]


def unconfirmed(state: State, link: LinkRecord) -> list[Event]:
    """A player's gifts, made or revised on this phone, that some other keeper has not followed."""

    def is_followed(gift: Event) -> bool:
        others = (account for who, account in gift.accounts.items() if who != link.who)
        return all(each.landed == gift.stands for each in others)

    ours = (e for e in _shared_gifts(state, link) if e.shared and _last_word(e.shared) == link.who)
    return [each for each in ours if not is_followed(each)]


def _shared_gifts(state: State, link: LinkRecord) -> Iterator[Event]:
    return (e for e in state.events.newest_first() if e.kind is EventKind.GIFT and link.shares(e))


def _last_word(shared: Shared) -> str:
    """Who last said whether it stands."""
    return shared.stood.by if shared.stood.revision else shared.author


def _left_behind(event: Event, shared: Shared, linked: LinkedTable) -> Iterator[str]:
    me = short(linked.link.me)
    for who, account in event.accounts.items():
        is_kept_here = linked.speaks_for(who) and shared.keepers.get(who, me) == me
        if is_kept_here and account.left_with is not None:
            yield who
    # What the GM sends to a phone that then leaves goes on the GM's copy. A player's does not.
    if linked.link.is_gm and _last_word(shared) != GM:
        phones = {me, *map(short, linked.seats)}
        for who, phone in shared.keepers.items():
            has_it = who in event.accounts and event.accounts[who].landed
            if phone not in phones and has_it != event.stands:
                yield who
