"""Adding events to the record and revising them, with every sheet kept in step."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tallybones.play import archive, concentration
from tallybones.play.character import Character, Characters
from tallybones.play.events import MAX_EVENTS, Account, Event, EventKind
from tallybones.play.house import House
from tallybones.play.log import MAX_ROLLS, Entry, FollowUp
from tallybones.play.moves import Effect, Offer
from tallybones.play.replay import Describe, account_of, applied, replayed, rewound
from tallybones.play.rows import Row, filing_of
from tallybones.play.sheet import End
from tallybones.play.state import Change, Changed, Overlaid, State
from tallybones.play.stores import Stores
from tallybones.play.tables import Table
from tallybones.play.timeline import timeline_of
from tallybones.rules.refusal import Refusal

AT_ONCE = 20  # rows are packed some at a time, since each packing rewrites a bundle


@dataclass(frozen=True)
class Keeper:
    """This phone, as the keeper of the record."""

    new_id: Callable[[], str]
    now: int
    describe: Describe
    # The fields below matter only at a linked table.
    elsewhere: Mapping[str, str] = field(default_factory=dict)  # by sheet, the phone that keeps it
    table: str = ""
    is_guest: bool = False  # on a player's phone
    waiting: Collection[str] = ()  # the events that other phones have yet to take

    def shows(self, offer: Offer[Any], entry: Entry) -> bool:
        """Whether this phone shows one of a roll's offers.

        The GM's choices go to the GM. Others go to the sheet's keeper, and to a GM who rolled.
        """
        heard = entry.heard
        if offer.is_gms and self.table and entry.table == self.table and not entry.secret:
            return not self.is_guest
        if offer.who in self.elsewhere:
            return not (heard or self.is_guest)
        return bool(offer.who) or not heard


def sent_on(name: str) -> Account:
    """The account of a sheet on another phone, until that phone says what happened to it."""
    return Account(name, notes=(f"Sent on to {name}",))


class Recorder:
    """Builds one `Change`. `state` always shows it as far as it has got, and nothing is saved."""

    def __init__(self, state: State, keeper: Keeper, change: Change | None = None) -> None:
        self.keeper = keeper
        self._begun = change = change or Change()
        self._characters, self._rolls = dict(change.characters), dict(change.log)
        self._events, self._tables = dict(change.events), dict(change.tables)
        self._journals, self._bundles = dict(change.journals), dict(change.bundles)
        self._foreseen: dict[str, Character[Any]] = {}  # sheets kept elsewhere, as they should be
        self._due: dict[str, str] = {}  # by character, the earliest event to apply again
        self.before = state
        self._checked: dict[str, Character[Any] | None] = {}  # as their concentration last stood
        foreseen = replace(state, characters=Overlaid(state.characters, self._foreseen))
        self.state = foreseen.after(
            Change(
                self._characters,
                self._rolls,
                tables=self._tables,
                events=self._events,
                journals=self._journals,
                bundles=self._bundles,
            )
        )

    @property
    def house(self) -> House:
        return self._begun.house or self.before.house

    def change(self) -> Change:
        self.settle()
        return replace(
            self._begun,
            characters=dict(self._characters),
            log=dict(self._rolls),
            tables=dict(self._tables),
            events=dict(self._events),
            journals=dict(self._journals),
            bundles=dict(self._bundles),
        )

    def put(self, change: Change) -> None:
        """Add a change to anything but events: names, seats, tables and the rolls' entries."""
        self._characters |= change.characters
        self._rolls |= change.log
        self._tables |= {key: new and self._with_stores(new) for key, new in change.tables.items()}
        self._journals |= change.journals
        self._bundles |= change.bundles
        self._begun = replace(self._begun, house=change.house or self._begun.house)

    def _with_stores(self, table: Table) -> Table:
        """The table with its stores as the events so far have left them, unless it is an import."""
        old = self.state.tables.get(table.id)
        if old and old.stores is not table.stores and old.stores.since == table.stores.since:
            return replace(table, stores=old.stores)
        return table

    def _keep(self, holder: Character[Any]) -> None:
        if isinstance(holder.sheet, Stores) and (table := self.state.tables.get(holder.id)):
            stores = replace(holder.sheet, since=holder.since)
            self._tables[table.id] = replace(table, stores=stores)
        else:
            self._characters[holder.id] = holder

    def put_roll(self, entry: Entry) -> None:
        self._rolls[entry.id] = entry

    # New events

    def happen(self, kind: EventKind, who: str, title: str, *effects: Effect[Any]) -> Event:
        return self.add(Event(self.keeper.new_id(), kind, self.keeper.now, who, title, effects))

    def add(self, event: Event) -> Event:
        """Apply an event that is made here and now. One that does not fit is refused."""
        for who in event.targets:
            if (character := self.state.holder(who)) is None:
                continue
            is_kept = who not in self.keeper.elsewhere
            if not is_kept and self.keeper.is_guest and event.kind is EventKind.ROLL:
                event = event.with_account(who, sent_on(character.name))
                continue
            sheet, misfit = applied(character.sheet, event.effects_on(who))
            if misfit and event.kind is EventKind.GIFT:
                raise Refusal(character.name, misfit.cause)
            if misfit:
                raise misfit
            account = account_of(event, character, character.sheet, sheet, self.keeper.describe)
            event = event.with_account(who, account)
            if account.back and is_kept:
                self._keep(replace(character, sheet=sheet))
            elif account.back:
                self._foreseen[who] = replace(character, sheet=sheet)
        self._events[event.id] = event
        return event

    def note(self, event: Event) -> None:
        """Save a change to an event that leaves its effects on the sheets kept here as they are."""
        self._events[event.id] = event

    # Revisions

    def revise(self, event: Event, *, heard: bool = False) -> None:
        """Put `event` in the place of its earlier revision, or in its own place if it has none.

        It is `heard` if another phone revised it.
        """
        old = self.state.events.get(event.id)
        if request := self.state.events.get(event.answers):
            is_blow = bool(request.request and request.request.is_blow)
            event = replace(event, void=is_blow and not request.stands)
        for who in event.targets:
            was = old.effects_on(who) if old else ()
            if event.effects_on(who) != was:
                event = self._reaching(event, who, was, heard=heard)
        self._events[event.id] = event
        if old and old.stands != event.stands:
            self._pass_on(event)

    def bounce(self, event: Event, why: str) -> None:
        """Reverse whether an event stands, as when one of a gift's sheets could not follow."""
        reverse = replace(event, undone=not event.undone, struck_by=None, bounced=why)
        self.revise(replace(reverse, revision=event.revision + 1))

    def holds_back(self, event: Event) -> str:
        """For a gift that cannot be revised whole: the name on a sheet that would not follow."""
        for who, account in event.accounts.items() if event.kind is EventKind.GIFT else ():
            holder = self.state.holder(who)
            if holder is None or not self._can_reach(holder, event):
                return account.name
        return ""

    def _reaching(
        self, event: Event, who: str, was: tuple[Effect[Any], ...], *, heard: bool
    ) -> Event:
        """Marks the sheet of `who` for replay or, if it cannot follow, marks the event."""
        character, account = self.state.holder(who), event.accounts.get(who)
        if character is None and account is None:
            return event
        account = account or Account(character.name if character else "")
        if character is None or not self._can_reach(character, event):
            return self._left_behind(event, who, account, was)
        if who not in self.keeper.elsewhere:
            self._due[who] = min(event.id, self._due.get(who, event.id))
            return event
        # After a ruling made here, the old words are false until the keeper sends new ones.
        if event.effects_on(who) and (who not in event.accounts or (was and not heard)):
            account = replace(sent_on(account.name), back=account.back, landed=account.landed)
        return event.with_account(who, replace(account, left_with=None))

    def _can_reach(self, character: Character[Any], event: Event) -> bool:
        if phone := self.keeper.elsewhere.get(character.id):
            return bool(event.shared and event.shared.keepers.get(character.id, phone) == phone)
        return event.id >= max(character.since, self.oldest_in_reach)

    @property
    def oldest_in_reach(self) -> str:
        """The id of the oldest event that can be revised. Older ones only wait to be sent."""
        return next(iter(self.before.events.ids[-MAX_EVENTS:]), "")

    @staticmethod
    def _left_behind(
        event: Event, who: str, account: Account, was: tuple[Effect[Any], ...]
    ) -> Event:
        has = was if account.left_with is None else account.left_with
        left_with = None if has == event.effects_on(who) else has
        return event.with_account(who, replace(account, left_with=left_with))

    def _pass_on(self, event: Event) -> None:
        """What follows from an event that has been taken back, or brought back."""
        if event.after:
            self.mark_taken(event.after)
        if event.request:
            for each in self.state.events_since(event.id):
                if each.answers == event.id:
                    self.revise(each)
        self.check_follow_ups(event.id)

    def mark_taken(self, follow_up: FollowUp) -> None:
        """Mark whether an offer is taken. It is while an event that took it stands."""
        if entry := self.state.rolls.get(follow_up.entry):
            taken = {each: True for each in entry.taken if each != follow_up.choice}
            takers = (each for each in self.state.events_since(entry.id) if each.after == follow_up)
            if any(each.stands and not each.stranded for each in takers):
                taken[follow_up.choice] = True
            self._rolls[entry.id] = replace(entry, taken=taken)

    def check_follow_ups(self, roll_id: str) -> None:
        """Mark what was done on an offer that the roll no longer makes. It stays done."""
        entry = self.state.log.get(roll_id)
        made = {(e.choice, e.who) for e in entry.offers} if entry and not entry.undone else set()
        for each in self.state.events_since(roll_id):
            if each.after and each.after.entry == roll_id and each.effects:
                stranded = (each.after.choice, each.who) not in made
                if stranded != each.stranded:
                    self._events[each.id] = replace(each, stranded=stranded)
                    self.mark_taken(each.after)
            elif each.cue and roll_id in each.cue.rolls:
                rolls = filter(None, map(self.state.log.get, each.cue.rolls))
                stranded = not any(roll.passed is each.cue.passed for roll in rolls)
                if stranded != each.stranded:
                    self._events[each.id] = replace(each, stranded=stranded)

    def offers_left(self, offers: Iterable[Offer[Any]], entry: Entry) -> tuple[Offer[Any], ...]:
        """Those of a roll's offers that are for this phone, and that the sheets leave room for."""
        self.settle()

        def has_lapsed(offer: Offer[Any]) -> bool:
            owner = self.state.characters.get(offer.who)
            return bool(owner and offer.choice not in entry.taken and offer.lapsed(owner.sheet))

        return tuple(e for e in offers if self.keeper.shows(e, entry) and not has_lapsed(e))

    # Sheets

    def settle(self) -> None:
        """Bring every sheet kept here into line with its events and with others' concentration."""
        while self._due or self._unchecked():
            while self._due:
                self._replay(*self._due.popitem())
            changed, after = self._unchecked(), self.state.characters.get
            before = self._as_last_checked()
            self._checked |= {who: after(who) for who in changed}
            for who in changed:
                self.release(list(concentration.lapsed(before, after, who)))
                self.resume(list(concentration.resumed(before, after, who)))

    def _unchecked(self) -> list[str]:
        checked = self._checked
        return [
            who
            for who, new in self._characters.items()
            if who not in checked or checked[who] is not new
        ]

    def _as_last_checked(self) -> Characters:
        return Changed(self.before.characters, dict(self._checked)).get

    def _replay(self, who: str, first: str) -> None:
        if (character := self.state.holder(who)) is None:
            return
        events = [each for each in self.state.events_since(first) if who in each.targets]
        try:
            earlier = rewound(character, events)
        except Refusal:  # one of the events since was damaged, and has been set aside
            self._keep(replace(character, since=self.keeper.new_id()))
            account = events[0].accounts.get(who) or Account(character.name)
            self._events[first] = events[0].with_account(who, replace(account, left_with=()))
            return
        after, accounts = replayed(earlier, events, self.keeper.describe)
        for event in events:
            if accounts[event.id] != event.accounts.get(who):
                self._events[event.id] = event.with_account(who, accounts[event.id])
        if after != character:
            self._keep(after)
        for event in events:
            account = accounts[event.id]
            if event.kind is EventKind.GIFT and account.misfit and not event.bounced:
                cause = account.misfit.partition(": ")[2]
                self.bounce(event.with_account(who, account), f"{character.name}: {cause}")
                return  # this sheet is due again, and the later gifts may fit once this one is off

    def release(self, endings: Iterable[End]) -> None:
        """End effects that concentration no longer keeps up, on the sheets that are kept here."""
        for end in endings:
            is_kept = end.who not in self.keeper.elsewhere
            if is_kept and concentration.is_borne(self.state.characters.get, end):
                self.happen(EventKind.RELEASE, end.who, "", end)

    def resume(self, endings: Iterable[End]) -> None:
        """Take back the latest such ending of each effect, if there is one."""
        for end in endings:
            latest = self.state.events.newest_first()
            for event in latest if end.who not in self.keeper.elsewhere else ():
                if event.kind is EventKind.RELEASE and event.stands and event.effects == (end,):
                    self.revise(replace(event, undone=True))
                    break

    def rewind(self, who: str, to: str) -> None:
        """Take a sheet back to the id `to`, so that it can be replaced there. See `catch_up`."""
        if (character := self.state.characters.get(who)) and who not in self.keeper.elsewhere:
            events = [
                each
                for each in self.state.events_since(max(to, character.since))
                if who in each.accounts
            ]
            self._characters[who] = rewound(character, events)
            for event in events:
                account = replace(event.accounts[who], back=(), left_with=())
                self._events[event.id] = event.with_account(who, account)

    def catch_up(self, who: str) -> None:
        """Apply the events that a sheet missed while it was deleted or replaced."""
        if (character := self.state.characters.get(who)) and who not in self.keeper.elsewhere:
            for event in self.state.events_since(max(character.since, self.oldest_in_reach)):
                if (account := event.accounts.get(who)) and account.left_with is not None:
                    self._due[who] = event.id
                    return

    def pack_the_oldest(self) -> None:
        """Keep to the limits. What goes is packed into its journal, if it is worth telling.

        A roll outlives its event, with that event's last words, while its chapter is open.
        """
        self.settle()
        state, roll_ids = self.state, self.state.rolls.ids
        old = [each for each in state.events.ids[:-MAX_EVENTS] if each not in self.keeper.waiting]
        over = set(roll_ids[:-MAX_ROLLS])
        if max(len(old), len(over)) < AT_ONCE:
            return
        eventless = (each for each in roll_ids[: 2 * AT_ONCE] if not state.events.get(each))
        rows: list[Row] = [each for each in map(state.events.get, old) if each and each.filed]
        for entry in filter(None, map(state.log.get, sorted({*over, *old, *eventless}))):
            filing = filing_of(entry)
            if entry.id in over or filing.place not in timeline_of(state, filing.journal).open_span:
                rows.append(entry)
                self._rolls[entry.id] = None
            elif entry != state.rolls.get(entry.id):
                self._rolls[entry.id] = entry
        self._events |= dict.fromkeys(old)
        rows.sort(key=lambda each: each.id)
        self._bundles |= archive.packed_away(state, rows, self.keeper.new_id)
