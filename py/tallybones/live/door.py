"""The GM's door: who is given a seat, with which version of their sheet, and who loses one."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from tallybones.live import seats, stray_gifts
from tallybones.live.link_record import LinkedTable, LinkRecord
from tallybones.live.outbox import Outbox
from tallybones.live.own_page import as_on_a_page
from tallybones.live.page import GM, MOST_DISPLAYS, MOST_SEATS, Page, Renaming, short
from tallybones.live.requests import open_requests
from tallybones.play.character import Character, Seat
from tallybones.play.events import EventKind, ReplaceSheet, Stamp
from tallybones.play.history import Action, recorded
from tallybones.play.lineage import Relation
from tallybones.play.recorder import Keeper, Recorder
from tallybones.play.state import Change, Revision, State
from tallybones.rules.refusal import Refusal

FORMER_KEPT = 50


class Version(StrEnum):
    GMS = "gm"
    PHONES = "phone"


class Door:
    """Works out one change of seats. `link` and `change` are then saved together.

    `own` is the saved state, and `seen` has on each sheet what is on its way to it.
    """

    def __init__(self, own: State, seen: State, linked: LinkedTable, keeper: Keeper) -> None:
        self._own, self._seen, self._linked, self._keeper = own, seen, linked, keeper
        self.link = linked.link
        self.change = Change()

    def copy_of(self, who: str) -> Character[Any] | None:
        """The GM's version of a sheet, with whatever its phone has yet to take."""
        if who not in self._linked.owners:
            return self._own.characters.get(who)
        return seats.taken_over(self._own, self._seen, [who], self._keeper.new_id()).get(who)

    def may_enter(self, page: Page) -> bool:
        """Whether the phone is let in without the GM's word."""
        if page.is_display:
            return len(self.link.displays) < MOST_DISPLAYS
        return bool(page.character and seats.may_sit(self._own, self.link, page.character))

    def let_display_in(self, key: str) -> None:
        self.link = replace(self.link, displays=(*self.link.displays, key))

    def seat(
        self, key: str, sent: Character[Any], chosen: Version | None = None, *, asked: bool
    ) -> None:
        """Seat a phone in place of any that had its sheet. Unless `chosen`, the newer one wins.

        `asked` says that the GM tapped for it, and so can undo the choice of sheet with Undo.
        """
        here, old = self.copy_of(sent.id), self._linked.owners.get(sent.id)
        if here and (here.seat is Seat.FOE or here.game != sent.game):
            raise Refusal("Phone", f"{here.name} is not a player's to take.")
        if not old and len(self.link.seats) >= MOST_SEATS:
            raise Refusal("Phones", f"a table links {MOST_SEATS} players at most.")
        relation = seats.relation(here, sent) if here else Relation.NEWER
        if relation is Relation.DIVERGED and chosen is None:
            raise Refusal("Sheet", "it has changed on both phones. Choose which to keep.")
        is_gms = relation is Relation.OLDER or (
            relation is Relation.DIVERGED and chosen is Version.GMS
        )
        owed = [each for each in open_requests(self._seen, self._linked) if each.who == sent.id]
        if old:
            self._shut_out(old)
        link = replace(self.link, seats=self.link.seats | {key: sent.id})
        name = seats.name_at(self._own, link, here if here and is_gms else sent)
        if name != sent.name:
            link = replace(link, names=link.names | {short(key): Renaming(sent.name, name)})

        own = self._own.after(self.change)
        outbox = Outbox(own, own, LinkedTable(link, self._linked.pages))
        # The gifts go first, so that the GM's copy, if it is sent, has the last word.
        gifts = stray_gifts.touching(own, link, sent.id)
        outbox.resend(gifts, key)
        unsent = [] if is_gms else [e for e in gifts if stray_gifts.is_owed_by_the_gm(e, sent.id)]
        redirected = {each.id: outbox.redirect(each, sent.id, key) for each in (*unsent, *owed)}
        change = Change()
        if here and relation in {Relation.OLDER, Relation.DIVERGED}:
            keeper = replace(
                self._keeper, elsewhere={**self._keeper.elsewhere, sent.id: short(key)}
            )
            change = _copy_sent(own, keeper, outbox, here, is_kept=is_gms, asked=asked)
        outbox.recall(key)
        self.link = outbox.link
        self.change = replace(
            change,
            characters={**self.change.characters, **change.characters},
            events={**change.events, **redirected},
        )

    def unseat(self, *keys: str) -> None:
        """Take phones' seats away, and say what becomes of anything that waited for them."""
        linked = self._linked
        asked = {each.who for each in open_requests(self._seen, linked)}
        for key in keys:
            name = linked.name_of(key)
            if any(to == key and self._changes_a_sheet(slot.event) for slot, to in linked.waiting):
                news = f"What {name}'s phone had not yet taken is on your copy of the sheet."
                self.link = self.link.with_news(news)
            if self.link.seats.get(key) in asked:
                self.link = self.link.with_news(f"The roll that {name} owed is dropped.")
            self._shut_out(key)

    def _changes_a_sheet(self, event_id: str) -> bool:
        event = self._own.events.get(event_id)
        return bool(event and event.effects)

    def _shut_out(self, key: str) -> None:
        link = self.link
        ids = [link.seats[key]] if key in link.seats else []
        taken = seats.taken_over(self._own, self._seen, ids, self._keeper.new_id())
        self.change = Change({**self.change.characters, **taken})
        self.link = replace(
            turned_away(link, key),
            seats={each: who for each, who in link.seats.items() if each != key},
            names={each: name for each, name in link.names.items() if each != short(key)},
            displays=tuple(each for each in link.displays if each != key),
            peers={each: peer for each, peer in link.peers.items() if each != key},
        )


def turned_away(link: LinkRecord, key: str) -> LinkRecord:
    return replace(link, former=(*link.former, key)[-FORMER_KEPT:])


def _copy_sent(
    own: State, keeper: Keeper, outbox: Outbox, copy: Character[Any], *, is_kept: bool, asked: bool
) -> Change:
    """The event that puts the GM's copy on a phone, and the step that undoes that choice.

    If the phone's sheet is kept, the event is sent undone, so that either phone can bring it back.
    """
    recorder = Recorder(own, keeper)
    replacing = ReplaceSheet(copy.id, as_on_a_page(copy))
    event = recorder.happen(EventKind.BY_HAND, copy.id, "the GM's copy of the sheet", replacing)
    label = f"Kept {'your' if is_kept else 'their'} version of {copy.name}"
    action = Action(label, recorder.change(), theirs=not asked)
    change = outbox.made_here(recorded(own, action, keeper), checked=False)
    made = change.events[event.id]
    if is_kept or not (made and made.shared):
        return change
    undone = replace(made, undone=True, revision=1, shared=replace(made.shared, stood=Stamp(1, GM)))
    bringing_back = (Revision(event.id, undone=False),)
    steps = {k: step and replace(step, revisions=bringing_back) for k, step in change.steps.items()}
    return replace(change, events={**change.events, event.id: undone}, steps=steps)
