"""What leaves a phone: `page_of` decides.

Everything is built afresh from named parts, so whatever a table, a foe or a roll gains later stays
at home until it is added here.
"""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from tallybones.live.link_record import LinkedTable, LinkRecord, Slot
from tallybones.live.page import (
    BATCH,
    GM,
    MOST_CHAPTERS,
    Board,
    Content,
    Page,
    Post,
    SharedEvent,
    short,
)
from tallybones.live.public_foes import figure_of
from tallybones.play import archive, concentration, fights, seating, summaries
from tallybones.play.character import Character, Seat
from tallybones.play.codec import to_json
from tallybones.play.events import Account, Event, Shared, Stamp
from tallybones.play.journal import Audience
from tallybones.play.log import Entry, Report, Ruling
from tallybones.play.prepared import Prepared
from tallybones.play.rows import Row, filing_of, is_private, is_told, origin_of
from tallybones.play.scenes import Scene
from tallybones.play.state import State
from tallybones.play.tables import Fight, FightSummary, Table
from tallybones.play.timeline import timeline_of
from tallybones.play.tray import TrayRoll, is_for_all_to_see
from tallybones.play.values import ID_LENGTH


def page_of(state: State, linked: LinkedTable, batch: int = BATCH, only_for: str = "") -> Page:
    """This phone's page, with up to `batch` posts for each phone, or `only_for` one."""
    link = linked.link
    character, table = state.characters.get(link.who), state.tables.get(link.table)
    slots = [each for each in link.outbox if not each.event or state.events.get(each.event)]
    sending, more_for = set(), []
    for key in [only_for] if only_for else linked.others:
        first = bisect_right(slots, link.peer(key).has, key=lambda slot: slot.edition)
        sending |= set(range(len(slots))[first : first + batch])
        if len(slots) > first + batch:
            more_for.append(short(key))
    return Page(
        link.pages,
        character=character and as_on_a_page(character),
        board=_board(state, table, link) if table else None,
        posts=tuple(
            _post(state, linked, slots[n], slots[n - 1].edition if n else 0)
            for n in sorted(sending)
        ),
        more_for=tuple(more_for),
        taken={short(key): peer.taken for key, peer in link.peers.items() if peer.taken},
        dropped=link.dropped,
        gaps=link.gaps,
        gone=bool(link.over),
        is_display=link.is_display,
        relay_changes=link.relay_changes,
    )


def as_on_a_page(own: Character[Any]) -> Character[Any]:
    return Character(own.id, own.game, own.name, own.sheet.public(), lineage=own.lineage)


def _board(state: State, table: Table, link: LinkRecord) -> Board:
    return replace(
        board_of(state, table, link.seats.values()),
        seats=link.seats,
        names=link.names,
        displays=link.displays,
        shows_invite=link.shows_invite,
        relays=link.invite.relays if link.relay_changes else (),
        chapters=timeline_of(state, table.id).chapters[-MOST_CHAPTERS:],
    )


def board_of(state: State, table: Table, linked: Collection[str]) -> Board:
    """The table as the players of the `linked` sheets see it. Foes show only in the fight."""
    present = [each for each in fights.fighters(state, table) if each.id not in table.hidden]
    order, fight = tuple(each.id for each in present), None
    if table.fight and order:
        fight = _fight_of(fights.as_it_stands(state, table), order)
    party = (each.id for each in seating.members(state, table, Seat.PARTY))
    members = tuple(dict.fromkeys((*(each for each in party if each in linked), *order)))
    last = summaries.latest(state, table)
    fought = (public_summary(last),) if last else ()
    shown = Table(table.id, table.game, table.name, members, table.switched, fight, fought=fought)
    shown = _with_the_story(shown, table)
    figures = tuple(figure_of(each) for each in present if each.id not in linked)
    own = (each for each in seating.members(state, table) if each.id not in linked)
    held = tuple(end for each in own for end in concentration.kept_up(each) if end.who in linked)
    return Board(shown, figures=figures, held=held)


