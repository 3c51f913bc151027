"""What the app needs from whatever it runs in: a browser, or a test's stand-in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from tallybones.rules.dice import Dice
from tallybones.saves.storage import Storage


@dataclass(frozen=True)
class Platform:
    address: str = ""  # the page's own, without its hash
    release: str = ""
    installed: bool = False
    ios: bool = False
    borrowed_address: bool = False  # plain HTTP on a local network, which may not come back
    can_share: bool = False
    can_stay_awake: bool = False
    storage_persists: bool = False
    utc_offset: int = 0  # minutes


@dataclass(frozen=True)
class Copy:
    text: str


@dataclass(frozen=True)
class File:
    """Downloaded, or with `share` handed to the share sheet."""

    name: str
    data: bytes
    mime: str = "text/plain"  # iOS greys out .json files, and will not share them
    share: bool = False


@dataclass(frozen=True)
class Print:
    """The screen as it stands, on paper."""


Command = Copy | File | Print


class Host(Protocol):
    @property
    def storage(self) -> Storage: ...

    @property
    def tab_storage(self) -> Storage: ...

    @property
    def dice(self) -> Dice: ...

    @property
    def platform(self) -> Platform: ...

    def now(self) -> int:
        """Milliseconds since 1970."""

    def paint(self, regions: Mapping[str, str], marks: Mapping[str, str]) -> None:
        """Give regions their HTML, by id, and `<html>` its `data-` attributes."""

    def show_top(self, *, focus: bool) -> None: ...

    def go(self, route: str) -> None:
        """Put `route` in the address bar and the history, without telling the app."""

    def after_paint(self, work: Callable[[], None]) -> None: ...

    def load(self, library: str, done: Callable[[bool], None]) -> None: ...

    def run(self, command: Command, done: Callable[[bool], None]) -> None: ...

    def stay_awake(self, *, wanted: bool) -> None: ...

    def ask_to_persist(self) -> None: ...

    def report(self, fault: str) -> None: ...
