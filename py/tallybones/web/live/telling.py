"""What other phones do to a sheet, and what this one's rolls do to theirs, in words."""

from dataclasses import replace
from typing import Any

from tallybones.live.faces import is_passing_on, reached
from tallybones.live.taking import sent_line
from tallybones.play import rolling
from tallybones.play.character import Character
from tallybones.play.history import Action
from tallybones.play.log import Entry, Ruling
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields
from tallybones.web.core.questions import Unanswered
from tallybones.web.games.registry import kind_of, ui_of
from tallybones.web.screens import amending
from tallybones.web.screens.making import spoken


def changes(old: Character[Any], new: Character[Any]) -> list[str]:
    before, after = ({each.name: each for each in e.sheet.effects} for e in (old, new))
    lines = [
        *ui_of(new.game).changes(old.sheet, new.sheet),
        *(f"{name} begins" for name in after if name not in before),
        *(f"{name} ends" for name in before if name not in after),
    ]
    return lines or ["a round passes" if before != after else "the sheet is changed"]


def ruled(context: Context, entry_id: str, ruling: Ruling) -> Action | None:
    """The GM's ruling, made just as the player would make it."""
    texts = {"entry": entry_id, "name": ruling.term, "to": str(ruling.to)}
    making = amending.amend if ruling.term else amending.overrule
    try:
        reply = making(context, Fields(texts | {"outcome": ruling.outcome}))
    except Unanswered:
        raise Refusal("Ruling", "it needs more real dice.") from None
    action = retold(context, reply).action
    return action and replace(action, label=f"From the GM · {action.label}")


def retold(context: Context, reply: Reply) -> Reply:
    """A player cannot know what a blow does to a sheet that is kept elsewhere, so is not told."""
    if not (action := reply.action) or action.imported:
        return reply
    log = {key: entry and _retold(context, entry) for key, entry in action.change.log.items()}
    if log == action.change.log:
        return reply
    entries = [each for key in reply.results or () if (each := log.get(key))]
    say = " ".join(spoken(each) for each in entries) or reply.say
    return replace(reply, action=replace(action, change=replace(action.change, log=log)), say=say)


def _retold(context: Context, entry: Entry) -> Entry:
    if (move := entry.ruled_move) is None or entry.undone:
        return entry
    cast, (resolution, _) = context.state.characters.get, rolling.judged(entry, context.dice)
    away = [
        e
        for who in sorted(reached(move, resolution))
        if who in context.elsewhere and (e := cast(who))
    ]
    if not away:
        return entry
    own, lines = cast(move.who), [sent_line(each.name) for each in away]
    if own and not context.state.log.get(entry.id):  # what it cost, unless it is only amended
        after = rolling.applied(cast, (e for e in resolution.effects if e.who == own.id))
        lines[:0] = ui_of(own.game).changes(own.sheet, after.get(own.id, own).sheet)
    report = kind_of(move.tag).tell(move, resolution, lines)
    report = replace(report, effects=tuple(dict.fromkeys((*report.effects, *lines))))
    offers = (e for e in entry.offers if e.who not in context.elsewhere and not is_passing_on(e))
    return replace(entry, report=report, offers=tuple(offers))
