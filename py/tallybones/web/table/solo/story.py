"""The page of an adventure played alone: what has just happened, and what can be done next."""

from itertools import islice
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play import outcomes, solo
from tallybones.play.character import Character
from tallybones.play.events import Event, EventKind
from tallybones.play.scenes import Call
from tallybones.play.solo import Ways
from tallybones.play.tables import Table
from tallybones.play.targets import LOOK_BACK
from tallybones.rules.refusal import Refusal
from tallybones.saves.shipped import Opening
from tallybones.web.core import events, words
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import HOME, url, url_of
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.prepared import headcount
from tallybones.web.rolls.lookup import form_for
from tallybones.web.rolls.offers import offers_of
from tallybones.web.screens.opening import first_page
from tallybones.web.table.here import at, party
from tallybones.web.table.scenes import terms
from tallybones.web.table.scenes.clocks import tracker_row
from tallybones.web.table.scenes.wording import effects_of, name_of
from tallybones.web.table.solo import fighting
from tallybones.web.table.solo.heroes import heroes_for
from tallybones.web.ui.controls import button, buttons, card, fold, icon_button, menu_item
from tallybones.web.ui.onward import onward, tip, way

Hero = Character[Any]
Choice = tuple[str, str, str, str]  # its label, action, icon and note


def screen(context: Context, table: Table) -> Screen:
    game, dock = game_of(table.game), None
    if not (heroes := party(context, table)):
        main = [_choosing_a_hero(context, table), _more(table)]
    elif owed := _owed(context, table):
        main, dock = [_standing(table, heroes[0]), _more(table)], buttons(owed)
    elif table.fight:
        main, dock = fighting.page(context, table, heroes[0])
        main = [main, _more(table)]
    else:
        main, dock = _page(context, table, heroes[0])
    tools = icon_button("The story so far", url("#/journal", journal=table.id), "scroll-text")
    back = url(HOME, who=NOBODY)
    return Screen(table.name, main, game.name, game, "play", back, tools=tools, dock=dock)


def _owed(context: Context, table: Table) -> Node:
    """What must be settled first: an outcome that a ruling has undercut, or a roll that is due."""
    state = context.state
    if outcomes.stranded_events(state, table):
        return onward("Take back what no longer follows", at(table, "staging.take-back"), "undo-2")
    recent = (e for e in islice(state.log.newest_first(), LOOK_BACK) if e.table == table.id)
    for offer in (each for entry in recent for each in offers_of(state, entry) if each.is_owed):
        return onward(offer.label, url_of(offer.target))
    return None


def _choosing_a_hero(context: Context, table: Table) -> Node:
    scene = next(iter(table.prepared.scenes), None)
    cast = tuple((e.name, events.opening_of(e.notes)) for e in heroes_for(context, table))
    opening = Opening(table.name, scene.name if scene else "", scene.text if scene else "", cast)
    return first_page(opening, lambda place: at(table, "solo.begin", hero=place))


def _page(context: Context, table: Table, hero: Hero) -> tuple[Any, Any]:
    ways = solo.ways_on(context.state, table)
    if ways.due:
        return [_standing(table, hero), _more(table)], buttons(
            onward("See what follows", at(table, "solo.follow"))
        )
    choices = _choices(context, table, hero, ways)
    passage = _passage(context, table)
    if not choices:
        ending = h.section(".ending", data_ending=True)[h.h2["The end"]]
        again = buttons(
            button("Read it all", url("#/journal", journal=table.id), "scroll-text"),
            button("Play again", at(table, "solo.again"), "refresh-cw", "primary"),
        )
        keeping = menu_item(
            f"Keep {hero.name}", at(table, "solo.keep"), "user", "As a character of your own"
        )
        return [passage, ending, h.div(".list.card")[keeping], _more(table)], again
    offered = [way(*each, is_first=not place) for place, each in enumerate(choices)]
    doing = h.section(".group")[h.h2["What do you do?"], offered]
    return [passage, doing, _standing(table, hero), _more(table)], None


