"""What the app needs from whatever it runs in: a browser, or a test's stand-in."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from tallybones.rules.dice import Dice
from tallybones.saves.storage import Storage
from tallybones.web.core.words import UtcOffset

if TYPE_CHECKING:
    from tallybones.live.wire import Wire


@dataclass(frozen=True)
class Platform:
    address: str = ""  # the page's own, without its query or hash
    release: str = ""
    installed: bool = False
    ios: bool = False
    borrowed_address: bool = False  # plain HTTP on a local network, which may not come back
    only_here: bool = False  # an address that means this computer, wherever it is opened
    can_share: bool = False
    can_stay_awake: bool = False
    relay: str = ""  # the one that is served beside the site, if any
    usual_relays: str = ""  # those that the site was built with, if any, split by spaces
    storage_persists: bool = False
    utc_offset: UtcOffset = lambda _: 0

    @property
    def can_download(self) -> bool:
        """Whether downloads work. A Home Screen app on iOS saves nothing, or hits a dead end."""
        return not (self.ios and self.installed)


@dataclass(frozen=True)
class Copy:
    text: str
    whole: str = ""  # what `text` is a part of, if anything


@dataclass(frozen=True)
class File:
    """A file to download. It goes to the share sheet with `share`, and where nothing downloads."""

    name: str
    data: bytes
    mime: str = "text/plain"  # iOS greys out .json files, and will not share them
    share: bool = False


@dataclass(frozen=True)
class Print:
    """The screen as it stands, on paper."""


Command = Copy | File | Print


class CommandResult(Enum):
    DONE = auto()
    UNSEEN = auto()  # a download: no browser says whether one arrived
    CANCELLED = auto()  # by the player
    REFUSED = auto()  # by the browser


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

    def is_wide(self) -> bool:
        """Whether there is room for a fight's list beside a roll."""

    def open_folds(self) -> Container[str]:
        """The ids of the folds that are open. They must be hashable, as a frozenset is."""

    def paint(self, regions: Mapping[str, str], marks: Mapping[str, str]) -> None:
        """Give regions their HTML, by id, and `<html>` its `data-` attributes.

        An element marked `data-same` stands for the one with its id that is there already.
        """

    def scrolled(self) -> int:
        """How far down the page is, in pixels."""

    def show(self, scrolled: int, *, focus: bool) -> None: ...

    def go(self, route: str) -> None:
        """Put `route` in the address bar and the history, without telling the app."""

    def after_paint(self, work: Callable[[], None]) -> None: ...

    def before_next_tap(self, work: Callable[[], None]) -> None:
        """Run `work` after the next paint, or sooner if a tap or a key comes first."""

    def when_idle(self, work: Callable[[], None]) -> None:
        """Run `work` once nothing has been painted for a while, or as the page is hidden."""

    def after(self, milliseconds: int, work: Callable[[], None]) -> None: ...

    def load(self, library: str, done: Callable[[bool], None]) -> None: ...

    def load_wire(self, done: Callable[["Wire | None"], None]) -> None:
        """Fetch what linking needs. It opens no socket."""

    def run(self, command: Command, done: Callable[[CommandResult], None]) -> None: ...

    def stay_awake(self, *, wanted: bool) -> None:
        """Keep the screen on, or not. It is called at every tap, since Safari needs one first."""

    def ask_to_persist(self) -> None: ...

    def report(self, fault: str) -> None: ...
