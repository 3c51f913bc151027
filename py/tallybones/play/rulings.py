"""Changing one's mind about an event: amending, overruling, striking out and putting back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.events import Event, EventKind, SentMove
from tallybones.play.log import Entry, Report, Ruling, Rulings, amended
from tallybones.play.moves import Move, Resolution
from tallybones.play.recorder import Recorder
from tallybones.play.referee import judged, on_sheets, resolved_again
from tallybones.play.roll_input import NeedsInput
from tallybones.play.state import Judgment, Revision, State
from tallybones.rules.dice import Dice

Describe = Callable[[Move[Any], Resolution[Any]], Report]  # words a result


def rule(
    recorder: Recorder, entry: Entry, ruling: Ruling | None, dice: Dice, describe: Describe
) -> bool:
    """Judge a roll with one more ruling, or with none to finish it. Says whether it changed.

    Raises `NeedsInput` if the new verdict needs more dice or a choice.
    """
    rulings = _with_ruling(entry, ruling, dice) if ruling else entry.rulings
    if (move := entry.move) is None or (rulings == entry.rulings and not entry.unfinished):
        return False
    earlier, entry = entry, replace(entry, rulings=rulings)
    resolution, source = judged(entry, dice)
    entry = replace(
        entry,
        report=describe(amended(move, rulings), resolution),
        given=source.given,
        real=entry.real or source.was_real,
        unfinished=False,
    )
    event = recorder.state.events.get(entry.id)
    if event is None or event.row_only:
        entry = _in_the_log_only(entry, earlier, resolution, dice)
    else:
        event = replace(event, effects=on_sheets(resolution), revision=event.revision + 1)
        if event.blow:
            event, _ = landed(recorder.state, event, SentMove(move, entry.given, rulings), dice)
        recorder.revise(event)
    recorder.put_roll(replace(entry, offers=recorder.offers_left(resolution.offers, entry)))
    follow_ruling(recorder, entry.id)
    note_victory(recorder, entry.id)
    return True


def _in_the_log_only(entry: Entry, earlier: Entry, new: Resolution[Any], dice: Dice) -> Entry:
    """For a roll whose event is gone: the new verdict, beside what the old one really did."""
    old, report = earlier.report, entry.report
    effects = () if earlier.unfinished else on_sheets(judged(earlier, dice)[0])
    if log_only := entry.log_only or effects != on_sheets(new):
        report = replace(report, rows=report.rows + old.rows[len(report.rows) :], draw=old.draw)
    if log_only or entry.parties:
        report = replace(
            report, changes=(), otherwise=(), effects=old.consequences, fell=old.fell, won=old.won
        )
    return replace(entry, report=report, log_only=log_only)


def _with_ruling(entry: Entry, ruling: Ruling, dice: Dice) -> Rulings:
    """The roll's rulings with one more. One that restores the original cancels earlier ones."""
    if ruling.term:
        first, last = (each and each.term(ruling.term) for each in (entry.move, entry.ruled_move))
        if ruling.to == last:
            return entry.rulings
        others = tuple(each for each in entry.rulings if each.term != ruling.term)
        return others if ruling.to == first else (*entry.rulings, ruling)
    if ruling.outcome == entry.report.outcome:
        return entry.rulings
    others = tuple(each for each in entry.rulings if each.term)
    by_dice = _verdict(replace(entry, rulings=others), dice)
    return others if ruling.outcome == by_dice else (*entry.rulings, ruling)


def _verdict(entry: Entry, dice: Dice) -> str:
    try:
        return judged(entry, dice)[0].outcome
    except NeedsInput as wanted:  # what follows from the verdict is not needed to know it
        return wanted.outcome


def follow_ruling(recorder: Recorder, roll_id: str) -> None:
    """Bring what was done on a roll's offers into line with its new verdict, or mark it."""
    recorder.check_follow_ups(roll_id)
    entry = recorder.state.log.get(roll_id)
    for offer in entry.offers if entry else ():
        if entry and offer.choice in entry.taken and (effect := offer.follow(roll_id)):
            recorder.happen(EventKind.EDIT, offer.who, "", effect)


