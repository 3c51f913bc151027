"""Luck: the faces that came up, beside the faces to expect."""

from collections import Counter
from fractions import Fraction

from htpy import Node

from tallybones.play.log import faces_rolled
from tallybones.web.core import words
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.odds import charts
from tallybones.web.screens.log import BACK, filter_box, filtered
from tallybones.web.ui.controls import card, empty, hint

MOST_BARS = 20
OWN_DICE = "Roll a few, and see how they have treated you. Dice thrown against you do not count."


def screen(context: Context) -> Screen:
    cards = [_die(sides, faces) for sides, faces in faces_rolled(filtered(context)).items()]
    nothing = empty("clover", "No dice yet", hint(OWN_DICE))
    return Screen("Luck", [filter_box(context), cards or nothing], tab="journal", back=BACK)


def _die(sides: int, faces: Counter[int]) -> Node:
    thrown = faces.total()
    width = -(-sides // MOST_BARS)
    bands = [range(low, min(low + width, sides + 1)) for low in range(1, sides + 1, width)]
    counts = [sum(faces[face] for face in band) for band in bands]
    bars = [
        Bar(
            f"{band[0]}{words.DASH}{band[-1]}" if len(band) > 1 else str(band[0]),
            Fraction(count, max(counts)),
            f"{count} / {thrown * len(band) / sides:.1f}",
        )
        for band, count in zip(bands, counts, strict=True)
    ]
    average = sum(face * count for face, count in faces.items()) / thrown
    return card(
        f"d{sides}",
        hint(f"{words.dice(thrown)} averaging {average:.2f}; fair dice tend to {(sides + 1) / 2}."),
        charts([Chart("Rolled / expected", bars)]),
    )


ROUTE = Route(screen)
