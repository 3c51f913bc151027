"""Picking a file. Its text goes to the `on_file` action of the screen's route."""

import htpy as h
from htpy import Node

from tallybones.saves.files import MAX_BYTES
from tallybones.web.ui.icons import icon


def file_button(label: str) -> Node:
    # No `accept`: a file may have been given any ending on its way here.
    pick = h.input(".unseen", type="file", data_most=MAX_BYTES)
    return h.label(".button")[icon("upload"), label, pick]
