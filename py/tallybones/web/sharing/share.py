"""Sharing a character, the house rules, or a ready-made roll request."""

import htpy as h

from tallybones.games import find_game, game_id_in, game_of
from tallybones.play.house import House, switch_of
from tallybones.play.lineage import shared
from tallybones.saves.parcel import Parcel, ParcelKind
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.host import Copy
from tallybones.web.core.urls import HOME, path_of, url
from tallybones.web.rolls.lookup import form_class
from tallybones.web.sharing import parts
from tallybones.web.sharing.backup import ways_out
from tallybones.web.sharing.handover import ways_across
from tallybones.web.sharing.posts import post, sheet_blocks
from tallybones.web.ui.controls import card, fold, hint, menu_item

MINUTE = 60_000


def screen(context: Context) -> Screen:
    if request := context.draft.text("request"):
        form_class(path_of(request))
        parcel = Parcel(ParcelKind.REQUEST, 0, request=f"#/{request.lstrip('#/')}")
        main, game = card("", ways_across(context, parcel)), find_game(game_id_in(path_of(request)))
        return Screen(
            "Send a roll",
            main,
            "Let them scan it, or send the link",
            game,
            back=context.session.came_from or HOME,
        )
    return _house(context) if context.draft.text("house") else _character(context)


def _house(context: Context) -> Screen:
    table = context.state.tables.get(context.draft.text("table"))
    game = table.game if table else ""
    others = (each for each in context.state.house.switched if not each.startswith(f"{game}."))
    switched = (*others, *(table.switched if table else ()))
    text = ", ".join(switch_of(each).name for each in switched) or "Every rule at its default"
    main = card(
        "",
        hint(f"{text}."),
        ways_across(context, Parcel(ParcelKind.HOUSE, 0, house=House(switched))),
    )
    return Screen(
        "House rules",
        main,
        "So that every phone judges alike",
        tab="table" if table else "settings",
        back=context.session.came_from or HOME,
    )


def _character(context: Context) -> Screen:
    character = context.character(context.draft.text("who"))
    who = character.id
    # To the minute, so that the code does not change under a camera at every redraw.
    parcel = Parcel(ParcelKind.COPY, context.now // MINUTE * MINUTE, (shared(character),))
    main = [
        card("Send to the GM", ways_across(context, parcel)),
        h.div(".list.card")[
            menu_item("Copy the sheet as text", url("share.sheet", who=who), "scroll-text"),
            menu_item("Print", url("#/print", who=who), "printer"),
        ],
        fold("own-backup", "Back up this character", ways_out(context, who)),
    ]
    back = context.session.came_from or HOME
    return Screen(
        f"Share {character.name}", main, game=game_of(character.game), tab="play", back=back
    )


def _copy(_: Context, fields: Fields) -> Reply:
    return Reply(command=Copy(fields.text("text")), on_success="share.copied")


def _sheet(context: Context, fields: Fields) -> Reply:
    character = context.character(fields.text("who"))
    dialect = context.device.dialect
    blocks = sheet_blocks(character, context.state.switches_for(character))
    return parts.copy_post(post(blocks, dialect), dialect)


ROUTE = Route(
    screen,
    {"copy": _copy, "sheet": _sheet, "copied": lambda *_: Reply(say="Copied"), **parts.ACTIONS},
)
