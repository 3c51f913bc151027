"""The actions that keep a fight's books."""

from dataclasses import replace

from tallybones.play import departures, fights, turns
from tallybones.play.character import Seat
from tallybones.play.history import Action
from tallybones.play.recorder import Recorder
from tallybones.play.state import Change
from tallybones.play.tables import Table
from tallybones.play.targets import last_target
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields, Flag, Number
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.screens.roll_batch import RollBatch
from tallybones.web.table import blows
from tallybones.web.table.here import HIDDEN, at, real, saving, table_here

BY = Number("by", "Places", Range(-99, 99))
ON = Flag("on", "Real dice")


def _start(context: Context, fields: Fields) -> Reply:
    table = fights.started(
        context.state, real(context, table_here(context, fields)), context.new_id()
    )
    return Reply(saving(context, "Started a fight", table))


def _next(context: Context, fields: Fields) -> Reply:
    table, recorder = table_here(context, fields), context.recorder()
    return _turned(recorder, table, turns.next_turn(recorder, table))


def _wait(context: Context, fields: Fields) -> Reply:
    table, recorder = table_here(context, fields), context.recorder()
    fighter = context.character(fields.text("who"))
    if fighter.id != fights.as_it_stands(context.state, table).turn:
        raise Refusal("Wait", f"it is not {fighter.name}'s turn.")
    turned = turns.next_turn(recorder, table, waits=True)
    return _back_to_the_list(table, _turned(recorder, table, turned, f"{fighter.name} waits"))


def _hand(context: Context, fields: Fields) -> Reply:
    table, recorder = table_here(context, fields), context.recorder()
    was = fights.whose_turn(context.state, table)
    turned = turns.handed_to(recorder, table, context.character(fields.text("who")).id)
    is_owed = was and was.id in turns.to_act(context.state, turned)
    lead = f"{was.name} is still to act" if was and is_owed else ""
    return _back_to_the_list(table, _turned(recorder, table, turned, lead))


def _volley(context: Context, fields: Fields) -> Reply:
    """Several foes strike at once, each at its own target and with its own result."""
    table, batch, strikers = table_here(context, fields), RollBatch(context), []
    fight = fights.fight_at(table)
    foes = [each for each in context.characters(fields.text("who")) if not fight.has_acted(each.id)]
    targets = [last_target(context.state, table, each) for each in foes]
    prompt = "They attack whom?" if not any(targets) else "Those with no target attack whom?"
    for foe, known in zip(foes, targets, strict=True):
        target = known or blows.asked_target(context, table, foe, fields, prompt)
        if (now := batch.characters.get(target.id)) and not now.sheet.is_down:
            count = batch.count
            turns.begin_early(batch.recorder, table, foe)
            blows.strike(batch, table, blows.blow_of(table, foe, now))
            if batch.count > count:
                strikers.append(foe.id)
    batch.keep(turns.after_volley(context.state, batch.latest(table), strikers))
    return batch.reply()


def _back_to_the_list(table: Table, reply: Reply) -> Reply:
    return replace(reply, go=at(table, "#/table"), returning=True)


def _turned(recorder: Recorder, table: Table, turned: Table, lead: str = "") -> Reply:
    recorder.put(Change(tables={turned.id: turned}))
    change, after = recorder.change(), fights.fight_at(turned)
    turn = recorder.state.characters.get(after.turn)
    is_new_round = after.round != fights.fight_at(table).round
    ended = [
        f"{line} for {account.name}"
        for event in filter(None, change.events.values())
        for account in event.accounts.values()
        for line in account.lines
    ]
    parts = (
        lead,
        is_new_round and f"Round {after.round}",
        turn and f"{turn.name}'s turn",
        *ended[:8],
    )
    # The list says whose turn it is, so only other news is worth covering it for.
    return Reply(Action(words.joined(*parts), change), results=(), quiet=not (lead or ended))


def _move(context: Context, fields: Fields) -> Reply:
    fighter, by = context.character(fields.text("who")), fields.need(BY)
    table = fights.moved(context.state, table_here(context, fields), fighter.id, by)
    label = f"{fighter.name} goes {'later' if by > 0 else 'sooner'}"
    return Reply(saving(context, label, table), quiet=True)


def _join(context: Context, fields: Fields) -> Reply:
    fighter = context.character(fields.text("who"))
    if fighter.seat is Seat.AWAY:
        fighter = replace(fighter, seat=Seat.PARTY)
    table = fights.joined(table_here(context, fields), [fighter])
    return Reply(saving(context, f"{fighter.name} joins the fight", table, fighter))


def _leave(context: Context, fields: Fields) -> Reply:
    table, fighter = table_here(context, fields), context.character(fields.text("who"))
    recorder = context.recorder()
    turned = departures.left(recorder, table, fighter)
    lead = f"{fighter.name} leaves the fight"
    return _back_to_the_list(table, _turned(recorder, table, turned, lead))


def _hide(context: Context, fields: Fields) -> Reply:
    table, foes = table_here(context, fields), context.characters(fields.text("who"))
    ids, hides = [each.id for each in foes], fields.need(HIDDEN)
    if not foes or any(each.seat is not Seat.FOE for each in foes):
        raise Refusal("Who", "only foes can be hidden.")
    whom = foes[0].name if len(foes) == 1 else f"{len(foes)} foes"
    after = table.hiding(ids) if hides else table.revealing(ids)
    return Reply(saving(context, f"{'Hid' if hides else 'Revealed'} {whom}", after))


def _real_dice(context: Context, fields: Fields) -> Reply:
    table = replace(table_here(context, fields), real_dice=fields.need(ON))
    return Reply(
        saving(context, f"{'Real' if table.real_dice else 'App'} dice for the foes", table)
    )


def _end(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    change = departures.ended(context.recorder(), table)
    if not fields.text("sure"):
        sure = Option("End the fight", "sure", "1")
        raise Unanswered(Question("End it now?", options=(sure,), note="Its foes leave the table"))
    over = at(table, "#/table", over=fights.fight_at(table).id)
    return Reply(Action("Ended the fight", change), go=over, quiet=True)


ROUTE = Route(
    actions={
        "start": _start,
        "next": _next,
        "wait": _wait,
        "hand": _hand,
        "volley": _volley,
        "hide": _hide,
        "move": _move,
        "join": _join,
        "leave": _leave,
        "real-dice": _real_dice,
        "end": _end,
    }
)
