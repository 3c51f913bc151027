"""The Lucide icons in use. The build puts exactly these in the page."""

from functools import cache

from markupsafe import Markup

NAMES = (
    "arrow-left",
    "arrow-right",
    "backpack",
    "bandage",
    "bed",
    "book-open",
    "check",
    "chevron-down",
    "chevron-right",
    "chevron-up",
    "clipboard-paste",
    "clover",
    "coins",
    "copy",
    "crosshair",
    "delete",
    "dices",
    "download",
    "external-link",
    "eye",
    "eye-off",
    "flag",
    "flask-conical",
    "gavel",
    "ghost",
    "gift",
    "hammer",
    "hand",
    "hourglass",
    "info",
    "link",
    "list-ordered",
    "lock",
    "minus",
    "pencil",
    "pin",
    "plus",
    "printer",
    "qr-code",
    "redo-2",
    "refresh-cw",
    "rocket",
    "scale",
    "scroll-text",
    "settings",
    "share",
    "shield",
    "signpost",
    "skull",
    "sparkles",
    "star",
    "swords",
    "terminal",
    "timer",
    "trash",
    "triangle-alert",
    "trophy",
    "tv",
    "undo-2",
    "upload",
    "user",
    "users",
    "wand-sparkles",
    "x",
)


@cache
def icon(name: str) -> Markup:
    if name not in NAMES:
        raise LookupError(name)
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)
