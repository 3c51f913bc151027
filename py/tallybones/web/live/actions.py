"""The address `#/live`, and the actions of a linked table."""

from dataclasses import replace
from functools import partial

from tallybones.games import game_of
from tallybones.live import codes
from tallybones.live.link import Link
from tallybones.live.linker import Linker
from tallybones.live.page import Turn
from tallybones.play import seating
from tallybones.play.character import Character, Seat
from tallybones.play.events import Event, Kind, Request
from tallybones.play.history import Action
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.links import HOME, link, path_of, request_in, url_of
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.live import asks, offers, phones
from tallybones.web.live.loop import Loop
from tallybones.web.screens.making import Rolling
from tallybones.web.table import blows
from tallybones.web.table.here import real, saving, table_here


def _loop(context: Context) -> Loop:
    assert isinstance(context.live, Loop)  # the app makes one for this address and these actions
    return context.live


def _linker(context: Context) -> Linker:
    return _loop(context).linker


def screen(context: Context) -> Screen:
    standing, draft = _loop(context).standing, context.draft
    linked = standing.linker.linked
    if draft.text("page"):
        return phones.taking(context, linked)
    if draft.text("join"):
        invite = offers.invite_in(context)
        if linked is None or linked.link.invite.gm != invite.gm:
            return offers.joining(context, linked)
    if linked is None:
        return offers.linking(context)
    if draft.text("hand"):
        return phones.by_hand(context, standing, linked)
    is_offer = not draft.text("join") and bool(draft.text("table") or draft.text("game"))
    other = is_offer and linked.link.is_gm and table_here(context).id != linked.link.table
    return phones.screen(context, standing, linked, other=other)


def _sure(fields: Fields, prompt: str, label: str, note: str) -> None:
    if not fields.text("sure"):
        raise Unanswered(Question(prompt, options=(Option(label, "sure", "1"),), note=note))


def _open(context: Context, _: Fields) -> Reply:
    if _linker(context).linked:
        raise Refusal("Link", "this phone is linked already.")
    relays, found = offers.chosen_relays(context), table_here(context)
    table = real(context, found)
    return Reply(
        None if found.id else saving(context, f"Created {table.name}", table),
        linking=partial(_linker(context).open, table, relays),
        go="#/live",
        say="Linked. Show the players the invite.",
        quiet=True,
    )


def _join(context: Context, fields: Fields) -> Reply:
    linker, invite = _linker(context), offers.invite_in(context)
    if (old := linker.linked) and (old.link.is_gm or old.link.invite.gm == invite.gm):
        raise Refusal("Link", "this phone is linked already.")
    linker.check(invite)
    action, go = None, link("#/table", game=invite.game)
    if fresh := fields.text("fresh"):
        kit = game_of(invite.game).kit
        name, sheet = (
            (kit.sample_name, kit.sample) if fresh == "sample" else ("New character", kit.sheet())
        )
        name = unused_name(context.state.characters.newest_first(), name)
        character = Character(context.new_id(), invite.game, name, sheet)
        action = context.saving(f"Created {name}", character)
        go = go if fresh == "sample" else link("#/edit", who=character.id)
    elif cast := offers.candidates(context, invite.game):
        character = cast[0]
    else:
        raise Refusal("Who", "there is no character of this game on this phone.")
    joining = partial(linker.join, invite, character.id)
    return Reply(action, linking=joining, who=character.id, go=go, say=f"Joining {invite.name}")


def _end(context: Context, fields: Fields) -> Reply:
    linker = _linker(context)
    linked = linker.needed()
    record = linked.link
    owed = len({slot.edition for slot, _ in linked.waiting})
    note = f"{words.counted(owed, 'change')} may never arrive" if owed else "Every sheet stays"
    if record.is_gm:
        _sure(fields, "Unlink every phone?", "Unlink the table", note)
        return Reply(linking=linker.end, go=phones.table_link(linked), say="Unlinked")
    _sure(fields, f"Leave {record.invite.name}?", "Leave the table", note)
    return Reply(linking=linker.end, go=HOME, say=f"You have left {record.invite.name}")


def _remove(context: Context, fields: Fields) -> Reply:
    linker, key = _linker(context), fields.text("phone")
    name = linker.needed().name_of(key)
    note = "The invite changes. The other phones stay linked"
    _sure(fields, f"Remove {name}'s phone?", "Remove the phone", note)
    return Reply(linking=partial(linker.remove, key), say=f"{name}'s phone is removed")


