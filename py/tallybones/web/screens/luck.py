"""Luck: the faces that came up, beside the faces to expect."""

from collections import Counter
from fractions import Fraction

from htpy import Node

from tallybones.play.log import faces_rolled
from tallybones.web import words
from tallybones.web.controls import card, empty, hint
from tallybones.web.rolls.form import Bar, Chart
from tallybones.web.rolls.odds import charts
from tallybones.web.scene import Scene, Screen
from tallybones.web.screens.log import filter_box, filtered, views

MOST_BARS = 20


def screen(scene: Scene) -> Screen:
    cards = [_die(sides, faces) for sides, faces in faces_rolled(filtered(scene)).items()]
    nothing = empty("clover", "No dice yet", hint("Roll a few, and see how they have treated you."))
    return Screen("Log", [views(scene, "Luck"), filter_box(scene), cards or nothing], tab="log")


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
