"""What surrounds every screen: the top bar, the tabs, standing notices and messages."""

from dataclasses import dataclass

import htpy as h
from htpy import Node

from tallybones.rules.refusal import Refusal
from tallybones.saves.store import Store
from tallybones.web.core import words
from tallybones.web.core.context import Screen
from tallybones.web.core.urls import HOME
from tallybones.web.ui.controls import back_to, button, buttons, cached, control, icon_button
from tallybones.web.ui.icons import icon

ROOMY = 2_100_000  # characters of storage. Safari may allow only 2.6 million.
TABS = {
    "play": ("Play", HOME, "user"),
    "journal": ("Journal", "#/journal", "scroll-text"),
    "dice": ("Dice", "#/dice", "dices"),
    "table": ("Table", "#/table", "users"),
    "rules": ("Rules", "#/rules", "book-open"),
    "settings": ("Settings", "#/settings", "settings"),
}


@dataclass(frozen=True)
class Toast:
    text: str
    serial: str  # a new id makes a new element, which restarts its fade
    see_also: tuple[str, str] | None = None  # a link's label and its address


@dataclass(frozen=True)
class Uncopied:
    """Text that the clipboard or the share sheet would not take, offered for copying by hand."""

    text: str
    verb: str = "Copy"


Message = Refusal | Toast | Uncopied | None


def top(screen: Screen, *, can_undo: bool = False, can_redo: bool = False) -> Node:
    return [
        _title(screen.title, screen.subtitle, screen.back, screen.title_link),
        screen.tools,
        _history(can_undo=can_undo, can_redo=can_redo),
    ]


@cached
def _history(*, can_undo: bool, can_redo: bool) -> Node:
    """Undo and Redo. Redo comes in on the left, so that Undo never moves from under a thumb."""

    def arrow(verb: str, target: str) -> Node:
        marker = {f"data-{verb.lower()}": True}
        element = control(".icon-button", target, aria_label=verb, title=verb, **marker)
        return element[icon(f"{verb.lower()}-2")]

    return [
        can_redo and arrow("Redo", "undo.redo"),
        arrow("Undo", "undo.steps" if can_undo else ""),
    ]


@cached
def _title(title: str, subtitle: str, back: str, target: str) -> Node:
    text = h.span(".label")[h.span(".name")[title], subtitle and h.small[subtitle]]
    return [
        back and icon_button("Back", back_to(back), "arrow-left"),
        h.h1[h.a(href=target)[text, icon("chevron-down")] if target else text],
    ]


@cached
def tabs(current: str, *, with_table: bool, has_news: bool = False) -> Node:
    return [
        control(".tab", target, aria_current="page" if name == current else None)[
            icon(symbol),
            h.span[label],
            has_news and name == "journal" and h.span(".dot")[h.span(".unseen")[", with news"]],
        ]
        for name, (label, target, symbol) in TABS.items()
        if with_table or name != "table"
    ]


def notice(title: str, text: str, *offers: Node, symbol: str = "triangle-alert") -> Node:
    return h.div(".notice", role="status")[
        icon(symbol), h.div[h.p[h.b[title], " ", text], buttons(*offers)]
    ]


def notices(store: Store) -> Node:
    export = button("Export now", "backup.file", "download")
    put_away = bool(store.bundles.ids) and button("Put old chapters away", "chapters.put-away")
    found = []
    if store.newer:
        text = "They are left untouched. Update Tallybones; until then nothing new is saved."
        offer = button("Export them", "backup.raw", "download")
        found.append(notice("Saves from a newer release are here.", text, offer))
    if store.blocked:
        text = "This browser blocks storage. Play on, but export before you close the page."
        found.append(notice("Not saved.", text, export))
    elif store.cleared and store.unsaved:
        text = "This page still has your characters. Export them, or play on to save them again."
        found.append(notice("Storage was cleared.", text, export))
    elif store.unsaved:
        text = "Storage will not take your changes. Play on, but export before you close the page."
        found.append(notice("Not saved.", text, export, put_away))
    elif store.shed:
        text = "Old undo steps or rolls were dropped to make room. Characters are all saved."
        found.append(notice("Storage is full.", text, export, put_away))
    elif put_away and store.size > ROOMY:
        text = "Save the journal's oldest chapters to a file. The app can open it again."
        found.append(notice("Room is running short.", text, put_away))
    if store.aside:
        title = f"{words.counted(len(store.aside), 'record')} set aside."
        text = "Damaged or clashing data is kept as it was found. Everything else is in play."
        offers = button("Export", "backup.raw", "download"), button("Discard", "backup.discard")
        found.append(notice(title, text, *offers))
    return found


def message(shown: Message, remedy: str) -> Node:
    match shown:
        case Refusal():
            return h.div(".refusal")[
                icon("triangle-alert"),
                h.p(role="alert")[h.b[f"{shown.field}:"], " ", shown.cause],
                remedy and button("Clear it", remedy),
            ]
        case Toast(see_also=link):
            return h.div(".saying", id=f"toast-{shown.serial}")[
                h.p(".toast")[shown.text], link and h.a(href=link[1])[link[0]]
            ]
        case Uncopied():
            return h.div(".refusal.uncopied")[
                h.p(role="alert")[
                    h.b[f"{shown.verb}:"], " the browser would not. Select this and copy it."
                ],
                icon_button("Close", "form.set", "x"),
                h.textarea(readonly=True, rows=3, aria_label="Text to copy")[shown.text],
            ]
    return None
