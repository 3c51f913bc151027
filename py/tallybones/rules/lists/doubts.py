"""What a text leaves open, and what has been chosen about it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tallybones.rules.lists.items import Item
from tallybones.rules.lists.rollable import span
from tallybones.rules.refusal import Refusal

MOST_LETTERS = 40  # of a name within an option

HEADING, NO_HEADING = "The first row is a heading", "The first row is an entry"
ROLLS = "These numbers are what is rolled"
WEIGHTS = "These numbers are weights"
WORDS = "These numbers are part of the entries"
COLUMNS, ONE_COLUMN = "These are columns side by side", "Each line is one entry"
CARRY_ON, LEAVE_OUT = "They carry on the entry above", "Leave them out"
ENTRIES = "They are entries"
ONE_LIST = "They are one list"


@dataclass(frozen=True)
class Question:
    about: str
    options: tuple[str, ...]
    chosen: str = ""


class Unreadable(Refusal):
    """A refusal with the lines at fault."""

    def __init__(self, field: str, cause: str, items: Iterable[Item] = ()) -> None:
        super().__init__(field, cause)
        self.items = tuple(items)


@dataclass
class Doubts:
    """Kept while one text is read. `choices` are options, in their own words."""

    field_name: str
    choices: Collection[str] = ()
    unit: str = "line"
    questions: list[Question] = field(default_factory=list)
    left_out: list[Item] = field(default_factory=list)

    def choose(self, about: str, *options: str, at: Sequence[Item] = ()) -> str:
        """The option that has been chosen. If none has, the text is refused by naming them."""
        if chosen := self.prefer(about, *options, usual=""):
            return chosen
        named = " or ".join(f"“{each}”" for each in options)
        raise self.refusal(f"{about} {'Choose' if options[1:] else 'Or choose'} {named}.", at)

    def prefer(self, about: str, *options: str, usual: str) -> str:
        """For a matter of wording, where every option gives the same odds."""
        chosen = next((each for each in options if each in self.choices), usual)
        self.questions.append(Question(about, options, chosen))
        return chosen

    def refusal(self, cause: str, at: Iterable[Item] = ()) -> Unreadable:
        return Unreadable(self.field_name, cause, at)

    def lines(self, items: Iterable[Item]) -> str:
        """As in "lines 2, 5–7 and 9"."""
        numbers = sorted({each.line for each in items})
        runs = (list(run) for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0]))
        *most, last = (
            (span(run[0][1], run[-1][1]) for run in runs) if numbers[2:] else map(str, numbers)
        )
        unit = f"{self.unit}s" if numbers[1:] else self.unit
        return f"{unit} {', '.join(most)} and {last}" if most else f"{unit} {last}"

    def have(self, items: Sequence[Item]) -> str:
        return f"{self.lines(items)} {'have' if len({each.line for each in items}) > 1 else 'has'}"


def only(name: str) -> str:
    return f"Only {name[:MOST_LETTERS].strip()}"
