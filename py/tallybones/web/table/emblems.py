"""A colour and a mark for each hero. They come from the id alone, so every phone agrees."""

from typing import Any
from zlib import crc32

import htpy as h
from htpy import Node

from tallybones.play.character import Character, Seat
from tallybones.web.ui.controls import cached
from tallybones.web.ui.icons import icon

HUES = 8  # as many as static/css/7-fight.css has
MARKS = (
    *("anchor", "clover", "crown", "flame", "gem", "hammer"),
    *("moon", "shield", "star", "sun", "flag", "zap"),
)


def emblem(character: Character[Any], instead: str = "", spoken: str = "") -> Node:
    """A hero's disc or a foe's square.

    `instead` is an icon to show in place of the mark, and `spoken` what a screen reader says of it.
    """
    if character.seat is Seat.FOE:
        return _drawn(".of-foe", instead or "ghost", spoken)
    mark, hue = divmod(crc32(character.id.encode()) % (HUES * len(MARKS)), HUES)
    return _drawn(f".of-hero.hue-{hue}", instead or MARKS[mark], spoken)


@cached
def _drawn(look: str, symbol: str, spoken: str) -> Node:
    named = {"role": "img", "aria-label": spoken} if spoken else {}
    return h.span(f".emblem{look}", named)[icon(symbol)]