def _with_the_story(shown: Table, table: Table) -> Table:
    """`shown` with the scene's name and text, the open trackers and the stash."""
    stores, scene = table.stores, table.scene
    trackers = tuple(each for each in table.prepared.trackers if not each.is_hidden)
    seen = replace(stores.seen_by_players(), counts={e.id: stores.count_of(e) for e in trackers})
    scenes: tuple[Scene, ...] = ()
    if scene and seen.scene:
        scenes = (Scene(scene.id, scene.name, text=scene.text),)
        seen = replace(seen, scene=replace(seen.scene, name=scene.name))
    return replace(shown, prepared=Prepared(scenes=scenes, trackers=trackers), stores=seen)


def _fight_of(whole: Fight, seen: tuple[str, ...]) -> Fight:
    """The fight with only those in it whom the players have `seen`."""
    return Fight(
        whole.id,
        seen,
        whole.turn if whole.turn in seen else "",
        whole.round,
        acted=tuple(filter(whole.has_acted, seen)),
        waiting=tuple(each for each in whole.waiting if each in seen),
        turns_had={who: count for who, count in whole.turns_had.items() if who in seen},
    )


def _post(state: State, linked: LinkedTable, slot: Slot, follows: int) -> Post:
    event = state.events.get(slot.event) if slot.event else None
    sent = event and event.shared and to_json(_shared(state, linked, event, event.shared))
    rows = filter(None, (_recalled(state, linked, each) for each in slot.recalls))
    recalled = tuple(map(to_json, rows))
    return Post(
        slot.edition, follows, slot.rolled, slot.to, sent, slot.ends, recalled, slot.rewords
    )


def _shared(state: State, linked: LinkedTable, event: Event, shared: Shared) -> SharedEvent:
    is_ours = shared.ruled is not None and shared.ruled.by == linked.link.person
    return SharedEvent(
        shared.origin,
        shared.author,
        shared.stood if shared.stood.revision else Stamp(),
        event.undone,
        _content(state, linked, event, shared) if is_ours else None,
        public_accounts(event, linked),
        event.won,
        public_summary(event.summary) if event.summary and linked.link.is_gm else None,
        _why_it_bounced(event, linked),
    )


def _why_it_bounced(event: Event, linked: LinkedTable) -> str:
    """The cause, unless it could give a number from one of the GM's own sheets."""
    is_the_partys = set(event.targets) <= {linked.table_id, *linked.seats.values()}
    return event.bounced and (
        event.bounced if is_the_partys else "One of its sheets could not follow."
    )


def _content(state: State, linked: LinkedTable, event: Event, shared: Shared) -> Content:
    link, entry = linked.link, state.log.get(event.id)
    party = {link.who, *link.seats.values()} - {""}
    is_a_players = shared.author != GM
    roll, effects = None, event.effects
    if entry:
        roll = redacted(entry, working=is_a_players or is_only_about(entry, party))
        if shared.veiled:
            roll = _veiled(roll, party)
        if is_a_players and not event.row_only:
            # The GM's move would hold a foe's numbers. A player's holds nothing secret.
            roll = replace(roll, move=entry.move, given=entry.given, rulings=entry.rulings)
            effects = ()
    request = state.events.get(event.answers) if event.answers else None
    return Content(
        shared.ruled or Stamp(),
        event.kind,
        roll.who if roll else event.who,
        event.title,
        shared.keepers,
        tuple(each for each in effects if each.who in shared.keepers and each.who != link.who),
        roll,
        None if entry else event.blow,
        event.request,
        request.shared.origin if request and request.shared else "",
        event.written,
        entry.filed if entry else event.filed,
    )


