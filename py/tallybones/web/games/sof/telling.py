"""Changes to a Soldiers of Fortune sheet, and the game's offers, in words."""

from tallybones.play.log import Entry
from tallybones.play.moves import Offer
from tallybones.play.sof.offers import KeepResult, SettleTie, WoundLoser
from tallybones.play.sof.sheet import Sheet, Wound
from tallybones.play.values import find
from tallybones.web.core.links import link
from tallybones.web.forms.game import Offered
from tallybones.web.games.sof.sheet import health_of, pinned, shared_progress, tiredness_of


def changes(before: Sheet, after: Sheet) -> list[str]:
    told = [f"level {e.level} wound" for e in after.wounds if not find(before.wounds, e.name)]
    if after.wounds:
        told += [
            _healed(e, find(after.wounds, e.name)) for e in before.wounds if e not in after.wounds
        ]
    elif after.worst_wound != before.worst_wound:
        told.append(health_of(after.worst_wound))
    if after.fatigue is not before.fatigue:
        told.append(tiredness_of(after.fatigue))
    told += [f"{e.name}: {shared_progress(e)}" for e in after.projects if e not in before.projects]
    return told + [
        f"kept {e.name}: {pinned(e)}" for e in after.standing if e not in before.standing
    ]


def _healed(old: Wound, new: Wound | None) -> str:
    name = f"level {old.level} wound" if old.is_unnamed else old.name
    return f"{name} heals to level {new.level}" if new else f"{name} healed"


def offered(offer: Offer[Sheet], entry: Entry, name: str) -> Offered | None:
    match offer:
        case KeepResult(_, called, outcome, net):
            pin = link("sof.pin", name=called, outcome=outcome, net=net, roll=entry.id)
            return Offered("Keep result", pin, minor=True)
        case WoundLoser():
            return Offered(f"Wound {name}", "sof.wound")
        case SettleTie(_, verdict):
            settle = link("entry.overrule", entry=entry.id, outcome=verdict)
            return Offered(f"Call it a {verdict}", settle)
    return None
