"""A sheet from its events: going back to before one, and applying them again in order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from tallybones.play.character import Character, Seat
from tallybones.play.events import Account, Event
from tallybones.play.log import TextLines
from tallybones.play.moves import Effect
from tallybones.play.patch import edited, edits
from tallybones.rules.refusal import Refusal

S = TypeVar("S")

# From an event, a character, and their sheet before and after it, to an account's lines and notes.
Describe = Callable[[Event, Character[Any], Any, Any], tuple[TextLines, TextLines]]


def applied(sheet: S, effects: Iterable[Effect[S]]) -> tuple[S, Refusal | None]:
    """The sheet after as much of each effect as fits, and the first reason why one did not."""
    misfit = None
    for effect in effects:
        try:
            sheet = effect.apply(sheet)
        except Refusal as refusal:
            misfit = misfit or refusal
            with suppress(Refusal):  # none of it may fit
                sheet = effect.apply_in_part(sheet)
    return sheet, misfit


def rewound(character: Character[Any], events: Sequence[Event]) -> Character[Any]:
    """The character before `events`, which must be all that has touched the sheet since.

    It goes by what each event did, not by today's rules. Raises a `Refusal` if that does not fit.
    """
    accounts = filter(None, (each.accounts.get(character.id) for each in reversed(events)))
    if not (back := [edit for account in accounts for edit in account.back]):
        return character
    return replace(character, sheet=edited(type(character.sheet), character.sheet, back, "Sheet"))


def account_of(
    event: Event, character: Character[Any], before: Any, after: Any, describe: Describe
) -> Account:
    lines, notes = describe(event, character, before, after)
    fell = after.is_down and not before.is_down
    return Account(
        character.name,
        lines,
        notes,
        fell=fell,
        is_foe=fell and character.seat is Seat.FOE,
        back=tuple(edits(after, before)),
        lost={} if character.seat is Seat.FOE else points_lost(before.points, after.points),
    )


def points_lost(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, int]:
    lost = {unit: before.get(unit, now) - now for unit, now in after.items()}
    return {unit: amount for unit, amount in lost.items() if amount}


def replayed(
    character: Character[Any], events: Iterable[Event], describe: Describe
) -> tuple[Character[Any], dict[str, Account]]:
    """The character after those `events` that stand, and by event id what each of them did."""
    who, sheet, accounts = character.id, character.sheet, {}
    for event in events:
        if not event.stands:  # its row still says what it had done
            old = event.accounts.get(who) or Account(character.name)
            accounts[event.id] = replace(old, misfit="", back=(), left_with=None)
            continue
        before = sheet
        sheet, misfit = applied(before, event.effects_on(who))
        account = account_of(event, character, before, sheet, describe)
        accounts[event.id] = replace(account, misfit=str(misfit)) if misfit else account
    return replace(character, sheet=sheet), accounts
