"""The play screen: the character in play, or a welcome when there is none."""

from collections.abc import Sequence
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import GAMES, Game, game_of
from tallybones.play.character import Character, Seat
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal
from tallybones.saves.shipped import opening_of
from tallybones.web.core import words
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import HOME, url
from tallybones.web.forms import lasting_effects
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.result import die
from tallybones.web.screens import effect, giving
from tallybones.web.screens.opening import runs_of
from tallybones.web.ui.controls import (
    button,
    buttons,
    cached,
    card,
    control,
    icon_button,
    menu_item,
)
from tallybones.web.ui.frame import notice
from tallybones.web.ui.icons import icon

ADVICE_EVERY = 14 * words.DAY
ROLLS_BEFORE_ADVICE = 5  # enough to show that this character is really being played


def screen(context: Context) -> Screen:
    """The play screen. `who` shows another sheet, such as a foe's, without putting it in play."""
    shown = context.characters(context.draft.text("who"))
    if not shown:
        return welcome(runs_of(context.state), knows_others=any(context.own_characters()))
    character, game = shown[0], game_of(shown[0].game)
    full = context.draft.text("full") or None
    ui, is_foe = ui_of(game.id), character.seat is Seat.FOE
    brief = ui.table.foes.play if is_foe and not full else None
    visiting, adventure = character != context.in_play, context.adventure
    copy = character.copied and f"a copy from {words.ago(character.copied, context.now)}"
    claiming = _claiming(character)
    if context.live and character.id in context.elsewhere:
        copy, claiming = context.live.about(character.id), None
    if character.has_secret_numbers:
        raise Refusal("Who", f"{character.name}'s sheet is the GM's to see.")
    is_alone = not giving.takers_from(context.state, character)  # so nothing offers to give
    return Screen(
        character.name,
        [
            not visiting and _story_in_hand(context),
            not context.device.runs_table and claiming,
            character.sheet.is_down
            and h.div(".fallen")[
                notice("Down.", "Anything but a defence will ask first.", symbol="skull")
            ],
            effect.on_sheet(context.state, character),
            h.div(class_=["columns", is_alone and "alone"])[
                (brief or ui.play)(character, context.state.switches_for(character))
            ],
            _notes(character),
            is_foe and _for_a_foe(character, is_brief=bool(brief)),
            context.device.runs_table and claiming,
            not visiting and _advice(context),
        ],
        subtitle=words.joined(game.name, copy),
        game=game,
        tab="table" if visiting and not adventure else "play",
        back=url("#/table", table=adventure and adventure.id) if visiting else "",
        title_link="" if visiting else "#/characters",
        tools=[
            not is_foe and icon_button("Share", url("#/share", who=character.id), "share"),
            icon_button("Edit", url("#/edit", who=character.id, full=full), "pencil"),
        ],
    )


def _story_in_hand(context: Context) -> Node:
    """The way back to an adventure, if that is the last table that this tab was at."""
    visit = context.session.last_visit_to("table")
    table = context.state.adventure_in(visit.draft) if visit else None
    return table is not None and h.div(".list.card")[_back_to(table)]


def _back_to(run: Table) -> Node:
    where = run.scene.name if run.scene else ""
    return menu_item(f"Back to {run.name}", url("#/table", table=run.id), "book-open", where)


def _for_a_foe(foe: Character[Any], *, is_brief: bool) -> Node:
    whole = url(HOME, who=foe.id, full=1)
    return h.div(".list.card")[
        is_brief and lasting_effects.adding_one(foe.id),
        menu_item(
            "Save this foe", url("foes.keep", who=foe.id), "star", "Unhurt, for another time"
        ),
        is_brief and menu_item("Full sheet", whole, "user", "For a foe that rolls as a hero does"),
    ]


def _claiming(character: Character[Any]) -> Node:
    """The menu item that makes a copy one's own, as a player who has changed phones needs."""
    return bool(character.copied) and menu_item(
        "Make this my character",
        url("characters.claim", who=character.id),
        "user",
        "It is a copy from another phone",
    )


@cached
def _notes(character: Character[Any]) -> Node:
    return character.notes and card("Notes", h.p(".notes")[character.notes])


def _advice(context: Context) -> Node:
    """A reminder to back up, once there is something to lose, and at most once a fortnight."""
    device, platform = context.device, context.platform
    if context.now - max(device.advised, device.backed_up) < ADVICE_EVERY:
        return None
    offers = button("Back up", "#/backup", "download"), button("Not now", "backup.later")
    if platform.borrowed_address:
        text = "Saves belong to this address, which may be different next time. Keep a backup."
        return notice("Playing from a laptop?", text, *offers, symbol="info")
    if len(context.state.log.ids) < ROLLS_BEFORE_ADVICE:
        return None
    if platform.ios and not platform.installed:
        text = "Safari may clear a site that goes unused for a week. Installing prevents that."
        how = button("Show me how", "#/backup", "share")
        return notice("Keep this character safe.", text, how, offers[1], symbol="info")
    text = "A browser can be cleared; a backup cannot."
    return notice("Time for a backup?", text, *offers, symbol="info")


def welcome(runs: Sequence[Table] = (), *, knows_others: bool = False) -> Screen:
    resuming = [_back_to(each) for each in runs]
    return Screen(
        "Tallybones",
        [
            h.p(".purpose")[
                h.b["Play a story in ten minutes,"],
                " alone or with friends. The app rolls, knows the odds and keeps your sheet.",
            ],
            bool(resuming) and h.div(".list.card")[resuming],
            h.div(".games")[[game_card(game, _adventure(game), _ways_in(game)) for game in GAMES]],
            knows_others and menu_item("Your characters", "#/characters", "users"),
            menu_item("Run a table", "#/table", "swords", "For the GM: the party, foes and fights"),
            menu_item("Bring your characters", "#/import", "upload", "From a backup or a code"),
        ],
        subtitle="Three small tabletop RPGs",
        tab="play",
    )


def _adventure(game: Game) -> Node:
    if (opening := opening_of(game)) is None:
        return None
    first_sentence = opening.text.partition(". ")[0]
    return control(
        ".button.primary.adventure", url("#/play", game=game.id), data_adventure=game.id
    )[icon("book-open"), h.span[f"Play “{opening.name}”", " ", h.small[f"{first_sentence}."]]]


def game_card(game: Game, *content: Node) -> Node:
    return h.section(".card.game", data_accent=game.accent)[
        h.div(".heading")[
            h.span(".emblem")[icon(game.icon)],
            h.h2(".label")[game.name, h.small[game.pitch]],
            h.span(aria_hidden="true")[die(game.die, str(game.die))],
        ],
        content,
    ]


def _ways_in(game: Game) -> Node:
    return buttons(
        button("Just roll", url(f"#/{game.id}/{game.first_roll}", who=NOBODY)),
        button("Sample", url("characters.sample", game=game.id)),
        button("New", url("characters.new", game=game.id), "plus"),
    )


ROUTE = Route(screen)
