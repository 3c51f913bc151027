"""A Soldiers of Fortune sheet, the changes to it, and the game's offers, in words."""

from tallybones.games.sof.moves import VersusRoll
from tallybones.games.sof.offers import KeepResult, SettleTie, WoundLoser
from tallybones.games.sof.sheet import Health, Project, Sheet, Standing, Wound
from tallybones.play.log import Entry
from tallybones.play.moves import Offer
from tallybones.play.values import find
from tallybones.rules.sof import condition
from tallybones.rules.sof.condition import FATIGUE_TN, PERFECT_HEALTH, WOUND_TN, Fatigue
from tallybones.web.core import words
from tallybones.web.core.urls import Destination
from tallybones.web.forms.game import OfferButton

TN_NOTE = "Target number: what each die needs"
HEALTH = {PERFECT_HEALTH: "perfect health", condition.UNWOUNDED: "no wounds"}
TIREDNESS = {Fatigue.RESTED: "well-rested", Fatigue.NONE: "no fatigue"}


def health_of(wound: int) -> str:
    return HEALTH.get(wound, f"level {wound} wound")


def tiredness_of(fatigue: Fatigue) -> str:
    return TIREDNESS.get(fatigue, f"{fatigue} fatigue")


def reasons(health: Health) -> list[str]:
    """Why the base TN is what it is: the tracks that count, then any named conditions."""
    tracks = {
        health_of(health.wound): WOUND_TN[health.wound],
        tiredness_of(health.fatigue): FATIGUE_TN[health.fatigue],
    }
    counting = [
        name for name, tn in tracks.items() if health.add_tracks or tn == max(tracks.values())
    ]
    return counting + [f"{each.name} {words.signed(each.tn)}" for each in health.conditions]


def pinned(pin: Standing) -> str:
    net = "" if pin.net is None else f", net {words.number(pin.net)}"
    return pin.result or f"{pin.outcome.title()}{net}"


def progress_of(project: Project) -> str:
    rolls = f"{project.rolls} of {project.length} rolls" if project.length else None
    return words.joined(
        project.finished and "finished",
        rolls or words.counted(project.rolls, "roll"),
        f"net {project.net}",
        f"{words.duration(project.minutes)} passed",
        project.bonus_die and not project.finished and "bonus die next",
        project.capped and "average quality at best",
    )


def shared_progress(project: Project) -> str:
    return "its progress is secret" if project.secret else progress_of(project)


def changes(before: Sheet, after: Sheet) -> list[str]:
    lines = [f"level {e.level} wound" for e in after.wounds if not find(before.wounds, e.name)]
    if after.wounds:
        lines += [
            _healed(e, find(after.wounds, e.name)) for e in before.wounds if e not in after.wounds
        ]
    elif after.worst_wound != before.worst_wound:
        lines.append(health_of(after.worst_wound))
    if after.fatigue is not before.fatigue:
        lines.append(tiredness_of(after.fatigue))
    lines += [f"{e.name}: {shared_progress(e)}" for e in after.projects if e not in before.projects]
    return lines + [
        f"noted {e.name}: {pinned(e)}" for e in after.standing if e not in before.standing
    ]


def _healed(old: Wound, new: Wound | None) -> str:
    name = f"level {old.level} wound" if old.is_unnamed else old.name
    return f"{name} heals to level {new.level}" if new else f"{name} healed"


def offer_button(offer: Offer[Sheet], entry: Entry, name: str) -> OfferButton | None:
    match offer:
        case KeepResult(_, called, outcome, net):
            pin = Destination("sof.pin").but(name=called, outcome=outcome, net=net, roll=entry.id)
            return OfferButton("Note on the sheet", pin, minor=True)
        case WoundLoser():
            return OfferButton(f"Wound {name}", Destination("sof.wound"))
        case SettleTie(_, verdict):
            settle = Destination("entry.overrule", {"entry": entry.id, "outcome": verdict})
            by_foe = isinstance(entry.move, VersusRoll) and entry.move.by_foe
            return OfferButton(f"Call it a {verdict}{' for the foe' if by_foe else ''}", settle)
    return None
