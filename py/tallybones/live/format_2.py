"""A link of format 2, whose phones sent letters, as one whose phones share events.

Both phones name a letter or a roll by its sender and its number. So each makes the same event of
it on its own, and one that was still waiting lands once, whichever phone updates first.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tallybones.games import game_of
from tallybones.live.link_record import LETTERS, ROLLS, LinkRecord, Peer, Slot, name_of_person
from tallybones.live.page import GM, Turn, short
from tallybones.live.saved_link import SavedLink
from tallybones.play.codec import TAG, field_from_json, from_json
from tallybones.play.events import Account, Event, EventKind, SentMove, SentRequest, Shared, Stamp
from tallybones.play.log import Ruling
from tallybones.play.moves import Effect
from tallybones.play.places import Place
from tallybones.play.recorder import Keeper, Recorder
from tallybones.play.shapes import shapes
from tallybones.play.state import Change, Revision, State
from tallybones.saves import format as save_format
from tallybones.saves.format_2 import effects_between, with_events
from tallybones.saves.keys import LIVE
from tallybones.saves.store import Store

Json = dict[str, Any]

# Effects went by their module paths. Any other is known by the difference that it was to make.
TAGS = {
    "play.sheet.Begin": "begin",
    "play.sheet.KeepUp": "keep-up",
    "play.sheet.End": "end",
    "play.sheet.Gain": "gain",
    "play.sheet.PassRound": "pass-round",
    "play.sheet.LeaveFight": "leave-fight",
    "play.rbf.effects.Hurt": "rbf/hurt",
    "play.rbf.effects.Restore": "rbf/restore",
    "play.monster.effects.Spend": "monster/spend",
    "play.monster.effects.Split": "monster/split",
    "play.monster.effects.Hit": "monster/hit",
    "play.sof.effects.TakeWound": "sof/take-wound",
    "play.sof.effects.Heal": "sof/heal",
}


def origin_of(series: str, key: str, number: int) -> str:
    return f"{series}{key[:9]}{number:07x}"


def bare_link(old: Json) -> LinkRecord:
    """A link of format 2 with its keys, seats and counts, and nothing yet in its outbox."""
    gone = {"peers", "sent", "letters", "taken", "posted", "edition", "digest"}
    link = from_json(
        LinkRecord, {name: part for name, part in old.items() if name not in gone}, "Link"
    )
    peers = {}
    for key, peer in old.get("peers", {}).items():
        counts = {LETTERS: peer.get("letter", 0), ROLLS: peer.get("rolled", 0)}
        latest = {series: origin_of(series, key, count) for series, count in counts.items()}
        peers[key] = Peer(peer.get("heard", 0), rolled=counts[ROLLS], latest=latest)
    return replace(link, peers=peers)


def upgraded_in(store: Store, keeper: Keeper) -> tuple[Change | None, dict[str, str | None]]:
    """What to save in place of the steps and the link. Nothing, if the link cannot be read."""
    saved = SavedLink(store)
    try:
        old = save_format.loads(store.text(LIVE) or "", "Link")["data"]
        link = bare_link(old)
        kept = None if link.is_gm else saved.kept(link.invite.gm)
        seats = kept.page.board.seats if kept and kept.page.board else link.seats
        change, link = upgraded(store.state, keeper, old, seats)
    except (AttributeError, LookupError, TypeError, ValueError):  # the phone is then not linked
        return None, {}
    return change, saved.link_text(link)


def upgraded(
    state: State, keeper: Keeper, old: Json, seats: dict[str, str]
) -> tuple[Change, LinkRecord]:
    """The steps and the link, upgraded together. `seats` says whose sheet each phone keeps."""
    sent_on = {each.get("about", "") for each in old.get("sent", ())}
    upgrade = _Upgrade(Recorder(state, keeper, with_events(state, keeper, sent_on)), old, seats)
    upgrade.rolls()
    upgrade.letters_taken()
    upgrade.letters_sent()
    return upgrade.result()


class _Upgrade:
    def __init__(self, recorder: Recorder, old: Json, seats: dict[str, str]) -> None:
        self._recorder, self._old, self._link = recorder, old, bare_link(old)
        self._people = {**seats, self._link.invite.gm: GM, self._link.me: self._link.person}
        begun = recorder.change()
        self._steps = {k: step for k, step in {**begun.steps, **begun.undone}.items() if step}
        self._undone = set(begun.undone)
        self._slots: list[Slot] = []

    def result(self) -> tuple[Change, LinkRecord]:
        change = self._recorder.change()
        steps, undone = (
            {k: self._steps.get(k) for k in ids} for ids in (change.steps, change.undone)
        )
        outbox = tuple(replace(slot, edition=n) for n, slot in enumerate(self._slots, 1))
        link = replace(self._link, outbox=outbox, edition=len(outbox))
        return replace(change, steps=steps, undone=undone), link

    def _shared(self, series: str, key: str, number: int, revision: int = 0) -> Shared:
        person = self._people.get(key, key[:18])
        name = name_of_person(self._recorder.state.characters.get, person)
        return Shared(
            origin_of(series, key, number),
            short(self._link.invite.gm),
            person,
            "" if key == self._link.me else name,
            Stamp(revision, person),
            Stamp(revision, person),
        )

    def _blank(self, kind: EventKind, who: str, title: str = "") -> Event:
        keeper = self._recorder.keeper
        return Event(keeper.new_id(), kind, keeper.now, who, title)

    def rolls(self) -> None:
        """Share old rolls. An edition becomes a revision, so a phone takes only what it lacks."""
        me = self._link.me
        for posted in sorted(self._old.get("posted", ()), key=lambda each: each["serial"]):
            shared = self._shared(ROLLS, me, posted["serial"], posted["edition"])
            if self._share_roll(posted["entry"], shared, self._old["edition"]):
                self._slots.append(Slot(0, posted["entry"], is_first=True, rolled=posted["serial"]))
        for key, peer in self._old.get("peers", {}).items():
            for serial, entry_id in peer.get("entries", {}).items():
                edition = peer.get("edition", 0)
                self._share_roll(entry_id, self._shared(ROLLS, key, int(serial), edition), edition)

    def _share_roll(self, entry_id: str, shared: Shared, revision: int) -> bool:
        state = self._recorder.state
        if (entry := state.rolls.get(entry_id)) is None:
            return False
        row = Event(
            entry.id, EventKind.ROLL, entry.time, entry.who, undone=entry.undone, row_only=True
        )
        event = state.events.get(entry_id) or row
        if self._link.who in event.targets:
            shared = replace(shared, keepers={self._link.who: short(self._link.me)})
        self._recorder.note(replace(event, revision=revision, shared=shared))
        return True

    def letters_taken(self) -> None:
        events = self._recorder.state.events
        for taken in self._old.get("taken", ()):
            who, fate, step = taken.get("who", ""), taken["fate"], taken.get("step", "")
            shared = self._shared(LETTERS, taken["sender"], taken["n"])
            shared = replace(shared, keepers={who: short(self._link.me)})
            if step in self._steps and "ask" not in taken:
                self._steps[step] = replace(self._steps[step], theirs=True)
            if fate == "recalled":  # a step of its own took it back. Its sender may yet redo it.
                shared = replace(shared, stood=Stamp(1, shared.author), ruled=None)
                event = replace(self._blank(EventKind.EDIT, who), undone=True, revision=1)
            elif fate in {"asked", "answered"}:
                event = self._request(who, taken["ask"])
                if fate == "answered" and not self._answer(step, event.id):
                    event = replace(event, request=None)
            else:
                landed = events.get(step) if taken.get("parts") else None
                event = landed or self._blank(EventKind.EDIT, who)
                # Its step was labelled "From the GM · …", and the event now names its own author.
                event = replace(event, title=event.title.partition(" · ")[2] or event.title)
            self._recorder.note(replace(event, shared=shared))

    def _request(self, who: str, address: str) -> Event:
        request = SentRequest(address, is_blow="attacker=" in address)
        return replace(self._blank(EventKind.REQUEST, who, "a roll"), request=request)

    def _answer(self, step_id: str, request_id: str) -> bool:
        """Tie the events of a step to the request that it answered, if the step is still kept."""
        step, events = self._steps.get(step_id), self._recorder.state.events
        for event in filter(None, (events.get(e.event) for e in step.revisions) if step else ()):
            self._recorder.note(replace(event, answers=request_id))
        return bool(step and step.revisions)

    def letters_sent(self) -> None:
        sent = self._old.get("sent", ())
        recalling = {e["letter"].get("recalls") for e in sent if e["fate"] == "waiting"}
        latest = {(e.get("about"), e["letter"]["who"]): e for e in sent}
        for each in sent:
            letter, is_waiting = each["letter"], each["fate"] == "waiting"
            to = (short(letter["to"]),)
            if "ends" in letter and is_waiting:
                self._slots.append(Slot(0, to=to, ends=from_json(Turn, letter["ends"], "Turn")))
            elif "judgment" in letter and is_waiting:
                news = f"{each['label']} had not arrived before the update. Ask them to amend it."
                self._link = self._link.with_news(news)
            elif event := self._event_of(each):
                self._recorder.note(event)
                if is_waiting or letter["n"] in recalling:
                    self._slots.append(Slot(0, event.id, to, is_first=True))
                if latest[each.get("about"), letter["who"]] is each or not each.get("recalled"):
                    self._add_to_step(each.get("about", ""), event)

    def _event_of(self, sent: Json) -> Event | None:
        letter, fate, who = sent["letter"], sent["fate"], sent["letter"]["who"]
        if fate in {"lost", "refused", "declined"}:
            return None
        event = self._blank(
            EventKind.BY_HAND if fate == "waiting" else EventKind.EDIT, "", sent["label"]
        )
        if "ask" in letter:
            event = self._request(who, letter["ask"])
            if fate == "answered":  # nothing here says by which roll, so a blank stands for it
                answer = replace(self._blank(EventKind.EDIT, who), answers=event.id)
                self._recorder.note(answer)
        elif strike := letter.get("strike"):
            blow = from_json(SentMove, {"move": strike["move"], "given": strike["given"]}, "Blow")
            rulings = (Ruling(outcome=strike["overrule"]),) if "overrule" in strike else ()
            event = replace(event, kind=EventKind.BY_HAND, blow=replace(blow, rulings=rulings))
        elif effects := tuple(self._effects(sent)):
            account = Account(self._name(who), landed=fate == "taken")
            event = replace(event, effects=effects, accounts={who: account})
        else:
            return None
        revision = int(sent.get("recalled", False))
        shared = self._shared(LETTERS, self._link.me, letter["n"])
        shared = replace(
            shared, stood=Stamp(revision, shared.author), keepers={who: short(letter["to"])}
        )
        return replace(
            event, undone=bool(revision) or fate == "undone", revision=revision, shared=shared
        )

    def _name(self, who: str) -> str:
        character = self._recorder.state.characters.get(who)
        return character.name if character else "A foe"

    def _effects(self, sent: Json) -> Iterator[Effect[Any]]:
        who, effects = sent["letter"]["who"], sent["letter"].get("effects", ())
        if all(name in TAGS for name, _ in effects):
            for name, parts in effects:
                # A keeper now ends a player's effect by itself, on hearing that they have let go.
                if self._link.is_gm or TAGS[name] != "end":
                    yield from_json(Effect, parts | {TAG: TAGS[name]}, "Effect")  # type: ignore[type-abstract]
            return
        sheet: type = game_of(self._link.invite.game).kit.sheet
        fields = shapes(sheet)
        for part in sent.get("parts", ()):
            name = part["name"]
            was, now = (field_from_json(fields[name], part[e], name) for e in ("was", "instead"))
            yield from effects_between(who, Place(name), was, now)

    def _add_to_step(self, about: str, event: Event) -> None:
        """Add a letter's event to the step that sent it, so that undo still takes it back."""
        for step in self._steps.values():
            if about and about in {step.id, *(each.event for each in step.revisions)}:
                revision = Revision(event.id, undone=step.id not in self._undone)
                self._steps[step.id] = replace(step, revisions=(*step.revisions, revision))
                return
