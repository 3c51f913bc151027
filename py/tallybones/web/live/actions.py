"""The address `#/live`, and the actions of a linked table."""

from dataclasses import replace
from functools import partial

from tallybones.games import game_of
from tallybones.live.endpoint import Endpoint
from tallybones.live.link_record import LinkRecord
from tallybones.live.page import DISPLAY, Turn
from tallybones.play.character import Character
from tallybones.play.events import Event, EventKind
from tallybones.play.history import Action
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.urls import HOME, path_of, url
from tallybones.web.live import by_hand, consent, gm_requests, knocking, phones, relays
from tallybones.web.live.driver import LinkDriver
from tallybones.web.screens.roll_batch import RollBatch
from tallybones.web.table import blows
from tallybones.web.table.here import real, saving, table_here

SHOWS_INVITE = Flag("shows_invite", "Show it on the display")
WAITS = Flag("waits", "Wait")
MAY_SLEEP = Flag("may_sleep", "Keep this screen on")


def _driver(context: Context) -> LinkDriver:
    assert isinstance(
        context.live, LinkDriver
    )  # the app makes one for this address and these actions
    return context.live


def _endpoint(context: Context) -> Endpoint:
    return _driver(context).endpoint


def screen(context: Context) -> Screen:
    standing, draft = _driver(context).link_status, context.draft
    linked = standing.endpoint.linked
    if draft.text("page"):
        return by_hand.taking(context, standing.endpoint)
    if draft.text("join"):
        invite = consent.invite_in(context)
        if linked is None or linked.link.invite.gm != invite.gm:
            return consent.joining(context, linked)
        if not linked.link.is_gm and invite.relays != linked.link.invite.relays:
            return consent.following(context, invite)
    if linked is None:
        return consent.linking(context)
    if draft.text("hand"):
        return by_hand.giving(context, standing, linked)
    is_offer = not draft.text("join") and bool(draft.text("table") or draft.text("game"))
    other = is_offer and linked.link.is_gm and table_here(context).id != linked.link.table
    return phones.screen(context, standing, linked, other=other)


def _on_arrival(context: Context) -> Reply:
    is_a_part = context.draft.text("part")
    return by_hand.keep_the_part(context, _endpoint(context)) if is_a_part else Reply()


def _sure(fields: Fields, prompt: str, label: str, note: str) -> None:
    if not fields.text("sure"):
        raise Unanswered(Question(prompt, options=(Option(label, "sure", "1"),), note=note))


def _open(context: Context, _: Fields) -> Reply:
    if _endpoint(context).linked:
        raise Refusal("Link", "this phone is linked already.")
    urls, found = relays.chosen(context), table_here(context)
    table = real(context, found)
    return Reply(
        None if found.id else saving(context, f"Created {table.name}", table),
        linking=partial(_endpoint(context).open, table, urls),
        go="#/live",
        say="Linked. Show the players the invite.",
        quiet=True,
    )


def _join(context: Context, fields: Fields) -> Reply:
    endpoint, invite = _endpoint(context), consent.invite_in(context)
    if (old := endpoint.linked) and (old.link.is_gm or old.link.invite.gm == invite.gm):
        raise Refusal("Link", "this phone is linked already.")
    endpoint.check(invite)
    if fields.text("display"):
        showing = url("#/display", game=invite.game)
        return Reply(linking=partial(endpoint.join, invite, DISPLAY), go=showing)
    action, go = None, url("#/table", game=invite.game)
    if fresh := fields.text("fresh"):
        kit = game_of(invite.game).kit
        name, sheet = (
            (kit.sample_name, kit.sample) if fresh == "sample" else ("New character", kit.sheet())
        )
        name = unused_name(context.state.characters.newest_first(), name)
        character = Character(context.new_id(), invite.game, name, sheet)
        action = context.saving(f"Created {name}", character)
        go = go if fresh == "sample" else url("#/edit", who=character.id)
    elif characters := consent.candidates(context, invite.game):
        character = characters[0]
    else:
        raise Refusal("Who", "there is no character of this game on this phone.")
    joining = partial(endpoint.join, invite, character.id)
    return Reply(action, linking=joining, who=character.id, go=go, say=f"Joining {invite.name}")


