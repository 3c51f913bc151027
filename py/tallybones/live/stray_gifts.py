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


def touching(state: State, link: LinkRecord, who: str) -> list[Event]:
    """The gifts to or from a sheet, oldest first."""
    return [each for each in _shared_gifts(state, link) if who in each.targets][::-1]


def is_owed_by_the_gm(gift: Event, who: str) -> bool:
    """Whether the GM made it, and the sheet's phone never said that it had arrived."""
    is_the_gms = bool(gift.shared and gift.shared.author == GM and who in gift.shared.keepers)
    return is_the_gms and gift.stands and not gift.accounts[who].landed


def ruled_here(state: State, link: LinkRecord) -> list[Event]:
    """The gifts on which this phone has had the last word, oldest first."""
    gifts = _shared_gifts(state, link)
    return [e for e in gifts if e.shared and _last_word(e.shared) == link.person][::-1]


def unconfirmed(state: State, link: LinkRecord) -> list[Event]:
    """A player's gifts, made or revised on this phone, that some other keeper has not followed."""

    def is_followed(gift: Event) -> bool:
        others = (account for who, account in gift.accounts.items() if who != link.who)
        return all(each.landed == gift.stands for each in others)

    return [each for each in ruled_here(state, link) if not is_followed(each)]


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
