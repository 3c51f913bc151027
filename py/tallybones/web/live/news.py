"""What other phones have done to the record, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from tallybones.live.inbox import Heard, HeardKind
from tallybones.live.link_record import LinkedTable
from tallybones.play.events import Event, EventKind
from tallybones.play.recorder import Recorder
from tallybones.play.state import State
from tallybones.web.core import events, words
from tallybones.web.forms.game import ui_of

VERBS = {
    HeardKind.TAKEN_BACK: "took back",
    HeardKind.BROUGHT_BACK: "brought back",
    HeardKind.RULED: "ruled on",
}


def describe(
    recorder: Recorder, linked: LinkedTable, heard: Sequence[Heard]
) -> tuple[list[str], list[str]]:
    """Toasts for what has just landed on a sheet here, and news of anything that was revised."""
    change, state = recorder.change(), recorder.state
    toasts: list[str] = []
    news: list[str] = []
    for each in heard:
        event = state.events.get(each.event)
        if event is None:
            news.append(
                f"{words.sentence(each.by)} revised something too old for this phone to follow."
            )
        elif each.what is HeardKind.MADE:
            toasts += _landed(state, linked, event, each.by)
            news += _put_away(linked, event, each.by)
        elif each.what in VERBS and _concerns(state, linked, event):
            news.append(_revised(state, event, each))
    for who, character in change.characters.items() if news else ():
        old = recorder.before.characters.get(who)
        if character and old:
            switches = state.switches_for(character)
            was, now = (ui_of(e.game).table.health(e.sheet, switches)[0] for e in (old, character))
            if was != now:
                news[-1] += f" {character.name} is now at {now}."
    ours = {k: e for k, e in change.events.items() if e and _concerns(state, linked, e)}
    return toasts, [*news, *events.warnings(recorder.before, state, replace(change, events=ours))]


def _kept(linked: LinkedTable, event: Event) -> list[str]:
    """The characters that an event touches and whose sheets this phone keeps."""
    return [who for who in event.accounts if linked.speaks_for(who)]


def _concerns(state: State, linked: LinkedTable, event: Event) -> bool:
    """Whether it is this person's, or is about a sheet that their phone keeps."""
    if event.shared is None or event.shared.author == linked.link.person or _kept(linked, event):
        return True
    # An open request just goes away. One that was answered takes its answer with it.
    later = takewhile(lambda each: each.id > event.id, state.events.newest_first())
    return any(
        event.id in {each.answers, each.after and each.after.entry} and _kept(linked, each)
        for each in later
    )


def _landed(state: State, linked: LinkedTable, event: Event, author: str) -> Iterator[str]:
    if event.stands and event.kind is EventKind.SCENE:
        yield events.label_of(event)
    if event.stands and event.written and event.written.text:
        yield f"{words.sentence(author)} wrote in the journal"
    if not (event.stands and (kept := _kept(linked, event))):
        return
    entry, accounts = state.log.get(event.id), [event.accounts[who] for who in kept]
    if entry:
        lines = [f"{each.name}: {line}" for each in accounts for line in each.lines]
        lines += [note for each in accounts for note in each.notes]
        yield words.joined(f"From {author}", entry.title, *(lines or entry.report.otherwise))
    elif event.kind is EventKind.GIFT:
        yield event.title
    elif event.kind is not EventKind.TURN or any(each.lines for each in accounts):
        here = replace(event, accounts=dict(zip(kept, accounts, strict=True)))
        yield words.joined(f"From {author}", events.label_of(here))


def _put_away(linked: LinkedTable, event: Event, author: str) -> list[str]:
    is_put_away = event.answers and event.kind is EventKind.EDIT and event.stands
    return (
        [f"{author} put away the request, and did not roll."]
        if is_put_away and linked.link.is_gm
        else []
    )


def _revised(state: State, event: Event, heard: Heard) -> str:
    text = f"{words.sentence(heard.by)} {VERBS[heard.what]} “{events.name_of(state, event)}”"
    if heard.what is HeardKind.RULED and (entry := state.log.get(event.id)):
        return f"{text}: it is now {entry.report.verdict.lower()}."
    return f"{text}."