def _end(context: Context, fields: Fields) -> Reply:
    endpoint = _endpoint(context)
    linked = endpoint.needed()
    record = linked.link
    owed = sum(
        not (e.event and e.event.request) for e in _driver(context).link_status.waiting(linked)
    )
    note = f"{words.counted(owed, 'change')} may never arrive" if owed else "Every sheet stays"
    if record.is_gm:
        _sure(fields, "Unlink every phone?", "Unlink the table", note)
        return Reply(linking=endpoint.end, go=phones.table_link(linked), say="Unlinked")
    _sure(fields, f"Leave {record.invite.name}?", "Leave the table", note)
    return Reply(linking=endpoint.end, go=HOME, say=f"You have left {record.invite.name}")


def _remove(context: Context, fields: Fields) -> Reply:
    endpoint, key = _endpoint(context), fields.text("phone")
    name = endpoint.needed().phone_name(key)
    note = "The invite changes. The other phones stay linked"
    _sure(fields, f"Remove {name}?", "Remove the phone", note)
    return Reply(linking=partial(endpoint.remove, key), say=words.sentence(f"{name} is removed"))


def _seat(context: Context, fields: Fields) -> Reply:
    return knocking.seat(_endpoint(context), fields)


def _ignore(context: Context, fields: Fields) -> Reply:
    return Reply(linking=partial(_endpoint(context).turn_away, fields.text("phone")))


def _seen(context: Context, _: Fields) -> Reply:
    endpoint = _endpoint(context)
    record = endpoint.saved.link
    return Reply(linking=partial(endpoint.save, replace(record, news=())) if record else None)


def _set(context: Context, fields: Fields) -> Reply:
    endpoint = _endpoint(context)
    link = endpoint.needed().link
    shows_invite = fields.get(SHOWS_INVITE, link.shows_invite)
    link = replace(link, shows_invite=shows_invite, may_sleep=fields.get(MAY_SLEEP, link.may_sleep))
    return Reply(linking=partial(endpoint.save, link))


def _change_relays(context: Context, _: Fields) -> Reply:
    endpoint = _endpoint(context)
    urls = relays.chosen(context, endpoint.needed())
    say = f"Using {words.counted(len(urls), 'relay')}"
    return Reply(linking=partial(endpoint.change_relays, urls), go="#/live", say=say)


def _hand(context: Context, _: Fields) -> Reply:
    go = None if context.draft.text("hand") else "#/live?hand=1"
    return Reply(linking=_driver(context).make_brief, go=go)


def _take(context: Context, _: Fields) -> Reply:
    endpoint = _endpoint(context)
    envelopes, go = by_hand.envelopes(context, endpoint), phones.table_link(endpoint.needed())
    return Reply(linking=partial(endpoint.take, envelopes), go=go, say="The page is taken")


def _asked(context: Context, fields: Fields) -> tuple[LinkRecord, Event]:
    record = _endpoint(context).needed().link
    for event in _endpoint(context).requests:
        if event.id == fields.text("n") and not record.is_gm:
            return record, event
    raise Refusal("Request", "it has been answered, or taken back.")


def _answer(context: Context, fields: Fields) -> Reply:
    record, event = _asked(context, fields)
    batch = RollBatch(context)
    batch.roll(gm_requests.asked_roll(context.state, record, event))
    is_there = _driver(context).is_visited(context) and path_of(context.session.route) == "table"
    return replace(batch.reply(), go=None if is_there else url("#/table", game=record.invite.game))


def _decline(context: Context, fields: Fields) -> Reply:
    record, event = _asked(context, fields)
    recorder, title = context.recorder(), "Put away the GM's request"
    recorder.add(
        Event(context.new_id(), EventKind.EDIT, context.now, record.who, title, answers=event.id)
    )
    return Reply(Action(title, recorder.change()), say="The GM is told that you did not roll")


def _attack(context: Context, fields: Fields) -> Reply:
    linked = _endpoint(context).needed()
    texts = {**fields.texts, "table": linked.table_id, "who": linked.link.who}
    if fields.text("target"):
        texts[blows.CHOOSE.name] = "1"
    return blows.attack(context, Fields(texts))


def _end_turn(context: Context, fields: Fields) -> Reply:
    endpoint = _endpoint(context)
    record = endpoint.needed().link
    table = context.state.table_of(record.who)
    if not (table and table.fight and table.fight.turn == record.who):
        raise Refusal("Turn", "it is not yours just now.")
    turn = Turn(table.fight.id, table.fight.round, record.who, fields.get(WAITS, default=False))
    return Reply(linking=partial(endpoint.end_turn, turn), results=())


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
        "set": _set,
        "relays": _change_relays,
        "hand": _hand,
        "take": _take,
        "answer": _answer,
        "decline": _decline,
        "attack": _attack,
        "end-turn": _end_turn,
    },
    _on_arrival,
)
