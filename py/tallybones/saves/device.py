"""Preferences that belong to one device. They are neither undone nor backed up."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from tallybones.play.values import LIST, Count, Id, Moment


class Theme(StrEnum):
    AUTO = "auto"
    LIGHT = "light"
    DARK = "dark"


class Dialect(StrEnum):
    PLAIN = "plain"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"


@dataclass(frozen=True)
class Device:
    theme: Theme = Theme.AUTO
    dialect: Dialect = Dialect.PLAIN
    hide_odds: bool = False
    stay_awake: bool = False
    runs_table: bool = False
    tables: Annotated[tuple[Id, ...], LIST] = ()  # as last opened, the latest first
    backed_up: Moment = 0
    advised: Moment = 0  # when advice on keeping characters safe was last put away
    upgrading_from: Count = 0  # the format that storage is in, while its upgrade is not yet saved
    shows_bots: bool = False
