"""Making a move, and judging it again after a ruling."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from tallybones.play.character import Character
from tallybones.play.history import before_roll
from tallybones.play.holding import released
from tallybones.play.log import Entry, Ruling
from tallybones.play.merging import merged
from tallybones.play.moves import Effect, Move, Offer, Resolution
from tallybones.play.source import Given, Source
from tallybones.play.state import State
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal

Cast = Callable[[str], Character[Any] | None]  # from an id
Sheets = Mapping[str, Character[Any]]  # by id


def applied(cast: Cast, effects: Iterable[Effect[Any]]) -> dict[str, Character[Any]]:
    """Everyone whom `effects` change, as they then are."""
    after: dict[str, Character[Any]] = {}
    for effect in effects:
        if character := after.get(effect.who) or cast(effect.who):
            after[effect.who] = replace(character, sheet=effect.apply(character.sheet))
    after |= released(cast, after)
    return {who: each for who, each in after.items() if each != cast(who)}


def overlaid(cast: Cast, sheets: Mapping[str, Character[Any] | None]) -> Cast:
    return lambda who: sheets[who] if who in sheets else cast(who)


def check(cast: Cast, move: Move[Any]) -> None:
    if character := cast(move.who):
        move.check(character.sheet)


@dataclass(frozen=True)
class Played:
    move: Move[Any]
    given: Given
    real: bool
    resolution: Resolution[Any]
    sheets: Sheets  # those that it changed
    offers: tuple[Offer[Any], ...]  # those that the sheets leave room for


def played(cast: Cast, move: Move[Any], given: Given, dice: Dice) -> Played:
    """Raises `Wanted` if it needs more than is `given`. Nothing is saved."""
    check(cast, move)
    source = Source(given, dice)
    resolution = move.resolve(source)
    source.finish()
    sheets = applied(cast, resolution.effects)
    offers = _standing(overlaid(cast, sheets), resolution.offers)
    return Played(move, source.given, source.was_real, resolution, sheets, offers)


def _standing(cast: Cast, offers: Iterable[Offer[Any]]) -> tuple[Offer[Any], ...]:
    return tuple(e for e in offers if not ((owner := cast(e.who)) and e.lapsed(owner.sheet)))


def judged(entry: Entry, dice: Dice) -> tuple[Resolution[Any], Source]:
    """A stored move, with its own dice and every ruling on it."""
    if (move := entry.ruled_move) is None or entry.undone:
        raise Refusal("Amend", "this roll cannot be judged again.")
    source = Source(entry.given, dice, overrule=entry.overrule, again=True)
    return move.resolve(source), source


@dataclass(frozen=True)
class Ruled:
    entry: Entry  # all but its report is up to date
    resolution: Resolution[Any]
    sheets: Sheets  # as they now are
    # If its effects have changed and the sheets have followed: those sheets before it, and after.
    retold: tuple[Cast, Sheets] | None


def ruled(state: State, entry: Entry, ruling: Ruling, dice: Dice) -> Ruled | None:
    """The roll and the sheets after one more ruling. None if that would change nothing."""
    old, _ = judged(entry, dice)
    rulings = _with_ruling(entry, ruling, old.outcome, dice)
    if rulings == entry.rulings:
        return None
    entry = replace(entry, rulings=rulings)
    new, source = judged(entry, dice)
    sheets: dict[str, Character[Any]] = {}
    retold = None
    if new.effects != old.effects and any(each.who for each in (*old.effects, *new.effects)):
        earlier = None if entry.log_only else before_roll(state, entry)
        with suppress(Refusal):  # the sheets may have gone where the new effects cannot follow
            if earlier is not None:
                then = overlaid(state.characters.get, earlier)
                instead = applied(then, new.effects)
                sheets = _followed(state, then, applied(then, old.effects), instead)
                retold = then, instead
        parties = tuple(retold[1]) if retold else entry.parties
        entry = replace(entry, log_only=retold is None, parties=parties)
    follows = (each.follow(entry.id) for each in new.offers if each.choice in entry.taken)
    sheets |= applied(overlaid(state.characters.get, sheets), filter(None, follows))
    offers = _standing(overlaid(state.characters.get, sheets), new.offers)
    entry = replace(entry, given=source.given, offers=offers, real=entry.real or source.was_real)
    return Ruled(entry, new, sheets, retold)


def _with_ruling(entry: Entry, ruling: Ruling, outcome: str, dice: Dice) -> tuple[Ruling, ...]:
    """One that puts things back as they were rolled leaves no mark, and lifts those before it."""
    if ruling.term:
        first, last = (each and each.term(ruling.term) for each in (entry.move, entry.ruled_move))
        if ruling.to == last:
            return entry.rulings
        others = tuple(each for each in entry.rulings if each.term != ruling.term)
        return others if ruling.to == first else (*entry.rulings, ruling)
    if ruling.outcome == outcome:
        return entry.rulings
    others = tuple(each for each in entry.rulings if each.term)
    by_dice, _ = judged(replace(entry, rulings=others), dice)
    return others if ruling.outcome == by_dice.outcome else (*entry.rulings, ruling)


def _followed(state: State, then: Cast, was: Sheets, instead: Sheets) -> dict[str, Character[Any]]:
    sheets = {}
    for who in {**was, **instead}:
        if (now := state.characters.get(who)) and (before := then(who)):
            sheet = merged(was.get(who, before).sheet, instead.get(who, before).sheet, now.sheet)
            if sheet != now.sheet:
                sheets[who] = replace(now, sheet=sheet)
    return sheets