def _choices(context: Context, table: Table, hero: Hero, ways: Ways) -> list[Choice]:
    """Preparations come first, then the fight, and last whatever leaves the scene."""

    def rolling(calls: tuple[Call, ...]) -> list[Choice]:
        return [
            (name_of(each), at(table, "solo.call", call=each.id), "dices", note)
            for each in calls
            if (note := _terms(context, each, hero))
        ]

    choices = rolling(ways.calls)
    if ways.has_a_fight and table.scene:
        choices.append(
            ("Fight", at(table, "staging.fight"), "swords", headcount(table.prepared, table.scene))
        )
    choices += rolling(ways.exits)
    for outcome in (each.outcome for each in ways.choices):
        # Its first line is what is chosen, and any more is what comes of it.
        label = outcome.text.partition("\n")[0] or effects_of(outcome, table)
        choices.append((label, at(table, "solo.follow", outcome=outcome.id), "signpost", ""))
    if ways.following and not choices:
        choices.append(
            ("Go on", at(table, "staging.begin", scene=ways.following.id), "signpost", "")
        )
    return choices


def _terms(context: Context, call: Call, hero: Hero) -> str:
    """What a call would have this hero roll. It is empty if they cannot."""
    request = terms.request_for(call, hero.game).but(**ui_of(hero.game).table.for_anyone)
    try:
        form = form_for(context.state, request, hero)
        if not form.fields.lacking:
            form.move.check(hero.sheet)
    except Refusal:
        return ""
    return words.joined(form.title, call.stakes and f"At stake: {call.stakes}")


def _passage(context: Context, table: Table) -> Node:
    """What the last step told, and the scene's own text if that was earlier."""
    scene, now = table.scene, table.stores.scene
    if not (scene and now):
        return None
    told = (e for e in context.state.events.newest_first() if _is_told(e, table))
    newest = next(told, None)
    latest = [newest, *(e for e in told if e.time == newest.time)][::-1] if newest else []
    before = [each for each in latest if each.id < now.began]
    after = [each for each in latest if each.id > now.began]
    if any(each.id == now.began for each in latest):
        after = after[1:] if scene.text else after
        opening = [
            scene.text and h.p(".notes.aloud")[scene.text],
            _lines(after),
            not scene.squads and tip(scene.tip),
        ]
        return [bool(before) and card("", _lines(before)), card(scene.name, opening, look="scene")]
    earlier = scene.text and fold("scene-text", "Where you are", h.p(".notes")[scene.text])
    return card(scene.name, _lines(after), earlier, look="scene")


def _is_told(event: Event, table: Table) -> bool:
    is_story = event.cue is not None or event.kind in {EventKind.SCENE, EventKind.WRITTEN}
    is_here = bool(event.filed and event.filed.journal == table.id)
    return is_story and is_here and event.stands and not event.is_hidden


def _lines(told: list[Event]) -> Node:
    return [
        h.p(".notes.aloud")[each.written.text]
        if each.written
        else h.p(".befell")[events.label_of(each)]
        for each in told
    ]


def _standing(table: Table, hero: Hero) -> Node:
    """The hero, and the trackers that have moved or that this scene is waiting on."""
    awaited = {each.of for each in table.scene.outcomes} if table.scene else set()
    in_use = (e for e in table.prepared.trackers if e.id in awaited or table.stores.count_of(e))
    trackers = (each for each in in_use if each.id in awaited or not table.stores.is_full(each))
    status = ui_of(table.game).status(hero.sheet, table.switched)
    return card(
        "",
        [tracker_row(each, table.stores.count_of(each)) for each in trackers if not each.is_hidden],
        menu_item(hero.name, url(HOME, who=hero.id), "user", status),
        look="belongings",
    )


def _more(table: Table) -> Node:
    lists = [
        menu_item(f"Roll on {e.name}", at(table, "#/dice/list", list=e.name, who=NOBODY), "dices")
        for e in table.lists
    ]
    return fold(
        "solo-more",
        "More to do",
        lists,
        menu_item("Begin again", at(table, "solo.again"), "refresh-cw"),
        menu_item(
            "Remove the adventure", at(table, "solo.remove"), "trash", "With its hero and its story"
        ),
        note=", ".join(each.name for each in table.lists[:3]),
    )
