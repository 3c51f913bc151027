"""Changes to a Space Monster sheet, and the game's offers, in words."""

from tallybones.games.monster.kit import STRICTLY_UNDER
from tallybones.games.monster.moves import Attack, FreeOp
from tallybones.games.monster.offers import SendHit, TryForOp
from tallybones.games.monster.sheet import Sheet
from tallybones.play.log import Entry
from tallybones.play.moves import Offer
from tallybones.rules.monster.attack import Lines
from tallybones.rules.monster.skill import WoundState
from tallybones.web.core.links import Destination, url_of
from tallybones.web.forms.game import Offered


def changes(before: Sheet, after: Sheet) -> list[str]:
    told = []
    if after.ops < before.ops:
        told.append(f"{before.ops - after.ops} OP spent, {after.ops} left")
    if after.vanilla > before.vanilla:
        told.append(f"{after.vanilla - before.vanilla} OP gained, {after.vanilla} vanilla now")
    if after.static.now < before.static.now or after.hp.now < before.hp.now:
        told.append(left(after.lines, after.wound_state))
    return told


def left(lines: Lines, state: WoundState) -> str:
    told = f"{lines.front + lines.rear} OP and {lines.hp} HP left"
    return told if state is WoundState.UNHURT else f"{told}: {state}"


def offered(offer: Offer[Sheet], entry: Entry, _: str) -> Offered | None:
    match offer:
        case TryForOp():
            return Offered("Roll for a free OP", FreeOp.request())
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
            return Offered("Send to the defender", sending)
    return None
