"""Every character on the device: switch, create, duplicate, delete."""

from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import GAMES, Game, game_of
from tallybones.play.character import Character, Seat
from tallybones.play.history import Action
from tallybones.play.lineage import as_sent
from tallybones.play.state import Change
from tallybones.play.values import find, unused_name
from tallybones.rules.refusal import Range, Refusal
from tallybones.saves.shipped import adventure_of
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import HOME, url
from tallybones.web.screens.editor import UNNAMED
from tallybones.web.screens.play import game_card
from tallybones.web.ui.controls import button, buttons, cached, control, menu_item
from tallybones.web.ui.icons import icon


def screen(context: Context) -> Screen:
    def listed(game: Game) -> Node:
        own = [each for each in context.own_characters() if each.game == game.id][::-1]
        in_play = context.in_play.id if context.in_play else ""
        rows = [_row(each.id, each.name, bool(each.copied), each.id == in_play) for each in own]
        return bool(rows) and game_card(game, h.div(".list")[rows])

    main: Node = [
        h.div(".games")[[listed(game) for game in GAMES]],
        menu_item(
            "Adventures", url(HOME, who=NOBODY), "book-open", "A story to play, in ten minutes"
        ),
        menu_item("Import", "#/import", "upload", "From a backup or a code"),
    ]
    adding = buttons(button("Add a character", url(HOME, who=NOBODY), "plus", "primary"))
    return Screen("Characters", main, tab="play", back=HOME, dock=adding)


@cached
def _row(character_id: str, name: str, is_copy: bool, in_play: bool) -> Node:
    target = url("characters.play", who=character_id)
    return control(".menu-item", target, aria_current=in_play and "true")[
        icon("user"),
        h.span(".label")[name, is_copy and h.small["A copy"]],
        icon("check" if in_play else "chevron-right"),
    ]


def _created(context: Context, template: Character[Any], go: str) -> Reply:
    state = context.state
    namesakes = (
        e for e in state.characters_of(template.game) if not state.is_in_an_adventure(e.id)
    )
    name = unused_name(namesakes, template.name)
    character = replace(template, id=context.new_id(), name=name, copied=0, sent_as="")
    called = "a character" if template.name == UNNAMED else name
    who = None if character.seat is Seat.FOE else character.id
    route = go if go == HOME else url(go, who=character.id)
    return Reply(context.saving(f"Created {called}", character), who=who, go=route)


def _new(context: Context, fields: Fields) -> Reply:
    game = game_of(fields.text("game"))
    return _created(context, Character("", game.id, UNNAMED, game.kit.sheet()), "#/edit")


def _sample(context: Context, fields: Fields) -> Reply:
    """The first of a game's samples that is not here yet, unless the action says `which`."""
    game = game_of(fields.text("game"))
    samples = [Character("", game.id, game.kit.sample_name, game.kit.sample)]
    own = [each for each in context.own_characters() if each.game == game.id]
    if game.adventure_file and (own or fields.text("which")):
        samples += adventure_of(game).prepared.heroes
    unused = next((at for at, each in enumerate(samples) if not find(own, each.name)), 0)
    which = Number("which", "Sample", Range(0, len(samples) - 1))
    return _created(context, samples[fields.get(which, unused)], HOME)


def _duplicate(context: Context, fields: Fields) -> Reply:
    return _created(context, context.character(fields.text("who")), "#/edit")


def _delete(context: Context, fields: Fields) -> Reply:
    gone = context.characters(fields.text("who"))
    if not gone:
        raise Refusal("Who", "no character is chosen.")
    called = gone[0].name if len(gone) == 1 else f"{len(gone)} characters"
    action = Action(f"Deleted {called}", Change(dict.fromkeys(each.id for each in gone)))
    are_foes = all(each.seat is Seat.FOE for each in gone)
    go = url("#/table", game=gone[0].game) if are_foes else "#/characters"
    return Reply(action, go=go, say=f"{action.label}. Undo is at the top.")


def _claim(context: Context, fields: Fields) -> Reply:
    character = context.character(fields.text("who"))
    own = replace(as_sent(character), copied=0)
    return Reply(context.saving(f"{own.name} is now your character", own), who=own.id, go=HOME)


def _play(context: Context, fields: Fields) -> Reply:
    return Reply(who=context.character(fields.text("who")).id, go=HOME)


ROUTE = Route(
    screen,
    {
        "new": _new,
        "sample": _sample,
        "duplicate": _duplicate,
        "delete": _delete,
        "claim": _claim,
        "play": _play,
    },
)
