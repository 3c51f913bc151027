"""Changes to a Space Monster sheet, and the game's offers, in words."""

from tallybones.games.monster.kit import STRICTLY_UNDER
from tallybones.games.monster.moves import Attack, FreeOp
from tallybones.games.monster.offers import SendHit, TryForOp
from tallybones.games.monster.sheet import Sheet
from tallybones.play.log import Entry
from tallybones.play.moves import Offer
from tallybones.rules.monster.attack import Lines
from tallybones.rules.monster.skill import WoundState
from tallybones.web.core.urls import Destination, url_of
from tallybones.web.forms.game import OfferButton


def changes(before: Sheet, after: Sheet) -> list[str]:
    lines = []
    if after.ops < before.ops:
        lines.append(f"{before.ops - after.ops} OP spent, {ops_left(after)}")
    if after.vanilla > before.vanilla:
        lines.append(f"{after.vanilla - before.vanilla} OP gained, {after.vanilla} vanilla now")
    if after.static.now < before.static.now or after.hp.now < before.hp.now:
        lines.append(left(after.lines, after.wound_state))
    return lines


def ops_left(sheet: Sheet) -> str:
    """Each kind is counted apart, since a flavoured OP cannot pay for just any roll."""
    flavoured = (f"{each.ops.now} {each.name}" for each in sheet.flavoured if each.ops.full)
    *others, last = f"{sheet.vanilla} vanilla", *flavoured
    return f"{', '.join(others)} and {last} left" if others else f"{last} left"


def left(lines: Lines, state: WoundState) -> str:
    text = f"{lines.front + lines.rear} defensive OP and {lines.hp} HP left"
    return text if state is WoundState.UNHURT else f"{text}: {state}"


def offer_button(offer: Offer[Sheet], entry: Entry, _: str) -> OfferButton | None:
    match offer:
        case TryForOp():
            return OfferButton("Roll for a free OP", FreeOp.request())
        case SendHit(_, base, modifier, extra, faces) if not entry.secret:
            # The extra OP goes by name, so that the other phone cannot take it a second time.
            attack = Attack.request(
                base=base,
                modifier=modifier,
                extra=extra or None,
                sent=entry.id,
                by=entry.who or None,
                under=STRICTLY_UNDER.id in entry.house,
                dice=",".join(map(str, faces)),
            )
            sending = Destination("#/share", {"request": url_of(attack)})
            return OfferButton("Send to the defender", sending)
    return None
