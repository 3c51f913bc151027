"""Settings: backups, house rules, and this device's preferences."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones import VERSION
from tallybones.games import GAMES, Game
from tallybones.play.history import Action
from tallybones.play.house import Switches, switch_of
from tallybones.play.seating import tables_of
from tallybones.play.state import Change
from tallybones.saves.device import Theme
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Choice, Fields, Flag
from tallybones.web.core.urls import split, url
from tallybones.web.sharing.backup import backup_age
from tallybones.web.sharing.posts import DIALECT, DIALECT_NAMES
from tallybones.web.ui.controls import button, buttons, card, chip, chips, hint, menu_item, switch

THEME = Choice("theme", "Theme", Theme)
HIDE_ODDS = Flag("hide_odds", "Hide the odds")
SHOWS_BOTS = Flag("shows_bots", "Commands for dice bots")
STAY_AWAKE = Flag("stay_awake", "Keep the screen awake")
RUNS_TABLE = Flag("runs_table", "Show the Table tab")
ON = Flag("on", "House rule")


def screen(context: Context) -> Screen:
    table = context.table_in_play
    sharing = url("#/share", house=1, table=table and table.id)  # the same rules that are shown
    main = [
        h.div(".column")[
            card(
                "Backups",
                hint(backup_age(context)),
                buttons(
                    button("Back up", "#/backup", "download", "primary"),
                    button("Import", "#/import", "upload"),
                ),
            ),
            _device(context),
            not context.device.runs_table
            and menu_item("Run a table", "#/table", "users", "For the GM: party, foes, requests"),
        ],
        h.div(".column")[
            card(
                "House rules",
                [_house_rules(context, game) for game in GAMES],
                buttons(button("Share house rules", sharing, "qr-code")),
            ),
            hint("Everything stays on this device, unless you share it or link a table."),
            _release(context),
            h.a(".button", href="./NOTICES.txt")["Licences"],
        ],
    ]
    return Screen("Settings", h.div(".columns")[main], tab="settings")


def _release(context: Context) -> Node:
    """The release, and whether it works offline. Only the page knows that, so its CSS picks."""
    stored = h.span(".if-offline")["It is ready for use with no signal."]
    why = "needs HTTPS" if context.platform.borrowed_address else "is not ready yet"
    unstored = h.span(".unless-offline")[f"Use with no signal {why}."]
    return hint(f"Tallybones {VERSION}, release {context.platform.release}. ", stored, unstored)


def _device(context: Context) -> Node:
    device = context.device

    def flag(field: Flag, note: str = "") -> Node:
        on = getattr(device, field.name)
        return switch(field.label, url("settings.device", {field.name: not on}), on=on, note=note)

    def choice(name: str, label: str, options: dict[str, str]) -> Node:
        chosen = getattr(device, name)
        made = [
            chip(text, url("settings.device", {name: value}), on=value == chosen)
            for value, text in options.items()
        ]
        return chips(label, made, "equal")

    return card(
        "This device",
        choice(THEME.name, THEME.label, {theme: theme.title() for theme in Theme}),
        choice(DIALECT.name, DIALECT.label, {str(k): v for k, v in DIALECT_NAMES.items()}),
        flag(HIDE_ODDS),
        flag(SHOWS_BOTS, "Avrae and Dice Maiden, under More on each roll"),
        context.platform.can_stay_awake and flag(STAY_AWAKE),
        device.runs_table and flag(RUNS_TABLE),
    )


def _house_rules(context: Context, game: Game) -> Node:
    """Switches for the house rules of the character in play, which may be their table's."""
    state = context.state
    table = context.table_in_play
    if table and table.game == game.id:
        title = f"{game.name}, at {table.name}"
        switches = house_switches(game, table.switched, url("tables.house", table=table.id))
    else:
        title = f"{game.name}, away from a table" if tables_of(state, game.id) else game.name
        switches = house_switches(game, state.house.switched, "settings.house")
    return h.div(".stack", data_accent=game.accent)[h.h3[title], switches]


def house_switches(game: Game, switched: Switches, action: str) -> Node:
    name, fields = split(action)
    return [
        switch(
            each.name,
            url(name, fields, id=each.id, on=each.id not in switched),
            on=each.id in switched,
            note=f"{each.text_says} When on: {each.changes[0].lower()}{each.changes[1:]}",
        )
        for each in game.kit.switches
    ]


def flipped(switched: Switches, fields: Fields) -> tuple[Switches, str]:
    """The house rules after a tap on one of those switches, and what to call that."""
    rule, on = switch_of(fields.text("id")), fields.need(ON)
    after = {*switched, rule.id} if on else set(switched) - {rule.id}
    return tuple(sorted(after)), f"House rule {'on' if on else 'off'}: {rule.name}"


def _set_device(context: Context, fields: Fields) -> Reply:
    device = context.device
    return Reply(
        device=replace(
            device,
            theme=fields.get(THEME, device.theme),
            dialect=fields.get(DIALECT, device.dialect),
            hide_odds=fields.get(HIDE_ODDS, device.hide_odds),
            shows_bots=fields.get(SHOWS_BOTS, device.shows_bots),
            stay_awake=fields.get(STAY_AWAKE, device.stay_awake),
            runs_table=fields.get(RUNS_TABLE, device.runs_table),
        )
    )


def _set_house(context: Context, fields: Fields) -> Reply:
    switched, label = flipped(context.state.house.switched, fields)
    return Reply(Action(label, Change(house=replace(context.state.house, switched=switched))))


ROUTE = Route(screen, {"device": _set_device, "house": _set_house})