def public_accounts(event: Event, linked: LinkedTable) -> dict[str, Account]:
    """What other phones are told that an event did to the sheets kept here."""
    link, found = linked.link, {}
    for who, account in event.accounts.items():
        if not linked.speaks_for(who):
            continue
        is_behind = account.left_with is not None
        public = Account(
            account.name,
            account.lines,
            account.notes,
            account.fell,
            account.is_foe,
            account.misfit,
            left_with=() if is_behind else None,
            landed=bool(account.left_with) if is_behind else event.stands,
            lost={} if link.is_gm else account.lost,
        )
        if not link.is_gm or who == link.table:
            found[who] = public
        elif event.shared and event.shared.veiled:
            continue
        elif account.fell or (event.shared and event.shared.author != GM):
            # Of the GM's own sheets, players learn only what the fight's list would show them.
            note = f"{account.name} is down" if account.fell else f"Landed on {account.name}"
            misfit = account.misfit and f"It no longer fits on {account.name}."
            found[who] = replace(public, lines=(), notes=(note,), misfit=misfit)
    return found


def is_only_about(entry: Entry, party: Collection[str]) -> bool:
    return entry.named.issubset(party)


def public_summary(whole: FightSummary) -> FightSummary:
    named = whole.fallen, whole.beaten, whole.standing, whole.costs, whole.left
    return FightSummary(whole.id, whole.time, whole.rounds, *named)


def _recalled(state: State, linked: LinkedTable, row_id: str) -> Row | None:
    """A row of the journal as a player may be told it, under the id that every phone knows."""
    row = state.log.get(row_id) or state.events.get(row_id) or archive.packed_row(state, row_id)
    players = set(linked.seats.values())
    if row is None or not may_be_recalled(row, players):
        return None
    origin, filing = origin_of(row), filing_of(row)
    if isinstance(row, Event):
        author = row.shared.author if row.shared else GM
        return Event(
            origin,
            row.kind,
            row.time,
            row.who,
            row.title,
            accounts={who: Account(e.name, e.lines, e.notes) for who, e in row.accounts.items()},
            shared=Shared(origin, "", author, row.shared.author_name if row.shared else ""),
            summary=row.summary and public_summary(row.summary),
            written=row.written,
            filed=filing,
        )
    is_whole = filing.audience is Audience.ALL and is_only_about(row, players)
    roll = redacted(row, working=is_whole)
    said = row.report.consequences if is_whole else ()
    report = replace(roll.report, effects=said, otherwise=(), fell=row.report.fell)
    return replace(roll, id=origin, time=row.time, report=report, author=row.author, filed=filing)


def may_be_recalled(row: Row, players: Collection[str]) -> bool:
    """Whether a row is one that the players would have been sent, had they been linked."""
    audience = filing_of(row).audience
    if is_private(row) or not is_told(row) or audience is Audience.NONE:
        return False
    if isinstance(row, Entry):
        return is_for_all_to_see(row) or row.game != TrayRoll.tag
    known = {*players, filing_of(row).journal}  # a table's journal has the table's id
    return audience is Audience.ALL and known.issuperset(row.accounts)


def _veiled(roll: Entry, party: Collection[str]) -> Entry:
    """A redacted roll, without the title, the name and the labels that could name a foe."""
    rows = tuple(replace(each, label="") for each in roll.report.rows)
    roll = replace(roll, title="A roll by the GM", report=replace(roll.report, rows=rows))
    return roll if roll.who in party else replace(roll, who="", name="")


def redacted(entry: Entry, *, working: bool) -> Entry:
    """A roll for other phones' logs. Without its `working` it has only its verdict and its dice."""
    whole = entry.report
    report = Report(whole.outcome, whole.verdict, whole.tone, rows=whole.rows)
    if working:
        report = replace(
            report,
            detail=whole.detail,
            draw=whole.draw,
            working=whole.working,
            otherwise=whole.otherwise,
            effects=whole.effects,
        )
    was = "judged otherwise"  # the earlier result's own words may hold a number
    rulings = (
        Ruling(e.term, 0, e.outcome, e.was if working else e.was and was) for e in entry.rulings
    )
    return Entry(
        "0" * ID_LENGTH,  # each phone files it under an id and a time of its own
        0,
        entry.route,
        entry.title,
        report,
        rulings=tuple(rulings),
        who=entry.who,
        name=entry.name,
        intent=entry.intent,
        stakes=entry.stakes,
        house=entry.house,
        real=entry.real,
        unfinished=entry.unfinished,
        retried=entry.retried,
        fight=entry.fight,
        round=entry.round,
    )
