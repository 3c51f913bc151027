"""When an action lacks something, it asks. The answer is added to its fields and it runs again."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Fields, Number


@dataclass(frozen=True)
class Option:
    label: str
    field: str
    value: str


@dataclass(frozen=True)
class Question:
    prompt: str
    field: str = ""  # where a number from `low` to `high` goes, if one is wanted
    low: int = 0
    high: int = 0
    options: tuple[Option, ...] = ()
    is_face: bool = False  # the number joins a list of faces
    note: str = ""


@dataclass(frozen=True)
class Pending:
    """An action that waits for an answer."""

    action: str
    question: Question
    fields: dict[str, str] = field(default_factory=dict)
    typed: str | None = None  # the digits so far, once the pad has turned to digits

    def answered(self, name: str, value: str) -> dict[str, str]:
        if self.question.is_face and name == self.question.field:
            value = f"{self.fields.get(name, '')} {value}".strip()
        return self.fields | {name: value}


class Unanswered(Exception):
    """`carry` holds fields that the action must find again, such as dice it has rolled."""

    def __init__(self, question: Question, carry: Mapping[str, str] | None = None) -> None:
        super().__init__(question.prompt)
        self.question = question
        self.carry = dict(carry or {})


def number_question(prompt: str, name: str, numbers: Range, *options: Option) -> Question:
    return Question(prompt, name, numbers.low, numbers.high, options)


def asked(fields: Fields, number: Number, prompt: str) -> int:
    """The number, from the pad if the tap did not carry it."""
    if number not in fields:
        raise Unanswered(number_question(prompt, number.name, number.range))
    return fields.need(number)
