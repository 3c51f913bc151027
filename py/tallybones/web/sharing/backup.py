"""Backing up everything, or one character."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.saves import parcel as parcels
from tallybones.saves.parcel import Parcel, ParcelKind
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.host import Copy, File
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.urls import url
from tallybones.web.ui.controls import button, buttons, card, hint

INSTALLING = (
    "Tap Copy a backup code, above.",
    "In Safari, tap Share, then Add to Home Screen.",
    "Open Tallybones from the Home Screen. It starts empty.",
    "Tap Bring your characters, and paste the code.",
)


def backup_age(context: Context) -> str:
    then = context.device.backed_up
    return (
        f"Last backup: {words.ago(then, context.now)}." if then else "No backup has been made yet."
    )


def ways_out(context: Context, who: str | None = None) -> Node:
    return buttons(
        button("Save a file", url("backup.file", who=who), "download", "primary"),
        context.platform.can_share
        and context.platform.can_download  # or else both would do the same
        and button("Share", url("backup.file", who=who, share=1), "share"),
        button("Copy a backup code", url("backup.code", who=who), "copy"),
    )


def screen(context: Context) -> Screen:
    state, platform = context.state, context.platform
    characters = words.counted(len(state.characters.ids), "character")
    keeps = "has promised to keep" if platform.storage_persists else "may clear"
    main = [
        card(
            "Everything",
            h.p[f"{characters}, the journal and your house rules. {backup_age(context)}"],
            ways_out(context),
            hint("A code keeps what is written, and no rolls. Secret rolls are never included."),
        ),
        platform.ios
        and not platform.installed
        and card(
            "Install it on your iPhone",
            h.p["Safari may clear a site that goes unused for a week. An installed app is safe."],
            h.ol(".steps")[[h.li[step] for step in INSTALLING]],
        ),
        hint(f"This browser {keeps} its saves when space runs short."),
        hint("To back up one character, open Edit on their sheet."),
    ]
    return Screen("Back up", main, tab="settings", back="#/settings")


def _parcel(context: Context, fields: Fields) -> tuple[Parcel, str]:
    if who := fields.text("who"):
        character = context.character(who)
        return Parcel(ParcelKind.BACKUP, context.now, (character,)), character.name
    return parcels.backup(context.state, context.now), "backup"


def _file(context: Context, fields: Fields) -> Reply:
    parcel, called = _parcel(context, fields)
    data = parcels.as_file(parcel).encode()
    file = File(context.file_name(called), data, share=bool(fields.text("share")))
    return Reply(command=file, on_success="" if fields.text("who") else "backup.made")


def _code(context: Context, fields: Fields) -> Reply:
    code = parcels.as_code(parcels.without_rolls(_parcel(context, fields)[0]))
    done = "share.copied" if fields.text("who") else "backup.made?copied=1"
    return Reply(command=Copy(code), on_success=done)


def _made(context: Context, fields: Fields) -> Reply:
    """Note that a backup was made. A download counts only once the player says that it arrived."""
    arrived = fields.text("arrived")
    if arrived == "no":
        return _code(context, fields)
    if fields.text("unseen") and not arrived:
        options = Option("No, copy a code", "arrived", "no"), Option("Yes", "arrived", "yes")
        note = f"Look in your downloads for {context.file_name('backup')}"
        raise Unanswered(Question("Did the file arrive?", options=options, note=note))
    say = "Copied. Paste it somewhere safe." if fields.text("copied") else "Backup made"
    return Reply(device=replace(context.device, backed_up=context.now), say=say)


def _later(context: Context, _: Fields) -> Reply:
    return Reply(device=replace(context.device, advised=context.now))


def _raw(context: Context, _: Fields) -> Reply:
    return Reply(
        command=File(context.file_name("rescue"), parcels.as_rescue_file(context.stored()))
    )


def _discard(_: Context, fields: Fields) -> Reply:
    if not fields.text("sure"):
        sure = Option("Discard for good", "sure", "1")
        raise Unanswered(
            Question("Discard what was set aside?", options=(sure,), note="This cannot be undone")
        )
    return Reply(discard_aside=True, say="Discarded")


ROUTE = Route(
    screen,
    {
        "file": _file,
        "code": _code,
        "made": _made,
        "later": _later,
        "raw": _raw,
        "discard": _discard,
    },
)
