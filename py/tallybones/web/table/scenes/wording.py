"""Calls and outcomes in words."""

from tallybones.play.scenes import Call, Outcome, Scene, When, with_id
from tallybones.play.tables import Table
from tallybones.web.core import events, words
from tallybones.web.core.urls import request_at
from tallybones.web.forms.game import ui_of

OCCASIONS = {
    When.SUCCESS: "On a success",
    When.FAILURE: "On a failure",
    When.DISASTER: "And on a disaster",
    When.WON: "If the fight is won",
    When.LOST: "If the fight is lost",
    When.FULL: "When a tracker is full",
    When.ANY: "When you choose",
}


def name_of(call: Call) -> str:
    return call.intent or call.use or "A roll"


def terms_of(call: Call, game_id: str) -> str:
    """As in "Athletics · TN 14, advanced project"."""
    if call.link:
        return title_of(call.link)
    scale = ui_of(game_id).table.difficulty
    number = words.signed if scale.number.range.low < 0 else words.number
    parts = (
        f"{scale.number.label} {number(call.difficulty)}",
        scale.name_of(call.difficulty).lower(),
    )
    return words.joined(call.intent and call.use, ", ".join(filter(None, parts)))


def title_of(link: str) -> str:
    """As in "Hack · Night door · TN 12": the kind of roll, and what its link fills in."""
    request = request_at(link)
    given = [
        f"{' '.join(e.upper() if len(e) < 3 else e for e in name.split('_'))} {text}"
        if text.isdigit()
        else text
        for name, text in request.fields.items()
        if text != "1"  # a switch
    ]
    return words.joined(words.sentence(request.route.rpartition("/")[2]), *given[:3])


def occasion_of(outcome: Outcome, table: Table, scene: Scene) -> str:
    if tracker := with_id(table.prepared.trackers, outcome.of):
        return f"When {tracker.name} is full"
    call = with_id(scene.calls, outcome.of)
    return words.joined(call and events.opening_of(name_of(call)), OCCASIONS[outcome.when])


def effects_of(outcome: Outcome, table: Table, harmed: str = "") -> str:
    """All that it does besides its text."""
    tracker = with_id(table.prepared.trackers, outcome.tracker)
    scene = with_id(table.prepared.scenes, outcome.scene)
    count = f" {words.TIMES} {outcome.gift_count}" if outcome.gift_count > 1 else ""
    return words.joined(
        tracker and outcome.by and f"{tracker.name} {words.signed(outcome.by)}",
        outcome.harm and f"Harm {outcome.harm}{harmed and f' to {harmed}'}",
        outcome.gift and f"Gain {outcome.gift}{count}",
        scene and f"Then: {scene.name}",
    )