def landed(state: State, event: Event, blow: SentMove, dice: Dice) -> tuple[Event, Resolution[Any]]:
    """A player's event with its effects worked out here, where its target's numbers are known.

    Those numbers, and any dice that they call for, stay as they were when it first landed.
    """
    move, given = blow.move, blow.given
    if event.blow:
        own = tuple(each for each in event.blow.given.throws if not given.throw(each.name))
        move, given = event.blow.move, replace(given, throws=(*given.throws, *own))
    elif (
        move.clash
        and (target := state.characters.get(move.clash.target))
        and not target.has_secret_numbers
    ):
        move = move.aimed_at(target.id, target.sheet)
    resolution, source = resolved_again(move, given, blow.rulings, dice)
    aimed = SentMove(move, source.given) if move != blow.move else None
    return replace(event, effects=on_sheets(resolution), blow=aimed), resolution


def note_victory(recorder: Recorder, event_id: str) -> None:
    """Mark an event that has just felled the last foe of a fight."""
    recorder.settle()
    state = recorder.state
    if (event := state.events.get(event_id)) is None:
        return
    felled = [who for who, each in event.accounts.items() if each.fell and each.is_foe]
    table = state.table_of(felled[0]) if felled else None
    order = table.fight.order if table and table.fight else ()
    foes: list[Character[Any]] = [
        e for e in map(state.characters.get, order) if e and e.seat is Seat.FOE
    ]
    won = bool(foes) and all(each.sheet.is_down for each in foes)
    if won != event.won:
        recorder.note(replace(event, won=won))


def is_judged_otherwise(old: Entry, new: Entry) -> bool:
    return (old.rulings, old.unfinished) != (new.rulings, new.unfinished)


def restoring(state: State, entry: Entry, replaces: Rulings) -> Revision:
    """What would bring back a roll's present judgment, with its effects as they are stored."""
    event = state.events.get(entry.id)
    judgment = Judgment(
        entry.rulings,
        entry.given,
        entry.report,
        entry.offers,
        event.effects if event else (),
        entry.real,
        entry.unfinished,
        entry.log_only,
        won=bool(event and event.won),
    )
    return Revision(entry.id, judgment=judgment, replaces=replaces)


def apply(recorder: Recorder, revision: Revision) -> Revision | None:
    """Apply a revision and return its reverse, or None if the event is no longer as it expects."""
    state = recorder.state
    event, entry = state.events.get(revision.event), state.log.get(revision.event)
    if revision.text is not None:
        if not (event and event.written):
            return None
        reword(recorder, event, revision.text)
        return Revision(event.id, text=event.written.text)
    if revision.judgment:
        if entry is None or entry.rulings != revision.replaces:
            return None
        reverse = restoring(state, entry, revision.judgment.rulings)
        _restore(recorder, entry, event, revision.judgment)
        return reverse
    if (old := event or entry) is None or old.undone == revision.undone:
        return None
    if event and recorder.holds_back(event):
        return None
    standing: dict[str, Any] = {"undone": revision.undone, "struck_by": revision.struck_by}
    if event:
        recorder.revise(replace(event, revision=event.revision + 1, bounced="", **standing))
    if entry and (event is None or event.row_only):
        # The step of a roll from format 2 takes back its effects too, as an event of their own.
        is_alone = event is None or revision.struck_by is not None
        left_behind = is_alone and revision.undone and bool(entry.parties)
        log_only = left_behind or (entry.log_only and bool(entry.rulings))
        recorder.put_roll(replace(entry, log_only=log_only, **standing))
    return Revision(old.id, old.undone, old.struck_by)


def reword(recorder: Recorder, line: Event, text: str) -> None:
    written = line.written and replace(line.written, text=text)
    recorder.note(replace(line, written=written, revision=line.revision + 1))


def _restore(recorder: Recorder, entry: Entry, event: Event | None, judgment: Judgment) -> None:
    entry = replace(
        entry,
        rulings=judgment.rulings,
        given=judgment.given,
        report=judgment.report,
        offers=judgment.offers,
        real=judgment.real,
        unfinished=judgment.unfinished,
        log_only=judgment.log_only,
    )
    if event:
        event = replace(event, effects=judgment.effects, won=judgment.won)
        recorder.revise(replace(event, revision=event.revision + 1))
    recorder.put_roll(entry)
    recorder.check_follow_ups(entry.id)