def _seat(context: Context, fields: Fields) -> Reply:
    return Reply(linking=partial(_linker(context).seat, fields.text("phone")), say="Seated")


def _ignore(context: Context, fields: Fields) -> Reply:
    return Reply(linking=partial(_linker(context).turn_away, fields.text("phone")))


def _seen(context: Context, _: Fields) -> Reply:
    linker = _linker(context)
    record = linker.saved.link
    return Reply(linking=partial(linker.save, replace(record, news=())) if record else None)


def _hand(context: Context, _: Fields) -> Reply:
    go = None if context.draft.text("hand") else "#/live?hand=1"
    return Reply(linking=_loop(context).make_brief, go=go)


def _take(context: Context, _: Fields) -> Reply:
    linker, events = _linker(context), codes.events_in(context.draft.text("page"))
    go = phones.table_link(linker.needed())
    return Reply(linking=partial(linker.take, events), go=go, say="The page is taken")


def _ask(context: Context, fields: Fields) -> Reply:
    """Of everyone in the party who has a phone, or of one of them."""
    linked = _linker(context).needed()
    table = context.state.tables.get(linked.link.table)
    party = seating.members(context.state, table, Seat.PARTY) if table else []
    able = [each for each in party if each.id in context.elsewhere]
    if len(able) > 1 and not fields.text("whom"):
        options = (Option(each.name, "whom", each.id) for each in able)
        everyone = Option("Everyone", "whom", "all")
        raise Unanswered(Question("Ask whom?", options=(everyone, *options)))
    if not (chosen := [each for each in able if fields.text("whom") in {"", "all", each.id}]):
        raise Refusal("Request", "nobody in the party has a linked phone.")
    label = f"Asked {', '.join(each.name for each in chosen)} for a roll"
    request = Request(url_of(request_in(fields.texts).without("whom")))
    recorder = context.recorder()
    for each in chosen:
        title = f"{each.name} is asked for a roll"
        recorder.add(
            Event(context.new_id(), Kind.REQUEST, context.now, each.id, title, request=request)
        )
    return Reply(Action(label, recorder.change()), go=phones.table_link(linked))


def _asked(context: Context, fields: Fields) -> tuple[Link, Event]:
    record = _linker(context).needed().link
    for event in _linker(context).requests:
        if event.id == fields.text("n") and not record.is_gm:
            return record, event
    raise Refusal("Request", "it has been answered, or taken back.")


def _answer(context: Context, fields: Fields) -> Reply:
    record, event = _asked(context, fields)
    rolling = Rolling(context)
    rolling.roll(asks.asked_roll(context.state, record, event))
    is_there = _loop(context).is_visited(context) and path_of(context.session.route) == "table"
    return replace(
        rolling.reply(), go=None if is_there else link("#/table", game=record.invite.game)
    )


def _decline(context: Context, fields: Fields) -> Reply:
    record, event = _asked(context, fields)
    recorder, title = context.recorder(), "Put away the GM's request"
    recorder.add(
        Event(context.new_id(), Kind.EDIT, context.now, record.who, title, answers=event.id)
    )
    return Reply(Action(title, recorder.change()), say="The GM is told that you did not roll")


def _attack(context: Context, fields: Fields) -> Reply:
    linked = _linker(context).needed()
    texts = {**fields.texts, "table": linked.table_id, "who": linked.link.who}
    if fields.text("target"):
        texts[blows.CHOOSE.name] = "1"
    return blows.attack(context, Fields(texts))


def _end_turn(context: Context, _: Fields) -> Reply:
    linker = _linker(context)
    record = linker.needed().link
    table = context.state.table_of(record.who)
    if not (table and table.fight and table.fight.turn == record.who):
        raise Refusal("Turn", "it is not yours just now.")
    turn = Turn(table.fight.id, table.fight.round, record.who)
    return Reply(linking=partial(linker.end_turn, turn), results=())


ROUTE = Route(
    screen,
    {
        "open": _open,
        "join": _join,
        "end": _end,
        "remove": _remove,
        "seat": _seat,
        "ignore": _ignore,
        "seen": _seen,
        "hand": _hand,
        "take": _take,
        "ask": _ask,
        "answer": _answer,
        "decline": _decline,
        "attack": _attack,
        "end-turn": _end_turn,
    },
)
