"""Sharing a character, the house rules, or a ready-made roll request."""

from dataclasses import replace

from tallybones.play.games import find_game, game_id_in, game_of
from tallybones.play.house import House, switch_of
from tallybones.saves.parcel import Kind, Parcel
from tallybones.web.controls import card, hint
from tallybones.web.fields import Fields
from tallybones.web.host import Copy
from tallybones.web.links import HOME, link, path_of
from tallybones.web.passing import ways_across
from tallybones.web.posts import DIALECT, copy_buttons, post, sheet_blocks
from tallybones.web.rolls.kinds import kind_of
from tallybones.web.scene import Reply, Scene, Screen
from tallybones.web.screens.backup import ways_out

MINUTE = 60_000


def screen(scene: Scene) -> Screen:
    if request := scene.draft.text("request"):
        kind_of(path_of(request))
        parcel = Parcel(Kind.REQUEST, 0, request=f"#/{request.lstrip('#/')}")
        main, game = card("", ways_across(scene, parcel)), find_game(game_id_in(path_of(request)))
        return Screen(
            "Send a roll",
            main,
            "Let them scan it, or send the link",
            game,
            back=scene.session.came_from or HOME,
        )
    return _house(scene) if scene.draft.text("house") else _character(scene)


def _house(scene: Scene) -> Screen:
    switched = scene.state.house.switched
    told = ", ".join(switch_of(each).name for each in switched) or "Every rule at its default"
    main = card(
        "", hint(f"{told}."), ways_across(scene, Parcel(Kind.HOUSE, 0, house=House(switched)))
    )
    return Screen(
        "House rules", main, "So that every phone judges alike", tab="settings", back="#/settings"
    )


def _character(scene: Scene) -> Screen:
    character = scene.character(scene.draft.text("who"))
    who = character.id
    # To the minute, so that the code does not change under a camera at every redraw.
    made = character.copied or max(character.updated, scene.now // MINUTE * MINUTE)
    parcel = Parcel(Kind.COPY, made, (replace(character, copied=0),))
    main = [
        card("Send to the GM", ways_across(scene, parcel)),
        card("Back up", ways_out(scene, who)),
        card("Copy the sheet as", copy_buttons("share.sheet", who=who)),
    ]
    back = link("#/edit", who=who)
    return Screen(
        f"Share {character.name}", main, game=game_of(character.game), tab="play", back=back
    )


def _copy(_: Scene, fields: Fields) -> Reply:
    return Reply(errand=Copy(fields.text("text")), on_success="share.copied")


def _sheet(scene: Scene, fields: Fields) -> Reply:
    character = scene.character(fields.text("who"))
    blocks = sheet_blocks(character, scene.state.house.of_game(character.game))
    return Reply(errand=Copy(post(blocks, fields.need(DIALECT))), on_success="share.copied")


ACTIONS = {"copy": _copy, "sheet": _sheet, "copied": lambda *_: Reply(say="Copied")}
