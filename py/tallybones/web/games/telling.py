"""A move's resolution, its questions and its offers, in the words of its own game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from tallybones.play import history, rolling
from tallybones.play.character import Seat
from tallybones.play.games import game_id_in
from tallybones.play.lists import RollOnList
from tallybones.play.log import Entry, Report, Tone
from tallybones.play.moves import Move, Offer, Resolution
from tallybones.play.state import State
from tallybones.rules.dice import Dice
from tallybones.web.core.links import AFTER, link, split
from tallybones.web.core.session import NOBODY
from tallybones.web.forms import belongings, sheets
from tallybones.web.forms.game import Offered
from tallybones.web.games.registry import kind_of, ui_of


def told(
    state: State,
    move: Move[Any],
    resolution: Resolution[Any],
    before: rolling.Cast,
    after: rolling.Sheets,
) -> Report:
    changed = [(old, new) for who, new in after.items() if (old := before(who))]
    changes = [
        line if new.id == move.who else f"{new.name}: {line}"
        for old, new in changed
        for line in dict.fromkeys(
            (
                *ui_of(new.game).changes(old.sheet, new.sheet),
                *sheets.effects_ended(old.sheet, new.sheet),
                *belongings.gained(old.sheet, new.sheet),
            )
        )
    ]
    report = kind_of(move.tag).tell(move, resolution, changes)
    felled = [new for old, new in changed if new.sheet.is_down and not old.sheet.is_down]
    if not felled:
        return report
    fell = any(each.seat is not Seat.FOE for each in felled)
    table, cast = state.table_of(felled[0].id), rolling.overlaid(before, after)
    present = filter(None, map(cast, table.fight.order if table and table.fight else ()))
    foes_down = [each.sheet.is_down for each in present if each.seat is Seat.FOE]
    return replace(
        report,
        tone=Tone.DIRE if fell else report.tone,  # whatever the verdict, this is bad news
        effects=(*report.effects, *(f"{each.name} is down" for each in felled)),
        fell=fell,
        won=not fell and bool(foes_down) and all(foes_down),
    )


def offers_of(state: State, entry: Entry) -> list[Offered]:
    """Both the label and the target come from the typed offer, so they cannot disagree."""
    return list(_offers(state, entry))


def _offers(state: State, entry: Entry) -> Iterator[Offered]:
    for offer in history.open_offers(state, entry):
        owner = state.characters.get(offer.who)
        offered = _worded(offer, entry, owner.name if owner else "")
        if offered is None:
            continue
        if offer.choice:
            name, fields = split(offered.target)
            secret = 1 if entry.secret and name.startswith("#") else None
            after = {"who": offer.who or NOBODY, AFTER: f"{entry.id}.{offer.choice}"}
            offered = replace(offered, target=link(name, fields | after, secret=secret))
        if offered.ready and not entry.real:  # whoever throws real dice needs the form's pad
            offered = replace(offered, target=link("roll.next", form=offered.target))
        if owner and owner.name != entry.name and owner.name not in offered.label:
            offered = replace(offered, label=f"{owner.name}: {offered.label}")
        yield offered


def _worded(offer: Offer[Any], entry: Entry, name: str) -> Offered | None:
    if isinstance(offer, RollOnList):
        rolling_on = link("#/dice/list", list=offer.name, table=offer.table or None)
        return Offered(f"Roll on {offer.name}", rolling_on)
    return ui_of(game_id_in(offer.tag)).offered(offer, entry, name)


def left_on_form(entry: Entry, dice: Dice) -> dict[str, str]:
    """What a roll and its rulings have changed, for a next roll on the same form."""
    move, kind = entry.ruled_move, kind_of(entry.route)
    if move is None or entry.undone or move.tag != entry.route:
        return {}
    texts = dict(kind.carried(move, rolling.judged(entry, dice)[0]))
    for scale in kind.amendable:
        name = scale.number.name
        if scale.lasts and any(ruling.term == name for ruling in entry.rulings):
            texts |= {name: str(move.term(name)), scale.clears: ""}
    return texts


def revised(
    state: State, entries: Mapping[str, Entry | None], dice: Dice
) -> dict[str, Mapping[str, str]]:
    """For `Reply.revised`: what changing these entries does to the forms that made them."""
    return {
        new.id: {name: new.fields.get(name, "") for name in left_on_form(old, dice)}
        | left_on_form(new, dice)
        for new in entries.values()
        if new and (old := state.log.get(new.id))
    }
