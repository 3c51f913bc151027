"""What every format is turned into."""

from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    """What a row is, where its format says."""

    TEXT = auto()
    BULLET = auto()
    TITLE = auto()
    NAMES = auto()  # of the columns
    ASIDE = auto()  # surely no entry, such as a note's link anchor


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]  # empty ones are kept, so that columns line up
    role: Role = Role.TEXT
    indent: int = 0
    is_apart: bool = False  # a blank line stands above it
    is_ruled: bool = False  # a rule is drawn under it
    delimiter: str = "\t"
    is_spaced: bool = False  # a space follows its delimiter, as in a sentence

    @property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))
