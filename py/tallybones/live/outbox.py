"""What a change on this phone means for the others: which events are shared, and their posts."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from tallybones.live.link_record import MOST_WAITING, LinkedTable, Slot
from tallybones.live.own_page import may_be_recalled, public_accounts
from tallybones.live.page import BATCH, GM, Rewording, Turn, short
from tallybones.play.character import Character
from tallybones.play.events import TOLD, Event, EventKind, Shared, Stamp
from tallybones.play.gifts import Part, Receive
from tallybones.play.journal import Audience
from tallybones.play.log import Entry
from tallybones.play.moves import Effect
from tallybones.play.packing import line_of
from tallybones.play.rows import filing_of, is_private, origin_of
from tallybones.play.rulings import is_judged_otherwise
from tallybones.play.sheet import Begin
from tallybones.play.state import Change, State
from tallybones.play.timeline import newest_first, timeline_of
from tallybones.play.tray import is_for_all_to_see
from tallybones.rules.refusal import Refusal

MOST_RECALLED = 1000  # rows
RECALLED_TEXT = 4000  # characters, after which a post takes no more rows


def is_a_players(effect: Effect[Any], player: str, table: str) -> bool:
    """Whether a player may do this to another's sheet with no roll.

    They may lay a lasting effect, hand something over, and take from the table's stash.
    """
    if isinstance(effect, Begin):
        return effect.effect.held_by in {"", player}
    return isinstance(effect, Receive) or (isinstance(effect, Part) and effect.who == table)


def _kept_elsewhere(name: str) -> Refusal:
    return Refusal("Link", f"{name}'s sheet is kept on another phone. Ask the GM.")


def _is_unchanged(event: Event, who: str) -> bool:
    return who in event.accounts and not event.accounts[who].back


class Outbox:
    """Works out the posts for one change. `own` is the saved state, and `seen` the view of it."""

    def __init__(self, own: State, seen: State, linked: LinkedTable) -> None:
        self._own, self._seen, self._linked = own, seen, linked
        self._owners = linked.owners
        self.link = linked.link

    def made_here(self, change: Change, *, checked: bool) -> Change:
        """What to save of an action, an undo or a redo. It refuses what the link does not allow.

        Unless it is `checked`, its changes to characters kept elsewhere are just left out.
        """
        events = dict(change.events)
        for event_id in sorted(events):
            if event := events[event_id]:
                old = self._seen.events.get(event_id)
                events[event_id] = (
                    self._revised(old, event, change) if old else self._new(event, change)
                )
        if checked:
            self._check_characters(change)
        change = replace(self._kept(change), events=events)
        self._tidy(change)
        return change

    def heard(self, change: Change, to_answer: Collection[str] = ()) -> Change:
        """Post what a change that other phones caused has done to the sheets kept here."""
        events = dict(change.events)
        for event_id in sorted(events):
            if not ((event := events[event_id]) and event.shared and self.link.shares(event)):
                continue
            if event.bounced and event.revision > event.shared.stood.revision:  # by this phone
                stood = Stamp(event.revision, self.link.person)
                events[event_id] = replace(event, shared=replace(event.shared, stood=stood))
                self._add(Slot(0, event_id, self._to(event)))
            else:
                old = None if event_id in to_answer else self._seen.events.get(event_id)
                self._post_accounts(old, event)
        self._tidy(change)
        return replace(change, events=events)

    def end_turn(self, turn: Turn) -> None:
        if not any(slot.ends == turn for slot, _ in self._linked.waiting):
            self._add(Slot(0, to=(short(self.link.invite.gm),), ends=turn))

    def redirect(self, event: Event, who: str, key: str) -> Event:
        """Send the GM's request or gift again, to the phone that has taken over a sheet."""
        if event.shared is None:
            return event
        revision, to = event.revision + 1, short(key)
        keepers = event.shared.keepers | {who: to}
        shared = replace(event.shared, keepers=keepers, ruled=Stamp(revision, GM))
        self._add(Slot(0, event.id, (to,)))
        return replace(event, revision=revision, shared=shared)

    def recall(self, key: str) -> None:
        """Send the open chapter's shared rows to a phone that is new, or has missed posts."""
        others = (e for e in self.link.outbox if not (e.recalls and e.to == (short(key),)))
        self.link = replace(self.link, outbox=tuple(others))
        timeline, players = timeline_of(self._own, self.link.table), self.link.seats.values()
        newest = newest_first(self._own, timeline, timeline.open_span)
        rows = list(
            islice((each for each in newest if may_be_recalled(each, players)), MOST_RECALLED)
        )
        batch: list[str] = []
        size = 0
        for row in reversed(rows):
            batch.append(row.id)
            size += len(line_of(row))
            if size > RECALLED_TEXT or row is rows[0]:
                self._add(Slot(0, to=(short(key),), recalls=tuple(batch)))
                batch, size = [], 0

    def resend(self, gifts: Iterable[Event], *also_to: str) -> None:
        """Post this phone's word on gifts again, for a phone that has changed its key since."""
        for gift in gifts:
            self._add(Slot(0, gift.id, (*self._to(gift), *map(short, also_to))))

    def reword(self, line: Event, text: str) -> None:
        """Send the others a new text for a line that is packed, if it is one that they share."""
        linked = self._linked
        if filing_of(line).journal == linked.table_id and not is_private(line):
            readers = tuple(short(key) for key in linked.others if key not in linked.displays)
            self._add(Slot(0, to=readers, rewords=Rewording(origin_of(line), text)))

    # Events

    def _new(self, event: Event, change: Change) -> Event:
        link, entry = self.link, change.log.get(event.id)
        self._check_allowed(event, entry)
        if not self._is_public(event, entry, change):
            return event
        stamp = Stamp(0, link.person)
        shared = Shared(event.id, short(link.invite.gm), link.person, stood=stamp, ruled=stamp)
        shared = replace(shared, veiled=bool(entry and self._is_about_unmet_foe(entry)))
        event = self._with_keepers(replace(event, shared=shared))
        to = self._to(event)
        for key in self._linked.others:
            if (
                short(key) in to
                and event.kind is not EventKind.TURN
                and sum(e == key for _, e in self._linked.waiting) >= MOST_WAITING
            ):
                name = self._linked.name_of(key)
                cause = (
                    f"{MOST_WAITING:,} changes are waiting for {name}. Reconnect that phone first."
                )
                raise Refusal("Link", cause)
        self.link = replace(link, rolled=link.rolled + bool(entry))
        self._add(Slot(0, event.id, to, is_first=True, rolled=self.link.rolled if entry else 0))
        return event

    def _revised(self, old: Event, event: Event, change: Change) -> Event:
        if not (event.shared and self.link.shares(event)):
            return event
        shared, stamp = event.shared, Stamp(event.revision, self.link.person)
        if event.undone != old.undone:
            shared = replace(shared, stood=stamp)
        was, entry = self._seen.log.get(event.id), change.log.get(event.id)
        if (was and entry and is_judged_otherwise(was, entry)) or event.written != old.written:
            shared = replace(shared, ruled=stamp)
        if shared is event.shared:
            self._post_accounts(old, event)
            return event
        event = self._with_keepers(replace(event, shared=shared))
        self._add(Slot(0, event.id, self._to(event)))
        return event

    def _post_accounts(self, old: Event | None, event: Event) -> None:
        accounts = public_accounts(event, self._linked)
        has_news = old is None or (public_accounts(old, self._linked), old.won) != (
            accounts,
            event.won,
        )
        is_retold = self.link.is_gm and old is not None and old.summary != event.summary
        if (accounts and has_news) or is_retold:
            self._add(Slot(0, event.id))

    def _check_allowed(self, event: Event, entry: Entry | None) -> None:
        link = self.link
        if entry and entry.who in self._owners and not link.is_gm:
            raise Refusal("Who", f"{self._name(entry.who)} is rolled for on another phone.")
        for who in filter(self._owners.__contains__, event.targets):
            name = self._name(who)
            if entry and entry.secret and not (link.is_gm and _is_unchanged(event, who)):
                cause = f"it stays on this phone, so it cannot change {name}'s sheet."
                raise Refusal("Secret roll", cause)
            effects, table = event.effects_on(who), self._linked.table_id
            if not (link.is_gm or entry or all(is_a_players(e, link.who, table) for e in effects)):
                raise _kept_elsewhere(name)

    def _is_public(self, event: Event, entry: Entry | None, change: Change) -> bool:
        link = self.link
        if event.kind is EventKind.RELEASE or (entry and entry.secret) or link.is_display:
            return False
        is_the_tables = link.is_gm and link.table in event.targets and event.kind in TOLD
        if event.written or event.summary or event.kind is EventKind.SCENE or is_the_tables:
            return filing_of(event).journal == self._linked.table_id and not is_private(event)
        if event.request or event.answers or any(who in self._owners for who in event.targets):
            return True
        if entry:
            return self._is_at_the_table(entry) and not self._is_about_unmet_foe(entry)
        old, new = self._seen.characters.get(link.who), change.characters.get(link.who)
        is_own = link.who in event.targets
        return bool(is_own and old and new and old.sheet.public() != new.sheet.public())

    def _is_about_unmet_foe(self, entry: Entry) -> bool:
        return self.link.is_gm and filing_of(entry).audience is Audience.NONE

    def _is_at_the_table(self, entry: Entry) -> bool:
        """Whether a roll was made at this table, in its game or the tray."""
        link = self.link
        if not (entry.game == link.invite.game or is_for_all_to_see(entry)):
            return False
        if entry.who and not link.is_gm:
            return entry.who == link.who
        return entry.table == self._linked.table_id or not (entry.table or entry.who)

    def _with_keepers(self, event: Event) -> Event:
        """The event with each sheet tied to its phone, so no later phone takes it again."""
        if event.shared is None:
            return event
        phones = dict(self._owners)
        if not self.link.is_gm:
            phones[self.link.who] = self.link.me
        elif event.shared.author:  # a foe that the GM's ruling has brought into a player's roll
            phones = dict.fromkeys(event.targets, self.link.me) | phones
        named = [event.who] if event.request else event.targets
        keepers = {who: short(phones[who]) for who in named if who in phones}
        return replace(event, shared=replace(event.shared, keepers=keepers | event.shared.keepers))

    def _to(self, event: Event) -> tuple[str, ...]:
        phones = event.shared.keepers.values() if event.shared else ()
        return tuple(sorted(set(phones) - {short(self.link.me)}))

    # Slots

    def _add(self, slot: Slot) -> None:
        link = self.link

        def is_outdated(old: Slot) -> bool:
            return (
                bool(old.event)
                and (old.event, old.to) == (slot.event, slot.to)
                and not old.is_first
            )

        kept = link.outbox if slot.is_first else (e for e in link.outbox if not is_outdated(e))
        numbered = replace(slot, edition=link.edition + 1)
        self.link = replace(link, outbox=(*kept, numbered), edition=numbered.edition)

    def _tidy(self, change: Change) -> None:
        """Drop the slots that every phone has taken. The latest few stay, for newcomers."""
        link = self.link
        everyone = min((link.peer(key).has for key in self._linked.others), default=link.edition)
        floor = min(everyone, link.edition - BATCH)
        dropped = {event_id for event_id, event in change.events.items() if event is None}
        waiting = {slot.edition for slot, _ in self._linked.waiting}
        kept = tuple(
            slot
            for slot in link.outbox
            if slot.edition > floor
            and (slot.event not in dropped if slot.event else slot.edition in waiting)
        )
        if len(kept) < len(link.outbox):
            gone = (slot.edition for slot in link.outbox if slot.event in dropped)
            self.link = replace(link, outbox=kept, dropped=max((link.dropped, *gone)))

    # All that is not an event

    def _name(self, who: str) -> str:
        character = self._seen.characters.get(who)
        return character.name if character else "Someone"

    def _check_characters(self, change: Change) -> None:
        for who, new in change.characters.items():
            if who not in self._owners:
                continue
            name = self._name(who)
            if not self.link.is_gm:
                raise _kept_elsewhere(name)
            if new is None:
                raise Refusal("Link", f"{name}'s phone is linked. Remove it from the table first.")
            if new.name != name:
                raise Refusal("Name", f"only {name}'s own phone can change it.")

    def _kept(self, change: Change) -> Change:
        link, table_id = self.link, self._linked.table_id
        if change.characters.get(link.who, True) is None:
            raise Refusal("Link", f"{self._name(link.who)} is at a linked table. Leave it first.")
        characters = {k: new for k, new in change.characters.items() if k not in self._owners}
        tables = dict(change.tables)
        if link.is_gm:
            if tables.get(table_id, True) is None:
                raise Refusal("Link", "this table's phones are linked. Unlink them first.")
            characters |= self._as_the_gm_keeps(change)
        elif table := tables.pop(table_id, None):
            self.link = replace(link, aim=table.aim(link.who))
        return replace(change, characters=characters, tables=tables)

    def _as_the_gm_keeps(self, change: Change) -> Iterator[tuple[str, Character[Any]]]:
        """The change, with players' seats and notes saved on the GM's own copies."""
        for who, new in change.characters.items():
            if who in self._owners and new and (copy := self._own.characters.get(who)):
                noted = replace(copy, seat=new.seat, notes=new.notes)
                if noted != copy:
                    yield who, noted
